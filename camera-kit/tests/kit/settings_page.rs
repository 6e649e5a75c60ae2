//! The manual's page of settings, made from their declarations.

use camera_kit::*;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/settings.md");

const INTRODUCTION: &str = "# Settings\n\n\
    Made from the code by `cargo xtask settings`. [Rig files](rig-files.md) says where they go.\n";

/// Settings that many camera types have, and that the page lists once.
struct SharedGroup {
    title: &'static str,
    settings: Settings,
}

impl SharedGroup {
    fn all() -> [Self; 3] {
        [
            Self {
                title: "Lens",
                settings: Settings::new(CommonSettings::default()),
            },
            Self {
                title: "Pivot",
                settings: Settings::new(collision::PivotSettings::default()),
            },
            Self {
                title: "Boom",
                settings: Settings::new(collision::BoomSettings::default()),
            },
        ]
    }

    /// Settings are matched by their docs, since a type may give them other defaults.
    fn is_part_of(&self, camera_type: &CameraType) -> bool {
        declarations(&self.settings)
            .all(|shared| declarations(camera_type.settings()).any(|own| own.doc() == shared.doc()))
    }

    /// Whether the group has this very setting, with the same default.
    fn declares(&self, setting: &Setting) -> bool {
        self.settings.declaration(setting.name()) == Ok(setting)
    }

    fn link(&self) -> String {
        format!("[{0}](#{0})", self.title.to_lowercase())
    }
}

fn declarations(settings: &Settings) -> impl Iterator<Item = &Setting> {
    settings.iter().map(|(setting, _)| setting)
}

fn row(setting: &Setting) -> String {
    let range = setting.range();
    let unit = setting.unit().symbol();
    let range = if *range.end() < f32::MAX {
        format!("{} to {} {unit}", range.start(), range.end())
    } else {
        String::new()
    };
    format!(
        "| `{}` | `{}` | {} | {} |\n",
        setting.name(),
        setting.default_value(),
        range.trim_end(),
        setting.doc()
    )
}

fn table<'a>(settings: impl Iterator<Item = &'a Setting>) -> String {
    let rows: String = settings.map(row).collect();
    if rows.is_empty() {
        return String::new();
    }
    format!("\n| Setting | Default | Range | Meaning |\n|---|---|---|---|\n{rows}")
}

fn section(title: &str, about: &str, settings: &Settings) -> String {
    format!("\n## {title}\n\n{about}\n{}", table(declarations(settings)))
}

/// Links to the shared groups that a type has, and lists the rest of its settings.
fn type_section(camera_type: &CameraType, shared: &[SharedGroup]) -> String {
    let groups: Vec<_> = shared
        .iter()
        .filter(|group| group.is_part_of(camera_type))
        .collect();
    let links: Vec<_> = groups.iter().map(|group| group.link()).collect();
    let own = declarations(camera_type.settings())
        .filter(|setting| !groups.iter().any(|group| group.declares(setting)));
    format!(
        "\n## Type `{}`\n\n{} It has the settings of: {}.\n{}",
        camera_type.name(),
        camera_type.doc(),
        links.join(", "),
        table(own)
    )
}

fn page() -> String {
    let rig = default_rig();
    let shake = rig.shake("shake").unwrap();
    let screenplay = director::Screenplay::default();
    let shared = SharedGroup::all();

    let mut page = String::from(INTRODUCTION);
    page += &section("Look", "Under `[look]`.", rig.look());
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
    for group in &shared {
        page += &section(
            group.title,
            "Shared by the types that name it below. They list only the defaults that differ.",
            &group.settings,
        );
    }
    for camera_type in stock_registry().iter() {
        page += &type_section(camera_type, &shared);
    }
    page
}

#[test]
fn it_is_up_to_date() {
    if std::env::var_os("REWRITE_SETTINGS_PAGE").is_some() {
        std::fs::write(PAGE, page()).unwrap();
    }
    let stored = std::fs::read_to_string(PAGE).unwrap().replace('\r', "");
    assert!(stored == page(), "run `cargo xtask settings`");
}
