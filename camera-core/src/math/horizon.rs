use glam::{Quat, Vec3};

use super::angles::Angles;
use crate::ops;

/// Two unit vectors for up are the same if they differ by no more than this on each axis, which is only rounding.
const SAME_UP: f32 = 1e-6;
/// Radians from the vertical within which a direction's yaw would be only rounding.
const VERTICAL: f32 = 1e-6;
/// Radians from the vertical within which the top of the screen gives a more precise yaw than the view direction.
const NEAR_VERTICAL: f32 = 0.01;

/// Which way is up, and which way is a yaw of zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Stored", into = "Stored")
)]
pub struct Horizon {
    /// Turns +Y to up.
    basis: Quat,
    /// Kept because nearly every step of a frame asks for it.
    up: Vec3,
}

impl Default for Horizon {
    /// With +Y up.
    fn default() -> Self {
        Self {
            basis: Quat::IDENTITY,
            up: Vec3::Y,
        }
    }
}

impl Horizon {
    /// The horizon for `up`, which need not be a unit vector. Zero is taken as +Y.
    #[inline]
    pub fn new(up: impl Into<Vec3>) -> Self {
        Self::default().tilted_to(up)
    }

    /// This horizon, tilted the least that gives it a new up. Headings carry over, so walking around a planet has no
    /// poles.
    #[must_use]
    #[inline]
    pub fn tilted_to(self, up: impl Into<Vec3>) -> Self {
        let up = up.into();
        if up == self.up {
            self
        } else {
            self.tilted_to_other(up)
        }
    }

    fn tilted_to_other(self, up: Vec3) -> Self {
        let from = self.up();
        let to = up.normalize_or(Vec3::Y);
        if from.abs_diff_eq(to, SAME_UP) {
            return self;
        }
        // Not `Quat::from_rotation_arc`, which rounds the small turn of a single frame to nothing.
        let cross = from.cross(to);
        let axis = cross.normalize_or(self.basis * Vec3::Z);
        let angle = ops::atan2(cross.length(), from.dot(to));
        let tilt = Quat::from_axis_angle(axis, angle);
        Self::from_basis((tilt * self.basis).normalize())
    }

    fn from_basis(basis: Quat) -> Self {
        Self {
            basis,
            up: basis * Vec3::Y,
        }
    }

    /// The unit vector that points up.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.up
    }

    /// The orientation that looks along `angles` with no roll.
    #[inline]
    pub fn rotation(&self, angles: Angles) -> Quat {
        self.basis * Quat::from_rotation_y(angles.yaw) * Quat::from_rotation_x(angles.pitch)
    }

    /// The level unit vector at a yaw.
    #[inline]
    pub fn heading(&self, yaw: f32) -> Vec3 {
        let (sin, cos) = ops::sin_cos(yaw);
        self.basis * Vec3::new(-sin, 0.0, -cos)
    }

    /// The angles of a direction. Straight up, straight down and zero have a yaw of zero.
    pub fn angles_toward(&self, direction: Vec3) -> Angles {
        let local = self.basis.conjugate() * direction;
        let level = ops::hypot(local.x, local.z);
        let yaw = if level > VERTICAL * local.y.abs() {
            ops::atan2(-local.x, -local.z)
        } else {
            0.0
        };
        Angles::new(yaw, ops::atan2(local.y, level))
    }

    /// The angles of an orientation. Unlike those of its direction, they keep their yaw when it looks straight down.
    pub fn angles_of(&self, rotation: Quat) -> Angles {
        let local = self.basis.conjugate() * rotation;
        let forward = local * Vec3::NEG_Z;
        let top = local * Vec3::Y;
        let level = ops::hypot(forward.x, forward.z);
        // Near the vertical, the top of the screen points ahead when looking down, and behind when looking up.
        let ahead = if level > NEAR_VERTICAL {
            forward
        } else {
            top * -forward.y
        };
        let yaw = ops::atan2(-ahead.x, -ahead.z);
        let pitch = ops::atan2(forward.y, level);
        Angles::new(yaw, pitch)
    }

    /// `vector` without its vertical component.
    #[inline]
    pub fn level(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.up())
    }
}

/// A horizon as it is serialised: its basis.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Stored(Quat);

#[cfg(feature = "serde")]
impl From<Horizon> for Stored {
    fn from(horizon: Horizon) -> Self {
        Self(horizon.basis)
    }
}

#[cfg(feature = "serde")]
impl From<Stored> for Horizon {
    fn from(Stored(basis): Stored) -> Self {
        if basis.is_normalized() {
            Self::from_basis(basis)
        } else {
            Self::default()
        }
    }
}
