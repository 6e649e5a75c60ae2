use camera_core::glam::{Mat3A, Vec2, Vec3, Vec3A};
use camera_core::{Angles, Horizon, Sweep};

use super::Arm;

/// A turn, as the cosine and sine of its yaw and of its pitch, which add with no further trigonometry.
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
    basis: Mat3A,
    angles: Turn,
    way: Vec3,
    length: f32,
    pub radius: f32,
}

impl Swing {
    pub(super) fn new(horizon: &Horizon, arm: &Arm, radius: f32) -> Self {
        let (basis, angles) = (
            Mat3A::from_quat(horizon.rotation(Angles::default())),
            Turn::of(arm.angles),
        );
        Self {
            basis,
            angles,
            way: arm.offset.normalize_or(Vec3::Z),
            length: arm.offset.length(),
            radius,
        }
    }

    /// The sweep along the whole arm from `origin`, turned further by `turn`.
    #[inline]
    pub(super) fn sweep(&self, origin: Vec3, turn: Turn) -> Sweep {
        let pitched = self
            .angles
            .pitch
            .rotate(turn.pitch)
            .rotate(Vec2::new(self.way.y, self.way.z));
        let yawed = self
            .angles
            .yaw
            .rotate(turn.yaw)
            .rotate(Vec2::new(pitched.y, self.way.x));
        Sweep::new(
            origin,
            self.basis * Vec3A::new(yawed.y, pitched.x, yawed.x),
            self.length,
            self.radius,
        )
    }
}
