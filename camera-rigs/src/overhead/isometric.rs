use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{CameraType, Context, Error, Handover, Spring, Unit};
use camera_parts::{arm, bearing, lag, orthographic, subject, tilt, unguarded};

use super::{FURTHEST, loose, wide_zoom};

/// Radians of turning, in one push of the stick or the mouse, that ask for a step.
const PUSH: f32 = 0.25;
/// Seconds with no input that end a push.
const PUSH_ENDS: f32 = 0.1;
/// Degrees of pitch at which the three axes look equally long.
const TRUE_ISOMETRIC: f32 = -35.264;

pub(crate) fn isometric() -> Result<CameraType, Error> {
    let doc = "Orthographic, turning in steps, with zoom.";
    let steps =
        PartType::new::<TurnSteps>("turn_steps", "Turns by a step for each push of the stick.");
    let parts = [
        subject(),
        lag(),
        bearing(),
        tilt(),
        steps,
        arm(),
        unguarded(),
        orthographic(),
    ];
    CameraType::from_parts("isometric", doc, parts)?
        .with_settings(loose())
        .with_settings(wide_zoom())
        .with_default("target_height", 0.5)?
        .with_default("yaw", 45.0)?
        .with_default("pitch", TRUE_ISOMETRIC)?
        .redeclare("distance", |setting| {
            setting
                .with_doc(
                    "How far back the eye is. Anything further toward the viewer is cut away.",
                )
                .with_range(Unit::Metres, 1.0..=FURTHEST)
                .with_default(30.0)
        })
}

camera_core::settings! {
    struct StepSettings {
        /// How far each push of the stick turns it.
        turn_step: f32 = 90.0, Degrees, 0.0..=180.0;
        /// How long a step takes.
        turn_time: f32 = 0.15, Seconds, 0.0..=5.0;
    }
}

/// Its fields are radians of yaw.
#[derive(Clone, Default)]
struct TurnSteps {
    /// The sum of the steps that have been asked for.
    chosen: f32,
    shown: Spring<f32>,
    /// The present push so far.
    pushed: f32,
}

impl Part for TurnSteps {
    type Settings = StepSettings;
    const STAGE: Stage = Stage::Heading;

    fn start(&mut self, _: &StepSettings, _: &Context, _: &mut Draft, _: Option<&Handover>) {
        self.shown = Spring::new(self.chosen);
    }

    fn update(&mut self, settings: &StepSettings, cx: &mut Context, draft: &mut Draft) {
        let has_stepped = self.pushed.abs() >= PUSH;
        if cx.steering.idle > PUSH_ENDS {
            self.pushed = 0.0;
        } else if !has_stepped {
            self.pushed += cx.steering.turn.yaw;
            if self.pushed.abs() >= PUSH {
                self.chosen += settings.turn_step.to_radians().copysign(self.pushed);
            }
        }
        draft.lean.yaw += self.shown.seek(self.chosen, settings.turn_time, cx.dt);
    }

    fn carry(&mut self, _: &Carry) {}

    fn save(&self, memory: &mut Memory) {
        memory.set_number("turn_steps.yaw", self.chosen);
    }

    fn restore(&mut self, memory: &Memory) {
        self.chosen = memory.number("turn_steps.yaw").unwrap_or(0.0);
        self.shown = Spring::new(self.chosen);
    }
}
