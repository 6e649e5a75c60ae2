use camera_core::glam::{Vec2, Vec3};
use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{CameraType, Context, Error, Spring};
use camera_parts::{arm, boom, lag, steer, subject};

/// Metres ahead of the subject within which a surface is its cover.
const COVER_DEPTH: f32 = 1.2;
/// Probes to each side, and upward, to find where the cover ends.
const PROBES: u8 = 4;
/// Metres a second along the cover at which the subject shows which way it is going.
const SIDLING: f32 = 0.5;
/// The fraction of the subject's height at which corners are looked for.
const WAIST: f32 = 0.4;

pub(crate) fn cover() -> Result<CameraType, Error> {
    let doc = "Behind the cover that the subject or the anchor faces: takes the open shoulder, and peeks around and over.";
    let peek = PartType::new::<Peek>(
        "peek",
        "Moves the eye to the open side of cover, and around or over its end.",
    );
    CameraType::from_parts(
        "cover",
        doc,
        [subject(), lag(), steer(), peek, arm(), boom()],
    )?
    .with_name_for("target_height", "height")?
    .with_default("height", 0.9)?
    .with_default("lead", 0.0)?
    .with_default("jump_height", 0.0)?
    .with_default("rest_pitch", 0.0)?
    .with_default("min_pitch", -60.0)?
    .with_default("distance", 2.2)
}

camera_core::settings! {
    struct PeekSettings {
        /// How far it is to the side, away from any corner.
        shoulder: f32 = 0.45, Metres, 0.0..=5.0;
        /// It peeks around a corner that is this near, and over a top that is this far above the pivot.
        peek_reach: f32 = 1.0, Metres, 0.0..=5.0;
        /// How far past the corner or the top it goes to peek.
        peek: f32 = 0.3, Metres, 0.0..=5.0;
        /// How long it takes to peek and to change shoulders.
        peek_time: f32 = 0.2, Seconds, 0.0..=5.0;
    }
}

#[derive(Clone, Default)]
struct Peek {
    on_left: bool,
    /// Metres right of the target and above it.
    offset: Option<Spring<Vec2>>,
}

impl Part for Peek {
    type Settings = PeekSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &PeekSettings, cx: &mut Context, draft: &mut Draft) {
        let wanted = self.choose_offset(settings, cx, draft.height_fraction);
        let offset = self.offset.get_or_insert(Spring::new(wanted));
        draft.eye_offset += offset.seek(wanted, settings.peek_time, cx.dt).extend(0.0);
        draft.shot.left_shoulder = Some(self.on_left);
    }

    fn carry(&mut self, _: &Carry) {}

    fn save(&self, memory: &mut Memory) {
        memory.set_number("peek.on_left", self.on_left.into());
    }

    fn restore(&mut self, memory: &Memory) {
        self.on_left = memory
            .number("peek.on_left")
            .is_some_and(|flag| flag != 0.0);
    }
}

impl Peek {
    /// Looks for the ends of the cover, and takes a side.
    fn choose_offset(
        &mut self,
        settings: &PeekSettings,
        cx: &Context,
        height_fraction: f32,
    ) -> Vec2 {
        let up = cx.horizon.up();
        let facing = cx
            .anchor
            .map_or(cx.subject.facing, |anchor| anchor.forward());
        let ahead = cx.horizon.level(facing).normalize_or_zero();
        let right = ahead.cross(up);
        let at_height = |fraction: f32| cx.subject.feet + up * (fraction * cx.subject.height);
        let opening =
            |start: Vec3, way: Vec3| find_opening(cx, start, way * settings.peek_reach, ahead);

        let to_left = opening(at_height(WAIST), -right);
        let to_right = opening(at_height(WAIST), right);
        let sidling = cx.motion.velocity.dot(right);
        self.on_left = match (to_left, to_right) {
            (Some(_), None) => true,
            (None, Some(_)) => false,
            _ if sidling.abs() > SIDLING => sidling < 0.0,
            _ => self.on_left,
        };

        let side = if self.on_left { -1.0 } else { 1.0 };
        let corner = if self.on_left { to_left } else { to_right };
        if let Some(corner) = corner {
            return Vec2::X * side * (corner + settings.peek).max(settings.shoulder);
        }
        let top = opening(at_height(height_fraction), up);
        Vec2::new(
            side * settings.shoulder,
            top.map_or(0.0, |top| top + settings.peek),
        )
    }
}

/// How many metres along `reach` from `start` there is first a line `ahead` past the cover.
fn find_opening(cx: &Context, start: Vec3, reach: Vec3, ahead: Vec3) -> Option<f32> {
    let mut offsets = (0..=PROBES).map(|probe| reach * (f32::from(probe) / f32::from(PROBES)));
    let open = offsets.find(|offset| {
        let from = start + *offset;
        cx.probe.is_clear(from, from + ahead * COVER_DEPTH, 0.0)
            && cx.probe.is_clear(start, from, 0.0)
    });
    open.map(Vec3::length)
}
