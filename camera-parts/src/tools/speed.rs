use camera_core::{Context, Spring, smoothstep};

camera_core::settings! {
    /// What counts as fast.
    pub struct SpeedSettings {
        /// The speed at which the effects of speed are full.
        full_speed: f32 = 30.0, MetresPerSecond, 0.1..=1000.0;
        /// How long those effects take to respond.
        speed_time: f32 = 0.4, Seconds, 0.0..=10.0;
    }
}

/// How strongly the effects of speed apply. A new one settles at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpeedEffect {
    weight: Option<Spring<f32>>,
}

impl SpeedEffect {
    /// Moves through one frame, and returns the weight: 0 at rest, and 1 at full speed.
    pub fn update(&mut self, cx: &Context, settings: &SpeedSettings) -> f32 {
        let wanted = smoothstep(0.0, settings.full_speed, cx.motion.velocity.length());
        let weight = self.weight.get_or_insert(Spring::new(wanted));
        weight
            .seek(wanted, settings.speed_time, cx.dt)
            .clamp(0.0, 1.0)
    }
}
