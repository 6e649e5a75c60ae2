//! The damped point that a camera turns about.

use camera_core::glam::Vec3;
use camera_core::parts::Memory;
use camera_core::{Context, Mode, Spring, Sweep, Warp, ops, soft_limit};

/// Feet this near the ground, in metres, count as standing on it. It is a stair's height, so stairs
/// aren't jumps.
const GROUND_REACH: f32 = 0.2;
/// Metres a second. A subject that rises more slowly is walking up a slope, and not jumping.
const LEAST_RISE: f32 = 0.5;
/// Seconds between looks for the ground under a subject that isn't rising.
const GROUND_CHECK_TIME: f32 = 0.2;
/// Seconds in the air after which it is no longer a jump but a flight, which the pivot follows.
const LONGEST_JUMP: f32 = 1.0;
/// The pivot strays from the subject by at most this fraction of the view's half height, so that a
/// subject that falls fast, or is seen from close up, stays on screen.
const MAX_STRAY_FRACTION: f32 = 0.7;
/// The fraction of that limit from which straying is held back, so that the limit has no corner.
const STRAY_KNEE_FRACTION: f32 = 0.7;
/// Straying upward counts for this much more, as the subject's body already hangs below the pivot.
const ABOVE_WEIGHT: f32 = 2.0;
/// Seconds over which the spring tightens or loosens when the mode changes.
const MODE_TIME: f32 = 0.2;
/// Metres a second. A settled pivot starts at the edge of the dead zone if its subject is this
/// fast, and nearer the middle if it is slower, so that a subject that is all but still has no
/// offset.
const DEAD_ZONE_EDGE_SPEED: f32 = 1.0;

camera_core::settings! {
    /// How a [`Pivot`] follows its subject.
    pub struct PivotSettings {
        /// How far the camera trails the subject's level motion. More is calmer, less is more direct.
        lag: f32 = 0.07, Seconds, 0.0..=2.0;
        /// `lag` in combat.
        combat_lag: f32 = 0.04, Seconds, 0.0..=2.0;
        /// How far it trails the subject's rise and fall. This is what smooths out stairs.
        vertical_lag: f32 = 0.2, Seconds, 0.0..=2.0;
        /// How long it takes to sink and rise with a subject that crouches.
        crouch_time: f32 = 0.12, Seconds, 0.0..=2.0;
        /// The subject can move this far without moving the camera.
        dead_zone: f32 = 0.03, Metres, 0.0..=10.0;
        /// The camera aims for where the subject will be after this long, to show more of the way ahead.
        lead: f32 = 0.05, Seconds, 0.0..=2.0;
        /// Jumps up to this height don't move the camera.
        jump_height: f32 = 1.2, Metres, 0.0..=20.0;
    }
}

/// A smoothed stand-in for the subject, for a camera to turn about. It ignores jumps, irons out
/// stairs and rides platforms without lag.
///
/// It is kept relative to the subject's feet, so it is as precise far from the origin as near it,
/// and origin shifts don't concern it.
#[derive(Clone, Debug, Default)]
pub struct Pivot {
    /// The point that the subject drags behind it at the edge of the dead zone.
    dragged: Vec3,
    /// The level part of the offset from the subject.
    level: Spring<Vec3>,
    /// The height of the ground that the subject jumped from; never positive.
    ground: f32,
    airborne_for: f32,
    /// Seconds for which the ground that was last found still counts.
    grounded_for_now: f32,
    /// The upward part of the offset from the subject.
    rise: Spring<f32>,
    subject_height: Spring<f32>,
    /// The damping time of `level`, which is itself damped from one mode's to another's.
    lag: Spring<f32>,
}

impl Pivot {
    /// A pivot that has long been following the subject at its present velocity.
    pub fn settled(cx: &Context, settings: &PivotSettings) -> Self {
        let velocity = cx.horizon.level(cx.motion.velocity);
        let edge_fraction = (velocity.length() / DEAD_ZONE_EDGE_SPEED).min(1.0);
        let dragged = -velocity.normalize_or_zero() * settings.dead_zone * edge_fraction;
        let lag = lag_for(cx.frame.mode, settings);
        Self {
            dragged,
            level: Spring::trailing(dragged + velocity * settings.lead, velocity, lag),
            ground: 0.0,
            airborne_for: 0.0,
            grounded_for_now: 0.0,
            rise: Spring::trailing(0.0, 0.0, settings.vertical_lag),
            subject_height: Spring::new(cx.subject.height),
            lag: Spring::new(lag),
        }
    }

    /// Follows the subject through one frame.
    pub fn update(&mut self, cx: &Context, settings: &PivotSettings) {
        self.follow_level_motion(cx, settings);
        self.follow_vertical_motion(cx, settings);
        self.subject_height
            .seek(cx.subject.height, settings.crouch_time, cx.dt);
    }

    fn follow_level_motion(&mut self, cx: &Context, settings: &PivotSettings) {
        let wanted_lag = lag_for(cx.frame.mode, settings);
        let lag = self.lag.seek(wanted_lag, MODE_TIME, cx.dt);

        // Offsets are from the subject, so a point that stays put moves back by the subject's step.
        let step = cx.horizon.level(cx.motion.step);
        let dragged = cx.horizon.level(self.dragged - step);
        self.dragged = dragged.clamp_length_max(settings.dead_zone);
        self.level.shift(-step);

        let lead = cx.horizon.level(cx.motion.velocity) * settings.lead;
        self.level.follow(self.dragged + lead, lag, cx.dt);
    }

