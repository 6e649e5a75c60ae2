use glam::{Mat3, Mat4, Quat, Vec3};

use crate::Horizon;
use crate::math::in_range;

/// How far from 1 a rotation's squared length may be. It is loose, so that rounded numbers from a file pass.
const UNIT_TOLERANCE: f32 = 0.01;

/// A place and an orientation in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// Metres.
    pub position: Vec3,
    /// Turns -Z to the view direction and +Y to the top of the screen.
    pub rotation: Quat,
}

impl Pose {
    /// A pose from a position and a unit quaternion.
    #[inline]
    pub fn new(position: impl Into<Vec3>, rotation: Quat) -> Self {
        Self {
            position: position.into(),
            rotation,
        }
    }

    /// A pose at `eye` that looks at `target` with no roll. Straight up, straight down and a target at the eye all
    /// give a yaw of zero.
    pub fn looking_at(eye: impl Into<Vec3>, target: impl Into<Vec3>, up: impl Into<Vec3>) -> Self {
        let position = eye.into();
        let horizon = Horizon::new(up);
        let angles = horizon.angles_toward(target.into() - position);
        Self::new(position, horizon.rotation(angles))
    }

    /// The pose of a transform without its scale and shear: the view direction exactly, and up as nearly as it can be.
    pub fn from_matrix(matrix: Mat4) -> Self {
        let back = matrix.z_axis.truncate().normalize_or(Vec3::Z);
        let rough_up = matrix.y_axis.truncate();
        let right = rough_up
            .cross(back)
            .normalize_or(back.any_orthonormal_vector());
        let up = back.cross(right);
        let rotation = Quat::from_mat3(&Mat3::from_cols(right, up, back));
        Self::new(matrix.w_axis.truncate(), rotation.normalize())
    }

    /// The view direction.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// Toward the right of the screen.
    #[inline]
    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    /// Toward the top of the screen.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// Takes a point from this pose's space to the world's.
    #[inline]
    pub fn to_world(&self, local: impl Into<Vec3>) -> Vec3 {
        self.position + self.rotation * local.into()
    }

    /// Takes a point from the world's space to this pose's.
    #[inline]
    pub fn to_local(&self, world: impl Into<Vec3>) -> Vec3 {
        self.rotation.conjugate() * (world.into() - self.position)
    }

    /// Whether the position is finite and the rotation is a unit quaternion.
    #[inline]
    pub fn is_valid(&self) -> bool {
        let is_unit = (self.rotation.length_squared() - 1.0).abs() < UNIT_TOLERANCE;
        in_range(self.position) && is_unit
    }
}

/// A half-line in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

impl Ray {
    /// The point `distance` metres along.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// How far along the ray's line it comes closest to `point`; negative if that is behind the origin.
    pub fn distance_abreast(&self, point: Vec3) -> f32 {
        (point - self.origin).dot(self.direction)
    }
}
