//! Parts that decide the lens and the roll.

mod confine_picture;
mod hand_lens;
mod pixel_snap;
mod plain;
mod sizing;
mod speed_fov;

pub use confine_picture::confine_picture;
pub use hand_lens::hand_lens;
pub use pixel_snap::pixel_snap;
pub use plain::{lens_shift, orthographic, roll};
pub use sizing::{dolly_zoom, zoom_to_size};
pub use speed_fov::speed_fov;

/// Radians. No part makes the vertical field of view wider than this.
const WIDEST_FOV: f32 = 3.0;
