//! A game, a rig or a level that used a name before it was a stock one keeps it.

use camera_kit::*;

const LATER_TYPES: [&str; 6] = ["follow_2d", "flight", "viewer", "photo", "mix", "best_view"];

fn later_cameras() -> impl Iterator<Item = &'static str> {
    LATER_TYPES.into_iter().chain(director::MOODS)
}

#[derive(Clone)]
struct Own;

impl GameCamera for Own {
    fn update(&mut self, _: &mut Context) -> Shot {
        Shot::default()
    }
}

fn own_type(name: &'static str) -> CameraType {
    CameraType::new(name, "The game's own.", Own)
}

fn doc_of(rig: &Rig, camera: &str) -> &'static str {
    rig.camera(camera).unwrap().camera_type().doc()
}

#[test]
fn a_games_own_type_wins_and_rig_files_mean_it() {
    for name in later_cameras() {
        let mut registry = stock_registry();
        registry.register(own_type(name)).unwrap();
        assert!(registry.register(own_type(name)).is_err());
        for table in [
            format!("[cameras.{name}]"),
            format!("[cameras.{name}]\ntype = '{name}'"),
        ] {
            let rig = parse_rig(&format!("version = 1\n{table}"), &registry).unwrap();
            assert_eq!(doc_of(&rig, name), "The game's own.");
        }
    }
    assert!(stock_registry().register(own_type("follow")).is_err());
}

#[test]
fn a_type_that_was_registered_first_is_kept() {
    let mut registry = Registry::default();
    registry.register(own_type("photo")).unwrap();
    registry
        .register(stock_registry().get("photo").unwrap().clone())
        .unwrap();
    assert_eq!(registry.get("photo").unwrap().doc(), "The game's own.");
}

#[test]
fn a_games_own_camera_takes_the_stock_ones_place_once() {
    for name in later_cameras() {
        let mut rig = default_rig();
        rig.extend_camera(name, "orbit").unwrap();
        assert_eq!(doc_of(&rig, name), doc_of(&rig, "orbit"));
        assert!(rig.add_camera(name, &own_type("own")).is_err());
    }
}

#[test]
fn a_files_own_camera_has_nothing_of_the_stock_one() {
    let rig = parse_rig(
        "version = 1\n[cameras.unease]\ntype = 'close_shot'",
        &stock_registry(),
    )
    .unwrap();
    assert_eq!(
        rig.camera("unease").unwrap().settings(),
        rig.camera("close_shot").unwrap().settings()
    );
}

#[test]
fn a_levels_camera_wins_through_a_reload_and_until_it_is_unloaded() {
    for name in later_cameras() {
        let mut rig = default_rig();
        let stock = doc_of(&rig, name);
        rig.load_piece("level", |rig| {
            rig.add_camera(name, &own_type("own")).map(drop)
        })
        .unwrap();
        assert_eq!(doc_of(&rig, name), "The game's own.");
        rig.reload(&default_rig());
        assert_eq!(doc_of(&rig, name), "The game's own.");
        rig.unload_piece("level").unwrap();
        assert_eq!(doc_of(&rig, name), stock);
    }
}
