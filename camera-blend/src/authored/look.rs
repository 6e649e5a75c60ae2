camera_core::settings! {
    pub(crate) struct LookSettings {
        /// How fast it turns left and right at full stick.
        yaw_rate: f32 = 180.0, DegreesPerSecond, 0.0..=2000.0;
        /// How fast it turns up and down at full stick.
        pitch_rate: f32 = 90.0, DegreesPerSecond, 0.0..=2000.0;
        /// The share of the stick's travel that does nothing. It is round, and the rest is stretched to fill it.
        dead_zone: f32 = 0.15, Factor, 0.0..=0.9;
        /// The stick's deflection is raised to this power. Above 1 gives finer control near the centre.
        response: f32 = 1.0, Factor, 0.2..=5.0;
        /// How many times as fast it comes to turn while the stick is held at its edge.
        acceleration: f32 = 1.0, Factor, 1.0..=10.0;
        /// How long that takes to build up.
        acceleration_time: f32 = 0.5, Seconds, 0.01..=10.0;
        /// The turn for each count of the mouse.
        mouse_sensitivity: f32 = 0.12, Degrees, 0.0..=10.0;
        /// With a narrower view than this, turning slows so that the picture moves no faster.
        full_speed_fov: f32 = 60.0, Degrees, 1.0..=170.0;
        /// How long a weapon's recoil takes to kick.
        recoil_time: f32 = 0.02, Seconds, 0.005..=1.0;
        /// How long the aim takes to recover from it.
        recoil_recovery_time: f32 = 0.25, Seconds, 0.01..=10.0;
    }
}
