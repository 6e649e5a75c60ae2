//! Everything at once, at random, for as long as `SOAK_FRAMES` says. `cargo xtask soak` runs it at length.

use std::panic::{AssertUnwindSafe, catch_unwind};

use camera_kit::glam::Vec3;
use camera_kit::*;
use fastrand::Rng;
use rapier3d::prelude::ColliderHandle;

use crate::properties::{add_markup, cluttered, play_a_frame};
use crate::support::*;

/// Frames in one room with one manager.
const EPISODE: usize = 20_000;
/// Metres that a wall moves in a frame at most. The promise doesn't cover one that outruns the guard's radius.
const LONGEST_SHOVE: f32 = 0.05;

struct Episode {
    play: Play,
    random: Rng,
    cameras: Vec<&'static str>,
    /// Each with its velocity and the seconds until it turns back.
    movers: Vec<(ColliderHandle, Vec3, f32)>,
    origin: Vec3,
}

impl Episode {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut play = cluttered(&mut random);
        let cameras = [add_markup(&mut play, &mut random), UNGUARDED.into()].concat();
        let mover = |_| {
            let mut level =
                |reach: f32| Horizon::default().heading(between(&mut random, -4.0, 4.0)) * reach;
            let (place, size) = (level(7.0), level(1.0).abs().max(Vec3::splat(0.05)));
            (
                play.stage.wall(place - size, place + size + Vec3::Y * 3.0),
                level(1.5),
                4.0,
            )
        };
        let movers = (0..4).map(mover).collect();
        play.cameras
            .edit_rig(|rig| rig.shake_mut("shake")?.set("translation", [0.2; 3]))
            .unwrap();
        play.breaches = Some(0);
        Self {
            play,
            random,
            cameras,
            movers,
            origin: Vec3::ZERO,
        }
    }

    fn surprise(&mut self) {
        let (play, random) = (&mut self.play, &mut self.random);
        let place = self.origin
            + Vec3::new(
                between(random, -11.0, 11.0),
                0.0,
                between(random, -11.0, 11.0),
            );
        let camera = self.cameras[random.usize(..self.cameras.len())];
        match random.u8(..10) {
            0 if play.stage.has_room(place) => {
                play.player.feet = place;
                play.cameras.warp(PLAYER);
            }
            1 => play.ask(
                Request::new(camera)
                    .with_target(2)
                    .with_take(random.u32(..3))
                    .with_blend(Blend::new(2.0 * random.f32())),
            ),
            2 => play
                .cameras
                .request_persistent("script", Request::new(camera).with_blend(Blend::CUT))
                .unwrap(),
            3 | 4 => drop(play.cameras.abandon_request("script")),
            5 => play.cameras.impulse("thud", place, 2.0).unwrap(),
            6 => play
                .cameras
                .recoil(Angles::new(random.f32() - 0.5, random.f32()) * 0.2)
                .unwrap(),
            7 => play
                .cameras
                .comfort_mut()
                .set("interocular", 0.1 * f32::from(random.bool()))
                .unwrap(),
            8 => play.player.height = [0.9, 1.8][random.usize(..2)],
            _ => {
                let shift = Vec3::new(
                    between(random, -300.0, 300.0),
                    0.0,
                    between(random, -300.0, 300.0),
                )
                .round()
                    - self.origin;
                play.stage.shift_all(shift);
                play.cameras.shift_origin(shift).unwrap();
                [
                    &mut self.origin,
                    &mut play.player.feet,
                    &mut play.others[0].feet,
                ]
                .into_iter()
                .for_each(|point| *point += shift);
            }
        }
    }

    /// A frame that must hold the view.
    fn spoil(&mut self) -> Result<(), &'static str> {
        let (play, bad) = (
            &mut self.play,
            [f32::NAN, f32::INFINITY, f32::NEG_INFINITY][self.random.usize(..3)],
        );
        let (good, before, mut dt) = ((play.player, play.look, play.up), play.view().pose, 0.0);
        let numbers = [
            &mut play.player.feet.x,
            &mut play.player.radius,
            &mut play.look.mouse.y,
            &mut play.up.z,
            &mut dt,
        ];
        *numbers[self.random.usize(..5)] = bad;
        let after = play.frame(dt, dt).pose;
        (play.player, play.look, play.up) = good;
        (after == before && play.cameras.fault().is_some())
            .then_some(())
            .ok_or("a bad frame moved the view")
    }

    /// Returns whether the guard had to act.
    fn frame(&mut self) -> Result<bool, &'static str> {
        match self.random.u16(..400) {
            0..4 => self.surprise(),
            4 => self.spoil()?,
            _ => {}
        }
        let (play, random) = (&mut self.play, &mut self.random);
        let dt = match random.u16(..300) {
            0 => 0.5,
            1..4 => 0.0,
            _ => between(random, 0.004, 0.04),
        };
        for (wall, velocity, left) in self.movers.iter_mut().filter(|_| random.bool()) {
            let step = (*velocity * 2.0 * dt).clamp_length_max(LONGEST_SHOVE);
            play.stage.shift(*wall, step);
            *left -= dt;
            if !play.stage.has_room(play.player.feet) {
                play.stage.shift(*wall, -step);
            } else if *left < 0.0 {
                (*velocity, *left) = (-*velocity, 4.0);
            }
        }
        let is_guarded =
            |play: &Play| play.cameras.guarded().is_some() && play.cameras.mask().is_none();
        let (before, was_guarded) = (play.view(), is_guarded(play));
        play.history.clear();
        let view = play_a_frame(play, random, &self.cameras, dt);
        let Some(guarded) = play.cameras.guarded().filter(|_| is_guarded(play)) else {
            return Ok(false);
        };
        // With a lens that has had to shrink, a wall can reach the eye's last place.
        let travelled = was_guarded && !view.cut && before.lens.near_radius() > LONGEST_SHOVE;
        match () {
            _ if guarded.no_room => Err("no room"),
            _ if play.cameras.fault().is_some() => Err("a fault in a good frame"),
            _ if play
                .cameras
                .eyes()
                .unwrap_or([view; 2])
                .iter()
                .any(|eye| play.stage.clips(eye)) =>
            {
                Err("a clip")
            }
            _ if travelled && play.stage.blocked(before.pose.position, view.pose.position) => {
                Err("a tunnel")
            }
            _ => Ok(guarded.moved != Vec3::ZERO),
        }
    }

    fn bytes(&self) -> i64 {
        let mut copy = None;
        allocation_counter::measure(|| copy = Some(self.play.cameras.clone())).bytes_current
    }
}

