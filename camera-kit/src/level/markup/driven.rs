//! A camera's `cam.driven.SETTING.KEY` and `cam.values.NAME`.

use camera_blend::{Driven, Rig};
use camera_core::{Error, NameKind, Registry};

use super::error::MarkupError;
use crate::camera_keys::{DRIVEN, DRIVER_KEYS, VALUES, setting_keys, unknown_key};
use crate::level::object::Object;
use crate::level::property::CustomProperty;

/// Reads one of the three properties of a driver. `path` is its key after `driven.`.
///
/// Each of them sets the whole driver, which is the same each time.
pub(super) fn read_driver(
    object: &Object,
    property: &CustomProperty,
    path: &str,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), MarkupError> {
    let Some((setting, key)) = path.rsplit_once('.') else {
        return Err(property.error(needs_keys(path)).into());
    };
    if !DRIVER_KEYS.contains(&key) {
        let unknown = Error::unknown(NameKind::Setting, key, DRIVER_KEYS);
        return Err(property.error(unknown).into());
    }
    let settings = rig.camera(&object.name)?.settings();
    let Ok(declared) = settings.declaration(setting) else {
        let unknown = unknown_key(setting, &setting_keys(settings), registry);
        return Err(property.error(unknown).into());
    };
    let sibling = |setting: &str, key: &str| object.get(&format!("{DRIVEN}.{setting}.{key}"));
    if setting != declared.name() && sibling(declared.name(), "by").is_some() {
        return Err(property.other_name_for(declared.name()).into());
    }

    let (Some(by), Some(curve)) = (sibling(setting, "by"), sibling(setting, "curve")) else {
        return Err(property.error(needs_keys(setting)).into());
    };
    let mut driven = Driven::new(by.text()?, curve.curve()?);
    if let Some(lag) = sibling(setting, "lag") {
        driven.lag = lag.number()?;
    }
    rig.drive(&object.name, setting, driven)
        .map_err(|error| format!("`cam.{DRIVEN}.{setting}`: {error}"))?;
    Ok(())
}

fn needs_keys(setting: &str) -> String {
    format!("a driven setting needs `cam.{DRIVEN}.{setting}.by` and `cam.{DRIVEN}.{setting}.curve`")
}

/// Has the camera carry the property's number as `name`.
pub(super) fn read_carried(
    object: &Object,
    property: &CustomProperty,
    name: &str,
    rig: &mut Rig,
) -> Result<(), MarkupError> {
    if name.is_empty() {
        let cause = format!("needs a name, as in `cam.{VALUES}.exposure`");
        return Err(property.error(cause).into());
    }
    rig.set_camera_value(&object.name, name, property.number()?)
        .map_err(|error| property.error(error))?;
    Ok(())
}
