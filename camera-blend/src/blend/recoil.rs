use camera_core::glam::{Quat, Vec2};
use camera_core::{AngleLimits, Angles, Horizon, Spring};

use crate::authored::LookSettings;
use crate::shots::reaim;

/// Radians left at which the aim has recovered.
const RECOVERED: f32 = 1e-6;
/// Recovery takes at least this many times as long as the kick, or the two would cancel.
const LEAST_RECOVERY_RATIO: f32 = 2.0;

/// A weapon's kick: the gap between a quick spring and a slow one that both chase the sum of all
/// kicks. It rises fast, and always comes back to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Recoil {
    /// Yaw and pitch, measured from that sum.
    quick: Spring<Vec2>,
    slow: Spring<Vec2>,
}

impl Recoil {
    pub(crate) fn kick(&mut self, by: Angles) {
        let kick = Vec2::new(by.yaw, by.pitch);
        self.quick.value -= kick;
        self.slow.value -= kick;
    }

    /// What the aim has yet to come back from.
    pub(crate) fn unrecovered(&self) -> Angles {
        Angles::new(-self.slow.value.x, -self.slow.value.y)
    }

    /// The player has brought the aim back by `pull`, which is no more than there is to recover.
    pub(super) fn pull_back(&mut self, pull: Angles) {
        let left = |slow: f32, pull: f32| if pull == 0.0 { 1.0 } else { 1.0 - pull / slow };
        let slow = self.slow.value;
        let fraction = Vec2::new(left(slow.x, pull.yaw), left(slow.y, pull.pitch));
        self.slow.transform(|vector| vector * fraction);
    }

    /// Advances, and returns `rotation` with the kick in it.
    pub(super) fn apply(
        &mut self,
        settings: &LookSettings,
        horizon: &Horizon,
        rotation: Quat,
        dt: f32,
    ) -> Quat {
        let recovery_time = settings
            .recoil_recovery_time
            .max(LEAST_RECOVERY_RATIO * settings.recoil_time);
        let quick = self.quick.seek(Vec2::ZERO, settings.recoil_time, dt);
        let slow = self.slow.seek(Vec2::ZERO, recovery_time, dt);
        if slow.length() < RECOVERED && quick.length() < RECOVERED {
            *self = Self::default();
            return rotation;
        }
        let kick = quick - slow;
        let angles = horizon.angles_of(rotation);
        let kicked = AngleLimits::default().clamp(angles + Angles::new(kick.x, kick.y));
        reaim(horizon, rotation, angles, kicked)
    }
}
