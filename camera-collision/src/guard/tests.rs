//! Each of the guard's states, and each way into and out of it. Scenes are plans in x and z.

use std::collections::HashSet;

use camera_core::Lens;
use fastrand::Rng;

use super::*;
use crate::test_world::{Blocks, at};

const DT: f32 = 1.0 / 64.0;

/// A [`State`] without its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    New,
    Clear,
    Sliding,
    GoingAround,
    Cut,
    NoRoom,
}

/// A guard in a world, with an input that holds until a test changes it.
struct Scene {
    world: Blocks,
    guard: Guard,
    input: GuardInput,
}

impl Scene {
    /// Before the first frame, with the subject at the origin.
    fn new(world: Blocks, eye: Vec3) -> Self {
        Self {
            world,
            guard: Guard::default(),
            input: GuardInput::new(eye, Lens::default(), Vec3::ZERO, DT),
        }
    }

    /// The same, once the guard is clear.
    fn clear(world: Blocks, eye: Vec3) -> Self {
        let mut scene = Self::new(world, eye);
        assert_eq!(scene.run(2), [Kind::Cut, Kind::Clear]);
        scene
    }

    fn step(&mut self) -> Guarded {
        self.guard.update(&self.world.probe(), &self.input)
    }

    fn step_to(&mut self, eye: Vec3) -> Guarded {
        self.input.eye = eye;
        self.step()
    }

    /// The states that some frames pass through, without repeats.
    fn run(&mut self, frames: usize) -> Vec<Kind> {
        let mut kinds = Vec::new();
        for _ in 0..frames {
            self.step();
            kinds.push(self.kind());
        }
        kinds.dedup();
        kinds
    }

    /// Runs up to the first flagged cut, and returns the seconds that took.
    fn seconds_until_cut(&mut self) -> Option<f32> {
        let frame = (1..=256u16).find(|_| self.step().cut)?;
        Some(f32::from(frame) * DT)
    }

    fn kind(&self) -> Kind {
        match self.guard.state {
            State::New => Kind::New,
            State::Clear(_) => Kind::Clear,
            State::Sliding(_) => Kind::Sliding,
            State::GoingAround(_) => Kind::GoingAround,
            State::Cut { .. } => Kind::Cut,
            State::NoRoom { .. } => Kind::NoRoom,
        }
    }

    fn eye(&self) -> Vec3 {
        self.guard.state.eye().unwrap().sphere.centre
    }
}

fn radius() -> f32 {
    clearance(&Lens::default())
}

/// How far from a surface the eye comes to rest.
fn standoff() -> f32 {
    radius() + Probe::SKIN
}

/// A long wall from x = 2 to x = 3.
fn wall() -> Blocks {
    Blocks::default().with_wall(2.0..3.0, -30.0..30.0)
}

/// A pillar between (-2, 4) and (2, 4), both of which see the origin.
fn pillar() -> Blocks {
    Blocks::default().with_wall(-0.5..0.5, 3.0..5.0)
}

/// A passage along z, of this width.
fn passage(width: f32) -> Blocks {
    let half = width / 2.0;
    Blocks::default()
        .with_wall(-9.0..-half, -9.0..9.0)
        .with_wall(half..9.0, -9.0..9.0)
}

/// The eye has been stopped by the pillar, and has begun to go around it.
fn going_around() -> Scene {
    let mut scene = Scene::clear(pillar(), at(-2.0, 4.0));
    scene.input.eye = at(2.0, 4.0);
    assert_eq!(scene.run(2), [Kind::Sliding, Kind::GoingAround]);
    scene
}

/// The subject and the goal have gone through the wall, which breaks the tether.
fn left_behind() -> Scene {
    let mut scene = Scene::clear(wall(), at(0.0, 4.0));
    scene.input.subject = at(6.0, 0.0);
    scene.input.eye = at(6.0, 4.0);
    scene
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(
        actual.distance(expected) < 1e-3,
        "{actual} is not {expected}"
    );
}

