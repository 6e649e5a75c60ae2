use std::fmt::Display;
use std::ops::Range;

use camera_blend::Rig;
use camera_core::{Curve, Error, NameKind, Registry, Settings, Spline, Value};
use toml_edit::{Document, Item, TableLike};

use super::{CURVES, PATHS, RIG_VERSION};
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
    let document = Document::parse(text)
        .map_err(|error| FileError::new(error.message()).at(text, error.span().map_or(0, |span| span.start)))?;
    let root = Table { text, table: document.as_table(), span: None };
    check_version(&root)?;
    root.allow_only(&["version", "look", "cameras", "blends", "shakes"])?;

    let mut rig = default_rig();
    if let Some(look) = root.get("look") {
        read_settings(&look.table()?, rig.look_mut(), &[])?;
    }
    read_cameras(root.entries_of("cameras")?, &mut rig, registry)?;
    for shake in root.entries_of("shakes")? {
        read_settings(&shake.table()?, rig.shake_mut(shake.key), &[])?;
    }
    let mut pairs = Vec::new();
    for blend in root.get("blends").map_or(Ok(Vec::new()), |blends| blends.tables())? {
        let pair = read_blend(&blend, &mut rig)?;
        if pairs.contains(&pair) {
            return Err(blend.error("an earlier blend has the same `from` and `to`"));
        }
        pairs.push(pair);
    }
    Ok(rig)
}

fn check_version(root: &Table) -> Result<(), FileError> {
    let missing = || root.error(format!("`version` is missing; start the file with `version = {RIG_VERSION}`"));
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
fn read_cameras(mut waiting: Vec<Entry>, rig: &mut Rig, registry: &Registry) -> Result<(), FileError> {
    while let Some(first) = waiting.first() {
        let base = |camera: &Entry| Some(camera.table().ok()?.get("extends")?.text().ok()?.to_owned());
        let ready = waiting
            .iter()
            .position(|camera| base(camera).is_none_or(|base| waiting.iter().all(|other| other.key != base)));
        let ready = ready
            .ok_or_else(|| first.error(format!("`{}` extends a camera that, in the end, extends itself", first.key)))?;
        read_camera(&waiting.remove(ready), rig, registry)?;
    }
    Ok(())
}

fn read_camera(camera: &Entry, rig: &mut Rig, registry: &Registry) -> Result<(), FileError> {
    let (name, table) = (camera.key, camera.table()?);
    let known_type = rig.camera(name).ok().map(|known| known.camera_type().name());
    let make_way = |rig: &mut Rig| known_type.map_or(Ok(()), |_| rig.remove_camera(name));
    match (table.get("type"), table.get("extends")) {
        (Some(_), Some(base)) => {
            return Err(base.error("a camera that `extends` another has its type; leave out `type`"));
        }
        (None, Some(base)) => {
            let extended = base.text()?;
            make_way(rig)
                .and_then(|()| rig.extend_camera(name, extended).map(drop))
                .map_err(|error| base.error(error))?;
        }
        (Some(entry), None) if Some(entry.text()?) != known_type => {
            let camera_type = registry.get(entry.text()?).map_err(|error| entry.error(error))?;
            make_way(rig)
                .and_then(|()| rig.add_camera(name, camera_type).map(drop))
                .map_err(|error| camera.error(error))?;
        }
        (None, None) if known_type.is_none() => {
            let unknown = Error::unknown(NameKind::Camera, name, registry.iter().map(|known| known.name()));
            let camera_type =
                registry.get(name).map_err(|_| camera.error(format!("{unknown} (a new camera needs a `type`)")))?;
            rig.add_camera(name, camera_type).map_err(|error| camera.error(error))?;
        }
        _ => {}
    }
    let settings = rig.settings_mut(name).map_err(|error| camera.error(error))?;
    read_settings(&table, settings, &["type", "extends"])
}

fn read_settings(table: &Table, settings: &mut Settings, other_keys: &[&str]) -> Result<(), FileError> {
    let known: Vec<_> = settings.iter().map(|(setting, _)| setting.name()).chain(other_keys.iter().copied()).collect();
    table.allow_only(&known)?;
    for entry in table.entries().filter(|entry| !other_keys.contains(&entry.key)) {
        let like = settings.get(entry.key).map_err(|error| entry.error(error))?;
        let value = entry.value_like(like)?;
        settings.set(entry.key, value).map_err(|error| entry.error(error))?;
    }
    Ok(())
}

/// Returns its `from` and `to`.
fn read_blend<'a>(table: &Table<'a>, rig: &mut Rig) -> Result<[Option<&'a str>; 2], FileError> {
    table.allow_only(&["from", "to", "time", "curve", "path"])?;
    let camera = |key: &str| {
        let checked =
            |entry: Entry<'a>| rig.camera(entry.text()?).map_err(|error| entry.error(error)).and(entry.text());
        table.get(key).map(checked).transpose()
    };
    let (from, to) = (camera("from")?, camera("to")?);
    let time = table.get("time").ok_or_else(|| table.error("a blend needs a `time` in seconds; 0 is a cut"))?;
    let seconds = time.item.as_value().and_then(number).ok_or_else(|| time.error("`time` must be a number"))?;
    let mut blend = camera_core::Blend::new(seconds);
    blend.curve = table.get("curve").map_or(Ok(blend.curve), |entry| entry.choice(&CURVES))?;
    blend.path = table.get("path").map_or(Ok(blend.path), |entry| entry.choice(&PATHS))?;
    rig.set_blend(from, to, blend).map_err(|error| time.error(error))?;
    Ok([from, to])
}

