//! The plain data that designers and scripts write, and that a [`Rig`](crate::Rig) holds.
//!
//! Nothing here knows of the rig or of the stages. The rig checks these as they are added, and the
//! stages act on them.

mod blend_limits;
mod driven;
mod look;
mod overrides;
mod sequence;
mod shake;
mod volume;
mod zone;

pub(crate) use blend_limits::BlendLimits;
pub(crate) use driven::BuiltIn;
pub use driven::Driven;
pub(crate) use look::LookSettings;
pub use overrides::Override;
pub use sequence::{Resume, Sequence};
pub(crate) use shake::{Shake, ShakeSettings, offset_from_start, shortest_turn};
pub(crate) use volume::Body;
pub use volume::{Volume, VolumeShape};
pub use zone::{Firing, Strength, Trigger, Zone};