#[test]
fn a_new_guard_cuts_to_a_free_goal_without_flagging_it() {
    let mut scene = Scene::new(wall(), at(0.0, 4.0));
    assert_eq!(scene.kind(), Kind::New);
    assert!(!scene.guard.has_way_to_subject());
    let guarded = scene.step();
    assert_eq!(scene.kind(), Kind::Cut);
    assert_eq!(guarded.eye, at(0.0, 4.0));
    assert!(!guarded.cut);
    assert!(scene.guard.has_way_to_subject());
}

#[test]
fn a_leashed_cut_lands_on_the_subjects_side_of_a_wall_and_then_slides() {
    let mut scene = Scene::new(wall(), at(5.0, 0.0));
    let guarded = scene.step();
    assert_near(guarded.eye, at(2.0 - standoff(), 0.0));
    assert_near(guarded.moved, at(-3.0 - standoff(), 0.0));
    assert!(guarded.cut);
    assert_eq!(scene.run(1), [Kind::Sliding]);
}

#[test]
fn an_unleashed_cut_lands_at_the_goal_with_no_way_to_the_subject() {
    let mut scene = Scene::new(wall(), at(5.0, 0.0));
    scene.input.leashed = false;
    assert_eq!(scene.step().eye, at(5.0, 0.0));
    assert!(!scene.guard.has_way_to_subject());
    assert_eq!(scene.run(3), [Kind::Clear]);
}

#[test]
fn shake_in_a_cut_stops_at_a_wall() {
    let mut scene = Scene::new(wall(), at(1.5, 0.0));
    scene.input.shake = at(4.0, 0.0);
    assert_near(scene.step().eye, at(2.0 - standoff(), 0.0));
}

#[test]
fn a_clear_frame_is_exact_and_costs_two_sweeps() {
    let mut scene = Scene::clear(wall(), at(0.0, 4.0));
    scene.world.queries.set(0);
    scene.input.shake = at(0.25, 0.0);
    let guarded = scene.step_to(at(-20.0, 4.0));
    assert_eq!(scene.kind(), Kind::Clear);
    assert_eq!(guarded.eye, at(-19.75, 4.0));
    assert_eq!(guarded.moved, Vec3::ZERO);
    assert_eq!(guarded.lens, Lens::default());
    assert_eq!(scene.world.queries.get(), 2);
}

#[test]
fn a_hidden_subject_leaves_the_guard_clear_and_bends_the_tether() {
    let mut scene = Scene::clear(pillar(), at(-2.0, 6.0));
    assert_eq!(scene.step_to(at(0.0, 6.0)).eye, at(0.0, 6.0));
    assert_eq!(scene.kind(), Kind::Clear);
    assert_eq!(scene.guard.tether.points(), [at(-2.0, 6.0), Vec3::ZERO]);
}

#[test]
fn a_wall_that_moves_onto_the_eye_pushes_it_clear() {
    let mut scene = Scene::clear(wall(), at(1.5, 0.0));
    scene.world = Blocks::default().with_wall(1.45..3.0, -30.0..30.0);
    let guarded = scene.step();
    assert_eq!(scene.kind(), Kind::Sliding);
    assert_near(guarded.eye, at(1.45 - standoff(), 0.0));
    assert!(!guarded.cut);
}

#[test]
fn a_blocked_eye_slides_along_the_wall() {
    let mut scene = Scene::clear(wall(), at(1.0, 0.0));
    let guarded = scene.step_to(at(2.5, 1.0));
    assert_eq!(scene.kind(), Kind::Sliding);
    assert_near(guarded.eye, at(2.0 - standoff(), 1.0));
}

#[test]
fn a_fast_eye_brakes_before_a_wall_and_keeps_its_speed_along_it() {
    const VELOCITY: Vec3 = Vec3::new(30.0, 0.0, 5.0);
    let mut scene = Scene::clear(wall(), at(-6.0, -1.0));
    let mut velocity = VELOCITY;
    for frame in 0..24 {
        let before = scene.eye();
        let after = scene.step_to(scene.input.eye + VELOCITY * DT).eye;
        let change = (after - before) / DT - velocity;
        velocity += change;
        assert!(change.length() < 11.0, "frame {frame}: {change}");
        if scene.kind() == Kind::Sliding && velocity.x > 0.1 {
            break;
        }
    }
    assert_eq!(scene.kind(), Kind::Sliding);
    assert!(scene.eye().x < 2.0 - standoff() - 0.1, "{}", scene.eye());
    assert!((velocity.z - VELOCITY.z).abs() < 1e-2, "{velocity}");
}

