//! Everything at once, at random, for as long as `SOAK_FRAMES` says. `cargo xtask soak` runs it at
//! length.

use std::thread;

use camera_kit::glam::Vec3;
use camera_kit::*;
use fastrand::Rng;
use rapier3d::prelude::ColliderHandle;

use crate::support::random_play::*;
use crate::support::*;

/// Frames in all, unless `SOAK_FRAMES` is set.
const DEFAULT_FRAMES: usize = 100_000;
/// Frames in one room with one manager.
const EPISODE_FRAMES: usize = 20_000;
/// Metres that a wall moves in a frame at most. The promise doesn't cover one that outruns the
/// guard's radius.
const LONGEST_WALL_STEP: f32 = 0.05;
/// Seconds for which a wall moves one way.
const WALL_TRAVEL_TIME: f32 = 4.0;
/// The most that a manager's memory may grow after an episode's first quarter, as a ratio.
const MOST_GROWTH: f64 = 1.25;

/// A wall that goes to and fro.
struct MovingWall {
    collider: ColliderHandle,
    velocity: Vec3,
    seconds_to_turn: f32,
}

impl MovingWall {
    fn new(stage: &mut Stage, random: &mut Rng) -> Self {
        let base = random_heading(random) * 7.0;
        let half_size = random_heading(random).abs().max(Vec3::splat(0.05));
        Self {
            collider: stage.wall(base - half_size, base + half_size + Vec3::Y * 3.0),
            velocity: random_heading(random) * 3.0,
            seconds_to_turn: WALL_TRAVEL_TIME,
        }
    }

    /// Moves on, unless that would crush the player.
    fn advance(&mut self, play: &mut Play, dt: f32) {
        let step = (self.velocity * dt).clamp_length_max(LONGEST_WALL_STEP);
        play.stage.shift(self.collider, step);
        self.seconds_to_turn -= dt;
        if !play.stage.has_room(play.player.feet) {
            play.stage.shift(self.collider, -step);
        } else if self.seconds_to_turn < 0.0 {
            self.velocity = -self.velocity;
            self.seconds_to_turn = WALL_TRAVEL_TIME;
        }
    }
}

struct Episode {
    play: Play,
    random: Rng,
    cameras: Vec<&'static str>,
    walls: Vec<MovingWall>,
    /// Where shifts of the origin have put the middle of the room.
    room_centre: Vec3,
}

impl Episode {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut play = cluttered(&mut random);
        let mut cameras = add_markup(&mut play, &mut random);
        cameras.extend(UNGUARDED);
        let walls = (0..4)
            .map(|_| MovingWall::new(&mut play.stage, &mut random))
            .collect();
        play.set_shake("translation", [0.2; 3]);
        Self {
            play,
            random,
            cameras,
            walls,
            room_centre: Vec3::ZERO,
        }
    }

    /// Plays a frame, and returns whether the guard had to act. It panics at any fault, as the
    /// harness does at a clip, a tunnel or NaN.
    fn play_frame(&mut self) -> bool {
        match self.random.u16(..400) {
            0..4 => self.make_rare_call(),
            4 => self.play_bad_frame(),
            _ => {}
        }
        let dt = match self.random.u16(..300) {
            0 => 0.5,
            1..4 => 0.0,
            _ => between(&mut self.random, 0.004, 0.04),
        };
        for wall in &mut self.walls {
            if self.random.bool() {
                wall.advance(&mut self.play, dt);
            }
        }
        self.play.history.clear();
        play_a_frame(&mut self.play, &mut self.random, &self.cameras, dt);

        let cameras = &self.play.cameras;
        assert_eq!(cameras.fault(), None, "a fault in a good frame");
        if !is_guarded(cameras) {
            return false;
        }
        let guarded = cameras.guarded().unwrap();
        assert!(!guarded.no_room, "no room");
        guarded.moved != Vec3::ZERO
    }

    /// Does one of the things that [`play_a_frame`] doesn't.
    fn make_rare_call(&mut self) {
        let play = &mut self.play;
        let random = &mut self.random;
        let spot = self.room_centre + level_offset(random, INSIDE_ROOM);
        let request = Request::new(self.cameras[random.usize(..self.cameras.len())]);
        match random.u8(..10) {
            0 if play.stage.has_room(spot) => {
                play.player.feet = spot;
                play.cameras.warp(PLAYER);
            }
            1 => {
                let take = random.u32(..3);
                let blend = Blend::new(2.0 * random.f32());
                play.ask(
                    request
                        .with_target(TARGET)
                        .with_take(take)
                        .with_blend(blend),
                );
            }
            2 => {
                let cut = request.with_blend(Blend::CUT);
                play.cameras.request_persistent("script", cut).unwrap();
            }
            3 | 4 => {
                // There may be none to abandon.
                let _ = play.cameras.abandon_request("script");
            }
            5 => play.cameras.impulse("thud", spot, 2.0).unwrap(),
            6 => {
                let kick = Angles::new(random.f32() - 0.5, random.f32()) * 0.2;
                play.cameras.recoil(kick).unwrap();
            }
            7 => {
                let interocular = if random.bool() { 0.1 } else { 0.0 };
                play.set_comfort("interocular", interocular);
            }
            8 => {
                let crouches = random.usize(..2) == 0;
                play.player.height = if crouches { 0.9 } else { 1.8 };
            }
            _ => {
                let new_centre = level_offset(random, 300.0).round();
                play.shift_origin(new_centre - self.room_centre);
                self.room_centre = new_centre;
            }
        }
    }

    /// Plays a frame with one bad number in it, which must hold the view.
    fn play_bad_frame(&mut self) {
        const BAD_NUMBERS: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
        let play = &mut self.play;
        let good_player = play.player;
        let good_look = play.look;
        let good_up = play.up;
        let before = play.view().pose;

        let bad = BAD_NUMBERS[self.random.usize(..BAD_NUMBERS.len())];
        let mut dt = 0.0;
        match self.random.usize(..5) {
            0 => play.player.feet.x = bad,
            1 => play.player.radius = bad,
            2 => play.look.mouse.y = bad,
            3 => play.up.z = bad,
            _ => dt = bad,
        }
        let after = play.frame(dt, dt).pose;

        play.player = good_player;
        play.look = good_look;
        play.up = good_up;
        assert_eq!(after, before, "a bad frame moved the view");
        assert!(
            play.cameras.fault().is_some(),
            "a bad frame wasn't reported"
        );
    }

    /// The heap memory that a copy of the manager holds.
    fn manager_bytes(&self) -> i64 {
        // The copy must outlive the measurement.
        let mut copy = None;
        let counted = allocation_counter::measure(|| copy = Some(self.play.cameras.clone()));
        counted.bytes_current
    }
}

