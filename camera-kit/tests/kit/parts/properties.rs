//! What holds for any valid list of parts. `PART_SEEDS` sets how many seeds are played.

use std::collections::BTreeSet;

use camera_kit::glam::Vec3;
use camera_kit::parts::{NamedPoint, PartType, PointOfInterest};
use camera_kit::*;
use fastrand::Rng;

use super::random_camera::*;
use crate::support::random_play::*;
use crate::support::*;

/// Seeds, unless `PART_SEEDS` is set.
const DEFAULT_SEEDS: u64 = 100;
/// The cameras of one game that are random lists.
const LISTS: [&str; 3] = ["first", "second", "third"];
/// The one that is a stock type with other parts.
const CHANGED: &str = "changed";
/// All of those, and two stock cameras to blend with.
const CAMERAS: [&str; 6] = [LISTS[0], LISTS[1], LISTS[2], CHANGED, "follow", "aim"];

/// A cluttered room with random cameras in it.
struct Game {
    play: Play,
    random: Rng,
    /// Where shifts of the origin have put the middle of the room.
    room_centre: Vec3,
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut play = cluttered(&mut random);
        let registry = stock_registry();
        play.cameras.edit_rig(|rig| {
            for name in LISTS {
                let list = random_list(&registry, &mut random);
                add_random_camera(rig, name, &list, &mut random);
            }
            let changed = random_change(&registry, &mut random);
            add_random_camera(rig, CHANGED, &changed, &mut random);
            let statue = PointOfInterest::new(random_point(&mut random), 15.0);
            rig.add_interest("statue", statue).unwrap();
        });
        let target = Subject::new(TARGET, [1.0, 0.0, -1.0]).with_role(Role::Target);
        play.others.push(target);
        let fire = PointOfInterest::new(random_point(&mut random), 10.0);
        play.interests.push(fire);
        Self {
            play,
            random,
            room_centre: Vec3::ZERO,
        }
    }

    /// Asks for a camera, perhaps with a target, an anchor or a phase.
    fn switch_to(&mut self, camera: &str) {
        let random = &mut self.random;
        let mut request = Request::new(camera).with_blend(Blend::new(random.f32()));
        if random.bool() {
            request = request.with_target(TARGET);
        }
        if random.u8(..4) == 0 {
            let place = self.room_centre + Vec3::from(random_point(random));
            request = request.with_anchor(Pose::looking_at(place, self.room_centre, Vec3::Y));
        }
        if random.u8(..8) == 0 {
            request = request.with_phase(random.f32());
        }
        self.play.ask(request);
    }

    fn teleport(&mut self) {
        let spot = self.room_centre + Vec3::from(random_point(&mut self.random)).with_y(0.0);
        if self.play.stage.has_room(spot) {
            self.play.player.feet = spot;
            self.play.player.facing = random_heading(&mut self.random);
            self.play.cameras.warp(PLAYER);
        }
    }

    /// Moves the room to somewhere within `reach` metres of the origin, and returns the offset.
    fn shift_origin(&mut self, reach: f32) -> Vec3 {
        let new_centre = (random_heading(&mut self.random) + Vec3::Y / 2.0) * reach;
        let offset = new_centre.round() - self.room_centre;
        self.play.shift_origin(offset);
        self.room_centre += offset;
        offset
    }

    /// Does one of the things that games do now and then.
    fn make_rare_call(&mut self) {
        let random = &mut self.random;
        let play = &mut self.play;
        match random.u8(..8) {
            0 | 1 => self.teleport(),
            2 | 3 => _ = self.shift_origin(200.0),
            4 => {
                let value = between(random, -30.0, 30.0);
                play.cameras.set_value(GAME_VALUE, value).unwrap();
            }
            5 => play.player.height = if random.bool() { 0.9 } else { 1.8 },
            6 => play.look.recentre = true,
            _ => play.look.zoom = between(random, -3.0, 3.0),
        }
    }

    /// A frame of running and looking about, under the same request.
    fn play_frame(&mut self, dt: f32) -> RenderCamera {
        let play = &mut self.play;
        run_and_look_about(play, &mut self.random, dt);
        let hand = play.player.feet + play.velocity * dt + Vec3::new(0.2, 0.8, 0.0);
        play.points = vec![NamedPoint::new(PLAYER, GAME_POINT, hand)];
        let view = play.step(dt);
        play.look.recentre = false;
        play.look.zoom = 0.0;
        assert_eq!(play.cameras.fault(), None);
        view
    }

    /// Starts a camera, and plays until it is part way through a blend or well after one.
    fn warm_up(&mut self, camera: &str) {
        self.switch_to(camera);
        let frames = self.random.usize(2..90);
        self.play_frames(frames);
    }

    fn play_frames(&mut self, frames: usize) -> Vec<RenderCamera> {
        (0..frames).map(|_| self.play_frame(1.0 / HZ)).collect()
    }

    /// The camera that is asked for. If it is a mask, it isn't the active one.
    fn requested(&self) -> &RigCamera {
        let camera = self.play.request.unwrap().camera;
        self.play.cameras.rig().camera(camera).unwrap()
    }

    fn describe_requested(&self) -> String {
        let camera = self.requested();
        let camera_type = camera.camera_type();
        let parts: Vec<_> = camera_type.parts().iter().map(PartType::name).collect();
        format!(
            "`{}`, a `{}` of {parts:?}",
            camera.name(),
            camera_type.name()
        )
    }
}

