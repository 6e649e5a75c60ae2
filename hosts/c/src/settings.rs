//! Settings, overrides and the player's options.

use std::ffi::c_char;

use camera_kit::{Curve, Override, Settings, Spline, Value};

use crate::cameras::{CkCameras, with_screen};
use crate::pointers::{Growing, array, read_sized, text};
use crate::space::{CkVec3, Space};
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

/// How an override comes and goes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkEase {
    pub size: u32,
    /// How far to go toward the value, from 0 to 1.
    pub weight: f32,
    /// Seconds.
    pub ease_in: f32,
    /// Seconds.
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
/// With a null `ease`, it goes all the way in 0.3 s.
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
        if !ease.is_null() {
            let ease = read_sized("ease", ease)?;
            change = change
                .with_weight(ease.weight)
                .with_ease(ease.ease_in, ease.ease_out);
        }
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