/// A level vector whose X and Z are each within `reach` of 0.
fn level_offset(random: &mut Rng, reach: f32) -> Vec3 {
    let x = between(random, -reach, reach);
    let z = between(random, -reach, reach);
    Vec3::new(x, 0.0, z)
}

/// What one episode found, or several together.
#[derive(Default)]
struct Outcome {
    faults: Vec<String>,
    /// Frames in which the guard acted.
    pushes: usize,
    /// The largest ratio of a manager's memory at the end to its memory early on.
    growth: f64,
}

impl Outcome {
    fn merge(&mut self, other: Self) {
        self.faults.extend(other.faults);
        self.pushes += other.pushes;
        self.growth = self.growth.max(other.growth);
    }
}

fn play_episode(seed: u64) -> Outcome {
    let mut episode = Episode::new(seed);
    let mut outcome = Outcome::default();
    let mut early_bytes = 1;
    for frame in 0..EPISODE_FRAMES {
        match catch_panic(|| episode.play_frame()) {
            Ok(true) => outcome.pushes += 1,
            Ok(false) => {}
            Err(message) => {
                let camera = episode.play.cameras.active();
                let fault = format!("seed {seed}, frame {frame}, in `{camera}`: {message}");
                outcome.faults.push(fault);
            }
        }
        if frame == EPISODE_FRAMES / 4 {
            early_bytes = episode.manager_bytes();
        }
    }
    outcome.growth = episode.manager_bytes() as f64 / early_bytes as f64;
    outcome
}

/// Plays the seeds from 0 up to `episodes`, dealt out among a thread for each core.
fn play_episodes(episodes: usize) -> Outcome {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let play_from = |first_seed: usize| {
        let mut outcome = Outcome::default();
        for seed in (first_seed..episodes).step_by(threads) {
            outcome.merge(play_episode(seed as u64));
        }
        outcome
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads)
            .map(|first_seed| scope.spawn(move || play_from(first_seed)))
            .collect();
        let mut outcome = Outcome::default();
        for worker in workers {
            outcome.merge(worker.join().unwrap());
        }
        outcome
    })
}

#[test]
fn nothing_clips_tunnels_panics_or_grows() {
    let frames = match std::env::var("SOAK_FRAMES") {
        Ok(frames) => frames.parse().expect("FRAMES is a number"),
        Err(_) => DEFAULT_FRAMES,
    };
    let episodes = frames.div_ceil(EPISODE_FRAMES);
    let Outcome {
        faults,
        pushes,
        growth,
    } = play_episodes(episodes);
    println!(
        "{} frames, {} faults. The guard acted in {pushes}. \
         A manager's memory grew by at most {growth:.2} times.",
        episodes * EPISODE_FRAMES,
        faults.len()
    );
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(pushes > frames / 100, "the guard had little to do");
    assert!(growth < MOST_GROWTH);
}
