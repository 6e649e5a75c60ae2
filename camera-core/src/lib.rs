//! The vocabulary of game cameras, and the maths that they need: springs, curves, splines and angles.
//!
//! A game describes each [`Frame`], a [`GameCamera`] proposes a [`Shot`] for it after asking the [`World`] what is in
//! the way, and the renderer draws from a [`RenderCamera`]. Nothing here does I/O or reads a clock, and the same
//! inputs give the same bits.
//!
//! Units are metres, seconds and radians, right-handed, looking down -Z. Only [`Settings`] use degrees, because people
//! write them.
//!
//! ```
//! use camera_core::{DepthRange, Lens, Pose, RenderCamera, glam::Vec3};
//!
//! let pose = Pose::looking_at([0.0, 2.0, 5.0], Vec3::ZERO, Vec3::Y);
//! let camera = RenderCamera::new(pose, Lens::perspective(60f32.to_radians()));
//! let to_clip = camera.projection_matrix(DepthRange::ZeroToOne) * camera.view_matrix();
//! assert!(to_clip.project_point3(Vec3::ZERO).truncate().length() < 1e-5);
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]

mod ability;
mod blend;
mod blend_keys;
mod budget;
mod camera;
mod camera_type;
mod clip;
mod context;
mod debug;
mod error;
mod event;
mod frame;
mod ignored;
mod landmarks;
mod math;
mod name;
pub mod parts;
mod probe;
mod registry;
mod request;
mod screen;
mod settings;
mod steering;
mod subject;
mod view;
mod world;

pub use glam;

pub use blend::{Blend, BlendCurve, BlendPath};
pub use blend_keys::BlendKeys;
pub use budget::Budget;
pub use camera::{CloneCamera, GameCamera, GuardPolicy, Handover, Shot, Warp};
pub use camera_type::CameraType;
pub use clip::{Clip, ClipSample, KeyKind, Keys, Property};
pub use context::Context;
pub use debug::{DebugRole, DebugShape, DebugShapes};
pub use error::{Error, NameKind};
pub use event::Event;
pub use frame::{Frame, LookInput, Mode};
pub use ignored::IgnoredIds;
pub use math::angles::{Angles, wrap_angle};
pub use math::curve::Curve;
pub use math::fixed_step::FixedStep;
pub use math::horizon::Horizon;
pub use math::limits::AngleLimits;
pub use math::ops;
pub use math::polygon::Polygon;
pub use math::spline::Spline;
pub use math::spring::{Spring, SpringValue};
pub use math::{smoothstep, soft_limit};
pub use name::Name;
pub use probe::Probe;
pub use registry::Registry;
pub use request::{Request, Tier};
pub use screen::Screen;
pub use settings::{
    CommonSettings, Condition, Interpolation, Setting, SettingType, Settings, SettingsGroup, Unit,
    Value,
};
pub use steering::Steering;
pub use subject::{Motion, Role, Subject};
pub use view::frustum::Frustum;
pub use view::lens::{DepthRange, Lens};
pub use view::marker::Marker;
pub use view::pose::{Pose, Ray};
pub use view::render::RenderCamera;
pub use view::stereo::ZeroPlane;
pub use view::viewport::Viewport;
pub use world::{EmptyWorld, Filter, Hit, Overlap, Surface, Sweep, World};

use parts::{Ability, NamedPoint, PartType, PointOfInterest, Stage};
