use camera_kit::glam::Vec3;
use camera_kit::*;
use rapier3d::prelude::ColliderBuilder;

use crate::support::*;

fn fade_of(play: &Play, id: u64) -> f32 {
    play.cameras
        .fades()
        .find(|fade| fade.id == id)
        .map_or(0.0, |fade| fade.amount)
}

#[test]
fn running_past_thin_poles_does_not_pop() {
    let run_past = |camera: &str, behind: f32| {
        let mut play = Play::on_floor(camera);
        for i in 0..12 {
            play.stage
                .add(ColliderBuilder::cylinder(3.0, 0.05).translation(Vec3::new(
                    8.0 + 2.7 * i as f32,
                    3.0,
                    behind,
                )));
        }
        (play.mode, play.velocity) = (Mode::Combat, Vec3::X * 5.0);
        play.run(1.0);
        play.history.clear();
        play.run(8.0);
        assert_eq!(play.cuts(), 0);
        play
    };
    for_each(&["follow", "aim"], |camera| {
        for behind in [0.6, 1.0, 1.5, 2.0, 3.0, 3.6, 3.9] {
            assert_under(run_past(camera, behind).worst_pop(), 0.7 * POP);
        }
    });
    // Poles that the eye clears are borne, where a spring arm pops at each.
    assert_over(
        run_past("follow", 2.0)
            .views()
            .map(|view| view.pose.position.z)
            .fold(f32::MAX, f32::min),
        3.0,
    );
    assert_over(run_past("spring_arm", 2.0).worst_pop(), POP);
}

#[test]
fn a_sweep_that_starts_in_a_wall_holds_the_eye_on_the_subjects_side() {
    // The clip is authored beyond this wall.
    for_each(&all_but(&[&UNGUARDED, &["animated"]]), |camera| {
        let mut play = Play::on_floor(camera);
        play.stage.wall([-20.0, 0.0, 0.05], [20.0, 9.0, 0.15]);
        play.stick(0.7, 0.0);
        play.run_with(4.0, |play| {
            assert!(play.history.is_empty() || play.eye().z < 0.05)
        });
        assert_eq!(play.cuts(), 0);
    });
}

#[test]
fn a_crack_between_two_colliders_does_not_let_the_eye_through() {
    // `pivot` swings out to its own distance, which is beyond this wall.
    for_each(&all_but(&[&UNGUARDED, &["pivot"]]), |camera| {
        for crack in [0.0, 0.001, 0.05, 0.25] {
            let mut play = Play::on_floor(camera);
            play.stage
                .wall([-20.0, 0.0, 1.0], [-crack / 2.0, 9.0, 1.02]);
            play.stage.wall([crack / 2.0, 0.0, 1.0], [20.0, 9.0, 1.02]);
            (play.player.feet.x, play.velocity, play.mode) = (-1.0, Vec3::X * 0.5, Mode::Combat);
            play.run(4.0);
            assert!(play.views().all(|view| view.pose.position.z < 1.0));
        }
    });
}

#[test]
fn a_wide_shoulder_offset_against_a_wall_neither_clips_nor_turns_the_aim() {
    for (camera, setting, value) in [
        ("aim", "far_offset", Value::from([0.75, 0.1, 1.6])),
        ("follow", "side_offset", 0.75.into()),
    ] {
        let mut play = Play::on_floor(camera);
        play.set(camera, setting, value);
        play.stage.wall([0.35, 0.0, -40.0], [0.4, 9.0, -3.0]);
        play.mode = Mode::Combat;
        let free = play.settle().pose;
        assert_near(free.position.x, 0.75, 0.01);
        play.velocity = Vec3::NEG_Z * 3.0;
        play.run(5.0);
        assert_under(play.eye().x, 0.2);
        assert!(play.views().all(|view| view.pose.rotation == free.rotation));
        assert_eq!(play.cuts(), 0);
        assert_under(play.worst_pop(), POP);
    }
}

/// The player turns on the spot in the corner of a low room.
fn turning_in_a_corner(camera: &str) -> Play {
    let mut play = Play::on_floor(camera);
    play.stage.wall([0.45, 0.0, -20.0], [0.5, 9.0, 20.0]);
    play.stage.wall([-20.0, 0.0, 0.45], [20.0, 9.0, 0.5]);
    play.stage.wall([-20.0, 2.2, -20.0], [20.0, 2.25, 20.0]);
    play.stick(0.6, 0.0);
    play
}

