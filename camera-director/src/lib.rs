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
//! wanted.position = Some(Vec2::new(0.3, 0.3));
//! wanted.target_x = Some(-0.3);
//! wanted.line_angle = Some(60f32.to_radians());
//!
//! let solution = staging.solve(&wanted, &Probe::new(&EmptyWorld, &[]));
//! assert!(solution.relaxed.is_empty());
//! ```

// Each module uses only those in the groups above its own.
mod componentwise;
mod crowd;
mod staging;
mod trail;

mod sight;

mod solver;

mod screenplay;
mod shots;

mod director;

mod crew;

use camera_core::{Error, Registry};

pub use crew::crew;
pub use director::{Cue, Director, Edit, MOODS, Notes, Reason, Refusal};
pub use screenplay::{Screenplay, State};
pub use solver::{Constraint, Constraints, Relaxed, Solution};
pub use staging::Staging;

/// Adds `establishing`, `track`, `point_of_view`, `over_shoulder`, `close_shot`, `gun_fight` and `close_fight`.
pub fn register(registry: &mut Registry) -> Result<(), Error> {
    for camera_type in shots::types() {
        registry.register(camera_type)?;
    }
    Ok(())
}
