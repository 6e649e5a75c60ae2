//! Settings, overrides and the player's options.

use std::ffi::c_char;

use camera_kit::{Curve, Override, Settings, Spline, Value};

use crate::cameras::{CkCameras, with_screen};
use crate::pointers::{Growing, array, read_sized, read_sized_or_default, text};
use crate::space::{CkVec3, Space, set_if};
use crate::status::{CkStatus, Failure, Outcome};

/// A value for one setting, as a rig file would give it: in metres, seconds and degrees. Only places and paths in
/// the level are in the game's axes and units.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkSetting {
    pub size: u32,
    /// How many `numbers` there are.
    pub count: u32,
    /// The setting, such as "distance".
    pub name: *const c_char,
    /// One for a number or a flag; two or three for a pair or a vector; two for each key of a curve, and three for
    /// each point of a path.
    pub numbers: *const f32,
    /// For a setting that is a choice of words.
    pub word: *const c_char,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkSetting {}

/// The ease's `weight` is set even if it is zero.
pub const CK_EASE_HAS_WEIGHT: u32 = 1;
/// Its `ease_in` is set even if it is zero.
pub const CK_EASE_HAS_EASE_IN: u32 = 2;
/// Its `ease_out` is set even if it is zero.
pub const CK_EASE_HAS_EASE_OUT: u32 = 4;

/// How an override comes and goes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkEase {
    pub size: u32,
    /// Any of `CK_EASE_`.
    pub flags: u32,
    /// How far to go toward the value, from 0 to 1; 1 by default.
    pub weight: f32,
    /// Seconds; 0.3 by default.
    pub ease_in: f32,
    /// Seconds; 0.3 by default.
    pub ease_out: f32,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkEase {}

/// The setting's name, and its value as the kind that `settings` declare for it.
unsafe fn read_setting<'a>(
    setting: *const CkSetting,
    settings: &Settings,
    space: &Space,
) -> Outcome<(&'a str, Value)> {
    let setting = read_sized("setting", setting)?;
    let name = text("name", setting.name)?;
    let present = settings.get(name)?;
    let numbers = array("numbers", setting.numbers, setting.count as usize)?;
    let place = |[x, y, z]: [f32; 3]| space.vector_in(CkVec3 { x, y, z });
    let value = match (present, numbers) {
        (Value::Number(_), &[number]) => number.into(),
        (Value::Flag(_), &[flag]) => (flag != 0.0).into(),
        (Value::Pair(_), &[x, y]) => [x, y].into(),
        (Value::Vector(_), &[x, y, z]) => [x, y, z].into(),
        (Value::Place(_), &[x, y, z]) => Some(place([x, y, z])).into(),
        (Value::Curve(_), keys) if keys.len().is_multiple_of(2) => {
            Curve::new(keys.as_chunks().0)?.into()
        }
        (Value::Path(_), points) if points.len().is_multiple_of(3) => Some(Spline::new(
            points.as_chunks().0.iter().copied().map(place),
        )?)
        .into(),
        (Value::Choice(_), []) => text("word", setting.word)?.into(),
        _ => {
            return Err(Failure::invalid(format!(
                "`{name}` must be {}",
                present.kind()
            )));
        }
    };
    Ok((name, value))
}

pub(crate) unsafe fn set(
    settings: &mut Settings,
    setting: *const CkSetting,
    space: &Space,
) -> Outcome {
    let (name, value) = read_setting(setting, settings, space)?;
    Ok(settings.set(name, value)?)
}

/// Changes one of a camera's settings at once, until the rig is loaded again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_set_setting(
    cameras: CkCameras,
    camera: *const c_char,
    setting: *const CkSetting,
) -> CkStatus {
    with_screen(cameras, |screen| {
        let camera = text("camera", camera)?;
        screen
            .manager
            .edit_rig(|rig| set(rig.settings_mut(camera)?, setting, &screen.space))
    })
}

/// Eases one of a camera's settings toward another value until `name` is released. It is safe to call every frame.
/// `ease` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_set_override(
    cameras: CkCameras,
    name: *const c_char,
    camera: *const c_char,
    setting: *const CkSetting,
    ease: *const CkEase,
) -> CkStatus {
    with_screen(cameras, |screen| {
        let camera = text("camera", camera)?;
        let settings = screen.manager.rig().camera(camera)?.settings();
        let (setting, value) = read_setting(setting, settings, &screen.space)?;
        let mut change = Override::new(camera, setting, value);
        let ease = read_sized_or_default("ease", ease)?;
        let has = |flag| ease.flags & flag != 0;
        change.weight = set_if(has(CK_EASE_HAS_WEIGHT), ease.weight).unwrap_or(change.weight);
        change.ease_in = set_if(has(CK_EASE_HAS_EASE_IN), ease.ease_in).unwrap_or(change.ease_in);
        change.ease_out =
            set_if(has(CK_EASE_HAS_EASE_OUT), ease.ease_out).unwrap_or(change.ease_out);
        Ok(screen.manager.set_override(text("name", name)?, change)?)
    })
}

/// Eases out all that was set under `name`, if anything was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_release_override(cameras: CkCameras, name: *const c_char) -> CkStatus {
    with_screen(cameras, |screen| {
        screen.manager.release_override(text("name", name)?);
        Ok(())
    })
}

/// Changes one of the player's options, such as "invert_y", "sensitivity", "field_of_view" or "shake_scale".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_set_comfort(cameras: CkCameras, setting: *const CkSetting) -> CkStatus {
    with_screen(cameras, |screen| {
        set(screen.manager.comfort_mut(), setting, &screen.space)
    })
}
