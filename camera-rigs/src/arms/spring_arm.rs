use camera_collision::{clearance, reachable};
use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Pose, Probe, Shot, Spring, Sweep, Warp,
};

use super::ArmSettings;

/// Seconds that the pivot takes to sink with a subject that crouches.
const CROUCH_TIME: f32 = 0.12;

camera_core::settings! {
    struct SpringArmSettings {
        /// The radius of the sweep. It is never less than the lens needs.
        probe_radius: f32 = 0.2, Metres, 0.0..=2.0;
        /// How long it takes to go 63% of the way back out.
        return_time: f32 = 0.4, Seconds, 0.0..=5.0;
    }
}

pub(crate) fn spring_arm() -> CameraType {
    let doc = "The arm that Unreal and Godot users know: one sweep, snap in, ease out.";
    CameraType::new("spring_arm", doc, SpringArm::default())
        .with_settings(ArmSettings::default())
        .with_settings(SpringArmSettings::default())
}

#[derive(Clone, Debug, Default)]
struct SpringArm {
    angles: Angles,
    /// Metres that it is pulled in by.
    shortened: f32,
    stature: Spring<f32>,
}

impl GameCamera for SpringArm {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let angles = cx.settings.read::<ArmSettings>().first_angles(cx, from);
        *self = Self {
            angles,
            shortened: 0.0,
            stature: Spring::new(cx.subject.height),
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (arm, settings): (ArmSettings, SpringArmSettings) =
            (cx.settings.read(), cx.settings.read());
        self.angles = arm.steer(cx, self.angles);
        let rotation = cx.horizon.rotation(self.angles);
        let radius = settings
            .probe_radius
            .max(clearance(&cx.screen_lens) + Probe::SKIN);
        let pivot = reachable(
            cx,
            arm.pivot(cx, self.stature.seek(cx.subject.height, CROUCH_TIME, cx.dt)),
            radius,
        );

        let sweep = Sweep::new(pivot, rotation * Vec3::Z, arm.distance, radius);
        let hit = cx.probe.sweep(&sweep);
        let eased = self.shortened * (-cx.dt / settings.return_time.max(f32::MIN_POSITIVE)).exp();
        self.shortened = eased
            .min(arm.distance)
            .max(hit.map_or(0.0, |hit| arm.distance - hit.distance));
        let pose = Pose::new(sweep.at(arm.distance - self.shortened), rotation);
        Shot::new(pose, cx.lens)
            .with_pivot(pivot)
            .with_obstacle(hit.map(|hit| hit.id))
    }

    fn eye_at(&self, cx: &Context, _: &Shot, angles: Angles) -> Option<Vec3> {
        Some(cx.settings.read::<ArmSettings>().eye(cx, angles))
    }

    fn warp(&mut self, warp: &Warp) {
        self.angles.yaw += warp.yaw;
    }
}
