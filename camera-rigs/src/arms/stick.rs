use camera_core::glam::Vec3;
use camera_core::{Angles, CameraType, Context, GameCamera, Handover, Pose, Shot, Warp};

use super::ArmSettings;

pub(crate) fn stick() -> CameraType {
    let doc = "A rigid follow camera with no smoothing, assists or collision, for debugging.";
    CameraType::new("stick", doc, Stick::default()).with_settings(ArmSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Stick {
    angles: Angles,
}

impl GameCamera for Stick {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        self.angles = cx.settings.read::<ArmSettings>().first_angles(cx, from);
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let arm: ArmSettings = cx.settings.read();
        self.angles = arm.steer(cx, self.angles);
        let pose = Pose::new(arm.eye(cx, self.angles), cx.horizon.rotation(self.angles));
        Shot::new(pose, cx.lens)
            .with_pivot(arm.pivot(cx, cx.subject.height))
            .unguarded()
    }

    fn eye_at(&self, cx: &Context, _: &Shot, angles: Angles) -> Option<Vec3> {
        Some(cx.settings.read::<ArmSettings>().eye(cx, angles))
    }

    fn warp(&mut self, warp: &Warp) {
        self.angles.yaw += warp.yaw;
    }
}
