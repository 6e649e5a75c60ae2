//! A type's section of the page of settings: its parts, and what it adds to them or changes.

use camera_kit::parts::PartType;
use camera_kit::{CameraType, CommonSettings, Registry, Setting, Settings};

use super::parts::{OWN_PART_MARK, is_public, link, part_list};
use super::table::{declarations, default_value, table};

const PARTS_PAGE: &str = "parts.md";
/// A part with fewer settings than this is no shorter to refer to than to repeat.
const FEWEST_TO_REFER_TO: usize = 3;

pub(super) fn type_section(camera_type: &CameraType, registry: &Registry) -> String {
    let name = camera_type.name();
    let mut text = format!("\n## Type `{name}`\n\n{}\n", camera_type.doc());
    if let Some(twin) = earlier_twin(camera_type, registry) {
        let listed: Vec<_> = declarations(twin.settings()).collect();
        let link = format!("[`{0}`](#type-{0})", twin.name());
        text +=
            &format!("\nIt has the settings of {link}, and its defaults but for those below.\n");
        return text + &differences(camera_type, &listed);
    }

    let parts = camera_type.parts();
    if !parts.is_empty() {
        let list = part_list(camera_type, registry, PARTS_PAGE);
        text += &format!("\nParts: {list}.\n");
    }
    for part in parts.iter().filter(|part| !is_public(part, registry)) {
        let name = part.name();
        let stage = part.stage();
        text += &format!(
            "\n`{name}`{OWN_PART_MARK} is its own {stage} part. {}\n",
            part.doc()
        );
    }
    let lookalikes = parts_with_its_settings(camera_type, registry);
    if !lookalikes.is_empty() {
        let links: Vec<_> = lookalikes
            .iter()
            .map(|part| link(part, PARTS_PAGE))
            .collect();
        text += &format!("\nIt also has the settings of: {}.\n", links.join(", "));
    }

    let lens = Settings::new(CommonSettings::default());
    let public = parts.iter().filter(|part| is_public(part, registry));
    let of_parts = public.chain(lookalikes).map(PartType::settings);
    let listed_elsewhere: Vec<_> = of_parts.chain([&lens]).flat_map(declarations).collect();
    text + &differences(camera_type, &listed_elsewhere)
}

/// The first type on the page that has the same settings, if neither has parts to refer to.
fn earlier_twin<'a>(camera_type: &CameraType, registry: &'a Registry) -> Option<&'a CameraType> {
    let has_all_of = |one: &CameraType, other: &CameraType| {
        declarations(other.settings()).all(|setting| has(one.settings(), setting))
    };
    registry
        .iter()
        .take_while(|earlier| earlier.name() != camera_type.name())
        .filter(|earlier| earlier.parts().is_empty() && camera_type.parts().is_empty())
        .find(|earlier| has_all_of(earlier, camera_type) && has_all_of(camera_type, earlier))
}

/// The public parts that a type doesn't have, but whose settings its own code takes.
fn parts_with_its_settings<'a>(
    camera_type: &CameraType,
    registry: &'a Registry,
) -> Vec<&'a PartType> {
    let parts = camera_type.parts();
    let public = || parts.iter().filter(|part| is_public(part, registry));
    let is_own = |setting: &Setting| {
        let is_of_a_public_part = public().any(|part| has(part.settings(), setting));
        has(camera_type.settings(), setting) && !is_of_a_public_part
    };
    registry
        .parts()
        .filter(|part| declarations(part.settings()).count() >= FEWEST_TO_REFER_TO)
        .filter(|part| declarations(part.settings()).all(is_own))
        .collect()
}

fn has(settings: &Settings, setting: &Setting) -> bool {
    declarations(settings).any(|own| differs_at_most_in_default(own, setting))
}

fn differs_at_most_in_default(own: &Setting, other: &Setting) -> bool {
    own.clone().with_default(other.default_value().clone()) == *other
}

/// A line of the defaults that a type changes, and a table of the settings that are new or differ
/// in more.
fn differences(camera_type: &CameraType, listed_elsewhere: &[&Setting]) -> String {
    let mut defaults = Vec::new();
    let mut rows = Vec::new();
    for setting in declarations(camera_type.settings()) {
        let original = listed_elsewhere
            .iter()
            .find(|listed| differs_at_most_in_default(setting, listed));
        match original {
            Some(&original) if original == setting => {}
            Some(_) => defaults.push(format!("`{} = {}`", setting.name(), default_value(setting))),
            None => rows.push(setting),
        }
    }
    let mut text = String::new();
    if !defaults.is_empty() {
        text += &format!("\nIts own defaults: {}.\n", defaults.join(", "));
    }
    text + &table(rows)
}
