//! The cameras for platformers, vehicles, first person, strategy, groups, replays and lock-on.

use camera_kit::glam::{Quat, Vec2, Vec3};
use camera_kit::*;
use rapier3d::prelude::ColliderBuilder;

use crate::support::*;

fn go(play: &mut Play, velocity: [f32; 3], seconds: f32) -> RenderCamera {
    play.velocity = velocity.into();
    play.run(seconds)
}

fn notch(play: &mut Play, notches: f32) -> RenderCamera {
    play.look.zoom = notches;
    play.step(1.0 / HZ);
    play.look.zoom = 0.0;
    play.run(1.5)
}

/// Runs anticlockwise round a circle at 15 m/s.
fn circle(play: &mut Play, seconds: f32, mut each: impl FnMut(&mut Play)) {
    play.velocity = Vec3::NEG_Z * 15.0;
    play.run_with(seconds, |play| {
        play.velocity = Quat::from_rotation_y(0.7 / HZ) * play.velocity;
        play.player.facing = play.velocity;
        each(play);
    });
}

#[test]
fn platformer_stays_still_while_the_subject_circles_before_it_and_gives_way_when_run_at() {
    let mut play = Play::on_floor("platformer");
    let still = play.settle().pose.position.with_y(0.0);
    for velocity in [[0.7, 0.0, 1.0], [-1.4, 0.0, 0.6], [0.0, 0.0, -1.0]] {
        assert_under(
            go(&mut play, velocity, 1.0)
                .pose
                .position
                .with_y(0.0)
                .distance(still),
            0.15,
        );
    }
    play.velocity = (play.eye() - play.player.feet).with_y(0.0).normalize() * 3.0;
    play.run(1.2);
    assert_near(play.offset().with_y(0.0).length(), 3.0, 0.35);
}

#[test]
fn platformer_rises_at_a_wall_can_lock_the_stick_there_and_pressed_further_flips() {
    let mut play = Play::on_floor("platformer");
    play.stage.wall([-50.0, 0.0, 6.0], [50.0, 30.0, 7.0]);
    play.set("platformer", "lock_while_colliding", true);
    play.settle();
    go(&mut play, [0.0, 0.0, 2.0], 2.1);
    let risen = go(&mut play, [0.0; 3], 2.0).pose.position;
    assert!(
        risen.y > 3.5 && risen.z > 5.0 && play.sees_player(),
        "{risen}"
    );
    play.stick(1.0, 0.0);
    play.run(0.5);
    assert_near(play.degrees().x, 0.0, 0.01);
    play.stick(0.0, 0.0);
    go(&mut play, [0.0, 0.0, 2.0], 0.65);
    go(&mut play, [0.0; 3], 3.0);
    assert!(
        play.offset().z < -2.0 && play.sees_player() && play.cuts() == 0 && play.worst_pop() < POP,
        "{}",
        play.offset()
    );
}

#[test]
fn platformer_lifts_off_a_slope_and_limits_manual_pitch() {
    let mut play = Play::new("platformer");
    play.stage
        .add(ColliderBuilder::cuboid(50.0, 0.01, 50.0).rotation(Vec3::X * -0.6));
    go(&mut play, [0.0, -3.0 * 0.6f32.tan(), -3.0], 4.0);
    assert!(!play.stage.blocked(play.eye(), play.eye() - Vec3::Y * 0.6) && play.distance() > 4.5);

    let mut play = Play::new("platformer");
    play.stick(0.0, 1.0);
    assert_near(play.run(2.0).pose.position.y, 0.0, 0.01);
    play.stick(0.0, -1.0);
    play.run(2.0);
    assert_near(play.degrees().y, -80.2, 0.1);
}

