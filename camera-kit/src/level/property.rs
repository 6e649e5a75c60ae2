//! The custom properties that markup is written in.

use std::fmt::Display;

use camera_core::parts::Names;
use camera_core::{Curve, Value};
use draco_gltf::JsonRef;

use crate::choice::unknown_choice;

/// The [key](CustomProperty::key) of `cam` itself, which says what kind of thing an object is.
pub(super) const KIND_KEY: &str = "";
/// The deepest that lists of numbers are nested. A curve is a list of pairs.
const MAX_LIST_DEPTH: u8 = 2;

/// One of a node's extras that is named `cam` or starts with `cam.`.
///
/// Blender has numbers, text and lists of numbers. Before version 3.5 its flags are 0 and 1.
#[derive(Clone, Debug)]
pub(super) struct CustomProperty {
    /// Its name without `cam.`.
    pub key: String,
    text: Option<String>,
    texts: Option<Vec<String>>,
    numbers: Option<Vec<f32>>,
}

impl CustomProperty {
    /// `None` for an extra of any other name, which is the game's.
    pub(super) fn from_extra(name: &str, value: JsonRef) -> Option<Self> {
        let key = match name {
            "cam" => KIND_KEY,
            _ => name.strip_prefix("cam.")?,
        };
        Some(Self {
            key: key.to_owned(),
            text: value.as_str().map(|text| text.trim().to_owned()),
            texts: list_of_texts(value),
            numbers: flatten(value, MAX_LIST_DEPTH),
        })
    }

    /// Changes each name that its text gives, alone or in a list such as `Wide: 2, Close`.
    pub(super) fn rename(&mut self, new_name: impl Fn(&str) -> Option<String>) {
        let rename_item = |item: &str| {
            let with_time = || {
                let (name, time) = item.rsplit_once(':')?;
                Some(format!("{}:{time}", new_name(name.trim())?))
            };
            new_name(item.trim())
                .or_else(with_time)
                .unwrap_or_else(|| item.to_owned())
        };
        for text in self.text.iter_mut().chain(self.texts.iter_mut().flatten()) {
            *text = new_name(text).unwrap_or_else(|| {
                text.split(',')
                    .map(rename_item)
                    .collect::<Vec<_>>()
                    .join(",")
            });
        }
    }

    pub(super) fn error(&self, cause: impl Display) -> String {
        match self.key.as_str() {
            KIND_KEY => format!("`cam`: {cause}"),
            key => format!("`cam.{key}`: {cause}"),
        }
    }

    /// The error for an alias that is given as well as the setting's own name.
    pub(super) fn other_name_for(&self, setting: &str) -> String {
        self.error(format!(
            "is another name for `{setting}`; give only one of them"
        ))
    }

    /// Names with commas between them, or a list of names.
    pub(super) fn names(&self) -> Result<Vec<&str>, String> {
        if let Some(texts) = &self.texts {
            return Ok(texts.iter().map(String::as_str).collect());
        }
        let Some(text) = &self.text else {
            return Err(self.error("must be names, with commas between them"));
        };
        let names = text.split(',').map(str::trim);
        Ok(names.filter(|name| !name.is_empty()).collect())
    }

    /// A list of keys, or one flat list of each key's two numbers in turn.
    pub(super) fn curve(&self) -> Result<Curve, String> {
        match self.numbers.as_deref().map(<[f32]>::as_chunks) {
            Some((keys, [])) => Curve::new(keys).map_err(|error| self.error(error)),
            _ => Err(self.error("must be a list of [x, y] keys")),
        }
    }

    pub(super) fn text(&self) -> Result<&str, String> {
        let text = self.text.as_deref();
        text.ok_or_else(|| self.error("must be text"))
    }

    pub(super) fn number(&self) -> Result<f32, String> {
        match self.numbers.as_deref() {
            Some(&[number]) => Ok(number),
            _ => Err(self.error("must be a number")),
        }
    }

    pub(super) fn flag(&self) -> Result<bool, String> {
        match self.number() {
            Ok(0.0) => Ok(false),
            Ok(1.0) => Ok(true),
            _ => Err(self.error("must be 0 or 1")),
        }
    }

    /// The value that the property's word stands for.
    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, String> {
        let given = self.text()?;
        match choices.iter().find(|(word, _)| *word == given) {
            Some(&(_, value)) => Ok(value),
            None => Err(self.error(unknown_choice(given, choices))),
        }
    }

    /// The value as the same kind as `like`, for the kinds that don't name an object.
    pub(super) fn value_like(&self, like: &Value) -> Result<Value, String> {
        match (like, self.numbers.as_deref()) {
            (Value::Flag(_), _) => self.flag().map(Value::from),
            (Value::Number(_), _) => self.number().map(Value::from),
            (Value::Vector(_), Some(&[x, y, z])) => Ok(Value::from([x, y, z])),
            (Value::Pair(_), Some(&[x, y])) => Ok(Value::from([x, y])),
            (Value::Curve(_), _) => self.curve().map(Value::from),
            (Value::Choice(_), _) => self.text().map(Value::from),
            (Value::Names(_), _) => Ok(Names::new(self.names()?).into()),
            _ => Err(self.error(format!("must be {}", like.kind()))),
        }
    }
}

fn list_of_texts(json: JsonRef) -> Option<Vec<String>> {
    let items = json.as_array()?.into_iter();
    items
        .map(|item| Some(item.as_str()?.trim().to_owned()))
        .collect()
}

/// A number, a flag, or lists of them up to `max_depth` deep, as one list.
fn flatten(json: JsonRef, max_depth: u8) -> Option<Vec<f32>> {
    let Some(list) = json.as_array() else {
        let number = json.as_f64().or(json.as_bool().map(f64::from))?;
        return Some(vec![number as f32]);
    };
    let mut numbers = Vec::new();
    for item in list {
        numbers.extend(flatten(item, max_depth.checked_sub(1)?)?);
    }
    Some(numbers)
}