#[test]
fn a_freed_eye_catches_up_by_damping_and_is_then_clear() {
    let mut scene = Scene::clear(wall(), at(1.0, 0.0));
    scene.input.eye = at(2.1, 0.0);
    assert_eq!(scene.run(64), [Kind::Sliding]);

    scene.world = Blocks::default();
    let lag = 0.1 + standoff();
    for frame in 1..=8u8 {
        // A critically damped spring from rest.
        let u = 2.0 * f32::from(frame) * DT / 0.07;
        assert_near(scene.step().moved, at(-lag * (1.0 + u) * (-u).exp(), 0.0));
    }
    assert_eq!(scene.run(32), [Kind::Sliding, Kind::Clear]);
    assert_eq!(scene.eye(), at(2.1, 0.0));
}

#[test]
fn an_eye_far_behind_catches_up_at_a_limited_acceleration() {
    let mut scene = Scene::clear(wall(), at(1.0, 0.0));
    scene.input.eye = at(12.0, 0.0);
    scene.run(64);
    let held_at = scene.eye();
    scene.world = Blocks::default();
    assert_near(scene.step().eye, held_at + at(450.0 * DT * DT, 0.0));
}

#[test]
fn a_goal_that_stays_inside_a_wall_never_causes_a_cut() {
    let mut scene = Scene::clear(wall(), at(1.0, 0.0));
    scene.input.eye = at(2.9, 0.0);
    assert_eq!(scene.run(256), [Kind::Sliding]);
    assert_near(scene.eye(), at(2.0 - standoff(), 0.0));
}

#[test]
fn an_eye_goes_around_a_pillar_on_the_subjects_side_and_is_then_clear() {
    let mut scene = going_around();
    let mut least_z = f32::MAX;
    while scene.kind() == Kind::GoingAround {
        let before = scene.eye();
        assert!(before.distance(scene.step().eye) / DT < 25.01 || scene.kind() == Kind::Sliding);
        least_z = least_z.min(scene.eye().z);
    }
    assert!(least_z < 3.0 - radius(), "{least_z}");
    assert_eq!(scene.run(64), [Kind::Sliding, Kind::Clear]);
    assert_eq!(scene.eye(), at(2.0, 4.0));
}

#[test]
fn a_paused_frame_holds_an_eye_that_was_going_around() {
    let mut scene = going_around();
    let before = scene.eye();
    scene.input.dt = 0.0;
    assert_eq!(scene.run(1), [Kind::Sliding]);
    assert_near(scene.eye(), before);
    scene.input.dt = DT;
    assert_eq!(scene.run(1), [Kind::GoingAround]);
}

#[test]
fn only_a_leashed_eye_goes_around_toward_a_goal_that_the_subject_cannot_see() {
    let states_when = |leashed: bool| {
        let world = pillar().with_wall(1.5..9.0, 1.0..9.0);
        let mut scene = Scene::clear(world, at(-2.0, 4.0));
        scene.input.leashed = leashed;
        scene.input.eye = at(1.6, 4.0);
        scene.run(3)
    };
    assert_eq!(states_when(true), [Kind::Sliding, Kind::GoingAround]);
    assert_eq!(states_when(false), [Kind::Sliding]);
}

#[test]
fn an_eye_left_behind_with_no_tether_cuts_after_the_short_timeout() {
    let mut scene = left_behind();
    assert_eq!(scene.seconds_until_cut(), Some((0.2 / DT).ceil() * DT));
    assert_eq!(scene.kind(), Kind::Cut);
    assert_eq!(scene.eye(), at(6.0, 4.0));
    assert!(scene.guard.has_way_to_subject());
    assert_eq!(scene.run(1), [Kind::Clear]);
}

