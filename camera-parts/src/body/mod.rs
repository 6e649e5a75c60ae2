//! Parts that decide where the eye is.

mod arm;
mod clip;
mod fit_group;
mod leash;
mod on_board;
mod placed;
mod rail;
mod shoulder;
mod track;

pub use arm::arm;
pub use clip::clip;
pub use fit_group::fit_group;
pub use leash::leash;
pub use on_board::{eyes, mount};
pub use placed::placed;
pub use rail::rail;
pub use shoulder::shoulder;
