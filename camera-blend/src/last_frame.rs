use camera_core::{Angles, Lens};

/// All that an earlier stage knows of a later one: what that stage came to in the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LastFrame {
    /// The id of the subject that the camera on top filmed.
    pub subject: Option<u64>,
    /// The lens that the player was steering: the mask's, or else the stack's.
    pub lens: Lens,
    /// The gameplay view's angles, before recoil.
    pub angles: Angles,
    /// The part of all recoil that the aim has yet to come back from.
    pub recoil_to_recover: Angles,
    /// False until something has been filmed. Until then nothing need ease.
    pub has_picture: bool,
    /// The guard knew a clear path from the eye to the subject.
    pub guard_has_path: bool,
}
