use camera_blend::Rig;
use camera_core::{Blend, Setting, Settings, Value};
use toml_edit::Key;

use super::screenplay::write_screenplay;
use super::{CURVES, PATHS, RIG_VERSION};

/// Comments are wrapped to this many columns.
const WIDTH: usize = 100;

/// A rig as the text of a rig file, with every setting and a comment on each.
///
/// Files are read over the default rig, so a stock camera that this rig lacks is back when the text is parsed.
pub fn write_rig(rig: &Rig) -> String {
    let mut text = comment(
        "A camera rig. It is read over the default rig, so keep only the lines that you change. To add a camera, \
         give a table a new name and a `type`, or the camera that it `extends`.",
    );
    text += &format!(
        "version = {RIG_VERSION}\n\n{}[look]\n",
        comment("The stick and the mouse.")
    );
    text += &settings(rig.look());

    let words = |words: &[&str]| words.join(", ");
    text += "\n";
    text += &comment(&format!(
        "Blends. The one that names both cameras is used, or else the one with this `to`, or else this `from`, or else \
         neither. `time` is in seconds, and 0 is a cut. `curve` is one of {}. `path` is one of {}.",
        words(&CURVES.map(|(word, _)| word)),
        words(&PATHS.map(|(word, _)| word)),
    ));
    text += &format!("[[blends]]\n{}", blend(rig.default_blend()));
    'rules: for rule in rig.blend_rules() {
        let mut lines = String::new();
        for (key, name) in [("from", rule.from), ("to", rule.to)] {
            match name.map(|name| rig.camera(name)) {
                Some(Ok(camera)) => {
                    lines += &format!("{key} = {}\n", toml_edit::Value::from(camera.name()))
                }
                // A file can't name a camera that has been removed.
                Some(Err(_)) => continue 'rules,
                None => {}
            }
        }
        text += &format!("\n[[blends]]\n{lines}{}", blend(rule.blend));
    }

    for (name, shake) in rig.shakes() {
        text += &format!("\n[shakes.{}]\n{}", Key::new(name), settings(shake));
    }
    text.extend(rig.attached().map(write_screenplay));
    for camera in rig.cameras() {
        let (name, camera_type) = (Key::new(camera.name()), camera.camera_type());
        let type_name = toml_edit::Value::from(camera_type.name());
        text += &format!(
            "\n{}[cameras.{name}]\ntype = {type_name}\n",
            comment(camera_type.doc())
        );
        text += &settings(camera.settings());
    }
    let mut tunings: Vec<_> = rig.tunings().iter().collect();
    tunings.sort_by_key(|tuning| &tuning.camera);
    for tunings in tunings.chunk_by(|a, b| a.camera == b.camera) {
        let (name, type_name) = (
            Key::new(&tunings[0].camera),
            toml_edit::Value::from(tunings[0].camera_type),
        );
        text += &format!("\n[level_cameras.{name}]\ntype = {type_name}\n");
        text.extend(
            tunings
                .iter()
                .map(|tuning| format!("{} = {}\n", Key::new(tuning.setting), tuning.value)),
        );
    }
    text
}

fn blend(blend: Blend) -> String {
    fn word<T: PartialEq>(choices: &[(&'static str, T)], choice: T) -> &'static str {
        choices
            .iter()
            .find(|(_, known)| *known == choice)
            .unwrap_or(&choices[0])
            .0
    }
    let (curve, path) = (word(&CURVES, blend.curve), word(&PATHS, blend.path));
    format!(
        "time = {:?}\ncurve = \"{curve}\"\npath = \"{path}\"\n",
        blend.time
    )
}

pub(super) fn settings(settings: &Settings) -> String {
    let line = |(setting, value): (&Setting, &Value)| {
        let range = format!(
            "{} to {} {}",
            setting.range().start(),
            setting.range().end(),
            setting.unit().symbol()
        );
        let bounded = *setting.range().end() < f32::MAX;
        let doc = if bounded {
            format!("{} ({})", setting.doc(), range.trim_end())
        } else {
            setting.doc().into()
        };
        format!("{}{} = {value}\n", comment(&doc), Key::new(setting.name()))
    };
    settings.iter().map(line).collect()
}

pub(super) fn comment(text: &str) -> String {
    let mut lines = vec![String::from("#")];
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("# {word}")),
        }
    }
    lines.join("\n") + "\n"
}