fn number(value: &toml_edit::Value) -> Option<f32> {
    value.as_float().map(|float| float as f32).or(value.as_integer().map(|integer| integer as f32))
}

fn numbers<const N: usize>(value: &toml_edit::Value) -> Option<[f32; N]> {
    value.as_array()?.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn error_at(text: &str, span: &Option<Range<usize>>, cause: impl Display) -> FileError {
    FileError::new(cause).at(text, span.as_ref().map_or(0, |span| span.start))
}

/// A table that knows where it is in the text.
struct Table<'a> {
    text: &'a str,
    table: &'a dyn TableLike,
    span: Option<Range<usize>>,
}

/// A key and its value, likewise.
struct Entry<'a> {
    text: &'a str,
    key: &'a str,
    item: &'a Item,
    span: Option<Range<usize>>,
}

impl<'a> Table<'a> {
    fn error(&self, cause: impl Display) -> FileError {
        error_at(self.text, &self.span, cause)
    }

    fn get(&self, key: &str) -> Option<Entry<'a>> {
        let (key, item) = self.table.get_key_value(key)?;
        Some(Entry { text: self.text, key: key.get(), item, span: key.span() })
    }

    fn entries(&self) -> impl Iterator<Item = Entry<'a>> {
        self.table.iter().filter_map(|(key, _)| self.get(key))
    }

    /// The entries of the table under `key`, if there is one.
    fn entries_of(&self, key: &str) -> Result<Vec<Entry<'a>>, FileError> {
        self.get(key).map_or(Ok(Vec::new()), |entry| Ok(entry.table()?.entries().collect()))
    }

    fn allow_only(&self, known: &[&str]) -> Result<(), FileError> {
        let stray = self.entries().find(|entry| !known.contains(&entry.key));
        stray.map_or(Ok(()), |entry| Err(entry.error(Error::unknown(NameKind::Setting, entry.key, known))))
    }
}

impl<'a> Entry<'a> {
    fn error(&self, cause: impl Display) -> FileError {
        error_at(self.text, &self.span, cause)
    }

    fn must_be(&self, what: impl Display) -> FileError {
        self.error(format!("`{}` must be {what}", self.key))
    }

    fn table(&self) -> Result<Table<'a>, FileError> {
        let table = self.item.as_table_like().ok_or_else(|| self.must_be("a table"))?;
        Ok(Table { text: self.text, table, span: self.span.clone() })
    }

    fn tables(&self) -> Result<Vec<Table<'a>>, FileError> {
        let text = self.text;
        let headed = self
            .item
            .as_array_of_tables()
            .map(|tables| tables.iter().map(|table| Table { text, table, span: table.span() }).collect());
        let inline =
            |value: &'a toml_edit::Value| Some(Table { text, table: value.as_inline_table()?, span: value.span() });
        (headed.or_else(|| self.item.as_array()?.iter().map(inline).collect()))
            .ok_or_else(|| self.must_be(format!("a list of tables, each headed [[{}]]", self.key)))
    }

    fn text(&self) -> Result<&'a str, FileError> {
        self.item.as_str().ok_or_else(|| self.must_be("a name in quotes"))
    }

    fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, FileError> {
        let (word, words) = (self.text()?, choices.iter().map(|(word, _)| *word).collect::<Vec<_>>());
        let unknown = || format!("{} (one of {})", Error::unknown(NameKind::Choice, word, &words), words.join(", "));
        choices.iter().find(|(known, _)| *known == word).map(|(_, choice)| *choice).ok_or_else(|| self.error(unknown()))
    }

    /// The value, as the same kind as `like`.
    fn value_like(&self, like: &Value) -> Result<Value, FileError> {
        let wrong_kind = || self.must_be(like.kind());
        let value = self.item.as_value().ok_or_else(wrong_kind)?;
        match like {
            Value::Flag(_) => value.as_bool().map(Value::from).ok_or_else(wrong_kind),
            Value::Vector(_) => numbers::<3>(value).map(Value::from).ok_or_else(wrong_kind),
            Value::Place(_) | Value::Path(_) if value.as_array().is_some_and(|list| list.is_empty()) => {
                Ok(if matches!(like, Value::Place(_)) { Value::Place(None) } else { Value::Path(None) })
            }
            Value::Place(_) => numbers::<3>(value).map(|place| Value::Place(Some(place.into()))).ok_or_else(wrong_kind),
            Value::Path(_) => {
                let points: Option<Vec<[f32; 3]>> =
                    value.as_array().and_then(|points| points.iter().map(numbers).collect());
                let path = Spline::new(points.ok_or_else(wrong_kind)?);
                path.map(|path| Value::Path(Some(path)))
                    .map_err(|error| self.error(format!("in `{}`, {error}", self.key)))
            }
            Value::Curve(_) => {
                let keys: Option<Vec<[f32; 2]>> = value.as_array().and_then(|keys| keys.iter().map(numbers).collect());
                let curve = Curve::new(&keys.ok_or_else(wrong_kind)?);
                curve.map(Value::from).map_err(|error| self.error(format!("in `{}`, {error}", self.key)))
            }
            _ => number(value).map(Value::from).ok_or_else(wrong_kind),
        }
    }
}
