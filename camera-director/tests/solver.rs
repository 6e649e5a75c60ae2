//! The solver, judged by projecting through the view that it gives.

use camera_core::glam::{Vec2, Vec3};
use camera_core::*;
use camera_director::{Constraint, Constraints, Solution, Staging};
use fastrand::Rng;

fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

fn solve(staging: &Staging, wanted: &Constraints) -> Solution {
    staging.solve(wanted, &Probe::new(&EmptyWorld, &[]))
}

/// The constraints that a view meets exactly.
fn measure(staging: &Staging, view: &RenderCamera) -> Option<Constraints> {
    let (horizon, subject, up) = (&staging.horizon, staging.subject, staging.horizon.up());
    let [head, other] = [subject, staging.target?].map(|someone| someone.head_or_default(up));
    let to_eye = horizon.angles_toward(view.pose.position - head);
    let from = |direction| {
        Some(wrap_angle(
            to_eye.yaw - horizon.angles_toward(direction).yaw,
        ))
    };
    let mut met = Constraints::default();
    met.level_at = Some((view.pose.position - subject.feet).dot(up) / subject.height);
    (met.height_angle, met.line_angle, met.facing) =
        (Some(to_eye.pitch), from(other - head), from(subject.facing));
    met.position = Some(view.world_to_screen(head)?);
    met.size = Some(
        (view
            .world_to_screen(head + view.pose.up() * subject.height)?
            .y
            - met.position?.y)
            / 2.0,
    );
    let target = view.world_to_screen(other);
    (met.target_x, met.target_y) = (target.map(|at| at.x), target.map(|at| at.y));
    Some(met)
}

/// Two actors, and the constraints met by some view that shows both, which are therefore feasible.
fn feasible(random: &mut Rng) -> (Staging<'static>, Constraints) {
    loop {
        let horizon =
            Horizon::new([Vec3::Y, Vec3::Z, Vec3::new(0.3, -0.8, 0.5)][random.usize(..3)]);
        let mut way = |rise: f32, near: f32, far: f32| {
            let angles = Angles::new(between(random, -4.0, 4.0), between(random, -rise, rise));
            horizon.rotation(angles) * Vec3::Z * between(random, near, far)
        };
        let (feet, apart, facing, back) = (
            way(1.0, 0.0, 100.0),
            way(0.4, 1.0, 8.0),
            way(0.0, 1.0, 1.0),
            way(0.9, 1.5, 15.0),
        );
        let mut lens = Lens::perspective(between(random, 25.0, 80.0).to_radians());
        lens.aspect = between(random, 0.8, 2.4);
        let subject = Subject::new(1, feet)
            .with_facing(facing)
            .with_size(between(random, 1.0, 2.5), 0.3);
        let mut staging = Staging::new(subject, lens);
        (staging.target, staging.horizon) = (Some(Subject::new(2, feet + apart)), horizon);
        let turn = Angles::new(between(random, -0.6, 0.6), between(random, -0.4, 0.4));
        let eye = subject.head_or_default(horizon.up()) + back;
        let view = RenderCamera::new(
            Pose::new(eye, horizon.rotation(horizon.angles_toward(-back) + turn)),
            lens,
        );
        let on_screen = |met: &Constraints| {
            let numbers = [
                met.position.map(|at| at.x),
                met.position.map(|at| at.y),
                met.target_x,
                met.target_y,
            ];
            numbers
                .iter()
                .all(|number| number.is_some_and(|number| number.abs() < 0.9))
        };
        let Some(met) = measure(&staging, &view).filter(on_screen) else {
            continue;
        };
        if solve(&staging, &met).relaxed.is_empty() || !is_crowded(&staging, eye) {
            return (staging, met);
        }
    }
}

/// Whether the target's body is near the line of sight.
fn is_crowded(staging: &Staging, eye: Vec3) -> bool {
    let head = staging.subject.head_or_default(staging.horizon.up());
    (0..=100).any(|i| {
        staging
            .horizon
            .level(eye.lerp(head, i as f32 / 100.0) - staging.target.unwrap().feet)
            .length()
            < 0.8
    })
}

