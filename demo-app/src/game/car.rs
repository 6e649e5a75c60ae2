//! Cars, and the one that the player drives.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Pose, Subject};
use hecs::Entity;
use rapier3d::prelude::{CoefficientCombineRule, ColliderBuilder, RigidBodyBuilder};

use super::props::{Look, Prop};
use super::sim::{Body, STEP, Sim, id_of};

/// Half a car's width, height and length. Its origin is on the ground under its middle.
pub const HALF: Vec3 = Vec3::new(0.9, 0.6, 2.0);
/// Metres a second, and the same squared.
const TOP_SPEED: f32 = 32.0;
const THRUST: f32 = 13.0;
const BRAKING: f32 = 24.0;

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
    paint: [f32; 3],
    friction: f32,
) -> Entity {
    let shape = ColliderBuilder::round_cuboid(HALF.x - 0.2, HALF.y - 0.2, HALF.z - 0.2, 0.2)
        .translation(Vec3::Y * HALF.y);
    let shape = shape
        .mass(1200.0)
        .friction(friction)
        .friction_combine_rule(CoefficientCombineRule::Min);
    Prop::spawn(
        sim,
        Look::Car { paint },
        body.pose(rapier3d::prelude::Pose::from_parts(
            pose.position,
            pose.rotation,
        )),
        shape,
    )
}

/// Its tyres are the forces in [`drive`], so its body slides freely and stays level.
pub fn spawn_driven(sim: &mut Sim, at: Vec3, paint: [f32; 3]) -> Entity {
    let body = RigidBodyBuilder::dynamic()
        .enabled_rotations(false, true, false)
        .can_sleep(false);
    let entity = spawn(sim, body, Pose::new(at, Default::default()), paint, 0.0);
    sim.add(entity, (Driver::default(),));
    entity
}

pub fn subject(entity: Entity, pose: Pose) -> Subject {
    Subject::new(id_of(entity), pose.position)
        .with_facing(pose.forward())
        .with_size(1.4, 0.6)
}

pub fn drive(sim: &mut Sim) {
    for (Body(body), Driver { stick, handbrake }) in sim.entities.query_mut::<(&Body, &Driver)>() {
        let body = &mut sim.physics.bodies[*body];
        let (forward, right) = (*body.rotation() * Vec3::NEG_Z, *body.rotation() * Vec3::X);
        let (speed, slip) = (body.linvel().dot(forward), body.linvel().dot(right));
        let push = match stick.y {
            throttle if throttle * speed < 0.0 => throttle * BRAKING,
            throttle @ 0.0.. => throttle * THRUST,
            reverse => reverse * THRUST / 3.0,
        };
        let drag = speed * (THRUST / TOP_SPEED + if *handbrake { 0.6 } else { 0.0 });
        let grip = slip * if *handbrake { 1.2 } else { 7.0 };
        body.apply_impulse(
            (forward * (push - drag) - right * grip) * body.mass() * STEP,
            true,
        );
        let wanted = -stick.x * (speed / 7.0).clamp(-1.0, 1.0) * if *handbrake { 2.4 } else { 1.5 };
        body.set_angvel(body.angvel().lerp(Vec3::Y * wanted, 8.0 * STEP), true);
        sim.tally.at_least("top_speed", speed as u32);
    }
}
