//! Bodies that look out from the subject.

use std::f32::consts::TAU;

use camera_collision::{clearance, reachable};
use camera_core::glam::Vec3;
use camera_core::parts::{Ability, Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Pose, Spring, ops, smoothstep};

/// Metres kept from walls beyond what the guard needs, so that the guard has nothing to do.
const WALL_MARGIN: f32 = 0.02;
/// Metres a second from which the head bobs in full.
const FULL_BOB_SPEED: f32 = 3.0;
/// Seconds in which the bob comes and goes.
const BOB_TIME: f32 = 0.1;

camera_core::settings! {
    struct EyesSettings {
        /// How far the head bobs with each step.
        bob: f32 = 0.0, Metres, 0.0..=0.3;
        /// The length of a step.
        #[condition(Needs("bob"))]
        step_length: f32 = 1.3, Metres, 0.1..=10.0;
    }
}

camera_core::settings! {
    struct MountSettings {
        /// Where it is fixed: right of, above and behind the subject's feet, or the request's anchor.
        #[axes("right", "up", "back")]
        offset: Vec3 = Vec3::new(0.0, 0.6, -1.0), Metres, -100.0..=100.0;
    }
}

/// Puts the eye in the subject's head.
pub fn eyes() -> PartType {
    let doc = "Puts the eye at the subject's head if the game gives that, or else at the target, with optional head bob.";
    PartType::new::<Eyes>("eyes", doc).with_ability(Ability::Aims)
}

/// Fixes the eye to a vehicle.
pub fn mount() -> PartType {
    PartType::new::<Mount>(
        "mount",
        "Fixes the eye to the subject or to the request's anchor, turned as that is.",
    )
}

#[derive(Clone, Default)]
struct Eyes {
    /// The fraction of a step that has been walked.
    phase: f32,
    /// From 0 at rest or in the air to 1.
    walking: Spring<f32>,
}

impl Part for Eyes {
    type Settings = EyesSettings;
    const STAGE: Stage = Stage::Body;

    fn update(&mut self, settings: &EyesSettings, cx: &mut Context, draft: &mut Draft) {
        let walked = cx.horizon.level(cx.motion.step).length();
        self.phase = (self.phase + walked / settings.step_length).fract();
        let is_airborne = cx.subject.grounded == Some(false);
        let speed = if is_airborne {
            0.0
        } else {
            cx.horizon.level(cx.motion.velocity).length()
        };
        let walking = self
            .walking
            .seek(smoothstep(0.0, FULL_BOB_SPEED, speed), BOB_TIME, cx.dt);
        let bob = ops::sin(TAU * self.phase) * settings.bob * cx.bob_scale * walking;

        let head = cx.subject.head.unwrap_or(draft.damped_target());
        put_eye(cx, draft, head + cx.horizon.up() * bob);
    }

    fn carry(&mut self, _: &Carry) {}
}

#[derive(Clone, Default)]
struct Mount;

impl Part for Mount {
    type Settings = MountSettings;
    const STAGE: Stage = Stage::Body;

    fn update(&mut self, settings: &MountSettings, cx: &mut Context, draft: &mut Draft) {
        let of_subject = Pose::new(cx.subject.feet, cx.subject.rotation_or_default(&cx.horizon));
        let vehicle = cx.anchor.unwrap_or(of_subject);
        draft.put_at(vehicle);
        put_eye(cx, draft, vehicle.to_world(settings.offset) + draft.damping);
    }
}

/// Puts the eye as near to `wanted` as it can get from inside the subject. It is its own pivot.
fn put_eye(cx: &Context, draft: &mut Draft, wanted: Vec3) {
    let eye = reachable(cx, wanted, clearance(&cx.screen_lens) + WALL_MARGIN);
    draft.shot.pose.position = eye;
    draft.shot.pivot = Some(eye);
}
