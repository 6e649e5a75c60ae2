//! Targeting alone, with a plain view and no camera of ours.

use std::cell::Cell;
use std::ops::Range;

use camera_core::glam::{Quat, Vec2, Vec3};
use camera_core::*;
use targeting::TargetEvent::{Entered, Exited, Locked, Released};
use targeting::*;

/// A wall that hides all beyond z = -3 with x in a range. It counts the rays that it is asked about.
#[derive(Default)]
struct Wall {
    hidden_x: Range<f32>,
    rays: Cell<u32>,
}

impl World for Wall {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        assert!(
            filter.accepts(u64::MAX, Surface::Solid),
            "no id is ignored unless it is given"
        );
        self.rays.update(|rays| rays + 1);
        let end = sweep.at(sweep.distance);
        (end.z < -3.0 && self.hidden_x.contains(&end.x))
            .then(|| Hit::new(1.0, Vec3::Z, 99, Surface::Solid))
    }

    fn overlap(&self, _: Vec3, _: f32, _: &Filter) -> Option<Overlap> {
        None
    }
}

/// A character at the origin, seen from 4 m behind.
struct Fight {
    targeting: Targeting,
    enemies: Vec<Candidate<'static>>,
    wall: Wall,
    stick: Vec2,
    kinds: u32,
}

impl Fight {
    /// Enemies at each x and z, with ids from 1.
    fn new(places: &[[f32; 2]]) -> Self {
        let enemies = (1..)
            .zip(places)
            .map(|(id, [x, z])| Candidate::new(id, [*x, 0.0, *z]))
            .collect();
        let mut targeting = Targeting::default();
        targeting.activate();
        Self {
            targeting,
            enemies,
            wall: Wall::default(),
            stick: Vec2::ZERO,
            kinds: u32::MAX,
        }
    }

    /// The id that is locked after this many frames at 60 Hz.
    fn run(&mut self, frames: u32) -> Option<u64> {
        for _ in 0..frames {
            let view = RenderCamera::new(Pose::new(Vec3::Z * 4.0, Quat::IDENTITY), Lens::default());
            let mut situation = Situation::new(1.0 / 60.0, view, Vec3::ZERO, &self.enemies);
            situation.stick = self.stick;
            situation.kinds = self.kinds;
            self.targeting.update(&situation, &self.wall);
        }
        self.targeting.lock().map(|lock| lock.id)
    }

    /// Holds the stick one way and lets it go. Returns the id and the lock point that are then locked.
    fn flick(&mut self, direction: Vec2) -> Option<(u64, usize)> {
        self.stick = direction;
        self.run(40);
        self.stick = Vec2::ZERO;
        self.run(40);
        self.targeting.lock().map(|lock| (lock.id, lock.point))
    }
}

#[test]
fn it_is_off_until_activated_and_deactivating_clears_it() {
    let mut fight = Fight {
        targeting: Targeting::default(),
        ..Fight::new(&[[0.0, -5.0]])
    };
    assert_eq!(fight.run(1), None);
    assert_eq!(fight.targeting.candidates().count(), 0);

    fight.targeting.activate();
    assert_eq!(fight.run(1), Some(1));
    assert_eq!(fight.targeting.events(), [Entered(1), Locked(1)]);

    fight.targeting.deactivate();
    assert_eq!(fight.targeting.events(), [Released(1), Exited(1)]);
    assert_eq!(fight.targeting.candidates().count(), 0);
    assert_eq!(fight.run(1), None);
}

#[test]
fn each_region_holds_what_it_should() {
    for (region, inside) in [
        (Region::Frustum, &[1, 2, 3][..]),
        (Region::Cone(0.3), &[1, 3]),
        (Region::Box(Vec2::splat(5.0)), &[1, 2]),
    ] {
        let mut fight = Fight::new(&[
            [0.0, -5.0],
            [2.0, -1.0],
            [4.0, -20.0],
            [30.0, -5.0],
            [0.0, -30.0],
        ]);
        fight.targeting.region = region;
        fight.run(1);
        assert_eq!(fight.targeting.candidates().collect::<Vec<_>>(), inside);
    }
}