#[test]
fn any_feasible_mix_of_constraints_is_met_to_a_percent_of_the_screen_and_a_degree() {
    let (mut random, mut worst) = (Rng::with_seed(1), Vec2::ZERO);
    for case in 0..20 * 256 {
        let (staging, mut wanted) = feasible(&mut random);
        // Where the mix leaves the solver a choice, it may choose a view through the other actor.
        wanted.visible = false;
        let Constraints {
            level_at,
            height_angle,
            line_angle,
            facing,
            size,
            target_x,
            target_y,
            ..
        } = &mut wanted;
        for (bit, number) in [
            level_at,
            height_angle,
            line_angle,
            facing,
            size,
            target_x,
            target_y,
        ]
        .into_iter()
        .enumerate()
        {
            number.take_if(|_| case & 1 << bit != 0);
        }
        wanted.target_y = wanted.target_x.and(wanted.target_y);
        wanted
            .position
            .take_if(|_| case & 128 != 0 && wanted.target_x.is_none() && wanted.size.is_none());

        let solution = solve(&staging, &wanted);
        let met = measure(&staging, &solution.view).unwrap();
        let distance = solution
            .view
            .pose
            .position
            .distance(staging.subject.head_or_default(staging.horizon.up()));
        let off = |of: fn(&Constraints) -> Option<f32>| {
            of(&wanted).map_or(0.0, |wanted| of(&met).unwrap_or(9.0) - wanted)
        };
        let level = off(|c| c.level_at) * staging.subject.height / distance;
        let angles = [
            level,
            off(|c| c.height_angle),
            off(|c| c.line_angle),
            off(|c| c.facing),
        ];
        let places = [
            off(|c| Some(c.position?.x)),
            off(|c| Some(c.position?.y)),
            off(|c| c.target_x),
            off(|c| c.target_y),
        ];
        let degrees = angles
            .map(|angle| wrap_angle(angle).abs().to_degrees())
            .into_iter()
            .fold(0.0, f32::max);
        let percent = places
            .map(|place| 50.0 * place.abs())
            .into_iter()
            .fold(100.0 * off(|c| c.size).abs(), f32::max);
        assert!(
            degrees <= 1.0 && percent <= 1.0 && solution.relaxed.is_empty(),
            "case {case}: {wanted:?} {met:?}"
        );
        assert!(
            solution.view.pose.right().dot(staging.horizon.up()).abs() < 1e-4,
            "case {case} rolls"
        );
        worst = worst.max(Vec2::new(degrees, percent));
    }
    println!(
        "worst: {:.2} degrees, {:.2}% of the screen",
        worst.x, worst.y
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

fn pair() -> (Staging<'static>, Constraints) {
    let mut staging = Staging::new(Subject::new(1, Vec3::ZERO), Lens::default());
    staging.target = Some(Subject::new(2, [0.0, 0.0, -2.0]));
    let mut wanted = Constraints::default();
    (wanted.line_angle, wanted.height_angle, wanted.size) = (Some(1.2), Some(0.0), Some(0.4));
    (staging, wanted)
}

#[test]
fn of_two_constraints_that_conflict_the_earlier_in_the_order_gives_way() {
    type Conflict = fn(&mut Constraints);
    let conflicts: [(Conflict, _); 3] = [
        (|wanted| wanted.level_at = Some(0.3), Constraint::LevelAt),
        (|wanted| wanted.facing = Some(0.5), Constraint::LineAngle),
        (
            |wanted| wanted.target_x = Some(-0.35),
            Constraint::LineAngle,
        ),
    ];
    for (conflict, loser) in conflicts {
        let (staging, mut wanted) = pair();
        conflict(&mut wanted);
        let solution = solve(&staging, &wanted);
        assert_eq!(solution.relaxed.iter().collect::<Vec<_>>(), [loser]);
        assert!(
            solution.view.pose.position.x < 0.0,
            "it left its side of the line"
        );
    }
}

/// Solid wherever a signed distance is negative.
struct Field<F>(F);

impl<F: Fn(Vec3) -> f32> World for Field<F> {
    fn sweep(&self, sweep: &Sweep, _: &Filter) -> Option<Hit> {
        let mut steps = (0..)
            .map(|i| i as f32 * 0.01)
            .take_while(|distance| *distance <= sweep.distance);
        let distance = steps.find(|distance| self.0(sweep.at(*distance)) < sweep.radius)?;
        Some(Hit::new(distance, -sweep.direction, 9, Surface::Solid))
    }

    fn overlap(&self, centre: Vec3, radius: f32, _: &Filter) -> Option<Overlap> {
        (self.0(centre) < radius).then(|| Overlap::new(Vec3::Y, 9))
    }
}

#[test]
fn an_obstacle_costs_height_first_then_angle_then_size_then_visibility() {
    let (staging, wanted) = pair();
    let head = staging.subject.head_or_default(Vec3::Y);
    let middle = solve(&staging, &wanted).view.pose.position.lerp(head, 0.3);
    let cases: [(&dyn Fn(Vec3) -> f32, &str); 4] = [
        (&|point| point.distance(middle) - 0.1, "height angle"),
        (
            &|point| (point - middle).with_y(0.0).length() - 0.3,
            "angle to the line",
        ),
        (&|point| 3.2 - point.distance(head), "size"),
        (&|point| 0.5 - point.distance(head), "size, visibility"),
    ];
    for (field, relaxed) in cases {
        let world = Field(field);
        let solution = staging.solve(&wanted, &Probe::new(&world, &[]));
        assert_eq!(solution.relaxed.to_string(), relaxed);
        assert!(Probe::new(&world, &[]).is_clear(
            head,
            solution.view.pose.position,
            solution.view.lens.near_radius()
        ));
    }
}

#[test]
fn round_a_corner_in_a_narrow_passage_the_eye_falls_back_to_the_trail() {
    // The subject has come along +X and turned toward -Z, so there is only wall behind it.
    let passage =
        Field(|point: Vec3| 0.4 - point.z.abs().max(point.x).min(point.x.abs().max(point.z)));
    let trail = [-4.0, -3.0, -2.0, -1.0].map(|x| Vec3::new(x, 1.656, 0.0));
    let (mut staging, mut wanted) = (
        Staging::new(Subject::new(1, Vec3::ZERO), Lens::default()),
        Constraints::default(),
    );
    (
        wanted.line_angle,
        wanted.height_angle,
        wanted.size,
        wanted.swing,
    ) = (Some(3.0), Some(0.0), Some(0.45), 1.0);
    assert!(
        staging
            .solve(&wanted, &Probe::new(&passage, &[]))
            .view
            .pose
            .position
            .distance(trail[1])
            > 0.1
    );
    staging.trail = &trail;
    let solution = staging.solve(&wanted, &Probe::new(&passage, &[]));
    assert!(
        solution.view.pose.position.distance(trail[1]) < 0.01
            && !solution.relaxed.contains(Constraint::Visibility)
    );
}

#[test]
fn a_view_that_the_subject_is_about_to_lose_is_passed_over() {
    let (mut staging, mut wanted) = pair();
    (staging.target, wanted.line_angle) = (None, Some(90f32.to_radians()));
    let pillar = Field(|point: Vec3| (point - Vec3::new(-2.0, point.y, -1.5)).length() - 0.3);
    assert!(
        staging
            .solve(&wanted, &Probe::new(&pillar, &[]))
            .relaxed
            .is_empty()
    );
    staging.ahead = Vec3::NEG_Z * 1.5;
    assert!(
        staging
            .solve(&wanted, &Probe::new(&pillar, &[]))
            .relaxed
            .contains(Constraint::LineAngle)
    );
}

#[test]
fn impossible_and_senseless_constraints_give_a_finite_view() {
    let mut random = Rng::with_seed(3);
    for case in 0..3000 {
        let (mut staging, mut wanted) = pair();
        let mut odd = || {
            let number =
                [0.0, -1.0, 0.5, 3.0, 1e-30, 1e30, f32::NAN, f32::INFINITY][random.usize(..8)];
            random.bool().then_some(number)
        };
        (
            wanted.level_at,
            wanted.height_angle,
            wanted.line_angle,
            wanted.facing,
        ) = (odd(), odd(), odd(), odd());
        (
            wanted.size,
            wanted.target_x,
            wanted.target_y,
            wanted.position,
        ) = (odd(), odd(), odd(), odd().map(Vec2::splat));
        [wanted.facing_slack, wanted.company, wanted.swing] =
            [odd(), odd(), odd()].map(Option::unwrap_or_default);
        wanted.shows_target = odd().is_some();
        staging.target = Some(Subject::new(
            2,
            [Vec3::ZERO, Vec3::Y * 3.0, Vec3::X * 1e6, Vec3::X][case % 4],
        ));
        let solution = solve(&staging, &wanted);
        assert!(
            solution.view.pose.is_valid() && solution.view.lens.is_valid(),
            "{wanted:?} {solution:?}"
        );
        assert!(
            wanted.size.is_none_or(f32::is_finite) || solution.relaxed.contains(Constraint::Size)
        );
    }
}
