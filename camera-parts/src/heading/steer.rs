use camera_core::parts::{Ability, Draft, Part, PartType, Stage};
use camera_core::{AngleLimits, Angles, Context, Handover};

camera_core::settings! {
    struct SteerSettings {
        /// The pitch that it starts at, if it has no view to take over, and returns to. Negative looks down.
        rest_pitch: f32 = -15.0, Degrees, -90.0..=90.0;
        /// The furthest that it looks down.
        min_pitch: f32 = -70.0, Degrees, -90.0..=90.0;
        /// The furthest that it looks up.
        max_pitch: f32 = 50.0, Degrees, -90.0..=90.0;
    }
}

/// Gives the player the yaw and the pitch.
pub fn steer() -> PartType {
    PartType::new::<Steer>("steer", "Gives the player the yaw and the pitch.")
        .with_ability(Ability::Steered)
}

/// Gives the player the yaw alone.
pub fn steer_yaw() -> PartType {
    PartType::new::<SteerYaw>("steer_yaw", "Gives the player the yaw alone.")
        .with_ability(Ability::TakesYaw)
}

#[derive(Clone, Default)]
struct Steer;

impl Part for Steer {
    type Settings = SteerSettings;
    const STAGE: Stage = Stage::Heading;

    fn start(
        &mut self,
        settings: &SteerSettings,
        _: &Context,
        draft: &mut Draft,
        from: Option<&Handover>,
    ) {
        if from.is_none() {
            draft.angles.pitch = settings.rest_pitch.to_radians();
        }
    }

    fn update(&mut self, settings: &SteerSettings, cx: &mut Context, draft: &mut Draft) {
        let pitches = settings.min_pitch.to_radians()..=settings.max_pitch.to_radians();
        let angles = cx.steering.apply(draft.angles, pitches.clone());
        draft.face(angles);
        draft.turn_rate = draft.turn_rate + cx.steering.rate;
        draft.room_to_pitch_down = angles.pitch - pitches.start();
        draft.room_to_pitch_up = pitches.end() - angles.pitch;
        draft.is_flicked = cx.steering.is_flick;
        draft.rest_pitch = settings.rest_pitch.to_radians();
        draft.limits = if cx.steering.set.is_some() {
            // The game owns the angles in this frame, so no later part may turn them.
            AngleLimits::default()
                .with_yaw(angles.yaw, 0.0)
                .with_pitch(angles.pitch..=angles.pitch)
        } else {
            cx.steering.limits.with_pitch(pitches)
        };
    }
}

#[derive(Clone, Default)]
struct SteerYaw;

impl Part for SteerYaw {
    type Settings = ();
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, (): &(), cx: &mut Context, draft: &mut Draft) {
        let steered = cx.steering.apply(draft.angles, f32::MIN..=f32::MAX);
        draft.face(Angles::new(steered.yaw, draft.angles.pitch));
        draft.turn_rate.yaw += cx.steering.rate.yaw;
        draft.is_flicked = cx.steering.is_flick;
    }
}
