//! Sweeps the arm as it will be at a few moments to come.
//!
//! A moment whose last sweep was shorter than the boom, or came near to limiting it, is swept in every frame. The rest keep their readings
//! until the arm at that moment has moved on by a stride, or the reading is old.

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Angles, Context, Probe, Sweep, wrap_angle};

use super::outlook::{Outlook, STALE_TIME};
use super::path::Path;
use super::swing::{Swing, Turn};
use crate::boom::interface::Arm;
use crate::boom::readings::{KeptReading, Limit, MAX_PREDICTIONS, Prediction, Predictions};
use crate::boom::settings::BoomSettings;
use crate::boom::solver::with_warning;

/// The moments, as fractions of the foresight.
const MOMENTS: [f32; MAX_PREDICTIONS] = [0.15, 0.31, 0.5, 0.72, 1.0];
/// Radii that a moment may travel between its sweeps. At two they still touch, so nothing slips between.
const STRIDE: f32 = 2.0;
/// Seconds between its sweeps at most, for the sake of what moves toward it.
const LONGEST_WAIT: f32 = 0.1;
/// The most queries that [`Probe::slide`] makes.
const MAX_SLIDE_QUERIES: usize = 3;
/// Metres a second. An arm that is slower than this, and doesn't turn, has nothing to predict.
const STILL_SPEED: f32 = 0.01;
/// Radians a second, yaw and pitch together. An arm that turns slower than this doesn't turn.
const STILL_TURN_RATE: f32 = 0.01;
/// Square metres. It keeps a path that ends where it began from dividing by zero.
const MIN_CHORD_SQUARED: f32 = 1e-12;

/// Indices of moments, soonest first.
pub(super) type Due = ArrayVec<usize, MAX_PREDICTIONS>;

#[derive(Clone, Debug, Default)]
pub(super) struct Forecast {
    /// Soonest first. It is empty while the arm is still.
    moments: ArrayVec<Moment, MAX_PREDICTIONS>,
    /// The arm's, in the last frame.
    angles: Angles,
}

/// The arm at a moment to come.
#[derive(Clone, Copy, Debug, Default)]
struct Moment {
    /// Seconds from now.
    time: f32,
    /// How far the origin will have moved, with nothing to stop it.
    offset: Vec3,
    /// What walls added to that when it was last swept.
    deflection: Vec3,
    turn: Angles,
    /// `None` until it has been swept.
    reading: Option<KeptReading>,
    /// Seconds since then.
    age: f32,
    /// Metres that its middle has moved since then.
    travel: f32,
}

impl Forecast {
    /// Moves the moments on with the arm.
    pub(super) fn advance(&mut self, cx: &Context, settings: &BoomSettings, arm: &Arm) {
        let motion = arm.motion.unwrap_or(cx.motion);
        let path = Path::new(cx, &motion, arm.climb_rate);
        let turns = arm.turn_rate.yaw.abs() + arm.turn_rate.pitch.abs() > STILL_TURN_RATE;
        let moves = turns || path.velocity.length() > STILL_SPEED;
        if settings.foresight == 0.0 || !moves {
            self.moments.clear();
            return;
        }
        if self.moments.is_empty() {
            self.moments = [Moment::default(); MAX_PREDICTIONS].into();
        }

        let turned = Angles::new(
            wrap_angle(arm.angles.yaw - self.angles.yaw),
            arm.angles.pitch - self.angles.pitch,
        );
        self.angles = arm.angles;
        let to_middle = arm.offset.length() / 2.0;
        for (moment, fraction) in self.moments.iter_mut().zip(MOMENTS) {
            moment.time = fraction * settings.foresight;
            let offset = path.offset_at(moment.time);
            let turn = arm.turn_within(moment.time);
            let moved = motion.step + offset - moment.offset;
            let swung = (turned.yaw + turn.yaw - moment.turn.yaw).abs()
                + (turned.pitch + turn.pitch - moment.turn.pitch).abs();
            moment.travel += moved.length() + swung * to_middle;
            moment.age += cx.dt;
            moment.offset = offset;
            moment.turn = turn;
            if moment.age > STALE_TIME {
                moment.reading = None;
            }
        }
    }

