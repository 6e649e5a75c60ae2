use camera_collision::{clearance, reachable};
use camera_core::glam::Vec3;
use camera_core::{CameraType, Context, GameCamera, Handover, Pose, Shot};

use crate::rush::{Rush, RushSettings};

camera_core::settings! {
    struct BumperSettings {
        /// Where it is fixed: right of, above and behind the subject's feet, or the request's anchor, which can roll.
        offset: Vec3 = Vec3::new(0.0, 0.6, -1.0), Metres, -100.0..=100.0;
    }
}

pub(super) fn bumper() -> CameraType {
    CameraType::new(
        "bumper",
        "Fixed to the vehicle. The view widens with speed.",
        Bumper::default(),
    )
    .with_settings(BumperSettings::default())
    .with_settings(RushSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Bumper(Rush);

impl GameCamera for Bumper {
    fn activate(&mut self, _: &Context, _: Option<&Handover>) {
        self.0 = Rush::default();
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        self.0.apply(cx);
        let body = cx.anchor.unwrap_or(Pose::new(
            cx.subject.feet,
            cx.horizon
                .rotation(cx.horizon.angles_toward(cx.subject.facing)),
        ));
        let eye = reachable(
            cx,
            body.to_world(cx.settings.read::<BumperSettings>().offset),
            clearance(&cx.screen_lens) + 0.02,
        );
        Shot::new(Pose::new(eye, body.rotation), cx.lens).with_pivot(eye)
    }
}
