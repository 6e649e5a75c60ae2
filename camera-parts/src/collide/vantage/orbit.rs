//! Where the eye is, and where it looks, at each bearing around the subject.

use camera_core::glam::Vec3;
use camera_core::parts::{ArmLayout, Draft};
use camera_core::{Angles, Horizon, ops, wrap_angle};

/// The sphere around the subject that holds the eye which the body wants. A *bearing* is the angles
/// from an eye on it to the subject.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orbit {
    horizon: Horizon,
    /// The point on the subject.
    pub centre: Vec3,
    /// Metres from there to the eye.
    pub radius: f32,
    /// The bearing of the eye that the body wants.
    pub wanted: Angles,
    /// The way that it looks from there, which needn't be at the subject.
    wanted_view: Angles,
}

impl Orbit {
    /// The orbit through the end of `arm`, which is laid out along the draft's angles.
    pub(super) fn new(horizon: Horizon, centre: Vec3, draft: &Draft, arm: &ArmLayout) -> Self {
        let wanted_view = draft.view_angles();
        let along_arm = horizon.rotation(wanted_view) * (arm.shoulder + arm.offset);
        let to_eye = arm.start - centre + along_arm;
        Self {
            horizon,
            centre,
            radius: to_eye.length(),
            wanted: horizon.angles_toward(-to_eye),
            wanted_view,
        }
    }

    /// From the centre to the eye at a bearing.
    pub(super) fn offset(&self, bearing: Angles) -> Vec3 {
        self.horizon.rotation(bearing) * Vec3::Z * self.radius
    }

    /// What to add to the wanted view when the bearing has `swung` from the wanted one.
    ///
    /// The view turns with the bearing. If the body looks to one side of the subject, it is at
    /// something there, such as the middle of a fight. Half way round that is on the other side, so
    /// the glance goes by the cosine of the swing.
    pub(super) fn view_lean(&self, swung: Angles) -> Angles {
        let glance = wrap_angle(self.wanted_view.yaw - self.wanted.yaw);
        Angles::new(
            swung.yaw + glance * (ops::cos(swung.yaw) - 1.0),
            swung.pitch,
        )
    }

    /// The way that an eye at this bearing looks.
    pub(super) fn view(&self, bearing: Angles) -> Angles {
        let yaw = bearing.yaw - self.wanted.yaw;
        let pitch = bearing.pitch - self.wanted.pitch;
        self.wanted_view + self.view_lean(Angles::new(yaw, pitch))
    }
}