/// Returns the faults, the frames in which the guard acted, and the manager's size at the end over its size early on.
fn play_episode(seed: u64) -> (Vec<String>, usize, f64) {
    let (mut episode, mut faults, mut guarded, mut early) = (Episode::new(seed), Vec::new(), 0, 1);
    for frame in 0..EPISODE {
        // A view that is NaN panics in the harness.
        let outcome =
            catch_unwind(AssertUnwindSafe(|| episode.frame())).unwrap_or(Err("a panic or NaN"));
        guarded += usize::from(outcome == Ok(true));
        faults.extend(outcome.err().map(|fault| {
            format!(
                "seed {seed}, frame {frame}, in `{}`: {fault}",
                episode.play.cameras.active()
            )
        }));
        early = if frame == EPISODE / 4 {
            episode.bytes()
        } else {
            early
        };
    }
    (faults, guarded, episode.bytes() as f64 / early as f64)
}

#[test]
fn nothing_clips_tunnels_panics_or_grows() {
    let frames = std::env::var("SOAK_FRAMES").map_or(100_000, |frames| {
        frames.parse::<usize>().expect("FRAMES is a number")
    });
    let (episodes, threads) = (
        frames.div_ceil(EPISODE) as u64,
        std::thread::available_parallelism().map_or(1, usize::from),
    );
    let outcomes: Vec<_> = std::thread::scope(|scope| {
        let share = |first| {
            scope.spawn(move || {
                (first as u64..episodes)
                    .step_by(threads)
                    .map(play_episode)
                    .collect::<Vec<_>>()
            })
        };
        (0..threads)
            .map(share)
            .collect::<Vec<_>>()
            .into_iter()
            .flat_map(|thread| thread.join().unwrap())
            .collect()
    });
    let faults: Vec<_> = outcomes
        .iter()
        .flat_map(|outcome| outcome.0.clone())
        .collect();
    let guarded: usize = outcomes.iter().map(|outcome| outcome.1).sum();
    let growth = outcomes.iter().map(|outcome| outcome.2).fold(0.0, f64::max);
    println!(
        "{} frames, {} faults. The guard acted in {guarded}. A manager's memory grew by at most {growth:.2} times.",
        episodes * EPISODE as u64,
        faults.len()
    );
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(guarded > frames / 100 && growth < 1.25);
}
