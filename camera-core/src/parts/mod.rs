//! Cameras that are lists of parts.
//!
//! A [`Part`] does one thing to a [`Draft`] of the shot. One runner takes any list of them through
//! a frame: `docs/internals/parts.md` has its rules.
//!
//! These names are kept out of the crate's root, where they could clash with a game's own.

mod carry;
mod draft;
mod inputs;
mod list;
mod memory;
mod part;
mod part_type;
mod runner;

pub use crate::ability::Ability;
pub use crate::landmarks::{NamedPoint, PointOfInterest};
pub use crate::settings::Names;
pub use carry::Carry;
pub use draft::{ArmLayout, Draft, LastDraft, RailPosition};
pub use inputs::InputSettings;
pub(crate) use list::PartList;
pub use memory::Memory;
pub use part::{Part, PartSettings, Stage};
pub use part_type::PartType;
pub(crate) use runner::Runner;
