use camera_core::glam::Vec3;
use camera_core::{CameraType, Context, GameCamera, Handover, Pose, Shot, Warp};

use super::gaze::{Gaze, GazeSettings};
use super::{Placement, placed};

camera_core::settings! {
    struct SwingSettings {
        /// From the placed point to the eye, or from the subject if `behind_subject` is on.
        distance: f32 = 2.0, Metres, 0.0..=200.0;
        /// Looks past the subject at the point, and not past the point at the subject.
        behind_subject: bool = false;
    }
}

pub(super) fn pivot() -> CameraType {
    let doc = "Swings about a placed point, so that the point and the subject stay in line.";
    CameraType::new("pivot", doc, Swinging::default())
        .with_settings(Placement::default())
        .with_settings(SwingSettings::default())
        .with_settings(GazeSettings {
            dead_zone: 0.0,
            ..GazeSettings::default()
        })
}

#[derive(Clone, Debug, Default)]
struct Swinging {
    inherited: Pose,
    gaze: Gaze,
}

impl GameCamera for Swinging {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        // With no point of its own, it takes the one that leaves the eye where it is.
        let (view, settings): (_, SwingSettings) =
            (cx.view_to_start_from(from), cx.settings.read());
        let toward = cx.settings.read::<GazeSettings>().mark(cx) - view.position;
        let along = if settings.behind_subject {
            2.0 * toward.length()
        } else {
            settings.distance.min(toward.length() / 2.0)
        };
        let point = view.position + toward.normalize_or(view.forward()) * along;
        *self = Self {
            inherited: Pose::new(point, view.rotation),
            gaze: Gaze::default(),
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, gaze): (SwingSettings, GazeSettings) =
            (cx.settings.read(), cx.settings.read());
        let point = placed(cx).unwrap_or(self.inherited);
        let line =
            (gaze.mark(cx) - point.position) * if settings.behind_subject { -1.0 } else { 1.0 };
        let rotation = cx.horizon.rotation(self.gaze.update(
            cx,
            &gaze,
            line,
            cx.horizon.angles_of(point.rotation),
        ));
        let back = settings.distance
            + if settings.behind_subject {
                line.length()
            } else {
                0.0
            };
        Shot::new(
            Pose::new(point.position + rotation * Vec3::Z * back, rotation),
            cx.lens,
        )
    }

    fn warp(&mut self, _: &Warp) {
        self.gaze = Gaze::default();
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.inherited.position += offset;
    }
}
