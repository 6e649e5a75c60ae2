//! Parts that decide where the eye looks.

mod along_rail;
mod composer;
mod keep_in_frame;
mod look_around;

pub use along_rail::along_rail;
pub use composer::composer;
pub use keep_in_frame::keep_in_frame;
pub use look_around::look_around;
