use camera_core::glam::Vec3;
use camera_core::{CameraType, Context, GameCamera, Handover, Pose, Shot, Spring, Warp};

use super::gaze::{Gaze, GazeSettings};
use super::{Placement, placed};

camera_core::settings! {
    struct PanSettings {
        /// It zooms in so that the subject fills this share of the screen's height; 0 for no zoom.
        subject_size: f32 = 0.0, Factor, 0.0..=2.0;
        /// The most that it magnifies to do so.
        max_zoom: f32 = 4.0, Factor, 1.0..=50.0;
        /// How far the zoom trails the subject.
        zoom_time: f32 = 0.5, Seconds, 0.0..=10.0;
    }
}

pub(super) fn pan() -> CameraType {
    CameraType::new(
        "pan",
        "Stays put, and turns and zooms to keep the subject framed.",
        Pan::default(),
    )
    .with_settings(Placement::default())
    .with_settings(GazeSettings::default())
    .with_settings(PanSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Pan {
    inherited: Pose,
    gaze: Gaze,
    /// Its logarithm.
    zoom: Option<Spring<f32>>,
}

impl GameCamera for Pan {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        *self = Self {
            inherited: cx.view_to_start_from(from),
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, gaze): (PanSettings, GazeSettings) =
            (cx.settings.read(), cx.settings.read());
        let rest = placed(cx).unwrap_or(self.inherited);
        let toward = gaze.mark(cx) - rest.position;
        let needed = settings.subject_size * 2.0 * cx.lens.half_extents(toward.length()).y
            / cx.subject.height;
        let wanted = needed.clamp(1.0, settings.max_zoom).ln();
        let zoom = self
            .zoom
            .get_or_insert(Spring::new(wanted))
            .follow(wanted, settings.zoom_time, cx.dt)
            .exp();
        cx.screen_lens = cx.screen_lens.zoomed(zoom);
        let angles = self
            .gaze
            .update(cx, &gaze, toward, cx.horizon.angles_of(rest.rotation));
        Shot::new(
            Pose::new(rest.position, cx.horizon.rotation(angles)),
            cx.lens.zoomed(zoom),
        )
    }

    fn warp(&mut self, _: &Warp) {
        (self.gaze, self.zoom) = Default::default();
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.inherited.position += offset;
    }
}
