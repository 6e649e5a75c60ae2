//! The solver, judged by projecting through the view that it gives.

use camera_core::glam::{Vec2, Vec3};
use camera_core::*;
use camera_director::{Constraint, Constraints, Solution, Staging};
use fastrand::Rng;

fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

fn solve_in(world: &dyn World, staging: &Staging, wanted: &Constraints) -> Solution {
    staging.solve(wanted, &Probe::new(world, &[]))
}

fn solve(staging: &Staging, wanted: &Constraints) -> Solution {
    solve_in(&EmptyWorld, staging, wanted)
}

fn subject_head(staging: &Staging) -> Vec3 {
    staging.subject.head_or_default(staging.horizon.up())
}

/// Two actors 2 m apart, and a view of the first from the left of their line.
fn pair() -> (Staging<'static>, Constraints) {
    let mut staging = Staging::new(Subject::new(1, Vec3::ZERO), Lens::default());
    staging.target = Some(Subject::new(2, [0.0, 0.0, -2.0]));
    let mut wanted = Constraints::default();
    wanted.line_angle = Some(1.2);
    wanted.height_angle = Some(0.0);
    wanted.size = Some(0.4);
    (staging, wanted)
}

/// The constraints that a view meets exactly.
fn measure(staging: &Staging, view: &RenderCamera) -> Option<Constraints> {
    let horizon = &staging.horizon;
    let subject = staging.subject;
    let eye = view.pose.position;
    let head = subject_head(staging);
    let target_head = staging.target?.head_or_default(horizon.up());

    let to_eye = horizon.angles_toward(eye - head);
    let yaw_from = |direction| wrap_angle(to_eye.yaw - horizon.angles_toward(direction).yaw);
    let head_on_screen = view.world_to_screen(head)?;
    let one_height_above = view.world_to_screen(head + view.pose.up() * subject.height)?;
    let target_on_screen = view.world_to_screen(target_head);

    let mut met = Constraints::default();
    met.level_at = Some((eye - subject.feet).dot(horizon.up()) / subject.height);
    met.height_angle = Some(to_eye.pitch);
    met.line_angle = Some(yaw_from(target_head - head));
    met.facing = Some(yaw_from(subject.facing));
    met.position = Some(head_on_screen);
    met.size = Some((one_height_above.y - head_on_screen.y) / 2.0);
    met.target_x = target_on_screen.map(|screen| screen.x);
    met.target_y = target_on_screen.map(|screen| screen.y);
    Some(met)
}

/// A vector of any yaw, with a pitch of up to `max_pitch` radians and a length from `shortest` to `longest`.
fn random_vector(
    random: &mut Rng,
    horizon: &Horizon,
    max_pitch: f32,
    shortest: f32,
    longest: f32,
) -> Vec3 {
    let yaw = between(random, -4.0, 4.0);
    let pitch = between(random, -max_pitch, max_pitch);
    let length = between(random, shortest, longest);
    horizon.rotation(Angles::new(yaw, pitch)) * Vec3::Z * length
}

/// Two actors, and a view that looks roughly at the subject.
fn random_scene(random: &mut Rng) -> (Staging<'static>, RenderCamera) {
    let ups = [Vec3::Y, Vec3::Z, Vec3::new(0.3, -0.8, 0.5)];
    let horizon = Horizon::new(ups[random.usize(..ups.len())]);
    let feet = random_vector(random, &horizon, 1.0, 0.0, 100.0);
    let to_target = random_vector(random, &horizon, 0.4, 1.0, 8.0);
    let facing = random_vector(random, &horizon, 0.0, 1.0, 1.0);
    let head_to_eye = random_vector(random, &horizon, 0.9, 1.5, 15.0);
    let mut lens = Lens::perspective(between(random, 25.0, 80.0).to_radians());
    lens.aspect = between(random, 0.8, 2.4);
    let height = between(random, 1.0, 2.5);

    let subject = Subject::new(1, feet)
        .with_facing(facing)
        .with_size(height, 0.3);
    let mut staging = Staging::new(subject, lens);
    staging.target = Some(Subject::new(2, feet + to_target));
    staging.horizon = horizon;

    let off_centre = Angles::new(between(random, -0.6, 0.6), between(random, -0.4, 0.4));
    let rotation = horizon.rotation(horizon.angles_toward(-head_to_eye) + off_centre);
    let pose = Pose::new(subject_head(&staging) + head_to_eye, rotation);
    (staging, RenderCamera::new(pose, lens))
}

