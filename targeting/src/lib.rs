//! Chooses and holds a target, with any camera and the game's own ids.
//!
//! A volume that is attached to the view keeps a list of the candidates inside it, and the lock goes to the best of
//! them. Only the lock and its likely successor are checked for line of sight, so the cost in rays doesn't grow with the
//! crowd.
//!
//! ```
//! use camera_core::{EmptyWorld, Lens, Pose, RenderCamera};
//! use targeting::{Candidate, Situation, Targeting};
//!
//! let view = RenderCamera::new(Pose::looking_at([0.0, 2.0, 4.0], [0.0, 1.5, 0.0], [0.0, 1.0, 0.0]), Lens::default());
//! let enemies = [Candidate::new(7, [1.0, 1.2, -5.0]), Candidate::new(8, [0.0, 1.2, -9.0])];
//!
//! let mut targeting = Targeting::default();
//! targeting.activate();
//! targeting.update(&Situation::new(0.016, view, [0.0, 1.5, 0.0], &enemies), &EmptyWorld);
//! assert_eq!(targeting.lock().map(|lock| lock.id), Some(7));
//! ```

mod assist;
mod candidate;
mod event;
mod flick;
mod lock;
mod region;
mod roster;
mod scoring;
mod settings;
mod sight;
mod situation;
mod targeting;

pub use crate::targeting::Targeting;
pub use candidate::Candidate;
pub use event::TargetEvent;
pub use lock::Lock;
pub use region::Region;
pub use scoring::{CustomScoring, Scoring};
pub use situation::Situation;
