//! Things that move and aren't characters: barrels, crates, switches and their gates.

use std::collections::VecDeque;

use camera_kit::Pose;
use camera_kit::glam::Vec3;
use hecs::Entity;
use rapier3d::prelude::{ColliderBuilder, InteractionGroups, RigidBodyBuilder};

use super::character::steps_ago;
use super::damage::{Absorbs, Breaks, Hurt};
use super::sim::{Body, STEP, STEPS_KEPT, Sim};

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Barrel,
    Crate,
    Switch,
    Gate { size: Vec3 },
    Car { paint: [f32; 3] },
}

/// Something that is drawn where its body is.
pub struct Prop {
    pub look: Look,
    /// Its pose after each of the latest steps, newest first.
    past: VecDeque<Pose>,
}

impl Prop {
    pub fn spawn(
        sim: &mut Sim,
        look: Look,
        body: RigidBodyBuilder,
        collider: ColliderBuilder,
    ) -> Entity {
        let past = [Pose::new(body.position.translation, body.position.rotation)].into();
        let entity = sim.spawn_body(body, collider);
        sim.add(entity, (Self { look, past },));
        entity
    }

    pub fn steps_ago(&self, steps: f32) -> Pose {
        steps_ago(&self.past, steps, |a, b, t| {
            Pose::new(
                a.position.lerp(b.position, t),
                a.rotation.slerp(b.rotation, t),
            )
        })
    }

    /// Forgets where it has been, so that it isn't drawn on its way from there.
    pub fn restart_at(&mut self, pose: Pose) {
        self.past = [pose].into();
    }
}

/// Opens its gate once anything hurts it.
pub struct Switch {
    pub on: bool,
    gate: Entity,
}

/// Slides to a place.
struct Sliding(Vec3);

/// Where a gate goes when it opens.
struct Opens(Vec3);

pub fn barrel(sim: &mut Sim, x: f32, z: f32) -> Entity {
    let body = RigidBodyBuilder::dynamic().translation(Vec3::new(x, 0.5, z));
    let entity = Prop::spawn(
        sim,
        Look::Barrel,
        body,
        ColliderBuilder::cylinder(0.5, 0.38).mass(60.0),
    );
    sim.add(entity, (Absorbs::new(20.0), Breaks::Exploding));
    entity
}

pub fn wooden_crate(sim: &mut Sim, foot: [f32; 3]) -> Entity {
    let body = RigidBodyBuilder::dynamic().translation(Vec3::from(foot) + Vec3::Y * 0.4);
    let entity = Prop::spawn(
        sim,
        Look::Crate,
        body,
        ColliderBuilder::cuboid(0.4, 0.4, 0.4).mass(25.0),
    );
    sim.add(entity, (Absorbs::new(70.0), Breaks::Vanishing));
    entity
}

/// A switch, and a gate between two corners that it slides by `travel`. Returns the gate.
pub fn switch(sim: &mut Sim, at: [f32; 3], corners: [[f32; 3]; 2], travel: [f32; 3]) -> Entity {
    let [a, b] = corners.map(Vec3::from);
    let (centre, size) = (a.midpoint(b), (b - a).abs());
    let body = RigidBodyBuilder::fixed().translation(centre);
    let gate = Prop::spawn(
        sim,
        Look::Gate { size },
        body,
        ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
    );
    sim.add(gate, (Opens(centre + Vec3::from(travel)),));
    // Unlike other props, it stops cameras.
    for collider in sim
        .body_of(gate)
        .map_or(&[][..], |body| sim.physics.bodies[body].colliders())
    {
        sim.physics.colliders[*collider].set_collision_groups(InteractionGroups::all());
    }
    let switch = Prop::spawn(
        sim,
        Look::Switch,
        RigidBodyBuilder::fixed().translation(at.into()),
        ColliderBuilder::ball(0.45),
    );
    sim.add(switch, (Switch { on: false, gate },));
    gate
}

pub fn work_switches(sim: &mut Sim) {
    /// Metres a second.
    const GATE_SPEED: f32 = 4.0;
    let struck = sim
        .entities
        .query_mut::<&mut Switch>()
        .with::<&Hurt>()
        .into_iter();
    let gates: Vec<_> = struck
        .filter_map(|switch| (!std::mem::replace(&mut switch.on, true)).then_some(switch.gate))
        .collect();
    for gate in gates {
        if let Ok(Opens(end)) = sim.entities.remove_one(gate) {
            sim.add(gate, (Sliding(end),));
            sim.tally.add("switches");
        }
    }
    for (Body(body), Sliding(end)) in sim.entities.query_mut::<(&Body, &Sliding)>() {
        let body = &mut sim.physics.bodies[*body];
        // It isn't kinematic, because rapier's controller holds a character fast on such a body.
        body.set_translation(
            body.translation().move_towards(*end, GATE_SPEED * STEP),
            false,
        );
    }
}

/// After physics: notes where everything is.
pub fn settle(sim: &mut Sim) {
    for (Body(body), prop) in sim.entities.query_mut::<(&Body, &mut Prop)>() {
        let body = &sim.physics.bodies[*body];
        prop.past
            .push_front(Pose::new(body.translation(), *body.rotation()));
        prop.past.truncate(STEPS_KEPT);
    }
}
