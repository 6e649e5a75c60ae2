//! Vectors, and their conversion between the game's axes and units and the libraries'.

use camera_kit::Pose;
use camera_kit::glam::{Mat3, Mat4, Quat, Vec2, Vec3};

use crate::status::{Failure, Outcome, choose};

/// Right-handed: +X is right, +Y up and -Z ahead, as in glTF, Godot and three.js.
pub const CK_AXES_RIGHT_HANDED_Y_UP: u32 = 0;
/// Left-handed: +X is right, +Y up and +Z ahead, as in Unity.
pub const CK_AXES_LEFT_HANDED_Y_UP: u32 = 1;
/// Right-handed: +X is right, +Z up and +Y ahead, as in Blender.
pub const CK_AXES_RIGHT_HANDED_Z_UP: u32 = 2;
/// Left-handed: +Y is right, +Z up and +X ahead, as in Unreal.
pub const CK_AXES_LEFT_HANDED_Z_UP: u32 = 3;

/// For each of those, the game's directions for right, up and back.
const AXES: [Mat3; 4] = [
    Mat3::IDENTITY,
    Mat3::from_cols(Vec3::X, Vec3::Y, Vec3::NEG_Z),
    Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::NEG_Y),
    Mat3::from_cols(Vec3::Y, Vec3::Z, Vec3::NEG_X),
];

/// A stick, or a place on screen from -1 to 1. +X is right and +Y up, whatever the world's axes.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CkVec2 {
    pub x: f32,
    pub y: f32,
}

/// A position, a velocity or a direction, in the game's axes and units.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CkVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A unit quaternion in the game's axes. All zeros is no rotation. A camera or a subject with no rotation faces ahead.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CkQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A position and a rotation.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CkPose {
    pub position: CkVec3,
    pub rotation: CkQuat,
}

impl From<CkVec2> for Vec2 {
    fn from(CkVec2 { x, y }: CkVec2) -> Self {
        Self { x, y }
    }
}

impl From<CkVec3> for Vec3 {
    fn from(CkVec3 { x, y, z }: CkVec3) -> Self {
        Self { x, y, z }
    }
}

/// `_in` converts from the game's to the libraries', and `_out` back.
#[derive(Clone, Copy)]
pub(crate) struct Space {
    to_game: Mat3,
    pub units_per_metre: f32,
}

impl Space {
    pub(crate) fn new(axes: u32, units_per_metre: f32) -> Outcome<Self> {
        if !units_per_metre.is_normal() || units_per_metre < 0.0 {
            return Err(Failure::invalid(
                "`units_per_metre` must be finite and positive",
            ));
        }
        let to_game = choose("axes", axes, &AXES)?;
        Ok(Self {
            to_game,
            units_per_metre,
        })
    }

    pub(crate) fn length_in(&self, length: f32) -> f32 {
        length / self.units_per_metre
    }

    pub(crate) fn length_out(&self, metres: f32) -> f32 {
        metres * self.units_per_metre
    }

    pub(crate) fn direction_in(&self, direction: CkVec3) -> Vec3 {
        self.to_game.transpose() * Vec3::from(direction)
    }

    pub(crate) fn direction_out(&self, direction: Vec3) -> CkVec3 {
        let Vec3 { x, y, z } = self.to_game * direction;
        CkVec3 { x, y, z }
    }

    /// For a position, an offset or a velocity.
    pub(crate) fn vector_in(&self, vector: CkVec3) -> Vec3 {
        self.direction_in(vector) / self.units_per_metre
    }

    pub(crate) fn vector_out(&self, vector: Vec3) -> CkVec3 {
        self.direction_out(vector * self.units_per_metre)
    }

    /// A mirror reverses the sense of every turn, so a rotation's axis is multiplied by this.
    fn handedness(&self) -> f32 {
        self.to_game.determinant()
    }

    pub(crate) fn rotation_in(&self, rotation: CkQuat) -> Quat {
        if rotation == CkQuat::default() {
            return Quat::IDENTITY;
        }
        let CkQuat { x, y, z, w } = rotation;
        let axis = self.direction_in(CkVec3 { x, y, z }) * self.handedness();
        Quat::from_vec4(axis.extend(w))
    }

    pub(crate) fn pose_in(&self, pose: CkPose) -> Pose {
        Pose::new(
            self.vector_in(pose.position),
            self.rotation_in(pose.rotation),
        )
    }

    pub(crate) fn pose_out(&self, pose: Pose) -> CkPose {
        let CkVec3 { x, y, z } = self.direction_out(pose.rotation.xyz() * self.handedness());
        CkPose {
            position: self.vector_out(pose.position),
            rotation: CkQuat {
                x,
                y,
                z,
                w: pose.rotation.w,
            },
        }
    }

    /// A view matrix that takes the game's world to a view space in its units.
    pub(crate) fn view_matrix_out(&self, view: Mat4) -> Mat4 {
        let mut view = view * Mat4::from_mat3(self.to_game.transpose());
        view.w_axis = (view.w_axis.truncate() * self.units_per_metre).extend(1.0);
        view
    }

    /// A projection from that view space. The point (p, 1) in metres is the same as (p * units, units), so only the
    /// last column changes.
    pub(crate) fn projection_out(&self, mut projection: Mat4) -> Mat4 {
        projection.w_axis *= self.units_per_metre;
        projection
    }
}

/// A field whose default isn't zero is left at zero to get it.
pub(crate) fn given(number: f32) -> Option<f32> {
    (number != 0.0).then_some(number)
}

/// A field for which zero is a value too. It is set if it isn't zero, or if its flag says so.
pub(crate) fn set_if<T: Default + PartialEq>(has_flag: bool, value: T) -> Option<T> {
    (has_flag || value != T::default()).then_some(value)
}
