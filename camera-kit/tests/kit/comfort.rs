//! The player's options, and the lens: stereo, split screen and focus.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use crate::support::*;

fn set_comfort(play: &mut Play, setting: &str, value: impl Into<Value>) {
    play.cameras.comfort_mut().set(setting, value).unwrap();
}

/// A camera's field of view, in radians, when the player has chosen 80 degrees. The player's choice
/// stands for the usual 60 degrees, and scales every other lens alike.
fn widened_fov(play: &Play, camera: &str) -> f32 {
    let settings = play.cameras.rig().camera(camera).unwrap().settings();
    let own_fov = settings.read::<CommonSettings>().fov_y.to_radians();
    let zoom = 30f32.to_radians().tan() / 40f32.to_radians().tan();
    Lens::perspective(own_fov).zoomed(zoom).fov_y()
}

#[test]
fn every_camera_obeys_the_comfort_settings() {
    let mut cameras = EVERY.to_vec();
    cameras.push("tilted");
    for_each(&cameras, |camera| {
        let mut play = Play::on_floor("follow");
        play.add(
            "tilted",
            "fixed",
            [
                ("position", Some(Vec3::ONE * 3.0).into()),
                ("angles", [0.0, 0.0, 25.0].into()),
                ("sway", 3.0.into()),
            ],
        );
        set_comfort(&mut play, "shake_scale", 0.0);
        set_comfort(&mut play, "bob_scale", 0.0);
        set_comfort(&mut play, "roll_scale", 0.0);
        set_comfort(&mut play, "field_of_view", 80.0);
        set_comfort(&mut play, "blends_as_cuts", true);
        play.run(0.2);

        play.ask(camera);
        play.cameras.shake("shake", 1.0).unwrap();
        let view = play.run(0.1);

        let is_orthographic = ["isometric", "follow_2d"].contains(&camera);
        let expected_fov = if is_orthographic {
            0.0
        } else {
            widened_fov(&play, camera)
        };
        assert_near(view.lens.fov_y(), expected_fov, 1e-4);
        assert_under(play.worst_roll(), 1e-3);
        assert_eq!(play.cameras.layers().count(), 1);
        let expected_cuts = if camera == "follow" { 0 } else { 1 };
        assert_eq!(play.cuts(), expected_cuts);
        // `fly` is a mask, so what it shows is not the gameplay view.
        if camera != "fly" {
            assert_eq!(view.pose, play.cameras.gameplay_view().pose);
        }
    });
}

#[test]
fn sensitivity_scales_turning_whatever_the_field_of_view() {
    let mut play = Play::new("follow");
    set_comfort(&mut play, "sensitivity", 0.25);
    set_comfort(&mut play, "field_of_view", 40.0);
    play.step(0.0);

    play.stick(1.0, 0.0);
    play.run(1.0);
    assert_near(play.degrees().x, -45.0, 0.01);
}

/// Where a renderer that uses the eye's matrices draws a point.
fn project(eye: &RenderCamera, point: Vec3) -> Vec2 {
    let world_to_clip = eye.projection_matrix(DepthRange::OpenGl) * eye.view_matrix();
    world_to_clip.project_point3(point).truncate()
}

/// The point that is at this place on the screen, `depth` metres ahead.
fn unproject(view: &RenderCamera, screen: Vec2, depth: f32) -> Vec3 {
    let across = screen * view.lens.half_extents(depth);
    view.pose.to_world(across.extend(-depth))
}

#[test]
fn stereo_has_no_vertical_parallax_and_none_at_the_zero_plane() {
    let mut play = Play::new("follow");
    set_comfort(&mut play, "interocular", 0.06);
    play.run(0.1);
    play.cameras.set_nearest_depth(2.0);
    let view = play.run(0.1);
    let [left, right] = play.cameras.eyes().unwrap();
    assert_eq!(left.pose.rotation, right.pose.rotation);

    let parallax = |point| project(&right, point) - project(&left, point);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let screen = Vec2::new(random.f32(), random.f32()) * 2.0 - 1.0;
        let depth = 2.0 + 50.0 * random.f32();
        let point = unproject(&view, screen, depth);
        assert!(parallax(point).x > 0.0);
        assert!(parallax(point).y.abs() < 1e-5);

        let on_zero_plane = unproject(&view, screen, play.cameras.zero_plane());
        assert_under(parallax(on_zero_plane).length(), 1e-5);

        // An eye's own queries agree with its matrices.
        let drawn_at = project(&left, point);
        assert_under(
            drawn_at.distance(left.world_to_screen(point).unwrap()),
            1e-4,
        );
        let is_drawn = drawn_at.abs().max_element() < 1.0;
        assert_eq!(left.frustum().contains(point), is_drawn);
    }
}

