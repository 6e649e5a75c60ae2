//! Makes all of a boom's queries, and returns what they found as [`Readings`].

mod fans;
mod forecast;
mod intrusion;
mod memory;
mod occlusion;
mod outlook;
mod path;
mod scout;
mod swing;

use std::ops::Range;

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Context, DebugRole, DebugShapes, Hit, Probe, Sweep};

use super::interface::Arm;
use super::readings::{
    FAN_SWEEPS, KeptReading, Limit, MAX_PREDICTIONS, Prediction, Readings, Remembered,
};
use super::settings::BoomSettings;
use fans::Fans;
use forecast::Forecast;
use intrusion::Intrusions;
use memory::Memory;
use outlook::Outlook;
use scout::Scout;
use swing::{Swing, Turn};

/// A frame's batch holds the arm as it will be, and then the fans.
const MAX_SWEEPS: usize = MAX_PREDICTIONS + FAN_SWEEPS;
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

/// The arm in this frame.
struct Present<'a> {
    /// It knows what the sweep along the arm found to be clear.
    probe: Probe<'a>,
    swing: Swing,
    along_arm: Sweep,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sensor {
    scout: Scout,
    forecast: Forecast,
    fans: Fans,
    memory: Memory,
    /// Metres: the arm's free length in the last frame.
    last_free_length: Option<f32>,
    /// Seconds for which something has been between the eye and the arm's origin.
    occluded_for: f32,
}

impl Sensor {
    /// Sweeps the arm, and then in one batch whatever else is due and can be afforded. Returns the
    /// readings, and the sweep along the arm as it is.
    pub(super) fn read(
        &mut self,
        cx: &mut Context,
        settings: &BoomSettings,
        input: &SensorInput,
    ) -> (Readings, Sweep) {
        let arm = input.arm;
        let swing = Swing::new(&cx.horizon, arm, input.radius);
        let along_arm = swing.sweep(arm.origin, Turn::NONE);
        let (hit, probe) = self.scout.sweep(cx.probe, settings, &along_arm, cx.dt);
        let direct = free_length(&along_arm, hit);
        let present = Present {
            probe,
            swing,
            along_arm,
        };

        self.ride_platform(cx);
        self.forecast.advance(cx, settings, arm);
        let last_free_length = self.last_free_length.replace(direct.length);
        let outlook = Outlook::new(cx, settings, input, direct, last_free_length);
        let swept = self.take_precautions(&present, settings, &outlook, cx.dt);

        let mut readings = Readings {
            arm_length: outlook.arm_length,
            boom_length: outlook.boom_length,
            direct,
            predictions: self.forecast.predictions(outlook.arm_length),
            remembered: Remembered::new(),
            speed: outlook.speed,
            speed_scale: cx.subject.speed_scale(),
            fans: self.fans.readings(),
            brief_occlusion: None,
            closing: self.fans.closing(&along_arm),
        };
        self.time_occlusion(&readings, input.radius, cx.dt);
        readings.brief_occlusion = self.brief_occlusion(cx, settings, input, &present, &readings);
        self.memory.advance(cx.dt);
        // A flick ends long before its predictions come true.
        if !arm.is_flicked {
            self.remember(settings, &present, &swept, &readings);
        }
        if let Some(met) = self.in_eyes_path(&present, &readings) {
            self.memory.keep(met, settings.foresight);
        }
        readings.remembered = self.memory.predictions();
        if cx.debug.is_on() {
            self.draw(cx.debug, settings, &present, &readings);
        }
        (readings, along_arm)
    }

    /// Sweeps the predictions and the fans that are due. Returns which predictions those were.
    fn take_precautions(
        &mut self,
        present: &Present,
        settings: &BoomSettings,
        outlook: &Outlook,
        dt: f32,
    ) -> forecast::Due {
        let Present { probe, swing, .. } = present;
        let origin = present.along_arm.origin;
        // Seeing ahead prevents the most pops, so it comes first, with up to half of what is spare.
        let moments = self
            .forecast
            .due(settings, outlook, probe.spare_queries() / 2);
        self.forecast
            .find_origins(probe, origin, swing.radius, &moments);
        let affordable = probe.spare_queries().saturating_sub(moments.len());
        let fans = self.fans.take_due(settings, outlook, affordable, dt);

        let mut batch = ArrayVec::<Sweep, MAX_SWEEPS>::new();
        batch.extend(
            moments
                .iter()
                .map(|index| self.forecast.sweep(swing, origin, *index)),
        );
        batch.extend(
            fans.iter()
                .map(|number| Fans::sweep(settings, swing, origin, *number)),
        );
        let mut hits = [None; MAX_SWEEPS];
        probe.sweep_batch(&batch, &mut hits);

        let mut results = batch.iter().zip(hits);
        for (&index, (sweep, hit)) in moments.iter().zip(&mut results) {
            let reading = KeptReading::of(free_length(sweep, hit), outlook.arm_length);
            self.forecast.record(index, reading);
        }
        for (&number, (sweep, hit)) in fans.iter().zip(results) {
            self.fans.record(
                probe,
                number,
                sweep,
                free_length(sweep, hit),
                outlook.arm_length,
            );
        }
        moments
    }

