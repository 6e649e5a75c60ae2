//! Requests as components, and events as messages.

use bevy::prelude::*;
use bevy_camera_kit::camera_kit::{Event, Role};
use bevy_camera_kit::*;

use crate::game::{Game, assert_near, logged};

#[test]
fn a_request_holds_until_it_is_removed_and_its_events_are_messages() {
    let mut game = Game::new();
    game.run(0.1);
    game.take_events();
    let holder = game.spawn(CameraRequest::new("aim"));
    game.run(1.0);
    assert!(game.messages.iter().all(|it| it.screen == game.camera));
    let aim = "aim".into();
    let expected = [
        Event::Activated(aim),
        Event::BlendBegan(aim),
        Event::BlendEnded(aim),
    ];
    assert_eq!(game.take_events(), expected);

    game.entity(holder).despawn();
    game.step();
    assert_eq!(game.active(game.camera), "follow");
}

#[test]
fn the_tier_wins_then_the_priority_then_the_newest() {
    let mut game = Game::new();
    let steps = [
        (CameraRequest::new("stick"), "stick"),
        (CameraRequest::new("top_down"), "top_down"),
        (
            CameraRequest::new("swing").with_priority(RequestTier::Game, 1),
            "swing",
        ),
        (CameraRequest::new("platformer"), "swing"),
        (
            CameraRequest::new("stick").with_priority(RequestTier::Designer, -5),
            "stick",
        ),
    ];
    for (request, winner) in steps {
        game.spawn(request);
        game.step();
        assert_eq!(game.active(game.camera), winner);
    }
}

#[test]
fn a_request_of_the_manager_beats_the_fallback() {
    let mut game = Game::new();
    game.cameras().manager.request("platformer").unwrap();
    game.step();
    assert_eq!(game.active(game.camera), "platformer");
}

#[test]
fn a_request_names_entities() {
    let mut game = Game::new();
    let tripod = game.spawn(Transform::from_xyz(9.0, 3.0, 1.0));
    let holder = game.spawn(
        CameraRequest::new("fixed")
            .with_anchor(tripod)
            .with_blend_time(0.0),
    );
    game.run(0.1);
    assert_near(game.eye(), Vec3::new(9.0, 3.0, 1.0), 1e-4);
    game.transform(tripod).translation.x = 9.1;
    game.run(0.1);
    assert_near(game.eye(), Vec3::new(9.1, 3.0, 1.0), 1e-4);

    let place = Vec3::new(6.0, 0.0, 5.0);
    let enemy = game.spawn((
        Filmed::new(Role::Target),
        Transform::from_translation(place),
    ));
    game.entity(holder)
        .insert(CameraRequest::new("lock_on").with_target(enemy));
    game.run(3.0);
    let on_screen = game.on_screen(game.camera, place + Vec3::Y).unwrap();
    assert!(on_screen.abs().max_element() < 1.0, "{on_screen}");
}

#[test]
fn a_misspelt_camera_is_logged_once_and_the_view_follows_on() {
    let mut game = Game::new();
    game.spawn(CameraRequest::new("platfromer"));
    game.run(5.0);
    assert_eq!(game.active(game.camera), "follow");
    let lines = logged("platfromer");
    assert!(
        matches!(&lines[..], [line] if line.contains("platformer")),
        "{lines:?}"
    );
}
