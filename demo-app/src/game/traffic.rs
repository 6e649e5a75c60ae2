//! Cars that run on rails until something hits them.

use std::ops::Range;

use camera_kit::glam::Vec3;
use camera_kit::{Pose, Spline};
use hecs::Entity;
use rapier3d::prelude::{
    Cuboid, PhysicsWorld, QueryFilter, RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
};

use super::car::{self, HALF_SIZE};
use super::damage::Hurt;
use super::influence::{Asleep, Influenced, SphereOfInfluence};
use super::props::Prop;
use super::sim::{Body, STEP, Sim, rapier_pose};
use crate::palette::Colour;

// Metres a second.
const CRUISE_SPEED: f32 = 11.0;
/// Slower than this, a touch is a nudge and not a crash.
const CRASH_SPEED: f32 = 2.5;

// Metres a second squared.
const BRAKING: f32 = 9.0;
const ACCELERATION: f32 = BRAKING / 3.0;

// Metres.
const INFLUENCE_RADIUS: f32 = 100.0;
/// A car is handed to physics this far before the touch, or the other would meet something of
/// infinite mass.
const CRASH_MARGIN: f32 = 0.5;
/// A recycled car goes this far from the nearest player: awake, but not close.
const RECYCLE_DISTANCES: Range<f32> = 0.5 * INFLUENCE_RADIUS..0.9 * INFLUENCE_RADIUS;
/// It needs this much room all round.
const RECYCLE_MARGIN: f32 = 9.0;

/// The fractions of its stopping distance at which a car looks for something in its way.
const LOOK_AHEAD: [f32; 3] = [0.4, 0.7, 1.0];
/// These bring a wreck to rest.
const WRECK_FRICTION: f32 = 0.7;
const WRECK_ANGULAR_DAMPING: f32 = 0.8;

pub struct Traffic {
    /// A closed loop.
    rail: Spline,
    /// Metres along the rail.
    along: f32,
    pub speed: f32,
    /// Physics moves it, and the rail doesn't.
    wrecked: bool,
}

impl Traffic {
    fn new(rail: &Spline, along: f32) -> Self {
        Self {
            rail: rail.clone(),
            along,
            speed: CRUISE_SPEED,
            wrecked: false,
        }
    }

    fn pose(&self) -> Pose {
        self.pose_ahead(0.0)
    }

    fn pose_ahead(&self, metres: f32) -> Pose {
        let along = (self.along + metres).rem_euclid(self.rail.length());
        let at = self.rail.at(along);
        Pose::looking_at(at, at + self.rail.direction(along), Vec3::Y)
    }

    fn velocity(&self) -> Vec3 {
        self.pose().forward() * self.speed
    }

    fn is_about_to_be_rammed(&self, physics: &PhysicsWorld, own: RigidBodyHandle) -> bool {
        let pose = self.pose();
        let near = bodies_at(physics, own, pose, CRASH_MARGIN);
        near.into_iter().any(|other| {
            let other = &physics.bodies[other];
            let toward_self = (pose.position - other.translation()).normalize_or_zero();
            let closing_speed = (other.linvel() - self.velocity()).dot(toward_self);
            other.is_dynamic() && closing_speed > CRASH_SPEED
        })
    }

    fn is_blocked(&self, physics: &PhysicsWorld, own: RigidBodyHandle) -> bool {
        let car_length = 2.0 * HALF_SIZE.z;
        let stopping_distance = car_length + self.speed * self.speed / (2.0 * BRAKING);
        LOOK_AHEAD.iter().any(|fraction| {
            let pose = self.pose_ahead(fraction * stopping_distance);
            !bodies_at(physics, own, pose, 0.0).is_empty()
        })
    }

    fn advance(&mut self, blocked: bool) {
        let acceleration = if blocked { -BRAKING } else { ACCELERATION };
        self.speed = (self.speed + STEP * acceleration).clamp(0.0, CRUISE_SPEED);
        self.along += self.speed * STEP;
    }
}