    fn predicted_sweep(&self, present: &Present, index: usize) -> Sweep {
        self.forecast
            .sweep(&present.swing, present.along_arm.origin, index)
    }

    /// Keeps the predictions that have just met something, where there is a gap before the sooner one.
    fn remember(
        &mut self,
        settings: &BoomSettings,
        present: &Present,
        swept: &[usize],
        readings: &Readings,
    ) {
        let brief = readings.brief_occlusion.clone().unwrap_or_default();
        for &index in swept {
            let prediction = readings.predictions[index];
            if prediction.free.obstacle.is_none() || brief.contains(&index) {
                continue;
            }
            let sweep = self.predicted_sweep(present, index);
            let sooner = match index.checked_sub(1) {
                Some(before) => self.predicted_sweep(present, before),
                None => present.along_arm,
            };
            let length = prediction.free.length;
            if sweep.at(length).distance(sooner.at(length)) > WIDE_GAP * sweep.radius {
                self.memory.keep(prediction, settings.foresight);
            }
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
        *self = Self {
            occluded_for: self.occluded_for,
            ..Self::default()
        };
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
        present: &Present,
        readings: &Readings,
    ) -> Option<Range<usize>> {
        // A flick may stop anywhere, and leave the eye behind the obstacle.
        if input.arm.is_flicked {
            return None;
        }
        let eye = input.last_eye? + cx.subject.platform_velocity * cx.frame.dt;
        let time_left = settings.occlusion_time - self.occluded_for;
        let blocked = occlusion::find_brief(readings, time_left)?;
        let eye_afterward = self
            .predicted_sweep(present, blocked.end)
            .at(readings.boom_length);
        let radius = input.radius - Probe::SKIN;
        let misses_eye = present.probe.is_clear(eye, eye_afterward, radius);
        misses_eye.then_some(blocked)
    }

    /// What the eye of a very fast arm is about to run into. Such an arm goes further in a frame than a
    /// post is thick, so every prediction may pass over one; a sweep along the eye's path can't.
    fn in_eyes_path(&self, present: &Present, readings: &Readings) -> Option<Prediction> {
        let Present {
            probe, along_arm, ..
        } = present;
        if readings.speed < VERY_FAST || probe.spare_queries() == 0 {
            return None;
        }
        let middle = readings.predictions.len() / 2;
        let time = readings.predictions.get(middle)?.time;
        let later = self.predicted_sweep(present, middle);
        let length = readings.boom_length;
        let path = Sweep::between(along_arm.at(length), later.at(length), along_arm.radius);
        let hit = probe.sweep(&path)?;

        // The arm a little after they touch runs through the obstacle, and finds its near side.
        let fraction = (hit.distance + 2.0 * path.radius) / path.distance.max(path.radius);
        let origin = along_arm.origin.lerp(later.origin, fraction);
        let arm = Sweep::between(origin, path.at(fraction * path.distance), path.radius);
        let free = probe.sweep(&arm)?;
        Some(Prediction {
            time: time * hit.distance / path.distance.max(path.radius),
            free: Limit {
                length: (free.distance - Probe::SKIN).max(0.0),
                obstacle: Some(free.id),
            },
        })
    }

    /// Draws each sweep where it is now, with its latest reading.
    fn draw(
        &self,
        debug: &mut DebugShapes,
        settings: &BoomSettings,
        present: &Present,
        readings: &Readings,
    ) {
        let mut draw = |sweep: Sweep, free: Limit, role| {
            let end = sweep.at(free.length);
            debug.line(sweep.origin, end, role);
            if free.obstacle.is_some() {
                debug.sphere(end, sweep.radius, DebugRole::Blocked);
            }
        };
        draw(present.along_arm, readings.direct, DebugRole::Free);
        if settings.fan_angle > 0.0 {
            for (number, reading) in readings.fans.as_flattened().iter().enumerate() {
                let sweep = Fans::sweep(settings, &present.swing, present.along_arm.origin, number);
                draw(sweep, reading.on(readings.arm_length), DebugRole::Free);
            }
        }
        for (index, prediction) in readings.predictions.iter().enumerate() {
            draw(
                self.predicted_sweep(present, index),
                prediction.free,
                DebugRole::Predicted,
            );
        }
    }
}

/// It stops a skin short of the hit.
fn free_length(sweep: &Sweep, hit: Option<Hit>) -> Limit {
    Limit {
        length: hit.map_or(sweep.distance, |hit| (hit.distance - Probe::SKIN).max(0.0)),
        obstacle: hit.map(|hit| hit.id),
    }
}
