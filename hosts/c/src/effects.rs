//! Shakes, the player's angles, and jumps of the subject or the origin.

use std::ffi::c_char;

use camera_kit::Angles;

use crate::cameras::{CkCameras, with_screen};
use crate::pointers::{read, text};
use crate::space::CkVec3;
use crate::status::CkStatus;

/// Plays one of the rig's shakes, such as "shake". It is at its strongest at 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_shake(
    cameras: CkCameras,
    shake: *const c_char,
    strength: f32,
) -> CkStatus {
    with_screen(cameras, |screen| {
        Ok(screen.manager.shake(text("shake", shake)?, strength)?)
    })
}

/// Sends a shake out from a place. It plays when it reaches the subject, weakened by the distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_impulse(
    cameras: CkCameras,
    shake: *const c_char,
    origin: *const CkVec3,
    strength: f32,
) -> CkStatus {
    with_screen(cameras, |screen| {
        let origin = screen.space.vector_in(read("origin", origin)?);
        Ok(screen
            .manager
            .impulse(text("shake", shake)?, origin, strength)?)
    })
}

/// Kicks the aim left and up by these radians. It then recovers.
#[unsafe(no_mangle)]
pub extern "C" fn ck_recoil(cameras: CkCameras, yaw: f32, pitch: f32) -> CkStatus {
    with_screen(cameras, |screen| {
        Ok(screen.manager.recoil(Angles::new(yaw, pitch))?)
    })
}

/// Turns the cameras that the player steers, in the next frame, to these radians left of ahead and above level.
#[unsafe(no_mangle)]
pub extern "C" fn ck_set_angles(cameras: CkCameras, yaw: f32, pitch: f32) -> CkStatus {
    with_screen(cameras, |screen| {
        Ok(screen.manager.set_angles(Angles::new(yaw, pitch))?)
    })
}

/// Says that a subject has been teleported since the last frame. Its cameras keep their framing, and the frame is a cut.
#[unsafe(no_mangle)]
pub extern "C" fn ck_warp(cameras: CkCameras, subject: u64) -> CkStatus {
    with_screen(cameras, |screen| {
        screen.manager.warp(subject);
        Ok(())
    })
}

/// Says that the game has added `offset` to every position in its world. Nothing moves on screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_shift_origin(cameras: CkCameras, offset: *const CkVec3) -> CkStatus {
    with_screen(cameras, |screen| {
        let offset = screen.space.vector_in(read("offset", offset)?);
        screen.manager.shift_origin(offset)?;
        if let Some(director) = &mut screen.director {
            director.shift_origin(offset)?;
        }
        Ok(())
    })
}
