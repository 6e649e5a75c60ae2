//! `top_down`, `isometric` and `strategy`.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use super::go;
use crate::support::*;

/// Turns the zoom wheel in one frame, and waits for the camera to follow.
fn zoom_by(play: &mut Play, notches: f32) -> RenderCamera {
    play.look.zoom = notches;
    play.step(1.0 / HZ);
    play.look.zoom = 0.0;
    play.run(1.5)
}

#[test]
fn top_down_has_a_dead_zone_looks_ahead_and_doubles_as_a_map() {
    let mut play = Play::new("top_down");
    play.set("top_down", "lead", 0.0);
    let resting = play.settle().pose;
    assert!(resting.forward().y < -0.99999);

    play.player.feet.x = 0.4;
    assert!(play.settle().pose.position.distance(resting.position) < 1e-3);

    play.set("top_down", "lead", 0.7);
    go(&mut play, [5.0, 0.0, 0.0], 4.0);
    let in_perspective = play.on_screen(play.player.feet + Vec3::Y * 0.9);
    assert!(in_perspective.x < -0.05);

    play.set("top_down", "map", true);
    assert_eq!(play.run(0.1).lens.fov_y(), 0.0);
    let on_map = play.on_screen(play.player.feet);
    assert_under(on_map.distance(in_perspective), 1e-3);
}

#[test]
fn isometric_turns_one_step_for_each_push_and_zooms() {
    let mut play = Play::new("isometric");
    let mut yaw_after_holding = |stick: f32| {
        play.stick(stick, 0.0);
        play.run(2.0);
        play.degrees().x
    };
    assert_near(yaw_after_holding(1.0), -45.0, 0.01);
    assert_near(yaw_after_holding(0.0), -45.0, 0.01);
    assert_near(yaw_after_holding(0.5), -135.0, 0.01);

    let closest = zoom_by(&mut play, 99.0);
    assert_near(closest.lens.half_extents(50.0).y, 7.0 * 0.3, 1e-3);
}

#[test]
fn blends_between_perspective_and_orthographic_change_the_subjects_size_steadily() {
    let mut play = Play::new("follow");
    play.settle();

    play.ask(Request::new("isometric").with_blend(Blend::new(1.0)));
    let mut sizes = Vec::new();
    play.run_with(1.2, |play| {
        let core = play.player.core(Vec3::Y);
        let a_metre_right = core + play.view().pose.right();
        sizes.push(play.on_screen(a_metre_right).x - play.on_screen(core).x);
    });

    for [before, after] in sizes.array_windows() {
        assert!((0.93..1.001).contains(&(after / before)), "{sizes:?}");
    }
}

#[test]
fn strategy_pans_zooms_to_the_cursor_rides_the_terrain_and_stays_in_bounds_or_near_the_party() {
    let mut play = Play::on_floor("strategy");
    let plateau_height = 6.0;
    play.stage
        .wall([30.0, 0.0, -50.0], [90.0, plateau_height, 50.0]);
    play.set("strategy", "bounds_min", Some(Vec3::splat(-40.0)));
    play.set("strategy", "bounds_max", Some(Vec3::splat(40.0)));
    let eye_height = play.settle().pose.position.y;

    let cursor = Vec2::new(0.5, -0.4);
    play.look.cursor = cursor;
    let under_cursor = play.cameras.aim(&play.stage.world(), cursor).point;
    zoom_by(&mut play, 4.0);
    assert_under(play.on_screen(under_cursor).distance(cursor), 0.005);
    zoom_by(&mut play, -4.0);

    play.look.fly = Vec3::X;
    play.settle();
    let at_the_bound = Vec2::new(40.0, eye_height + plateau_height);
    assert_under(play.eye().truncate().distance(at_the_bound), 0.05);

    play.set("strategy", "tether", 10.0);
    assert_near(play.settle().pose.position.x, 10.0, 0.05);
}

#[test]
fn strategy_climbs_a_cliff_that_is_taller_than_its_zoom() {
    let mut play = Play::on_floor("strategy");
    play.stage.wall([10.0, 0.0, -150.0], [190.0, 25.0, 150.0]);
    zoom_by(&mut play, 99.0);

    play.look.fly = Vec3::X;
    assert_over(play.settle().pose.position.y, 29.0);
}
