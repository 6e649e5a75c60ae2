use camera_core::glam::Vec3;
use camera_core::{Angles, Curve, FixedStep, Horizon, Spline, Spring};

use crate::assert_near;

#[test]
fn a_spring_follows_the_closed_form_in_steps_of_any_size() {
    const TIME: f32 = 0.25;
    const OMEGA: f32 = 2.0 / TIME;
    const DURATION: f32 = 0.5;
    const RAMP_SPEED: f32 = 3.0;

    let decay = (-OMEGA * DURATION).exp();
    let value_after_jump = 1.0 - (1.0 + OMEGA * DURATION) * decay;
    let velocity_after_jump = OMEGA * OMEGA * DURATION * decay;
    let value_on_ramp = RAMP_SPEED * (DURATION - TIME + (TIME + DURATION) * decay);

    for steps in [1, 3, 60, 5000] {
        let dt = DURATION / steps as f32;
        let mut jumped = Spring::new(0.0);
        let mut ramped = Spring::new(0.0);
        for step in 1..=steps {
            jumped.seek(1.0, TIME, dt);
            let target = RAMP_SPEED * DURATION * step as f32 / steps as f32;
            ramped.follow(target, TIME, dt);
        }
        assert_near(jumped.value, value_after_jump, 1e-4);
        assert_near(jumped.velocity, velocity_after_jump, 1e-3);
        assert_near(ramped.value, value_on_ramp, 1e-4);
        assert_near(ramped.velocity, RAMP_SPEED * jumped.value, 1e-3);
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
    assert_eq!(curve.at(-9.0), 0.0, "before the first key");
    assert_eq!(curve.at(2.0), 5.0, "on the plateau");
    assert_eq!(curve.at(9.0), 1.0, "after the last key");
    assert!((-100..10).map(|i| curve.at(i as f32 / 100.0)).is_sorted());
    assert!(Curve::new(&[]).is_err());
    assert!(Curve::new(&[[0.0, f32::NAN]]).is_err());
}

#[test]
fn a_spline_is_measured_in_metres() {
    // Three radians of a circle of radius 10 m.
    let points = (0..=12).map(|i| Horizon::default().heading(i as f32 * 0.25) * 10.0);
    let arc = Spline::new(points).unwrap();
    assert_near(arc.length(), 30.0, 0.03);
    for decimetres in 30..270 {
        let along = decimetres as f32 / 10.0;
        let point = arc.at(along);
        assert_near(point.length(), 10.0, 0.002);
        assert_near(point.distance(arc.at(along + 0.1)), 0.1, 0.001);
        assert_near(arc.direction(along).dot(point.normalize()), 0.0, 0.003);
        assert_near(arc.closest(point * 1.1, 0.0..=f32::MAX), along, 0.02);
    }
    assert_eq!(arc.at(-5.0), arc.points()[0]);
    assert!(arc.at(99.0).abs_diff_eq(arc.points()[12], 1e-5));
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
    let between_the_legs = [2.0, 0.0, 0.7];
    let on_first_leg = hairpin.closest(between_the_legs, 0.0..=5.0);
    let on_either_leg = hairpin.closest(between_the_legs, 0.0..=99.0);
    assert_near(on_first_leg, 2.0, 0.1);
    assert_near(on_either_leg, hairpin.length() - 2.0, 0.1);
}

#[test]
fn a_spline_needs_two_distinct_finite_points() {
    assert!(Spline::new([[1.0, 2.0, 3.0]; 2]).is_err());
    assert!(Spline::new([Vec3::ZERO, Vec3::NAN]).is_err());
}

#[test]
fn angles_survive_a_round_trip_under_any_horizon() {
    for up in [Vec3::Y, Vec3::Z, Vec3::NEG_Y, Vec3::ONE] {
        let horizon = Horizon::new(up);
        assert!(horizon.up().abs_diff_eq(up.normalize(), 1e-6));
        for angles in [
            Angles::from_degrees(0.0, 0.0),
            Angles::from_degrees(170.0, 45.0),
            Angles::from_degrees(-60.0, -90.0),
            Angles::from_degrees(25.0, 90.0),
        ] {
            let back = horizon.angles_of(horizon.rotation(angles));
            assert_near(back.yaw, angles.yaw, 1e-5);
            assert_near(back.pitch, angles.pitch, 1e-5);
        }
    }
}

#[test]
fn a_fixed_step_does_not_try_to_make_up_for_a_long_stall() {
    let mut clock = FixedStep::new(0.0625).unwrap();
    assert_eq!(clock.advance(0.03125), 0);
    assert_eq!(clock.advance(0.0625), 1);
    assert_eq!(clock.advance(100.0), 4);
    assert_eq!(clock.advance(f32::NAN), 0);
    assert_eq!(clock.fraction(), 0.5);
    assert!(FixedStep::new(0.0).is_err());
}