#[test]
fn the_lock_stays_on_the_nearest_as_they_move_die_and_leave_unless_it_is_sticky() {
    for sticky in [false, true] {
        let mut fight = Fight::new(&[[1.0, -5.0], [-1.0, -8.0], [0.0, -12.0]]);
        fight
            .targeting
            .settings_mut()
            .set("sticky", sticky)
            .unwrap();
        assert_eq!(fight.run(1), Some(1));
        fight.enemies[1].position.z = -2.0;
        assert_eq!(fight.run(1), Some(if sticky { 1 } else { 2 }));
        fight.enemies.remove(0);
        assert_eq!(fight.run(1), Some(2));
        fight.enemies[0].position = Vec3::NAN;
        assert_eq!(fight.run(1), Some(3));
        fight.enemies.clear();
        assert_eq!(fight.run(1), None);
    }
}

#[test]
fn scoring_kinds_and_priorities_choose() {
    let furthest: fn(&Candidate, &Situation) -> f32 = |candidate, _| candidate.position.z;
    let places = [[3.0, -1.0], [1.0, -5.0], [0.0, -15.0], [5.0, -20.0]];
    for (scoring, best) in [
        (Scoring::Nearest, 1),
        (Scoring::Weighted(10.0), 2),
        (Scoring::Centred, 3),
        (Scoring::custom(furthest), 4),
    ] {
        let mut fight = Fight::new(&places);
        fight.targeting.scoring = scoring;
        assert_eq!(fight.run(1), Some(best));
    }
    let mut fight = Fight::new(&places);
    fight.enemies[2].priority = 1;
    fight.enemies[3].kind = 2;
    assert_eq!(fight.run(1), Some(3));
    fight.kinds = 2;
    assert_eq!(fight.run(1), Some(4));
}

#[test]
fn the_one_in_view_beats_one_close_behind_and_one_at_arms_length_is_acquired() {
    assert_eq!(Fight::new(&[[0.3, 1.0], [0.0, -9.0]]).run(1), Some(2));
    assert_eq!(Fight::new(&[[0.7, 0.0], [0.0, -9.0]]).run(1), Some(1));
}

#[test]
fn two_at_equal_distance_do_not_flicker() {
    let mut fight = Fight::new(&[[1.0, -5.0], [-1.0, -5.0]]);
    for frame in 0..300 {
        fight.enemies[0].position.z = -5.0 + 0.2 * (frame as f32).sin();
        assert_eq!(fight.run(1), Some(1));
    }
}

#[test]
fn a_lock_outlasts_its_line_of_sight_by_the_grace_time_and_the_hidden_are_not_acquired() {
    let mut fight = Fight::new(&[[1.0, -5.0], [1.5, -6.0], [-1.0, -9.0]]);
    fight.run(1);
    fight.wall.hidden_x = 0.0..9.0;
    assert_eq!(fight.run(30), Some(1));
    assert!(!fight.targeting.lock().unwrap().in_sight);
    assert_eq!(fight.run(10), Some(3));
    assert_eq!(fight.run(100), Some(3));
}

#[test]
fn a_flick_moves_to_the_next_target_or_lock_point_that_way_and_holds_there() {
    const BOSS: [Vec3; 2] = [Vec3::new(4.0, 0.0, -9.0), Vec3::new(4.0, 4.0, -9.0)];
    let mut fight = Fight::new(&[[0.0, -4.0], [4.0, -9.0], [-3.0, -9.0]]);
    fight.enemies[1].points = &BOSS;
    fight.run(1);
    assert_eq!(fight.flick(Vec2::X), Some((2, 0)));
    assert_eq!(
        fight.flick(Vec2::X),
        Some((2, 0)),
        "nobody is further right"
    );
    assert_eq!(fight.flick(Vec2::Y), Some((2, 1)));
    assert_eq!(fight.flick(Vec2::NEG_Y), Some((2, 0)));
    assert_eq!(fight.flick(Vec2::NEG_X), Some((1, 0)));
    assert_eq!(fight.flick(Vec2::NEG_X), Some((3, 0)));
}

