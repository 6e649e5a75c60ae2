//! `replay`.

use camera_kit::glam::Vec3;
use camera_kit::*;
use rapier3d::prelude::ColliderBuilder;

use super::go;
use crate::support::*;

/// Asserts that the replay shows this moment of a run that ended at x = 60, at 2 m/s.
#[track_caller]
fn assert_shows_the_past(play: &Play, seconds_ago: f32) {
    assert_near(play.cameras.replay_time().unwrap(), seconds_ago, 1e-3);
    let player_then = [60.0 - 2.0 * seconds_ago, 1.45, 0.0];
    assert_under(play.on_screen(player_then).length(), 0.002);
}

#[test]
fn replay_films_the_past_from_other_angles_with_slow_motion_pause_and_scrubbing() {
    let mut play = Play::new("follow");
    go(&mut play, [2.0, 0.0, 0.0], 30.0);
    play.velocity = Vec3::ZERO;
    play.ask("replay");
    play.step(0.0);

    play.set("replay", "speed", 1.0);
    play.run(2.5);
    assert_shows_the_past(&play, 3.5);

    play.set("replay", "speed", 0.25);
    play.run(2.0);
    assert_shows_the_past(&play, 3.0);

    play.set("replay", "speed", 0.0);
    play.run(1.0);
    assert_shows_the_past(&play, 3.0);

    // A phase scrubs, whatever the speed.
    play.set("replay", "speed", 1.0);
    play.ask(Request::new("replay").with_phase(0.75));
    play.run(1.0);
    assert_shows_the_past(&play, 1.5);
    assert_eq!(play.cuts(), 3);

    let yaw = play.cameras.angles().yaw;
    play.stick(0.5, 0.0);
    play.run(1.0);
    let turned = wrap_angle(play.cameras.angles().yaw - yaw);
    assert_near(turned.to_degrees(), -90.0, 0.01);

    play.ask("follow");
    assert!(play.step(0.1).cut);
    assert_eq!(play.cameras.replay_time(), None);
}

#[test]
fn replay_does_not_pop_along_a_colonnade() {
    let mut play = Play::on_floor("follow");
    for i in 0..12 {
        let centre = Vec3::new(2.0, 4.0, -3.0 * i as f32);
        let column = ColliderBuilder::cylinder(4.0, 0.4).translation(centre);
        play.stage.add(column);
    }
    play.set("replay", "shot_length", 0.0);
    go(&mut play, [0.0, 0.0, -4.0], 7.0);

    play.velocity = Vec3::ZERO;
    play.ask("replay");
    play.history.clear();
    play.run(5.0);

    assert_eq!(play.cuts(), 0);
    assert!(play.worst_pop() < POP);
    assert!(play.views().any(|view| view.pose.position.x < 2.0));
}
