//! The harness: a game in miniature, which checks the guard's promise in every frame that it plays.

mod asserts;
mod camera_types;
mod clips;
pub mod exemptions;
mod guard_check;
mod measures;
mod play;
pub mod random_play;
mod saved_game;
mod stage;
mod trial;

pub use asserts::*;
pub use camera_types::*;
pub use clips::*;
pub use guard_check::{Breach, is_guarded};
pub use measures::*;
pub use play::*;
pub use saved_game::{SavedGame, bits_of};
pub use stage::{Stage, between};
pub use trial::*;
