use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, Context, Spring};

use crate::tools::nearest_yaw;

camera_core::settings! {
    struct BehindSettings {
        /// How far its swing trails the subject's facing.
        behind_lag: f32 = 0.3, Seconds, 0.0..=10.0;
        /// Added to that facing: 90 sees the subject from its right, and 180 from in front.
        behind_angle: f32 = 0.0, Degrees, -180.0..=180.0, Heading;
    }
}

/// Faces the way that the subject does.
pub fn behind() -> PartType {
    PartType::new::<Behind>("behind", "Faces the way that the subject does.")
}

#[derive(Clone, Default)]
struct Behind {
    yaw: Option<Spring<f32>>,
}

impl Part for Behind {
    type Settings = BehindSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &BehindSettings, cx: &mut Context, draft: &mut Draft) {
        let wanted = cx.facing_yaw() + settings.behind_angle.to_radians();
        let yaw = self.yaw.get_or_insert(Spring::new(wanted));
        yaw.follow(nearest_yaw(yaw, wanted), settings.behind_lag, cx.dt);
        draft.face(Angles::new(yaw.value, draft.angles.pitch));
        draft.turn_rate.yaw = yaw.velocity;
    }

    fn carry(&mut self, jump: &Carry) {
        if let Some(yaw) = &mut self.yaw {
            yaw.shift(jump.yaw());
        }
    }
}
