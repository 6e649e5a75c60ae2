//! The aeroplane that the player flies. It goes where its nose points.

use camera_kit::glam::{Quat, Vec2, Vec3};
use camera_kit::{Pose, Subject};
use hecs::Entity;
use rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};

use super::props::{Prop, PropKind};
use super::sim::{Body, STEP, Sim, id_of, rapier_pose};
use crate::palette::Colour;

/// Metres. Its origin is in the middle of its fuselage.
const HEIGHT: f32 = 1.4;
/// Metres. It crashes when scenery is this near ahead.
const NOSE_LENGTH: f32 = 2.0;
const HULL_RADIUS: f32 = 0.6;
/// Metres from the origin at which it is out of the level.
const WORLD_RADIUS: f32 = 800.0;

// Metres a second.
const CRUISING_SPEED: f32 = 32.0;
pub const TOP_SPEED: f32 = 55.0;

// Radians a second.
const PITCH_RATE: f32 = 1.3;
const ROLL_RATE: f32 = 2.4;
/// With a wing straight down.
const BANKED_TURN_RATE: f32 = 0.8;
/// How fast the wings come level from there, when the stick is let go.
const LEVELLING_RATE: f32 = 1.2;

/// Per second: how quickly the rates follow the stick, and the speed the throttle.
const STICK_RESPONSE: f32 = 5.0;
const THROTTLE_RESPONSE: f32 = 1.0;

#[derive(Default)]
pub struct Pilot {
    /// +X rolls right, and +Y climbs.
    pub stick: Vec2,
    pub boost: bool,
    /// Radians a second about its own axes.
    spin: Vec3,
    /// Metres a second over the cruising speed.
    extra_speed: f32,
}

pub fn spawn(sim: &mut Sim, at: Vec3, paint: Colour) -> Entity {
    let body = RigidBodyBuilder::kinematic_position_based().translation(at);
    let collider = ColliderBuilder::ball(HULL_RADIUS);
    let entity = Prop::spawn(sim, PropKind::Plane { paint }, body, collider);
    sim.add(entity, (Pilot::default(),));
    entity
}

/// Its feet are under its fuselage, whichever way up it is.
pub fn subject(entity: Entity, pose: Pose) -> Subject {
    Subject::new(id_of(entity), pose.position - Vec3::Y * HEIGHT / 2.0)
        .with_rotation(pose.rotation)
        .with_size(HEIGHT, HULL_RADIUS)
}

pub fn fly(sim: &mut Sim) {
    for (Body(body), pilot) in sim.entities.query_mut::<(&Body, &mut Pilot)>() {
        let body = &mut sim.physics.bodies[*body];
        let rotation = pilot.steer(*body.rotation());
        let step = rotation * Vec3::NEG_Z * pilot.accelerate() * STEP;
        let pose = Pose::new(body.translation() + step, rotation);
        body.set_next_kinematic_position(rapier_pose(pose));
        if (rotation * Vec3::Y).y < 0.0 {
            sim.tally.add("steps_inverted");
        }
    }
}

impl Pilot {
    /// Returns the rotation after this step.
    fn steer(&mut self, rotation: Quat) -> Quat {
        let right_wing_height = (rotation * Vec3::X).y;
        let levelling = right_wing_height * LEVELLING_RATE * (1.0 - self.stick.length().min(1.0));
        let roll_rate = -self.stick.x * ROLL_RATE - levelling;
        let wanted = Vec3::new(self.stick.y * PITCH_RATE, 0.0, roll_rate);
        self.spin = self.spin.lerp(wanted, STICK_RESPONSE * STEP);
        let banked_turn = Quat::from_rotation_y(right_wing_height * BANKED_TURN_RATE * STEP);
        (banked_turn * rotation * Quat::from_scaled_axis(self.spin * STEP)).normalize()
    }

    /// Returns the speed for this step.
    fn accelerate(&mut self) -> f32 {
        let wanted = f32::from(self.boost) * (TOP_SPEED - CRUISING_SPEED);
        self.extra_speed += (wanted - self.extra_speed) * THROTTLE_RESPONSE * STEP;
        CRUISING_SPEED + self.extra_speed
    }
}

/// Whether it has met scenery, or left the level.
pub fn is_lost(sim: &Sim, plane: Entity) -> bool {
    let Ok(prop) = sim.entities.get::<&Prop>(plane) else {
        return false;
    };
    let pose = prop.steps_ago(0.0);
    let middle = pose.position;
    let nose = middle + pose.forward() * NOSE_LENGTH;
    middle.length() > WORLD_RADIUS || !sim.is_in_sight(middle, nose)
}

pub fn restart(sim: &mut Sim, plane: Entity, at: Vec3) {
    let pose = Pose::new(at, Quat::IDENTITY);
    let parts = sim
        .entities
        .query_one_mut::<(&Body, &mut Prop, &mut Pilot)>(plane);
    if let Ok((Body(body), prop, pilot)) = parts {
        sim.physics.bodies[*body].set_position(rapier_pose(pose), true);
        prop.restart_at(pose);
        *pilot = Pilot::default();
    }
}
