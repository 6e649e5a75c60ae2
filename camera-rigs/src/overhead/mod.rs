//! Cameras that look on from above or afar. All but `group` opt out of the guard, since a roof would only stop them.

mod group;
mod isometric;
mod strategy;
mod top_down;

use camera_collision::PivotSettings;
use camera_core::{CameraType, Context, Spring};

pub(crate) fn types() -> [CameraType; 4] {
    [top_down::top_down(), isometric::isometric(), strategy::strategy(), group::group()]
}

fn loose_pivot() -> PivotSettings {
    let mut pivot = PivotSettings::default();
    (pivot.lag, pivot.combat_lag, pivot.dead_zone, pivot.lead) = (0.3, 0.3, 0.5, 0.7);
    pivot
}

camera_core::settings! {
    struct ZoomSettings {
        /// The nearest that the player can zoom, as a share of the usual size.
        min_zoom: f32 = 0.3, Factor, 0.01..=1.0;
        /// The furthest that the player can zoom, as a share of the usual size.
        max_zoom: f32 = 3.0, Factor, 1.0..=100.0;
    }
}

/// The player's zoom, as logarithms.
#[derive(Clone, Copy, Debug, Default)]
struct Zoom {
    chosen: f32,
    shown: Spring<f32>,
}

impl Zoom {
    /// The share of the usual size.
    fn update(&mut self, cx: &Context) -> f32 {
        let settings: ZoomSettings = cx.settings.read();
        self.chosen =
            (self.chosen - cx.steering.zoom * 1.15f32.ln()).clamp(settings.min_zoom.ln(), settings.max_zoom.ln());
        self.shown.seek(self.chosen, 0.12, cx.dt).exp()
    }
}
