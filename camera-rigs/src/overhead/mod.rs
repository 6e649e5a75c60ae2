//! Cameras that look on from above or afar. All but `group` opt out of the guard, since a roof would only stop them.

mod group;
mod isometric;
mod strategy;
mod top_down;

use camera_collision::PivotSettings;
use camera_core::{CameraType, Context};

pub(crate) fn types() -> [CameraType; 4] {
    [
        top_down::top_down(),
        isometric::isometric(),
        strategy::strategy(),
        group::group(),
    ]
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

impl ZoomSettings {
    fn range(cx: &Context) -> std::ops::RangeInclusive<f32> {
        let settings: Self = cx.settings.read();
        settings.min_zoom..=settings.max_zoom
    }
}
