//! What colliders and meshes are to cameras.

use avian3d::prelude as avian;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_camera_kit::camera_kit::Role;
use bevy_camera_kit::*;
use bevy_rapier3d::prelude as rapier;

use crate::engines::Engine;
use crate::game::Game;

on_each_engine!(
    a_mark_on_a_parent_says_what_a_wall_is,
    the_players_own_parts_are_ignored_however_they_are_marked,
    another_character_fades_and_is_aimed_at_as_a_whole,
    a_fade_reaches_a_model_on_a_child,
    a_wall_that_is_despawned_lets_the_eye_go,
    a_scaled_and_turned_parent_carries_its_walls,
);

/// What a wall behind the player does to a settled camera.
#[derive(Debug, PartialEq)]
enum Effect {
    Stops,
    Fades,
    None,
}

fn effect_of(game: &mut Game, wall: Entity) -> Effect {
    game.run(1.0);
    match (game.eye().z < 2.0, game.get::<Faded>(wall)) {
        (true, None) => Effect::Stops,
        (false, None) => Effect::None,
        (false, Some(faded)) if faded.opacity(0.3) <= 0.3 + 1e-6 => Effect::Fades,
        other => panic!("{other:?}"),
    }
}

fn aimed_at<E: Engine>(game: &mut Game) -> AimPoint {
    let aim = |world: CameraWorld<E>, cameras: Single<&Cameras>| world.aim(&cameras, Vec2::ZERO);
    game.world().run_system_once(aim).unwrap()
}

fn a_mark_on_a_parent_says_what_a_wall_is<E: Engine>() {
    let cases = [
        (CameraSurface::Solid, Effect::Stops, true),
        (CameraSurface::SeeThrough, Effect::Fades, true),
        (CameraSurface::Blocker, Effect::Stops, false),
        (CameraSurface::Ignored, Effect::None, false),
    ];
    for (surface, effect, is_aimed_at) in cases {
        let mut game = Game::on::<E>();
        let behind = game.wall_behind::<E>();
        let ahead = game.wall::<E>([-20.0, 0.0, -1.2], [20.0, 20.0, -1.0]);
        let group = game.spawn((surface, Transform::default()));
        game.entity(group).add_children(&[behind, ahead]);
        assert_eq!(effect_of(&mut game, behind), effect, "{surface:?}");
        let aimed = aimed_at::<E>(&mut game).entity;
        assert_eq!(aimed == Some(ahead), is_aimed_at, "{surface:?}");
    }
}

fn the_players_own_parts_are_ignored_however_they_are_marked<E: Engine>() {
    let mut game = Game::on::<E>();
    game.run(0.1);
    let holder = game.spawn((Transform::from_xyz(0.0, 1.0, 1.0), ChildOf(game.player)));
    let cape = (Transform::from_xyz(0.0, 0.0, 1.0), ChildOf(holder));
    let cape = game.spawn((cape, CameraSurface::Solid));
    E::add_part(&mut game.entity(cape), Vec3::new(6.0, 3.0, 0.2));
    assert_eq!(effect_of(&mut game, cape), Effect::None);

    // Once it is dropped there, it is a wall.
    game.entity(cape).despawn();
    let dropped = game.wall::<E>([-3.0, 0.4, 1.9], [3.0, 3.4, 2.1]);
    assert_eq!(effect_of(&mut game, dropped), Effect::Stops);
}

fn another_character_fades_and_is_aimed_at_as_a_whole<E: Engine>() {
    let mut game = Game::on::<E>();
    let [behind, ahead] = [2.0, -1.5].map(|z| {
        let other = game.spawn((Filmed::new(Role::Actor), Transform::from_xyz(0.0, 0.0, z)));
        let body = game.spawn((Transform::from_xyz(0.0, 2.0, 0.0), ChildOf(other)));
        E::add_part(&mut game.entity(body), Vec3::new(2.0, 4.0, 0.5));
        other
    });
    assert_eq!(effect_of(&mut game, behind), Effect::Fades);
    let aimed = aimed_at::<E>(&mut game);
    assert_eq!(aimed.entity, Some(ahead));
    assert!((aimed.point.z + 1.25).abs() < 1e-3, "{aimed:?}");

    game.entity(behind).insert(CameraSurface::Ignored);
    assert_eq!(effect_of(&mut game, behind), Effect::None);
}

fn a_fade_reaches_a_model_on_a_child<E: Engine>() {
    let mut game = Game::on::<E>();
    let model = game.spawn((Transform::default(), ChildOf(game.player)));
    let head = game.spawn((Mesh3d::default(), ChildOf(model)));
    game.wall::<E>([-9.0, 0.0, 0.45], [9.0, 9.0, 0.6]);
    game.run(1.0);
    assert!(
        game.get::<Faded>(head)
            .is_some_and(|faded| faded.opacity(0.3) < 0.5)
    );
}

#[test]
fn a_collider_with_no_mesh_fades_the_meshes_of_its_marked_parent_and_no_others() {
    for is_parent_marked in [true, false] {
        let mut game = Game::on::<Avian>();
        let collider = game.wall_behind::<Avian>();
        let bush = game.spawn(Transform::default());
        let leaves = game.spawn((Mesh3d::default(), ChildOf(bush)));
        game.entity(bush).add_child(collider);
        let marked = if is_parent_marked { bush } else { collider };
        game.entity(marked).insert(CameraSurface::SeeThrough);
        assert_eq!(effect_of(&mut game, collider), Effect::Fades);
        assert_eq!(game.get::<Faded>(leaves).is_some(), is_parent_marked);
    }
}

