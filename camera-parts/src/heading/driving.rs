//! What a camera behind a vehicle adds to its course.

use std::f32::consts::PI;

use camera_core::glam::Vec3;
use camera_core::parts::{Ability, Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Spring, ops};

use crate::tools::{LookAroundSettings, Looking};

/// Radians. A road counts as no steeper than this, about 40°, so a crash or a fall doesn't upend the view.
const STEEPEST_ROAD: f32 = 0.7;
/// Added to the square of the speed in m/s, so that a vehicle that barely moves is on no slope.
const SLOPE_SOFTENING: f32 = 4.0;
/// Metres a second from which a vehicle is going forward or reversing, and not only rocking.
const ROLLING: f32 = 1.5;

/// Pitches with the road.
pub fn road_pitch() -> PartType {
    let doc = "Pitches with the road, going by the subject's rotation, or else its facing or its velocity. It holds while the subject is off the ground.";
    PartType::new::<RoadPitch>("road_pitch", doc)
}

/// Swings round while a vehicle reverses.
pub fn reversing() -> PartType {
    PartType::new::<Reversing>(
        "reversing",
        "Swings round to look where a reversing vehicle is going.",
    )
}

/// Lets the player swing the eye around the target, and brings it back.
pub fn swing_around() -> PartType {
    let doc =
        "Lets the player swing the eye around the target, or look back. It comes back afterwards.";
    PartType::new::<SwingAround>("swing_around", doc).with_ability(Ability::LooksAround)
}

camera_core::settings! {
    struct RoadSettings {
        /// How much of the road's slope it pitches with.
        road_pitch: f32 = 0.8, Factor, 0.0..=1.0;
        /// How far that trails the road, so that it ignores bumps.
        #[condition(Needs("road_pitch"))]
        road_lag: f32 = 0.4, Seconds, 0.0..=10.0;
    }
}

#[derive(Clone, Default)]
struct RoadPitch {
    /// Radians that the road rises by, along the camera's own yaw.
    slope: Option<Spring<f32>>,
    /// The last that it was on the ground, undamped.
    measured: f32,
}

/// Radians that the road rises by along a yaw.
fn slope_along(cx: &Context, yaw: f32) -> f32 {
    let up = cx.horizon.up();
    let heading = cx.horizon.heading(yaw);
    let subject = &cx.subject;
    if subject.rotation.is_some() || subject.facing.dot(up) != 0.0 {
        // Its roof leans back from a rise. One that is upside down says the same of the ground.
        let roof = subject.rotation_or_default(&cx.horizon) * Vec3::Y;
        return ops::atan2(
            -roof.dot(heading) * roof.dot(up),
            ops::squared(roof.dot(up)) + f32::EPSILON,
        );
    }
    // The gradient, climb over speed, times the cosine between the motion and the heading.
    let velocity = cx.motion.velocity;
    let level_speed_squared = cx.horizon.level(velocity).length_squared();
    ops::atan2(
        velocity.dot(up) * velocity.dot(heading),
        level_speed_squared + SLOPE_SOFTENING,
    )
}

impl Part for RoadPitch {
    type Settings = RoadSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &RoadSettings, cx: &mut Context, draft: &mut Draft) {
        if cx.subject.grounded != Some(false) {
            self.measured = slope_along(cx, draft.angles.yaw).clamp(-STEEPEST_ROAD, STEEPEST_ROAD);
        }
        let slope = self.slope.get_or_insert(Spring::new(self.measured));
        slope.seek(self.measured, settings.road_lag, cx.dt);
        // To a view that has swung round, a climb is a descent.
        let fraction = settings.road_pitch * ops::cos(draft.lean.yaw);
        draft.lean.pitch += fraction * slope.value;
        draft.turn_rate.pitch += fraction * slope.velocity;
    }

    fn carry(&mut self, _: &Carry) {}
}

camera_core::settings! {
    struct ReversingSettings {
        /// Swings round while the vehicle reverses, and stays so until it drives forward.
        swings_for_reverse: bool = true;
        /// Seconds of reversing before it swings, so that a three-point turn doesn't set it off.
        #[condition(Needs("swings_for_reverse"))]
        reverse_delay: f32 = 0.8, Seconds, 0.0..=60.0;
        /// How long the swing takes.
        #[condition(Needs("swings_for_reverse"))]
        reverse_time: f32 = 0.55, Seconds, 0.05..=10.0;
    }
}

#[derive(Clone, Default)]
struct Reversing {
    /// Seconds since the vehicle last went forward, counted while it reverses.
    reversed_for: f32,
    /// From 0 behind the vehicle to 1 in front of it.
    swing: Spring<f32>,
}

impl Part for Reversing {
    type Settings = ReversingSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &ReversingSettings, cx: &mut Context, draft: &mut Draft) {
        // It goes by the camera's course and not by the facing, so a spin isn't reversing.
        let onward = cx.motion.velocity.dot(cx.horizon.heading(draft.angles.yaw));
        if onward < -ROLLING {
            self.reversed_for += cx.dt;
        } else if onward > ROLLING || self.reversed_for <= settings.reverse_delay {
            self.reversed_for = 0.0;
        }
        let is_asked_for = settings.swings_for_reverse && cx.steering.assists;
        let wanted = f32::from(is_asked_for && self.reversed_for > settings.reverse_delay);
        let swung = self.swing.seek(wanted, settings.reverse_time, cx.dt);
        // Looking back turns the view round by itself, and two half turns would look ahead.
        if !cx.steering.look_back {
            draft.lean.yaw += PI * swung;
            draft.turn_rate.yaw += PI * self.swing.velocity;
        }
    }

    fn carry(&mut self, _: &Carry) {}
}

#[derive(Clone, Default)]
struct SwingAround {
    looking: Looking,
}

impl Part for SwingAround {
    type Settings = LookAroundSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &LookAroundSettings, cx: &mut Context, draft: &mut Draft) {
        let turned = self.looking.update(settings, cx, draft);
        draft.lean = draft.lean + turned;
        draft.turn_rate = draft.turn_rate + cx.steering.rate + self.looking.return_rate();
        let range = settings.look_range.y.to_radians();
        draft.room_to_pitch_down = range + turned.pitch;
        draft.room_to_pitch_up = range - turned.pitch;
        draft.is_flicked |= cx.steering.is_flick;
    }

    fn carry(&mut self, _: &Carry) {}
}
