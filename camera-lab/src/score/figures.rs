//! The figures that `score` and `audit` report: their names, their meanings and their formulas.

use super::totals::{Metric, Totals};

pub struct Figure {
    pub name: &'static str,
    pub meaning: &'static str,
    /// Returns `None` if no frame counted toward the figure.
    compute: fn(&Totals) -> Option<f64>,
}

/// Every figure, in the order in which they are printed.
pub const FIGURES: &[Figure] = &[
    Figure {
        name: "frames",
        meaning: "Frames that were played",
        compute: |totals| Some(totals.frames()),
    },
    Figure {
        name: "clip_frames",
        meaning: "Frames with a surface between the eye and the near plane",
        compute: |totals| Some(totals.total(Metric::Clips)),
    },
    Figure {
        name: "tunnel_frames",
        meaning: "Frames in which the eye crossed a surface with no cut",
        compute: |totals| Some(totals.total(Metric::Tunnels)),
    },
    Figure {
        name: "cuts_per_min",
        meaning: "Cuts a minute, teleports aside",
        compute: |totals| totals.per_minute(Metric::Cuts),
    },
    Figure {
        name: "pops_per_min",
        meaning: "Times a minute that the eye's velocity jumps by over 15 m/s",
        compute: |totals| totals.per_minute(Metric::Pops),
    },
    Figure {
        name: "jolts_per_min",
        meaning: "Times a minute that the turn rate jumps by over 120°/s",
        compute: |totals| totals.per_minute(Metric::Jolts),
    },
    Figure {
        name: "hidden_pct",
        meaning: "Frames with head, chest and hips all unseen, %",
        compute: |totals| totals.percent(Metric::Hidden),
    },
    Figure {
        name: "hidden_longest_s",
        meaning: "The longest such stretch, s",
        compute: |totals| totals.max(Metric::HiddenSeconds),
    },
    Figure {
        name: "cramped_pct",
        meaning: "Frames with the eye within 0.6 m of the head, %",
        compute: |totals| totals.percent(Metric::Cramped),
    },
    Figure {
        name: "rival_hidden_pct",
        meaning: "Frames in which the character sees its rival and the view doesn't, %",
        compute: |totals| totals.percent(Metric::RivalHidden),
    },
    Figure {
        name: "whip_deg_s",
        meaning: "The fastest turn that the player didn't ask for, °/s",
        compute: |totals| totals.max(Metric::Whip),
    },
    Figure {
        name: "turned_deg",
        meaning: "The most that the character turns with the move stick held, °",
        compute: |totals| totals.max(Metric::Turned),
    },
    Figure {
        name: "follow_distance_m",
        meaning: "Mean distance while following, m",
        compute: |totals| totals.mean(Metric::FollowDistance),
    },
    Figure {
        name: "pumping_m_s",
        meaning: "Mean speed of moving in and out, m/s",
        compute: |totals| totals.mean(Metric::Pumping),
    },
    Figure {
        name: "zooming_deg_s",
        meaning: "Mean change of the field of view while following, °/s",
        compute: |totals| totals.mean(Metric::Zooming),
    },
    Figure {
        name: "wander_deg_s",
        meaning: "Mean turning with hands off the stick, °/s",
        compute: |totals| totals.mean(Metric::Wander),
    },
    Figure {
        name: "tremor_deg_s",
        meaning: "Mean change of the turn rate from frame to frame, °/s",
        compute: |totals| totals.mean(Metric::Tremor),
    },
    Figure {
        name: "shake_deg_s",
        meaning: "The same just after a shake, °/s",
        compute: |totals| totals.mean(Metric::Shake),
    },
    Figure {
        name: "roll_deg",
        meaning: "The horizon's greatest tilt outside shakes, °",
        compute: |totals| totals.max(Metric::Roll),
    },
    Figure {
        name: "off_centre",
        meaning: "The chest's usual place: 0 is the centre and 1 the edge",
        compute: |totals| totals.median_off_centre(),
    },
    Figure {
        name: "stick_error_pct",
        meaning: "Yaw that differs from what the stick asks, %",
        compute: |totals| totals.percent(Metric::StickError),
    },
    Figure {
        name: "pitch_obeyed_pct",
        meaning: "Frames that pitch as the stick asks, %",
        compute: |totals| totals.percent(Metric::PitchObeyed),
    },
    Figure {
        name: "aim_drift_deg_s",
        meaning: "The fastest that a settled aim moves, °/s",
        compute: |totals| totals.max(Metric::AimDrift),
    },
    Figure {
        name: "aim_distance_m",
        meaning: "Mean distance while aiming, m",
        compute: |totals| totals.mean(Metric::AimDistance),
    },
];

/// The value of each figure that some frame counted toward, to three decimals.
pub struct Scores {
    values: Vec<(&'static str, f64)>,
}

impl Scores {
    pub fn new(totals: &Totals) -> Self {
        let mut values = Vec::new();
        for figure in FIGURES {
            if let Some(value) = (figure.compute)(totals) {
                let rounded = (1000.0 * value).round() / 1000.0;
                values.push((figure.name, rounded));
            }
        }
        Self { values }
    }

    /// Each figure's name and value, in the order of [`FIGURES`].
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.values.iter().copied()
    }

    pub fn get(&self, figure: &str) -> Option<f64> {
        let (_, value) = self.iter().find(|(name, _)| *name == figure)?;
        Some(value)
    }

    pub fn to_json(&self) -> serde_json::Value {
        self.iter().collect()
    }
}
