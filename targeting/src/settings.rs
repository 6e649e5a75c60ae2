camera_core::settings! {
    pub(crate) struct TargetingSettings {
        /// How far from the character a target can be.
        range: f32 = 25.0, Metres, 0.1..=1e4;
        /// Keeps a lock until it is lost or flicked away from, and not only until another scores better.
        sticky: bool = false;
        /// Another must score better by this share to take the lock.
        hysteresis: f32 = 0.1, Factor, 0.0..=1.0;
        /// A target that has lost the lock can't take it back by itself for this long.
        relock_time: f32 = 0.4, Seconds, 0.0..=10.0;
        /// A lock outlasts the loss of its line of sight by this long.
        grace_time: f32 = 0.6, Seconds, 0.0..=60.0;
        /// The mouse counts, within about a tenth of a second, that switch to the next target.
        mouse_flick: f32 = 60.0, Factor, 1.0..=1e5;
        /// Aim assist acts while the lock is this near the screen's centre.
        assist_angle: f32 = 6.0, Degrees, 0.1..=90.0;
        /// The share of the look input that aim assist takes away, right on the target.
        assist_slow_down: f32 = 0.5, Factor, 0.0..=1.0;
        /// How hard aim assist pulls toward the target while the stick is in use, as a share of full stick.
        assist_pull: f32 = 0.15, Factor, 0.0..=1.0;
    }
}
