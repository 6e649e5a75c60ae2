//! What holds throughout seeded play at random.

use std::collections::HashSet;

use camera_kit::glam::Vec3;
use camera_kit::*;
use fastrand::Rng;

use crate::support::random_play::{add_markup, cluttered, play_a_frame};
use crate::support::*;

#[test]
fn the_view_never_clips_or_tunnels_at_any_frame_rate() {
    const LONGEST_STEPS: [f32; 4] = [1.0 / 240.0, 1.0 / 60.0, 1.0 / 30.0, 0.2];
    /// Metres. A smaller push by the guard doesn't show that it was put to the test.
    const REAL_PUSH: f32 = 0.05;
    let mut cuts = 0;
    let mut pushes = 0;
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let mut play = cluttered(&mut random);
        play.set_shake("translation", [0.3; 3]);
        let longest_step = LONGEST_STEPS[seed as usize % LONGEST_STEPS.len()];
        let mut time = 0.0;
        while time < 30.0 {
            let dt = between(&mut random, longest_step / 2.0, longest_step);
            play_a_frame(&mut play, &mut random, &GUARDED, dt);
            time += dt;

            let guarded = play.cameras.guarded().unwrap();
            assert!(!guarded.no_room, "seed {seed}");
            assert_eq!(
                guarded.lens,
                play.cameras.gameplay_view().lens,
                "seed {seed}"
            );
            let overhead = play.eye() + Vec3::Y * guarded.lens.near_radius();
            assert!(!play.stage.blocked(play.eye(), overhead), "seed {seed}");
            if guarded.moved.length() > REAL_PUSH {
                pushes += 1;
            }
        }
        cuts += play.cuts();
    }
    assert!(pushes > 1000, "the guard had little to do: {pushes}");
    assert!(cuts <= 12, "{cuts} cuts in 12 minutes");
}

#[test]
fn switching_among_all_guarded_cameras_never_clips_or_tunnels_in_either_eye() {
    let mut offered = HashSet::new();
    let mut seen = HashSet::new();
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut play = cluttered(&mut random);
        let cameras = add_markup(&mut play, &mut random);
        offered.extend(cameras.iter().map(|camera| Name::new(camera)));
        play.set_shake("translation", [0.3; 3]);
        if seed % 2 == 1 {
            play.set_comfort("interocular", 0.2);
        }
        for _ in 0..1500 {
            let dt = between(&mut random, 0.004, 0.05);
            play_a_frame(&mut play, &mut random, &cameras, dt);
            assert!(!play.cameras.guarded().unwrap().no_room, "seed {seed}");
            assert_eq!(play.cameras.fault(), None, "seed {seed}");
            play.cameras
                .set_nearest_depth(between(&mut random, 0.1, 5.0));
            seen.insert(play.cameras.active());
        }
    }
    assert_eq!(seen, offered);
}

#[test]
fn a_manager_that_is_cloned_rewound_and_played_again_gives_the_same_bits() {
    for_every_type(exemptions::NONE, |trial| {
        let mut random = Rng::with_seed(Name::new(trial.camera).to_bits());
        let mut play = cluttered(&mut random);
        add_markup(&mut play, &mut random);
        // The manager is cloned with the trial's camera running, and half of all switches go to it.
        let cameras = [EVERY, [trial.camera; EVERY.len()]].concat();
        for frame in 0..200 {
            play_a_frame(&mut play, &mut random, &cameras, 1.0 / HZ);
            if frame >= 170 {
                play.ask(trial.camera);
            }
        }

        let saved = SavedGame::of(&play);
        let mut future = |seed: u64| -> Vec<_> {
            saved.restore(&mut play);
            let mut random = Rng::with_seed(seed);
            (0..400)
                .map(|_| bits_of(play_a_frame(&mut play, &mut random, &cameras, 1.0 / HZ)))
                .collect()
        };
        let first = future(100);
        let another = future(101);
        let again = future(100);
        trial.expect("the same input gives the same bits", first == again);
        trial.expect("other input gives other bits", first != another);
    });
}

/// Puts about half of the settings at one end of their range, or flips them.
fn scramble(settings: &mut Settings, random: &mut Rng) {
    for (setting, value) in settings.clone().iter() {
        let range = setting.range();
        let end = if random.bool() {
            *range.start()
        } else {
            *range.end()
        };
        let is_left_alone = random.bool();
        if is_left_alone {
            continue;
        }
        let extreme: Value = match value {
            Value::Number(_) => end.into(),
            Value::Vector(_) => [end; 3].into(),
            Value::Curve(_) => Curve::constant(end).into(),
            Value::Flag(flag) => (!flag).into(),
            _ => continue,
        };
        settings.set(setting.name(), extreme).unwrap();
    }
}