pub fn spawn(sim: &mut Sim, rail: &Spline, along: f32, paint: Colour) -> Entity {
    let traffic = Traffic::new(rail, along);
    let influenced = Influenced {
        radius: INFLUENCE_RADIUS,
    };
    let body = RigidBodyBuilder::kinematic_position_based().angular_damping(WRECK_ANGULAR_DAMPING);
    let entity = car::spawn(sim, body, traffic.pose(), paint, WRECK_FRICTION);
    sim.add(entity, (traffic, influenced));
    entity
}

/// The bodies other than its own that a car would touch at a pose, were it `margin` metres larger.
fn bodies_at(
    physics: &PhysicsWorld,
    own: RigidBodyHandle,
    pose: Pose,
    margin: f32,
) -> Vec<RigidBodyHandle> {
    let shape = Cuboid::new(HALF_SIZE + margin);
    let centre = Pose::new(pose.position + Vec3::Y * HALF_SIZE.y, pose.rotation);
    let filter = QueryFilter::new().exclude_rigid_body(own);
    physics
        .intersect_shape(rapier_pose(centre), &shape, filter)
        .filter_map(|(_, collider)| collider.parent())
        .collect()
}

/// What to do with a car's body. These wait until every car has decided, so that all see the same
/// world.
enum Move {
    FollowRail(Pose),
    Wreck { velocity: Vec3 },
}

pub fn step(sim: &mut Sim) {
    let mut moves = Vec::new();
    let cars = sim
        .entities
        .query_mut::<(&Body, &mut Traffic, Option<&Hurt>)>();
    for (&Body(body), traffic, hurt) in cars.without::<&Asleep>() {
        if traffic.wrecked {
            continue;
        }
        traffic.wrecked = hurt.is_some() || traffic.is_about_to_be_rammed(&sim.physics, body);

        let velocity = traffic.velocity();
        let was_moving = traffic.speed > 0.0;
        let blocked = traffic.is_blocked(&sim.physics, body);
        traffic.advance(blocked);
        if was_moving && traffic.speed == 0.0 {
            sim.tally.add("stops");
        }

        if traffic.wrecked {
            moves.push((body, Move::Wreck { velocity }));
        } else {
            moves.push((body, Move::FollowRail(traffic.pose())));
        }
    }
    for (body, next) in moves {
        let body = &mut sim.physics.bodies[body];
        match next {
            Move::FollowRail(pose) => body.set_next_kinematic_position(rapier_pose(pose)),
            Move::Wreck { velocity } => {
                body.set_body_type(RigidBodyType::Dynamic, true);
                body.set_linvel(velocity, true);
                sim.tally.add("wrecks");
            }
        }
    }
}

/// Puts one car that is asleep and unseen, wrecked or not, back on its rail somewhere nearer that
/// is also unseen.
pub fn recycle(sim: &mut Sim, sphere: &SphereOfInfluence) {
    let rail_fraction = sim.random.f32();
    let cars = sim.entities.query_mut::<(&Body, &mut Traffic, &mut Prop)>();
    let mut sleepers = cars.with::<&Asleep>().into_iter();
    let unseen = sleepers.find(|(Body(body), ..)| {
        let position = sim.physics.bodies[*body].translation();
        !sphere.could_see(position)
    });
    let Some((&Body(body), traffic, prop)) = unseen else {
        return;
    };

    let fresh = Traffic::new(&traffic.rail, rail_fraction * traffic.rail.length());
    let pose = fresh.pose();
    let is_suitable = RECYCLE_DISTANCES.contains(&sphere.distance(pose.position))
        && !sphere.could_see(pose.position)
        && bodies_at(&sim.physics, body, pose, RECYCLE_MARGIN).is_empty();
    if !is_suitable {
        return;
    }
    *traffic = fresh;
    prop.restart_at(pose);
    let body = &mut sim.physics.bodies[body];
    body.set_body_type(RigidBodyType::KinematicPositionBased, true);
    body.set_position(rapier_pose(pose), true);
    sim.tally.add("recycled");
}
