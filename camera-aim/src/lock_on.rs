use camera_collision::{clearance, reachable};
use camera_core::glam::{Vec2, Vec3};
use camera_core::parts::{Ability, Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{
    Angles, CameraType, Context, Error, Handover, Spring, Tier, ops, smoothstep, wrap_angle,
};
use camera_parts::tools::{ArmRequest, FramingSettings, ScreenSettings, Slant};
use camera_parts::{boom, keep_in_frame, vantage};

use crate::FIGHT_WIDENING;

/// The pivot's fraction of the subject's height.
const SUBJECT_FRACTION: f32 = 0.86;
/// It is at least this fraction of the target's, so that the eye can look up at a giant without
/// meeting the floor.
const TARGET_FRACTION: f32 = 0.4;
/// Seconds in which it moves between such heights.
const HEIGHT_TIME: f32 = 0.12;
/// Metres that it keeps from a ceiling beyond what the guard needs.
const CEILING_MARGIN: f32 = 0.03;
/// With no target, it looks at a point this many metres ahead of the subject.
const NO_TARGET_RANGE: f32 = 5.0;
/// Level metres within which a target is overhead, and has no bearing to speak of.
const OVERHEAD: f32 = 0.1;
/// Level metres from which its bearing is followed at the full rate.
const BESIDE: f32 = 1.0;
/// Radians that it looks below the target's middle, to keep the subject's feet in view.
const LOOK_DOWN: f32 = 0.1;
/// Both are kept within this fraction of the screen.
const SAFE_FRAME: f32 = 0.9;
/// Metres. The arm is never shorter.
const LEAST_DISTANCE: f32 = 0.1;

camera_core::settings! {
    struct LockOnSettings {
        /// The nearest that it is to the subject. It goes further to fit both in.
        distance: f32 = 4.0, Metres, 0.5..=100.0;
        /// The furthest that it goes to do so.
        max_distance: f32 = 20.0, Metres, 0.5..=200.0;
        /// How far it looks past the subject's side, so that the subject doesn't hide the target.
        side_angle: f32 = 14.0, Degrees, -90.0..=90.0;
        /// The furthest that it looks down.
        min_pitch: f32 = -35.0, Degrees, -89.0..=89.0;
        /// The furthest that it looks up.
        max_pitch: f32 = 12.0, Degrees, -89.0..=89.0;
        /// How far it trails the two.
        lag: f32 = 0.15, Seconds, 0.0..=5.0;
    }
}

pub(crate) fn lock_on() -> Result<CameraType, Error> {
    let doc = "Keeps the subject and the request's target both in frame, whatever their sizes.";
    let parts = [
        PartType::new::<LockPivot>(
            "lock_pivot",
            "Films a point over the subject, higher for a giant.",
        ),
        PartType::new::<FaceTarget>(
            "face_target",
            "Looks past the subject at the request's target.",
        )
        .with_ability(Ability::FilmsTwo),
        PartType::new::<FitBoth>(
            "fit_both",
            "An arm that is long enough to have both in frame.",
        ),
        vantage(),
        boom(),
        keep_in_frame(),
    ];
    let turn_rate_doc = "The fastest that it turns, as when the target leaps overhead.";
    CameraType::from_parts("lock_on", doc, parts)?
        .with_tier(Tier::Special)
        .with_default("max_widening", FIGHT_WIDENING)?
        .redeclare("framing_turn_rate", |setting| {
            setting.with_doc(turn_rate_doc)
        })?
        .with_name_for("framing_turn_rate", "max_turn_rate")
}

/// The level way to the target, or with none, the way that the subject faces.
fn toward_target(cx: &Context) -> Vec3 {
    let ahead = cx.subject.facing * NO_TARGET_RANGE;
    cx.horizon.level(
        cx.target
            .map_or(ahead, |target| target.feet - cx.subject.feet),
    )
}

#[derive(Clone, Default)]
struct LockPivot {
    height: Option<Spring<f32>>,
}

impl Part for LockPivot {
    type Settings = ();
    const STAGE: Stage = Stage::Target;

    fn update(&mut self, (): &(), cx: &mut Context, draft: &mut Draft) {
        let for_target = cx
            .target
            .map_or(0.0, |target| TARGET_FRACTION * target.height);
        let wanted = (SUBJECT_FRACTION * cx.subject.height).max(for_target);
        let height =
            self.height
                .get_or_insert(Spring::new(wanted))
                .seek(wanted, HEIGHT_TIME, cx.dt);
        let radius = clearance(&cx.screen_lens) + CEILING_MARGIN;
        draft.retarget(reachable(
            cx,
            cx.subject.feet + cx.horizon.up() * height,
            radius,
        ));
    }

    fn carry(&mut self, _: &Carry) {}
}

/// Its yaws count on through whole turns.
#[derive(Clone, Default)]
struct FaceTarget {
    /// The yaw toward the target, at a limited rate.
    bearing: f32,
    /// Yaw and pitch.
    angles: Option<Spring<Vec2>>,
}

impl Part for FaceTarget {
    type Settings = (LockOnSettings, FramingSettings);
    const STAGE: Stage = Stage::Heading;

    fn start(&mut self, _: &Self::Settings, cx: &Context, _: &mut Draft, _: Option<&Handover>) {
        self.bearing = cx.horizon.angles_toward(toward_target(cx)).yaw;
        self.angles = None;
    }

    fn update(
        &mut self,
        (settings, framing): &Self::Settings,
        cx: &mut Context,
        draft: &mut Draft,
    ) {
        let way = toward_target(cx);
        let has_bearing = smoothstep(OVERHEAD, BESIDE, way.length());
        let most = framing.framing_turn_rate.to_radians() * cx.dt * has_bearing;
        let turn = wrap_angle(cx.horizon.angles_toward(way).yaw - self.bearing);
        self.bearing += turn.clamp(-most, most);

        let up = cx.horizon.up();
        let target = cx.target.unwrap_or(cx.subject);
        let rise = (target.feet + up * (target.height / 2.0) - draft.target).dot(up);
        let elevation = ops::atan2(rise, way.length() + settings.distance);
        let lowest = settings.min_pitch.to_radians();
        let highest = settings.max_pitch.to_radians();
        let pitch = (elevation - LOOK_DOWN).min(highest).max(lowest);
        draft.limits = draft.limits.with_pitch(lowest..=highest);

        let wanted = Vec2::new(self.bearing + settings.side_angle.to_radians(), pitch);
        let angles = self.angles.get_or_insert(Spring::new(wanted));
        angles.follow(wanted, settings.lag, cx.dt);
        draft.face(Angles::new(angles.value.x, angles.value.y));
        draft.turn_rate = Angles::new(angles.velocity.x, angles.velocity.y);
    }

    fn carry(&mut self, jump: &Carry) {
        self.bearing += jump.yaw();
        if let Some(angles) = &mut self.angles {
            angles.shift(Vec2::X * jump.yaw());
        }
    }
}

#[derive(Clone, Default)]
struct FitBoth {
    distance: Option<Spring<f32>>,
    slant: Slant,
}

impl Part for FitBoth {
    type Settings = (LockOnSettings, ScreenSettings);
    const STAGE: Stage = Stage::Body;

    fn update(&mut self, (settings, screen): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        let target = cx.target.unwrap_or(cx.subject);
        let to_view = draft.shot.pose.rotation.conjugate();
        let half_view = draft.plain_lens.half_extents(1.0) * SAFE_FRAME;
        let crown = target.feet + cx.horizon.up() * target.height;
        let mut needed = settings.distance;
        for point in [cx.subject.feet, target.feet, crown] {
            let in_view = to_view * (point - draft.target);
            needed = needed.max((in_view.truncate().abs() / half_view).max_element() + in_view.z);
        }
        needed = needed.min(settings.max_distance);

        let distance = self.distance.get_or_insert(Spring::new(needed));
        let distance = distance
            .follow(needed, 2.0 * settings.lag, cx.dt)
            .max(LEAST_DISTANCE);
        self.slant.place(
            cx,
            screen,
            draft,
            &ArmRequest::new(draft.distance(distance)),
        );
    }

    fn carry(&mut self, jump: &Carry) {
        self.slant.carry(jump);
    }

    fn save(&self, memory: &mut Memory) {
        self.slant.save(memory);
    }

    fn restore(&mut self, memory: &Memory) {
        self.slant.restore(memory);
    }
}
