use std::f32::consts::TAU;

use camera_collision::{clearance, reachable};
use camera_core::glam::Vec3;
use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Angles, CameraType, Context, Error, Handover, Spring, Tier, ops};
use camera_parts::composer;

/// Metres above the feet at which a fallen body is filmed, at least.
const BODY_HEIGHT: f32 = 0.3;
/// The bearings that are tried for a view of the body.
const BEARINGS: u8 = 12;
/// The fractions of its pitch that are tried at each. The shallow one is for low ceilings.
const STEEPNESSES: [f32; 2] = [1.0, 0.4];
/// Seconds for which the body may be out of sight before it looks for another view.
const PATIENCE: f32 = 0.5;
/// The same for a body that lies still. What hides it then has moved, as a door does, and would
/// shut out an eye that drifted; so it cuts to the far side.
const PATIENCE_WHEN_STILL: f32 = 0.2;
/// Metres a second under which the body lies still.
const STILL: f32 = 0.1;
/// Metres kept from walls beyond what the guard needs.
const MARGIN: f32 = 0.05;

/// What a place is worth beyond its room, which counts for 1: for being on the view's present
/// bearing, for being steep, and for being a straight move away.
const BEARING_MERIT: f32 = 0.15;
const STEEPNESS_MERIT: f32 = 0.15;
const STRAIGHT_MOVE_MERIT: f32 = 0.3;

pub(crate) fn death() -> Result<CameraType, Error> {
    let doc = "Lets go of the subject and settles on a clear view of the body.";
    let fallen = PartType::new::<Fallen>(
        "fallen",
        "Films low on the subject, where a fallen body is.",
    );
    let perch = PartType::new::<Perch>(
        "perch",
        "Drifts to a roomy place from which the target is seen.",
    );
    CameraType::from_parts("death", doc, [fallen, perch, composer()])?
        .with_tier(Tier::Special)
        .with_default("screen_lag", 0.0)
}

camera_core::settings! {
    struct FallenSettings {
        /// How far its turning trails the body.
        lag: f32 = 0.25, Seconds, 0.0..=5.0;
    }
}

#[derive(Clone, Default)]
struct Fallen {
    /// From the body to where it looks. As an offset it stays precise far from the origin.
    trail: Spring<Vec3>,
}

impl Part for Fallen {
    type Settings = FallenSettings;
    const STAGE: Stage = Stage::Target;

    fn update(&mut self, settings: &FallenSettings, cx: &mut Context, draft: &mut Draft) {
        let height = cx.subject.radius.max(BODY_HEIGHT).min(cx.subject.height);
        draft.retarget(cx.subject.feet + cx.horizon.up() * height);
        self.trail.shift(-cx.motion.step);
        draft.damping = self.trail.follow(Vec3::ZERO, settings.lag, cx.dt);
    }

    fn carry(&mut self, jump: &Carry) {
        self.trail.transform(|offset| jump.turned(offset));
    }
}

camera_core::settings! {
    struct PerchSettings {
        /// From the body to the eye, where there is room.
        distance: f32 = 4.5, Metres, 0.5..=50.0;
        /// The pitch that it would like. Under a low ceiling it takes a shallower one.
        pitch: f32 = -45.0, Degrees, -80.0..=0.0;
        /// How long it takes to drift there.
        settle_time: f32 = 0.9, Seconds, 0.0..=20.0;
    }
}

#[derive(Clone, Default)]
struct Perch {
    /// Where the eye is settling.
    place: Vec3,
    /// From there to the eye.
    drift: Spring<Vec3>,
    hidden_for: f32,
    /// The body has lain still since it was last in sight.
    was_seen_still: bool,
}

impl Part for Perch {
    type Settings = PerchSettings;
    const STAGE: Stage = Stage::Body;

    fn start(
        &mut self,
        settings: &PerchSettings,
        cx: &Context,
        draft: &mut Draft,
        from: Option<&Handover>,
    ) {
        let eye = cx.view_to_start_from(from).position;
        *self = Self {
            place: best_place(settings, cx, draft.target, eye),
            ..Self::default()
        };
        if from.is_some() {
            self.drift = Spring::new(eye - self.place);
        }
    }

    fn update(&mut self, settings: &PerchSettings, cx: &mut Context, draft: &mut Draft) {
        let sees_target = cx.probe.is_clear(self.place, draft.target, 0.0);
        self.hidden_for = if sees_target {
            0.0
        } else {
            self.hidden_for + cx.dt
        };
        let is_still = (cx.motion.velocity + cx.subject.platform_velocity).length() < STILL;
        self.was_seen_still = is_still && (sees_target || self.was_seen_still);
        if self.was_seen_still && self.hidden_for > PATIENCE_WHEN_STILL {
            let far_side = draft.target + cx.horizon.level(draft.target - self.place);
            *self = Self {
                place: best_place(settings, cx, draft.target, far_side),
                ..Self::default()
            };
            draft.shot.cut = true;
        } else if self.hidden_for > PATIENCE {
            let next = best_place(settings, cx, draft.target, self.place + self.drift.value);
            self.drift.value += self.place - next;
            self.place = next;
            self.hidden_for = 0.0;
        }
        draft.shot.pose.position =
            self.place + self.drift.seek(Vec3::ZERO, settings.settle_time, cx.dt);
        draft.shot.pivot = Some(draft.damped_target());
        draft.shot.aim_point = draft.shot.pivot;
    }

    fn carry(&mut self, jump: &Carry) {
        jump.point(&mut self.place);
        self.was_seen_still &= !jump.is_teleport();
        self.drift.transform(|offset| jump.turned(offset));
    }

    fn save(&self, memory: &mut Memory) {
        memory.set_place("perch.place", self.place);
    }

    fn restore(&mut self, memory: &Memory) {
        if let Some(place) = memory.place("perch.place") {
            self.drift.value += self.place - place;
            self.place = place;
        }
    }
}

/// The roomiest place from which the target is seen, favouring those that are near `eye` and easy
/// to get to.
fn best_place(settings: &PerchSettings, cx: &Context, target: Vec3, eye: Vec3) -> Vec3 {
    let radius = clearance(&cx.screen_lens) + MARGIN;
    let start = reachable(cx, target, radius);
    let present_yaw = cx.horizon.angles_toward(start - eye).yaw;

    let mut best = eye;
    let mut best_merit = f32::MIN;
    for bearing in 0..BEARINGS {
        let turn = TAU * f32::from(bearing) / f32::from(BEARINGS);
        for steepness in STEEPNESSES {
            let angles = Angles::new(present_yaw + turn, steepness * settings.pitch.to_radians());
            let back = cx.horizon.rotation(angles) * Vec3::Z;
            let place = cx
                .probe
                .reach(start, start + back * settings.distance, radius);

            let room = place.distance(start) / settings.distance;
            let mut merit = room + BEARING_MERIT * ops::cos(turn) + STEEPNESS_MERIT * steepness;
            if cx.probe.is_clear(eye, place, 0.0) {
                merit += STRAIGHT_MOVE_MERIT;
            }
            if merit >= best_merit {
                best = place;
                best_merit = merit;
            }
        }
    }
    best
}
