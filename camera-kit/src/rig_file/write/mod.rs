//! Writes a whole rig file.

mod cameras;
mod screenplay;
mod text;
mod zones;

use camera_blend::{BlendRule, Rig};
use camera_core::{Blend, BlendCurve, Name};
use toml_edit::{Key, Value};

use super::format::{CURVES, PATHS, RIG_VERSION};
use crate::choice::words_of;
use cameras::{camera_text, level_cameras_text};
use screenplay::screenplay_text;
use text::{comment, settings_text};
pub use zones::write_zone;
pub(super) use zones::{sequence_lines, zone_lines};

/// A rig as the text of a rig file, with every setting and a comment on each.
///
/// Files are read over the default rig, so a stock camera that this rig lacks is back when the text
/// is parsed.
pub fn write_rig(rig: &Rig) -> String {
    let mut text = comment(
        "A camera rig. It is read over the default rig, so keep only the lines that you change. To \
         add a camera, give a table a new name and a `type`, a list of `parts`, or the camera that \
         it `extends`.",
    );
    text += &format!("version = {RIG_VERSION}\n\n");

    text += &comment("The stick and the mouse.");
    text += "[look]\n";
    text += &settings_text(rig.look());

    text += "\n";
    text +=
        &comment("Blends are lengthened to keep to these, unless their rule names both cameras.");
    text += "[blend_limits]\n";
    text += &settings_text(rig.blend_limits());

    text += &blends_text(rig);
    for (name, settings) in rig.shakes() {
        text += &format!("\n[shakes.{}]\n", Key::new(name));
        text += &settings_text(settings);
    }
    if let Some(screenplay) = rig.attached() {
        text += &screenplay_text(screenplay);
    }
    for camera in rig.cameras() {
        text += &camera_text(camera);
    }
    text += &level_cameras_text(rig);
    text += &interests_text(rig);
    text += &zones::zones_and_sequences_text(rig);
    text
}

fn blends_text(rig: &Rig) -> String {
    let curves = words_of(&CURVES).join(", ");
    let paths = words_of(&PATHS).join(", ");
    let mut text = String::from("\n");
    text += &comment(&format!(
        "Blends. The one that names both cameras is used, or else the one with this `to`, or else \
         this `from`, or else neither. `time` is in seconds, and 0 is a cut. `curve` is one of \
         {curves}, or a list of [time, weight] keys from 0 to 1. `path` is one of {paths}."
    ));
    text += "[[blends]]\n";
    text += &blend_text(rig.default_blend());
    for rule in rig.blend_rules() {
        // A file can't name a camera that has been removed, so such a rule is left out.
        if let Some(rule) = blend_rule_text(rule, rig) {
            text += &rule;
        }
    }
    text
}

/// `None` if the rig neither has nor expects one of the rule's cameras.
fn blend_rule_text(rule: &BlendRule, rig: &Rig) -> Option<String> {
    let whole_name = |camera: Name| {
        let is_known = rig.has_camera(camera) || rig.expects_camera(camera);
        rig.name_of(camera).filter(|_| is_known)
    };
    let mut text = String::from("\n[[blends]]\n");
    if let Some(from) = rule.from {
        text += &format!("from = {}\n", Value::from(whole_name(from)?));
    }
    if let Some(to) = rule.to {
        text += &format!("to = {}\n", Value::from(whole_name(to)?));
    }
    text += &blend_text(rule.blend);
    Some(text)
}

pub(super) fn blend_text(blend: Blend) -> String {
    let time = blend.time;
    let curve = match blend.curve {
        BlendCurve::Keys(keys) => format!("{:?}", keys.keys()),
        named => format!("\"{}\"", word_for(named, &CURVES)),
    };
    let path = word_for(blend.path, &PATHS);
    format!("time = {time:?}\ncurve = {curve}\npath = \"{path}\"\n")
}

/// A value that files have no word for is written as the first choice.
fn word_for<T: PartialEq>(value: T, choices: &[(&'static str, T)]) -> &'static str {
    let found = choices.iter().find(|(_, known)| *known == value);
    let (word, _) = found.unwrap_or(&choices[0]);
    word
}

fn interests_text(rig: &Rig) -> String {
    let mut text = String::new();
    for (name, point) in rig.interests() {
        text += &format!("\n[interests.{}]\n", Key::new(name));
        text += &format!("position = {:?}\n", point.position.to_array());
        text += &format!("range = {:?}\n", point.range);
        text += &format!("weight = {:?}\n", point.weight);
    }
    text
}
