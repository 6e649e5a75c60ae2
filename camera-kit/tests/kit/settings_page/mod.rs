//! The manual's pages of settings and of parts, and the Blender add-on's catalogue, made from their declarations.

mod parts;
mod settings;
mod table;
mod types;

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs");

fn assert_is_up_to_date(file: &str, page: &str) {
    let path = format!("{DOCS}/{file}");
    if std::env::var_os("REWRITE_SETTINGS_PAGE").is_some() {
        std::fs::write(&path, page).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap().replace('\r', "");
    assert!(stored == page, "{file}: run `cargo xtask settings`");
}

#[test]
fn it_is_up_to_date() {
    assert_is_up_to_date("settings.md", &settings::page());
    assert_is_up_to_date("parts.md", &parts::page());
    let catalogue = camera_kit::editing::catalogue(&camera_kit::stock_registry());
    assert_is_up_to_date("../blender/game_cameras/catalogue.json", &catalogue);
}