#[test]
fn side_scroll_stays_side_on_along_a_curved_wall() {
    let at = |turn: f32| Vec3::new(turn.sin(), 0.0, turn.cos()) * 20.0;
    let (mut play, mut turn) = (Play::on_floor("side_scroll"), 0.2);
    play.stage.add(ColliderBuilder::cylinder(20.0, 19.4));
    play.set(
        "side_scroll",
        "wall",
        Spline::new((0..=20).map(|i| at(i as f32 * 0.15))).ok(),
    );
    play.run_with(10.0, |play| {
        turn += 0.2 / HZ;
        play.player.feet = at(turn);
    });
    assert!(
        play.view().pose.right().dot(at(turn + 1.571).normalize()) > 0.99
            && play.distance() > 8.0
            && play.sees_player()
    );
}

#[test]
fn the_platformer_preset_moves_among_its_cameras_and_pitfall_stays_above_the_fall() {
    let area = |z: f32| {
        Volume::cuboid(Pose::new([0.0, -10.0, z], Quat::IDENTITY), [9.0, 30.0, 6.0]).unwrap()
    };
    let zones = PlatformerZones::default()
        .with_lookout(area(-6.0), [6.0, 4.0, -6.0])
        .with_pit(area(-22.0));
    let mut rig = default_rig();
    zones
        .with_wall(
            area(-14.0),
            Spline::new([[0.0; 3], [0.0, 0.0, -30.0]]).unwrap(),
        )
        .add_to(&mut rig, "w")
        .unwrap();
    let (mut play, mut types) = (Play::with_rig(rig, "platformer"), Vec::new());
    play.velocity = Vec3::NEG_Z * 4.0;
    play.run_with(4.8, |play| {
        types.extend(
            play.cameras
                .rig()
                .camera(play.cameras.active())
                .map(|camera| camera.camera_type().name()),
        );
    });
    types.dedup();
    assert_eq!(
        types,
        [
            "platformer",
            "pan",
            "platformer",
            "side_scroll",
            "platformer",
            "pitfall"
        ]
    );
    let above = go(&mut play, [0.0, -8.0, 0.0], 1.0).pose;
    assert!(
        play.run(1.0).pose == above
            && above.forward().y < -0.9999
            && above.position.y > 6.0
            && play.sees_player()
    );
}

#[test]
fn first_person_is_at_the_eyes_looks_straight_up_and_can_bob_and_widen() {
    let mut play = Play::on_floor("first_person");
    play.stick(0.0, 1.0);
    assert!(go(&mut play, [0.0, 0.0, -4.0], 2.0).pose.forward().y > 0.99999);
    assert_under(play.offset().distance(Vec3::Y * 1.656), 1e-4);
    assert_eq!(
        (
            play.cameras.move_direction([0.0, 1.0]),
            play.cameras.fades().count()
        ),
        (Vec3::NEG_Z, 1)
    );
    play.set("first_person", "bob", 0.05);
    play.set("first_person", "speed_fov", 10.0);
    assert_near(
        go(&mut play, [0.0, 0.0, -12.0], 3.0)
            .lens
            .fov_y()
            .to_degrees(),
        70.0,
        0.01,
    );
    assert_near(
        play.views()
            .map(|view| view.pose.position.y)
            .fold(0.0, f32::max),
        1.706,
        0.002,
    );
}

#[test]
fn swing_leads_pulls_back_widens_and_rolls_into_the_arc() {
    let mut play = Play::new("swing");
    let fast = go(&mut play, [30.0, 0.0, 0.0], 3.0);
    assert!(play.on_screen(play.player.core(Vec3::Y)).x < -0.1 && play.offset().z > 7.0);
    assert_near(fast.lens.fov_y().to_degrees(), 75.0, 0.1);
    circle(&mut play, 3.0, |play| {
        play.cameras
            .set_angles(Horizon::default().angles_toward(play.velocity))
            .unwrap()
    });
    assert_over(play.view().pose.right().y, 0.07);
}

