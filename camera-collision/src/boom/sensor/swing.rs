//! Sweeps along an arm that is turned a little further, without a quaternion for each.

use camera_core::glam::{Mat3A, Vec2, Vec3, Vec3A};
use camera_core::{Angles, Horizon, Sweep};

use crate::boom::interface::Arm;

/// A turn, as the cosine and sine of its yaw and of its pitch. Each pair is a complex number of
/// length 1, so turns add by [`Vec2::rotate`], with no further trigonometry.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub yaw: Vec2,
    pub pitch: Vec2,
}

impl Turn {
    pub(super) const NONE: Self = Self {
        yaw: Vec2::X,
        pitch: Vec2::X,
    };

    pub(super) fn of(angles: Angles) -> Self {
        Self {
            yaw: Vec2::from_angle(angles.yaw),
            pitch: Vec2::from_angle(angles.pitch),
        }
    }
}

/// Makes the sweeps along an arm as it swings.
pub(super) struct Swing {
    horizon_to_world: Mat3A,
    angles: Turn,
    /// The unit vector along the arm, in the view's space.
    view_direction: Vec3,
    length: f32,
    pub radius: f32,
}

impl Swing {
    pub(super) fn new(horizon: &Horizon, arm: &Arm, radius: f32) -> Self {
        Self {
            horizon_to_world: Mat3A::from_quat(horizon.rotation(Angles::default())),
            angles: Turn::of(arm.angles),
            view_direction: arm.offset.normalize_or(Vec3::Z),
            length: arm.offset.length(),
            radius,
        }
    }

    /// The sweep along the whole arm from `origin`, turned further by `turn`.
    ///
    /// A view's rotation is a pitch about X, then a yaw about Y. The pitch turns the direction's
    /// (y, z) in their plane, and the yaw then turns its (z, x).
    #[inline]
    pub(super) fn sweep(&self, origin: Vec3, turn: Turn) -> Sweep {
        let pitch = self.angles.pitch.rotate(turn.pitch);
        let yaw = self.angles.yaw.rotate(turn.yaw);
        let Vec3 { x, y, z } = self.view_direction;
        let [y, z] = pitch.rotate(Vec2::new(y, z)).to_array();
        let [z, x] = yaw.rotate(Vec2::new(z, x)).to_array();
        let direction = self.horizon_to_world * Vec3A::new(x, y, z);
        Sweep::new(origin, direction, self.length, self.radius)
    }
}
