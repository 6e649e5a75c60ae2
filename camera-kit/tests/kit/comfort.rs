//! The player's options, and the lens: stereo, split screen and focus.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use crate::support::*;

#[test]
fn every_camera_obeys_the_comfort_settings() {
    for_each(&[&EVERY[..], &["tilted"]].concat(), |camera| {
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
        for (setting, value) in [
            ("shake_scale", 0.0),
            ("bob_scale", 0.0),
            ("roll_scale", 0.0),
            ("field_of_view", 80.0),
        ] {
            play.cameras.comfort_mut().set(setting, value).unwrap();
        }
        play.cameras
            .comfort_mut()
            .set("blends_as_cuts", true)
            .unwrap();
        play.run(0.2);
        play.ask(camera);
        play.cameras.shake("shake", 1.0).unwrap();
        let view = play.run(0.1);
        // The player's field of view stands for the usual 60 degrees, and scales every other lens alike.
        let own = play
            .cameras
            .rig()
            .camera(camera)
            .unwrap()
            .settings()
            .read::<CommonSettings>()
            .fov_y;
        let scaled = Lens::perspective(own.to_radians())
            .zoomed(30f32.to_radians().tan() / 40f32.to_radians().tan());
        assert_near(
            view.lens.fov_y(),
            if camera == "isometric" {
                0.0
            } else {
                scaled.fov_y()
            },
            1e-4,
        );
        assert_under(play.worst_roll(), 1e-3);
        assert_eq!(
            (play.cameras.layers().count(), play.cuts()),
            (1, usize::from(camera != "follow"))
        );
        assert!(camera == "fly" || view.pose == play.cameras.gameplay_view().pose);
    });
}

#[test]
fn sensitivity_scales_turning_whatever_the_field_of_view() {
    let mut play = Play::new("follow");
    play.cameras.comfort_mut().set("sensitivity", 0.25).unwrap();
    play.cameras
        .comfort_mut()
        .set("field_of_view", 40.0)
        .unwrap();
    play.step(0.0);
    play.stick(1.0, 0.0);
    play.run(1.0);
    assert_near(play.degrees().x, -45.0, 0.01);
}

#[test]
fn stereo_has_no_vertical_parallax_and_none_at_the_zero_plane() {
    let (mut play, mut random) = (Play::new("follow"), fastrand::Rng::with_seed(1));
    play.cameras.comfort_mut().set("interocular", 0.06).unwrap();
    play.run(0.1);
    play.cameras.set_nearest_depth(2.0);
    let (view, [left, right]) = (play.run(0.1), play.cameras.eyes().unwrap());
    assert_eq!(left.pose.rotation, right.pose.rotation);
    let project = |eye: RenderCamera, point| {
        (eye.projection_matrix(DepthRange::OpenGl) * eye.view_matrix())
            .project_point3(point)
            .truncate()
    };
    for _ in 0..200 {
        let (screen, depth) = (
            Vec2::new(random.f32(), random.f32()) * 2.0 - 1.0,
            2.0 + 50.0 * random.f32(),
        );
        let at = |depth: f32| {
            view.pose
                .to_world((screen * view.lens.half_extents(depth)).extend(-depth))
        };
        let parallax = |point| project(right, point) - project(left, point);
        assert!(parallax(at(depth)).x > 0.0 && parallax(at(depth)).y.abs() < 1e-5);
        assert_under(parallax(at(play.cameras.zero_plane())).length(), 1e-5);
        assert_under(
            project(left, at(depth)).distance(left.world_to_screen(at(depth)).unwrap()),
            1e-4,
        );
        assert_eq!(
            left.frustum().contains(at(depth)),
            project(left, at(depth)).abs().max_element() < 1.0
        );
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
    let mut last = 0.9;
    play.run_with(5.0, |play| {
        assert!((0.999..1.06).contains(
            &(play.cameras.zero_plane() / std::mem::replace(&mut last, play.cameras.zero_plane()))
        ));
    });
    assert_near(last, 7.2, 0.01);
    play.cameras.warp(PLAYER);
    play.step(0.1);
    assert_eq!(play.cameras.zero_plane(), 0.1);
}

#[test]
fn split_screen_tiles_the_window_and_each_lens_shows_as_much() {
    for players in 1..=4 {
        let viewports: Vec<_> = Viewport::split(players).collect();
        for probe in (0..100).map(|i| Vec2::new((i % 10) as f32, (i / 10) as f32) / 10.0 + 0.05) {
            assert_eq!(
                viewports
                    .iter()
                    .filter(
                        |it| probe.cmpgt(it.corner).all() && probe.cmplt(it.corner + it.size).all()
                    )
                    .count(),
                1
            );
        }
        for viewport in viewports {
            let (mut cameras, player) = (
                Manager::new(default_rig()),
                [Subject::new(PLAYER, Vec3::ZERO)],
            );
            cameras.request("follow").unwrap();
            let lens = cameras
                .update(
                    &Frame::new(0.1, &player).with_viewport(viewport, 16.0 / 9.0),
                    &EmptyWorld,
                )
                .lens;
            assert_near(
                lens.aspect,
                16.0 * viewport.size.x / (9.0 * viewport.size.y),
                1e-5,
            );
            assert_near(
                lens.half_extents(1.0).element_product(),
                Lens::default().half_extents(1.0).element_product(),
                1e-5,
            );
        }
    }
}

#[test]
fn auto_focus_finds_the_centre_or_the_subject_and_blends_with_the_lens() {
    let mut play = Play::new("aim");
    play.stage.wall([-9.0, 0.0, -9.0], [9.0, 9.0, -8.0]);
    for camera in ["aim", "follow"] {
        play.set(camera, "auto_focus", true);
    }
    play.set("follow", "focus_on_subject", true);
    assert_near(play.settle().lens.focus_distance, 9.6, 0.01);
    play.ask("follow");
    assert!((4.5..9.0).contains(&play.run(0.17).lens.focus_distance));
    let view = play.run(1.0);
    assert_near(
        view.lens.focus_distance,
        -view.pose.to_local(play.player.head_or_default(Vec3::Y)).z,
        0.01,
    );

    // A 50 mm lens at f/2, focused at 5 m, blurs infinity over 0.2525 mm of a 24 mm frame.
    let mut lens = Lens::physical(50.0, 24.0);
    (lens.focus_distance, lens.aperture) = (5.0, 2.0);
    assert_near(lens.blur(f32::INFINITY), 0.2525 / 24.0, 1e-5);
    assert_eq!(lens.blur(5.0), 0.0);
}
