use camera_collision::Pivot;
use camera_core::{Angles, CameraType, Context, GameCamera, Handover, Pose, Shot, Warp};

use super::{ZoomSettings, loose_pivot};
use crate::zoom::Zoom;

camera_core::settings! {
    struct TopDownSettings {
        /// How far above the subject it is.
        altitude: f32 = 16.0, Metres, 1.0..=1e4, Logarithmic;
        /// The heading at the top of the screen: 0 is -Z.
        yaw: f32 = 0.0, Degrees, -360.0..=360.0, Heading;
        /// Shows the same ground without perspective, as a map.
        map: bool = false;
    }
}

pub(super) fn top_down() -> CameraType {
    CameraType::new(
        "top_down",
        "Straight down, with a dead zone and look-ahead. It doubles as a map.",
        TopDown::default(),
    )
    .with_settings(TopDownSettings::default())
    .with_settings(ZoomSettings::default())
    .with_settings(loose_pivot())
}

#[derive(Clone, Debug, Default)]
struct TopDown {
    pivot: Pivot,
    zoom: Zoom,
}

impl GameCamera for TopDown {
    fn activate(&mut self, cx: &Context, _: Option<&Handover>) {
        self.pivot = Pivot::settled(cx, &cx.settings.read());
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let settings: TopDownSettings = cx.settings.read();
        self.pivot.update(cx, &cx.settings.read());
        let (centre, altitude) = (
            self.pivot.on_subject(cx, 0.5) + self.pivot.offset(cx),
            settings.altitude * self.zoom.update(cx, ZoomSettings::range(cx)),
        );
        let pose = Pose::new(
            centre + cx.horizon.up() * altitude,
            cx.horizon
                .rotation(Angles::from_degrees(settings.yaw, -90.0)),
        );
        let lens = if settings.map {
            cx.lens.with_height(2.0 * cx.lens.half_extents(altitude).y)
        } else {
            cx.lens
        };
        Shot::new(pose, lens).with_pivot(centre).unguarded()
    }

    fn warp(&mut self, warp: &Warp) {
        self.pivot.warp(warp);
    }
}
