use camera_blend::Rig;
use camera_core::{CameraType, Error, NameKind, Registry};
use toml_edit::Document;

use super::screenplay::read_screenplay;
use super::table::{Entry, Table};
use super::{CURVES, PATHS, RIG_VERSION};
use crate::spelling::spelt;
use crate::{FileError, default_rig};

/// The default rig with the changes and additions in a rig file's text. `registry` has the types that it can name.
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
    let document = Document::parse(text).map_err(|error| {
        FileError::new(error.message()).at(text, error.span().map_or(0, |span| span.start))
    })?;
    let root = Table::root(text, document.as_table());
    check_version(&root)?;
    root.allow_only(&[
        "version",
        "look",
        "cameras",
        "level_cameras",
        "blends",
        "shakes",
        "director",
        "states",
    ])?;

    let mut rig = default_rig();
    if let Some(look) = root.get("look") {
        look.table()?.read_settings(rig.look_mut(), &[])?;
    }
    read_cameras(root.entries_of("cameras")?, &mut rig, registry)?;
    for camera in root.entries_of("level_cameras")? {
        read_tunings(&camera, &mut rig, registry)?;
    }
    for shake in root.entries_of("shakes")? {
        let name = spelt(shake.key, default_rig().shakes().map(|(name, _)| name)).to_owned();
        let settings = if rig.shake(&name).is_ok() {
            rig.shake_mut(&name)
        } else {
            rig.add_shake(&name)
        };
        shake
            .table()?
            .read_settings(settings.map_err(|error| shake.error(error))?, &[])?;
    }
    let mut pairs = Vec::new();
    for blend in root
        .get("blends")
        .map_or(Ok(Vec::new()), |blends| blends.tables())?
    {
        let pair = read_blend(&blend, &mut rig)?;
        if pairs.contains(&pair) {
            return Err(blend.error("an earlier blend has the same `from` and `to`"));
        }
        pairs.push(pair);
    }
    rig.attach(read_screenplay(&root, &rig)?);
    Ok(rig)
}

fn check_version(root: &Table) -> Result<(), FileError> {
    let missing = || {
        root.error(format!(
            "`version` is missing; start the file with `version = {RIG_VERSION}`"
        ))
    };
    let version = root.get("version").ok_or_else(missing)?;
    match version.item.as_integer() {
        Some(number) if number > i64::from(RIG_VERSION) => Err(version.error(format!(
            "this rig is in format version {number}, and this build reads up to {RIG_VERSION}; use a newer build"
        ))),
        Some(1..) => Ok(()),
        _ => Err(version.error(format!("`version` must be a whole number from 1 to {RIG_VERSION}"))),
    }
}

/// A camera is read after the one that it extends, wherever that is in the file.
fn read_cameras(
    mut waiting: Vec<Entry>,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), FileError> {
    while let Some(first) = waiting.first() {
        let base =
            |camera: &Entry| Some(camera.table().ok()?.get("extends")?.text().ok()?.to_owned());
        let ready = waiting.iter().position(|camera| {
            base(camera).is_none_or(|base| waiting.iter().all(|other| other.key != base))
        });
        let ready = ready.ok_or_else(|| {
            first.error(format!(
                "`{}` extends a camera that, in the end, extends itself",
                first.key
            ))
        })?;
        read_camera(&waiting.remove(ready), rig, registry)?;
    }
    Ok(())
}

fn read_camera(camera: &Entry, rig: &mut Rig, registry: &Registry) -> Result<(), FileError> {
    let table = camera.table()?;
    let is_new = table.get("type").or(table.get("extends")).is_some();
    let name = &*if is_new {
        camera.key.into()
    } else {
        camera_named(rig, camera.key)
    };
    let known_type = rig
        .camera(name)
        .ok()
        .map(|known| known.camera_type().name());
    let make_way = |rig: &mut Rig| known_type.map_or(Ok(()), |_| rig.remove_camera(name));
    match (table.get("type"), table.get("extends")) {
        (Some(_), Some(base)) => {
            return Err(
                base.error("a camera that `extends` another has its type; leave out `type`")
            );
        }
        (None, Some(base)) => {
            let extended = &camera_named(rig, base.text()?);
            make_way(rig)
                .and_then(|()| rig.extend_camera(name, extended).map(drop))
                .map_err(|error| base.error(error))?;
        }
        (Some(entry), None) if Some(type_named(&entry, registry)?.name()) != known_type => {
            let camera_type = type_named(&entry, registry)?;
            make_way(rig)
                .and_then(|()| rig.add_camera(name, camera_type).map(drop))
                .map_err(|error| camera.error(error))?;
        }
        (None, None) if known_type.is_none() => {
            let unknown = Error::unknown(
                NameKind::Camera,
                name,
                registry.iter().map(|known| known.name()),
            );
            let camera_type = registry
                .get(name)
                .map_err(|_| camera.error(format!("{unknown} (a new camera needs a `type`)")))?;
            rig.add_camera(name, camera_type)
                .map_err(|error| camera.error(error))?;
        }
        _ => {}
    }
    let settings = rig
        .settings_mut(name)
        .map_err(|error| camera.error(error))?;
    table.read_settings(settings, &["type", "extends"])
}

/// The camera's own spelling of a name that may be in other letter case.
fn camera_named(rig: &Rig, name: &str) -> String {
    spelt(name, rig.cameras().map(|camera| camera.name())).into()
}

fn type_named<'a>(entry: &Entry, registry: &'a Registry) -> Result<&'a CameraType, FileError> {
    registry
        .get(spelt(
            entry.text()?,
            registry.iter().map(|known| known.name()),
        ))
        .map_err(|error| entry.error(error))
}

fn read_tunings(camera: &Entry, rig: &mut Rig, registry: &Registry) -> Result<(), FileError> {
    let table = camera.table()?;
    let named = table
        .get("type")
        .ok_or_else(|| camera.error("a level's camera needs its `type` here too"))?;
    let camera_type = type_named(&named, registry)?;
    let mut settings = camera_type.settings().clone();
    table.read_settings(&mut settings, &["type"])?;
    let mut given = settings
        .iter()
        .filter(|(setting, _)| table.get(setting.name()).is_some());
    given
        .try_for_each(|(setting, value)| {
            rig.tune_level_camera(camera.key, camera_type, setting.name(), value.clone())
        })
        .map_err(|error| camera.error(error))
}

/// Returns its `from` and `to`.
fn read_blend(table: &Table, rig: &mut Rig) -> Result<[Option<String>; 2], FileError> {
    table.allow_only(&["from", "to", "time", "curve", "path"])?;
    let camera = |key: &str| {
        let checked = |entry: Entry| {
            let name = camera_named(rig, entry.text()?);
            rig.camera(&name)
                .map_err(|error| entry.error(error))
                .and(Ok(name))
        };
        table.get(key).map(checked).transpose()
    };
    let (from, to) = (camera("from")?, camera("to")?);
    let time = table
        .get("time")
        .ok_or_else(|| table.error("a blend needs a `time` in seconds; 0 is a cut"))?;
    let mut blend = camera_core::Blend::new(time.number()?);
    blend.curve = table
        .get("curve")
        .map_or(Ok(blend.curve), |entry| entry.choice(&CURVES))?;
    blend.path = table
        .get("path")
        .map_or(Ok(blend.path), |entry| entry.choice(&PATHS))?;
    rig.set_blend(from.as_deref(), to.as_deref(), blend)
        .map_err(|error| time.error(error))?;
    Ok([from, to])
}
