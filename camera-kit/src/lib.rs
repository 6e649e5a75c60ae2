//! A game camera system for any engine, in one dependency: the manager, the stock cameras and rig
//! files.
//!
//! The view never enters a wall, even mid-blend or mid-shake; it doesn't pop; and it feels the same
//! at any frame rate.
//!
//! ```
//! use camera_kit::{DepthRange, EmptyWorld, Frame, LookInput, Manager, Subject};
//!
//! let mut cameras = Manager::new(camera_kit::default_rig());
//!
//! // Each frame, after physics:
//! let subjects = [Subject::new(1, [0.0, 0.0, 0.0])];
//! let frame = Frame::new(1.0 / 60.0, &subjects).with_look(LookInput::from_stick([0.5, 0.0]));
//! cameras.request("follow")?;
//! let view = cameras.update(&frame, &EmptyWorld);
//! let to_clip = view.projection_matrix(DepthRange::OpenGl) * view.view_matrix();
//! # assert!(to_clip.is_finite());
//! # Ok::<(), camera_kit::Error>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `rapier-0-36` | `rapier_0_36::RapierWorld`, a [`World`] over the game's rapier3d colliders |
//! | `triangle-world` | `triangle_world::TriangleWorld`, a [`World`] for a game with no physics engine or a slow one |
//! | `gltf` | `Level`: the triangles, camera animation and markup of a glTF file, or the triangles of an OBJ file |
//! | `record` | `Recorder` and `replay`, to study a camera bug away from the game |
//! | `serde` | `Serialize` and `Deserialize` for [`SavedCameras`](save::SavedCameras), and for plain data such as [`Request`] |
//! | `deterministic` | The same bits on every platform. It switches off glam's SIMD for the whole build |
//! | `csv` | `Track` and `Trace`: what a game did, and what a camera did |
//! | `schema` | `rig_schema`, for text editors, and `editing::catalogue`, for the Blender add-on |

#![cfg_attr(docsrs, feature(doc_cfg))]

mod camera_keys;
mod choice;
pub mod editing;
mod file_error;
mod hot_reload;
#[cfg(feature = "gltf")]
mod level;
mod part_lists;
#[cfg(feature = "csv")]
mod play_track;
mod read_file;
#[cfg(feature = "record")]
mod recording;
mod replace_file;
mod rig_file;
#[cfg(feature = "schema")]
mod schema;
#[cfg(feature = "csv")]
mod sheet;
mod spelling;
mod stock;

pub use camera_blend::save;
pub use camera_blend::{
    Aim, BlendRule, ComfortOptions, Fade, Fault, Firing, Layer, Manager, Override, Persistent,
    Resume, Rig, RigCamera, Sequence, Strength, Trigger, Tuning, Volume, VolumeShape, Zone,
};
pub use camera_collision as collision;
pub use camera_collision::Guarded;
#[cfg(feature = "rapier-0-36")]
pub use camera_collision::rapier_0_36;
#[cfg(feature = "triangle-world")]
pub use camera_collision::triangle_world;
pub use camera_core::{
    AngleLimits, Angles, Blend, BlendCurve, BlendKeys, BlendPath, Budget, CameraType, Clip,
    ClipSample, CommonSettings, Context, Curve, DebugRole, DebugShape, DebugShapes, DepthRange,
    EmptyWorld, Error, Event, Filter, FixedStep, Frame, Frustum, GameCamera, GuardPolicy, Handover,
    Hit, Horizon, Interpolation, KeyKind, Keys, Lens, LookInput, Marker, Mode, Motion, Name,
    NameKind, Overlap, Pose, Probe, Property, Ray, Registry, RenderCamera, Request, Role, Screen,
    Setting, SettingType, Settings, SettingsGroup, Shot, Spline, Spring, Steering, Subject,
    Surface, Sweep, Tier, Unit, Value, Viewport, Warp, World, choices, glam, settings, smoothstep,
    wrap_angle,
};
pub use camera_director as director;
pub use camera_rigs::PlatformerZones;
pub use targeting;

#[cfg(feature = "record")]
pub use camera_blend::{Playback, Played};
pub use file_error::FileError;
pub use hot_reload::HotReload;
#[cfg(feature = "gltf")]
pub use level::{Level, LevelOptions, Mover, Units};
#[cfg(feature = "record")]
pub use recording::{RECORDING_VERSION, Recorder, StreamRecorder, replay, replay_from};
#[doc(hidden)]
pub use replace_file::replace_file;
#[doc(hidden)]
pub use rig_file::read_rig_text;
pub use rig_file::{
    RIG_VERSION, load_rig, parse_rig, rig_from_bytes, save_settings, write_rig, write_zone,
};
#[cfg(feature = "schema")]
pub use schema::rig_schema;
#[cfg(feature = "csv")]
pub use sheet::{Trace, TraceRow, Track, TrackRow};
pub use stock::{default_rig, stock_registry};

/// Making cameras from parts, and driving their settings.
///
/// These names are kept out of the crate's root, where they could clash with a game's own.
pub mod parts {
    pub use camera_blend::Driven;
    pub use camera_core::parts::{
        Ability, ArmLayout, Carry, Draft, InputSettings, LastDraft, Memory, NamedPoint, Names,
        Part, PartSettings, PartType, PointOfInterest, RailPosition, Stage,
    };
    pub use camera_core::{Condition, Polygon, ops};
    /// The stock parts, and the tools that they are made with.
    pub use camera_parts as stock;
}

/// Compiles and runs the Rust in the README and the manual.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[cfg_attr(feature = "rapier-0-36", doc = include_str!("../../docs/first-camera.md"))]
#[cfg_attr(feature = "triangle-world", doc = include_str!("../../docs/collision.md"))]
#[doc = include_str!("../../docs/concepts.md")]
#[doc = include_str!("../../docs/cameras.md")]
#[doc = include_str!("../../docs/own-camera.md")]
#[doc = include_str!("../../docs/director.md")]
#[doc = include_str!("../../docs/recipes.md")]
#[doc = include_str!("../../docs/screens.md")]
#[cfg_attr(feature = "rapier-0-36", doc = include_str!("../../docs/targeting.md"))]
#[cfg_attr(feature = "gltf", doc = include_str!("../../docs/zones.md"))]
struct Manual;