#[test]
fn the_largest_shake_beside_a_wall_does_not_clip() {
    // `pivot` swings out to its own distance, which is beyond these walls.
    for_each(&all_but(&[&UNGUARDED, &["pivot"]]), |camera| {
        let mut play = turning_in_a_corner(camera);
        play.cameras
            .edit_rig(|rig| rig.shake_mut("shake")?.set("translation", [2.0; 3]))
            .unwrap();
        play.cameras
            .edit_rig(|rig| rig.shake_mut("shake")?.set("rotation", [45.0; 3]))
            .unwrap();
        let mut furthest_moved = 0f32;
        play.run_with(7.0, |play| {
            play.cameras.shake("shake", 1.0).unwrap();
            furthest_moved = furthest_moved.max(
                play.cameras
                    .guarded()
                    .map_or(0.0, |guarded| guarded.moved.length()),
            );
        });
        assert_over(furthest_moved, 0.5);
        assert!(
            play.views()
                .all(|view| view.pose.position.cmplt(Vec3::new(0.45, 2.2, 0.45)).all())
        );
    });
}

#[test]
fn the_corners_of_a_110_degree_view_at_32_to_9_stay_clear() {
    for_each(&all_but(&[&UNGUARDED]), |camera| {
        let mut play = turning_in_a_corner(camera);
        play.aspect = 32.0 / 9.0;
        play.set(camera, "fov_y", 110.0);
        let view = play.run(7.0);
        assert_over(view.lens.near_radius(), 0.5);
        assert_eq!(play.cuts(), 0);
    });
}

#[test]
fn the_corners_of_both_eyes_stay_clear_in_stereo() {
    for_each(&all_but(&[&UNGUARDED]), |camera| {
        let mut play = turning_in_a_corner(camera);
        play.cameras.comfort_mut().set("interocular", 0.4).unwrap();
        play.run_with(7.0, |play| {
            play.cameras.set_nearest_depth(3.0);
            assert!(
                play.cameras
                    .eyes()
                    .iter()
                    .flatten()
                    .all(|eye| !play.stage.clips(eye))
            );
        });
        assert_eq!(
            play.cameras.eyes().map(|[left, right]| (left
                .pose
                .position
                .distance(right.pose.position)
                * 100.0)
                .round()),
            Some(40.0)
        );
    });
}

#[test]
fn where_the_lens_does_not_fit_the_near_plane_comes_in() {
    for_each(&all_but(&[&UNGUARDED]), |camera| {
        let mut play = Play::on_floor(camera);
        play.stage.wall([0.4, 0.0, -20.0], [0.5, 9.0, 20.0]);
        play.stage.wall([-0.5, 0.0, -20.0], [-0.4, 9.0, 20.0]);
        play.set(camera, "near", 0.5);
        assert_under(play.run(2.0).lens.near, 0.25);
        assert_eq!(
            (play.cuts(), play.cameras.guarded().unwrap().no_room),
            (0, false)
        );
    });
}

#[test]
fn without_the_guard_those_checks_do_fail() {
    let mut play = turning_in_a_corner("no_clip");
    play.breaches = Some(0);
    play.run(7.0);
    assert!(play.breaches > Some(0));
}

#[test]
fn a_door_that_closes_on_the_camera_pushes_it_clear() {
    // `melee` is side on, so this doorway would be built through its eye and its subject.
    for_each(
        &[&TRAILING[..], &["point_of_view", "gun_fight", "death"]]
            .concat()
            .into_iter()
            .filter(|camera| *camera != "melee")
            .collect::<Vec<_>>(),
        |camera| {
            for (from_eye, speed) in [
                (0.0, 1.0),
                (0.0, 6.0),
                (-0.7, 1.0),
                (-0.7, 6.0),
                (0.15, 3.0),
            ] {
                let mut play = Play::on_floor(camera);
                // Left to turn by itself, it would be where the doorway's wall is about to be built.
                play.set("orbit", "turn_rate", 0.0);
                let z = play.settle().pose.position.z + from_eye;
                play.stage
                    .wall([-30.0, 0.0, z - 0.05], [-1.5, 30.0, z + 0.05]);
                play.stage
                    .wall([1.5, 0.0, z - 0.05], [30.0, 30.0, z + 0.05]);
                let (door, mut travel) = (
                    play.stage
                        .wall([-4.5, 0.0, z - 0.04], [-1.5, 30.0, z + 0.04]),
                    3.0f32,
                );
                // A door can move across the eye's last place, so only clipping is checked.
                play.breaches = Some(0);
                play.run_with(5.0, |play| {
                    assert!(!play.stage.clips(&play.view()));
                    let step = travel.min(speed / HZ);
                    play.stage.shift(door, Vec3::X * step);
                    travel -= step;
                });
                assert!(
                    play.eye().z < z && play.sees_player(),
                    "{from_eye} m from the eye at {speed} m/s: {}",
                    play.eye()
                );
                assert!(play.cuts() <= 1);
            }
        },
    );
}