#[test]
fn settings_at_the_ends_of_their_ranges_give_a_sound_view() {
    const STEPS: [f32; 5] = [0.0, 1e-7, 0.016, 0.1, 3.0];
    let mut complaints = Vec::new();
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let mut play = Play::on_floor("follow");
        play.cameras.edit_rig(|rig| {
            for camera in EVERY {
                scramble(rig.settings_mut(camera).unwrap(), &mut random);
            }
            scramble(rig.look_mut(), &mut random);
            scramble(rig.shake_mut("shake").unwrap(), &mut random);
        });
        scramble(play.cameras.comfort_mut(), &mut random);
        let outcome = catch_panic(|| {
            for _ in 0..60 {
                let dt = STEPS[random.usize(..STEPS.len())];
                play_a_frame(&mut play, &mut random, &EVERY, dt);
                assert_eq!(play.cameras.fault(), None);
            }
        });
        if let Err(message) = outcome {
            let camera = play.cameras.active();
            complaints.push(format!("seed {seed}, in `{camera}`: {message}"));
        }
    }
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

/// Plays at random among `cameras`. After each frame it counts the allocations of one more, whose
/// request moves on through `in_turn` every seven frames. Returns their total.
fn count_allocations(cameras: &[&str], in_turn: &[&str], frames: usize) -> u64 {
    let mut random = Rng::with_seed(5);
    let mut play = cluttered(&mut random);
    play.stage.character(7, [0.0, 0.0, 1.5]);
    let mut allocations = 0;
    for frame in 0..frames {
        play_a_frame(&mut play, &mut random, cameras, 1.0 / HZ);
        let camera = in_turn[frame / 7 % in_turn.len()];
        let subjects = [play.player];
        let world = play.stage.world();
        let counted = allocation_counter::measure(|| {
            play.cameras.request(camera).unwrap();
            play.cameras.shake("shake", 0.01).unwrap();
            let frame = Frame::new(1.0 / HZ, &subjects).with_look(play.look);
            play.cameras.update(&frame, &world);
            play.cameras.aim(&world, [0.0, 0.0]);
        });
        allocations += counted.count_total;
    }
    allocations
}

#[test]
fn frames_allocate_nothing_even_against_walls_and_while_blending() {
    let in_turn = ["follow", "aim", "spring_arm"];
    assert_eq!(count_allocations(&GUARDED, &in_turn, 2000), 0);
}

#[test]
fn frames_allocate_nothing_with_any_type() {
    for_every_type(exemptions::NONE, |trial| {
        let cameras = [trial.camera, partner_of(trial.camera, "follow", "aim")];
        let allocations = count_allocations(&cameras, &cameras, 300);
        trial.at_most("allocations", allocations as f32, 0.0);
    });
}

#[test]
fn a_budget_holds_in_most_frames_and_the_guard_in_all() {
    /// The queries of the arm and the guard in the open, which no budget skips.
    const ESSENTIAL_QUERIES: usize = 7;
    for budget in [0, 8, 12, 18] {
        let mut random = Rng::with_seed(6);
        let mut play = cluttered(&mut random);
        play.budget = budget;
        let mut frames_over = 0;
        let mut pushes = 0;
        for _ in 0..6000 {
            play_a_frame(&mut play, &mut random, &["follow"], 1.0 / HZ);
            if play.spent > budget.max(ESSENTIAL_QUERIES) {
                frames_over += 1;
            }
            if play.cameras.guarded().unwrap().moved != Vec3::ZERO {
                pushes += 1;
            }
        }
        println!(
            "a budget of {budget}: {frames_over} frames over, the guard acted in {pushes}, {} cuts",
            play.cuts()
        );
        assert!(frames_over < 900);
        assert!(pushes > 0);
    }
}

#[test]
fn on_a_budget_the_fans_take_turns_and_still_pull_in_beside_a_wall() {
    const AMPLE: usize = 100;
    const TIGHT: usize = 9;
    let beside_a_wall = || {
        let mut play = Play::on_floor("follow");
        play.stage.wall([0.3, 0.0, 0.5], [3.0, 9.0, 1.0]);
        play
    };
    let settled_distance = |mut play: Play, budget: usize| {
        play.set("follow", "fan_slack", 0.1);
        play.budget = budget;
        play.settle();
        assert!(play.spent <= budget);
        play.distance()
    };
    let in_the_open = settled_distance(Play::on_floor("follow"), AMPLE);
    let pulled_in = settled_distance(beside_a_wall(), AMPLE);
    assert_under(pulled_in, in_the_open - 1.0);
    assert_near(settled_distance(beside_a_wall(), TIGHT), pulled_in, 1e-3);
}
