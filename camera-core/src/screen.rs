use glam::Vec3;

use crate::{CameraType, Clip, Error, Frame, Lens, Name, RenderCamera, Settings};

/// What code that chooses cameras, such as a director, can read of a screen. The manager is one.
pub trait Screen {
    /// The last frame's view, with the eye where the guard put it and no debug camera over it; `None` until something
    /// has been filmed.
    fn picture(&self) -> Option<RenderCamera>;

    /// The camera that won the last frame.
    fn active(&self) -> Name;

    /// Whether that camera is still blending in.
    fn is_blending(&self) -> bool;

    /// The type of a camera in the rig. Its settings as they are now, overrides included, are put in `settings`.
    fn look_up(&self, camera: Name, settings: &mut Settings) -> Result<&CameraType, Error>;

    /// Whether a level is expected to bring a camera of this name, which may not be loaded yet.
    fn expects_camera(&self, camera: Name) -> bool {
        let _ = camera;
        false
    }

    /// Calls `visit` with each camera that has a place in the level, and with where that is in the game's world.
    fn placed_cameras(&self, visit: &mut dyn FnMut(Name, Vec3)) {
        let _ = visit;
    }

    /// The takes of the clip that has a camera's own name.
    fn clips_of(&self, camera: Name) -> &[Clip];

    /// Where the level's origin is, now that the game has shifted its own.
    fn origin(&self) -> Vec3;

    /// A camera's lens as it would be drawn, after the player's options and split screen.
    fn as_drawn(&self, lens: Lens, frame: &Frame) -> Lens;
}
