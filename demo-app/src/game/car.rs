//! Cars, and the one that the player drives.

use camera_kit::glam::{Quat, Vec2, Vec3};
use camera_kit::{Pose, Subject};
use hecs::Entity;
use rapier3d::prelude::{CoefficientCombineRule, ColliderBuilder, RigidBodyBuilder};

use super::props::{Prop, PropKind};
use super::sim::{Body, STEP, Sim, id_of, rapier_pose};
use crate::palette::Colour;

/// Half a car's width, height and length. Its origin is on the ground under its middle.
pub const HALF_SIZE: Vec3 = Vec3::new(0.9, 0.6, 2.0);
/// Metres by which its collider's edges are rounded.
const EDGE_RADIUS: f32 = 0.2;
/// Kilograms.
const MASS: f32 = 1200.0;
/// A car's size for the cameras, in metres.
const SUBJECT_HEIGHT: f32 = 1.4;
const SUBJECT_RADIUS: f32 = 0.6;

// Metres a second.
pub const TOP_SPEED: f32 = 32.0;
/// Below this the car turns more slowly, so that it can't spin on the spot.
const FULL_STEERING_SPEED: f32 = 7.0;

// Metres a second squared.
const THRUST: f32 = 13.0;
const BRAKING: f32 = 24.0;
/// The ratio of forward thrust to reverse thrust.
const REVERSE_RATIO: f32 = 3.0;
/// Per second: how quickly the turn rate follows the steering.
const STEERING_RESPONSE: f32 = 8.0;

struct Handling {
    /// Per second: how quickly speed is lost, beyond the drag that sets the top speed.
    extra_drag: f32,
    /// Per second: how quickly the tyres stop a sideways slide.
    grip: f32,
    /// Radians a second, at full lock.
    turn_rate: f32,
}

const ROLLING: Handling = Handling {
    extra_drag: 0.0,
    grip: 7.0,
    turn_rate: 1.5,
};
const HANDBRAKE: Handling = Handling {
    extra_drag: 0.6,
    grip: 1.2,
    turn_rate: 2.4,
};

#[derive(Default)]
pub struct Driver {
    /// +X steers right, and +Y is the throttle.
    pub stick: Vec2,
    pub handbrake: bool,
}

pub fn spawn(
    sim: &mut Sim,
    body: RigidBodyBuilder,
    pose: Pose,
    paint: Colour,
    friction: f32,
) -> Entity {
    let inner = HALF_SIZE - EDGE_RADIUS;
    let collider = ColliderBuilder::round_cuboid(inner.x, inner.y, inner.z, EDGE_RADIUS)
        .translation(Vec3::Y * HALF_SIZE.y)
        .mass(MASS)
        .friction(friction)
        .friction_combine_rule(CoefficientCombineRule::Min);
    let body = body.pose(rapier_pose(pose));
    Prop::spawn(sim, PropKind::Car { paint }, body, collider)
}

/// Its tyres are the forces in [`drive`], so its body slides freely and stays level.
pub fn spawn_driven(sim: &mut Sim, at: Vec3, paint: Colour) -> Entity {
    let body = RigidBodyBuilder::dynamic()
        .enabled_rotations(false, true, false)
        .can_sleep(false);
    let entity = spawn(sim, body, Pose::new(at, Quat::IDENTITY), paint, 0.0);
    sim.add(entity, (Driver::default(),));
    entity
}

pub fn subject(entity: Entity, pose: Pose) -> Subject {
    Subject::new(id_of(entity), pose.position)
        .with_rotation(pose.rotation)
        .with_size(SUBJECT_HEIGHT, SUBJECT_RADIUS)
}

pub fn drive(sim: &mut Sim) {
    for (Body(body), driver) in sim.entities.query_mut::<(&Body, &Driver)>() {
        let body = &mut sim.physics.bodies[*body];
        let handling = if driver.handbrake { HANDBRAKE } else { ROLLING };
        let forward = *body.rotation() * Vec3::NEG_Z;
        let right = *body.rotation() * Vec3::X;
        let speed = body.linvel().dot(forward);
        let sideways_speed = body.linvel().dot(right);

        // Drag cancels full thrust at the top speed.
        let drag = speed * (THRUST / TOP_SPEED + handling.extra_drag);
        let along = pedal_acceleration(driver.stick.y, speed) - drag;
        let grip = sideways_speed * handling.grip;
        let acceleration = forward * along - right * grip;
        body.apply_impulse(acceleration * body.mass() * STEP, true);

        let steering_weight = (speed / FULL_STEERING_SPEED).clamp(-1.0, 1.0);
        let turn_rate = -driver.stick.x * steering_weight * handling.turn_rate;
        let spin = body
            .angvel()
            .lerp(Vec3::Y * turn_rate, STEERING_RESPONSE * STEP);
        body.set_angvel(spin, true);
        sim.tally.raise_to("top_speed", speed as u32);
    }
}

fn pedal_acceleration(throttle: f32, speed: f32) -> f32 {
    let opposes_motion = throttle * speed < 0.0;
    if opposes_motion {
        throttle * BRAKING
    } else if throttle >= 0.0 {
        throttle * THRUST
    } else {
        throttle * THRUST / REVERSE_RATIO
    }
}
