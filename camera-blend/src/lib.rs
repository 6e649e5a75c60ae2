//! Decides which cameras are live and how they mix. One [`Manager`] serves one screen.
//!
//! Each frame the highest-priority request wins and fades up on a stack. The blend of that stack is the gameplay view.
//! Shake is added to it, the guard keeps the result out of walls, and a debug camera may mask it all.
//!
//! ```
//! use camera_blend::{Manager, Rig};
//! use camera_core::{CameraType, Context, EmptyWorld, Frame, GameCamera, Pose, Shot, Subject, glam::Vec3};
//!
//! #[derive(Clone)]
//! struct Beside;
//!
//! impl GameCamera for Beside {
//!     fn update(&mut self, cx: &mut Context) -> Shot {
//!         let head = cx.subject.head_or_default(cx.horizon.up());
//!         Shot::new(Pose::looking_at(head + Vec3::X * 3.0, head, cx.horizon.up()), cx.lens)
//!     }
//! }
//!
//! let mut rig = Rig::default();
//! rig.add_camera("beside", &CameraType::new("beside", "Watches from the side.", Beside))?;
//! let mut cameras = Manager::new(rig);
//! cameras.request("beside")?;
//! let view = cameras.update(&Frame::new(0.016, &[Subject::new(1, Vec3::ZERO)]), &EmptyWorld);
//! assert_eq!(view.pose.position.x, 3.0);
//! # Ok::<(), camera_core::Error>(())
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]

mod authored;
mod blend;
mod cameras;
mod comfort;
mod ease;
mod input;
#[cfg(feature = "record")]
mod journal;
mod last_frame;
mod manager;
mod output;
#[cfg(feature = "record")]
mod playback;
mod report;
mod rig;
pub mod save;
mod select;
mod shots;

pub use authored::{
    Driven, Firing, Override, Resume, Sequence, Strength, Trigger, Volume, VolumeShape, Zone,
};
pub use comfort::ComfortOptions;
pub use manager::{Aim, Layer, Manager};
pub use output::Fade;
#[cfg(feature = "record")]
pub use playback::{Playback, Played};
pub use report::Fault;
pub use rig::{BlendRule, Rig, RigCamera, Tuning};
pub use select::Persistent;

use camera_core::{Error, Registry};

/// Adds this crate's one camera type, `fly`. It fails only if that name is taken.
pub fn register(registry: &mut Registry) -> Result<(), Error> {
    registry.register(cameras::fly())
}
