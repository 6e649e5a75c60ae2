//! Follows a craft's whole rotation. Nothing here is measured in Euler angles until the end, so the
//! vertical is nothing special.

use camera_core::glam::{Quat, Vec3};
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, Context, Spring, ops};

/// Radians a second. It follows no faster, so that a craft which snaps round doesn't whip the view.
const FASTEST_TURN: f32 = 5.5;
/// The lag stiffens when the nose is about this many half screens from where it rests.
const STIFFENING_PLACE: f32 = 0.4;
/// The least cosine of the pitch by which a turn is divided to give a rate of yaw.
const LEAST_LEVEL: f32 = 0.5;

camera_core::settings! {
    struct AttitudeSettings {
        /// How far it trails the craft's pitch, yaw and roll. In a hard turn it trails less, to keep the way ahead on screen.
        #[axes("pitch", "yaw", "roll")]
        attitude_lag: Vec3 = Vec3::new(0.25, 0.3, 0.4), Seconds, 0.0..=10.0;
        /// The fraction of the craft's bank that it takes. Past 90 degrees it goes over with the craft, so a loop has no flip.
        roll_fraction: f32 = 0.6, Factor, 0.0..=1.0;
        /// How far it looks below the craft's nose.
        look_down: f32 = 5.0, Degrees, -45.0..=45.0;
        /// How far the eye is raised from the arm, toward the top of the picture.
        eye_rise: f32 = 1.2, Metres, -100.0..=100.0;
    }
}

/// Turns as the subject does, through pitch, roll and loops.
pub fn attitude() -> PartType {
    let doc = "Turns as the subject's whole rotation does, through banks and loops, with a lag on each axis.";
    PartType::new::<Attitude>("attitude", doc)
}

#[derive(Clone, Default)]
struct Attitude {
    /// What it follows: the craft's rotation, with some of its bank taken out.
    goal: Option<Quat>,
    /// From there to the view: radians about the goal's own X, Y and Z.
    trail: [Spring<f32>; 3],
    /// The craft's rotation has jumped, and the trail goes with it.
    was_teleported: bool,
}

/// The craft's rotation with only `fraction` of its bank.
///
/// A bank angle is undefined at the vertical and jumps when upside down. How far the right wing is
/// above the horizon does neither, and in level flight it is the same. Through a loop it stays 0.
fn with_less_bank(cx: &Context, fraction: f32) -> Quat {
    let rotation = cx.subject.rotation_or_default(&cx.horizon);
    let wing_height = (rotation * Vec3::X).dot(cx.horizon.up());
    let bank = ops::asin(wing_height.clamp(-1.0, 1.0));
    rotation * Quat::from_rotation_z((fraction - 1.0) * bank)
}

impl Attitude {
    /// Turns the goal after the craft. Returns it, and how far it turned about its own axes.
    fn follow_craft(&mut self, wanted: Quat, dt: f32) -> (Quat, Vec3) {
        let was_teleported = std::mem::take(&mut self.was_teleported);
        let before = self.goal.filter(|_| !was_teleported).unwrap_or(wanted);
        let to_wanted = before.conjugate() * wanted;
        // A quaternion and its negative are one rotation, the long way round and the short.
        let shortest = if to_wanted.w < 0.0 {
            -to_wanted
        } else {
            to_wanted
        };
        let whole_turn = shortest.to_scaled_axis();
        let turn = whole_turn.clamp_length_max(FASTEST_TURN * dt);
        let goal = if turn == whole_turn {
            wanted
        } else {
            (before * Quat::from_scaled_axis(turn)).normalize()
        };
        (*self.goal.insert(goal), turn)
    }

    /// Leaves the view behind by `turn`, and lets it catch up. Returns how far it trails.
    fn trail(&mut self, settings: &AttitudeSettings, cx: &Context, turn: Vec3) -> Vec3 {
        let half_view = cx.screen_lens.half_extents(1.0);
        let room = Vec3::new(half_view.y, half_view.x, f32::INFINITY) * STIFFENING_PLACE;
        let mut trail = Vec3::ZERO;
        for (axis, spring) in self.trail.iter_mut().enumerate() {
            // Shortening the lag, unlike clamping the trail, never stops the view dead.
            let stiffness = 1.0 + ops::squared(ops::squared(spring.value / room[axis]));
            spring.shift(-turn[axis]);
            trail[axis] = spring.follow(0.0, settings.attitude_lag[axis] / stiffness, cx.dt);
        }
        trail
    }
}

impl Part for Attitude {
    type Settings = AttitudeSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &AttitudeSettings, cx: &mut Context, draft: &mut Draft) {
        let (goal, turn) = self.follow_craft(with_less_bank(cx, settings.roll_fraction), cx.dt);
        let trail = self.trail(settings, cx, turn);
        // The roll comes after the rest, so that its lag doesn't move the nose on screen.
        let nose_trail = Quat::from_scaled_axis(trail.with_z(0.0));
        let look_down = Quat::from_rotation_x(-settings.look_down.to_radians());
        let view = goal * nose_trail * Quat::from_rotation_z(trail.z) * look_down;

        // At the vertical the yaw and the roll each jump by half a turn, and their product doesn't.
        let angles = cx.horizon.angles_toward(view * Vec3::NEG_Z);
        let level_view = cx.horizon.rotation(angles);
        let top = level_view.conjugate() * view * Vec3::Y;
        draft.face(angles);
        draft.roll += ops::atan2(-top.x, top.y);
        draft.eye_offset += top * settings.eye_rise;

        let rate = Vec3::from(self.trail.map(|spring| spring.velocity));
        let level_rate = level_view.conjugate() * goal * rate;
        draft.turn_rate = Angles::new(
            level_rate.y / ops::cos(angles.pitch).max(LEAST_LEVEL),
            level_rate.x,
        );
    }

    fn carry(&mut self, jump: &Carry) {
        self.was_teleported |= jump.is_teleport();
    }
}
