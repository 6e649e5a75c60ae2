//! How much goes wrong on a set of routes.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use crate::audit::contender::Contender;
use crate::audit::film::film;
use crate::audit::route::Route;
use crate::score::fault::Fault;
use crate::stage::Stage;

/// A zone helps if it removes at least this fraction of the trouble, and the mean gain on a route is at least this
/// many standard errors, which luck gives about one time in thirty.
const MIN_GAIN: f64 = 0.05;
const MIN_STANDARD_ERRORS: f64 = 2.0;
/// It may add none of these, whatever else it mends.
const WORST_KINDS: [Fault; 4] = [Fault::Clip, Fault::Tunnel, Fault::Cut, Fault::Turned];

#[derive(Default)]
pub struct Trouble {
    /// The number of frames with each kind of fault.
    pub frames: BTreeMap<Fault, u32>,
    /// The severity of each route's faults.
    by_route: Vec<f64>,
}

impl Trouble {
    /// All that there is, wherever it is, since a zone may only push it out to its edges.
    pub fn on(routes: &[Route], stage: &Stage, contender: &Contender) -> Result<Self> {
        let faults_on = |route: &Route| {
            let mut faults = Vec::new();
            film(stage, &route.rows, contender, |filmed| {
                faults.extend(&filmed.finding.faults);
            })?;
            Ok(faults)
        };
        let faults: Vec<Vec<Fault>> = routes.par_iter().map(faults_on).collect::<Result<_>>()?;
        let mut trouble = Self::default();
        for of_route in faults {
            trouble
                .by_route
                .push(of_route.iter().map(|fault| fault.severity()).sum());
            for fault in of_route {
                *trouble.frames.entry(fault).or_default() += 1;
            }
        }
        Ok(trouble)
    }

    pub fn route_count(&self) -> usize {
        self.by_route.len()
    }

    pub fn count(&self, fault: Fault) -> u32 {
        self.frames.get(&fault).copied().unwrap_or(0)
    }

    pub fn severity(&self) -> f64 {
        self.by_route.iter().sum()
    }

    pub fn adds_a_worst_kind_to(&self, before: &Self) -> bool {
        WORST_KINDS
            .into_iter()
            .any(|fault| self.count(fault) > before.count(fault))
    }

    /// `before` is on the same routes, so each is compared with itself: a paired t-test.
    pub fn is_clearly_less_than(&self, before: &Self) -> bool {
        let gains: Vec<f64> = before
            .by_route
            .iter()
            .zip(&self.by_route)
            .map(|(before, after)| before - after)
            .collect();
        let count = gains.len() as f64;
        let total: f64 = gains.iter().sum();
        let mean = total / count;
        let variance = gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let standard_error = (variance / count).sqrt();
        total >= MIN_GAIN * before.severity()
            && mean > MIN_STANDARD_ERRORS * standard_error
            && !self.adds_a_worst_kind_to(before)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trouble(by_route: [f64; 6]) -> Trouble {
        Trouble {
            by_route: by_route.into(),
            ..Trouble::default()
        }
    }

    #[test]
    fn a_steady_gain_counts_and_a_lucky_a_tiny_or_a_costly_one_does_not() {
        let before = trouble([10.0, 10.0, 10.0, 10.0, 10.0, 100.0]);
        let mut steady = trouble([6.0, 7.0, 6.0, 8.0, 7.0, 95.0]);
        assert!(steady.is_clearly_less_than(&before));
        assert!(!trouble([12.0, 9.0, 11.0, 10.0, 12.0, 0.0]).is_clearly_less_than(&before));
        assert!(!trouble([9.9, 9.9, 9.9, 9.9, 9.9, 99.9]).is_clearly_less_than(&before));
        steady.frames.insert(Fault::Cut, 1);
        assert!(!steady.is_clearly_less_than(&before));
    }
}
