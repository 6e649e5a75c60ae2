//! What a rig holds, as the TOML values that `write` and `save` put in a file.

use camera_blend::Driven;
use camera_core::{CameraType, Setting, Value};
use toml_edit::{InlineTable, Value as Toml};

use crate::camera_keys::{ADD_PARTS, PARTS, REMOVE_PARTS, TYPE};

pub(super) fn setting_value(setting: &Setting, value: &Value) -> Toml {
    match value {
        Value::Number(number) if setting.is_integer() => Toml::from(*number as i64),
        Value::Choice(chosen) => {
            // A `Name` keeps only the start of a long word.
            let word = setting.choices().iter().find(|word| chosen == *word);
            word.map_or_else(|| chosen.to_string().into(), |word| Toml::from(*word))
        }
        Value::Names(names) => names.iter().collect(),
        _ => by_way_of_text(value),
    }
}

pub(super) fn number_value(number: f32) -> Toml {
    by_way_of_text(&number.into())
}

/// A driver as an inline table. A lag of 0 is left out.
pub(super) fn driver_value(driven: &Driven) -> Toml {
    let mut table = InlineTable::new();
    table.insert("by", driven.by.as_str().into());
    table.insert("curve", by_way_of_text(&Value::Curve(driven.curve.clone())));
    if driven.lag != 0.0 {
        table.insert("lag", number_value(driven.lag));
    }
    table.into()
}

/// The keys that give a camera this type, each with its value.
pub(super) fn type_keys(camera_type: &CameraType) -> Vec<(&'static str, Toml)> {
    if camera_type.is_list() {
        return vec![(PARTS, names_value(camera_type.added_parts()))];
    }
    let mut keys = vec![(TYPE, camera_type.name().into())];
    if !camera_type.removed_parts().is_empty() {
        keys.push((REMOVE_PARTS, names_value(camera_type.removed_parts())));
    }
    if !camera_type.added_parts().is_empty() {
        keys.push((ADD_PARTS, names_value(camera_type.added_parts())));
    }
    keys
}

fn names_value(names: &[&str]) -> Toml {
    names.iter().copied().collect()
}

/// Text keeps 0.1 from becoming 0.10000000149. Only a NaN, which no checked value has, isn't TOML.
pub(super) fn by_way_of_text(value: &Value) -> Toml {
    let parsed = value.to_string().parse();
    parsed.unwrap_or_else(|_| f64::NAN.into())
}
