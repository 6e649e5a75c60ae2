use camera_core::glam::Vec2;
use camera_core::{EmptyWorld, Filter, Hit, Lens, Overlap, RenderCamera, Surface, Sweep, World};

use super::*;

const PIVOT: Vec3 = Vec3::new(0.0, 1.5, 0.0);

/// A shot that looks at the pivot from `distance` metres, at a yaw in degrees.
fn orbiting(yaw: f32, distance: f32) -> Shot {
    let rotation = Quat::from_rotation_y(yaw.to_radians());
    let pose = Pose::new(PIVOT + rotation * Vec3::Z * distance, rotation);
    Shot::new(pose, Lens::default()).with_pivot(PIVOT)
}

fn placed(eye: [f32; 3], looking_at: [f32; 3]) -> Shot {
    Shot::new(Pose::looking_at(eye, looking_at, Vec3::Y), Lens::default())
}

fn scene<'a>(horizon: &'a Horizon, from: &'a Shot, to: &'a Shot) -> Scene<'a> {
    Scene {
        horizon,
        shots: Ends { from, to },
        feet: Vec3::ZERO,
    }
}

fn between(from: &Shot, to: &Shot, path: BlendPath) -> Transition {
    Transition::new(&scene(&Horizon::default(), from, to), path, None)
}

fn mixed(transition: &mut Transition, from: &Shot, to: &Shot, weight: f32) -> Shot {
    transition.mix(&scene(&Horizon::default(), from, to), weight)
}

#[track_caller]
fn assert_at(shot: &Shot, eye: Vec3) {
    let found = shot.pose.position;
    assert!(found.distance(eye) < 1e-4, "{found} is not {eye}");
}

#[test]
fn any_transition_starts_on_the_one_shot_and_ends_on_the_other() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let from = orbiting(360.0 * random.f32(), 1.0 + 5.0 * random.f32());
        let mut to = orbiting(360.0 * random.f32(), 1.0 + 5.0 * random.f32());
        if random.bool() {
            to.pivot = None;
        }
        let mut transition = between(&from, &to, BlendPath::Orbit);
        if random.bool() {
            transition.go_around(
                &scene(&Horizon::default(), &from, &to),
                &Subject::new(1, Vec3::ZERO),
            );
        }
        for (weight, end) in [(0.0, from), (1.0, to)] {
            let shot = mixed(&mut transition, &from, &to, weight);
            assert_at(&shot, end.pose.position);
            assert!(shot.pose.forward().distance(end.pose.forward()) < 1e-4);
        }
    }
}

#[test]
fn an_orbit_keeps_its_distance_where_a_straight_path_cuts_the_corner() {
    let from = orbiting(0.0, 4.0);
    let to = orbiting(90.0, 4.0);
    let halfway = |path| mixed(&mut between(&from, &to, path), &from, &to, 0.5);
    assert_at(
        &halfway(BlendPath::Orbit),
        orbiting(45.0, 4.0).pose.position,
    );
    assert_at(
        &halfway(BlendPath::Straight),
        PIVOT + Vec3::new(2.0, 0.0, 2.0),
    );
}

#[test]
fn it_keeps_its_side_when_the_shots_drift_past_opposite() {
    let from = orbiting(0.0, 4.0);
    let mut transition = between(&from, &orbiting(170.0, 4.0), BlendPath::Orbit);
    let halfway = mixed(&mut transition, &from, &orbiting(190.0, 4.0), 0.5);
    assert_at(&halfway, orbiting(95.0, 4.0).pose.position);
}

#[test]
fn the_point_where_the_centre_lines_cross_stays_at_the_centre() {
    let point = [1.0, 2.0, -10.0];
    let from = placed([-4.0, 1.0, 0.0], point);
    let to = placed([2.0, 4.0, -5.0], point);
    let mut transition = between(&from, &to, BlendPath::Orbit);
    for tenths in 1..10_u8 {
        let shot = mixed(&mut transition, &from, &to, f32::from(tenths) / 10.0);
        let on_screen = RenderCamera::new(shot.pose, shot.lens).world_to_screen(point);
        assert!(on_screen.unwrap().abs_diff_eq(Vec2::ZERO, 1e-4));
    }
}

