//! The C interface of camera-kit, which the npm package also calls. It converts and checks, and has no camera logic.
//!
//! `include/camera_kit.h` is made from these files, comments included, by `cargo xtask api --add`.
//!
//! # Safety
//!
//! Every function has the same contract: a pointer is null, or points at what its type and its `size` or count say, for
//! the length of the call. `pointers` is the only module that follows one.

#![allow(clippy::missing_safety_doc, unsafe_op_in_unsafe_fn)]

mod callbacks;
mod cameras;
mod director;
mod effects;
mod files;
mod frame;
mod gameplay;
mod handles;
mod pointers;
mod requests;
mod script;
mod settings;
mod space;
mod status;
mod targeting;
mod view;
#[cfg(target_family = "wasm")]
mod wasm;
mod world;

// These constants are indices into tables here, so only the header's users name them.
pub use callbacks::{CK_SURFACE_CAMERA_BLOCKER, CK_SURFACE_SEE_THROUGH};
pub use frame::{CK_ROLE_ACTOR, CK_ROLE_PLAYER, CK_ROLE_TARGET};
pub use requests::{
    CK_TIER_CINEMATIC, CK_TIER_DEFAULT, CK_TIER_DESIGNER, CK_TIER_GAME, CK_TIER_SPECIAL,
};
pub use space::{
    CK_AXES_LEFT_HANDED_Y_UP, CK_AXES_LEFT_HANDED_Z_UP, CK_AXES_RIGHT_HANDED_Y_UP,
    CK_AXES_RIGHT_HANDED_Z_UP,
};
pub use world::{CK_DEPTH_OPENGL, CK_DEPTH_REVERSED_INFINITE, CK_DEPTH_ZERO_TO_ONE};
