//! `viewer`.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use crate::support::*;

/// A floor with a table on it, seen from a few metres off, with the cursor away from the centre.
/// Returns the point that is under the cursor too.
fn viewing() -> (Play, Vec3) {
    let mut play = Play::on_floor("viewer");
    play.stage.wall([0.5, 0.0, -1.5], [2.0, 0.8, 0.0]);
    play.set("viewer", "fit_centre", Some(Vec3::Y));
    play.set("viewer", "fit_radius", 3.0);
    play.settle();
    let on_table = Vec3::new(1.5, 0.8, -0.7);
    play.look.cursor = play.on_screen(on_table);
    (play, on_table)
}

#[test]
fn it_orbits_about_the_point_under_the_cursor_with_no_jump() {
    let (mut play, point) = viewing();
    let distance = play.eye().distance(point);
    let place = play.look.cursor;
    play.look.mouse = Vec2::new(8.0, -3.0);
    play.run_with(1.0, |play| {
        // The pointer moves as it is dragged, and the point that it picked doesn't.
        assert_under(play.on_screen(point).distance(place), 1e-3);
        play.look.cursor += f32::from(play.history.len() > 2) * 0.005;
    });
    assert_near(play.eye().distance(point), distance, 1e-3);
    assert_near(play.degrees().x, -8.0 * 0.12 * HZ, 0.1);
    assert_under(play.fastest_turn(), 65.0);
}

#[test]
fn a_drag_keeps_what_was_grabbed_under_the_pointer() {
    let (mut play, point) = viewing();
    let rotation = play.view().pose.rotation;
    play.look.grab = true;
    play.step(1.0 / HZ);
    // A host may well go on passing the mouse's counts.
    play.look.mouse = Vec2::splat(5.0);
    for _ in 0..40 {
        play.look.cursor += Vec2::new(-0.02, 0.015);
        play.step(1.0 / HZ);
        assert_under(play.on_screen(point).distance(play.look.cursor), 1e-3);
    }
    assert_eq!(play.view().pose.rotation, rotation);
}

#[test]
fn the_wheel_and_a_pinch_zoom_toward_the_cursor_and_stop_short() {
    let (mut play, point) = viewing();
    let distance = play.eye().distance(point);
    play.look.pinch = 2f32.ln();
    play.step(1.0 / HZ);
    play.look.pinch = 0.0;
    assert_near(play.eye().distance(point), distance / 2.0, 1e-3);
    play.look.zoom = 0.3;
    play.run_inspecting(4.0, |play| {
        assert_under(play.on_screen(point).distance(play.look.cursor), 2e-3);
    });
    assert_near(play.eye().distance(point), 0.2, 1e-3);
}

#[test]
fn it_flies_to_fit_a_box_on_any_screen() {
    for aspect in [0.5, 16.0 / 9.0] {
        let (mut play, _) = viewing();
        play.aspect = aspect;
        let centre = Vec3::new(9.0, 4.0, -6.0);
        let size = Vec3::new(8.0, 2.0, 5.0);
        play.set("viewer", "fit_centre", Some(centre));
        play.set("viewer", "fit_size", size);
        play.set("viewer", "fit_radius", 0.0);
        play.run(3.0);
        let corners = (0..8).map(|corner| {
            Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -0.5 } else { 0.5 }))
        });
        let places =
            corners.map(|corner| play.on_screen(centre + corner * size).abs().max_element());
        assert_near(places.fold(0.0, f32::max), 0.8, 0.01);
        assert_eq!(play.cuts(), 0);
    }
}

#[test]
fn it_fits_a_sphere_and_recentring_fits_it_again() {
    let (mut play, _) = viewing();
    let half_angle = (0.8 * 30f32.to_radians().tan()).atan();
    assert_near(play.eye().distance(Vec3::Y), 3.0 / half_angle.sin(), 1e-3);
    let fitted = play.eye();
    play.look.pinch = 0.05;
    play.run(0.5);
    play.look = LookInput::default();
    play.look.recentre = true;
    play.run(3.0);
    assert_under(play.eye().distance(fitted), 1e-3);
}

#[test]
fn a_box_of_no_size_is_shown_from_close_by() {
    let mut play = Play::new("viewer");
    play.set("viewer", "fit_centre", Some(Vec3::ONE));
    play.settle();
    assert!(play.view().frustum().contains(Vec3::ONE));
    assert_under(play.eye().distance(Vec3::ONE), 0.5);
}

#[test]
fn the_subject_itself_can_be_picked() {
    let mut play = Play::new("viewer");
    play.stage.character(PLAYER, [0.0; 3]);
    play.settle();
    play.look.zoom = 0.5;
    play.run(4.0);
    assert_near(play.eye().with_y(0.0).length(), 0.35 + 0.2, 0.02);
}

#[test]
fn a_pinch_zooms_cameras_that_follow_too() {
    let mut play = Play::new("follow");
    let core = play.player.core(Vec3::Y);
    let distance = play.settle().pose.position.distance(core);
    play.look.pinch = 2f32.ln();
    play.step(1.0 / HZ);
    play.look.pinch = 0.0;
    let ratio = play.settle().pose.position.distance(core) / distance;
    assert_near(ratio, 0.5, 0.02);
}
