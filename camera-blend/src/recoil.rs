use camera_core::glam::{Quat, Vec2};
use camera_core::{Angles, Horizon, Spring};

use crate::look::LookSettings;

/// A weapon's kick: the gap between a quick spring and a slow one that both chase the sum of all kicks. It rises fast,
/// and always comes back to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Recoil {
    /// Yaw and pitch, measured from that sum.
    quick: Spring<Vec2>,
    slow: Spring<Vec2>,
}

impl Recoil {
    pub(crate) fn kick(&mut self, by: Angles) {
        self.quick.value -= Vec2::new(by.yaw, by.pitch);
        self.slow.value -= Vec2::new(by.yaw, by.pitch);
    }

    /// Advances, and returns `rotation` with the kick in it.
    pub(crate) fn apply(
        &mut self,
        settings: &LookSettings,
        horizon: &Horizon,
        rotation: Quat,
        dt: f32,
    ) -> Quat {
        /// Radians.
        const RECOVERED: f32 = 1e-6;
        let recovery_time = settings
            .recoil_recovery_time
            .max(2.0 * settings.recoil_time);
        let kick = self.quick.seek(Vec2::ZERO, settings.recoil_time, dt)
            - self.slow.seek(Vec2::ZERO, recovery_time, dt);
        if self.slow.value.length() < RECOVERED {
            *self = Self::default();
            return rotation;
        }
        let angles = horizon.angles_of(rotation);
        let kicked =
            camera_core::AngleLimits::default().clamp(angles + Angles::new(kick.x, kick.y));
        (horizon.rotation(kicked) * horizon.rotation(angles).conjugate() * rotation).normalize()
    }
}
