//! Makes all of a boom's queries, and returns what they found as [`Readings`].

mod fans;
mod forecast;
mod intrusion;
mod memory;
mod occlusion;
mod swing;

use std::ops::Range;

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Context, DebugRole, DebugShapes, Hit, Probe, Sweep};

use super::interface::Arm;
use super::readings::{
    FAN_SWEEPS, Limit, MAX_PREDICTIONS, Prediction, Predictions, Readings, Remembered,
};
use super::settings::BoomSettings;
use fans::Fans;
use forecast::Forecast;
use intrusion::Intrusions;
use memory::Memory;
use swing::{Swing, Turn};

/// A frame's batch holds the arm as it is, then as it will be, then the fans.
const MAX_SWEEPS: usize = 1 + MAX_PREDICTIONS + FAN_SWEEPS;
/// Radii between two predictions' sweeps from which an obstacle slips between them with ease.
const WIDE_GAP: f32 = 4.0;
/// Metres a second from which the eye's own path is swept too.
const VERY_FAST: f32 = 20.0;

/// What the sensor needs to know of its boom.
pub(super) struct SensorInput<'a> {
    pub arm: &'a Arm,
    /// Metres: the radius of the sweeps.
    pub radius: f32,
    /// The fraction of the arm in use.
    pub fraction: f32,
    /// Where the eye was in the last frame, if it will travel from there.
    pub last_eye: Option<Vec3>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sensor {
    fans: Fans,
    memory: Memory,
    /// Seconds for which something has been between the eye and the arm's origin.
    occluded_for: f32,
}

impl Sensor {
    /// Makes as many of the frame's sweeps as can be afforded, in one batch. Returns the readings,
    /// and the sweep along the arm as it is.
    pub(super) fn read(
        &mut self,
        cx: &mut Context,
        settings: &BoomSettings,
        input: &SensorInput,
    ) -> (Readings, Sweep) {
        let arm = input.arm;
        let swing = Swing::new(&cx.horizon, arm, input.radius);
        let along_arm = swing.sweep(arm.origin, Turn::NONE);
        let mut batch = ArrayVec::<Sweep, MAX_SWEEPS>::new();
        batch.push(along_arm);

        let count = affordable_predictions(&cx.probe);
        let forecast = forecast::plan(cx, settings, arm, &swing, count);
        batch.extend(forecast.iter().map(|moment| moment.sweep));

        let first_fan = batch.len();
        let count = affordable_fan_sweeps(&cx.probe, settings, first_fan);
        if count == 0 {
            self.fans = Fans::default();
        } else {
            batch.extend(self.fans.plan(settings, &swing, arm.origin, count));
        }

        let mut hits = [None; MAX_SWEEPS];
        cx.probe.sweep_batch(&batch, &mut hits);

        let arm_length = along_arm.distance.max(Probe::SKIN);
        let direct = measure(cx.debug, &along_arm, hits[0], DebugRole::Free);
        self.ride_platform(cx);
        for (sweep, hit) in batch[first_fan..].iter().zip(&hits[first_fan..]) {
            let free = measure(cx.debug, sweep, *hit, DebugRole::Free);
            self.fans.record_next(&cx.probe, sweep, free, arm_length);
        }
        let mut predictions = Predictions::new();
        for (moment, hit) in forecast.iter().zip(&hits[1..]) {
            predictions.push(Prediction {
                time: moment.time,
                free: measure(cx.debug, &moment.sweep, *hit, DebugRole::Predicted),
            });
        }

        let mut readings = Readings {
            arm_length,
            boom_length: input.fraction * arm_length,
            direct,
            predictions,
            remembered: Remembered::new(),
            speed: arm.motion.unwrap_or(cx.motion).velocity.length(),
            speed_scale: cx.subject.speed_scale(),
            fans: self.fans.readings(),
            brief_occlusion: None,
            closing: self.fans.closing(&along_arm),
        };
        self.time_occlusion(&readings, input.radius, cx.dt);
        readings.brief_occlusion = self.brief_occlusion(cx, settings, input, &forecast, &readings);
        self.memory.advance(cx.dt);
        // A flick ends long before its predictions come true.
        if !arm.is_flicked {
            self.remember(settings, &along_arm, &forecast, &readings);
        }
        if let Some(met) = in_eyes_path(&cx.probe, &along_arm, &forecast, &readings) {
            self.memory.keep(met, settings.foresight);
        }
        readings.remembered = self.memory.predictions();
        (readings, along_arm)
    }

