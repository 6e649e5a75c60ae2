//! Markup in scenes that Bevy spawns from glTF files.

use std::fs;
use std::path::Path;

use bevy::prelude::*;
use bevy_camera_kit::*;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::game::{Game, assert_near, headless_app, logged};

const YARD: &str = include_str!("../../assets/yard.gltf");
/// Places in the yard.
const IN_THE_HOUSE: Vec3 = Vec3::new(0.0, 0.0, -12.0);
const IN_THE_BACK_YARD: Vec3 = Vec3::new(0.0, 0.0, -19.5);
const WATCHMAN: Vec3 = Vec3::new(-9.0, 4.5, -21.0);

fn game_with(files: &[(&str, &[u8])]) -> (Game, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let mut app = headless_app(Some(folder.path()));
    app.add_plugins((
        ImagePlugin::default(),
        bevy::gltf::GltfPlugin::default(),
        CameraKitPlugin::meshes(),
    ));
    (Game::start(app), folder)
}

fn spawn_scene(game: &mut Game, file: &'static str, place: Transform) -> Entity {
    let scene = game.world().resource::<AssetServer>().load(file);
    game.spawn((WorldAssetRoot(scene), place))
}

fn zones(game: &mut Game) -> Vec<String> {
    let cameras = game.cameras();
    let zones = cameras.manager.rig().zones();
    let mut names: Vec<_> = zones.map(|(name, _)| name.to_owned()).collect();
    names.sort();
    names
}

fn wait_for_zones(game: &mut Game, expected: &[&str]) {
    game.wait_until(|game| zones(game) == expected);
}

fn visit(game: &mut Game, feet: Vec3) {
    game.transform(game.player).translation = feet;
    game.run(1.0);
}

#[test]
fn markup_loads_and_unloads_with_its_scene_and_stands_where_that_does() {
    let (mut game, _folder) = game_with(&[("yard.gltf", YARD.as_bytes())]);
    let place = Transform::from_xyz(100.0, 3.0, 0.0).with_rotation(Quat::from_rotation_y(1.0));
    let scene = spawn_scene(&mut game, "yard.gltf#Scene0", place);
    wait_for_zones(&mut game, &["Back yard", "Indoors"]);

    visit(&mut game, place * IN_THE_HOUSE);
    assert_eq!(game.follow_setting("distance"), 2.5);
    visit(&mut game, place * IN_THE_BACK_YARD);
    assert_eq!(game.active(game.camera), "Watchman");
    assert_near(game.eye(), place * WATCHMAN, 1e-3);

    game.transform(scene).translation.y = 4.0;
    game.wait_until(|game| (game.eye().y - 8.5).abs() < 1e-3);

    game.entity(scene).despawn();
    game.run(0.1);
    assert_eq!(zones(&mut game), [""; 0]);
    assert_eq!(game.active(game.camera), "follow");
}

#[test]
fn a_zones_mesh_is_not_drawn_and_a_marked_camera_does_not_draw() {
    let (mut game, _folder) = game_with(&[("yard.gltf", YARD.as_bytes())]);
    spawn_scene(&mut game, "yard.gltf#Scene0", Transform::default());
    wait_for_zones(&mut game, &["Back yard", "Indoors"]);
    let mut named = |wanted: &str| {
        let mut names = game.world().query::<(Entity, &Name)>();
        let mut all = names.iter(game.world());
        all.find(|(_, name)| name.as_str() == wanted).unwrap().0
    };
    let [zone, roof, camera] = ["Indoors", "Roof", "Watchman"].map(&mut named);
    let has_mesh = |node| {
        let primitive = game.get::<Children>(node).unwrap()[0];
        game.get::<Mesh3d>(primitive).is_some()
    };
    assert_eq!([has_mesh(zone), has_mesh(roof)], [false, true]);
    assert!(!game.get::<Camera>(camera).unwrap().is_active);
}

#[test]
fn a_second_copy_of_a_scene_uses_its_own_camera() {
    let (mut game, _folder) = game_with(&[("yard.gltf", YARD.as_bytes())]);
    spawn_scene(&mut game, "yard.gltf#Scene0", Transform::default());
    wait_for_zones(&mut game, &["Back yard", "Indoors"]);
    let east = Transform::from_xyz(50.0, 0.0, 0.0);
    let copy = spawn_scene(&mut game, "yard.gltf#Scene0", east);
    game.entity(copy).insert(Name::new("East"));
    wait_for_zones(
        &mut game,
        &["Back yard", "East/Back yard", "East/Indoors", "Indoors"],
    );
    visit(&mut game, east * IN_THE_BACK_YARD);
    assert_near(game.eye(), east * WATCHMAN, 1e-3);

    game.entity(copy).remove::<WorldAssetRoot>();
    wait_for_zones(&mut game, &["Back yard", "Indoors"]);
}

#[test]
fn a_level_reloads_and_bad_markup_leaves_the_last_good() {
    let (mut game, folder) = game_with(&[("changing.gltf", YARD.as_bytes())]);
    let save = |text: String| fs::write(folder.path().join("changing.gltf"), text).unwrap();
    spawn_scene(&mut game, "changing.gltf#Scene0", Transform::default());
    wait_for_zones(&mut game, &["Back yard", "Indoors"]);

    save(YARD.replace("cam.follow.distance", "cam.follow.dsitance"));
    game.wait_until(|_| !logged("dsitance").is_empty());
    let line = &logged("dsitance")[0];
    assert!(
        line.contains("changing.gltf") && line.contains("Indoors"),
        "{line}"
    );
    assert_eq!(zones(&mut game), ["Back yard", "Indoors"]);

    save(YARD.replace("Indoors", "Hall"));
    wait_for_zones(&mut game, &["Back yard", "Hall"]);
}

#[test]
fn another_scene_of_a_file_with_its_buffer_beside_it() {
    let triangle = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0];
    let buffer: Vec<u8> = triangle.into_iter().flat_map(f32::to_le_bytes).collect();
    let zone = |name: &str| -> Value {
        json!({"name": name, "mesh": 0, "extras": {"cam": "zone", "cam.trigger": "surface"}})
    };
    let file = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}, {"nodes": [1]}],
        "nodes": [zone("First"), zone("Second")],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1],
        }],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "two%20scenes.bin"}],
    });
    let (mut game, _folder) = game_with(&[
        ("levels/two.gltf", file.to_string().as_bytes()),
        ("levels/two scenes.bin", &buffer),
    ]);
    spawn_scene(&mut game, "levels/two.gltf#Scene1", Transform::default());
    wait_for_zones(&mut game, &["Second"]);
}

#[test]
fn blenders_own_export_loads_as_markup_alone() {
    let studio = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../demo-app/assets/studio.glb");
    let (mut game, _folder) = game_with(&[("studio.glb", &fs::read(studio).unwrap())]);
    game.spawn(CameraMarkup::new("studio.glb"));
    game.wait_until(|game| game.cameras().manager.rig().sequence("Arrival").is_ok());
    visit(&mut game, Vec3::new(0.0, 0.0, -35.0));
    assert_eq!(game.active(game.camera), "Dolly");

    game.spawn(CameraMarkup::new("nowhere.glb"));
    game.wait_until(|_| !logged("the camera markup of nowhere.glb").is_empty());
}
