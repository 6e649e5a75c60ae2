//! Situations that players and programmers have reported against other camera systems.
//!
//! A case that depends on the camera runs on every type, but for its rows in
//! [`exemptions`](crate::support::exemptions). The harness checks each frame for clipping and
//! tunnelling, so no case repeats those checks.

mod blend_limits;
mod blend_paths;
mod blends;
mod collision;
mod confinement;
mod control;
mod fades;
mod fights;
mod framing;
mod hands;
mod input;
mod keeping_up;
mod moving_geometry;
mod platforms;
mod priorities;
mod sizes;
mod space;
mod teleports;
mod time;