#[test]
fn chase_surges_lowers_looks_into_turns_and_ignores_a_spin() {
    let mut play = Play::new("chase");
    let resting = play.settle().pose.position.y;
    play.run_with(3.0, |play| play.velocity.z -= 10.0 / HZ);
    assert_over(play.distance(), 7.0);
    play.settle();
    assert!((play.distance() - 6.0).abs() < 0.1 && play.eye().y < resting - 0.7);
    play.run_with(2.9, |play| {
        play.velocity.z += 10.0 / HZ;
        play.player.facing = Quat::from_rotation_y(9.0 / HZ) * play.player.facing;
    });
    assert!(
        play.distance() < 5.0 && play.degrees().x.abs() < 1.0,
        "{} {}",
        play.distance(),
        play.degrees()
    );
    circle(&mut play, 4.0, |_| {});
    assert_over(play.on_screen(play.player.core(Vec3::Y)).x, 0.15);
}

#[test]
fn bumper_is_fixed_to_the_vehicle_and_widens() {
    let mut play = Play::new("bumper");
    circle(&mut play, 3.0, |_| {});
    let ahead = play.player.facing.normalize();
    assert_under(
        play.offset().distance(ahead + Vec3::Y * 0.6) + play.view().pose.forward().distance(ahead),
        1e-4,
    );
    assert_near(play.view().lens.fov_y().to_degrees(), 67.5, 0.1);
}

#[test]
fn top_down_has_a_dead_zone_looks_ahead_and_doubles_as_a_map() {
    let mut play = Play::new("top_down");
    play.set("top_down", "lead", 0.0);
    let still = play.settle().pose;
    play.player.feet.x = 0.4;
    assert!(
        play.settle().pose.position.distance(still.position) < 1e-3 && still.forward().y < -0.99999
    );
    play.set("top_down", "lead", 0.7);
    go(&mut play, [5.0, 0.0, 0.0], 4.0);
    let seen = play.on_screen(play.player.feet + Vec3::Y * 0.9);
    play.set("top_down", "map", true);
    assert!(play.run(0.1).lens.fov_y() == 0.0 && seen.x < -0.05);
    assert_under(play.on_screen(play.player.feet).distance(seen), 1e-3);
}

#[test]
fn isometric_turns_one_step_for_each_push_and_zooms() {
    let mut play = Play::new("isometric");
    for (stick, yaw) in [(1.0, -45.0), (0.0, -45.0), (0.5, -135.0)] {
        play.stick(stick, 0.0);
        play.run(2.0);
        assert_near(play.degrees().x, yaw, 0.01);
    }
    assert_near(
        notch(&mut play, 99.0).lens.half_extents(50.0).y,
        7.0 * 0.3,
        1e-3,
    );
}

#[test]
fn blends_between_perspective_and_orthographic_change_the_subjects_size_steadily() {
    let mut play = Play::new("follow");
    play.settle();
    play.ask(Request::new("isometric").with_blend(Blend::new(1.0)));
    let mut sizes = Vec::new();
    play.run_with(1.2, |play| {
        let (core, right) = (play.player.core(Vec3::Y), play.view().pose.right());
        sizes.push((play.on_screen(core + right) - play.on_screen(core)).x);
    });
    assert!(
        sizes
            .array_windows()
            .all(|[a, b]| (0.93..1.001).contains(&(b / a))),
        "{sizes:?}"
    );
}

#[test]
fn strategy_pans_zooms_to_the_cursor_rides_the_terrain_and_stays_in_bounds_or_near_the_party() {
    let mut play = Play::on_floor("strategy");
    play.stage.wall([30.0, 0.0, -50.0], [90.0, 6.0, 50.0]);
    play.set("strategy", "bounds_min", Some(Vec3::splat(-40.0)));
    play.set("strategy", "bounds_max", Some(Vec3::splat(40.0)));
    let ground = play.settle().pose.position.y;
    play.look.cursor = Vec2::new(0.5, -0.4);
    let mark = play
        .cameras
        .aim(&play.stage.world(), play.look.cursor)
        .point;
    notch(&mut play, 4.0);
    assert_under(play.on_screen(mark).distance(play.look.cursor), 0.005);
    notch(&mut play, -4.0);
    play.look.fly = Vec3::X;
    assert_under(
        play.settle()
            .pose
            .position
            .truncate()
            .distance(Vec2::new(40.0, ground + 6.0)),
        0.05,
    );
    play.set("strategy", "tether", 10.0);
    assert_near(play.settle().pose.position.x, 10.0, 0.05);
}

