#![cfg_attr(feature = "avian-0-7", doc = include_str!("../README.md"))]
#![cfg_attr(
    not(feature = "avian-0-7"),
    doc = "Game cameras for Bevy. Add [`CameraKitPlugin`], give the player [`FilmedPlayer`] and the camera [`PlayerCamera`]."
)]

mod complaints;
mod controls;
mod events;
mod fades;
mod film;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "gltf")]
mod markup;
mod physics;
mod players;
mod plugin;
mod requests;
mod rig;
mod screen;
mod space;
mod spawn_order;
mod split_screen;
mod subjects;
mod view;
mod zones;

/// The engine-neutral cameras. Its vectors are of another glam than Bevy's, and cross as arrays.
pub use camera_kit;

pub use controls::{CameraButton, CameraControls, GamepadChoice, MouseLook, PointerOverUi};
pub use events::CameraMessage;
pub use fades::Faded;
#[cfg(feature = "gizmos")]
pub use gizmos::ShowProbes;
#[cfg(feature = "gltf")]
pub use markup::CameraMarkup;
#[cfg(feature = "avian-0-7")]
pub use physics::avian::{Avian, AvianColliders};
pub use physics::meshes::{MeshColliders, Meshes};
#[cfg(feature = "bevy-rapier-0-36")]
pub use physics::rapier::{Rapier, RapierColliders};
pub use physics::{AimPoint, CameraLayers, CameraSurface, CameraWorld, Physics, Surfaces};
pub use players::Films;
pub use plugin::{CameraControlSystems, CameraKitPlugin, CameraKitSystems};
pub use requests::{CameraRequest, FallbackCamera, RequestTier};
pub use rig::{CameraRig, RigAsset};
pub use screen::{Cameras, PlayerCamera};
pub use space::WorldScale;
pub use split_screen::SplitScreen;
pub use subjects::{AutoSize, Filmed, FilmedPlayer, FixedStepSmoothing, Riding};
pub use view::{DriveFocus, LensProjection, SeamlessProjection};
pub use zones::{CameraZone, ZoneFiring, ZoneOverride, ZoneShape};
