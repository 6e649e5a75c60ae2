//! The camera window of 2D games. It comes after the parts that set the angles, since its sides are
//! the screen's.

use camera_core::glam::{Vec2, Vec3};
use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Context, Handover, Spring, soft_limit};

/// Metres a second across the screen from which the subject is going that way.
const WALKING: f32 = 0.5;
/// With no word from the game, the subject has landed once it has climbed and sunk by less than this
/// many metres a second for so many seconds. The top of a jump is over sooner.
const LEVEL_SPEED: f32 = 0.2;
const LANDED_AFTER: f32 = 0.1;
/// The target moves freely up to the first of these fractions of the way to the screen's edge, and never
/// passes the second.
const SCREEN_KNEE: f32 = 0.6;
const SCREEN_LIMIT: f32 = 0.8;

camera_core::settings! {
    struct WindowSettings {
        /// How far the subject can go to the left of its place before the view follows.
        window_left: f32 = 0.8, Metres, 0.0..=1000.0;
        /// The same to the right.
        window_right: f32 = 0.8, Metres, 0.0..=1000.0;
        /// The same upward. Make it as high as a jump.
        window_above: f32 = 2.5, Metres, 0.0..=1000.0;
        /// The same downward.
        window_below: f32 = 0.5, Metres, 0.0..=1000.0;
        /// How far the view trails a subject that has left the window.
        window_lag: f32 = 0.15, Seconds, 0.0..=10.0;
        /// Brings the subject back to its height on screen whenever it is on the ground.
        settles_on_landing: bool = true;
        /// How long that takes.
        #[condition(Needs("settles_on_landing"))]
        settle_time: f32 = 0.3, Seconds, 0.0..=10.0;
        /// How far the view leads the way that the subject last pushed the window sideways.
        look_ahead: f32 = 2.5, Metres, 0.0..=1000.0;
        /// How long it takes to lead the other way.
        #[condition(Needs("look_ahead"))]
        look_ahead_time: f32 = 0.7, Seconds, 0.0..=10.0;
    }
}

/// Follows the target across the screen as a 2D game does.
pub fn window() -> PartType {
    let doc = "Follows the target across the screen as a 2D game does: with a dead zone by side, look-ahead, and settling on landing. List it after the parts that set the angles.";
    PartType::new::<Window>("window", doc)
}

/// Its vectors are metres right and up the screen, from the target.
#[derive(Clone, Default)]
struct Window {
    /// To the place that the window is measured from.
    anchor: Vec2,
    /// To that place, after lag.
    trail: Spring<Vec2>,
    /// What is left of the moves that landings have made.
    settling: Spring<f32>,
    /// -1 if the subject last pushed the window left, 1 if right, and 0 if it hasn't.
    side: f32,
    lead: Spring<f32>,
    /// From the subject's feet to the last frame's target.
    last_target: Option<Vec3>,
    /// Seconds for which the subject has neither climbed nor sunk.
    level_for: f32,
}

impl WindowSettings {
    /// The anchor, dragged along by a subject that has left the window.
    fn dragged(&self, anchor: Vec2) -> Vec2 {
        let low = -Vec2::new(self.window_right, self.window_above);
        anchor.clamp(low, Vec2::new(self.window_left, self.window_below))
    }
}

fn on_screen(cx: &Context, draft: &Draft, vector: Vec3) -> Vec2 {
    (cx.horizon.rotation(draft.view_angles()).conjugate() * vector).truncate()
}

/// The view's offset from the target, slowed so that the target stays on screen in a fall or a dash.
fn within_screen(cx: &Context, draft: &Draft, offset: Vec2) -> Vec2 {
    let half_screen = cx.screen_lens.half_extents(draft.last.arm_length);
    // A perspective view has no size until there has been an arm.
    if half_screen.y == 0.0 {
        return offset;
    }
    let on_axis = |axis: usize| {
        let [knee, most] = [SCREEN_KNEE, SCREEN_LIMIT].map(|fraction| fraction * half_screen[axis]);
        soft_limit(offset[axis].abs(), knee, most).copysign(offset[axis])
    };
    Vec2::new(on_axis(0), on_axis(1))
}

impl Window {
    fn is_on_the_ground(&mut self, cx: &Context) -> bool {
        let is_level = cx.motion.velocity.dot(cx.horizon.up()).abs() < LEVEL_SPEED;
        self.level_for = if is_level {
            self.level_for + cx.dt
        } else {
            0.0
        };
        cx.subject.grounded.unwrap_or(self.level_for > LANDED_AFTER)
    }
}

impl Part for Window {
    type Settings = WindowSettings;
    const STAGE: Stage = Stage::Heading;

    fn start(
        &mut self,
        settings: &WindowSettings,
        cx: &Context,
        draft: &mut Draft,
        _: Option<&Handover>,
    ) {
        *self = Self::default();
        let velocity = on_screen(cx, draft, cx.motion.velocity);
        if velocity.x.abs() > WALKING {
            self.side = velocity.x.signum();
            self.anchor = settings.dragged(Vec2::new(-self.side * f32::MAX, 0.0));
        }
        self.trail = Spring::trailing(self.anchor, velocity, settings.window_lag);
        self.lead = Spring::new(self.side * settings.look_ahead);
    }

    fn update(&mut self, settings: &WindowSettings, cx: &mut Context, draft: &mut Draft) {
        if !draft.follows_subject {
            return;
        }
        let from_feet = draft.target - cx.subject.feet;
        let last = self.last_target.replace(from_feet).unwrap_or(from_feet);
        let step = on_screen(cx, draft, cx.motion.step + from_feet - last);

        let left_behind = self.anchor - step;
        self.anchor = settings.dragged(left_behind);
        let pushed_by = self.anchor.x - left_behind.x;
        if pushed_by.abs() > WALKING * cx.dt {
            self.side = pushed_by.signum();
        }
        self.trail.shift(-step);
        if self.is_on_the_ground(cx) && settings.settles_on_landing {
            // The anchor jumps to the subject's height, and the view is eased after it.
            self.trail.shift(Vec2::NEG_Y * self.anchor.y);
            self.settling.shift(std::mem::take(&mut self.anchor.y));
        }

        let trail = self.trail.follow(self.anchor, settings.window_lag, cx.dt);
        let settling = self.settling.follow(0.0, settings.settle_time, cx.dt);
        let lead = self.lead.seek(
            self.side * settings.look_ahead,
            settings.look_ahead_time,
            cx.dt,
        );
        let offset = trail + Vec2::new(lead, settling);
        let rotation = cx.horizon.rotation(draft.view_angles());
        let shift = draft.unlocked(rotation * within_screen(cx, draft, offset).extend(0.0));
        // This isn't `damping`, which is held much nearer the centre than a window may reach.
        draft.eye_offset += rotation.conjugate() * shift;
    }

    fn carry(&mut self, jump: &Carry) {
        self.last_target = self.last_target.map(|offset| jump.turned(offset));
    }

    fn save(&self, memory: &mut Memory) {
        memory.set_vector("window.anchor", self.anchor.extend(0.0));
        memory.set_number("window.side", self.side);
        memory.set_number("window.lead", self.lead.value);
    }

    fn restore(&mut self, memory: &Memory) {
        if let Some(anchor) = memory.vector("window.anchor") {
            self.anchor = anchor.truncate();
            self.trail = Spring::new(self.anchor);
        }
        self.side = memory.number("window.side").unwrap_or(0.0).clamp(-1.0, 1.0);
        self.lead = Spring::new(memory.number("window.lead").unwrap_or(0.0));
    }
}
