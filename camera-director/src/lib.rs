//! Films exploration, talks and fights by the rules of cinema.
//!
//! The game says who is there and what is happening, as [`Cue`]s. A [`Director`] follows a [`Screenplay`], places each
//! shot where it can see, and returns a request like any other. The shots are camera types, which a game can also ask
//! for itself, and their solver works alone:
//!
//! ```
//! use camera_core::{EmptyWorld, Lens, Probe, Subject, glam::Vec2};
//! use camera_director::{Constraints, Staging};
//!
//! let mut staging = Staging::new(Subject::new(1, [0.0, 0.0, 0.0]), Lens::default());
//! staging.target = Some(Subject::new(2, [0.0, 0.0, -2.0]));
//! let mut wanted = Constraints::default();
//! (wanted.position, wanted.target_x) = (Some(Vec2::new(0.3, 0.3)), Some(-0.3));
//! wanted.line_angle = Some(60f32.to_radians());
//!
//! let solution = staging.solve(&wanted, &Probe::new(&EmptyWorld, &[]));
//! assert!(solution.relaxed.is_empty());
//! ```

mod director;
mod screenplay;
mod shots;
mod sight;
mod solver;
mod trail;

use camera_core::{Error, Registry};

pub use director::{Cue, Director, Edit, Notes, Reason, Refusal};
pub use screenplay::{Screenplay, State};
pub use solver::{Constraint, Constraints, Relaxed, Solution, Staging};

/// Adds `establishing`, `track`, `point_of_view`, `over_shoulder`, `close_shot`, `gun_fight` and `close_fight`.
pub fn register(registry: &mut Registry) -> Result<(), Error> {
    shots::types()
        .into_iter()
        .try_for_each(|camera_type| registry.register(camera_type))
}
