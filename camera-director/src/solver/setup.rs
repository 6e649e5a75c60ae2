//! The eye's position in spherical coordinates about the subject's head.

use camera_core::glam::Vec3;
use camera_core::{Angles, Horizon, ops, wrap_angle};

use crate::componentwise::impl_componentwise_ops;

/// Radians of elevation or pitch. Any steeper and the yaw would be unsteady.
pub(super) const MAX_PITCH: f32 = 1.5;
/// Metres. Within these bounds, every product and quotient of a distance is finite.
const MIN_DISTANCE: f32 = 0.01;
const MAX_DISTANCE: f32 = 1e4;

/// Where the eye is, as seen from the subject's head, in radians and metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub yaw: f32,
    pub elevation: f32,
    pub distance: f32,
}

impl Setup {
    /// Clamps the elevation and the distance to their bounds.
    pub(crate) fn new(yaw: f32, elevation: f32, distance: f32) -> Self {
        Self {
            yaw,
            elevation: elevation.clamp(-MAX_PITCH, MAX_PITCH),
            distance: distance.clamp(MIN_DISTANCE, MAX_DISTANCE),
        }
    }

    /// The setup of an eye that is at `offset` from the head.
    pub(crate) fn from_offset(horizon: &Horizon, offset: Vec3) -> Self {
        let angles = horizon.angles_toward(offset);
        Self::new(angles.yaw, angles.pitch, offset.length())
    }

    /// From the head to the eye, in world space.
    pub(crate) fn offset(&self, horizon: &Horizon) -> Vec3 {
        let rotation = horizon.rotation(Angles::new(self.yaw, self.elevation));
        rotation * Vec3::NEG_Z * self.distance
    }

    /// The same direction at another distance, which is not clamped.
    pub(crate) fn with_distance(self, distance: f32) -> Self {
        Self { distance, ..self }
    }

    pub(super) fn is_finite(&self) -> bool {
        (self.yaw + self.elevation + self.distance).is_finite()
    }
}

/// A [`Setup`] with the logarithm of its distance, or the difference between two of those.
///
/// Setups are damped and optimised in this form. Equal steps change the subject's size by equal ratios, and no step
/// can take the eye through the head.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LogSetup {
    pub yaw: f32,
    pub elevation: f32,
    pub log_distance: f32,
}

impl_componentwise_ops!(LogSetup {
    yaw,
    elevation,
    log_distance
});

impl LogSetup {
    pub(crate) const ZERO: Self = Self {
        yaw: 0.0,
        elevation: 0.0,
        log_distance: 0.0,
    };

    /// A turn of one radian about the vertical.
    pub(crate) const UNIT_YAW: Self = Self {
        yaw: 1.0,
        ..Self::ZERO
    };

    pub(crate) fn from_setup(setup: Setup) -> Self {
        Self {
            yaw: setup.yaw,
            elevation: setup.elevation,
            log_distance: ops::ln(setup.distance),
        }
    }

    pub(crate) fn to_setup(self) -> Setup {
        Setup::new(self.yaw, self.elevation, self.distance())
    }

    /// Metres, not clamped.
    pub(crate) fn distance(self) -> f32 {
        ops::exp(self.log_distance)
    }

    /// The difference that leads from this to `other`, with the yaw going the short way round.
    pub(crate) fn step_to(self, other: Self) -> Self {
        let mut step = other - self;
        step.yaw = wrap_angle(step.yaw);
        step
    }

    /// The size of a difference, in which a radian counts as much as a unit of the logarithm. For a small one, that is
    /// how far the eye moves over its distance.
    pub(crate) fn length(self) -> f32 {
        self.to_vector().length()
    }

    /// As a column of three unknowns, for linear algebra.
    pub(super) fn to_vector(self) -> Vec3 {
        Vec3::new(self.yaw, self.elevation, self.log_distance)
    }

    pub(super) fn from_vector(vector: Vec3) -> Self {
        Self {
            yaw: vector.x,
            elevation: vector.y,
            log_distance: vector.z,
        }
    }
}
