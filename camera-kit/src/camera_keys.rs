//! The keys that a camera has besides its settings, in rig files and in markup.

use camera_core::parts::PartType;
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
    let owners: Vec<_> = registry
        .parts()
        .filter(|part| is_setting(part.settings(), key))
        .map(PartType::name)
        .collect();
    if owners.is_empty() {
        return unknown.to_string();
    }
    let owners = owners.join("` or `");
    format!("{unknown} (to have `{key}`, add the part `{owners}` to the camera)")
}
