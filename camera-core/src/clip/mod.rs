//! Authored camera animation.

mod keys;

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use crate::{Lens, Pose};
use keys::TimeSpan;
pub use keys::{KeyKind, Keys};

/// Metres. It stands for a near plane of 0, which an orthographic camera may have and a lens may not.
const NEAREST_PLANE: f32 = 1e-3;

/// What a channel of a [`Clip`] animates.
///
/// The camera may hang from a chain of parents. The number in a transform is the node's depth in that chain: 0 is the
/// outermost, and the camera is the deepest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Property {
    /// Metres from its parent.
    Translation(u8),
    /// A quaternion.
    Rotation(u8),
    /// A factor on each axis. It moves the node's children, and doesn't change the lens.
    Scale(u8),
    /// The vertical field of view, in radians.
    FovY,
    /// Half the height of an orthographic view, in metres.
    HalfHeight,
    /// The near plane, in metres.
    Near,
    /// The far plane, in metres.
    Far,
    /// The distance that is in focus, in metres.
    FocusDistance,
    /// The f-number.
    Aperture,
}

impl Property {
    /// The depth of the node that it transforms; `None` for a property of the lens.
    fn node_depth(self) -> Option<u8> {
        match self {
            Self::Translation(depth) | Self::Rotation(depth) | Self::Scale(depth) => Some(depth),
            _ => None,
        }
    }
}

/// A camera's pose and lens over time. Clones share their keys.
///
/// ```
/// use camera_core::{Clip, KeyKind, Keys, Lens, Property};
///
/// let path = Keys::new(KeyKind::Linear, &[0.0, 2.0], &[[0.0, 1.0, 5.0], [4.0, 1.0, 5.0]])?;
/// let clip = Clip::new([(Property::Translation(0), path)]);
/// assert_eq!(clip.sample(0.5, Lens::default()).pose.position.x, 1.0);
/// # Ok::<(), camera_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Stored", into = "Stored")
)]
pub struct Clip {
    channels: Arc<[(Property, Keys)]>,
    /// The camera's depth in its chain of parents.
    camera_depth: u8,
    /// The time on the keys' clock at which the clip starts.
    start: f32,
    duration: f32,
    anchor: Pose,
}

/// A moment of a [`Clip`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipSample {
    /// Relative to the clip's anchor.
    pub pose: Pose,
    /// The lens.
    pub lens: Lens,
}

impl Clip {
    /// A clip that runs from the first key of any changing channel to the last, anchored at the origin. Where two
    /// channels have the same property, the later wins.
    pub fn new(channels: impl IntoIterator<Item = (Property, Keys)>) -> Self {
        let channels: Arc<[_]> = channels.into_iter().collect();
        let spans = channels.iter().filter_map(|(_, keys)| keys.span());
        let span = spans.reduce(TimeSpan::union).unwrap_or_default();
        let depths = channels
            .iter()
            .filter_map(|(property, _)| property.node_depth());
        let camera_depth = depths.max().unwrap_or(0);
        Self {
            channels,
            camera_depth,
            start: span.start,
            duration: span.end - span.start,
            anchor: Pose::default(),
        }
    }

    /// This clip, as authored around an anchor that stood at `anchor`. Played at another, the whole clip moves with it.
    #[must_use]
    pub fn with_anchor(self, anchor: Pose) -> Self {
        Self { anchor, ..self }
    }

    /// Where its anchor stood when it was authored.
    pub fn anchor(&self) -> Pose {
        self.anchor
    }

    /// Seconds from start to end.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// The clip `time` seconds after its start. Whatever it doesn't animate is as in `lens`, and so is everything if
    /// the result would be no lens at all.
    pub fn sample(&self, time: f32, lens: Lens) -> ClipSample {
        let key_time = self.start + time;
        let animated = self.animate_lens(lens, key_time);
        ClipSample {
            pose: self.pose_from_anchor(key_time),
            lens: if animated.is_valid() { animated } else { lens },
        }
    }

    /// Whether a step key makes the pose jump between two times.
    pub fn jumps(&self, from: f32, to: f32) -> bool {
        let moves = |property: &Property| {
            matches!(property, Property::Translation(_) | Property::Rotation(_))
        };
        self.channels.iter().any(|(property, keys)| {
            moves(property) && keys.jumps(self.start + from, self.start + to)
        })
    }

    fn animate_lens(&self, mut lens: Lens, key_time: f32) -> Lens {
        for (property, keys) in self.channels.iter() {
            let number = || keys.at(key_time).x;
            match property {
                Property::FovY => lens = lens.with_fov_y(number()),
                Property::HalfHeight => lens = lens.with_height(2.0 * number()),
                Property::Near if number() == 0.0 => lens.near = NEAREST_PLANE,
                Property::Near => lens.near = number(),
                Property::Far => lens.far = number(),
                Property::FocusDistance => lens.focus_distance = number(),
                Property::Aperture => lens.aperture = number(),
                Property::Translation(_) | Property::Rotation(_) | Property::Scale(_) => {}
            }
        }
        lens
    }

    fn pose_from_anchor(&self, key_time: f32) -> Pose {
        let mut camera_to_world = Affine3A::IDENTITY;
        for depth in 0..=self.camera_depth {
            camera_to_world *= self.node_to_parent(depth, key_time);
        }
        let in_world = Pose::from_matrix(camera_to_world.into());
        let position = self.anchor.to_local(in_world.position);
        let rotation = self.anchor.rotation.conjugate() * in_world.rotation;
        Pose::new(position, rotation.normalize())
    }

    fn node_to_parent(&self, depth: u8, key_time: f32) -> Affine3A {
        let vector = |keys: &Keys| keys.at(key_time).truncate();
        let scale = self
            .keys_of(Property::Scale(depth))
            .map_or(Vec3::ONE, vector);
        let rotation = self
            .keys_of(Property::Rotation(depth))
            .map_or(Quat::IDENTITY, |keys| keys.rotation_at(key_time));
        let translation = self
            .keys_of(Property::Translation(depth))
            .map_or(Vec3::ZERO, vector);
        Affine3A::from_scale_rotation_translation(scale, rotation, translation)
    }

    /// The keys of the last channel that animates a property.
    fn keys_of(&self, wanted: Property) -> Option<&Keys> {
        let (_, keys) = self
            .channels
            .iter()
            .rfind(|(property, _)| *property == wanted)?;
        Some(keys)
    }
}

/// As it is serialised.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Stored(Vec<(Property, Keys)>, Pose);

#[cfg(feature = "serde")]
impl From<Clip> for Stored {
    fn from(value: Clip) -> Self {
        Self(value.channels.to_vec(), value.anchor)
    }
}

#[cfg(feature = "serde")]
impl From<Stored> for Clip {
    fn from(Stored(channels, anchor): Stored) -> Self {
        Self::new(channels).with_anchor(anchor)
    }
}
