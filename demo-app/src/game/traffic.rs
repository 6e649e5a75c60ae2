//! Cars that run on rails until something hits them.

use camera_kit::glam::Vec3;
use camera_kit::{Pose, Spline};
use hecs::Entity;
use rapier3d::prelude::{
    self as rapier, Collider, Cuboid, QueryFilter, RigidBodyBuilder, RigidBodyType,
};

use super::car::{self, HALF};
use super::damage::Hurt;
use super::influence::{Asleep, Influenced, Sphere};
use super::props::Prop;
use super::sim::{Body, STEP, Sim};

/// Metres a second, and the same squared.
const CRUISE: f32 = 11.0;
const BRAKING: f32 = 9.0;
/// Slower than this, a touch is a nudge and not a crash.
const CRASH_SPEED: f32 = 2.5;
const INFLUENCE: f32 = 100.0;

pub struct Traffic {
    /// A closed loop.
    rail: Spline,
    along: f32,
    pub speed: f32,
    /// Physics has it now.
    pub wrecked: bool,
}

impl Traffic {
    fn pose(&self, ahead: f32) -> Pose {
        let along = (self.along + ahead).rem_euclid(self.rail.length());
        let at = self.rail.at(along);
        Pose::looking_at(at, at + self.rail.direction(along), Vec3::Y)
    }
}

pub fn spawn(sim: &mut Sim, rail: &Spline, along: f32, paint: [f32; 3]) -> Entity {
    let traffic = Traffic {
        rail: rail.clone(),
        along,
        speed: CRUISE,
        wrecked: false,
    };
    let entity = car::spawn(
        sim,
        RigidBodyBuilder::kinematic_position_based().angular_damping(0.8),
        traffic.pose(0.0),
        paint,
        0.7,
    );
    sim.add(entity, (traffic, Influenced { radius: INFLUENCE }));
    entity
}

fn for_rapier(pose: Pose) -> rapier::Pose {
    rapier::Pose::from_parts(pose.position, pose.rotation)
}

/// The bodies other than its own that a car would touch at a pose, were it `margin` metres larger.
fn bodies_at(
    sim: &Sim,
    own: rapier::RigidBodyHandle,
    pose: Pose,
    margin: f32,
) -> Vec<rapier::RigidBodyHandle> {
    let (shape, centre) = (
        Cuboid::new(HALF + margin),
        Pose::new(pose.position + Vec3::Y * HALF.y, pose.rotation),
    );
    let touched = sim.physics.intersect_shape(
        for_rapier(centre),
        &shape,
        QueryFilter::new().exclude_rigid_body(own),
    );
    touched
        .filter_map(|(_, collider): (_, &Collider)| collider.parent())
        .collect()
}

pub fn step(sim: &mut Sim) {
    let mut moves = Vec::new();
    for (Body(own), traffic, hurt) in &mut sim
        .entities
        .query::<(&Body, &mut Traffic, Option<&Hurt>)>()
        .without::<&Asleep>()
    {
        if traffic.wrecked {
            continue;
        }
        // It is handed over just before the touch, or the other would meet something of infinite mass.
        let (pose, velocity) = (
            traffic.pose(0.0),
            traffic.pose(0.0).forward() * traffic.speed,
        );
        let rams = |other: &rapier::RigidBodyHandle| {
            let other = &sim.physics.bodies[*other];
            let closing = (other.linvel() - velocity)
                .dot((pose.position - other.translation()).normalize_or_zero());
            other.is_dynamic() && closing > CRASH_SPEED
        };
        traffic.wrecked = hurt.is_some() || bodies_at(sim, *own, pose, 0.5).iter().any(rams);

        let stopping = 2.0 * HALF.z + traffic.speed * traffic.speed / (2.0 * BRAKING);
        let blocked = [0.4, 0.7, 1.0]
            .iter()
            .any(|share| !bodies_at(sim, *own, traffic.pose(share * stopping), 0.0).is_empty());
        let before = traffic.speed;
        traffic.speed =
            (before + STEP * if blocked { -BRAKING } else { BRAKING / 3.0 }).clamp(0.0, CRUISE);
        traffic.along += traffic.speed * STEP;
        moves.push((
            *own,
            traffic.pose(0.0),
            traffic.wrecked.then_some(velocity),
            before > 0.0 && traffic.speed == 0.0,
        ));
    }
    for (body, pose, let_go_at, stopped) in moves {
        let body = &mut sim.physics.bodies[body];
        if let Some(velocity) = let_go_at {
            body.set_body_type(RigidBodyType::Dynamic, true);
            body.set_linvel(velocity, true);
            sim.tally.add("wrecks");
        } else {
            body.set_next_kinematic_position(for_rapier(pose));
        }
        if stopped {
            sim.tally.add("stops");
        }
    }
}

/// Puts one car that is asleep and unseen, wrecked or not, back on its rail somewhere nearer that is also unseen.
pub fn recycle(sim: &mut Sim, sphere: &Sphere) {
    let along = sim.random.f32();
    let mut sleepers = sim
        .entities
        .query::<(&Body, &mut Traffic, &mut Prop)>()
        .with::<&Asleep>();
    let unseen = sleepers
        .iter()
        .find(|(body, ..)| !sphere.could_see(sim.physics.bodies[body.0].translation()));
    let Some((&Body(body), traffic, prop)) = unseen else {
        return;
    };
    let fresh = Traffic {
        rail: traffic.rail.clone(),
        along: along * traffic.rail.length(),
        speed: CRUISE,
        wrecked: false,
    };
    let pose = fresh.pose(0.0);
    let near = (0.5 * INFLUENCE..0.9 * INFLUENCE).contains(&sphere.distance(pose.position));
    if near && !sphere.could_see(pose.position) && bodies_at(sim, body, pose, 9.0).is_empty() {
        *traffic = fresh;
        prop.restart_at(pose);
        let body = &mut sim.physics.bodies[body];
        body.set_body_type(RigidBodyType::KinematicPositionBased, true);
        body.set_position(for_rapier(pose), true);
        sim.tally.add("recycled");
    }
}
