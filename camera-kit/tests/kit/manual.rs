//! The manual's page on making a camera shows files that are in the repository, and rigs that load.

const PAGE: &str = include_str!("../../../docs/own-camera.md");
const GALLERY: &str = include_str!("../../../demo-app/assets/own-cameras.toml");
const EXAMPLE: &str = include_str!("../../examples/own_part.rs");

fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(language))
        .map(str::trim)
        .collect()
}

#[test]
fn every_rig_on_the_page_loads_with_no_warning() {
    let rigs = blocks("toml\n");
    assert!(rigs.len() > 3);
    for text in rigs {
        let body = text.trim_start_matches("version = 1");
        let rig = camera_kit::parse_rig(
            &format!("version = 1\n{body}"),
            &camera_kit::stock_registry(),
        );
        assert_eq!(rig.unwrap().warnings(), Vec::<String>::new(), "{text}");
    }
}

#[test]
fn the_page_has_the_gallerys_cameras_and_the_examples_part() {
    assert!(blocks("toml\n").contains(&GALLERY.trim()));

    let start = EXAMPLE.find("camera_kit::settings!").unwrap();
    let end = EXAMPLE.find("const RIG").unwrap();
    assert!(PAGE.contains(EXAMPLE[start..end].trim()));
}
