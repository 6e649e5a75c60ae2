//! Rig files through Bevy's asset server and its file watcher.

use std::fs;

use bevy::prelude::*;
use bevy_camera_kit::*;

use crate::game::{Game, headless_app, logged};

fn with_distance(metres: f32) -> String {
    format!("version = 1\n[cameras.follow]\ndistance = {metres}\n")
}

fn use_rig(game: &mut Game, file: &'static str) {
    let handle = game.world().resource::<AssetServer>().load(file);
    game.entity(game.camera).insert(CameraRig(handle));
}

fn wait_for_distance(game: &mut Game, metres: f32) {
    game.wait_until(|game| game.follow_setting("distance") == metres);
}

#[test]
fn a_rig_reloads_and_a_bad_one_logs_its_line_while_the_last_good_one_runs_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edited.toml");
    fs::write(&path, with_distance(7.0)).unwrap();
    let mut game = Game::with_assets(Some(folder.path()));
    use_rig(&mut game, "edited.toml");
    wait_for_distance(&mut game, 7.0);
    game.cameras().look.mouse.x = 400.0;
    game.run(2.0);
    let eye = game.eye();
    let yaw = game.cameras().manager.angles().yaw;

    fs::write(&path, "version = 1\n[cameras.follow]\ndistence = 2\n").unwrap();
    game.wait_until(|_| !logged("edited.toml, line 3").is_empty());
    assert!(logged("edited.toml, line 3")[0].contains("distence"));
    game.run(0.5);
    assert_eq!(game.follow_setting("distance"), 7.0);
    assert!(game.eye().distance(eye) < 0.05);

    fs::write(&path, with_distance(3.0)).unwrap();
    wait_for_distance(&mut game, 3.0);
    assert!((game.cameras().manager.angles().yaw - yaw).abs() < 1e-3);
}

#[test]
fn a_rig_that_is_bad_from_the_start_leaves_the_default_one_until_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("broken.rig.toml");
    fs::write(&path, "version = 1\n\n\n[cameras.follow\n").unwrap();
    let mut game = Game::with_assets(Some(folder.path()));
    use_rig(&mut game, "broken.rig.toml");
    game.wait_until(|_| !logged("broken.rig.toml, line 4").is_empty());
    game.step();
    assert_eq!(game.active(game.camera), "follow");

    // As Notepad may save it.
    let text = format!("\u{feff}{}", with_distance(6.0).replace('\n', "\r\n"));
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(&path, utf_16).unwrap();
    wait_for_distance(&mut game, 6.0);
}

#[test]
fn a_zone_waits_for_a_camera_of_the_games_own_type() {
    let folder = tempfile::tempdir().unwrap();
    let text = "version = 1\n[cameras.lookout]\ntype = 'drone'\n";
    fs::write(folder.path().join("own.toml"), text).unwrap();
    let mut registry = camera_kit::stock_registry();
    let drone = camera_kit::CameraType::new("drone", "Hovers at the origin.", Drone);
    registry.register(drone).unwrap();

    let mut app = headless_app(Some(folder.path()));
    app.add_plugins(CameraKitPlugin::without_walls().with_registry(registry));
    let mut game = Game::start(app);
    game.spawn(CameraZone::sphere(2.0).with_camera("lookout"));
    game.run(0.1);
    use_rig(&mut game, "own.toml");
    game.wait_until(|game| game.active(game.camera) == "lookout");
}

#[derive(Clone)]
struct Drone;

impl camera_kit::GameCamera for Drone {
    fn update(&mut self, cx: &mut camera_kit::Context) -> camera_kit::Shot {
        camera_kit::Shot::new(camera_kit::Pose::default(), cx.lens)
    }
}

#[test]
fn the_plugin_may_be_added_before_bevys_asset_plugin() {
    let mut app = App::new();
    app.add_plugins(CameraKitPlugin::without_walls());
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default()));
    let mut game = Game::start(app);
    use_rig(&mut game, "third_person.rig.toml");
    wait_for_distance(&mut game, 4.5);
}
