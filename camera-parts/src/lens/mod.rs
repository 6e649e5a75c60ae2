//! Parts that decide the lens and the roll.

mod plain;
mod sizing;
mod speed_fov;

pub use plain::{lens_shift, orthographic, roll};
pub use sizing::{dolly_zoom, zoom_to_size};
pub use speed_fov::speed_fov;

/// Radians. No part makes the vertical field of view wider than this.
const WIDEST_FOV: f32 = 3.0;
