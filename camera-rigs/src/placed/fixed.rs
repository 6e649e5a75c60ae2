use camera_core::glam::Vec3;
use camera_core::{CameraType, Context, GameCamera, Handover, Pose, Shot};

use super::{Placement, placed};

pub(super) fn fixed() -> CameraType {
    CameraType::new("fixed", "Neither moves nor turns.", Fixed::default())
        .with_settings(Placement::default())
}

#[derive(Clone, Debug, Default)]
struct Fixed {
    inherited: Pose,
}

impl GameCamera for Fixed {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        self.inherited = cx.view_to_start_from(from);
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        Shot::new(placed(cx).unwrap_or(self.inherited), cx.lens)
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.inherited.position += offset;
    }
}
