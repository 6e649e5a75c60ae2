//! The manual's page of settings, made from their declarations.

use camera_kit::*;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/settings.md");

fn table<'a>(settings: impl Iterator<Item = &'a Setting>) -> String {
    let row = |setting: &Setting| {
        let (range, unit) = (setting.range(), setting.unit().symbol());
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
    };
    let rows: String = settings.map(row).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("\n| Setting | Default | Range | Meaning |\n|---|---|---|---|\n{rows}")
    }
}

fn page() -> String {
    let (rig, screenplay, cameras) = (
        default_rig(),
        director::Screenplay::default(),
        Manager::default(),
    );
    let shared = [
        ("Lens", Settings::new(CommonSettings::default())),
        ("Pivot", Settings::new(collision::PivotSettings::default())),
        ("Boom", Settings::new(collision::BoomSettings::default())),
    ];
    let section = |title: &str, about: &str, settings: &Settings| {
        format!(
            "\n## {title}\n\n{about}\n{}",
            table(settings.iter().map(|(setting, _)| setting))
        )
    };
    let mut page = String::from(
        "# Settings\n\nMade from the code by `cargo xtask settings`. [Rig files](rig-files.md) says where they go.\n",
    );
    page += &section("Look", "Under `[look]`.", rig.look());
    page += &section(
        "Shakes",
        "Under `[shakes.NAME]`.",
        rig.shake("shake").unwrap(),
    );
    page += &section("Director", "Under `[director]`.", screenplay.editing());
    page += &section(
        "Comfort",
        "The player's, in `Manager::comfort_mut`.",
        cameras.comfort(),
    );
    page += &section(
        "Targeting",
        "In `Targeting::settings_mut`.",
        targeting::Targeting::default().settings(),
    );
    for (title, settings) in &shared {
        page += &section(
            title,
            "Shared by the types that name it below. They list only the defaults that differ.",
            settings,
        );
    }
    for stock in stock_registry().iter() {
        let declared = || stock.settings().iter().map(|(setting, _)| setting);
        let has_all = |group: &Settings| {
            group
                .iter()
                .all(|(shared, _)| declared().any(|own| own.doc() == shared.doc()))
        };
        let groups: Vec<_> = shared.iter().filter(|(_, group)| has_all(group)).collect();
        let links: Vec<_> = groups
            .iter()
            .map(|(title, _)| format!("[{0}](#{0})", title.to_lowercase()))
            .collect();
        let own = declared().filter(|own| {
            !groups
                .iter()
                .any(|(_, group)| group.declaration(own.name()) == Ok(own))
        });
        page += &format!(
            "\n## Type `{}`\n\n{} It has the settings of: {}.\n{}",
            stock.name(),
            stock.doc(),
            links.join(", "),
            table(own)
        );
    }
    page
}

#[test]
fn it_is_up_to_date() {
    if std::env::var_os("REWRITE_SETTINGS_PAGE").is_some() {
        std::fs::write(PAGE, page()).unwrap();
    }
    assert!(
        std::fs::read_to_string(PAGE).unwrap().replace('\r', "") == page(),
        "run `cargo xtask settings`"
    );
}
