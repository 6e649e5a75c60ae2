//! What movement and weapons read back.

use crate::callbacks::CkHit;
use crate::cameras::{CkCameras, with_screen, with_screen_and_world};
use crate::pointers::{Growing, Output, read, write};
use crate::space::{CkVec2, CkVec3};
use crate::status::CkStatus;
use crate::view::CkView;

/// What lies under the reticle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkAim {
    pub size: u32,
    /// Where the line of sight starts: level with the subject, so nothing behind its back is hit.
    pub origin: CkVec3,
    /// The line's direction.
    pub direction: CkVec3,
    /// What is aimed at, or else the end of the line. Shoot from `muzzle` at this.
    pub point: CkVec3,
    /// The subject's muzzle, or else its chest.
    pub muzzle: CkVec3,
    /// The first thing on the line of sight. Characters and foliage count; camera blockers don't.
    pub hit: CkHit,
    /// What a shot from the muzzle would hit before it got to the point.
    pub blocked: CkHit,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkAim {}

/// Gives the view for movement, aiming and audio: blended, but with no shake and no last push out of walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_gameplay_view(cameras: CkCameras, view: *mut CkView) -> CkStatus {
    with_screen(cameras, |screen| {
        Output::new("view", view)?.fill(CkView::of(screen.manager.gameplay_view(), screen));
        Ok(())
    })
}

/// Gives the level direction in the world for a move stick, as long as its deflection. It holds across a cut until the stick moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_move_direction(
    cameras: CkCameras,
    stick: *const CkVec2,
    direction: *mut CkVec3,
) -> CkStatus {
    with_screen(cameras, |screen| {
        let stick = read("stick", stick)?;
        write("direction", direction, || {
            Ok(screen
                .space
                .direction_out(screen.manager.move_direction(stick)))
        })
    })
}

/// Gives what is under a reticle, which is (0, 0) at the screen's centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_aim(
    cameras: CkCameras,
    reticle: *const CkVec2,
    aim: *mut CkAim,
) -> CkStatus {
    with_screen_and_world(cameras, |screen, world| {
        let space = &screen.space;
        let found = screen.manager.aim(world, read("reticle", reticle)?);
        Output::new("aim", aim)?.fill(CkAim {
            size: 0,
            origin: space.vector_out(found.ray.origin),
            direction: space.direction_out(found.ray.direction),
            point: space.vector_out(found.point),
            muzzle: space.vector_out(found.muzzle),
            hit: CkHit::of(found.hit, space),
            blocked: CkHit::of(found.blocked, space),
        });
        Ok(())
    })
}