#[test]
fn the_lock_gives_a_facing_and_shots_with_and_without_lead() {
    let mut fight = Fight::new(&[[0.0, -8.0]]);
    fight.enemies[0].velocity = Vec3::X * 3.0;
    fight.run(1);
    let lock = fight.targeting.lock().unwrap();
    assert_eq!(lock.facing(Vec3::Y), Some(Vec3::NEG_Z));
    assert_eq!(lock.facing(Vec3::Z), None);
    assert_eq!(lock.shot_direction(Vec3::ZERO), Vec3::NEG_Z);

    let led = lock.led_shot_direction(Vec3::ZERO, 5.0);
    assert!(led.abs_diff_eq(Vec3::new(0.6, 0.0, -0.8), 1e-6));
    for too_slow in [0.0, 2.0, 3.0, f32::NAN] {
        assert_eq!(lock.led_shot_direction(Vec3::ZERO, too_slow), Vec3::NEG_Z);
    }
}

#[test]
fn aim_assist_slows_and_pulls_only_near_the_target_and_only_a_stick_in_use() {
    let assisted = |target_x: f32, stick: Vec2| {
        let mut fight = Fight::new(&[[target_x, -6.0]]);
        fight.run(1);
        fight
            .targeting
            .assist(LookInput::from_filtered_stick(stick))
            .filtered_stick
    };
    assert_eq!(assisted(0.0, Vec2::Y), Vec2::Y / 2.0);
    assert_eq!(assisted(4.0, Vec2::Y), Vec2::Y);
    assert_eq!(assisted(0.3, Vec2::ZERO), Vec2::ZERO);
    assert!(assisted(0.3, Vec2::Y).x > 0.1);
}

#[test]
fn in_a_melee_of_30_the_lock_never_flickers_back_and_frames_are_cheap() {
    const ENEMIES: usize = 30;
    /// A lock that comes back to a target within this many frames has flickered.
    const FLICKER_FRAMES: i32 = 18;
    /// One for the lock, and three for challengers.
    const MAX_RAYS: u32 = 4;

    let mut switches = 0;
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut spread = |reach: f32| (2.0 * random.f32() - 1.0) * reach;
        let places: Vec<_> = (0..ENEMIES).map(|_| [spread(8.0), spread(8.0)]).collect();
        let mut fight = Fight::new(&places);
        // By id, the last frame in which each had the lock.
        let mut last_held = [i32::MIN; ENEMIES + 1];
        let mut previous = fight.run(1);
        fight.wall.hidden_x = 0.0..1.0;
        for frame in 0..3600 {
            for enemy in &mut fight.enemies {
                let jostle = Vec3::new(spread(1.5), 0.0, spread(1.5));
                let pull_inward = -enemy.position * 0.02;
                enemy.velocity = (enemy.velocity + jostle + pull_inward).clamp_length_max(6.0);
                enemy.position += enemy.velocity / 60.0;
            }

            let mut locked = None;
            let allocations = allocation_counter::measure(|| locked = fight.run(1));
            assert_eq!(allocations.count_total, 0);
            assert!(fight.wall.rays.take() <= MAX_RAYS);

            if let Some(id) = locked {
                let last_held = &mut last_held[id as usize];
                if locked != previous {
                    assert!(
                        *last_held < frame - FLICKER_FRAMES,
                        "seed {seed}, frame {frame}"
                    );
                    switches += 1;
                }
                *last_held = frame;
            }
            previous = locked;
        }
    }
    assert!(switches > 1000, "{switches}");
}

#[test]
fn a_crowd_behind_a_wall_does_not_starve_one_in_plain_sight() {
    let mut places = vec![[1.0, -5.0]; 60];
    places.push([-1.0, -9.0]);
    let mut fight = Fight::new(&places);
    fight.wall.hidden_x = 0.0..9.0;
    assert_eq!(fight.run(30), Some(61));
}

#[test]
fn from_above_nobody_is_behind_the_character() {
    let view = RenderCamera::new(
        Pose::looking_at([0.0, 20.0, 20.0], Vec3::ZERO, Vec3::Y),
        Lens::orthographic(14.0),
    );
    let ring: Vec<_> = (0..12)
        .map(|id| Candidate::new(id, Horizon::default().heading(id as f32 / 2.0) * 3.0))
        .collect();
    let mut fight = Fight::new(&[]);
    fight
        .targeting
        .update(&Situation::new(0.1, view, Vec3::ZERO, &ring), &EmptyWorld);
    assert_eq!(fight.targeting.candidates().count(), 12);
}
