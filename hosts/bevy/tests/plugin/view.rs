//! Projections, cuts, depth of field and gizmos.

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::camera::SubCameraView;
use bevy::core_pipeline::prepass::PreviousViewData;
use bevy::light::cluster::ClusterConfig;
use bevy::post_process::dof::DepthOfField;
use bevy::prelude::*;
use bevy_camera_kit::camera_kit::{Override, glam};
use bevy_camera_kit::*;

use crate::game::{Game, headless_app};

fn set(game: &mut Game, camera: &str, setting: &str, value: impl Into<camera_kit::Value>) {
    let change = Override::new(camera, setting, value).with_ease(0.0, 0.0);
    game.cameras().manager.set_override("test", change).unwrap();
}

/// The player's height as a fraction of the picture's.
fn size_on_screen(game: &Game) -> f32 {
    let [feet, crown] = [0.0, 1.8].map(|y| game.on_screen(game.camera, Vec3::Y * y).unwrap());
    feet.distance(crown) / 2.0
}

#[track_caller]
fn assert_bevy_draws_the_view(game: &mut Game) {
    let view = *game.cameras().manager.view();
    for point in [[0.0, 1.0, 0.0], [2.0, 0.0, -3.0], [-5.0, 4.0, -30.0]] {
        let expected = view
            .world_to_screen(point)
            .map(|it| Vec2::from(it.to_array()));
        let found = game.on_screen(game.camera, point.into());
        assert!(
            found.unwrap().abs_diff_eq(expected.unwrap(), 1e-3),
            "{found:?} {expected:?}"
        );
    }
}

#[test]
fn a_blend_to_an_orthographic_camera_and_back_neither_zooms_in_nor_pops() {
    let mut game = Game::new();
    game.run(0.5);
    let at_first = size_on_screen(&game);
    let mut last = at_first;
    let mut kinds = Vec::new();
    for camera in ["isometric", "follow"] {
        game.entity(game.camera)
            .insert(CameraRequest::new(camera).with_blend_time(1.0));
        game.run_with(1.5, |game| {
            assert_bevy_draws_the_view(game);
            let size = size_on_screen(game);
            assert!(size < 1.05 * at_first, "{size} is larger than {at_first}");
            assert!((size / last).ln().abs() < 0.1, "from {last} to {size}");
            last = size;
            kinds.push(match game.get(game.camera).unwrap() {
                Projection::Perspective(_) => "perspective",
                Projection::Custom(_) => "between",
                Projection::Orthographic(_) => "orthographic",
            });
        });
    }
    kinds.dedup();
    assert_eq!(
        kinds,
        [
            "perspective",
            "between",
            "orthographic",
            "between",
            "perspective"
        ]
    );
}

#[test]
fn a_lens_between_the_two_has_the_corners_and_the_parts_of_its_matrix() {
    let mut game = Game::new();
    game.run(0.1);
    game.entity(game.camera)
        .insert(CameraRequest::new("isometric").with_blend_time(1.0));
    game.run(0.5);
    let projection = game.get::<Projection>(game.camera).unwrap();
    assert!(matches!(projection, Projection::Custom(_)));
    let whole = projection.get_clip_from_view();
    let bottom_right_quarter = projection.get_clip_from_view_for_sub(&SubCameraView {
        full_size: UVec2::new(160, 90),
        offset: Vec2::new(80.0, 45.0),
        size: UVec2::new(80, 45),
    });
    let corners = projection.get_frustum_corners(-1.0, -50.0);
    let expected = [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].map(Vec2::from);
    for (corner, expected) in corners.into_iter().zip(expected.into_iter().cycle()) {
        assert!(
            whole
                .project_point3a(corner)
                .xy()
                .abs_diff_eq(expected, 1e-4)
        );
        let in_quarter = expected * 2.0 + Vec2::new(-1.0, 1.0);
        let found = bottom_right_quarter.project_point3a(corner).xy();
        assert!(found.abs_diff_eq(in_quarter, 1e-4), "{found}");
    }
}

