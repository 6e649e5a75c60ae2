use camera_core::glam::camera::rh::{proj, view};
use camera_core::glam::{Vec2, Vec3};
use camera_core::{DepthRange, Lens, Pose, RenderCamera};

use crate::assert_near;

fn camera(lens: Lens) -> RenderCamera {
    RenderCamera::new(
        Pose::looking_at([3.0, 4.0, 5.0], [-1.0, 1.0, 0.0], Vec3::Y),
        lens,
    )
}

fn lenses() -> [Lens; 3] {
    let (perspective, orthographic) = (Lens::default(), Lens::orthographic(10.0));
    [
        perspective,
        orthographic,
        perspective.lerp(orthographic, 0.3),
    ]
}

#[test]
fn the_matrices_are_glams() {
    let [perspective, orthographic, _] = lenses().map(camera);
    let (fov, aspect) = (60f32.to_radians(), 16.0 / 9.0);
    let pairs = [
        (
            perspective.view_matrix(),
            view::look_at_mat4(Vec3::new(3.0, 4.0, 5.0), Vec3::new(-1.0, 1.0, 0.0), Vec3::Y),
        ),
        (
            perspective.projection_matrix(DepthRange::OpenGl),
            proj::opengl::perspective(fov, aspect, 0.1, 1000.0),
        ),
        (
            perspective.projection_matrix(DepthRange::ZeroToOne),
            proj::directx::perspective(fov, aspect, 0.1, 1000.0),
        ),
        (
            perspective.projection_matrix(DepthRange::ReversedInfinite),
            proj::directx::perspective_infinite_reverse(fov, aspect, 0.1),
        ),
        (
            orthographic.projection_matrix(DepthRange::OpenGl),
            proj::opengl::orthographic(-5.0 * aspect, 5.0 * aspect, -5.0, 5.0, 0.1, 1000.0),
        ),
        (
            orthographic.projection_matrix(DepthRange::ReversedInfinite),
            proj::directx::orthographic(-5.0 * aspect, 5.0 * aspect, -5.0, 5.0, 1000.0, 0.1),
        ),
    ];
    for (ours, theirs) in pairs {
        assert!(ours.abs_diff_eq(theirs, 1e-5), "{ours} is not {theirs}");
    }
}

#[test]
fn rays_screen_positions_matrices_and_the_frustum_agree() {
    let mut random = fastrand::Rng::with_seed(1);
    for camera in lenses().map(camera) {
        let to_clip = camera.projection_matrix(DepthRange::ZeroToOne) * camera.view_matrix();
        for _ in 0..500 {
            let screen = Vec2::new(random.f32(), random.f32()) * 3.0 - 1.5;
            let point = camera.screen_to_ray(screen).at(1.0 + 100.0 * random.f32());
            assert_near(
                camera.world_to_screen(point).unwrap().distance(screen),
                0.0,
                1e-4,
            );
            assert_near(
                to_clip.project_point3(point).truncate().distance(screen),
                0.0,
                1e-4,
            );
            assert_eq!(
                camera.frustum().contains(point),
                screen.abs().max_element() < 1.0
            );
        }
        let corners = camera
            .frustum()
            .corners()
            .map(|corner| to_clip.project_point3(corner));
        assert!(
            corners[0].abs_diff_eq(Vec3::new(-1.0, -1.0, 0.0), 1e-3)
                && corners[6].abs_diff_eq(Vec3::ONE, 1e-3)
        );
        let behind = camera.pose.to_world(Vec3::Z);
        assert_eq!(camera.world_to_screen(behind), None);
        assert!(
            camera.frustum().touches_sphere(behind, 1.2)
                && !camera.frustum().touches_sphere(behind, 1.0)
        );
    }
}

#[test]
fn a_50_mm_lens_on_a_full_frame_sensor_sees_27_degrees() {
    assert_near(
        Lens::physical(50.0, 24.0).fov_y().to_degrees(),
        26.991,
        1e-3,
    );
    assert_near(
        Lens::perspective(26.991f32.to_radians())
            .focal_length_mm()
            .unwrap(),
        50.0,
        1e-2,
    );
    assert_eq!(
        (
            Lens::orthographic(4.0).fov_y(),
            Lens::orthographic(4.0).focal_length_mm()
        ),
        (0.0, None)
    );
}

#[test]
fn looking_straight_down_or_at_the_eye_itself_is_sound() {
    let down = Pose::looking_at(Vec3::Y, Vec3::ZERO, Vec3::Y);
    assert!(
        down.forward().abs_diff_eq(Vec3::NEG_Y, 1e-6) && down.right().abs_diff_eq(Vec3::X, 1e-6)
    );
    assert_eq!(
        Pose::looking_at(Vec3::ONE, Vec3::ONE, Vec3::ZERO).forward(),
        Vec3::NEG_Z
    );
}

#[test]
fn columns_are_the_matrices_in_column_order() {
    let view = RenderCamera::new(
        Pose::new([1.0, 2.0, 3.0], Default::default()),
        Default::default(),
    );
    assert_eq!(view.view_columns()[3], [-1.0, -2.0, -3.0, 1.0]);
    assert_eq!(view.projection_columns(DepthRange::ZeroToOne)[2][3], -1.0);
}
