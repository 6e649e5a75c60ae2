use camera_core::glam::{Quat, Vec3};
use camera_core::{Angles, Context, Pose};

camera_core::settings! {
    /// A pose in the level.
    pub struct PlacementSettings {
        /// Where it is in the level. With `[]` it starts from the current view.
        position: Option<Vec3> = None;
        /// Its yaw, pitch and roll there. A yaw of 0 faces -Z, and 90 faces -X.
        #[axes("yaw", "pitch", "roll")]
        angles: Vec3 = Vec3::ZERO, Degrees, -360.0..=360.0, Heading;
    }
}

impl PlacementSettings {
    /// The request's anchor, or else this pose in the game's world, if there is either.
    pub fn pose(&self, cx: &Context) -> Option<Pose> {
        if cx.anchor.is_some() {
            return cx.anchor;
        }
        let [yaw, pitch, roll] = self.angles.to_array();
        let level = cx.horizon.rotation(Angles::from_degrees(yaw, pitch));
        let rotation = level * Quat::from_rotation_z(roll.to_radians());
        Some(Pose::new(cx.in_world(self.position?), rotation))
    }
}