/// Runs a test on a game for each seed, and names all that fail.
fn for_each_game(mut test: impl FnMut(&mut Game)) {
    let seeds = match std::env::var("PART_SEEDS") {
        Ok(seeds) => seeds.parse().expect("PART_SEEDS is a number"),
        Err(_) => DEFAULT_SEEDS,
    };
    let mut complaints = Vec::new();
    for seed in 0..seeds {
        let mut game = Game::new(seed);
        if let Err(message) = catch_panic(|| test(&mut game)) {
            let camera = game.describe_requested();
            complaints.push(format!("seed {seed}, in {camera}: {message}"));
        }
    }
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[test]
fn no_list_faults_clips_tunnels_or_allocates_in_a_steady_frame() {
    const SWITCHES: usize = 12;
    let mut guarded_parts = BTreeSet::new();
    let mut unguarded_parts = BTreeSet::new();
    let mut has_changed_a_whole_camera = false;
    for_each_game(|game| {
        for _ in 0..SWITCHES {
            let camera = game.random.choice(CAMERAS).unwrap();
            game.switch_to(camera);
            game.play_frame(1.0 / HZ);
            for _ in 0..game.random.usize(5..100) {
                if game.random.u8(..20) == 0 {
                    game.make_rare_call();
                }
                let dt = match game.random.u8(..50) {
                    0 => 0.0,
                    1 => 0.25,
                    _ => between(&mut game.random, 0.004, 0.04),
                };
                game.play_frame(dt);
                assert_eq!(game.play.allocations, 0, "allocations");
            }

            let played = game.requested().camera_type();
            let parts = played.parts().iter().map(PartType::name);
            if is_guarded(&game.play.cameras) {
                guarded_parts.extend(parts);
            } else {
                unguarded_parts.extend(parts);
            }
            has_changed_a_whole_camera |= !played.is_made_of_parts() && !played.parts().is_empty();
        }
    });

    // Only a guarded view is checked for clips and tunnels.
    for part in stock_registry().parts().map(PartType::name) {
        let played = match part {
            "unguarded" | "orthographic" => &unguarded_parts,
            _ => &guarded_parts,
        };
        assert!(played.contains(part), "`{part}` was never played");
    }
    assert!(has_changed_a_whole_camera);
}

#[test]
fn a_clone_of_any_list_plays_on_to_the_same_bits() {
    for_each_game(|game| {
        for camera in LISTS.into_iter().chain([CHANGED]) {
            game.warm_up(camera);
            let saved = SavedGame::of(&game.play);
            let random = game.random.clone();
            let first = game.play_frames(30);

            saved.restore(&mut game.play);
            game.random = random;
            let again = game.play_frames(30);
            let is_same = first
                .into_iter()
                .map(bits_of)
                .eq(again.into_iter().map(bits_of));
            assert!(is_same, "the clone went its own way");
        }
    });
}

#[test]
fn a_shift_of_the_origin_moves_nothing_on_screen_in_any_list() {
    /// Few enough that rounding seldom decides anything, such as which side of an edge the eye
    /// passes, or which way a view turns to a target right behind it. Twins part in about one seed
    /// in 400.
    const FRAMES: usize = 8;
    for_each_game(|game| {
        for camera in LISTS.into_iter().chain([CHANGED]) {
            game.warm_up(camera);
            let saved = SavedGame::of(&game.play);
            let random = game.random.clone();
            let unshifted = game.play_frames(FRAMES);

            saved.restore(&mut game.play);
            let offset = game.shift_origin(16.0);
            game.random = random;
            let shifted = game.play_frames(FRAMES);
            for (twin, view) in unshifted.iter().zip(&shifted) {
                assert_same_picture(twin, view, offset);
            }
        }
    });
}

fn assert_same_picture(twin: &RenderCamera, shifted: &RenderCamera, offset: Vec3) {
    assert_eq!(shifted.cut, twin.cut, "a cut");
    let eye = shifted.pose.position - offset;
    assert_under(eye.distance(twin.pose.position), 0.01);
    assert_under(degrees_between(&shifted.pose, &twin.pose), 0.1);
    let height_of = |view: &RenderCamera| view.lens.half_extents(1.0).y;
    assert_near(height_of(shifted) / height_of(twin), 1.0, 0.005);
}
