mod fans;
mod forecast;
mod swing;

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Angles, Context, DebugRole, Hit, Probe, Spring, Sweep, Warp, smoothstep};

use crate::clearance;
use fans::Fans;
use forecast::Forecast;
use swing::{Swing, Turn};

/// The arm as it is, as it will be, and the fans.
const SWEEPS: usize = 1 + forecast::SAMPLES + fans::PROBES;
type Batch = ArrayVec<Sweep, SWEEPS>;
type Answer = (Sweep, Limit);

/// The hardest that the length changes speed, in m/s², so that even a surprise is a quick move and not a pop.
const MOST_ACCELERATION: f32 = 300.0;
/// The fastest that the length changes, in m/s.
const MOST_SPEED: f32 = 14.0;

camera_core::settings! {
    /// How a [`Boom`] avoids obstacles.
    pub struct BoomSettings {
        /// The room kept around the eye beyond what the lens needs.
        wall_margin: f32 = 0.03, Metres, 0.01..=1.0;
        /// How far ahead in time it looks for obstacles, going by the subject's motion and the stick.
        foresight: f32 = 0.32, Seconds, 0.0..=1.0;
        /// How fast it plans to pull in for an obstacle that it has foreseen. Slower starts sooner.
        pull_in_speed: f32 = 8.0, MetresPerSecond, 0.5..=50.0;
        /// How far the fans of probes spread to each side, above and below.
        fan_angle: f32 = 18.0, Degrees, 0.0..=60.0;
        /// How much longer the boom may be than a probe of the fans, for each degree between them.
        fan_slack: f32 = 0.42, Metres, 0.01..=5.0;
        /// How long it takes to pull in.
        pull_in_time: f32 = 0.045, Seconds, 0.0..=1.0;
        /// How long it takes to go back out.
        return_time: f32 = 0.7, Seconds, 0.0..=5.0;
        /// It comes closer than this only for what is in the way now, never as a precaution.
        comfort_distance: f32 = 0.8, Metres, 0.0..=20.0;
        /// It stays behind something that hides the subject for no longer than this, such as a pole.
        occlusion_time: f32 = 0.25, Seconds, 0.0..=2.0;
    }
}

/// Where a camera would put the eye if nothing were in the way, and how that is changing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arm {
    /// Where the eye is when pulled all the way in. It must be [`reachable`](crate::reachable).
    pub origin: Vec3,
    /// The view's angles.
    pub angles: Angles,
    /// From the origin to the eye, in the view's space: +Z is back and +X right.
    pub offset: Vec3,
    /// How fast the angles turn, in radians a second.
    pub turn_rate: Angles,
    /// How fast the origin climbs, in metres a second. Its level motion is the subject's.
    pub climb_rate: f32,
}

impl Arm {
    /// An arm that neither turns nor climbs.
    pub fn new(origin: Vec3, angles: Angles, offset: Vec3) -> Self {
        Self {
            origin,
            angles,
            offset,
            turn_rate: Angles::default(),
            climb_rate: 0.0,
        }
    }
}

/// Where a [`Boom`] puts the eye, and what it saw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// The eye.
    pub eye: Vec3,
    /// The id of what shortens the boom most.
    pub obstacle: Option<u64>,
    /// The way to turn to find more room, from -1 to 1 on each axis.
    pub toward_room: Angles,
}

/// Slides the eye along an [`Arm`] to stay clear of obstacles, and never changes the arm's angles.
///
/// It sweeps the arm as it is, as it will be over the next third of a second, and in two fans around it. Each sweep
/// allows its free length plus some slack for being later or off to the side; the boom heads for the least of them.
/// Its speed is limited, so for a few frames after a surprise the eye may be in a wall. The
/// [`Guard`](crate::Guard) covers those.
#[derive(Clone, Debug, Default)]
pub struct Boom {
    /// The share of the arm in use. As a share, it lets the arm change its length in free space without lag.
    share: Spring<f32>,
    fans: Fans,
    last_eye: Option<Vec3>,
    hidden_for: f32,
    warped: bool,
}

/// The length that one sweep allows, and why.
#[derive(Clone, Copy, Debug)]
struct Limit {
    length: f32,
    obstacle: Option<u64>,
}

impl Limit {
    const NONE: Self = Self {
        length: f32::INFINITY,
        obstacle: None,
    };
    fn of(sweep: &Sweep, hit: Option<Hit>) -> Self {
        let length = hit.map_or(sweep.distance, |hit| (hit.distance - Probe::SKIN).max(0.0));
        Self {
            length,
            obstacle: hit.map(|hit| hit.id),
        }
    }

    fn plus(self, slack: f32) -> Self {
        Self {
            length: self.length + slack,
            ..self
        }
    }

    fn min(self, other: Self) -> Self {
        if other.length < self.length {
            other
        } else {
            self
        }
    }

    fn draw(self, cx: &mut Context, sweep: &Sweep, role: DebugRole) {
        cx.debug.line(sweep.origin, sweep.at(self.length), role);
        if self.obstacle.is_some() {
            cx.debug
                .sphere(sweep.at(self.length), sweep.radius, DebugRole::Blocked);
        }
    }
}

impl Boom {
    /// The radius that its sweeps have.
    pub fn radius(cx: &Context, settings: &BoomSettings) -> f32 {
        clearance(&cx.screen_lens) + settings.wall_margin
    }

    /// A boom that starts all the way out, at `eye`, where a new one would settle at once. For a shot whose first frame
    /// has been chosen already.
    pub fn extended_to(eye: Vec3) -> Self {
        Self {
            share: Spring::new(1.0),
            last_eye: Some(eye),
            ..Self::default()
        }
    }