#[test]
fn the_zero_plane_comes_in_at_once_goes_out_smoothly_and_is_safe_after_a_cut() {
    let mut play = Play::new("follow");
    play.run(0.1);
    for nearest in [8.0, 1.0] {
        play.cameras.set_nearest_depth(nearest);
        assert_near(play.cameras.zero_plane(), 0.9 * nearest, 1e-5);
    }

    play.cameras.set_nearest_depth(8.0);
    let mut last_depth = 0.9;
    play.run_with(5.0, |play| {
        let depth = play.cameras.zero_plane();
        assert!((0.999..1.06).contains(&(depth / last_depth)));
        last_depth = depth;
    });
    assert_near(last_depth, 7.2, 0.01);

    play.cameras.warp(PLAYER);
    play.step(0.1);
    assert_eq!(play.cameras.zero_plane(), 0.1);
}

/// Asserts that each point of a grid over the window is in exactly one viewport.
fn assert_tiles_the_window(viewports: &[Viewport]) {
    for row in 0..10 {
        for column in 0..10 {
            let point = Vec2::new(column as f32, row as f32) / 10.0 + 0.05;
            let covering = viewports.iter().filter(|viewport| {
                let far_corner = viewport.corner + viewport.size;
                point.cmpgt(viewport.corner).all() && point.cmplt(far_corner).all()
            });
            assert_eq!(covering.count(), 1);
        }
    }
}

/// The lens of `follow` in this part of a 16:9 window.
fn lens_in(viewport: Viewport) -> Lens {
    let mut cameras = Manager::new(default_rig());
    cameras.request("follow").unwrap();
    let player = [Subject::new(PLAYER, Vec3::ZERO)];
    let frame = Frame::new(0.1, &player).with_viewport(viewport, 16.0 / 9.0);
    cameras.update(&frame, &EmptyWorld).lens
}

#[test]
fn split_screen_tiles_the_window_and_each_lens_shows_as_much() {
    let area_shown = |lens: Lens| lens.half_extents(1.0).element_product();
    for players in 1..=4 {
        let viewports: Vec<_> = Viewport::split(players).collect();
        assert_tiles_the_window(&viewports);
        for viewport in viewports {
            let lens = lens_in(viewport);
            let aspect = 16.0 * viewport.size.x / (9.0 * viewport.size.y);
            assert_near(lens.aspect, aspect, 1e-5);
            assert_near(area_shown(lens), area_shown(Lens::default()), 1e-5);
        }
    }
}

#[test]
fn auto_focus_finds_the_centre_or_the_subject_and_blends_with_the_lens() {
    let mut play = Play::new("aim");
    play.stage.wall([-9.0, 0.0, -9.0], [9.0, 9.0, -8.0]);
    play.set("aim", "auto_focus", true);
    play.set("follow", "auto_focus", true);
    play.set("follow", "focus_on_subject", true);
    assert_near(play.settle().lens.focus_distance, 9.6, 0.01);

    play.ask("follow");
    let blending = play.run(0.17);
    assert!((4.5..9.0).contains(&blending.lens.focus_distance));

    let view = play.run(1.0);
    let head_depth = -view.pose.to_local(play.player.head_or_default(Vec3::Y)).z;
    assert_near(view.lens.focus_distance, head_depth, 0.01);
}

#[test]
fn a_physical_lens_blurs_what_is_out_of_focus() {
    // A 50 mm lens at f/2, focused at 5 m, blurs infinity over 0.2525 mm of a 24 mm frame.
    let mut lens = Lens::physical(50.0, 24.0);
    lens.focus_distance = 5.0;
    lens.aperture = 2.0;
    assert_near(lens.blur(f32::INFINITY), 0.2525 / 24.0, 1e-5);
    assert_eq!(lens.blur(5.0), 0.0);
}
