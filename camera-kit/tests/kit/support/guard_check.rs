//! The guard's promise, as `docs/collision.md` states it, checked on one frame.

use camera_kit::Manager;
use camera_kit::glam::Vec3;

use super::stage::Stage;

/// A way in which a frame breaks the promise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breach {
    /// A surface is between an eye and its near plane.
    Clip,
    /// The eye passed through a surface, or a surface through the eye, in a frame that isn't a cut.
    Tunnel,
}

/// Whether the guard answers for the view that is drawn. A mask is drawn in place of its view.
pub fn is_guarded(cameras: &Manager) -> bool {
    cameras.guarded().is_some() && cameras.mask().is_none()
}

/// Checks the frame that `cameras` has just run. `last_eye` is where the eye travelled from.
pub fn find_breach(stage: &Stage, cameras: &Manager, last_eye: Option<Vec3>) -> Option<Breach> {
    let view = cameras.view();
    if let Some(last_eye) = last_eye
        && !view.cut
        && stage.crossed(last_eye, view.pose.position)
    {
        return Some(Breach::Tunnel);
    }
    let stereo_eyes = cameras.eyes();
    if stage.clips(view) || stereo_eyes.iter().flatten().any(|eye| stage.clips(eye)) {
        return Some(Breach::Clip);
    }
    None
}
