//! Authored camera animation.

mod keys;

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use crate::{Lens, Pose};
pub use keys::{KeyKind, Keys};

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
    deepest: u8,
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
        let (start, end) = spans
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default();
        let depths = channels.iter().filter_map(|(property, _)| match property {
            Property::Translation(depth) | Property::Rotation(depth) | Property::Scale(depth) => {
                Some(*depth)
            }
            _ => None,
        });
        let deepest = depths.max().unwrap_or(0);
        Self {
            channels,
            deepest,
            start,
            duration: end - start,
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
        let time = self.start + time;
        let mut animated = lens;
        for (property, keys) in self.channels.iter() {
            match property {
                Property::FovY => animated = animated.with_fov_y(keys.at(time).x),
                Property::HalfHeight => animated = animated.with_height(2.0 * keys.at(time).x),
                Property::Near => animated.near = keys.at(time).x,
                Property::Far => animated.far = keys.at(time).x,
                Property::FocusDistance => animated.focus_distance = keys.at(time).x,
                Property::Aperture => animated.aperture = keys.at(time).x,
                _ => {}
            }
        }
        let placed = (0..=self.deepest).fold(Affine3A::IDENTITY, |parent, depth| {
            parent * self.node(depth, time)
        });
        let Pose { position, rotation } = Pose::from_matrix(placed.into());
        let pose = Pose::new(
            self.anchor.to_local(position),
            (self.anchor.rotation.conjugate() * rotation).normalize(),
        );
        ClipSample {
            pose,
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

    fn node(&self, depth: u8, time: f32) -> Affine3A {
        let keys = |wanted: Property| {
            self.channels
                .iter()
                .rfind(|(property, _)| *property == wanted)
                .map(|(_, keys)| keys)
        };
        Affine3A::from_scale_rotation_translation(
            keys(Property::Scale(depth)).map_or(Vec3::ONE, |keys| keys.at(time).truncate()),
            keys(Property::Rotation(depth)).map_or(Quat::IDENTITY, |keys| keys.rotation_at(time)),
            keys(Property::Translation(depth)).map_or(Vec3::ZERO, |keys| keys.at(time).truncate()),
        )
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
    fn from(stored: Stored) -> Self {
        Self::new(stored.0).with_anchor(stored.1)
    }
}
