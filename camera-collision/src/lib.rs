//! Keeps cameras out of walls, in two layers.
//!
//! A camera resolves its own collision with a [`Pivot`] and a [`Boom`], which look ahead so that it
//! moves early and gently. After blends and shake, the [`Guard`] has the last word. All of them ask
//! a [`World`](camera_core::World); the `rapier-0-36` feature provides one over rapier3d, and
//! `triangle-world` one that needs no physics engine.
//!
//! ```
//! use camera_collision::{Guard, GuardInput};
//! use camera_core::{EmptyWorld, Lens, Probe, glam::Vec3};
//!
//! let mut guard = Guard::default();
//! let eye = Vec3::new(0.0, 2.5, 4.0);
//! let subject = Vec3::new(0.0, 1.5, 0.0);
//! let input = GuardInput::new(eye, Lens::default(), subject, 0.016);
//! let safe = guard.update(&Probe::new(&EmptyWorld, &[]), &input);
//! assert_eq!(safe.eye, eye);
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]

mod boom;
pub mod convex;
pub mod grid;
mod guard;
mod pivot;
#[cfg(feature = "rapier-0-36")]
pub mod rapier_0_36;
mod sphere_cast;
#[cfg(test)]
mod test_world;
pub mod triangle;
#[cfg(feature = "triangle-world")]
pub mod triangle_world;

pub use boom::{Arm, Boom, BoomSettings, PlannedArm, PlannedBoom, Reach};
pub use guard::{Guard, GuardInput, Guarded, clearance, lens_that_fits};
pub use pivot::{Pivot, PivotSettings, damping_in_frame, reachable};