#[test]
fn an_eye_on_too_long_a_detour_cuts_after_the_long_timeout() {
    let world = Blocks::default().with_wall(-0.1..0.1, 20.0..80.0);
    let mut scene = Scene::clear(world, at(-4.0, 60.0));
    scene.input.eye = at(4.0, 60.0);
    assert_eq!(scene.run(96), [Kind::Sliding, Kind::GoingAround]);
    assert_eq!(scene.seconds_until_cut(), Some(DT));
    assert_eq!(scene.eye(), at(4.0, 60.0));
}

#[test]
fn an_eye_stuck_at_a_gap_that_it_almost_fits_cuts_after_the_long_timeout() {
    let half = radius() - 0.004;
    let world = Blocks::default()
        .with_wall(-9.0..-half, 5.0..6.0)
        .with_wall(half..9.0, 5.0..6.0);
    let mut scene = Scene::clear(world, at(0.0, 4.0));
    scene.input.leashed = false;
    scene.input.eye = at(0.0, 8.0);
    scene.input.subject = at(4.0, 8.0);
    assert_eq!(scene.seconds_until_cut(), Some(1.5 + DT));
}

#[test]
fn an_eye_that_avoids_cuts_waits_behind_the_wall() {
    let mut scene = left_behind();
    scene.input.avoid_cuts = true;
    assert_eq!(scene.run(256), [Kind::Sliding]);
    assert!(!scene.guard.has_way_to_subject());
    scene.input.avoid_cuts = false;
    assert_eq!(scene.seconds_until_cut(), Some(DT));
}

#[test]
fn the_callers_cut_is_taken_from_any_state_and_is_not_flagged() {
    let mut sliding = left_behind();
    assert_eq!(sliding.run(1), [Kind::Sliding]);
    for mut scene in [Scene::clear(wall(), at(0.0, 4.0)), sliding, going_around()] {
        scene.input.cut = true;
        scene.input.subject = at(9.0, 0.0);
        let guarded = scene.step_to(at(9.0, 4.0));
        assert_eq!(scene.kind(), Kind::Cut);
        assert_eq!(guarded.eye, at(9.0, 4.0));
        assert!(!guarded.cut);
    }
}

#[test]
fn a_crushed_eye_cuts_at_once_even_if_it_avoids_cuts() {
    let mut scene = Scene::clear(Blocks::default(), at(0.0, 4.0));
    scene.input.avoid_cuts = true;
    scene.world = Blocks::default()
        .with_wall(-9.0..-0.01, 2.0..9.0)
        .with_wall(0.01..9.0, 2.0..9.0);
    let guarded = scene.step();
    assert_eq!(scene.kind(), Kind::Cut);
    assert!(guarded.cut);
    assert!((1.8..2.0).contains(&guarded.eye.z), "{guarded:?}");
}

#[test]
fn a_narrow_passage_brings_the_near_plane_in() {
    let mut scene = Scene::new(passage(0.2), at(0.0, 4.0));
    assert_eq!(scene.run(2), [Kind::Cut, Kind::Clear]);
    let guarded = scene.step();
    assert_eq!(guarded.eye, at(0.0, 4.0));
    assert_eq!(guarded.lens.near, 0.05);
    scene.world = Blocks::default();
    assert_eq!(scene.step().lens.near, 0.1);
}

#[test]
fn with_no_room_the_eye_is_left_at_the_goal_until_there_is_some() {
    let mut scene = Scene::clear(Blocks::default(), at(0.0, 4.0));
    scene.world = passage(0.01);
    let first = scene.step();
    assert_eq!(scene.kind(), Kind::NoRoom);
    assert_eq!(first.eye, at(0.0, 4.0));
    assert!(first.no_room && first.cut);
    assert!(!scene.guard.has_way_to_subject());

    let second = scene.step();
    assert!(second.no_room && !second.cut);

    scene.world = Blocks::default();
    assert_eq!(scene.run(2), [Kind::Cut, Kind::Clear]);
}

