//! The running sums that the figures come from. Their memory doesn't grow with the frames.

use std::collections::BTreeMap;

/// Bins of the off-centre histogram from the screen's centre to its edge.
const BINS_TO_EDGE: f64 = 1000.0;

/// A quantity that is sampled at most once a frame.
#[derive(Clone, Copy)]
pub enum Metric {
    /// The frame's length in seconds, if it has any.
    TimeStep,

    // In every frame, each of these is 1 if the frame has the fault, and otherwise 0.
    Clips,
    Tunnels,
    Cuts,
    Pops,
    Jolts,
    Hidden,
    Cramped,

    /// 1 if the view has lost a second subject that the first can see, and otherwise 0.
    RivalHidden,
    /// Degrees a second that the view turns, beyond what the stick asks for.
    Whip,
    /// Degrees by which the subject has turned since the move stick last changed.
    Turned,
    /// Seconds for which the subject has been out of sight without a break.
    HiddenSeconds,
    /// Metres from the eye to the head, while following.
    FollowDistance,
    /// Metres a second by which that distance changes.
    Pumping,
    /// Degrees a second by which the field of view changes, while following.
    Zooming,
    /// Degrees a second of yaw with the stick at rest.
    Wander,
    /// The change of the turn rate from one frame to the next, in degrees a second.
    Tremor,
    /// The same, just after a shake.
    Shake,
    /// The horizon's tilt, in degrees.
    Roll,
    /// The error in the yaw rate, as a ratio to the rate that the stick asks for.
    StickError,
    /// 1 if the view pitches the way that the stick asks, and otherwise 0.
    PitchObeyed,
    /// Degrees a second by which a settled aim turns.
    AimDrift,
    /// Metres from the eye to the head in a settled aim. Keep it last, for [`Metric::COUNT`].
    AimDistance,
}

impl Metric {
    const COUNT: usize = Self::AimDistance as usize + 1;
}

#[derive(Clone, Copy, Default)]
struct Samples {
    total: f64,
    count: u64,
    max: Option<f64>,
}

impl Samples {
    fn raise_max(&mut self, value: f64) {
        self.max = Some(self.max.map_or(value, |max| max.max(value)));
    }
}

#[derive(Clone, Default)]
pub struct Totals {
    /// Indexed by [`Metric`].
    samples: [Samples; Metric::COUNT],
    /// The number of frames in each bin. A histogram gives a median in fixed memory.
    off_centre: BTreeMap<u16, u64>,
}

impl Totals {
    /// Adds a sample. One that isn't finite, such as a rate in a frame of no time, is left out.
    pub fn add(&mut self, metric: Metric, value: f64) {
        if !value.is_finite() {
            return;
        }
        let samples = &mut self.samples[metric as usize];
        samples.total += value;
        samples.count += 1;
        samples.raise_max(value.max(0.0));
    }

    /// `off_centre` is 0 at the screen's centre and 1 at its edge.
    pub fn add_off_centre(&mut self, off_centre: f64) {
        let bin = (BINS_TO_EDGE * off_centre).round() as u16;
        *self.off_centre.entry(bin).or_default() += 1;
    }

    /// Takes in the clips, the tunnels and the worst cases of play that seeks out trouble, and so would
    /// skew a rate or a mean.
    pub fn merge_worst_cases(&mut self, other: &Self) {
        self.merge_maxima(other);
        for metric in [Metric::Clips, Metric::Tunnels] {
            self.samples[metric as usize].total += other.total(metric);
        }
    }

    fn merge_maxima(&mut self, other: &Self) {
        for (samples, more) in self.samples.iter_mut().zip(&other.samples) {
            if let Some(max) = more.max {
                samples.raise_max(max);
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.merge_maxima(other);
        for (samples, more) in self.samples.iter_mut().zip(&other.samples) {
            samples.total += more.total;
            samples.count += more.count;
        }
        for (&bin, frames) in &other.off_centre {
            *self.off_centre.entry(bin).or_default() += frames;
        }
    }

    pub fn frames(&self) -> f64 {
        // Every frame gives a sample of each fault.
        self.of(Metric::Clips).count as f64
    }

    pub fn total(&self, metric: Metric) -> f64 {
        self.of(metric).total
    }

    pub fn mean(&self, metric: Metric) -> Option<f64> {
        let samples = self.of(metric);
        (samples.count > 0).then(|| samples.total / samples.count as f64)
    }

    pub fn max(&self, metric: Metric) -> Option<f64> {
        self.of(metric).max
    }

    /// The mean, as a percentage.
    pub fn percent(&self, metric: Metric) -> Option<f64> {
        Some(100.0 * self.mean(metric)?)
    }

    /// The total for each minute of play.
    pub fn per_minute(&self, metric: Metric) -> Option<f64> {
        let seconds = self.frames() * self.mean(Metric::TimeStep)?;
        Some(60.0 * self.total(metric) / seconds)
    }

    pub fn median_off_centre(&self) -> Option<f64> {
        let half = self.off_centre.values().sum::<u64>().div_ceil(2);
        let mut frames_so_far = 0;
        for (&bin, frames) in &self.off_centre {
            frames_so_far += frames;
            if frames_so_far >= half {
                return Some(f64::from(bin) / BINS_TO_EDGE);
            }
        }
        None
    }

    fn of(&self, metric: Metric) -> &Samples {
        &self.samples[metric as usize]
    }
}
