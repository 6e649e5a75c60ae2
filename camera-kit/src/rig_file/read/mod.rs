//! Reads a rig file over the default rig.

mod blends;
mod cameras;
mod driven;
mod interests;
mod parts;
mod screenplay;
mod sequences;
mod settings;
mod table;
mod volumes;
mod zones;

use std::path::Path;

use camera_blend::Rig;
use camera_core::Registry;
use toml_edit::Document;

use super::format::RIG_VERSION;
use crate::file_error::FileError;
use crate::read_file::{MIB, check_length, decode_text, read_text};
use crate::spelling::known_spelling;
use crate::stock::default_rig;
use blends::read_blends;
use cameras::{check_inputs, make_way_for_own_types, read_cameras, read_level_cameras};
use interests::read_interests;
use screenplay::read_screenplay;
use settings::read_settings;
use table::{Table, error_at};

/// The default rig, with every setting and its comment, is a hundredth of this.
const MAX_BYTES: u64 = 16 * MIB;

const ROOT_KEYS: [&str; 12] = [
    "version",
    "look",
    "cameras",
    "level_cameras",
    "interests",
    "blends",
    "blend_limits",
    "shakes",
    "director",
    "states",
    "zones",
    "sequences",
];

/// Reads a rig file: see [`parse_rig`].
pub fn load_rig(path: impl AsRef<Path>, registry: &Registry) -> Result<Rig, FileError> {
    let path = path.as_ref();
    read_rig_text(path)
        .and_then(|text| parse_rig(&text, registry))
        .map_err(|error| error.in_file(path))
}

/// Reads a rig file from memory, as [`load_rig`] reads it from disk.
pub fn rig_from_bytes(bytes: &[u8], registry: &Registry) -> Result<Rig, FileError> {
    check_length(bytes.len() as u64, MAX_BYTES)?;
    parse_rig(&decode_text(bytes)?, registry)
}

/// It is public only for `camera-lab`.
pub fn read_rig_text(path: &Path) -> Result<String, FileError> {
    read_text(path, MAX_BYTES)
}

/// The default rig with the changes and additions in a rig file's text. `registry` has the types
/// and the parts that it can name.
///
/// ```
/// let text = "
///     version = 1
///     [cameras.follow]
///     distance = 6
///     [cameras.scope]
///     type = 'aim'
///     zoom = 4
/// ";
/// let rig = camera_kit::parse_rig(text, &camera_kit::stock_registry())?;
/// assert_eq!(rig.camera("scope").unwrap().camera_type().name(), "aim");
/// # Ok::<(), camera_kit::FileError>(())
/// ```
pub fn parse_rig(text: &str, registry: &Registry) -> Result<Rig, FileError> {
    let document =
        Document::parse(text).map_err(|error| error_at(text, error.span(), error.message()))?;
    let root = Table::root(text, document.as_table());
    check_version(&root)?;
    root.allow_only(&ROOT_KEYS)?;

    let mut rig = default_rig();
    make_way_for_own_types(&mut rig, registry);
    if let Some(look) = root.get("look") {
        read_settings(&look.table()?, rig.look_mut(), &[])?;
    }
    if let Some(limits) = root.get("blend_limits") {
        read_settings(&limits.table()?, rig.blend_limits_mut(), &[])?;
    }
    read_cameras(&root, &mut rig, registry)?;
    read_level_cameras(&root, &mut rig, registry)?;
    check_inputs(&root, &rig)?;
    read_interests(&root, &mut rig)?;
    read_shakes(&root, &mut rig)?;
    read_blends(&root, &mut rig)?;
    sequences::read_sequences(&root, &mut rig)?;
    zones::read_zones(&root, &mut rig)?;
    let screenplay = read_screenplay(&root, &rig)?;
    rig.attach(screenplay);
    Ok(rig)
}

fn check_version(root: &Table) -> Result<(), FileError> {
    let Some(version) = root.get("version") else {
        return Err(root.error(format!(
            "`version` is missing; start the file with `version = {RIG_VERSION}`"
        )));
    };
    match version.item.as_integer() {
        Some(newer) if newer > i64::from(RIG_VERSION) => Err(version.error(format!(
            "this rig is in format version {newer}, and this build reads up to {RIG_VERSION}; \
             use a newer build"
        ))),
        Some(1..) => Ok(()),
        _ => Err(version.error(format!(
            "`version` must be a whole number from 1 to {RIG_VERSION}"
        ))),
    }
}

/// Changes the stock shakes that the file names, in any letter case, and adds the others.
fn read_shakes(root: &Table, rig: &mut Rig) -> Result<(), FileError> {
    let stock_names: Vec<_> = rig.shakes().map(|(name, _)| name.to_owned()).collect();
    for shake in root.entries_of("shakes")? {
        let table = shake.table()?;
        let name = known_spelling(shake.key, stock_names.iter().map(String::as_str));
        let settings = if stock_names.iter().any(|stock| stock == name) {
            rig.shake_mut(name)
        } else {
            rig.add_shake(name)
        };
        let settings = settings.map_err(|error| shake.error(error))?;
        read_settings(&table, settings, &[])?;
    }
    Ok(())
}