#[test]
fn the_eye_rides_a_platform_whose_wall_passes_over_it() {
    let cabin_wall = |x: f32| Blocks::default().with_wall(x - 1.1..x - 1.0, -9.0..9.0);
    let mut scene = Scene::clear(cabin_wall(0.0), at(-0.5, 2.0));
    scene.world = cabin_wall(1.0);
    scene.input.subject = at(1.0, 0.0);
    scene.input.carried = at(1.0, 0.0);
    assert_eq!(scene.step_to(at(0.5, 2.0)).eye, at(0.5, 2.0));
    assert_eq!(scene.kind(), Kind::Clear);
}

#[test]
fn a_platform_does_not_carry_the_eye_through_a_fixed_wall() {
    let mut scene = Scene::clear(wall(), at(1.5, 0.0));
    scene.input.subject = at(-0.5, 0.0);
    scene.input.carried = at(2.0, 0.0);
    assert_near(scene.step_to(at(3.5, 0.0)).eye, at(2.0 - standoff(), 0.0));
}

#[test]
fn an_origin_shift_moves_the_eye_and_the_tether() {
    let mut scene = Scene::clear(pillar(), at(-2.0, 4.0));
    scene.guard.shift_origin(at(100.0, 0.0));
    assert_eq!(scene.eye(), at(98.0, 4.0));
    assert_eq!(scene.guard.tether.points(), [at(100.0, 0.0)]);
}

fn random_point(random: &mut Rng, reach: f32) -> Vec3 {
    at(2.0 * random.f32() - 1.0, 2.0 * random.f32() - 1.0) * reach
}

fn random_walls(random: &mut Rng) -> Blocks {
    let mut world = Blocks::default();
    for _ in 0..8 {
        let low = random_point(random, 5.0);
        let high = low + random_point(random, 3.0).abs() + 0.05;
        world = world.with_wall(low.x..high.x, low.z..high.z);
    }
    world
}

/// Checks the invariants of the state that a frame ended in, which began with the eye at `before`.
fn check_invariants(scene: &Scene, before: Option<Vec3>, guarded: &Guarded) {
    let kind = scene.kind();
    assert_eq!(guarded.no_room, kind == Kind::NoRoom);
    let Some(eye) = scene.guard.state.eye() else {
        assert!(!scene.guard.has_way_to_subject());
        return;
    };
    assert!(scene.world.distance(guarded.eye) > clearance(&guarded.lens) - 1e-4);
    if kind == Kind::Cut {
        assert_eq!(eye.velocity, Vec3::ZERO);
        assert!(guarded.cut || scene.input.cut || before.is_none());
        return;
    }
    assert!(!guarded.cut);
    assert!(
        scene
            .world
            .probe()
            .is_clear(before.unwrap(), guarded.eye, 0.0)
    );
    assert_eq!(eye.has_lag(), kind != Kind::Clear);
    if kind == Kind::Clear {
        assert_eq!(guarded.eye, scene.input.goal());
    }
}

#[test]
fn the_invariants_hold_for_a_wandering_camera_among_random_walls() {
    let mut visited = HashSet::new();
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut scene = Scene::new(random_walls(&mut random), Vec3::ZERO);
        scene.input.leashed = seed % 4 != 0;
        let mut arm = Vec3::ZERO;
        for _ in 0..300 {
            if random.u8(..25) == 0 {
                arm = random_point(&mut random, 4.0);
            }
            let input = &mut scene.input;
            input.subject += random_point(&mut random, 0.15);
            input.eye = input.eye.lerp(input.subject + arm, 0.3);
            input.shake = random_point(&mut random, 0.02);
            input.cut = random.u8(..100) == 0;
            input.dt = 0.04 * random.f32();

            let before = scene.guard.state.eye().map(|eye| eye.sphere.centre);
            let guarded = scene.step();
            check_invariants(&scene, before, &guarded);
            visited.insert(scene.kind());
        }
    }
    for kind in [Kind::Clear, Kind::Sliding, Kind::GoingAround, Kind::Cut] {
        assert!(visited.contains(&kind), "{kind:?} was never reached");
    }
}
