use camera_core::glam::Vec2;

use crate::Constraints;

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
    }
}

impl Composition {
    /// `side` is 1 or -1. `leaning` is the same, but passes smoothly from one to the other.
    pub(super) fn constraints(&self, side: f32, leaning: f32) -> Constraints {
        let given = |number: f32| Some(number).filter(|number| *number > 0.0);
        // Short of the ends, where the side would be lost to rounding.
        let line_angle = self.line_angle.clamp(0.01, 179.99).to_radians();
        Constraints {
            level_at: given(self.level_at),
            height_angle: (self.level_at == 0.0).then_some(self.height_angle.to_radians()),
            line_angle: Some(side * line_angle),
            facing: (self.facing_slack < 180.0).then_some(side * self.facing.to_radians()),
            facing_slack: self.facing_slack.to_radians(),
            size: given(self.size),
            position: (self.company == 0.0)
                .then_some(Vec2::new(leaning * self.looking_room, self.head_height)),
            target_x: given(self.target_room).map(|room| -side * room),
            shows_target: self.shows_target,
            company: self.company,
            swing: self.swing.to_radians(),
            ..Constraints::default()
        }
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
    }
}