    /// Keeps the predictions that met something, where there is a gap before the sooner one.
    fn remember(
        &mut self,
        settings: &BoomSettings,
        along_arm: &Sweep,
        forecast: &Forecast,
        readings: &Readings,
    ) {
        let brief = readings.brief_occlusion.clone().unwrap_or_default();
        let mut sooner = along_arm;
        for (index, (moment, prediction)) in forecast.iter().zip(&readings.predictions).enumerate()
        {
            if prediction.free.obstacle.is_some() && !brief.contains(&index) {
                let length = prediction.free.length;
                let gap = moment.sweep.at(length).distance(sooner.at(length));
                if gap > WIDE_GAP * along_arm.radius {
                    self.memory.keep(*prediction, settings.foresight);
                }
            }
            sooner = &moment.sweep;
        }
    }

    /// A platform's own walls don't count as moving.
    fn ride_platform(&mut self, cx: &Context) {
        let carried = cx.subject.platform_velocity * cx.frame.dt;
        if cx.subject.platform_turn_rate != 0.0 {
            self.fans.intrusions = Intrusions::default();
        } else if carried != Vec3::ZERO {
            self.fans.intrusions.shift(carried);
        }
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        self.fans.intrusions.shift(offset);
    }

    /// Drops all that it has kept from earlier frames.
    pub(super) fn forget(&mut self) {
        self.fans = Fans::default();
        self.memory = Memory::default();
    }

    fn time_occlusion(&mut self, readings: &Readings, radius: f32, dt: f32) {
        if readings.direct.length < readings.boom_length - radius {
            self.occluded_for += dt;
        } else {
            self.occluded_for = 0.0;
        }
    }

    /// The predictions that are blocked by an obstacle that will soon have gone by, if one more
    /// sweep shows that it won't touch an eye that stays out.
    fn brief_occlusion(
        &self,
        cx: &Context,
        settings: &BoomSettings,
        input: &SensorInput,
        forecast: &Forecast,
        readings: &Readings,
    ) -> Option<Range<usize>> {
        // A flick may stop anywhere, and leave the eye behind the obstacle.
        if input.arm.is_flicked {
            return None;
        }
        let eye = input.last_eye? + cx.subject.platform_velocity * cx.frame.dt;
        let time_left = settings.occlusion_time - self.occluded_for;
        let blocked = occlusion::find_brief(readings, time_left)?;
        let eye_afterward = forecast[blocked.end].sweep.at(readings.boom_length);
        let radius = input.radius - Probe::SKIN;
        let misses_eye = cx.probe.is_clear(eye, eye_afterward, radius);
        misses_eye.then_some(blocked)
    }
}

/// What the eye of a very fast arm is about to run into. Such an arm goes further in a frame than a
/// post is thick, so every prediction may pass over one; a sweep along the eye's path can't.
fn in_eyes_path(
    probe: &Probe,
    along_arm: &Sweep,
    forecast: &Forecast,
    readings: &Readings,
) -> Option<Prediction> {
    if readings.speed < VERY_FAST || probe.spare_queries() == 0 {
        return None;
    }
    let later = forecast.get(forecast.len() / 2)?;
    let length = readings.boom_length;
    let path = Sweep::between(
        along_arm.at(length),
        later.sweep.at(length),
        along_arm.radius,
    );
    let hit = probe.sweep(&path)?;

    // The arm a little after they touch runs through the obstacle, and finds its near side.
    let fraction = (hit.distance + 2.0 * path.radius) / path.distance.max(path.radius);
    let origin = along_arm.origin.lerp(later.sweep.origin, fraction);
    let arm = Sweep::between(origin, path.at(fraction * path.distance), path.radius);
    let free = probe.sweep(&arm)?;
    Some(Prediction {
        time: later.time * hit.distance / path.distance.max(path.radius),
        free: Limit {
            length: (free.distance - Probe::SKIN).max(0.0),
            obstacle: Some(free.id),
        },
    })
}

/// Seeing ahead prevents the most pops, so it comes first, with up to half of the queries that are
/// spare after the arm's own.
fn affordable_predictions(probe: &Probe) -> usize {
    (probe.spare_queries().saturating_sub(1) / 2).min(MAX_PREDICTIONS)
}

/// The fans have whatever is spare after the sweeps that are already `planned`.
fn affordable_fan_sweeps(probe: &Probe, settings: &BoomSettings, planned: usize) -> usize {
    if settings.fan_angle > 0.0 {
        let spare = probe.spare_queries().saturating_sub(planned);
        spare.min(FAN_SWEEPS)
    } else {
        0
    }
}

/// A sweep's free length, which stops a skin short of its hit. It is also drawn, in `role`.
fn measure(debug: &mut DebugShapes, sweep: &Sweep, hit: Option<Hit>, role: DebugRole) -> Limit {
    let length = hit.map_or(sweep.distance, |hit| (hit.distance - Probe::SKIN).max(0.0));
    let end = sweep.at(length);
    debug.line(sweep.origin, end, role);
    if hit.is_some() {
        debug.sphere(end, sweep.radius, DebugRole::Blocked);
    }
    Limit {
        length,
        obstacle: hit.map(|hit| hit.id),
    }
}
