//! The keys that a camera has besides its settings, in rig files and in markup.

use camera_core::parts::{PartType, Stage};
use camera_core::{Error, NameKind, Registry, Setting, Settings};

pub(crate) const TYPE: &str = "type";
pub(crate) const EXTENDS: &str = "extends";
pub(crate) const PARTS: &str = "parts";
pub(crate) const ADD_PARTS: &str = "add_parts";
pub(crate) const REMOVE_PARTS: &str = "remove_parts";
pub(crate) const DRIVEN: &str = "driven";
pub(crate) const VALUES: &str = "values";

/// The keys of one driven setting.
pub(crate) const DRIVER_KEYS: [&str; 3] = ["by", "curve", "lag"];

/// Whether a setting goes by `key`, in any letter case. If so the key is that setting, and has no
/// other meaning for this camera.
pub(crate) fn is_setting(settings: &Settings, key: &str) -> bool {
    setting_for(settings, key).is_some()
}

/// The setting that goes by `key` in any letter case. A name comes before another setting's alias.
pub(crate) fn setting_for<'a>(settings: &'a Settings, key: &str) -> Option<&'a Setting> {
    let declared = || settings.iter().map(|(setting, _)| setting);
    let is_key = |name: &str| name.eq_ignore_ascii_case(key);
    declared()
        .find(|setting| is_key(setting.name()))
        .or_else(|| declared().find(|setting| setting.alias().is_some_and(is_key)))
}

/// A setting's alias, unless that is the key of another of `settings`.
pub(crate) fn usable_alias(settings: &Settings, setting: &Setting) -> Option<&'static str> {
    let alias = setting.alias()?;
    let owner = setting_for(settings, alias)?;
    (owner.name() == setting.name()).then_some(alias)
}

/// The names of all `settings`, and then their aliases.
pub(crate) fn setting_keys(settings: &Settings) -> Vec<&'static str> {
    let declared = || settings.iter().map(|(setting, _)| setting);
    let aliases = declared().filter_map(|setting| usable_alias(settings, setting));
    declared().map(Setting::name).chain(aliases).collect()
}

/// The message for a key that is none of a camera's `known` ones. If it is a setting of a part in
/// the registry, the message says which part to add.
pub(crate) fn unknown_key(key: &str, known: &[&str], registry: &Registry) -> String {
    let unknown = Error::unknown(NameKind::Setting, key, known);
    let Some(mut advice) = advice_on_parts(key, registry) else {
        return unknown.to_string();
    };
    if let Some((part, setting)) = longer_name(key, registry) {
        advice += &format!("; or perhaps you want `{setting}`, of the part `{part}`");
    }
    format!("{unknown} ({advice})")
}

/// How to come by the setting `key`. A camera has its one body already, so none can be added.
fn advice_on_parts(key: &str, registry: &Registry) -> Option<String> {
    let (bodies, others): (Vec<_>, Vec<_>) = registry
        .parts()
        .filter(|part| is_setting(part.settings(), key))
        .partition(|part| part.stage() == Stage::Body);
    let either = |parts: &[&PartType]| {
        let names: Vec<_> = parts.iter().map(|part| part.name()).collect();
        names.join("` or `")
    };
    if !others.is_empty() {
        let others = either(&others);
        Some(format!(
            "to have `{key}`, add the part `{others}` to the camera"
        ))
    } else if !bodies.is_empty() {
        let bodies = either(&bodies);
        Some(format!(
            "to have `{key}`, the camera's body must be `{bodies}`"
        ))
    } else {
        None
    }
}

/// A part that can be added, and its setting whose name ends with `key`, as `screen_dead_zone`
/// does with `dead_zone`.
fn longer_name<'a>(key: &str, registry: &'a Registry) -> Option<(&'a str, &'static str)> {
    let ending = format!("_{key}");
    let mut parts = registry.parts().filter(|part| part.stage() != Stage::Body);
    parts.find_map(|part| {
        let mut names = part.settings().iter().map(|(setting, _)| setting.name());
        let name = names.find(|name| name.ends_with(&ending))?;
        Some((part.name(), name))
    })
}
