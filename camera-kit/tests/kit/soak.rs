//! Everything at once, at random, in one life of one manager, for as long as `SOAK_FRAMES` says. `cargo xtask soak` runs it at
//! length.

use camera_kit::glam::Vec3;
use camera_kit::*;
use fastrand::Rng;
use rapier3d::prelude::ColliderHandle;

use crate::parts::random_camera::{add_random_camera, random_change, random_list};
use crate::support::random_play::*;
use crate::support::*;

/// Frames in all, unless `SOAK_FRAMES` is set.
const DEFAULT_FRAMES: usize = 100_000;
/// Frames in one room, before the next is loaded.
const ROOM_FRAMES: usize = 20_000;
/// Metres a second, of walls and of doors.
const WALL_SPEED: f32 = 3.0;
const DOOR_SPEED: f32 = 12.0;
/// Metres that either goes one way.
const WALL_TRAVEL: f32 = 6.0;
/// Metres between the places on its way at which it looks for the player.
const WALL_STEP: f32 = 0.25;
/// The most that the manager's peak memory may grow from the first half of its life to the second, as a ratio. Its pool of
/// cameras fills slowly and then levels off, where a leak would come to double it.
const MOST_GROWTH: f64 = 1.25;
/// The cameras that each room brings, made of parts at random.
const COMPOSED: [&str; 3] = ["first list", "second list", "changed type"];

/// A wall that goes to and fro.
struct MovingWall {
    collider: ColliderHandle,
    velocity: Vec3,
    metres_to_turn: f32,
}

impl MovingWall {
    fn new(stage: &mut Stage, speed: f32, random: &mut Rng) -> Self {
        let base = random_heading(random) * 7.0;
        let half_size = random_heading(random).abs().max(Vec3::splat(0.05));
        Self {
            collider: stage.wall(base - half_size, base + half_size + Vec3::Y * 3.0),
            velocity: random_heading(random) * speed,
            metres_to_turn: WALL_TRAVEL,
        }
    }

    /// Moves on, as far as it can without crushing the player.
    fn advance(&mut self, play: &mut Play, dt: f32) {
        let travel = self.velocity * dt;
        let steps = (travel.length() / WALL_STEP).ceil();
        for _ in 0..steps as u32 {
            play.stage.shift(self.collider, travel / steps);
            if !play.stage.has_room(play.player.feet) {
                play.stage.shift(self.collider, -travel / steps);
                return;
            }
            self.metres_to_turn -= travel.length() / steps;
        }
        if self.metres_to_turn < 0.0 {
            self.velocity = -self.velocity;
            self.metres_to_turn = WALL_TRAVEL;
        }
    }
}

struct Life {
    play: Play,
    random: Rng,
    cameras: Vec<&'static str>,
    walls: Vec<MovingWall>,
    /// Where shifts of the origin have put the middle of the room.
    room_centre: Vec3,
    /// Frames in which a wall reached the eye before the guard could act.
    times_overtaken: usize,
}

impl Life {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut play = cluttered(&mut random);
        let mut cameras = add_markup(&mut play, &mut random);
        cameras.extend(UNGUARDED.into_iter().chain(COMPOSED));
        play.set_shake("translation", [0.2; 3]);
        Self {
            play,
            random,
            cameras,
            walls: Vec::new(),
            room_centre: Vec3::ZERO,
            times_overtaken: 0,
        }
    }

    /// Teleports the player to a new room, whose cameras, zone and blend rule replace the last one's.
    fn enter_room(&mut self) {
        let Self { play, random, .. } = self;
        play.shift_origin(-std::mem::take(&mut self.room_centre));
        play.stage = cluttered(random).stage;
        self.walls = [WALL_SPEED, WALL_SPEED, DOOR_SPEED, DOOR_SPEED]
            .map(|speed| MovingWall::new(&mut play.stage, speed, random))
            .into();
        play.player.feet = Vec3::ZERO;
        play.cameras.warp(PLAYER);

        let registry = stock_registry();
        let types = [random_list, random_list, random_change].map(|make| make(&registry, random));
        let add_room = |rig: &mut Rig| {
            for (name, camera_type) in COMPOSED.into_iter().zip(&types) {
                add_random_camera(rig, name, camera_type, random);
            }
            let corner = Zone::new(Volume::sphere(random_point(random), 3.0)?);
            rig.add_zone("corner", corner.with_request(COMPOSED[0]))?;
            rig.set_blend(None, Some(COMPOSED[0]), Blend::new(random.f32()))
        };
        play.cameras
            .edit_rig(|rig| rig.load_piece("room", add_room))
            .unwrap();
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
        self.allow_for_jumps();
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

    /// The guard sees the world once a frame, so a wall that outruns its radius has jumped. The eye's own move must
    /// cross no such wall where it now stands. If one has jumped onto or over the eye, the promise is only that
    /// the view is clear, and those frames are counted.
    fn allow_for_jumps(&mut self) {
        let view = *self.play.cameras.view();
        let eye = view.pose.position;
        let stage = &mut self.play.stage;
        let met_the_eye = stage.crossed(eye, eye);
        stage.treat_as_jumps(view.lens.near_radius());
        let met_it_slowly = stage.crossed(eye, eye);
        self.play.is_overtaken = met_the_eye && !met_it_slowly;
        self.times_overtaken += usize::from(self.play.is_overtaken);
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

fn number_from_environment(name: &str) -> Option<usize> {
    Some(std::env::var(name).ok()?.parse().expect("it is a number"))
}

#[test]
fn nothing_clips_tunnels_panics_or_grows() {
    let frames = number_from_environment("SOAK_FRAMES").unwrap_or(DEFAULT_FRAMES);
    assert!(
        frames >= 2 * ROOM_FRAMES,
        "it takes two rooms to compare their memory"
    );
    let mut life = Life::new(number_from_environment("SOAK_SEED").unwrap_or(0) as u64);
    let mut faults = 0;
    let mut pushes = 0;
    let mut early_peak = 0;
    let mut late_peak = 0;
    for frame in 0..frames {
        if frame % ROOM_FRAMES == 0 {
            if frame > 0 {
                let peak = if frame <= frames / 2 {
                    &mut early_peak
                } else {
                    &mut late_peak
                };
                *peak = life.manager_bytes().max(*peak);
            }
            life.enter_room();
        }
        match catch_panic(|| life.play_frame()) {
            Ok(was_pushed) => pushes += usize::from(was_pushed),
            Err(message) => {
                faults += 1;
                println!(
                    "frame {frame}, in `{}`: {message}",
                    life.play.cameras.active()
                );
            }
        }
    }
    println!(
        "{frames} frames, {faults} faults. The guard acted in {pushes}, and a wall outran it in {}. \
         The manager held at most {early_peak} bytes in the first half, and {late_peak} in the second.",
        life.times_overtaken
    );
    assert_eq!(faults, 0);
    assert!(pushes > frames / 100, "the guard had little to do");
    assert!(late_peak as f64 <= MOST_GROWTH * early_peak as f64);
}
