camera_core::settings! {
    pub(crate) struct BlendLimits {
        /// A blend is lengthened until it turns the view no faster than this. Its cameras' own turning adds to that.
        max_turn_rate: f32 = 180.0, DegreesPerSecond, 1.0..=1e5;
        /// And until it moves the eye no faster than this, for a subject 1.8 m tall. It scales with the subject.
        max_speed: f32 = 30.0, MetresPerSecond, 0.1..=1e5;
        /// A blend that would have to be lengthened beyond this is a cut. Raise it when you lower the others.
        longest_time: f32 = 2.5, Seconds, 0.0..=3600.0;
    }
}
