//! Seeded play at random in cluttered rooms.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;
use fastrand::Rng;

use crate::support::*;

/// A room 24 m square, full of thin walls, beams, poles and boulders.
pub fn cluttered(random: &mut Rng) -> Play {
    let mut play = Play::on_floor("follow");
    play.stage.clutter(random, 12.0, 4.0, 60, 3.0);
    play
}

/// One frame of a player who runs about, looks about, and sets off every kind of change.
pub fn play_a_frame(play: &mut Play, random: &mut Rng, cameras: &[&str], dt: f32) -> RenderCamera {
    let mut every = |seconds: f32| random.f32() < dt / seconds;
    let [turns, looks, switches, shakes, zooms] = [1.0, 0.7, 0.8, 1.5, 3.0].map(&mut every);
    if turns {
        play.velocity =
            Horizon::default().heading(between(random, -4.0, 4.0)) * between(random, 0.0, 8.0);
    }
    if looks {
        play.look = LookInput::from_stick(
            Vec2::new(between(random, -1.0, 1.0), between(random, -1.0, 1.0))
                * f32::from(random.bool()),
        );
    }
    if switches {
        play.ask(cameras[random.usize(..cameras.len())]);
    }
    if shakes {
        play.cameras.shake("shake", 1.0).unwrap();
    }
    if zooms {
        play.cameras
            .set_override(
                "lens",
                Override::new("follow", "fov_y", between(random, 30.0, 85.0)),
            )
            .unwrap();
    }
    if !(1..=4).all(|quarter| {
        play.stage
            .has_room(play.player.feet + play.velocity * dt * quarter as f32 / 4.0)
    }) {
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
        play.cameras
            .edit_rig(|rig| rig.shake_mut("shake")?.set("translation", [0.3; 3]))
            .unwrap();
        let longest = [1.0 / 240.0, 1.0 / 60.0, 1.0 / 30.0, 0.2][seed as usize % 4];
        let mut time = 0.0;
        while time < 30.0 {
            let dt = between(&mut random, longest / 2.0, longest);
            play_a_frame(&mut play, &mut random, &GUARDED, dt);
            let guarded = play.cameras.guarded().unwrap();
            assert!(
                !guarded.no_room && guarded.lens == play.cameras.gameplay_view().lens,
                "seed {seed}"
            );
            assert!(
                !play.stage.blocked(
                    play.eye(),
                    play.eye() + Vec3::Y * guarded.lens.near_radius()
                ),
                "seed {seed}"
            );
            guard_moves += usize::from(guarded.moved.length() > 0.05);
            time += dt;
        }
        cuts += play.cuts();
    }
    assert!(
        guard_moves > 1000,
        "the guard had little to do: {guard_moves}"
    );
    assert!(cuts <= 12, "{cuts} cuts in 12 minutes");
}

/// Adds cameras, clips and zones at random places, which may well be inside things. Returns every guarded camera.
pub fn add_markup(play: &mut Play, random: &mut Rng) -> Vec<&'static str> {
    let mut point = || {
        [
            between(random, -11.0, 11.0),
            between(random, 0.3, 3.7),
            between(random, -11.0, 11.0),
        ]
    };
    play.place("corner", point(), [0.0; 3]);
    play.add(
        "watcher",
        "pan",
        [
            ("position", Some(Vec3::from(point())).into()),
            ("subject_size", 0.4.into()),
        ],
    );
    play.add(
        "hinge",
        "pivot",
        [("position", Some(Vec3::from(point())).into())],
    );
    play.add(
        "dolly",
        "spline",
        [("rail", Spline::new([point(), point(), point()]).ok().into())],
    );
    play.add("crane", "animated", [("looped", true.into())]);
    play.others
        .push(Subject::new(2, [1.0, 0.0, -1.0]).with_role(Role::Target));
    let added = play.cameras.edit_rig(|rig| {
        rig.add_clip(
            "crane",
            [clip_through(&[point(), point(), point()], 3.0, [0.0; 3])],
        )?;
        rig.add_clip(
            "melee",
            [-2.0, 2.0]
                .map(|x| clip_through(&[[x, 1.5, 2.0], [x, 1.2, -1.0]], 1.0, [0.0, 1.3, 0.0])),
        )?;
        rig.add_shake_clip(
            "thud",
            clip_through(
                &[[0.0; 3], [0.3, -0.4, 0.2], [0.0; 3]],
                0.3,
                [0.0, 0.0, -9.0],
            ),
        )?;
        let mut zone = Zone::new(Volume::sphere(point(), 5.0)?)
            .with_override(Override::new("follow", "distance", 9.0));
        (zone.confinement, zone.shake) = (Some(Volume::sphere(point(), 8.0)?), Some("thud".into()));
        rig.add_zone("zone", zone)
    });
    added.unwrap();
    all_but(&[&UNGUARDED])
        .into_iter()
        .chain(["corner", "watcher", "hinge", "dolly", "crane"])
        .collect()
}

