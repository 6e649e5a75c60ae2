//! Parts that decide where the eye looks.

mod along_rail;
mod composer;
mod look_around;

pub use along_rail::along_rail;
pub use composer::composer;
pub use look_around::look_around;
