use camera_collision::{clearance, reachable};
use camera_core::glam::Vec3;
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, Context, Spring, Sweep, ops, wrap_angle};

/// Radians of pitch. It never looks straight down, where yaw would lose its meaning.
const STEEPEST: f32 = -1.4;
/// Metres that it keeps the eye above the ground.
const GROUND_CLEARANCE: f32 = 1.0;
/// Metres that its sweeps are wider than the guard's, as a boom's usually are.
const WALL_MARGIN: f32 = 0.03;
/// A surface whose normal is less than this much along up is a wall: steeper than 60°.
const WALL_NORMAL: f32 = 0.5;
/// Metres a second toward the eye at which the subject is pressing it against a wall.
const PRESSING_SPEED: f32 = 0.5;
/// Radians left of a flip under which another can begin.
const FLIP_OVER: f32 = 0.1;

camera_core::settings! {
    struct RiseSettings {
        /// How long it takes to rise at a wall or over a slope.
        rise_time: f32 = 0.25, Seconds, 0.0..=5.0;
        /// Pressed this near to a wall, it flips behind the subject; 0 for never.
        flip_distance: f32 = 1.0, Metres, 0.0..=10.0;
        /// How long the flip takes.
        #[condition(Needs("flip_distance"))]
        flip_time: f32 = 0.35, Seconds, 0.05..=5.0;
    }
}

/// Raises an arm at a wall, and pressed further flips it behind the subject.
pub fn rise() -> PartType {
    let doc = "Raises an arm at a wall or over a slope, and pressed further flips it behind the subject. List it before `boom`.";
    PartType::new::<Rise>("rise", doc)
}

#[derive(Clone, Default)]
struct Rise {
    /// Radians of pitch that walls and ground add.
    pitch: Option<Spring<f32>>,
    /// Radians of yaw that are left of a flip.
    flip: Spring<f32>,
}

/// What is behind the target.
struct Surroundings {
    /// Level metres back to a wall, or to the eye if there is none.
    room: f32,
    has_wall: bool,
    /// The pitch that clears both the wall and the ground.
    clear_pitch: f32,
}

impl Surroundings {
    fn of(cx: &Context, start: Vec3, angles: Angles, length: f32) -> Self {
        let radius = clearance(&cx.screen_lens) + WALL_MARGIN;
        let start = reachable(cx, start, radius);
        let up = cx.horizon.up();
        let back = -cx.horizon.heading(angles.yaw);

        // A wall stops the eye's level travel, so it keeps its distance by rising.
        let arm = Sweep::new(start, cx.horizon.rotation(angles) * Vec3::Z, length, radius);
        let wall = cx
            .probe
            .sweep(&arm)
            .filter(|hit| hit.normal.dot(up).abs() < WALL_NORMAL);
        let room = wall.map_or(length, |hit| hit.distance) * arm.direction.dot(back);
        let mut clear_pitch = angles.pitch;
        if wall.is_some() {
            clear_pitch = -ops::acos((room / length).clamp(0.0, 1.0));
        }

        let above = cx
            .probe
            .reach(start, start + back * room + up * length, radius);
        let ground = cx.probe.reach(above, above - up * (2.0 * length), radius);
        let needed_height = (ground - start).dot(up) + GROUND_CLEARANCE;
        if needed_height > 0.0 {
            clear_pitch = clear_pitch.min(-ops::atan2(needed_height, room));
        }
        Self {
            room,
            has_wall: wall.is_some(),
            clear_pitch: clear_pitch.max(STEEPEST),
        }
    }
}

impl Part for Rise {
    type Settings = RiseSettings;
    const STAGE: Stage = Stage::Collide;

    fn update(&mut self, settings: &RiseSettings, cx: &mut Context, draft: &mut Draft) {
        let Some(arm) = draft.arm.filter(|arm| arm.offset != Vec3::ZERO) else {
            return;
        };
        let left_before = self.flip.value;
        let flipped = left_before - self.flip.seek(0.0, settings.flip_time, cx.dt);
        draft.turn(Angles::new(flipped, 0.0));
        draft.turn_rate.yaw -= self.flip.velocity;

        let angles = draft.view_angles();
        let behind = Surroundings::of(cx, arm.start, angles, arm.offset.length());
        let wanted = if cx.steering.assists {
            (behind.clear_pitch - angles.pitch).min(0.0)
        } else {
            0.0
        };
        let rise =
            self.pitch
                .get_or_insert(Spring::new(wanted))
                .seek(wanted, settings.rise_time, cx.dt);
        draft.lean.pitch += rise.max((STEEPEST - angles.pitch).min(0.0));
        draft.against_wall = behind.has_wall;
        draft.put_on_arm(&cx.horizon, arm);

        let toward_eye = -cx.motion.velocity.dot(cx.horizon.heading(angles.yaw));
        let is_pressed =
            behind.has_wall && behind.room < settings.flip_distance && toward_eye > PRESSING_SPEED;
        if cx.steering.assists && is_pressed && self.flip.value.abs() < FLIP_OVER {
            let course = cx.horizon.angles_toward(cx.motion.velocity).yaw;
            self.flip.value = wrap_angle(course - angles.yaw);
        }
    }

    fn carry(&mut self, _: &Carry) {}
}