    /// The moments to sweep in this frame. If they are more than `affordable`, those that have waited least wait on.
    pub(super) fn due(&self, settings: &BoomSettings, outlook: &Outlook, affordable: usize) -> Due {
        let mut due: Due = (0..self.moments.len())
            .filter(|index| outlook.is_urgent || self.moments[*index].is_due(settings, outlook))
            .collect();
        while due.len() > affordable {
            let age = |place: &usize| self.moments[due[*place]].age;
            let youngest = (0..due.len()).min_by(|a, b| age(a).total_cmp(&age(b)));
            due.remove(youngest.unwrap_or_default());
        }
        due
    }

    /// Finds where the sweeps that are `due` start. The subject won't pass through a wall, so neither may they.
    /// That costs at most one query, and beside a wall more.
    pub(super) fn find_origins(&mut self, probe: &Probe, origin: Vec3, radius: f32, due: &Due) {
        let clear_moments = self.count_clear(probe, origin, radius, due);
        let mut position = origin;
        let mut last_offset = Vec3::ZERO;
        for &index in due {
            let moment = &mut self.moments[index];
            let goal = position + moment.offset - last_offset;
            last_offset = moment.offset;
            // If a slide can't be afforded, the origin stays where it is.
            if index < clear_moments {
                position = goal;
            } else if probe.spare_queries() > due.len() + MAX_SLIDE_QUERIES {
                position = probe.slide(position, goal, radius);
            }
            moment.deflection = position - origin - moment.offset;
        }
    }

    /// How many moments a sphere from `origin` is surely free to pass through, up to the last that is due.
    /// It is one sweep along the chord, wide enough to hold the whole curve.
    fn count_clear(&self, probe: &Probe, origin: Vec3, radius: f32, due: &Due) -> usize {
        let Some(&last) = due.last() else {
            return 0;
        };
        let moments = &self.moments[..=last];
        let chord = moments[last].offset;
        let chord_squared = chord.length_squared().max(MIN_CHORD_SQUARED);
        let fraction = |moment: &Moment| (moment.offset.dot(chord) / chord_squared).clamp(0.0, 1.0);
        let bulges = moments
            .iter()
            .map(|moment| moment.offset.distance_squared(chord * fraction(moment)));
        let bulge = bulges.fold(0.0, f32::max).sqrt();

        let sweep = Sweep::between(origin, origin + chord, radius + bulge);
        let Some(hit) = probe.sweep(&sweep) else {
            return moments.len();
        };
        let is_short_of_hit =
            |moment: &&Moment| fraction(moment) * sweep.distance < hit.distance - radius;
        moments.iter().take_while(is_short_of_hit).count()
    }

    /// The sweep along the arm at a moment, for an arm that now starts at `origin`.
    pub(super) fn sweep(&self, swing: &Swing, origin: Vec3, index: usize) -> Sweep {
        let moment = &self.moments[index];
        swing.sweep(
            origin + moment.offset + moment.deflection,
            Turn::of(moment.turn),
        )
    }

    pub(super) fn record(&mut self, index: usize, reading: KeptReading) {
        let moment = &mut self.moments[index];
        moment.reading = Some(reading);
        moment.age = 0.0;
        moment.travel = 0.0;
    }

    /// A moment that couldn't be afforded counts as free.
    pub(super) fn predictions(&self, arm_length: f32) -> Predictions {
        let prediction = |moment: &Moment| Prediction {
            time: moment.time,
            free: moment.free(arm_length),
        };
        self.moments.iter().map(prediction).collect()
    }
}

impl Moment {
    fn free(&self, arm_length: f32) -> Limit {
        self.reading.unwrap_or(KeptReading::OPEN).on(arm_length)
    }

    fn is_due(&self, settings: &BoomSettings, outlook: &Outlook) -> bool {
        if self.reading.is_none()
            || self.age > LONGEST_WAIT
            || self.travel > STRIDE * outlook.radius
        {
            return true;
        }
        let free = self.free(outlook.arm_length);
        let blocks_boom = free.length < outlook.boom_length - Probe::SKIN;
        let allowed = with_warning(free, self.time, settings).length;
        free.obstacle.is_some() && (blocks_boom || outlook.is_near_limit(allowed))
    }
}
