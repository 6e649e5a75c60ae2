//! Things that move and aren't characters: barrels, crates, switches and their gates.

use camera_kit::Pose;
use camera_kit::glam::Vec3;
use hecs::Entity;
use rapier3d::prelude::{ColliderBuilder, InteractionGroups, RigidBodyBuilder};

use super::damage::{Breaks, Health, Hurt};
use super::history::History;
use super::sim::{Body, STEP, Sim};
use crate::palette::Colour;

// Metres.
const BARREL_HALF_HEIGHT: f32 = 0.5;
const BARREL_RADIUS: f32 = 0.38;
const CRATE_HALF_SIZE: f32 = 0.4;
const SWITCH_RADIUS: f32 = 0.45;

// Kilograms.
const BARREL_MASS: f32 = 60.0;
const CRATE_MASS: f32 = 25.0;

/// One of the player's shots sets a barrel off, while a crate survives one blast.
const BARREL_HEALTH: f32 = 20.0;
const CRATE_HEALTH: f32 = 70.0;

/// Metres a second.
const GATE_SPEED: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum PropKind {
    Barrel,
    Crate,
    Switch,
    Gate { size: Vec3 },
    Car { paint: Colour },
    Plane { paint: Colour },
}

/// Something that is drawn where its body is.
pub struct Prop {
    pub kind: PropKind,
    history: History<Pose>,
}

impl Prop {
    pub fn spawn(
        sim: &mut Sim,
        kind: PropKind,
        body: RigidBodyBuilder,
        collider: ColliderBuilder,
    ) -> Entity {
        let history = History::new(Pose::new(body.position.translation, body.position.rotation));
        let entity = sim.spawn_body(body, collider);
        sim.add(entity, (Self { kind, history },));
        entity
    }

    pub fn steps_ago(&self, steps: f32) -> Pose {
        self.history.steps_ago(steps, |from, to, fraction| {
            let position = from.position.lerp(to.position, fraction);
            let rotation = from.rotation.slerp(to.rotation, fraction);
            Pose::new(position, rotation)
        })
    }

    /// Forgets where it has been, so that it isn't drawn on its way from there.
    pub fn restart_at(&mut self, pose: Pose) {
        self.history = History::new(pose);
    }
}

/// Opens its gate once anything hurts it.
pub struct Switch {
    pub on: bool,
    gate: Entity,
}

/// A gate that is shut, and where it will go when it opens.
struct OpensTo(Vec3);

/// A gate that has been opened, and where it is going.
struct SlidesTo(Vec3);

pub fn barrel(sim: &mut Sim, x: f32, z: f32) -> Entity {
    let body = RigidBodyBuilder::dynamic().translation(Vec3::new(x, BARREL_HALF_HEIGHT, z));
    let collider = ColliderBuilder::cylinder(BARREL_HALF_HEIGHT, BARREL_RADIUS).mass(BARREL_MASS);
    let entity = Prop::spawn(sim, PropKind::Barrel, body, collider);
    sim.add(entity, (Health::new(BARREL_HEALTH), Breaks::Exploding));
    entity
}

pub fn wooden_crate(sim: &mut Sim, foot: [f32; 3]) -> Entity {
    let half = CRATE_HALF_SIZE;
    let body = RigidBodyBuilder::dynamic().translation(Vec3::from(foot) + Vec3::Y * half);
    let collider = ColliderBuilder::cuboid(half, half, half).mass(CRATE_MASS);
    let entity = Prop::spawn(sim, PropKind::Crate, body, collider);
    sim.add(entity, (Health::new(CRATE_HEALTH), Breaks::Vanishing));
    entity
}

/// A gate between two opposite corners, which slides by `travel` when it opens.
pub fn gate(sim: &mut Sim, a: [f32; 3], b: [f32; 3], travel: [f32; 3]) -> Entity {
    let a = Vec3::from(a);
    let b = Vec3::from(b);
    let centre = a.midpoint(b);
    let size = (b - a).abs();
    let body = RigidBodyBuilder::fixed().translation(centre);
    let collider = ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
    let entity = Prop::spawn(sim, PropKind::Gate { size }, body, collider);
    sim.add(entity, (OpensTo(centre + Vec3::from(travel)),));

    // Unlike other props, a gate stops cameras.
    if let Some(body) = sim.body_of(entity) {
        let collider = sim.physics.bodies[body].colliders()[0];
        sim.physics.colliders[collider].set_collision_groups(InteractionGroups::all());
    }
    entity
}

pub fn switch(sim: &mut Sim, at: [f32; 3], gate: Entity) {
    let body = RigidBodyBuilder::fixed().translation(at.into());
    let collider = ColliderBuilder::ball(SWITCH_RADIUS);
    let entity = Prop::spawn(sim, PropKind::Switch, body, collider);
    sim.add(entity, (Switch { on: false, gate },));
}

pub fn work_switches(sim: &mut Sim) {
    let mut gates_to_open = Vec::new();
    for switch in sim.entities.query_mut::<&mut Switch>().with::<&Hurt>() {
        if !switch.on {
            switch.on = true;
            gates_to_open.push(switch.gate);
        }
    }
    for gate in gates_to_open {
        if let Ok(OpensTo(end)) = sim.entities.remove_one(gate) {
            sim.add(gate, (SlidesTo(end),));
            sim.tally.add("switches");
        }
    }
    for (Body(body), SlidesTo(end)) in sim.entities.query_mut::<(&Body, &SlidesTo)>() {
        // A gate isn't kinematic, because rapier's controller holds a character fast on such a
        // body.
        let body = &mut sim.physics.bodies[*body];
        let position = body.translation().move_towards(*end, GATE_SPEED * STEP);
        body.set_translation(position, false);
    }
}

/// Records where every prop is.
pub fn after_physics(sim: &mut Sim) {
    for (Body(body), prop) in sim.entities.query_mut::<(&Body, &mut Prop)>() {
        let body = &sim.physics.bodies[*body];
        prop.history
            .push(Pose::new(body.translation(), *body.rotation()));
    }
}
