//! Components that are saved in a scene, and loaded into another game.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::world_serialization::serde::WorldDeserializer;
use bevy_camera_kit::camera_kit::Role;
use bevy_camera_kit::*;
use serde::de::DeserializeSeed;

use crate::game::{Game, assert_near};

#[test]
fn a_saved_scene_films_the_same_way() {
    let mut game = Game::new();
    let boss = Filmed::new(Role::Target).with_size(4.0, 1.0);
    let boss = game.spawn((
        boss,
        Transform::from_xyz(8.0, 0.0, -3.0),
        CameraSurface::Solid,
    ));
    let zone = game.spawn(CameraZone::sphere(3.0).with_override("lock_on", "fov_y", 40.0));
    let player = game.player;
    let request = CameraRequest::new("lock_on").with_target(boss);
    game.entity(game.camera)
        .insert((request, Films(player), ShowProbes));
    let entities = [game.player, game.camera, boss, zone];
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let scene = DynamicWorldBuilder::from_world(game.world(), &registry)
        .deny_component::<Projection>()
        .extract_entities(entities.into_iter())
        .build();
    let text = scene.serialize(&registry).unwrap();

    let mut other = Game::new();
    other.entity(other.player).despawn();
    other.entity(other.camera).despawn();
    let mut server = other.world().resource::<AssetServer>().clone();
    let reader = WorldDeserializer {
        type_registry: &registry,
        load_from_path: &mut server,
    };
    let scene = reader.deserialize(&mut ron::Deserializer::from_str(&text).unwrap());
    let mut new_ids = EntityHashMap::default();
    scene
        .unwrap()
        .write_to_world(other.world(), &mut new_ids)
        .unwrap();
    other.camera = new_ids[&game.camera];
    *other.edit(other.camera) = game.get::<Projection>(game.camera).unwrap().clone();

    for game in [&mut game, &mut other] {
        game.run(1.0);
        assert_eq!(game.active(game.camera), "lock_on");
    }
    assert_near(other.eye(), game.eye(), 1e-4);
    assert_eq!(
        other.cameras().manager.view().lens,
        game.cameras().manager.view().lens
    );
}