#[test]
fn a_sensor_counts_if_it_is_marked_as_anything_but_a_wall() {
    let cases = [
        (CameraSurface::SeeThrough, Effect::Fades),
        (CameraSurface::Blocker, Effect::Stops),
        (CameraSurface::Solid, Effect::None),
    ];
    for (surface, effect) in cases {
        assert_eq!(effect_with::<Avian>((avian::Sensor, surface)), effect);
        assert_eq!(effect_with::<Rapier>((rapier::Sensor, surface)), effect);
    }
}

fn a_wall_that_is_despawned_lets_the_eye_go<E: Engine>() {
    let mut game = Game::on::<E>();
    let wall = game.wall_behind::<E>();
    assert_eq!(effect_of(&mut game, wall), Effect::Stops);
    game.entity(wall).despawn();
    game.run(1.0);
    assert_eq!(effect_of(&mut game, wall), Effect::None);
}

fn a_scaled_and_turned_parent_carries_its_walls<E: Engine>() {
    let mut game = Game::on::<E>();
    // Turned so that its -X is behind the player, and four times the size: the wall's face is at z = 1.8.
    let turned = Transform::from_rotation(Quat::from_rotation_y(90_f32.to_radians()));
    let room = game.spawn(turned.with_scale(Vec3::splat(4.0)));
    let wall = game.spawn((Transform::from_xyz(-0.5, 0.0, 0.0), ChildOf(room)));
    E::add_part(&mut game.entity(wall), Vec3::new(0.1, 5.0, 5.0));
    game.run(1.0);
    assert!((1.2..1.8).contains(&game.eye().z), "{}", game.eye());
}

const LAYERS: CameraLayers = CameraLayers {
    see_through: 0b0010,
    blockers: 0b0100,
    ignored: 0b1000,
};

fn effect_with<E: Engine>(bundle: impl Bundle) -> Effect {
    let mut game = Game::with_plugin::<E>(CameraKitPlugin::default().with_layers(LAYERS));
    let wall = game.wall_behind::<E>();
    game.entity(wall).insert(bundle);
    effect_of(&mut game, wall)
}

#[test]
fn avians_layers_sensors_and_disabled_colliders() {
    let in_layers = |bits: u32| avian::CollisionLayers::new(bits, avian::LayerMask::ALL);
    let cases = [
        (0b0001, Effect::Stops),
        (0b0011, Effect::Fades),
        (0b0100, Effect::Stops),
        (0b1000, Effect::None),
        (u32::MAX, Effect::Stops),
    ];
    for (bits, effect) in cases {
        assert_eq!(effect_with::<Avian>(in_layers(bits)), effect, "{bits:b}");
    }
    let overruled = (in_layers(0b1000), CameraSurface::Solid);
    assert_eq!(effect_with::<Avian>(overruled), Effect::Stops);
    assert_eq!(effect_with::<Avian>(avian::Sensor), Effect::None);
    assert_eq!(effect_with::<Avian>(avian::ColliderDisabled), Effect::None);
}

#[test]
fn rapiers_groups_sensors_and_disabled_colliders() {
    let in_groups = |bits| {
        rapier::CollisionGroups::new(rapier::Group::from_bits_retain(bits), rapier::Group::ALL)
    };
    let cases = [
        (0b0010, Effect::Fades),
        (0b0011, Effect::Stops),
        (0b0100, Effect::Stops),
        (0b1000, Effect::None),
        (u32::MAX, Effect::Stops),
    ];
    for (bits, effect) in cases {
        assert_eq!(effect_with::<Rapier>(in_groups(bits)), effect, "{bits:b}");
    }
    assert_eq!(effect_with::<Rapier>(rapier::Sensor), Effect::None);
    assert_eq!(
        effect_with::<Rapier>(rapier::ColliderDisabled),
        Effect::None
    );
}

#[test]
fn a_hidden_mesh_counts_only_as_a_blocker() {
    assert_eq!(effect_with::<Meshes>(Visibility::Hidden), Effect::None);
    let blocker = (Visibility::Hidden, CameraSurface::Blocker);
    assert_eq!(effect_with::<Meshes>(blocker), Effect::Stops);
}

#[test]
fn a_mesh_that_arrives_late_or_is_changed_is_followed() {
    let mut game = Game::on::<Meshes>();
    let handle = game.world().resource::<Assets<Mesh>>().reserve_handle();
    let wall = game.spawn((Mesh3d(handle.clone()), Transform::from_xyz(0.0, 0.0, 2.0)));
    assert_eq!(effect_of(&mut game, wall), Effect::None);

    for (size, effect) in [(20.0, Effect::Stops), (0.1, Effect::None)] {
        let mut mesh = Mesh::from(Cuboid::new(size, size, 0.1));
        // With no indices, as a procedural mesh may be.
        mesh.duplicate_vertices();
        let mut meshes = game.world().resource_mut::<Assets<Mesh>>();
        meshes.insert(&handle, mesh).unwrap();
        game.run(1.0);
        assert_eq!(effect_of(&mut game, wall), effect);
    }
}

#[test]
fn what_the_camera_carries_is_no_wall() {
    let mut game = Game::on::<Meshes>();
    let gun = game.spawn((Transform::from_xyz(0.0, 0.0, -1.0), ChildOf(game.camera)));
    Meshes::add_part(&mut game.entity(gun), Vec3::ONE);
    assert_eq!(effect_of(&mut game, gun), Effect::None);
}