/// A solid ball. Transitions only ask whether a way is clear, so every hit is at the start.
struct Ball {
    centre: Vec3,
    radius: f32,
}

impl World for Ball {
    fn sweep(&self, sweep: &Sweep, _: &Filter) -> Option<Hit> {
        let along = (self.centre - sweep.origin).dot(sweep.direction);
        let nearest = sweep.at(along.clamp(0.0, sweep.distance));
        let touches = nearest.distance(self.centre) < self.radius + sweep.radius;
        touches.then(|| Hit::new(0.0, Vec3::Y, 0, Surface::Solid))
    }

    fn overlap(&self, _: Vec3, _: f32, _: &Filter) -> Option<Overlap> {
        None
    }
}

/// The eye halfway through a quarter orbit, if a way is found.
fn halfway_among(world: &dyn World) -> Option<Vec3> {
    let from = orbiting(0.0, 4.0);
    let to = orbiting(90.0, 4.0);
    let mut transition = between(&from, &to, BlendPath::Orbit);
    let horizon = Horizon::default();
    let subject = Subject::new(1, Vec3::ZERO);
    let found = transition.avoid_obstacles(
        &Probe::new(world, &[]),
        &scene(&horizon, &from, &to),
        &subject,
    );
    found.then(|| mixed(&mut transition, &from, &to, 0.5).pose.position)
}

#[test]
fn the_path_bends_toward_the_subject_around_an_obstacle_and_only_then() {
    let unbent = orbiting(45.0, 4.0).pose.position;
    assert!(halfway_among(&EmptyWorld).unwrap().distance(unbent) < 1e-4);

    let bent = halfway_among(&Ball {
        centre: unbent,
        radius: 1.0,
    })
    .unwrap();
    assert!(bent.distance(unbent) > 1.0);
    assert!(bent.distance(PIVOT) < 3.0);
}

#[test]
fn there_is_no_path_to_an_eye_that_is_inside_something() {
    let centre = orbiting(90.0, 4.0).pose.position;
    assert_eq!(
        halfway_among(&Ball {
            centre,
            radius: 1.0
        }),
        None
    );
}

#[test]
fn around_the_subject_it_stays_on_screen_and_no_nearer_than_at_either_end() {
    let horizon = Horizon::default();
    let subject = Subject::new(1, Vec3::ZERO);
    let core = subject.core(Vec3::Y);
    let mut random = fastrand::Rng::with_seed(2);
    let mut random_shot = || {
        let mut signed = || 2.0 * random.f32() - 1.0;
        let angles = Angles::new(3.2 * signed(), 1.55 * signed());
        let depth = 11.0 + 10.0 * signed();
        let in_view = Vec3::new(0.9 * signed(), 0.5 * signed(), -1.0) * depth;
        let rotation = horizon.rotation(angles);
        Shot::new(
            Pose::new(core - rotation * in_view, rotation),
            Lens::default(),
        )
    };
    for _ in 0..500 {
        let from = random_shot();
        let to = random_shot();
        let mut transition = between(&from, &to, BlendPath::Orbit);
        assert!(transition.go_around(&scene(&horizon, &from, &to), &subject));

        let depth_of = |shot: &Shot| -shot.pose.to_local(core).z;
        let least_depth = depth_of(&from).min(depth_of(&to));
        for step in 0..=10u8 {
            let shot = mixed(&mut transition, &from, &to, f32::from(step) / 10.0);
            assert!(
                RenderCamera::new(shot.pose, shot.lens)
                    .frustum()
                    .contains(core)
            );
            assert!(depth_of(&shot) > least_depth - 1e-3);
        }
        assert_at(&mixed(&mut transition, &from, &to, 0.0), from.pose.position);
        assert_at(&mixed(&mut transition, &from, &to, 1.0), to.pose.position);
    }
}
