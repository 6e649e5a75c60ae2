//! Poses, as the settings of placed cameras and the keys of boxes give them.

use camera_kit::glam::{EulerRot, Quat, Vec3};
use camera_kit::{Angles, Horizon, Pose, Settings, Value};

pub(crate) const POSITION: &str = "position";
pub(crate) const ANGLES: &str = "angles";

/// What is dragged or taken from the view is rounded to these many steps in a metre, and in a degree.
/// That is too fine to see, and keeps the file readable.
const STEPS_PER_METRE: f32 = 1000.0;
const STEPS_PER_DEGREE: f32 = 100.0;

pub(crate) fn rounded(metres: Vec3) -> Vec3 {
    // Adding 0 turns -0 into 0.
    (metres * STEPS_PER_METRE).round() / STEPS_PER_METRE + 0.0
}

pub(crate) fn has_position(settings: &Settings) -> bool {
    matches!(settings.get(POSITION), Ok(Value::Place(_)))
}

/// The pose of a camera that has been given a place, in the level's coordinates.
pub(crate) fn pose_of(settings: &Settings, horizon: Horizon) -> Option<Pose> {
    let Ok(Value::Place(Some(position))) = settings.get(POSITION) else {
        return None;
    };
    let angles = match settings.get(ANGLES) {
        Ok(Value::Vector(angles)) => *angles,
        _ => Vec3::ZERO,
    };
    Some(Pose::new(*position, rotation_of(angles, horizon)))
}

/// The rotation for a yaw, a pitch and a roll in degrees.
pub(crate) fn rotation_of(degrees: Vec3, horizon: Horizon) -> Quat {
    level_rotation(horizon) * box_rotation(degrees)
}

/// The reverse, rounded.
pub(crate) fn angles_of(rotation: Quat, horizon: Horizon) -> Vec3 {
    box_angles(level_rotation(horizon).conjugate() * rotation)
}

/// The rotation that has no yaw, pitch or roll.
pub(crate) fn level_rotation(horizon: Horizon) -> Quat {
    horizon.rotation(Angles::default())
}

/// A box's angles are about the level's own axes, whichever way is up. This gives the same bits as a
/// rig file's reader does.
pub(crate) fn box_rotation(degrees: Vec3) -> Quat {
    let [yaw, pitch, roll] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}

/// The reverse, rounded.
pub(crate) fn box_angles(rotation: Quat) -> Vec3 {
    let degrees = Vec3::from(rotation.to_euler(EulerRot::YXZ)).map(f32::to_degrees);
    (degrees * STEPS_PER_DEGREE).round() / STEPS_PER_DEGREE + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_come_back_from_their_rotation_whichever_way_is_up() {
        for up in [Vec3::Y, Vec3::Z, Vec3::new(1.0, 2.0, -3.0)] {
            let horizon = Horizon::new(up);
            let angles = Vec3::new(-130.25, 41.5, 7.0);
            let rotation = rotation_of(angles, horizon);
            assert_eq!(angles_of(rotation, horizon), angles);
            let heading = horizon.angles_of(rotation);
            assert!((heading.yaw.to_degrees() - angles.x).abs() < 0.01);
        }
    }
}
