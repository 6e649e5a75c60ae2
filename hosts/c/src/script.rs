//! Values, zones and sequences.

use std::ffi::c_char;

use crate::cameras::{CkCameras, with_screen};
use crate::pointers::{text, write};
use crate::status::CkStatus;

/// Gives zones and driven settings a game value to go by, such as how hard the player is sprinting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_set_value(
    cameras: CkCameras,
    name: *const c_char,
    value: f32,
) -> CkStatus {
    with_screen(cameras, |screen| {
        Ok(screen.manager.set_value(text("name", name)?, value)?)
    })
}

/// Gives one of the game's own numbers that cameras carry, blended as the view is. A camera that lacks it counts as `fallback`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_blended_value(
    cameras: CkCameras,
    name: *const c_char,
    fallback: f32,
    value: *mut f32,
) -> CkStatus {
    with_screen(cameras, |screen| {
        write("value", value, || {
            Ok(screen.manager.blended_value(text("name", name)?, fallback))
        })
    })
}

/// Sets a zone off, whatever its trigger. It stays in effect for its duration, or else until stopped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_fire_zone(cameras: CkCameras, zone: *const c_char) -> CkStatus {
    with_screen(cameras, |screen| {
        Ok(screen.manager.fire_zone(text("zone", zone)?)?)
    })
}

/// Ends a zone that has fired.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_stop_zone(cameras: CkCameras, zone: *const c_char) -> CkStatus {
    with_screen(cameras, |screen| {
        Ok(screen.manager.stop_zone(text("zone", zone)?)?)
    })
}

/// Switches a zone off altogether with 0, or on again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_enable_zone(
    cameras: CkCameras,
    zone: *const c_char,
    enabled: u32,
) -> CkStatus {
    with_screen(cameras, |screen| {
        Ok(screen
            .manager
            .enable_zone(text("zone", zone)?, enabled != 0)?)
    })
}

/// Starts one of the rig's sequences, in place of any that is playing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_play_sequence(cameras: CkCameras, sequence: *const c_char) -> CkStatus {
    with_screen(cameras, |screen| {
        Ok(screen.manager.play_sequence(text("sequence", sequence)?)?)
    })
}

/// Ends the sequence that is playing, if one is, with a cut.
#[unsafe(no_mangle)]
pub extern "C" fn ck_skip_sequence(cameras: CkCameras) -> CkStatus {
    with_screen(cameras, |screen| {
        screen.manager.skip_sequence();
        Ok(())
    })
}