#[test]
fn a_shifted_lens_is_drawn_shifted() {
    for camera in ["follow", "isometric"] {
        let mut game = Game::new();
        let text = format!("version = 1\n[cameras.{camera}]\nadd_parts = ['lens_shift']");
        let rig = camera_kit::parse_rig(&text, &camera_kit::stock_registry()).unwrap();
        game.entity(game.camera)
            .insert((Cameras::new(rig), FallbackCamera::new(camera)));
        set(&mut game, camera, "lens_shift", glam::Vec2::new(0.3, -0.2));
        game.run(0.2);
        assert_eq!(game.cameras().manager.view().lens.shift.x, 0.3);
        assert_bevy_draws_the_view(&mut game);
    }
}

#[test]
fn a_cut_resets_temporal_history_and_a_blend_does_not() {
    let stale = PreviousViewData {
        view_from_world: Mat4::ZERO,
        clip_from_world: Mat4::ZERO,
        clip_from_view: Mat4::ZERO,
        world_from_clip: Mat4::ZERO,
        view_from_clip: Mat4::ZERO,
    };
    for (seconds, is_cut) in [(0.0, true), (1.0, false)] {
        let mut game = Game::new();
        game.run(0.2);
        game.entity(game.camera).insert((
            Camera::default(),
            TemporalAntiAliasing { reset: false },
            stale.clone(),
            CameraRequest::new("top_down").with_blend_time(seconds),
        ));
        game.step();
        assert_eq!(
            game.get::<TemporalAntiAliasing>(game.camera).unwrap().reset,
            is_cut
        );
        let last_view = game
            .get::<PreviousViewData>(game.camera)
            .unwrap()
            .view_from_world;
        assert_eq!(
            last_view == game.drawn(game.camera).to_matrix().inverse(),
            is_cut
        );
    }
}

#[test]
fn the_lens_drives_depth_of_field_only_where_asked() {
    let mut game = Game::new();
    let own = game.spawn((FallbackCamera::default(), DepthOfField::default()));
    game.entity(game.camera).insert(DepthOfField::default());
    set(&mut game, "follow", "focus_distance", 3.0);
    set(&mut game, "follow", "aperture", 2.0);
    game.run(0.2);
    let of = |camera| {
        let it = game.get::<DepthOfField>(camera).unwrap();
        [it.focal_distance, it.aperture_f_stops, it.sensor_height]
    };
    assert_eq!(of(game.camera), [3.0, 2.0, 0.024]);
    assert_eq!(of(own)[1], DepthOfField::default().aperture_f_stops);
}

#[test]
fn probes_are_drawn_while_the_component_is_there() {
    let mut app = headless_app(None);
    app.add_plugins((bevy::gizmos::GizmoPlugin, CameraKitPlugin::without_walls()));
    let mut game = Game::start(app);
    let has_lines = |game: &mut Game| {
        game.run(0.2);
        !game.world().resource::<Assets<GizmoAsset>>().is_empty()
    };
    assert!(!has_lines(&mut game));
    game.entity(game.camera).insert(ShowProbes);
    assert!(has_lines(&mut game));
    game.entity(game.camera).remove::<ShowProbes>();
    assert!(!has_lines(&mut game));
}

#[test]
fn lights_are_clustered_our_way_only_between_the_two_kinds_of_lens() {
    let mut game = Game::new();
    game.entity(game.camera)
        .insert((Camera3d::default(), ClusterConfig::None));
    game.run(0.1);
    game.entity(game.camera)
        .insert(CameraRequest::new("isometric").with_blend_time(0.5));
    game.run(0.2);
    assert!(matches!(
        game.get(game.camera),
        Some(ClusterConfig::XYZ { .. })
    ));
    game.run(0.5);
    assert!(matches!(game.get(game.camera), Some(ClusterConfig::None)));
}
