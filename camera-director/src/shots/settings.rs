//! The settings that every shot has.

use camera_core::glam::Vec2;

use crate::solver::Constraints;

/// Degrees. The angle to the line stays short of 0 and 180, where its side would be lost to rounding.
const MIN_LINE_ANGLE: f32 = 0.01;
const MAX_LINE_ANGLE: f32 = 179.99;
/// The `facing_slack`, in degrees, at which the subject may face any way.
const ANY_FACING: f32 = 180.0;

camera_core::settings! {
    /// A shot's list of constraints. It is written for an eye on the left of the line of action, and mirrored on the right.
    pub(crate) struct Composition {
        /// From the line of action to the eye: 0 is in front of the subject, and 180 behind.
        line_angle: f32 = 40.0, Degrees, 0.0..=180.0;
        /// From the way that the subject faces to the eye: 0 is full face.
        facing: f32 = 0.0, Degrees, 0.0..=180.0;
        /// How far from `facing` will do. At 180 the subject may face any way.
        facing_slack: f32 = 180.0, Degrees, 0.0..=180.0;
        /// How far above the subject's head the eye is. Negative looks up.
        #[condition(ReplacedBy("level_at"))]
        height_angle: f32 = 8.0, Degrees, -80.0..=80.0;
        /// The eye's height as a share of the subject's, in place of `height_angle`, unless it is 0.
        level_at: f32 = 0.0, Factor, 0.0..=20.0, Step;
        /// The subject's height over the screen's. With 0, `target_room` sets the distance.
        size: f32 = 0.5, Factor, 0.0..=10.0, Logarithmic;
        /// How far the subject's head is from the centre toward the edge behind it, which gives it room to look.
        looking_room: f32 = 0.2, Factor, -0.9..=0.9;
        /// How far the subject's head is from the centre toward the top.
        head_height: f32 = 0.35, Factor, -0.9..=0.9;
        /// Keeps the request's target in frame and in sight.
        shows_target: bool = false;
        /// How far the target's head is from the centre toward the other edge; 0 leaves it free.
        target_room: f32 = 0.0, Factor, 0.0..=0.8;
        /// It shows everyone this near the subject too, and centres them in place of `looking_room` and `head_height`.
        company: f32 = 0.0, Metres, 0.0..=100.0;
        /// The furthest that it goes round the subject to see it.
        swing: f32 = 60.0, Degrees, 0.0..=180.0;
        /// With no target, `line_angle` is taken from behind the subject, to show what lies ahead of it.
        looks_ahead: bool = false;
    }
}

impl Composition {
    /// The solver's constraints for an eye on `side` of the line of action. `damped_side` passes smoothly from one side
    /// to the other, so that the subject slides across the screen when the side changes.
    pub(super) fn constraints(&self, side: f32, damped_side: f32) -> Constraints {
        let line_angle = self.line_angle.clamp(MIN_LINE_ANGLE, MAX_LINE_ANGLE);
        let mut wanted = Constraints {
            line_angle: Some(side * line_angle.to_radians()),
            facing_slack: self.facing_slack.to_radians(),
            shows_target: self.shows_target,
            company: self.company,
            swing: self.swing.to_radians(),
            ..Constraints::default()
        };
        if self.level_at > 0.0 {
            wanted.level_at = Some(self.level_at);
        }
        if self.level_at == 0.0 {
            wanted.height_angle = Some(self.height_angle.to_radians());
        }
        if self.facing_slack < ANY_FACING {
            wanted.facing = Some(side * self.facing.to_radians());
        }
        if self.size > 0.0 {
            wanted.size = Some(self.size);
        }
        if self.company == 0.0 {
            let across = damped_side * self.looking_room;
            wanted.position = Some(Vec2::new(across, self.head_height));
        }
        if self.target_room > 0.0 {
            wanted.target_x = Some(-side * self.target_room);
        }
        wanted
    }
}

camera_core::settings! {
    /// How a shot keeps up with its actors.
    pub(crate) struct Handling {
        /// The subject can move this far before the eye follows.
        dead_zone: f32 = 0.1, Metres, 0.0..=50.0;
        /// How far the eye trails the subject. It starts after the actor does, and stops after.
        lag: f32 = 0.2, Seconds, 0.0..=5.0;
        /// The line of action can turn this far before the eye goes round with it.
        turn_slack: f32 = 10.0, Degrees, 0.0..=180.0;
        /// How long the eye takes to go round, up or out.
        turn_time: f32 = 0.6, Seconds, 0.0..=10.0;
        /// The fastest that it goes round.
        max_turn_rate: f32 = 110.0, DegreesPerSecond, 1.0..=2000.0;
        /// What `turn_time` shortens to when someone is about to be hidden, or the eye to be squeezed by a wall.
        dodge_time: f32 = 0.2, Seconds, 0.0..=10.0;
    }
}

camera_core::settings! {
    /// How the player aims a shot.
    pub(crate) struct AimSettings {
        /// The player keeps the angles for this long after the last look input, and then for as long as the target is in frame.
        aim_hold: f32 = 3.0, Seconds, 0.0..=3600.0;
        /// The furthest that the player can look down.
        min_pitch: f32 = -70.0, Degrees, -90.0..=90.0;
        /// The furthest that the player can look up.
        max_pitch: f32 = 50.0, Degrees, -90.0..=90.0;
    }
}