    /// The share of the arm in use, from 0 to 1.
    pub fn share(&self) -> f32 {
        if self.last_eye.is_some() {
            self.share.value
        } else {
            1.0
        }
    }

    /// Moves through one frame. A new boom settles at once.
    pub fn update(&mut self, cx: &mut Context, settings: &BoomSettings, arm: &Arm) -> Reach {
        let full = arm.offset.length().max(Probe::SKIN);
        let mut forecast = Forecast::default();
        let (sweep, mut direct) = self.cast(cx, settings, arm, &mut forecast);

        let length = self.share() * full;
        let hidden = direct.length < length - sweep.radius;
        self.hidden_for = if hidden { self.hidden_for + cx.dt } else { 0.0 };
        let mut fan_limit = self.fans.limit(settings, full);
        if let Some(last_eye) = self.last_eye.filter(|_| !self.warped) {
            let patience = settings.occlusion_time - self.hidden_for;
            if forecast.excuse_passing(
                &cx.probe,
                direct,
                last_eye + cx.subject.platform_velocity * cx.frame.dt,
                length,
                patience,
            ) {
                direct.length = direct.length.max(length);
                fan_limit.length = fan_limit.length.max(length);
            }
        }
        let mut precaution = forecast.limit(settings).min(fan_limit);
        precaution.length = precaution.length.max(settings.comfort_distance);
        let limit = direct.min(precaution);

        let cut_short = std::mem::take(&mut self.warped) && direct.length < length;
        if self.last_eye.is_none() || cut_short {
            self.share = Spring::new(limit.length / full);
        } else if cx.dt > 0.0 {
            self.advance(
                settings,
                limit.length / full,
                direct.length / full,
                full,
                cx.dt,
            );
        }
        let eye = sweep.at(self.share.value * sweep.distance);
        self.last_eye = Some(eye);
        Reach {
            eye,
            obstacle: limit.obstacle,
            toward_room: self.fans.toward_room(),
        }
    }

    /// Makes as many of the frame's sweeps as can be afforded, in one batch. Returns the arm's own.
    fn cast(
        &mut self,
        cx: &mut Context,
        settings: &BoomSettings,
        arm: &Arm,
        forecast: &mut Forecast,
    ) -> Answer {
        let (swing, mut batch) = (
            Swing::new(&cx.horizon, arm, Self::radius(cx, settings)),
            Batch::new(),
        );
        batch.push(swing.sweep(arm.origin, Turn::NONE));
        // Seeing ahead prevents the most pops, so it comes first, with up to half of what there is.
        let samples = (cx.probe.spare_queries().saturating_sub(1) / 2).min(forecast::SAMPLES);
        forecast.ask(cx, settings, arm, &swing, samples, &mut batch);
        let first_fan = batch.len();
        let probes = if settings.fan_angle > 0.0 {
            cx.probe
                .spare_queries()
                .saturating_sub(first_fan)
                .min(fans::PROBES)
        } else {
            0
        };
        self.fans
            .ask(settings, &swing, arm.origin, probes, &mut batch);

        let mut hits = [None; SWEEPS];
        cx.probe.sweep_batch(&batch, &mut hits);
        let answer = |index: usize| (batch[index], Limit::of(&batch[index], hits[index]));
        let (sweep, direct) = answer(0);
        direct.draw(cx, &sweep, DebugRole::Free);
        self.fans.take(
            cx,
            (first_fan..batch.len()).map(answer),
            sweep.distance.max(Probe::SKIN),
        );
        forecast.take(cx, (1..first_fan).map(answer));
        (sweep, direct)
    }

    /// Moves with a teleported subject, and pulls in at once if there is less room there.
    pub fn warp(&mut self, warp: &Warp) {
        self.last_eye = self.last_eye.map(|eye| warp.point(eye));
        (self.warped, self.fans) = (true, Fans::default());
    }

    /// Moves with the origin.
    pub fn shift_origin(&mut self, offset: Vec3) {
        self.last_eye = self.last_eye.map(|eye| eye + offset);
    }

    /// Springs toward `wanted` and hurries to stay within `most`, both shares of `full` metres.
    fn advance(&mut self, settings: &BoomSettings, wanted: f32, most: f32, full: f32, dt: f32) {
        let (before, speed_before) = (self.share.value, self.share.velocity);
        // It leaves the subject's back quickly, and takes its time once there is room to see.
        let roomy = smoothstep(0.0, 3.0 * settings.comfort_distance, before * full);
        let outward =
            settings.pull_in_time + (settings.return_time - settings.pull_in_time) * roomy;
        let sprung = if wanted < before {
            self.share.seek(wanted, settings.pull_in_time, dt)
        } else {
            // The slow spring alone would let the last pull-in coast on.
            self.share.velocity = speed_before.max(0.0);
            self.share.seek(wanted, outward, dt)
        };
        let (acceleration, top_speed) = (MOST_ACCELERATION / full, MOST_SPEED / full);
        let change = acceleration * dt;
        // Slow enough to stop at the goal, and no further from the last speed than the acceleration allows.
        let braking = (2.0 * acceleration * (before - wanted).abs())
            .sqrt()
            .max(change);
        let speed = ((sprung.min(most) - before) / dt)
            .max(-top_speed.min(braking))
            .clamp(speed_before - change, speed_before + change);
        let value = (before + speed * dt).clamp(0.0, 1.0);
        if (value - sprung).abs() > 1e-6 {
            self.share.value = value;
            self.share.velocity = (value - before) / dt;
        }
    }
}
