//! The page of settings.

use camera_kit::{
    CommonSettings, Manager, Settings, default_rig, director, stock_registry, targeting,
};

use super::table::{declarations, table};
use super::types::type_section;

const INTRODUCTION: &str = "# Settings

Made from the code by `cargo xtask settings`. [Rig files](rig-files.md) says where they go.

A camera has the settings of the [lens](#lens), and those of each of its [parts](parts.md). Under each type below is only
what it adds to those or changes. Where a type has its own name for a part's setting, both names work. A place is
`[x, y, z]`, a path is a list of places, and `[]` leaves either unset.
";

fn section(title: &str, about: &str, settings: &Settings) -> String {
    format!("\n## {title}\n\n{about}\n{}", table(declarations(settings)))
}

pub(super) fn page() -> String {
    let rig = default_rig();
    let shake = rig.shake("shake").unwrap();
    let screenplay = director::Screenplay::default();
    let registry = stock_registry();

    let mut page = String::from(INTRODUCTION);
    page += &section("Look", "Under `[look]`.", rig.look());
    page += &section(
        "Blend limits",
        "Under `[blend_limits]`.",
        rig.blend_limits(),
    );
    page += &section("Shakes", "Under `[shakes.NAME]`.", shake);
    page += &section("Director", "Under `[director]`.", screenplay.editing());
    page += &section(
        "Comfort",
        "The player's, in `Manager::comfort_mut`.",
        Manager::default().comfort(),
    );
    page += &section(
        "Targeting",
        "In `Targeting::settings_mut`.",
        targeting::Targeting::default().settings(),
    );
    page += &section(
        "Lens",
        "Every camera has these.",
        &Settings::new(CommonSettings::default()),
    );
    for camera_type in registry.iter() {
        page += &type_section(camera_type, &registry);
    }
    page
}
