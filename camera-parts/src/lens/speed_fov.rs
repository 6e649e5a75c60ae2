use camera_core::Context;
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};

use super::WIDEST_FOV;
use crate::tools::{SpeedEffect, SpeedSettings};

camera_core::settings! {
    struct SpeedFovSettings {
        /// How many degrees wider the view is at full speed.
        speed_fov: f32 = 15.0, Degrees, 0.0..=60.0;
    }
}

/// Widens the field of view with the subject's speed.
pub fn speed_fov() -> PartType {
    PartType::new::<SpeedFov>(
        "speed_fov",
        "Widens the field of view with the subject's speed.",
    )
}

#[derive(Clone, Default)]
struct SpeedFov {
    effect: SpeedEffect,
}

impl Part for SpeedFov {
    type Settings = (SpeedFovSettings, SpeedSettings);
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, (settings, speed): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        let weight = self.effect.update(cx, speed);
        let lens = &mut draft.shot.lens;
        let is_perspective = lens.fov_y() > 0.0;
        if settings.speed_fov > 0.0 && is_perspective {
            let wider = lens.fov_y() + weight * settings.speed_fov.to_radians();
            *lens = lens.with_fov_y(wider.min(WIDEST_FOV));
        }
    }

    fn carry(&mut self, _: &Carry) {}
}
