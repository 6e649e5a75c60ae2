//! Parts that decide where the eye is.

mod arm;
mod best_view;
mod clip;
mod fit_group;
mod free_flight;
mod inputs;
mod inspect;
mod leash;
mod mix;
mod on_board;
mod placed;
mod rail;
mod shoulder;
mod track;

pub use arm::arm;
pub use best_view::best_view;
pub use clip::clip;
pub use fit_group::fit_group;
pub use free_flight::free_flight;
pub use inspect::inspect;
pub use leash::leash;
pub use mix::mix;
pub use on_board::{eyes, mount};
pub use placed::placed;
pub use rail::rail;
pub use shoulder::shoulder;
