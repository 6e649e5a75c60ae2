//! The parts that change the lens.

use camera_kit::glam::{Vec2, Vec3};

use super::{TARGET_OFFSET, assert_at, list, path, stock_with};
use crate::support::*;

/// The height on screen of the metre above a point.
fn size_of_a_metre(play: &Play, point: Vec3) -> f32 {
    play.on_screen(point + Vec3::Y).y - play.on_screen(point).y
}

/// On a rail that goes straight back from 3 m to 23 m in 4 s.
fn dollying_out() -> Play {
    let mut play = list(&["subject", "rail", "composer", "dolly_zoom"]);
    let ends = [3.0, 23.0].map(|z| TARGET_OFFSET.with_z(z).into());
    play.tune("rail", path(&ends));
    play.tune("duration", 4.0);
    play.tune("rail_lag", 0.0);
    play
}

#[test]
fn dolly_zoom_holds_the_targets_size_while_the_background_grows() {
    let background = TARGET_OFFSET + Vec3::NEG_Z * 20.0;
    let mut play = dollying_out();
    assert_near(play.step(0.0).lens.fov_y().to_degrees(), 60.0, 1e-3);
    let target_size = size_of_a_metre(&play, TARGET_OFFSET);
    let background_size = size_of_a_metre(&play, background);

    play.run_inspecting(4.0, |play| {
        assert_near(size_of_a_metre(play, TARGET_OFFSET), target_size, 1e-4);
    });
    let growth = size_of_a_metre(&play, background) / background_size;
    assert_near(growth, (23.0 / 43.0) / (3.0 / 23.0), 0.01);
}

#[test]
fn dolly_zoom_shows_its_height_within_its_limits() {
    let mut play = dollying_out();
    play.tune("dolly_height", 10.0);
    play.tune("dolly_min_fov", 30.0);
    play.tune("dolly_max_fov", 90.0);
    assert_near(play.step(0.0).lens.fov_y().to_degrees(), 90.0, 1e-3);
    play.run(2.0);
    assert_near(size_of_a_metre(&play, TARGET_OFFSET), 2.0 / 10.0, 1e-4);
    assert_near(play.run(2.0).lens.fov_y().to_degrees(), 30.0, 1e-3);
}

#[test]
fn lens_shift_slides_the_picture_and_keeps_verticals_upright() {
    let shift = Vec2::new(-0.25, 0.6);
    let mut play = stock_with("fixed", &["lens_shift"]);
    play.tune("position", Some(Vec3::new(0.0, 2.0, 20.0)));
    play.step(0.0);
    let corners = [[5.0, 0.0, 0.0], [5.0, 15.0, 0.0]];
    let unshifted = corners.map(|corner| play.on_screen(corner));

    play.tune("lens_shift", shift);
    assert_eq!(play.step(0.0).pose.forward(), Vec3::NEG_Z);
    for (corner, before) in corners.into_iter().zip(unshifted) {
        assert_under(play.on_screen(corner).distance(before - shift), 1e-5);
    }
    assert!(play.view().frustum().contains(corners[1]));
}

#[test]
fn the_near_plane_of_a_shifted_lens_is_guarded_in_both_eyes() {
    for shift in [[2.0, 0.0], [-2.0, -2.0], [0.0, 2.0]] {
        let mut play = stock_with("first_person", &["lens_shift"]);
        play.tune("lens_shift", shift);
        play.set_comfort("interocular", 0.06);
        play.stage.wall([0.25, 0.0, -9.0], [1.0, 9.0, 9.0]);
        play.stick(1.0, 0.0);
        play.run(2.0);

        // An unshifted lens would have fitted where the head is.
        assert_eq!(play.view().lens.shift, Vec2::from(shift));
        assert!(play.eye().x < 0.0 || play.view().lens.near < 0.1);
        assert!(is_guarded(&play.cameras));
    }
}

#[test]
fn an_orthographic_list_is_unguarded_and_stays_where_it_is_put() {
    let mut play = list(&["subject", "tilt", "arm", "orthographic"]);
    play.tune("pitch", -90.0);
    play.stage.floor();
    play.run(0.5);
    assert!(!is_guarded(&play.cameras));
    assert_at(play.eye(), TARGET_OFFSET + Vec3::Y * 4.0, 1e-3);
    assert_eq!(play.view().lens.half_extents(1.0).y, 7.0);
}

#[test]
fn a_top_down_camera_that_is_given_the_guard_gives_it_up_as_a_map() {
    let registry = camera_kit::stock_registry();
    let top_down = registry.get("top_down").unwrap();
    let mut play = super::playing(&registry.changed(top_down, &[], &["unguarded"]).unwrap());
    play.run(0.5);
    assert!(is_guarded(&play.cameras));
    play.tune("map", true);
    play.run(0.5);
    assert!(!is_guarded(&play.cameras));
}

#[test]
fn the_safeguard_does_not_guard_an_orthographic_view_that_it_takes_over() {
    let mut play = list(&["subject", "tilt", "arm", "orthographic"]);
    play.stage.floor();
    let before = play.run(0.5).pose.position;
    play.request = None;
    play.run(1.0);
    assert_eq!(play.cameras.active(), "safeguard");
    assert_at(play.eye(), before, 1e-4);
}
