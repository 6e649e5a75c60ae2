//! Plain cameras on a straight arm.

use camera_collision::{clearance, reachable};
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{CameraType, Context, Error, Probe, Sweep, ops};
use camera_parts::{arm, lag, steer, subject, unguarded};

use crate::rigid;

/// The pivot's fraction of the subject's height.
const HEIGHT: f32 = 0.83;

pub(crate) fn spring_arm() -> Result<CameraType, Error> {
    let doc = "The arm that Unreal and Godot users know: one sweep, snap in, ease out.";
    let snap = PartType::new::<Snap>("snap", "Sweeps the arm once, snaps in, and eases out.");
    CameraType::from_parts("spring_arm", doc, [subject(), lag(), steer(), arm(), snap])?
        .with_settings(rigid())
        .with_name_for("target_height", "height")?
        .with_default("height", HEIGHT)
}

pub(crate) fn stick() -> Result<CameraType, Error> {
    let doc = "A rigid follow camera with no smoothing, assists or collision, for debugging.";
    CameraType::from_parts("stick", doc, [subject(), steer(), arm(), unguarded()])?
        .with_name_for("target_height", "height")?
        .with_default("height", HEIGHT)
}

camera_core::settings! {
    struct SnapSettings {
        /// The radius of the sweep. It is never less than the lens needs.
        probe_radius: f32 = 0.2, Metres, 0.0..=2.0;
        /// How long it takes to go 63% of the way back out.
        return_time: f32 = 0.4, Seconds, 0.0..=5.0;
    }
}

#[derive(Clone, Default)]
struct Snap {
    /// Metres that the arm is pulled in by.
    shortened: f32,
}

impl Part for Snap {
    type Settings = SnapSettings;
    const STAGE: Stage = Stage::Collide;

    fn update(&mut self, settings: &SnapSettings, cx: &mut Context, draft: &mut Draft) {
        let Some(arm) = draft.arm else {
            return;
        };
        let radius = settings
            .probe_radius
            .max(clearance(&cx.screen_lens) + Probe::SKIN);
        let pivot = reachable(cx, arm.start, radius);
        let (direction, length) = (arm.shoulder + arm.offset).normalize_and_length();
        let sweep = Sweep::new(pivot, draft.shot.pose.rotation * direction, length, radius);
        let hit = cx.probe.sweep(&sweep);

        let decay = ops::exp(-cx.dt / settings.return_time.max(f32::MIN_POSITIVE));
        let needed = hit.map_or(0.0, |hit| length - hit.distance);
        self.shortened = (self.shortened * decay).min(length).max(needed);

        draft.shot.pose.position = sweep.at(length - self.shortened);
        draft.shot.pivot = Some(pivot);
        draft.shot.obstacle = hit.map(|hit| hit.id);
        if length > 0.0 {
            draft.boom_fraction = 1.0 - self.shortened / length;
        }
    }

    fn carry(&mut self, _: &Carry) {}
}