/// Two actors, and the constraints met by some view that shows both, which are therefore feasible.
fn feasible(random: &mut Rng) -> (Staging<'static>, Constraints) {
    loop {
        let (staging, view) = random_scene(random);
        let Some(met) = measure(&staging, &view) else {
            continue;
        };
        if !has_both_heads_on_screen(&met) {
            continue;
        }
        let is_met = solve(&staging, &met).relaxed.is_empty();
        if is_met || !target_is_near_line_of_sight(&staging, view.pose.position) {
            return (staging, met);
        }
    }
}

fn has_both_heads_on_screen(met: &Constraints) -> bool {
    let coordinates = [
        met.position.map(|screen| screen.x),
        met.position.map(|screen| screen.y),
        met.target_x,
        met.target_y,
    ];
    coordinates
        .iter()
        .all(|coordinate| coordinate.is_some_and(|value| value.abs() < 0.9))
}

fn target_is_near_line_of_sight(staging: &Staging, eye: Vec3) -> bool {
    let head = subject_head(staging);
    let target_feet = staging.target.unwrap().feet;
    (0..=100).any(|percent| {
        let point = eye.lerp(head, percent as f32 / 100.0);
        staging.horizon.level(point - target_feet).length() < 0.8
    })
}

/// The number of ways to leave out some of the eight constraints on the view's geometry.
const MIXES: usize = 1 << 8;

/// Leaves out the constraints whose bits are set in `mix`.
fn leave_out(wanted: &mut Constraints, mix: usize) {
    let is_left_out = |bit: usize| mix & (1 << bit) != 0;
    let numbers = [
        &mut wanted.level_at,
        &mut wanted.height_angle,
        &mut wanted.line_angle,
        &mut wanted.facing,
        &mut wanted.size,
        &mut wanted.target_x,
        &mut wanted.target_y,
    ];
    let position_bit = numbers.len();
    for (bit, number) in numbers.into_iter().enumerate() {
        if is_left_out(bit) {
            *number = None;
        }
    }
    if wanted.target_x.is_none() {
        wanted.target_y = None;
    }
    // The size and the target's place were measured with the subject at its position, and may not be feasible without.
    if is_left_out(position_bit) && wanted.target_x.is_none() && wanted.size.is_none() {
        wanted.position = None;
    }
}

/// The largest errors among some constraints.
#[derive(Default)]
struct WorstError {
    degrees: f32,
    percent_of_screen: f32,
}

impl WorstError {
    fn of(staging: &Staging, eye: Vec3, wanted: &Constraints, met: &Constraints) -> Self {
        /// Stands for a coordinate of a head that is behind the eye.
        const FAR_OFF_SCREEN: f32 = 9.0;
        let error_in = |field: fn(&Constraints) -> Option<f32>| match field(wanted) {
            Some(value) => field(met).unwrap_or(FAR_OFF_SCREEN) - value,
            None => 0.0,
        };
        let distance = eye.distance(subject_head(staging));
        let angle_errors = [
            error_in(|c| c.level_at) * staging.subject.height / distance,
            error_in(|c| c.height_angle),
            error_in(|c| c.line_angle),
            error_in(|c| c.facing),
        ];
        let position_errors = [
            error_in(|c| Some(c.position?.x)),
            error_in(|c| Some(c.position?.y)),
            error_in(|c| c.target_x),
            error_in(|c| c.target_y),
        ];

        let mut degrees = 0.0_f32;
        for error in angle_errors {
            degrees = degrees.max(wrap_angle(error).abs().to_degrees());
        }
        let mut percent_of_screen = 100.0 * error_in(|c| c.size).abs();
        for error in position_errors {
            // The screen is 2 across.
            percent_of_screen = percent_of_screen.max(50.0 * error.abs());
        }
        Self {
            degrees,
            percent_of_screen,
        }
    }
}

