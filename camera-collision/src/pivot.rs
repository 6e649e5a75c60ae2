use camera_core::glam::Vec3;
use camera_core::{Context, Mode, Spring, Sweep, Warp, soft_limit};

/// Feet this near the ground, in metres, count as standing on it. It is a stair's height, so stairs aren't jumps.
const GROUND_REACH: f32 = 0.2;
/// Seconds in the air after which it is no longer a jump but a flight, which the pivot follows.
const LONGEST_JUMP: f32 = 1.0;
/// The pivot strays from the subject by at most this share of the view's half height, so that a subject that
/// falls fast, or is seen from close up, stays on screen.
const MOST_STRAY: f32 = 0.7;
/// Straying upward counts for this much more, as the subject's body already hangs below the pivot.
const ABOVE_WEIGHT: f32 = 2.0;
/// Seconds over which the spring tightens or loosens when the mode changes.
const MODE_TIME: f32 = 0.2;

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

/// A smoothed stand-in for the subject, for a camera to turn about. It ignores jumps, irons out stairs and rides
/// platforms without lag.
///
/// It is kept relative to the subject's feet, so it is as precise far from the origin as near it, and origin shifts
/// don't concern it.
#[derive(Clone, Debug, Default)]
pub struct Pivot {
    /// The point that the subject drags behind it at the edge of the dead zone.
    dragged: Vec3,
    level: Spring<Vec3>,
    /// The height of the ground that the subject jumped from; never positive.
    ground: f32,
    airborne_for: f32,
    rise: Spring<f32>,
    stature: Spring<f32>,
    lag: Spring<f32>,
}

impl Pivot {
    /// A pivot that has long been following the subject at its present velocity.
    pub fn settled(cx: &Context, settings: &PivotSettings) -> Self {
        let velocity = cx.horizon.level(cx.motion.velocity);
        let dragged =
            -velocity.normalize_or_zero() * settings.dead_zone * velocity.length().min(1.0);
        let lag = lag_for(cx.frame.mode, settings);
        Self {
            dragged,
            level: Spring::trailing(dragged + velocity * settings.lead, velocity, lag),
            ground: 0.0,
            airborne_for: 0.0,
            rise: Spring::trailing(0.0, 0.0, settings.vertical_lag),
            stature: Spring::new(cx.subject.height),
            lag: Spring::new(lag),
        }
    }

    /// Follows the subject through one frame.
    pub fn update(&mut self, cx: &Context, settings: &PivotSettings) {
        let (step, climb) = (
            cx.horizon.level(cx.motion.step),
            cx.motion.step.dot(cx.horizon.up()),
        );
        let lag = self
            .lag
            .seek(lag_for(cx.frame.mode, settings), MODE_TIME, cx.dt);
        self.dragged = cx
            .horizon
            .level(self.dragged - step)
            .clamp_length_max(settings.dead_zone);
        self.level.shift(-step);
        self.level.follow(
            self.dragged + cx.horizon.level(cx.motion.velocity) * settings.lead,
            lag,
            cx.dt,
        );

        let airborne = settings.jump_height > 0.0 && !is_grounded(cx);
        self.airborne_for = if airborne {
            self.airborne_for + cx.dt
        } else {
            0.0
        };
        let held = if airborne {
            (self.ground - climb).clamp(-settings.jump_height, 0.0)
        } else {
            0.0
        };
        self.rise.shift(-climb);
        self.ground = if self.airborne_for > LONGEST_JUMP {
            0.0
        } else {
            held
        };
        self.rise.follow(self.ground, settings.vertical_lag, cx.dt);
        self.stature
            .seek(cx.subject.height, settings.crouch_time, cx.dt);
    }

    /// The point over the subject's feet at `share` of its smoothed height.
    pub fn on_subject(&self, cx: &Context, share: f32) -> Vec3 {
        cx.subject.feet + cx.horizon.up() * (self.stature.value * share)
    }

    /// How far the smoothed subject is from the real one.
    pub fn offset(&self, cx: &Context) -> Vec3 {
        self.level.value + cx.horizon.up() * self.rise.value
    }

    /// That offset, shortened so that the subject stays on screen for an eye that is `distance` metres away.
    pub fn offset_in_frame(&self, cx: &Context, distance: f32) -> Vec3 {
        let (offset, most) = (
            self.offset(cx),
            MOST_STRAY * cx.screen_lens.half_extents(distance).y,
        );
        let strayed = offset
            .length()
            .hypot(ABOVE_WEIGHT * offset.dot(cx.horizon.up()).max(0.0));
        if strayed > 0.0 {
            offset * (soft_limit(strayed, 0.7 * most, most) / strayed)
        } else {
            offset
        }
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
}

/// The nearest place to `point` that a sphere can slide to from inside the subject. A boom must start at such a place,
/// or it could start beyond a wall.
pub fn reachable(cx: &Context, point: Vec3, radius: f32) -> Vec3 {
    let core = cx.subject.core(cx.horizon.up());
    if cx.probe.is_clear(core, point, radius) {
        return point;
    }
    cx.probe
        .push_out(core, radius)
        .map_or(core, |start| cx.probe.slide(start, point, radius))
}

fn lag_for(mode: Mode, settings: &PivotSettings) -> f32 {
    if mode == Mode::Combat {
        settings.combat_lag
    } else {
        settings.lag
    }
}

fn is_grounded(cx: &Context) -> bool {
    cx.subject.grounded.unwrap_or_else(|| {
        let (up, radius) = (cx.horizon.up(), cx.subject.radius / 2.0);
        cx.probe
            .sweep(&Sweep::new(
                cx.subject.feet + up * radius,
                -up,
                GROUND_REACH,
                radius,
            ))
            .is_some()
    })
}
