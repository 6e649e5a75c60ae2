//! Tables of settings, in Markdown.

use camera_kit::{Setting, Settings, Value};

pub(super) fn declarations(settings: &Settings) -> impl Iterator<Item = &Setting> {
    settings.iter().map(|(setting, _)| setting)
}

/// It is empty if there are no settings.
pub(super) fn table<'a>(settings: impl IntoIterator<Item = &'a Setting>) -> String {
    let rows: String = settings.into_iter().map(row).collect();
    if rows.is_empty() {
        return String::new();
    }
    format!("\n| Setting | Default | Range | Meaning |\n|---|---|---|---|\n{rows}")
}

fn row(setting: &Setting) -> String {
    let mut names = format!("`{}`", setting.name());
    if let Some(alias) = setting.alias() {
        names += &format!(" (or `{alias}`)");
    }
    let default = default_value(setting);
    let range = range(setting);
    format!("| {names} | `{default}` | {range} | {} |\n", setting.doc())
}

/// As a rig file would give it.
pub(super) fn default_value(setting: &Setting) -> String {
    match setting.default_value() {
        Value::Number(number) if setting.is_integer() => number.to_string(),
        other => other.to_string(),
    }
}

fn range(setting: &Setting) -> String {
    let range = setting.range();
    let mut bounds = String::new();
    if *range.end() < f32::MAX {
        let unit = setting.unit().symbol();
        bounds = format!("{} to {} {unit}", range.start(), range.end());
    }
    let bounds = bounds.trim_end();
    match setting.default_value() {
        Value::Choice(_) => {
            let choices = setting.choices().iter();
            let quoted: Vec<_> = choices.map(|word| format!("`\"{word}\"`")).collect();
            quoted.join(", ")
        }
        Value::Names(_) => "a list of names".into(),
        Value::Place(_) => "a place".into(),
        Value::Path(_) => "a path".into(),
        Value::Number(_) if setting.is_integer() && bounds.is_empty() => "a whole number".into(),
        Value::Number(_) if setting.is_integer() => format!("{bounds}, whole"),
        Value::Pair(_) | Value::Vector(_) if !bounds.is_empty() => format!("each {bounds}"),
        _ => bounds.into(),
    }
}
