//! The limits that an audit holds its figures to.

use std::fmt;

use camera_kit::{Error, NameKind};

use super::options::AuditOptions;
use crate::score::figures::FIGURES;
use crate::score::judge::{TURNED_THRESHOLD, WHIP_THRESHOLD};
use Side::{Least, Most};

/// The one figure that is the audit's own, and not the camera's.
pub const COVERAGE: &str = "coverage_pct";

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Most,
    Least,
}

#[derive(Clone, Copy)]
pub struct Limit {
    figure: &'static str,
    side: Side,
    pub value: f64,
}

/// The limits that hold unless an option sets another. They are for a third-person camera, and a
/// character of this `size`, as a ratio to the usual one.
fn usual_limits(size: f64) -> impl Iterator<Item = Limit> {
    let limits = [
        (COVERAGE, Least, 50.0),
        ("clip_frames", Most, 0.0),
        ("tunnel_frames", Most, 0.0),
        ("cuts_per_min", Most, 0.2),
        ("pops_per_min", Most, 0.5),
        ("jolts_per_min", Most, 0.5),
        ("hidden_pct", Most, 0.5),
        ("hidden_longest_s", Most, 0.6),
        ("cramped_pct", Most, 2.0),
        ("rival_hidden_pct", Most, 2.0),
        ("whip_deg_s", Most, WHIP_THRESHOLD),
        ("turned_deg", Most, TURNED_THRESHOLD),
        ("follow_distance_m", Least, 1.5 * size),
        ("pumping_m_s", Most, 2.5 * size),
        ("zooming_deg_s", Most, 3.0),
        ("wander_deg_s", Most, 45.0),
        ("tremor_deg_s", Most, 5.0),
        ("shake_deg_s", Most, 120.0),
        ("roll_deg", Most, 2.0),
        ("off_centre", Most, 0.5),
        ("stick_error_pct", Most, 15.0),
        ("pitch_obeyed_pct", Least, 50.0),
        ("aim_drift_deg_s", Most, 0.1),
        ("aim_distance_m", Most, 3.0 * size),
    ];
    limits.into_iter().map(|(figure, side, value)| Limit {
        figure,
        side,
        value,
    })
}

impl Limit {
    pub fn allows(&self, value: f64) -> bool {
        match self.side {
            Most => value <= self.value,
            Least => value >= self.value,
        }
    }

    /// How `value` breaks it, in words.
    pub fn breach(&self, value: f64) -> String {
        let side = if self.side == Most { "over" } else { "under" };
        format!(
            "{} is {value}, {side} its limit of {}",
            self.figure, self.value
        )
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.side == Most { '≤' } else { '≥' };
        write!(f, "{sign} {}", self.value)
    }
}

/// A figure's limits: at most one on each side, where the last one given holds.
pub fn of(figure: &str, options: &AuditOptions) -> Vec<Limit> {
    let size = options.play.character.size();
    // To two decimals, so that the limits in metres print briefly.
    let mut all: Vec<_> = usual_limits((100.0 * f64::from(size)).round() / 100.0).collect();
    all.extend(options.limit.iter().chain(&options.least));
    let last_on = |side: Side| {
        all.iter()
            .copied()
            .rfind(|limit| limit.figure == figure && limit.side == side)
    };
    [Least, Most].into_iter().filter_map(last_on).collect()
}

pub fn parse_most(text: &str) -> Result<Limit, String> {
    parse(text, Most)
}

pub fn parse_least(text: &str) -> Result<Limit, String> {
    parse(text, Least)
}

fn parse(text: &str, side: Side) -> Result<Limit, String> {
    const MALFORMED: &str = "must be a figure and a number, as in pops_per_min=0.5";
    let (name, value) = text.split_once('=').ok_or(MALFORMED)?;
    let value = match value.parse::<f64>() {
        Ok(value) if value >= 0.0 => value,
        _ => return Err(MALFORMED.into()),
    };
    let names: Vec<_> = FIGURES
        .iter()
        .map(|figure| figure.name)
        .chain([COVERAGE])
        .collect();
    let Some(figure) = names.iter().find(|known| **known == name) else {
        let error = Error::unknown(NameKind::Choice, name, names.iter().copied());
        return Err(format!("{error} (one of {})", names.join(", ")));
    };
    Ok(Limit {
        figure,
        side,
        value,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_figure_but_the_count_of_frames_has_a_limit() {
        let mut limited: Vec<_> = usual_limits(1.0).map(|limit| limit.figure).collect();
        limited[0] = "frames";
        let figures: Vec<_> = FIGURES.iter().map(|figure| figure.name).collect();
        assert_eq!(limited, figures);
    }
}
