//! The figures, and the running sums that they come from.

/// A figure's name, and what it means.
pub const FIGURES: [(&str, &str); 21] = [
    ("frames", "Frames that were played"),
    (
        "clip_frames",
        "Frames with a surface between the eye and the near plane",
    ),
    (
        "tunnel_frames",
        "Frames in which the eye crossed a surface with no cut",
    ),
    ("cuts_per_min", "Cuts a minute, teleports aside"),
    (
        "pops_per_min",
        "Times a minute that the eye's velocity jumps by over 15 m/s",
    ),
    (
        "jolts_per_min",
        "Times a minute that the turn rate jumps by over 120°/s",
    ),
    (
        "hidden_pct",
        "Frames with head, chest and hips all unseen, %",
    ),
    ("hidden_longest_s", "The longest such stretch, s"),
    (
        "cramped_pct",
        "Frames with the eye within 0.6 m of the head, %",
    ),
    ("follow_distance_m", "Mean distance while following, m"),
    ("pumping_m_s", "Mean speed of moving in and out, m/s"),
    (
        "zooming_deg_s",
        "Mean change of the field of view while following, °/s",
    ),
    ("wander_deg_s", "Mean turning with hands off the stick, °/s"),
    (
        "tremor_deg_s",
        "Mean change of the turn rate from frame to frame, °/s",
    ),
    ("shake_deg_s", "The same just after a shake, °/s"),
    ("roll_deg", "The horizon's greatest tilt outside shakes, °"),
    (
        "off_centre",
        "The chest's usual place: 0 is the centre and 1 the edge",
    ),
    (
        "stick_error_pct",
        "Yaw that differs from 180°/s at full stick, %",
    ),
    ("pitch_obeyed_pct", "Frames that pitch as the stick asks, %"),
    (
        "aim_drift_deg_s",
        "The fastest that a settled aim moves, °/s",
    ),
    ("aim_distance_m", "Mean distance while aiming, m"),
];

/// Each figure that some frame counted toward, in the order of [`FIGURES`].
pub type Figures = Vec<(&'static str, f64)>;

#[derive(Clone, Copy, Default)]
pub struct Sum {
    total: f64,
    count: u64,
    most: f64,
}

impl Sum {
    pub fn add_if(&mut self, counts: bool, value: f64) {
        if counts && value.is_finite() {
            *self = Self {
                total: self.total + value,
                count: self.count + 1,
                most: self.most.max(value),
            };
        }
    }

    fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.total / self.count as f64)
    }

    fn max(&self) -> Option<f64> {
        self.mean().and(Some(self.most))
    }
}

/// What is summed. Each is an index into [`Totals::sums`].
#[derive(Clone, Copy)]
pub enum Of {
    Step,
    Clips,
    Tunnels,
    Cuts,
    Pops,
    Jolts,
    Hidden,
    HiddenFor,
    Cramped,
    Distance,
    Pumping,
    Zooming,
    Wander,
    Tremor,
    Shake,
    Roll,
    StickError,
    PitchObeyed,
    AimDrift,
    AimDistance,
}

#[derive(Clone, Default)]
pub struct Totals {
    sums: [Sum; Of::AimDistance as usize + 1],
    /// How many frames had each thousandth, which gives a median in fixed memory.
    off_centre: std::collections::BTreeMap<u16, u64>,
}

impl Totals {
    pub fn of(&mut self, what: Of) -> &mut Sum {
        &mut self.sums[what as usize]
    }

    pub fn add_off_centre(&mut self, share: f64) {
        *self
            .off_centre
            .entry((1000.0 * share).round() as u16)
            .or_default() += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        for (sum, more) in self.sums.iter_mut().zip(other.sums) {
            *sum = Sum {
                total: sum.total + more.total,
                count: sum.count + more.count,
                most: sum.most.max(more.most),
            };
        }
        other
            .off_centre
            .iter()
            .for_each(|(share, count)| *self.off_centre.entry(*share).or_default() += count);
    }

    pub fn figures(&self) -> Figures {
        let sum = |what: Of| &self.sums[what as usize];
        let frames = sum(Of::Clips).count as f64;
        let a_minute = |what: Of| Some(60.0 * sum(what).total / (frames * sum(Of::Step).mean()?));
        let percent = |what: Of| sum(what).mean().map(|share| 100.0 * share);
        let (half, mut so_far) = (self.off_centre.values().sum::<u64>().div_ceil(2), 0);
        let median = self.off_centre.iter().find(|(_, count)| {
            so_far += **count;
            so_far >= half
        });
        let values = [
            Some(frames),
            Some(sum(Of::Clips).total),
            Some(sum(Of::Tunnels).total),
            a_minute(Of::Cuts),
            a_minute(Of::Pops),
            a_minute(Of::Jolts),
            percent(Of::Hidden),
            sum(Of::HiddenFor).max(),
            percent(Of::Cramped),
            sum(Of::Distance).mean(),
            sum(Of::Pumping).mean(),
            sum(Of::Zooming).mean(),
            sum(Of::Wander).mean(),
            sum(Of::Tremor).mean(),
            sum(Of::Shake).mean(),
            sum(Of::Roll).max(),
            median.map(|(share, _)| f64::from(*share) / 1000.0),
            percent(Of::StickError),
            percent(Of::PitchObeyed),
            sum(Of::AimDrift).max(),
            sum(Of::AimDistance).mean(),
        ];
        FIGURES
            .iter()
            .zip(values)
            .filter_map(|((name, _), value)| Some((*name, (1000.0 * value?).round() / 1000.0)))
            .collect()
    }
}

pub fn to_json(figures: &Figures) -> serde_json::Value {
    figures
        .iter()
        .map(|(name, value)| (*name, *value))
        .collect()
}