    fn follow_vertical_motion(&mut self, cx: &Context, settings: &PivotSettings) {
        let climb = cx.motion.step.dot(cx.horizon.up());
        let is_airborne = settings.jump_height > 0.0 && !self.is_grounded(cx, climb);
        if is_airborne {
            self.airborne_for += cx.dt;
            self.ground = (self.ground - climb).clamp(-settings.jump_height, 0.0);
        } else {
            self.airborne_for = 0.0;
            self.ground = 0.0;
        }
        if self.airborne_for > LONGEST_JUMP {
            self.ground = 0.0;
        }
        self.rise.shift(-climb);
        self.rise.follow(self.ground, settings.vertical_lag, cx.dt);
    }

    /// The game's word for it, or else the world's. A jump starts upward, so a subject that was on the
    /// ground and doesn't rise is asked about only now and then.
    fn is_grounded(&mut self, cx: &Context, climb: f32) -> bool {
        if let Some(grounded) = cx.subject.grounded {
            return grounded;
        }
        self.grounded_for_now -= cx.dt;
        if self.grounded_for_now > 0.0 && climb <= LEAST_RISE * cx.dt {
            return true;
        }
        let is_grounded = finds_ground(cx);
        self.grounded_for_now = if is_grounded { GROUND_CHECK_TIME } else { 0.0 };
        is_grounded
    }

    /// The point over the subject's feet at the fraction `share` of its smoothed height.
    pub fn on_subject(&self, cx: &Context, share: f32) -> Vec3 {
        cx.subject.feet + cx.horizon.up() * (self.subject_height.value * share)
    }

    /// How far the smoothed subject is from the real one.
    pub fn offset(&self, cx: &Context) -> Vec3 {
        self.level.value + cx.horizon.up() * self.rise.value
    }

    /// That offset, shortened so that the subject stays on screen for an eye that is `distance`
    /// metres away.
    pub fn offset_in_frame(&self, cx: &Context, distance: f32) -> Vec3 {
        damping_in_frame(cx, self.offset(cx), distance)
    }

    /// The subject's height in metres, smoothed as it crouches.
    pub fn subject_height(&self) -> f32 {
        self.subject_height.value
    }

    /// How fast the smoothed subject climbs, in metres a second.
    pub fn climb_rate(&self) -> f32 {
        self.rise.velocity
    }

    /// Turns with a teleported subject.
    pub fn warp(&mut self, warp: &Warp) {
        self.dragged = warp.rotation * self.dragged;
        self.level.transform(|vector| warp.rotation * vector);
    }

    /// Writes where it is in its dead zone, for a save game.
    pub fn save(&self, memory: &mut Memory) {
        memory.set_vector("pivot.dragged", self.dragged);
    }

    /// Puts a pivot that is [`settled`](Self::settled) back there.
    pub fn restore(&mut self, memory: &Memory) {
        if let Some(dragged) = memory.vector("pivot.dragged") {
            self.level.shift(dragged - self.dragged);
            self.dragged = dragged;
        }
    }
}

/// `offset`, from a target to where damping has left it, shortened so that the target stays on
/// screen for an eye that is `distance` metres away.
pub fn damping_in_frame(cx: &Context, offset: Vec3, distance: f32) -> Vec3 {
    let above = offset.dot(cx.horizon.up()).max(0.0);
    let stray = ops::hypot(offset.length(), ABOVE_WEIGHT * above);
    if stray > 0.0 {
        let max_stray = MAX_STRAY_FRACTION * cx.screen_lens.half_extents(distance).y;
        let allowed = soft_limit(stray, STRAY_KNEE_FRACTION * max_stray, max_stray);
        offset * (allowed / stray)
    } else {
        offset
    }
}

/// The nearest place to `point` that a sphere can slide to from inside the subject. A boom must
/// start at such a place, or it could start beyond a wall.
pub fn reachable(cx: &Context, point: Vec3, radius: f32) -> Vec3 {
    let core = cx.subject.core(cx.horizon.up());
    if cx.probe.is_clear(core, point, radius) {
        return point;
    }
    match cx.probe.push_out(core, radius) {
        Some(start) => cx.probe.slide(start, point, radius),
        None => core,
    }
}

fn lag_for(mode: Mode, settings: &PivotSettings) -> f32 {
    if mode == Mode::Combat {
        settings.combat_lag
    } else {
        settings.lag
    }
}

/// A short sphere cast down from the feet, for a game that doesn't say whether they are on the ground.
fn finds_ground(cx: &Context) -> bool {
    let up = cx.horizon.up();
    // It is thinner than the subject, so that a wall beside the subject isn't taken for ground.
    let radius = cx.subject.radius / 2.0;
    let down = Sweep::new(cx.subject.feet + up * radius, -up, GROUND_REACH, radius);
    cx.probe.sweep(&down).is_some()
}