#[test]
fn switching_among_all_guarded_cameras_never_clips_or_tunnels_in_either_eye() {
    let mut seen = std::collections::HashSet::new();
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut play = cluttered(&mut random);
        let cameras = add_markup(&mut play, &mut random);
        play.cameras
            .edit_rig(|rig| rig.shake_mut("shake")?.set("translation", [0.3; 3]))
            .unwrap();
        play.cameras
            .comfort_mut()
            .set("interocular", [0.0, 0.2][seed as usize % 2])
            .unwrap();
        for _ in 0..1500 {
            let dt = between(&mut random, 0.004, 0.05);
            play_a_frame(&mut play, &mut random, &cameras, dt);
            assert!(
                play.cameras
                    .guarded()
                    .is_some_and(|guarded| !guarded.no_room)
                    && play.cameras.fault().is_none(),
                "seed {seed}"
            );
            assert!(
                play.cameras
                    .eyes()
                    .iter()
                    .flatten()
                    .all(|eye| !play.stage.clips(eye)),
                "seed {seed}"
            );
            play.cameras
                .set_nearest_depth(between(&mut random, 0.1, 5.0));
            seen.insert(play.cameras.active());
        }
    }
    assert_eq!(seen.len(), 35);
}

#[test]
fn a_manager_that_is_cloned_rewound_and_played_again_gives_the_same_bits() {
    for_each(&EVERY, |camera| {
        let mut random = Rng::with_seed(Name::new(camera).to_bits());
        let mut play = cluttered(&mut random);
        add_markup(&mut play, &mut random);
        // It is cloned with this camera running, and goes back to it often.
        let cameras = [&EVERY[..], &[camera; 36]].concat();
        for frame in 0..200 {
            play_a_frame(&mut play, &mut random, &cameras, 1.0 / HZ);
            play.request = play.request.filter(|_| frame < 170).or(Some(camera.into()));
        }
        let saved = (
            play.cameras.clone(),
            play.player,
            play.velocity,
            play.look,
            play.request,
        );
        let mut replay = |seed: u64| {
            (
                play.cameras,
                play.player,
                play.velocity,
                play.look,
                play.request,
            ) = saved.clone();
            let mut random = Rng::with_seed(seed);
            let bits = |view: RenderCamera| {
                (view.projection_matrix(DepthRange::OpenGl) * view.view_matrix())
                    .to_cols_array()
                    .map(f32::to_bits)
            };
            (0..400)
                .map(|_| bits(play_a_frame(&mut play, &mut random, &cameras, 1.0 / HZ)))
                .collect::<Vec<_>>()
        };
        let (first, another_future, again) = (replay(100), replay(101), replay(100));
        assert!(first == again && first != another_future);
    });
}

#[test]
fn settings_at_the_ends_of_their_ranges_give_a_sound_view() {
    let names: Vec<_> = default_rig()
        .cameras()
        .map(|camera| camera.camera_type().name())
        .collect();
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let mut play = Play::on_floor("follow");
        let mut scramble = |settings: &mut Settings| {
            for (setting, value) in settings.clone().iter() {
                let end = if random.bool() {
                    *setting.range().start()
                } else {
                    *setting.range().end()
                };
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
            names
                .iter()
                .for_each(|name| scramble(rig.settings_mut(*name).unwrap()));
            scramble(rig.look_mut());
            scramble(rig.shake_mut("shake").unwrap());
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
            play.cameras.update(
                &Frame::new(1.0 / HZ, &subjects).with_look(play.look),
                &world,
            );
            play.cameras.aim(&world, [0.0, 0.0]);
        });
        assert_eq!(counted.count_total, 0, "frame {frame}");
    }
}

#[test]
fn a_budget_holds_in_most_frames_and_the_guard_in_all() {
    for budget in [0, 8, 12, 18] {
        let mut random = Rng::with_seed(6);
        let (mut play, mut over, mut guard_moves) = (cluttered(&mut random), 0, 0);
        play.budget = budget;
        for _ in 0..6000 {
            play_a_frame(&mut play, &mut random, &["follow"], 1.0 / HZ);
            over += usize::from(play.spent > budget.max(7));
            guard_moves += usize::from(play.cameras.guarded().unwrap().moved != Vec3::ZERO);
        }
        println!(
            "a budget of {budget}: {over} frames over, the guard acted in {guard_moves}, {} cuts",
            play.cuts()
        );
        assert!(over < 900 && guard_moves > 0);
    }
}

#[test]
fn on_a_budget_the_fans_take_turns_and_still_pull_in_beside_a_wall() {
    let distance = |budget: usize, wall: bool| {
        let mut play = Play::on_floor("follow");
        wall.then(|| play.stage.wall([0.3, 0.0, 0.5], [3.0, 9.0, 1.0]));
        play.set("follow", "fan_slack", 0.1);
        play.budget = budget;
        play.settle();
        assert!(play.spent <= budget);
        play.distance()
    };
    assert_under(distance(100, true), distance(100, false) - 1.0);
    assert_near(distance(9, true), distance(100, true), 1e-3);
}
