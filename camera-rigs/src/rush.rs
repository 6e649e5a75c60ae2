use camera_core::{Context, Lens, Spring, smoothstep};

camera_core::settings! {
    pub(crate) struct RushSettings {
        /// The speed at which the effects of speed are full.
        full_speed: f32 = 30.0, MetresPerSecond, 0.1..=1000.0;
        /// How many degrees wider the view is at that speed.
        speed_fov: f32 = 15.0, Degrees, 0.0..=60.0;
        /// How long those effects take to respond.
        speed_time: f32 = 0.4, Seconds, 0.0..=10.0;
    }
}

/// How fast the subject is going, from 0 to 1, and the wider view that goes with it. A new one settles at once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rush(Option<Spring<f32>>);

impl Rush {
    /// Widens the context's lenses, and returns the share of full speed.
    pub(crate) fn apply(&mut self, cx: &mut Context) -> f32 {
        /// Radians.
        const WIDEST: f32 = 3.0;
        let settings: RushSettings = cx.settings.read();
        let wanted = smoothstep(0.0, settings.full_speed, cx.motion.velocity.length());
        let rush = self
            .0
            .get_or_insert(Spring::new(wanted))
            .seek(wanted, settings.speed_time, cx.dt)
            .clamp(0.0, 1.0);
        if settings.speed_fov > 0.0 {
            let wider: Lens = cx
                .lens
                .with_fov_y((cx.lens.fov_y() + rush * settings.speed_fov.to_radians()).min(WIDEST));
            cx.screen_lens = cx
                .screen_lens
                .zoomed(cx.lens.half_extents(1.0).y / wider.half_extents(1.0).y);
            cx.lens = wider;
        }
        rush
    }
}
