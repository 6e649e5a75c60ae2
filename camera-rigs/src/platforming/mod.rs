//! Cameras for running and jumping.

mod pitfall;
mod platformer;
mod side_scroll;
mod swing;

pub(crate) fn types() -> [camera_core::CameraType; 4] {
    [
        platformer::platformer(),
        side_scroll::side_scroll(),
        pitfall::pitfall(),
        swing::swing(),
    ]
}
