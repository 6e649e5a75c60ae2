use super::Names;

crate::settings! {
    /// Names the cameras that are run for one which [uses cameras](super::Ability::UsesCameras).
    pub struct InputSettings {
        /// The rig's cameras that it is made from, up to 8. Any that isn't loaded is left out.
        cameras: Names = Names::default();
    }
}

impl InputSettings {
    /// The most cameras that one can be made from.
    pub const MAX_CAMERAS: usize = 8;
}
