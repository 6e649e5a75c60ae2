//! Seeded play at random in cluttered rooms.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;
use fastrand::Rng;
use rapier3d::prelude::ColliderBuilder;

use crate::support::*;

fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

/// A room 24 m square, full of thin walls, beams, poles and boulders.
pub fn cluttered(random: &mut Rng) -> Play {
    let mut play = Play::on_floor("follow");
    play.stage.wall([-12.0, 4.0, -12.0], [12.0, 4.1, 12.0]);
    for side in [-12.0, 12.0] {
        play.stage.wall([side, 0.0, -12.0], [side + 0.05, 4.0, 12.0]);
        play.stage.wall([-12.0, 0.0, side], [12.0, 4.0, side + 0.05]);
    }
    for _ in 0..60 {
        let place = Vec3::new(between(random, -12.0, 12.0), between(random, 0.0, 3.0), between(random, -12.0, 12.0));
        let size = between(random, 0.3, 2.0);
        let shape = match random.u8(..5) {
            0 => ColliderBuilder::cylinder(4.0, size / 8.0),
            1 => ColliderBuilder::ball(size / 2.0),
            2 => ColliderBuilder::cuboid(size, 0.1, 0.1),
            3 => ColliderBuilder::triangle(Vec3::X * size, Vec3::NEG_X * size, Vec3::new(0.0, size, size)),
            _ => ColliderBuilder::cuboid(size, 4.0, 0.02),
        };
        if place.with_y(0.0).length() > 3.0 {
            play.stage.add(shape.translation(place).rotation(Vec3::Y * between(random, 0.0, 3.0)));
        }
    }
    play
}

/// One frame of a player who runs about, looks about, and sets off every kind of change.
pub fn play_a_frame(play: &mut Play, random: &mut Rng, cameras: &[&str], dt: f32) -> RenderCamera {
    let mut every = |seconds: f32| random.f32() < dt / seconds;
    let [turns, looks, switches, shakes, zooms] = [1.0, 0.7, 0.8, 1.5, 3.0].map(&mut every);
    if turns {
        play.velocity = Horizon::default().heading(between(random, -4.0, 4.0)) * between(random, 0.0, 8.0);
    }
    if looks {
        play.look = LookInput::from_stick(
            Vec2::new(between(random, -1.0, 1.0), between(random, -1.0, 1.0)) * f32::from(random.bool()),
        );
    }
    if switches {
        play.ask(cameras[random.usize(..cameras.len())]);
    }
    if shakes {
        play.cameras.shake("shake", 1.0).unwrap();
    }
    if zooms {
        play.cameras.set_override("lens", Override::new("follow", "fov_y", between(random, 30.0, 85.0))).unwrap();
    }
    if !(1..=4).all(|quarter| play.stage.has_room(play.player.feet + play.velocity * dt * quarter as f32 / 4.0)) {
        play.velocity = Vec3::ZERO;
    }
    play.step(dt)
}

#[test]
fn the_view_never_clips_or_tunnels_at_any_frame_rate() {
    let (mut cuts, mut guard_moves) = (0, 0);
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let mut play = cluttered(&mut random);
        play.cameras.edit_rig(|rig| rig.shake_mut("shake").set("translation", [0.3; 3])).unwrap();
        let longest = [1.0 / 240.0, 1.0 / 60.0, 1.0 / 30.0, 0.2][seed as usize % 4];
        let mut time = 0.0;
        while time < 30.0 {
            let dt = between(&mut random, longest / 2.0, longest);
            play_a_frame(&mut play, &mut random, &GUARDED, dt);
            let guarded = play.cameras.guarded().unwrap();
            assert!(!guarded.no_room && guarded.lens == play.cameras.gameplay_view().lens, "seed {seed}");
            assert!(!play.stage.blocked(play.eye(), play.eye() + Vec3::Y * guarded.lens.near_radius()), "seed {seed}");
            guard_moves += usize::from(guarded.moved.length() > 0.05);
            time += dt;
        }
        cuts += play.cuts();
    }
    assert!(guard_moves > 1000, "the guard had little to do: {guard_moves}");
    assert!(cuts <= 12, "{cuts} cuts in 12 minutes");
}

#[test]
fn a_manager_that_is_cloned_rewound_and_played_again_gives_the_same_bits() {
    let all = [&FOLLOWING[..], &["fly"]].concat();
    for seed in 0..8 {
        let mut random = Rng::with_seed(seed);
        let mut play = cluttered(&mut random);
        for _ in 0..200 {
            play_a_frame(&mut play, &mut random, &all, 1.0 / HZ);
        }
        let saved = (play.cameras.clone(), play.player, play.velocity, play.look, play.request);
        let mut replay = |seed: u64| {
            (play.cameras, play.player, play.velocity, play.look, play.request) = saved.clone();
            let mut random = Rng::with_seed(seed);
            let bits = |view: RenderCamera| {
                (view.projection_matrix(DepthRange::OpenGl) * view.view_matrix()).to_cols_array().map(f32::to_bits)
            };
            (0..400).map(|_| bits(play_a_frame(&mut play, &mut random, &all, 1.0 / HZ))).collect::<Vec<_>>()
        };
        let (first, another_future, again) = (replay(100), replay(101), replay(100));
        assert_eq!(first, again);
        assert_ne!(first, another_future);
    }
}

#[test]
fn settings_at_the_ends_of_their_ranges_give_a_sound_view() {
    let names: Vec<_> = default_rig().cameras().map(|camera| camera.camera_type().name()).collect();
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let mut play = Play::on_floor("follow");
        let mut scramble = |settings: &mut Settings| {
            for (setting, value) in settings.clone().iter() {
                let end = if random.bool() { *setting.range().start() } else { *setting.range().end() };
                match value {
                    _ if random.bool() => {}
                    Value::Number(_) => settings.set(setting.name(), end).unwrap(),
                    Value::Vector(_) => settings.set(setting.name(), [end; 3]).unwrap(),
                    Value::Curve(_) => settings.set(setting.name(), Curve::constant(end)).unwrap(),
                    Value::Flag(flag) => settings.set(setting.name(), !flag).unwrap(),
                    _ => {}
                }
            }
        };
        play.cameras.edit_rig(|rig| {
            names.iter().for_each(|name| scramble(rig.settings_mut(*name).unwrap()));
            scramble(rig.look_mut());
            scramble(rig.shake_mut("shake"));
        });
        scramble(play.cameras.comfort_mut());
        play.breaches = Some(0);
        for _ in 0..60 {
            let dt = [0.0, 1e-7, 0.016, 0.1, 3.0][random.usize(..5)];
            play_a_frame(&mut play, &mut random, &names, dt);
            assert_eq!(play.cameras.fault(), None, "seed {seed}");
        }
    }
}

#[test]
fn frames_allocate_nothing_even_against_walls_and_while_blending() {
    let mut random = Rng::with_seed(5);
    let mut play = cluttered(&mut random);
    play.stage.character(7, [0.0, 0.0, 1.5]);
    for frame in 0..2000 {
        play_a_frame(&mut play, &mut random, &GUARDED, 1.0 / HZ);
        let (subjects, world) = ([play.player], play.stage.world());
        let counted = allocation_counter::measure(|| {
            play.cameras.request(GUARDED[frame / 7 % 3]).unwrap();
            play.cameras.shake("shake", 0.01).unwrap();
            play.cameras.update(&Frame::new(1.0 / HZ, &subjects).with_look(play.look), &world);
            play.cameras.aim(&world, [0.0, 0.0]);
        });
        assert_eq!(counted.count_total, 0, "frame {frame}");
    }
}