#[test]
fn group_keeps_weighted_subjects_on_screen_by_moving_and_then_zooming() {
    for (spread, widened) in [(8.0, false), (30.0, true)] {
        let mut play = Play::new("group");
        play.others = [[spread, 0.0, -3.0], [-spread, 0.0, 2.0], [500.0, 0.0, 0.0]]
            .iter()
            .zip(2..)
            .map(|(feet, id)| Subject::new(id, *feet).with_role(Role::Actor))
            .collect();
        (play.others[0].weight, play.others[2].weight) = (1.3, 0.0);
        let view = play.settle();
        assert!(
            play.others[..2]
                .iter()
                .all(|other| view.frustum().contains(other.feet))
                && view.pose.position.x > 0.5
        );
        assert_eq!(view.lens.fov_y().to_degrees() > 61.0, widened);
    }
    let mut empty = Play::new("group");
    empty.player.weight = 0.0;
    empty.settle();
    assert!(empty.sees_player());
}

#[test]
fn replay_films_the_past_from_other_angles_with_slow_motion_pause_and_scrubbing() {
    let mut play = Play::new("follow");
    go(&mut play, [2.0, 0.0, 0.0], 30.0);
    (play.velocity, play.request) = (Vec3::ZERO, Some("replay".into()));
    play.step(0.0);
    for (speed, phase, seconds, ago) in [
        (1.0, None, 2.5, 3.5),
        (0.25, None, 2.0, 3.0),
        (0.0, None, 1.0, 3.0),
        (1.0, Some(0.75), 1.0, 1.5),
    ] {
        play.set("replay", "speed", speed);
        play.request.as_mut().unwrap().phase = phase;
        play.run(seconds);
        assert_near(play.cameras.replay_time().unwrap(), ago, 1e-3);
        assert_under(
            play.on_screen([60.0 - 2.0 * ago, 1.45, 0.0]).length(),
            0.002,
        );
    }
    assert_eq!(play.cuts(), 3);
    let yaw = play.cameras.angles().yaw;
    play.stick(0.5, 0.0);
    play.run(1.0);
    assert_near(
        wrap_angle(play.cameras.angles().yaw - yaw).to_degrees(),
        -90.0,
        0.01,
    );
    play.ask("follow");
    assert!(play.step(0.1).cut && play.cameras.replay_time().is_none());
}

fn locked_on(feet: [f32; 3], height: f32) -> Play {
    let mut play = Play::on_floor("follow");
    play.others = vec![
        Subject::new(2, feet)
            .with_role(Role::Target)
            .with_size(height, 1.0),
        Subject::new(3, [-6.0, 0.0, -2.0]).with_role(Role::Target),
    ];
    play.ask(Request::new("lock_on").with_target(2));
    play.settle();
    play
}

#[test]
fn lock_on_frames_both_whatever_their_sizes_and_moves_smoothly_between_targets() {
    for (feet, height) in [
        ([5.0, 0.0, -2.0], 1.8),
        ([0.0, 0.0, 30.0], 0.3),
        ([0.0, 0.0, -5.0], 6.0),
    ] {
        let mut play = locked_on(feet, height);
        let ends = [
            Vec3::ZERO,
            Vec3::Y * 1.8,
            Vec3::from(feet),
            Vec3::from(feet) + Vec3::Y * height,
        ];
        assert!(
            ends.iter().all(|end| play.view().frustum().contains(*end)),
            "{feet:?}"
        );
        play.ask(Request::new("lock_on").with_target(3));
        assert!(
            play.run(1.0).frustum().contains(play.others[1].feet)
                && play.worst_jolt() < JOLT
                && play.cuts() == 0
        );
    }
}

