use camera_core::glam::Vec3;
use camera_core::parts::{Draft, Part, PartType, Stage};
use camera_core::{Angles, Context, Curve, ops};

use crate::tools::curve;

camera_core::settings! {
    struct PitchCurveSettings {
        /// The eye's spline: for each pitch in degrees, the fraction of `distance` that it keeps.
        #[axes("pitch", "fraction")]
        eye_spline: Curve = curve(&[[-70.0, 1.2], [-15.0, 1.0], [10.0, 0.9], [50.0, 0.5]]), Factor, 0.01..=10.0;
        /// For each pitch, how far the eye is moved to the right.
        #[axes("pitch", "right")]
        eye_side_spline: Curve = Curve::constant(0.0), Metres, -20.0..=20.0;
        /// For each pitch, how far the eye is moved forward, on the level.
        #[axes("pitch", "forward")]
        eye_forward_spline: Curve = Curve::constant(0.0), Metres, -20.0..=20.0;
        /// The target's spline: for each pitch in degrees, the fraction of the subject's height that it is raised by.
        #[axes("pitch", "up")]
        target_spline: Curve = Curve::constant(0.0), Factor, -10.0..=10.0;
        /// For each pitch, how far the target is moved to the right.
        #[axes("pitch", "right")]
        target_side_spline: Curve = Curve::constant(0.0), Metres, -20.0..=20.0;
        /// For each pitch, how far the target is moved forward, on the level.
        #[axes("pitch", "forward")]
        target_forward_spline: Curve = Curve::constant(0.0), Metres, -20.0..=20.0;
    }
}

/// Shapes the orbit: moves the target and the eye along curves as the pitch changes.
pub fn pitch_curves() -> PartType {
    let doc = "Shapes the orbit: moves the target and the eye along curves as the pitch changes.";
    PartType::new::<PitchCurves>("pitch_curves", doc)
}

#[derive(Clone, Default)]
struct PitchCurves;

impl Part for PitchCurves {
    type Settings = PitchCurveSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &PitchCurveSettings, cx: &mut Context, draft: &mut Draft) {
        let Angles { yaw, pitch } = draft.angles;
        let degrees = pitch.to_degrees();

        let rise = draft.subject_height * settings.target_spline.at(degrees);
        draft.target += cx.horizon.up() * rise;
        let rightward = settings.target_side_spline.at(degrees);
        let forward = settings.target_forward_spline.at(degrees);
        if rightward != 0.0 || forward != 0.0 {
            let level = cx.horizon.rotation(Angles::new(yaw, 0.0));
            let offset = level * Vec3::new(rightward, 0.0, -forward);
            draft.target += offset;
            draft.turning_offset += offset;
        }

        draft.distance_scale *= settings.eye_spline.at(degrees);
        draft.eye_offset.x += settings.eye_side_spline.at(degrees);
        let forward = settings.eye_forward_spline.at(degrees);
        if forward != 0.0 {
            // A view that is pitched up sees the level way ahead below its centre.
            let (sin, cos) = ops::sin_cos(pitch);
            draft.eye_offset += Vec3::new(0.0, -sin, -cos) * forward;
        }
    }
}
