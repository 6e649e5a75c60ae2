use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, Context, Handover, Spring, smoothstep, wrap_angle};

use crate::tools::{CourseSettings, nearest_yaw};

/// Turning this many radians a second, the vehicle is spinning, and its facing says nothing of
/// where it is going.
const SPINNING: f32 = 2.5;
/// Seconds by which the facing is damped, so that its rate of turning is steady.
const FACING_TIME: f32 = 0.06;
/// Metres a second up to which the course is the facing.
const SLOW: f32 = 4.0;
/// Metres a second from which it is the velocity.
const FAST: f32 = 10.0;
/// The cosine, either side of 0, over which moving across the course goes from reversing to
/// going on.
const ACROSS: f32 = 0.3;
/// Radians a second at which it swings round after a vehicle that has doubled back.
const FASTEST_TURN: f32 = std::f32::consts::TAU;

/// Faces the way that a vehicle is going.
pub fn course() -> PartType {
    let doc =
        "Faces the way that a vehicle is going, and doesn't turn with a spin or for reversing.";
    PartType::new::<Course>("course", doc)
}

/// Its yaws count on through whole turns.
#[derive(Clone, Default)]
struct Course {
    course: f32,
    facing: Spring<f32>,
    yaw: Spring<f32>,
}

impl Course {
    /// At speed it goes by the velocity. Slower, or in reverse, it goes by the facing, unless that
    /// is spinning.
    fn follow_course(&mut self, cx: &Context) {
        let facing = cx.facing_yaw();
        let damped = self
            .facing
            .follow(nearest_yaw(&self.facing, facing), FACING_TIME, cx.dt);
        let trails_by = wrap_angle(facing - damped).abs();
        let is_spinning =
            self.facing.velocity.abs() > SPINNING || trails_by > FACING_TIME * SPINNING;
        let when_slow = cx
            .horizon
            .heading(if is_spinning { self.course } else { damped });

        let velocity = cx.horizon.level(cx.motion.velocity);
        let travel = velocity.normalize_or_zero();
        let onward = smoothstep(-ACROSS, ACROSS, cx.horizon.heading(self.course).dot(travel));
        let way = when_slow.lerp(travel, onward * smoothstep(SLOW, FAST, velocity.length()));
        self.course += wrap_angle(cx.horizon.angles_toward(way).yaw - self.course);
    }
}

impl Part for Course {
    type Settings = CourseSettings;
    const STAGE: Stage = Stage::Heading;

    fn start(&mut self, _: &CourseSettings, cx: &Context, _: &mut Draft, _: Option<&Handover>) {
        self.course = cx.facing_yaw();
        self.facing = Spring::new(self.course);
        self.yaw = Spring::new(self.course);
    }

    fn update(&mut self, settings: &CourseSettings, cx: &mut Context, draft: &mut Draft) {
        if cx.dt > 0.0 {
            self.follow_course(cx);
        }
        // A spring that trails its goal by a gap turns at that gap over its time.
        let mut goal = self.course;
        if settings.course_lag > 0.0 {
            let widest_gap = FASTEST_TURN * settings.course_lag;
            goal = goal.clamp(self.yaw.value - widest_gap, self.yaw.value + widest_gap);
        }
        let yaw = self.yaw.follow(goal, settings.course_lag, cx.dt);
        draft.face(Angles::new(yaw, draft.angles.pitch));
        draft.turn_rate.yaw = self.yaw.velocity;
    }

    fn carry(&mut self, jump: &Carry) {
        self.course += jump.yaw();
        self.facing.shift(jump.yaw());
        self.yaw.shift(jump.yaw());
    }
}
