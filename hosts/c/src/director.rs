//! The director, which films talks and fights.

use std::ffi::c_char;

use camera_kit::Manager;
use camera_kit::director::{Cue, Director, Screenplay};

use crate::cameras::{CkCameras, with_screen};
use crate::pointers::{Growing, read_sized_or_default, text, write};
use crate::space::set_if;
use crate::status::{CkStatus, Failure, lend};

/// The cue's `subject` is set even if it is zero.
pub const CK_CUE_HAS_SUBJECT: u32 = 1;
/// Its `target` is set even if it is zero.
pub const CK_CUE_HAS_TARGET: u32 = 2;
/// Its `seconds` is set even if it is zero.
pub const CK_CUE_HAS_SECONDS: u32 = 4;

/// Whom a cue is about.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkCue {
    pub size: u32,
    /// Any of `CK_CUE_`.
    pub flags: u32,
    /// The speaker; the player by default.
    pub subject: u64,
    /// The listener, or the enemy.
    pub target: u64,
    /// How long the line lasts, so that the director doesn't cut to a shot that it would have to leave too soon.
    pub seconds: f32,
    /// Leave it at zero.
    pub reserved: u32,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkCue {}

pub(crate) fn screenplay_of(manager: &Manager) -> Screenplay {
    manager.rig().attached().cloned().unwrap_or_default()
}

/// Has the director request shots in each `ck_update`, by the rig's screenplay, or with 0 stops that. It starts off.
#[unsafe(no_mangle)]
pub extern "C" fn ck_enable_director(cameras: CkCameras, enabled: u32) -> CkStatus {
    with_screen(cameras, |screen| {
        if enabled == 0 {
            screen.director = None;
        } else if screen.director.is_none() {
            screen.director = Some(Director::new(
                screenplay_of(&screen.manager),
                &screen.manager,
            )?);
        }
        Ok(())
    })
}

/// Tells the director what is happening: "speak" with a subject and a target, "gun_fight" or "close_fight" with a target,
/// "explore", or any other cue of the screenplay. `details` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_cue(
    cameras: CkCameras,
    name: *const c_char,
    details: *const CkCue,
) -> CkStatus {
    with_screen(cameras, |screen| {
        let details = read_sized_or_default("details", details)?;
        let has = |flag| details.flags & flag != 0;
        let mut cue = match text("name", name)? {
            // It also sends the last talk's cast away.
            "explore" => Cue::explore(),
            name => Cue::new(name),
        };
        let subject = set_if(has(CK_CUE_HAS_SUBJECT), details.subject);
        let target = set_if(has(CK_CUE_HAS_TARGET), details.target);
        if subject.is_some() || target.is_some() {
            cue = cue.with_cast(subject, target);
        }
        if let Some(seconds) = set_if(has(CK_CUE_HAS_SECONDS), details.seconds) {
            cue = cue.lasting(seconds);
        }
        let director = screen
            .director
            .as_mut()
            .ok_or_else(|| Failure::invalid("the director isn't enabled"))?;
        Ok(director.cue(cue)?)
    })
}

/// Gives the director's reasons for its shot, for a debug display. They are empty if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_director_notes(
    cameras: CkCameras,
    notes: *mut *const c_char,
) -> CkStatus {
    with_screen(cameras, |screen| {
        let latest = screen.director.as_ref().and_then(Director::notes);
        write("notes", notes, || {
            Ok(lend(&latest.map(ToString::to_string).unwrap_or_default()))
        })
    })
}
