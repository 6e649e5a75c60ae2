//! A node of the scene, and its `cam` properties.

use std::fmt::Display;

use camera_core::glam::DMat4;
use camera_core::{Curve, Error, NameKind, Pose, Value};
use draco_gltf::JsonRef;

use super::animation::Camera;
use super::mesh::Mesh;

#[derive(Clone, Debug)]
pub(super) struct Object {
    /// Its index in the file.
    pub node: usize,
    pub name: String,
    /// Its index among the objects.
    pub parent: Option<usize>,
    /// To world space.
    pub transform: DMat4,
    /// Turns +Y to the file's up.
    pub upright: DMat4,
    pub camera: Option<Camera>,
    /// Kept only if it has markup.
    pub mesh: Mesh,
    /// `cam`, and the keys that start with `cam.`. All other extras are the game's.
    pub properties: Vec<Property>,
}

/// A custom property. Blender has numbers, text and lists of numbers; before version 3.5 its flags are 0 and 1.
#[derive(Clone, Debug)]
pub(super) struct Property {
    /// Without `cam.`, and so empty for `cam` itself.
    pub key: String,
    text: Option<String>,
    numbers: Option<Vec<f32>>,
}

impl Object {
    pub(super) fn new(
        number: usize,
        node: JsonRef,
        parent: Option<usize>,
        transform: DMat4,
        upright: DMat4,
    ) -> Self {
        let extras = node.at("extras").as_object().into_iter().flatten();
        let properties = extras.filter_map(|(key, value)| {
            let key = if key == "cam" {
                ""
            } else {
                key.strip_prefix("cam.")?
            };
            Some(Property {
                key: key.into(),
                text: value.as_str().map(|text| text.trim().into()),
                numbers: flatten(value, 2),
            })
        });
        let name = node
            .at("name")
            .as_str()
            .map_or_else(|| format!("node {number}"), Into::into);
        Self {
            node: number,
            upright,
            name,
            parent,
            transform,
            camera: None,
            mesh: Mesh::default(),
            properties: properties.collect(),
        }
    }

    pub(super) fn error(&self, cause: impl Display) -> String {
        format!("node {} (`{}`): {cause}", self.node, self.name)
    }

    pub(super) fn has_markup(&self) -> bool {
        !self.properties.is_empty()
    }

    /// Whether its mesh is part of the level. Markup's isn't, unless it says so.
    pub(super) fn is_solid(&self) -> bool {
        !self.has_markup()
            || self
                .get("solid")
                .is_some_and(|solid| solid.flag() == Ok(true))
    }

    pub(super) fn get(&self, key: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.key == key)
    }

    pub(super) fn text(&self, key: &str) -> Result<Option<&str>, String> {
        self.get(key).map(Property::text).transpose()
    }

    pub(super) fn number(&self, key: &str) -> Result<Option<f32>, String> {
        self.get(key).map(Property::number).transpose()
    }

    /// The property as one of some words, or else the first of them.
    pub(super) fn choice<'a>(&self, key: &str, words: &[&'a str]) -> Result<&'a str, String> {
        let Some(property) = self.get(key) else {
            return Ok(words[0]);
        };
        let word = property.text()?;
        let unknown = || {
            property.error(format!(
                "{} (one of {})",
                Error::unknown(NameKind::Choice, word, words),
                words.join(", ")
            ))
        };
        words
            .iter()
            .copied()
            .find(|known| *known == word)
            .ok_or_else(unknown)
    }

    /// Without scale or shear.
    pub(super) fn pose(&self) -> Pose {
        // A camera looks down its -Z in any file. Anything else stands along the file's own up.
        Pose::from_matrix(
            (self.transform
                * if self.camera.is_some() {
                    DMat4::IDENTITY
                } else {
                    self.upright
                })
            .as_mat4(),
        )
    }
}

impl Property {
    pub(super) fn error(&self, cause: impl Display) -> String {
        format!(
            "`cam{}{}`: {cause}",
            if self.key.is_empty() { "" } else { "." },
            self.key
        )
    }

    pub(super) fn text(&self) -> Result<&str, String> {
        self.text
            .as_deref()
            .ok_or_else(|| self.error("must be text"))
    }

    pub(super) fn number(&self) -> Result<f32, String> {
        if let Some(&[number]) = self.numbers.as_deref() {
            Ok(number)
        } else {
            Err(self.error("must be a number"))
        }
    }

    pub(super) fn flag(&self) -> Result<bool, String> {
        self.number()
            .ok()
            .filter(|number| [0.0, 1.0].contains(number))
            .map(|number| number == 1.0)
            .ok_or_else(|| self.error("must be 0 or 1"))
    }

    /// As the same kind of value as `like`, for the kinds that are given in numbers.
    pub(super) fn value_like(&self, like: &Value) -> Result<Value, String> {
        match (like, self.numbers.as_deref()) {
            (Value::Flag(_), _) => self.flag().map(Value::from),
            (Value::Vector(_), Some(&[x, y, z])) => Ok([x, y, z].into()),
            (Value::Curve(_), Some(numbers)) if numbers.len() % 2 == 0 => {
                Curve::new(numbers.as_chunks().0)
                    .map(Value::from)
                    .map_err(|error| self.error(error))
            }
            (Value::Number(_), _) => self.number().map(Value::from),
            _ => Err(self.error(format!("must be {}", like.kind()))),
        }
    }
}

/// A number, a flag, or lists of them up to `depth` deep, as one list.
fn flatten(json: JsonRef, depth: u8) -> Option<Vec<f32>> {
    match json.as_array() {
        Some(list) => Some(
            list.iter()
                .map(|item| flatten(item, depth.checked_sub(1)?))
                .collect::<Option<Vec<_>>>()?
                .concat(),
        ),
        None => Some(vec![json.as_f64().or(json.as_bool().map(f64::from))? as f32]),
    }
}
