use camera_core::glam::camera::rh::{proj, view};
use camera_core::glam::{Mat4, Quat, Vec2, Vec3};
use camera_core::{DepthRange, Lens, Pose, RenderCamera};

use crate::assert_near;

const EYE: Vec3 = Vec3::new(3.0, 4.0, 5.0);
const TARGET: Vec3 = Vec3::new(-1.0, 1.0, 0.0);

fn camera(lens: Lens) -> RenderCamera {
    RenderCamera::new(Pose::looking_at(EYE, TARGET, Vec3::Y), lens)
}

#[track_caller]
fn assert_same_matrix(ours: Mat4, theirs: Mat4) {
    assert!(ours.abs_diff_eq(theirs, 1e-5), "{ours} is not {theirs}");
}

#[test]
fn the_matrices_are_glams() {
    let fov = 60f32.to_radians();
    let aspect = 16.0 / 9.0;
    let perspective = camera(Lens::default());
    assert_same_matrix(
        perspective.view_matrix(),
        view::look_at_mat4(EYE, TARGET, Vec3::Y),
    );
    assert_same_matrix(
        perspective.projection_matrix(DepthRange::OpenGl),
        proj::opengl::perspective(fov, aspect, 0.1, 1000.0),
    );
    assert_same_matrix(
        perspective.projection_matrix(DepthRange::ZeroToOne),
        proj::directx::perspective(fov, aspect, 0.1, 1000.0),
    );
    assert_same_matrix(
        perspective.projection_matrix(DepthRange::ReversedInfinite),
        proj::directx::perspective_infinite_reverse(fov, aspect, 0.1),
    );

    let half_width = 5.0 * aspect;
    let orthographic = camera(Lens::orthographic(10.0));
    assert_same_matrix(
        orthographic.projection_matrix(DepthRange::OpenGl),
        proj::opengl::orthographic(-half_width, half_width, -5.0, 5.0, 0.1, 1000.0),
    );
    assert_same_matrix(
        orthographic.projection_matrix(DepthRange::ReversedInfinite),
        proj::directx::orthographic(-half_width, half_width, -5.0, 5.0, 1000.0, 0.1),
    );
}

#[test]
fn rays_screen_positions_matrices_and_the_frustum_agree() {
    let perspective = Lens::default();
    let orthographic = Lens::orthographic(10.0);
    let in_between = perspective.lerp(orthographic, 0.3);
    let mut random = fastrand::Rng::with_seed(1);
    let plain = [perspective, orthographic, in_between];
    let shifted = plain.map(|mut lens| {
        lens.shift = Vec2::new(0.4, -1.3);
        lens
    });
    for lens in plain.into_iter().chain(shifted) {
        let camera = camera(lens);
        let frustum = camera.frustum();
        let to_clip = camera.projection_matrix(DepthRange::ZeroToOne) * camera.view_matrix();
        for _ in 0..500 {
            let screen = Vec2::new(random.f32(), random.f32()) * 3.0 - 1.5;
            let point = camera.screen_to_ray(screen).at(1.0 + 100.0 * random.f32());
            let by_camera = camera.world_to_screen(point).unwrap();
            let by_matrix = to_clip.project_point3(point).truncate();
            assert_near(by_camera.distance(screen), 0.0, 1e-4);
            assert_near(by_matrix.distance(screen), 0.0, 1e-4);
            let is_on_screen = screen.abs().max_element() < 1.0;
            assert_eq!(frustum.contains(point), is_on_screen);
        }

        let near_bottom_left = to_clip.project_point3(frustum.corners()[0]);
        let far_top_right = to_clip.project_point3(frustum.corners()[6]);
        assert!(near_bottom_left.abs_diff_eq(Vec3::new(-1.0, -1.0, 0.0), 1e-3));
        assert!(far_top_right.abs_diff_eq(Vec3::ONE, 1e-3));

        let near_corners = &frustum.corners()[..4];
        let furthest = near_corners
            .iter()
            .map(|corner| corner.distance(EYE))
            .fold(0.0, f32::max);
        assert_near(lens.near_radius(), furthest, 1e-4);
    }

    for lens in plain {
        let camera = camera(lens);
        let frustum = camera.frustum();
        let behind = camera.pose.to_world(Vec3::Z);
        assert_eq!(camera.world_to_screen(behind), None);
        assert!(frustum.touches_sphere(behind, 1.2));
        assert!(!frustum.touches_sphere(behind, 1.0));
    }
}

#[test]
fn a_50_mm_lens_on_a_full_frame_sensor_sees_27_degrees() {
    let by_focal_length = Lens::physical(50.0, 24.0);
    assert_near(by_focal_length.fov_y().to_degrees(), 26.991, 1e-3);

    let by_angle = Lens::perspective(26.991f32.to_radians());
    assert_near(by_angle.focal_length_mm().unwrap(), 50.0, 1e-2);

    let orthographic = Lens::orthographic(4.0);
    assert_eq!(orthographic.fov_y(), 0.0);
    assert_eq!(orthographic.focal_length_mm(), None);
}

#[test]
fn looking_straight_down_or_at_the_eye_itself_is_sound() {
    let down = Pose::looking_at(Vec3::Y, Vec3::ZERO, Vec3::Y);
    assert!(down.forward().abs_diff_eq(Vec3::NEG_Y, 1e-6));
    assert!(down.right().abs_diff_eq(Vec3::X, 1e-6));

    let at_itself = Pose::looking_at(Vec3::ONE, Vec3::ONE, Vec3::ZERO);
    assert_eq!(at_itself.forward(), Vec3::NEG_Z);
}

#[test]
fn columns_are_the_matrices_in_column_order() {
    let pose = Pose::new([1.0, 2.0, 3.0], Quat::IDENTITY);
    let view = RenderCamera::new(pose, Lens::default());
    assert_eq!(view.view_columns()[3], [-1.0, -2.0, -3.0, 1.0]);
    assert_eq!(view.projection_columns(DepthRange::ZeroToOne)[2][3], -1.0);
}

#[test]
fn a_blend_to_an_orthographic_lens_never_blurs_more_than_it_began_with() {
    let lens = Lens::default();
    let flat = lens.with_height(14.0);
    for step in 1..=100u8 {
        let mixed = lens.lerp(flat, f32::from(step) / 100.0);
        assert!(mixed.blur(50.0) < lens.blur(50.0), "step {step}");
    }
}
