use std::f32::consts::FRAC_PI_2;

use camera_collision::{clearance, reachable};
use camera_core::glam::Vec3;
use camera_core::{Angles, CameraType, Context, GameCamera, Handover, Pose, Shot, Tier};

camera_core::settings! {
    struct PitfallSettings {
        /// How far above the point of the fall it stays, where there is room.
        height: f32 = 5.0, Metres, 0.0..=100.0;
    }
}

pub(super) fn pitfall() -> CameraType {
    CameraType::new(
        "pitfall",
        "Moves above the point of a fall, stays there and looks straight down.",
        Pitfall::default(),
    )
    .with_tier(Tier::Special)
    .with_settings(PitfallSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Pitfall(Pose);

impl GameCamera for Pitfall {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let (up, radius) = (cx.horizon.up(), clearance(&cx.screen_lens) + 0.05);
        let start = reachable(cx, cx.subject.core(up), radius);
        let eye = cx.probe.reach(
            start,
            start + up * cx.settings.read::<PitfallSettings>().height,
            radius,
        );
        let yaw = cx
            .horizon
            .angles_of(cx.view_to_start_from(from).rotation)
            .yaw;
        self.0 = Pose::new(eye, cx.horizon.rotation(Angles::new(yaw, -FRAC_PI_2)));
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        Shot::new(self.0, cx.lens)
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.0.position += offset;
    }
}