#[test]
fn any_feasible_mix_of_constraints_is_met_to_a_percent_of_the_screen_and_a_degree() {
    let mut random = Rng::with_seed(1);
    let mut worst = WorstError::default();
    for case in 0..20 * MIXES {
        let (staging, mut wanted) = feasible(&mut random);
        // Where the mix leaves the solver a choice, it may choose a view through the other actor.
        wanted.visible = false;
        leave_out(&mut wanted, case % MIXES);

        let solution = solve(&staging, &wanted);
        let pose = solution.view.pose;
        let met = measure(&staging, &solution.view).unwrap();
        let error = WorstError::of(&staging, pose.position, &wanted, &met);
        assert!(
            error.degrees <= 1.0 && error.percent_of_screen <= 1.0 && solution.relaxed.is_empty(),
            "case {case}: {wanted:?} {met:?}"
        );
        let roll = pose.right().dot(staging.horizon.up());
        assert!(roll.abs() < 1e-4, "case {case} rolls");

        worst.degrees = worst.degrees.max(error.degrees);
        worst.percent_of_screen = worst.percent_of_screen.max(error.percent_of_screen);
    }
    println!(
        "worst: {:.2} degrees, {:.2}% of the screen",
        worst.degrees, worst.percent_of_screen
    );
}

#[test]
fn a_feasible_view_with_a_clear_sight_needs_nothing_relaxed() {
    let mut random = Rng::with_seed(2);
    for case in 0..500 {
        let (staging, wanted) = feasible(&mut random);
        assert!(solve(&staging, &wanted).relaxed.is_empty(), "case {case}");
    }
}

/// Adds a constraint that conflicts with those of [`pair`], and checks that only `loser` is given up.
#[track_caller]
fn assert_gives_way(loser: Constraint, add_conflict: fn(&mut Constraints)) {
    let (staging, mut wanted) = pair();
    add_conflict(&mut wanted);
    let solution = solve(&staging, &wanted);
    assert_eq!(solution.relaxed.iter().collect::<Vec<_>>(), [loser]);
    let eye = solution.view.pose.position;
    assert!(eye.x < 0.0, "it left its side of the line");
}

#[test]
fn of_two_constraints_that_conflict_the_earlier_in_the_order_gives_way() {
    assert_gives_way(Constraint::LevelAt, |wanted| wanted.level_at = Some(0.3));
    assert_gives_way(Constraint::LineAngle, |wanted| wanted.facing = Some(0.5));
    assert_gives_way(Constraint::LineAngle, |wanted| {
        wanted.target_x = Some(-0.35);
    });
}

/// A world that is solid wherever a signed distance is negative.
struct DistanceField<F>(F);

impl<F: Fn(Vec3) -> f32> World for DistanceField<F> {
    fn sweep(&self, sweep: &Sweep, _: &Filter) -> Option<Hit> {
        let distance = (0..)
            .map(|centimetres| centimetres as f32 * 0.01)
            .take_while(|distance| *distance <= sweep.distance)
            .find(|distance| self.0(sweep.at(*distance)) < sweep.radius)?;
        Some(Hit::new(distance, -sweep.direction, 9, Surface::Solid))
    }

    fn overlap(&self, centre: Vec3, radius: f32, _: &Filter) -> Option<Overlap> {
        (self.0(centre) < radius).then(|| Overlap::new(Vec3::Y, 9))
    }
}

/// Solves [`pair`] beside an obstacle, and checks what is given up and that the eye has a clear line to the head.
#[track_caller]
fn assert_obstacle_costs(relaxed: &str, signed_distance: impl Fn(Vec3) -> f32) {
    let (staging, wanted) = pair();
    let world = DistanceField(signed_distance);
    let solution = solve_in(&world, &staging, &wanted);
    assert_eq!(solution.relaxed.to_string(), relaxed);

    let eye = solution.view.pose.position;
    let radius = solution.view.lens.near_radius();
    assert!(Probe::new(&world, &[]).is_clear(subject_head(&staging), eye, radius));
}

#[test]
fn an_obstacle_costs_height_first_then_angle_then_size_then_visibility() {
    let (staging, wanted) = pair();
    let head = subject_head(&staging);
    let ideal_eye = solve(&staging, &wanted).view.pose.position;
    let in_the_way = ideal_eye.lerp(head, 0.3);

    let ball = |point: Vec3| point.distance(in_the_way) - 0.1;
    let pillar = |point: Vec3| (point - in_the_way).with_y(0.0).length() - 0.3;
    let small_room = |point: Vec3| 3.2 - point.distance(head);
    let tiny_room = |point: Vec3| 0.5 - point.distance(head);
    assert_obstacle_costs("height angle", ball);
    assert_obstacle_costs("angle to the line", pillar);
    assert_obstacle_costs("size", small_room);
    assert_obstacle_costs("size, visibility", tiny_room);
}

