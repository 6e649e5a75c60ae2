//! Parts that decide what is filmed.

mod anchor;
mod axes;
mod centres;
mod lag;
mod point;
mod subject;

pub use anchor::anchor;
pub use axes::{axis_lag, axis_lock};
pub(crate) use centres::{GroupSettings, members, middle_of};
pub use centres::{group, pair};
pub use lag::lag;
pub use point::point;
pub use subject::subject;