#[test]
fn a_lift_carries_the_camera_with_no_lag() {
    for_each(&all_but(&[&ROOTED, &["spline"]]), |camera| {
        for speed in [12.0, -12.0] {
            let mut play = Play::new(camera);
            let floor = play.stage.wall([-6.0, -0.05, -6.0], [6.0, 0.0, 6.0]);
            let ceiling = play.stage.wall([-6.0, 2.4, -6.0], [6.0, 2.45, 6.0]);
            // Looking up puts the eye against the floor, and looking down against the ceiling.
            play.stick(0.0, speed);
            play.settle();
            let resting = play.offset();
            (play.velocity, play.player.platform_velocity, play.breaches) =
                (Vec3::Y * speed, Vec3::Y * speed, Some(0));
            for _ in 0..60 {
                [floor, ceiling]
                    .into_iter()
                    .for_each(|slab| play.stage.shift(slab, Vec3::Y * speed / 30.0));
                let view = play.step(1.0 / 30.0);
                assert!(!play.stage.clips(&view) && !view.cut);
                assert_under(play.offset().distance(resting), 0.02);
            }
        }
    });
}

#[test]
fn the_pivot_eases_down_with_a_subject_that_crouches_under_a_low_ceiling() {
    // Nobody crouches while hanging from a ledge.
    for_each(
        &all_but(&[&ROOTED, &UNGUARDED, &ON_BOARD, &["spline", "edge"]]),
        |camera| {
            let mut play = Play::on_floor(camera);
            play.stage.wall([-20.0, 1.1, -30.0], [20.0, 5.0, -3.0]);
            play.velocity = Vec3::NEG_Z * 2.5;
            play.run(1.0);
            play.player.height = 0.9;
            let standing = play.eye().y;
            assert_under(play.step(1.0 / HZ).pose.position.y - standing, 0.1);
            play.run(4.0);
            assert!(play.eye().y < 1.1 && play.eye().z < -3.0 && play.sees_player());
            assert_eq!(play.cuts(), 0);
            assert!(camera == "spring_arm" || play.worst_pop() < POP);
        },
    );
}

#[test]
fn enemies_that_walk_across_the_boom_are_faded_and_do_not_pull_it_in() {
    for_each(&GUARDED, |camera| {
        let mut play = Play::on_floor(camera);
        play.stage.character(PLAYER, [0.0; 3]);
        let steady = play.settle();
        let enemy = play.stage.character(7, [-3.0, 0.0, 1.2]);
        let mut fades = Vec::new();
        play.run_with(4.0, |play| {
            play.stage.shift(enemy, Vec3::X * 1.5 / HZ);
            fades.push(fade_of(play, 7));
        });
        assert!(
            play.views()
                .all(|view| view.pose.position.distance(steady.pose.position) < 1e-4)
        );
        assert_eq!(
            (fades[0], fades.contains(&1.0), fades[fades.len() - 1]),
            (0.0, true, 0.0)
        );
        assert!(fades.array_windows().all(|[a, b]| (a - b).abs() < 0.2));
        assert_eq!(fade_of(&play, PLAYER), 0.0);
    });
}

#[test]
fn in_a_space_too_small_for_the_boom_the_subject_is_faded() {
    for_each(&GUARDED, |camera| {
        let mut play = Play::on_floor(camera);
        play.stage.wall([-9.0, 1.0, -9.0], [9.0, 2.0, 9.0]);
        play.stage.wall([-9.0, 0.0, 0.5], [9.0, 1.0, 9.0]);
        play.player.height = 0.9;
        play.run(1.0);
        assert_over(fade_of(&play, PLAYER), 0.95);
    });
}

#[test]
fn a_door_that_squeezes_the_eye_against_a_wall_never_pushes_it_through() {
    for thickness in [0.02, 0.1, 0.3] {
        let mut play = Play::on_floor("follow");
        play.stage
            .wall([0.3, 0.0, 2.0], [0.3 + thickness, 30.0, 9.0]);
        let (z, door) = (
            play.settle().pose.position.z,
            play.stage.wall([-4.0, 0.0, 2.0], [-1.0, 30.0, 9.0]),
        );
        assert_over(z, 2.5);
        play.breaches = Some(0);
        for _ in 0..65 {
            play.stage.shift(door, Vec3::X * 0.02);
            let view = play.step(1.0 / HZ);
            assert!(view.pose.position.x < 0.3 && !play.stage.clips(&view));
        }
    }
}