#[test]
fn lock_on_keeps_its_pitch_and_turn_rate_bounded_as_a_boss_leaps_overhead() {
    for leap in [0.0, 6.0] {
        let (mut play, mut time) = (locked_on([0.0, 0.0, -1.0], 8.0), 0f32);
        assert!(play.view().frustum().contains([0.0, 8.0, -1.0]) && play.sees_player());
        play.run_with(4.0, |play| {
            time = (time + 1.0 / HZ).min(1.0);
            play.others[0].feet =
                Vec3::new(0.0, 4.0 * leap * time * (1.0 - time), 4.0 * time - 1.0);
            assert!((-35.1..12.1).contains(&play.degrees().y));
        });
        assert!(
            play.history
                .array_windows()
                .all(|[a, b]| degrees_between(&a.1.pose, &b.1.pose) * HZ < 205.0)
        );
        assert!(
            play.view().pose.forward().z > 0.9
                && play.worst_roll() < 0.01
                && play.worst_jolt() < JOLT
        );
    }
}

#[test]
fn chase_ignores_a_slow_spin_on_a_fixed_step_and_stays_behind_in_reverse() {
    let mut play = Play::new("chase");
    go(&mut play, [0.0, 0.0, -3.0], 1.0);
    for frame in 0..288 {
        play.player.facing = Horizon::default().heading(9.0 * (frame * 50 / 144) as f32 / 50.0);
        play.step(1.0 / 144.0);
        assert_under(play.degrees().x, 10.0);
    }
    let mut play = Play::new("chase");
    go(&mut play, [0.0, 0.0, 12.0], 3.0);
    assert_under(play.degrees().x, 0.01);
}

#[test]
fn group_keeps_a_running_pair_in_frame_past_a_pillar_between_them() {
    let mut play = Play::on_floor("group");
    play.stage.wall([6.0, 0.0, -41.0], [8.0, 2.5, -39.0]);
    play.others
        .push(Subject::new(2, [14.0, 0.0, 0.0]).with_role(Role::Actor));
    play.velocity = Vec3::new(0.0, 0.0, -10.0);
    play.run_with(7.0, |play| {
        assert!(
            play.history.is_empty()
                || (play.sees_player() && play.view().frustum().contains(play.others[0].feet))
        );
        play.others[0].feet += play.velocity / HZ;
    });
    assert_under(play.worst_pop(), 3.0);
}

#[test]
fn strategy_climbs_a_cliff_that_is_taller_than_its_zoom() {
    let mut play = Play::on_floor("strategy");
    play.stage.wall([10.0, 0.0, -150.0], [190.0, 25.0, 150.0]);
    notch(&mut play, 99.0);
    play.look.fly = Vec3::X;
    assert_over(play.settle().pose.position.y, 29.0);
}

#[test]
fn replay_does_not_pop_along_a_colonnade() {
    let mut play = Play::on_floor("follow");
    for i in 0..12 {
        play.stage
            .add(ColliderBuilder::cylinder(4.0, 0.4).translation(Vec3::new(
                2.0,
                4.0,
                -3.0 * i as f32,
            )));
    }
    play.set("replay", "shot_length", 0.0);
    go(&mut play, [0.0, 0.0, -4.0], 7.0);
    (play.velocity, play.request) = (Vec3::ZERO, Some("replay".into()));
    play.history.clear();
    play.run(5.0);
    assert!(
        play.cuts() == 0
            && play.worst_pop() < POP
            && play.views().any(|view| view.pose.position.x < 2.0)
    );
}
