use std::f32::consts::{PI, TAU};

/// The same angle, from -π to π.
#[inline]
pub fn wrap_angle(radians: f32) -> f32 {
    if radians.abs() <= PI {
        radians
    } else {
        (radians + PI).rem_euclid(TAU) - PI
    }
}

/// A direction or a turn, in radians, measured from a [`Horizon`](crate::Horizon).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angles {
    /// Anticlockwise seen from above, so positive is to the left. With +Y up, 0 faces -Z; with +Z up, +Y.
    pub yaw: f32,
    /// Positive is up.
    pub pitch: f32,
}

impl Angles {
    /// From radians.
    pub const fn new(yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch }
    }

    /// From degrees.
    pub const fn from_degrees(yaw: f32, pitch: f32) -> Self {
        Self::new(yaw.to_radians(), pitch.to_radians())
    }

    /// Whether neither is NaN or infinite.
    pub fn is_finite(self) -> bool {
        self.yaw.is_finite() && self.pitch.is_finite()
    }
}

impl std::ops::Add for Angles {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.yaw + other.yaw, self.pitch + other.pitch)
    }
}

impl std::ops::Mul<f32> for Angles {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.yaw * factor, self.pitch * factor)
    }
}
