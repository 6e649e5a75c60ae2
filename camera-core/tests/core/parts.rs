use camera_core::glam::Vec3;
use camera_core::{Angles, Curve, FixedStep, Horizon, Name, Spline, Spring};

use crate::assert_near;

#[test]
fn a_spring_follows_the_closed_form_in_steps_of_any_size() {
    let (time, rate) = (0.25, 8.0f32);
    for steps in [1, 3, 60, 5000] {
        let (mut jumped, mut ramped) = (Spring::new(0.0), Spring::new(0.0));
        for step in 1..=steps {
            jumped.seek(1.0, time, 0.5 / steps as f32);
            ramped.follow(
                3.0 * 0.5 * step as f32 / steps as f32,
                time,
                0.5 / steps as f32,
            );
        }
        let decay = (-rate * 0.5).exp();
        assert_near(jumped.value, 1.0 - (1.0 + rate * 0.5) * decay, 1e-4);
        assert_near(jumped.velocity, rate * rate * 0.5 * decay, 1e-3);
        assert_near(
            ramped.value,
            3.0 * (0.5 - time + (time + 0.5) * decay),
            1e-4,
        );
        assert_near(ramped.velocity, 3.0 * jumped.value, 1e-3);
    }
}

#[test]
fn a_spring_is_rigid_with_no_time_and_still_with_no_step() {
    let mut spring = Spring::new(Vec3::ZERO);
    assert_eq!(spring.follow(Vec3::X, 0.2, 0.0), Vec3::ZERO);
    assert_eq!(spring.follow(Vec3::Y, 0.0, 0.1), Vec3::Y);
    assert_eq!(spring.seek(Vec3::Z, 0.2, 1e6), Vec3::Z);
}

#[test]
fn a_curve_passes_through_its_keys_and_never_overshoots() {
    let curve = Curve::new(&[[-1.0, 0.0], [0.0, 0.1], [0.1, 5.0], [4.0, 5.0], [5.0, 1.0]]).unwrap();
    assert!(curve.keys().iter().all(|key| curve.at(key.x) == key.y));
    assert_eq!([-9.0, 2.0, 9.0].map(|x| curve.at(x)), [0.0, 5.0, 1.0]);
    assert!((-100..10).map(|i| curve.at(i as f32 / 100.0)).is_sorted());
    assert!(Curve::new(&[]).is_err() && Curve::new(&[[0.0, f32::NAN]]).is_err());
}

#[test]
fn a_spline_is_measured_in_metres() {
    let arc =
        Spline::new((0..=12).map(|i| Horizon::default().heading(i as f32 * 0.25) * 10.0)).unwrap();
    assert_near(arc.length(), 30.0, 0.03);
    for i in 30..270 {
        let along = i as f32 / 10.0;
        assert_near(arc.at(along).length(), 10.0, 0.002);
        assert_near(arc.at(along).distance(arc.at(along + 0.1)), 0.1, 0.001);
        assert_near(
            arc.direction(along).dot(arc.at(along).normalize()),
            0.0,
            0.003,
        );
        assert_near(
            arc.closest(arc.at(along) * 1.1, 0.0..=f32::MAX),
            along,
            0.02,
        );
    }
    assert!(arc.at(-5.0) == arc.points()[0] && arc.at(99.0).abs_diff_eq(arc.points()[12], 1e-5));
}

#[test]
fn a_spline_that_doubles_back_can_be_searched_one_leg_at_a_time() {
    let hairpin = Spline::new([
        [0.0, 0.0, 0.0],
        [10.0, 0.0, 0.0],
        [10.0, 0.0, 0.0],
        [10.0, 0.0, 1.0],
        [0.0, 0.0, 1.0],
    ])
    .unwrap();
    assert_near(hairpin.closest([2.0, 0.0, 0.7], 0.0..=5.0), 2.0, 0.1);
    assert_near(
        hairpin.closest([2.0, 0.0, 0.7], 0.0..=99.0),
        hairpin.length() - 2.0,
        0.1,
    );
    assert!(
        Spline::new([[1.0, 2.0, 3.0]; 2]).is_err() && Spline::new([Vec3::ZERO, Vec3::NAN]).is_err()
    );
}

#[test]
fn angles_survive_a_round_trip_under_any_horizon() {
    for up in [Vec3::Y, Vec3::Z, Vec3::NEG_Y, Vec3::ONE] {
        let horizon = Horizon::new(up);
        assert!(horizon.up().abs_diff_eq(up.normalize(), 1e-6));
        for angles in [[0.0, 0.0], [170.0, 45.0], [-60.0, -90.0], [25.0, 90.0]]
            .map(|[yaw, pitch]| Angles::from_degrees(yaw, pitch))
        {
            let back = horizon.angles_of(horizon.rotation(angles));
            assert_near(back.yaw, angles.yaw, 1e-5);
            assert_near(back.pitch, angles.pitch, 1e-5);
        }
    }
}

#[test]
fn a_fixed_step_does_not_try_to_make_up_for_a_long_stall() {
    let mut clock = FixedStep::new(0.0625).unwrap();
    assert_eq!(
        [0.03125, 0.0625, 100.0, f32::NAN].map(|dt| clock.advance(dt)),
        [0, 1, 4, 0]
    );
    assert_eq!(clock.fraction(), 0.5);
    assert!(FixedStep::new(0.0).is_err());
}

#[test]
fn long_names_are_told_apart_and_shown_shortened() {
    let [a, b] = [
        "the great hall, east ❤ wing, one",
        "the great hall, east ❤ wing, two",
    ]
    .map(Name::new);
    assert_ne!(a, b);
    assert_eq!(a.to_string(), "the great hall, east …");
}