#[test]
fn the_eye_follows_into_a_passage_that_is_too_narrow_for_its_lens() {
    for_each(
        &all_but(&[&ROOTED, &UNGUARDED, &["spline", "replay"]]),
        |camera| {
            let mut play = Play::on_floor(camera);
            play.stage.wall([0.45, 0.0, -90.0], [9.0, 9.0, -5.0]);
            play.stage.wall([-9.0, 0.0, -90.0], [-0.45, 9.0, -5.0]);
            play.set(camera, "near", 0.3);
            (play.velocity, play.mode) = (Vec3::NEG_Z * 3.0, Mode::Combat);
            play.run(10.0);
            assert!(
                play.distance() < 6.0 && play.cuts() <= 1,
                "{} m, {} cuts",
                play.distance(),
                play.cuts()
            );
            assert!(!GUARDED.contains(&camera) || (play.distance() > 0.4 && play.cuts() == 0));
        },
    );
}

#[test]
fn a_fast_train_is_as_calm_as_a_room() {
    for_each(&all_but(&[&ROOTED, &UNGUARDED, &["spline"]]), |camera| {
        let mut play = Play::new(camera);
        play.stage.wall([-1.5, -0.1, -6.0], [1.5, 0.0, 6.0]);
        for side in [-1.0, 1.0] {
            play.stage
                .wall([1.5 * side, 0.0, -6.0], [1.6 * side, 2.5, 6.0]);
            play.stage
                .wall([-1.5, 0.0, 2.5 * side], [1.5, 2.5, 2.6 * side]);
        }
        (play.velocity, play.player.platform_velocity, play.breaches) =
            (Vec3::Z * 30.0, Vec3::Z * 30.0, Some(0));
        play.stick(0.5, 0.0);
        play.run_with(8.0, |play| {
            assert!(
                play.history.is_empty() || (play.sees_player() && !play.stage.clips(&play.view()))
            );
            play.stage.shift_all(Vec3::Z * 30.0 / HZ);
        });
        assert_eq!(play.cuts(), 0);
        assert_under(play.worst_pop(), POP);
    });
}

#[test]
fn no_trailing_camera_pops_at_poles_or_pulls_in_for_an_enemy() {
    for_each(&all_but(&[&["spring_arm", "fly"]]), |camera| {
        let mut play = Play::on_floor(camera);
        play.assists_off();
        let steady = play.settle().pose.position;
        play.stage.character(
            7,
            play.player
                .core(Vec3::Y)
                .lerp(steady, 0.6)
                .with_y(steady.y * 0.6 - 0.4)
                .into(),
        );
        assert_under(play.run(1.0).pose.position.distance(steady), 1e-3);
        assert_eq!(fade_of(&play, 7), 1.0);

        for i in 0..8 {
            play.stage
                .add(ColliderBuilder::cylinder(6.0, 0.05).translation(Vec3::new(
                    8.0 + 2.7 * i as f32,
                    6.0,
                    1.0,
                )));
        }
        play.velocity = Vec3::X * 5.0;
        play.run(7.0);
        assert_eq!(play.cuts(), 0);
        assert_under(play.worst_pop(), POP);
    });
}

#[test]
fn an_arm_that_snaps_among_pillars_is_never_flung_away_by_the_guard() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut play = Play::on_floor("spring_arm");
    for (x, z) in (0..120).map(|i| (2.5 * (i / 2) as f32, if i % 2 == 0 { 0.9 } else { -0.9 })) {
        let half = between(&mut random, 0.1, 0.8);
        play.stage
            .wall([x - half, 0.0, z - 0.3], [x + half, 6.0, z + 0.3]);
    }
    play.velocity = Vec3::X * 5.0;
    play.stick(0.8, 0.0);
    play.run(0.1);
    play.run_with(25.0, |play| {
        assert_under(play.eye().distance(play.player.feet), 7.0)
    });
}

#[test]
fn a_crate_that_swings_onto_the_eye_pushes_any_guarded_camera_clear() {
    for_each(&all_but(&[&UNGUARDED, &ON_BOARD]), |camera| {
        let mut play = Play::on_floor(camera);
        play.assists_off();
        let view = play.settle().pose;
        let (size, start) = (Vec3::splat(0.15), view.to_world([0.03, 0.02, 1.0]));
        let (swinging, mut furthest) = (play.stage.wall(start - size, start + size), 0f32);
        play.breaches = Some(0);
        play.run_with(0.5, |play| {
            assert!(!play.stage.clips(&play.view()));
            play.stage.shift(swinging, view.forward() * 2.0 / HZ);
            furthest = furthest.max(play.eye().distance(view.position));
        });
        assert_over(furthest, 0.15);
    });
}
