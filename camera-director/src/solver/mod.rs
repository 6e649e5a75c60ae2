//! From constraints to a view, in three steps: the best view in open space (`ideal`), a search around it for one that
//! can see (`search`), and the aim that keeps everyone in frame (`framing`).
//!
//! `docs/internals/director-solver.md` derives the maths and lists the invariants.

// Each module uses only those in the groups above its own. Several of them add methods to `Problem`.
mod constraints;
mod setup;

mod problem;
mod solution;

mod geometry;

mod framing;
mod residuals;

mod polish;

mod ideal;
mod inspector;

mod search;

use camera_core::Probe;

use crate::staging::Staging;
pub use constraints::{Constraint, Constraints, Relaxed};
pub(crate) use framing::{MIN_ZOOM, Reframing, SAFE_AREA};
pub(crate) use inspector::{BODY_MARGIN, ViewFilter, any_view};
pub(crate) use problem::Problem;
pub(crate) use search::Search;
pub(crate) use setup::{LogSetup, Setup};
pub use solution::Solution;

impl Staging<'_> {
    /// The best view that can be had. It is finite whatever the constraints, given valid subjects and a valid lens.
    pub fn solve(&self, constraints: &Constraints, probe: &Probe) -> Solution {
        let mut wanted = *constraints;
        let dropped = wanted.drop_invalid();
        let problem = Problem::new(*self, wanted);
        let mut solution = Search::new(&problem, probe).best(&any_view);
        for constraint in dropped.iter() {
            solution.relaxed.insert(constraint);
        }
        solution
    }
}
