//! Cameras for running and jumping.

mod follow_2d;
mod pitfall;
mod platformer;
mod side_scroll;
mod swing;

pub(crate) use follow_2d::follow_2d;
pub(crate) use pitfall::pitfall;
pub(crate) use platformer::platformer;
pub(crate) use side_scroll::side_scroll;
pub(crate) use swing::swing;
