//! The `blends` list.

use std::collections::HashSet;

use camera_blend::Rig;
use camera_core::{Blend, BlendCurve, BlendKeys, Error, NameKind};

use super::cameras::{camera_names, camera_spelling, with_hint_of_level_cameras};
use super::settings::read_keys;
use super::table::{Entry, Table};
use crate::file_error::FileError;
use crate::rig_file::format::{CURVES, PATHS};

/// The cameras that a blend rule is for. `None` stands for any camera.
#[derive(PartialEq, Eq, Hash)]
struct CameraPair {
    from: Option<String>,
    to: Option<String>,
}

pub(super) fn read_blends(root: &Table, rig: &mut Rig) -> Result<(), FileError> {
    let Some(blends) = root.get("blends") else {
        return Ok(());
    };
    let mut earlier_pairs = HashSet::new();
    for table in blends.tables()? {
        let pair = read_blend(&table, rig)?;
        if !earlier_pairs.insert(pair) {
            return Err(table.error("an earlier blend has the same `from` and `to`"));
        }
    }
    Ok(())
}

/// Sets one rule in the rig, and returns the cameras that it is for.
fn read_blend(table: &Table, rig: &mut Rig) -> Result<CameraPair, FileError> {
    table.allow_only(&["from", "to", "time", "curve", "path"])?;
    let from = read_camera_name(table, "from", rig)?;
    let to = read_camera_name(table, "to", rig)?;
    let blend = read_timing(table)?;
    rig.set_blend(from.as_deref(), to.as_deref(), blend)
        .map_err(|error| table.error_at_key("time", error))?;
    Ok(CameraPair { from, to })
}

/// A table's `time`, `curve` and `path`.
fn read_timing(table: &Table) -> Result<Blend, FileError> {
    let Some(time) = table.get("time") else {
        return Err(table.error("a blend needs a `time` in seconds; 0 is a cut"));
    };
    let mut blend = Blend::new(time.number()?);
    if let Some(curve) = table.get("curve") {
        blend.curve = read_curve(&curve)?;
    }
    if let Some(path) = table.get("path") {
        blend.path = path.choice(&PATHS)?;
    }
    Ok(blend)
}

/// A blend that is the value of a key: its seconds, or a table.
pub(super) fn read_own_blend(entry: &Entry) -> Result<Blend, FileError> {
    let Some(table) = entry.as_table() else {
        return Ok(Blend::new(entry.number()?));
    };
    table.allow_only(&["time", "curve", "path"])?;
    read_timing(&table)
}

/// A curve by its name, or as a list of keys.
fn read_curve(entry: &Entry) -> Result<BlendCurve, FileError> {
    if !entry.item.is_array() {
        return entry.choice(&CURVES);
    }
    let keys = BlendKeys::new(&read_keys(entry)?).map_err(|error| entry.error(error))?;
    Ok(BlendCurve::Keys(keys))
}

/// The name under `key`, if there is one. The rig must have that camera, or expect it.
pub(super) fn read_camera_name(
    table: &Table,
    key: &str,
    rig: &Rig,
) -> Result<Option<String>, FileError> {
    let Some(entry) = table.get(key) else {
        return Ok(None);
    };
    let name = camera_spelling(rig, entry.text()?);
    let is_expected = rig.expects_camera(name.as_str().into());
    if !is_expected && !rig.has_camera(&name) {
        let error = Error::unknown(NameKind::Camera, name, camera_names(rig));
        return Err(entry.error(with_hint_of_level_cameras(&error)));
    }
    Ok(Some(name))
}
