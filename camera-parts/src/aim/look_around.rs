use std::f32::consts::FRAC_PI_2;

use camera_core::Context;
use camera_core::glam::Quat;
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};

use crate::tools::{LookAroundSettings, Looking};

/// Lets the player look around from where the view is, and brings it back.
pub fn look_around() -> PartType {
    let doc = "Lets the player turn the view away from where it looks, or look back, without moving the eye. It comes back afterwards.";
    PartType::new::<LookAround>("look_around", doc)
}

#[derive(Clone, Default)]
struct LookAround {
    looking: Looking,
}

impl Part for LookAround {
    type Settings = LookAroundSettings;
    const STAGE: Stage = Stage::Aim;

    fn update(&mut self, settings: &LookAroundSettings, cx: &mut Context, draft: &mut Draft) {
        let turned = self.looking.update(settings, cx, draft);
        let rotation = draft.shot.pose.rotation;
        // On board, the head turns on the neck, however the vehicle lies. Anywhere else it turns about
        // up, which keeps the horizon as level as it was, so long as the pitch stops at the vertical.
        let is_on_board = draft.shot.pivot == Some(draft.shot.pose.position);
        let (neck, pitch) = if is_on_board && !draft.has_heading {
            (draft.shot.pose.up(), 0.0)
        } else {
            (cx.horizon.up(), cx.horizon.angles_of(rotation).pitch)
        };
        let pitch_by = (pitch + turned.pitch).clamp(-FRAC_PI_2, FRAC_PI_2) - pitch;
        let yawed = Quat::from_axis_angle(neck, turned.yaw) * rotation;
        draft.shot.pose.rotation = (yawed * Quat::from_rotation_x(pitch_by)).normalize();
    }

    fn carry(&mut self, _: &Carry) {}
}
