//! Rigs, markup and save games, all from memory.

use std::ffi::{c_char, c_void};

use camera_kit::save::SavedCameras;
use camera_kit::{Rig, stock_registry};

use crate::cameras::{CkCameras, Screen, with_screen};
use crate::director::screenplay_of;
use crate::pointers::{array, read, text, write};
use crate::space::CkPose;
use crate::status::{CK_ERROR_FILE, CkStatus, Failure, Outcome, lend};

/// Loads a rig file's TOML in place of the rig, at any time. Running cameras keep their state, and markup stays.
/// A mistake is reported with its line, and the last good rig runs on. `length` doesn't count a zero at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_load_rig(
    cameras: CkCameras,
    bytes: *const c_void,
    length: usize,
) -> CkStatus {
    with_screen(cameras, |screen| {
        let new = read_rig(array("bytes", bytes.cast(), length)?)?;
        screen.manager.edit_rig(|rig| rig.reload(&new));
        screen.warnings = screen.manager.rig().warnings();
        if let Some(director) = &mut screen.director {
            director.set_screenplay(screenplay_of(&screen.manager), &screen.manager)?;
        }
        Ok(())
    })
}

#[cfg(not(target_family = "wasm"))]
fn read_rig(bytes: &[u8]) -> Outcome<Rig> {
    Ok(camera_kit::rig_from_bytes(bytes, &stock_registry())?)
}

/// JavaScript has decoded the text already, which spares the download a decoder's tables.
#[cfg(target_family = "wasm")]
fn read_rig(bytes: &[u8]) -> Outcome<Rig> {
    let text = str::from_utf8(bytes).map_err(Failure::invalid)?;
    Ok(camera_kit::parse_rig(text, &stock_registry())?)
}

/// Loads the cameras, zones and cut-scenes that are marked in a `.glb` file, in place of any under the name `piece`.
/// The file's +X, +Y and -Z become right, up and ahead. `placement` then moves it, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_load_markup(
    cameras: CkCameras,
    piece: *const c_char,
    bytes: *const c_void,
    length: usize,
    placement: *const CkPose,
) -> CkStatus {
    with_screen(cameras, |screen| {
        let placement = if placement.is_null() {
            CkPose::default()
        } else {
            read("placement", placement)?
        };
        load_markup(
            screen,
            text("piece", piece)?,
            array("bytes", bytes.cast(), length)?,
            placement,
        )
    })
}

#[cfg(feature = "markup")]
fn load_markup(screen: &mut Screen, piece: &str, bytes: &[u8], placement: CkPose) -> Outcome {
    use camera_kit::glam::Mat4;
    use camera_kit::{Level, LevelOptions};

    let placement = screen.space.pose_in(placement);
    if !placement.is_valid() {
        return Err(Failure::invalid(
            "`placement` needs a finite position and a unit rotation",
        ));
    }
    let mut options = LevelOptions::default();
    options.placement = Mat4::from_rotation_translation(placement.rotation, placement.position);
    options.markup_only = true;
    let no_other_file = |_: &str| {
        Err(std::io::Error::other(
            "only one file is given; export a .glb",
        ))
    };
    let level = Level::from_bytes_with(bytes, &options, no_other_file)?;
    screen
        .manager
        .edit_rig(|rig| level.add_markup_to(rig, piece, &stock_registry()))?;
    screen.warnings = [level.warnings(), &screen.manager.rig().warnings()].concat();
    Ok(())
}

#[cfg(not(feature = "markup"))]
fn load_markup(_: &mut Screen, _: &str, _: &[u8], _: CkPose) -> Outcome {
    Err(Failure::new(CK_ERROR_FILE, "this build can't read markup"))
}

/// Removes a piece of markup. Whatever of it is in effect eases out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_unload_markup(cameras: CkCameras, piece: *const c_char) -> CkStatus {
    with_screen(cameras, |screen| {
        let piece = text("piece", piece)?;
        Ok(screen.manager.edit_rig(|rig| rig.unload_piece(piece))?)
    })
}

/// Gives the names of the rig's cameras, one to a line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_camera_names(
    cameras: CkCameras,
    names: *mut *const c_char,
) -> CkStatus {
    with_screen(cameras, |screen| {
        let all: Vec<_> = screen
            .manager
            .rig()
            .cameras()
            .map(|camera| camera.name())
            .collect();
        write("names", names, || Ok(lend(&all.join("\n"))))
    })
}

/// Gives the cameras' lasting state as JSON text, for a save game: the view, zooms, persistent requests, overrides,
/// values, what zones have done, and comfort options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_save(cameras: CkCameras, json: *mut *const c_char) -> CkStatus {
    with_screen(cameras, |screen| {
        let saved = serde_json::to_string(&screen.manager.save()).map_err(Failure::invalid)?;
        write("json", json, || Ok(lend(&saved)))
    })
}

/// Restores what `ck_save` gave. Load the rig and the markup first; they may have changed. The next frame is a cut to the saved view.
/// `length` doesn't count a zero at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_restore(
    cameras: CkCameras,
    bytes: *const c_void,
    length: usize,
) -> CkStatus {
    with_screen(cameras, |screen| {
        let saved: SavedCameras = serde_json::from_slice(array("bytes", bytes.cast(), length)?)
            .map_err(|error| {
                Failure::new(CK_ERROR_FILE, format!("the save can't be read: {error}"))
            })?;
        screen.warnings = screen
            .manager
            .restore(&saved)
            .map_err(|error| Failure::new(CK_ERROR_FILE, error))?;
        Ok(())
    })
}

/// Gives what looked wrong or was left out in the last rig, markup or save that loaded, a sentence to a line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_warnings(cameras: CkCameras, warnings: *mut *const c_char) -> CkStatus {
    with_screen(cameras, |screen| {
        write("warnings", warnings, || {
            Ok(lend(&screen.warnings.join("\n")))
        })
    })
}
