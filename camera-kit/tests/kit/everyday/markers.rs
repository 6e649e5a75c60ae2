//! Markers for a HUD.

use camera_kit::glam::{Quat, Vec2, Vec3};
use camera_kit::*;
use fastrand::Rng;

use crate::support::*;

fn view() -> RenderCamera {
    RenderCamera::new(Pose::default(), Lens::default())
}

#[test]
fn a_thing_in_view_is_marked_where_it_appears() {
    let point = Vec3::new(1.0, 0.5, -5.0);
    let marker = view().marker(point, 0.1);
    assert!(marker.on_screen && !marker.behind);
    assert_under(
        marker
            .position
            .distance(view().world_to_screen(point).unwrap()),
        1e-6,
    );
}

#[test]
fn a_thing_behind_is_marked_on_the_side_to_turn_to() {
    let marker = view().marker([-3.0, 0.0, 9.0], 0.0);
    assert!(marker.behind && !marker.on_screen);
    assert_eq!(
        (marker.position, marker.direction),
        (Vec2::NEG_X, Vec2::NEG_X)
    );
    for point in [Vec3::Z, Vec3::ZERO, Vec3::NAN] {
        assert_eq!(view().marker(point, 0.0).position, Vec2::NEG_Y);
    }
}

#[test]
fn the_margin_is_as_wide_at_the_sides_as_at_the_top_and_the_arrow_is_not_stretched() {
    assert_near(view().marker([0.0, 9.0, -1.0], 0.2).position.y, 0.8, 1e-6);
    assert_near(
        view().marker([9.0, 0.0, -1.0], 0.2).position.x,
        1.0 - 0.2 * 9.0 / 16.0,
        1e-6,
    );
    assert_under(
        view()
            .marker([9.0, 9.0, -1.0], 0.2)
            .direction
            .distance(Vec2::ONE.normalize()),
        1e-6,
    );
}

#[test]
fn a_marker_stays_on_screen_and_never_jumps_as_its_thing_circles_the_eye() {
    let mut random = Rng::with_seed(1);
    for _ in 0..50 {
        let lens = if random.bool() {
            Lens::default()
        } else {
            Lens::orthographic(2.0)
        };
        let view = RenderCamera::new(Pose::default(), lens);
        let start = Vec3::new(0.0, between(&mut random, 2.0, 6.0), -10.0);
        let mut last = view.marker(start, 0.1).position;
        for step in 1..=2000u16 {
            let point =
                Quat::from_rotation_y(f32::from(step) * std::f32::consts::TAU / 2000.0) * start;
            let place = view.marker(point, 0.1).position;
            assert_under(place.abs().max_element(), 0.95);
            assert_under(place.distance(last), 0.05);
            last = place;
        }
    }
}
