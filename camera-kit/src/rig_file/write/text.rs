//! The lines that every part of a rig file is made of: comments and settings.

use camera_core::{Setting, Settings};
use toml_edit::Key;

use crate::rig_file::values::setting_value;

/// Comments are wrapped to this many columns.
const COMMENT_WIDTH: usize = 100;

/// `prose` as wrapped lines of comment.
pub(super) fn comment(prose: &str) -> String {
    let mut text = String::new();
    let mut line = String::from("#");
    for word in prose.split_whitespace() {
        if line.len() + " ".len() + word.len() > COMMENT_WIDTH {
            text += &line;
            text += "\n";
            line = String::from("#");
        }
        line += " ";
        line += word;
    }
    text + &line + "\n"
}

/// A line for each setting, under a comment that describes it.
pub(super) fn settings_text(settings: &Settings) -> String {
    let mut text = String::new();
    for (setting, value) in settings.iter() {
        text += &comment(&description(setting));
        let value = setting_value(setting, value);
        text += &format!("{} = {value}\n", Key::new(setting.name()));
    }
    text
}

/// A setting's doc, with its choices, or with its range and unit if it is bounded.
fn description(setting: &Setting) -> String {
    if !setting.choices().is_empty() {
        return format!(
            "{} (one of {})",
            setting.doc(),
            setting.choices().join(", ")
        );
    }
    let least = *setting.range().start();
    let most = *setting.range().end();
    if most < f32::MAX {
        let range = format!("{least} to {most} {}", setting.unit().symbol());
        format!("{} ({})", setting.doc(), range.trim_end())
    } else {
        setting.doc().to_owned()
    }
}