#[test]
fn round_a_corner_in_a_narrow_passage_the_eye_falls_back_to_the_trail() {
    // The subject has come along +X and turned toward -Z, so there is only wall behind it.
    let passage = DistanceField(|point: Vec3| {
        let from_first_leg = point.z.abs().max(point.x);
        let from_second_leg = point.x.abs().max(point.z);
        0.4 - from_first_leg.min(from_second_leg)
    });
    let trail = [-4.0, -3.0, -2.0, -1.0].map(|x| Vec3::new(x, 1.656, 0.0));
    let mut staging = Staging::new(Subject::new(1, Vec3::ZERO), Lens::default());
    let mut wanted = Constraints::default();
    wanted.line_angle = Some(3.0);
    wanted.height_angle = Some(0.0);
    wanted.size = Some(0.45);
    wanted.swing = 1.0;

    let without_trail = solve_in(&passage, &staging, &wanted);
    assert!(without_trail.view.pose.position.distance(trail[1]) > 0.1);

    staging.trail = &trail;
    let with_trail = solve_in(&passage, &staging, &wanted);
    assert!(with_trail.view.pose.position.distance(trail[1]) < 0.01);
    assert!(!with_trail.relaxed.contains(Constraint::Visibility));
}

#[test]
fn a_view_that_the_subject_is_about_to_lose_is_passed_over() {
    let (mut staging, mut wanted) = pair();
    staging.target = None;
    wanted.line_angle = Some(90f32.to_radians());
    let pillar = DistanceField(|point: Vec3| point.distance(Vec3::new(-2.0, point.y, -1.5)) - 0.3);

    let standing = solve_in(&pillar, &staging, &wanted);
    assert!(standing.relaxed.is_empty());

    staging.ahead = Vec3::NEG_Z * 1.5;
    let walking = solve_in(&pillar, &staging, &wanted);
    assert!(walking.relaxed.contains(Constraint::LineAngle));
}

/// Half of the time nothing, and otherwise a number that is likely to cause trouble.
fn awkward_number(random: &mut Rng) -> Option<f32> {
    let numbers = [0.0, -1.0, 0.5, 3.0, 1e-30, 1e30, f32::NAN, f32::INFINITY];
    let number = numbers[random.usize(..numbers.len())];
    random.bool().then_some(number)
}

fn awkward_constraints(random: &mut Rng) -> Constraints {
    let mut wanted = Constraints::default();
    wanted.level_at = awkward_number(random);
    wanted.height_angle = awkward_number(random);
    wanted.line_angle = awkward_number(random);
    wanted.facing = awkward_number(random);
    wanted.size = awkward_number(random);
    wanted.target_x = awkward_number(random);
    wanted.target_y = awkward_number(random);
    wanted.position = awkward_number(random).map(Vec2::splat);
    wanted.facing_slack = awkward_number(random).unwrap_or_default();
    wanted.company = awkward_number(random).unwrap_or_default();
    wanted.swing = awkward_number(random).unwrap_or_default();
    wanted.shows_target = awkward_number(random).is_some();
    wanted
}

#[test]
fn impossible_and_senseless_constraints_give_a_finite_view() {
    let mut random = Rng::with_seed(3);
    let target_places = [Vec3::ZERO, Vec3::Y * 3.0, Vec3::X * 1e6, Vec3::X];
    for case in 0..3000 {
        let (mut staging, _) = pair();
        staging.target = Some(Subject::new(2, target_places[case % target_places.len()]));
        let wanted = awkward_constraints(&mut random);

        let solution = solve(&staging, &wanted);
        assert!(
            solution.view.pose.is_valid() && solution.view.lens.is_valid(),
            "{wanted:?} {solution:?}"
        );
        if wanted.size.is_some_and(|size| !size.is_finite()) {
            assert!(solution.relaxed.contains(Constraint::Size));
        }
    }
}
