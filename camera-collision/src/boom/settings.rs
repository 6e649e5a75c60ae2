//! The boom's settings.

camera_core::settings! {
    /// How a [`Boom`](crate::Boom) avoids obstacles.
    pub struct BoomSettings {
        /// The room kept around the eye beyond what the lens needs.
        wall_margin: f32 = 0.03, Metres, 0.01..=1.0;
        /// How far ahead in time it looks for obstacles, going by the subject's motion and the stick.
        foresight: f32 = 0.32, Seconds, 0.0..=1.0;
        /// How fast it plans to pull in for an obstacle that it has foreseen. Slower starts sooner.
        pull_in_speed: f32 = 8.0, MetresPerSecond, 0.5..=50.0;
        /// How far the fans of probes spread to each side, above and below.
        fan_angle: f32 = 18.0, Degrees, 0.0..=60.0;
        /// How much longer the boom may be than a probe of the fans, for each degree between them.
        fan_slack: f32 = 0.42, Metres, 0.01..=5.0;
        /// How long it takes to pull in.
        pull_in_time: f32 = 0.045, Seconds, 0.0..=1.0;
        /// How long it takes to go back out.
        return_time: f32 = 0.7, Seconds, 0.0..=5.0;
        /// It comes closer than this only for what is in the way now, never as a precaution.
        comfort_distance: f32 = 0.8, Metres, 0.0..=20.0;
        /// It stays behind something that hides the subject for no longer than this, such as a pole.
        occlusion_time: f32 = 0.25, Seconds, 0.0..=2.0;
        /// Where a wall leaves it little room, the arm swings aside by up to this, and the view doesn't turn. It moves the screen's centre, so leave it at 0 for aiming. An arm that holds its target to one side never does.
        sidestep: f32 = 0.0, Degrees, 0.0..=45.0;
    }
}
