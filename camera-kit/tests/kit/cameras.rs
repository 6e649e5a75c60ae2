//! What sets each stock camera apart.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use crate::support::*;

#[test]
fn follow_rests_four_metres_behind_the_subject() {
    let mut play = Play::on_floor("follow");
    play.player.facing = Vec3::X;
    play.settle();
    assert_near(play.distance(), 4.0, 0.05);
    assert_under(play.degrees().distance(Vec2::new(-90.0, -15.0)), 1e-3);
}

#[test]
fn follow_takes_its_eye_and_target_from_the_two_splines() {
    let mut play = Play::new("follow");
    play.set(
        "follow",
        "eye_spline",
        Curve::new(&[[-60.0, 2.0], [30.0, 0.5]]).unwrap(),
    );
    play.set(
        "follow",
        "target_spline",
        Curve::new(&[[-60.0, 0.5], [30.0, 1.5]]).unwrap(),
    );
    for (pitch, distance, height) in [(-60.0, 8.0, 0.9), (-15.0, 5.0, 1.8), (30.0, 2.0, 2.7)] {
        play.cameras
            .set_angles(Angles::from_degrees(40.0, pitch))
            .unwrap();
        let view = play.run(0.1);
        assert_under(
            view.pose
                .to_world(Vec3::NEG_Z * distance)
                .distance(Vec3::Y * height),
            1e-4,
        );
    }
}

#[test]
fn follow_turns_after_the_subject_in_traversal_and_never_in_combat() {
    let [traversal, combat] = [Mode::Traversal, Mode::Combat].map(|mode| {
        let mut play = Play::new("follow");
        (play.mode, play.velocity) = (mode, Vec3::X * 5.0);
        play.settle();
        (
            play.degrees().x,
            -play.view().pose.to_local(play.player.feet).x,
        )
    });
    assert_near(traversal.0, -90.0, 1.0);
    assert_eq!(combat.0, 0.0);
}

#[test]
fn follow_is_tighter_in_combat_and_never_overshoots() {
    let [traversal, combat] = [Mode::Traversal, Mode::Combat].map(|mode| {
        let mut play = Play::new("follow");
        play.set("follow", "lead", 0.0);
        play.set("follow", "dead_zone", 0.0);
        play.mode = mode;
        let resting = play.settle().pose.position.z;
        play.velocity = Vec3::NEG_Z * 5.0;
        play.settle();
        let lag = play.offset().z - resting;
        play.velocity = Vec3::ZERO;
        play.run_with(2.0, |play| assert_over(play.offset().z, resting - 1e-4));
        lag
    });
    assert_near(traversal, 5.0 * 0.07, 0.01);
    assert_near(combat, 5.0 * 0.04, 0.01);
}

#[test]
fn follow_waits_after_the_player_lets_go_before_it_turns() {
    let mut play = Play::new("follow");
    play.velocity = Vec3::X * 5.0;
    play.stick(0.0, 0.01);
    play.run(1.0);
    play.stick(0.0, 0.0);
    play.run(0.45);
    assert_eq!(play.degrees().x, 0.0);
    play.run(1.5);
    assert!(play.degrees().x < -20.0);
}

#[test]
fn follow_turns_toward_free_space_only_while_the_subject_moves() {
    let yaw_after = |speed: f32| {
        let mut play = Play::on_floor("follow");
        play.stage.wall([0.5, 0.0, -50.0], [1.0, 9.0, 50.0]);
        play.velocity = Vec3::NEG_Z * speed;
        play.run(3.0);
        play.degrees().x
    };
    assert_eq!(yaw_after(0.0), 0.0);
    assert!(
        yaw_after(5.0) < -5.0,
        "the eye swings away from a wall on its right"
    );
}

#[test]
fn follow_pitches_down_less_under_a_low_ceiling() {
    let mut play = Play::on_floor("follow");
    play.stage.wall([-9.0, 2.2, -50.0], [9.0, 3.0, 50.0]);
    play.velocity = Vec3::NEG_Z * 5.0;
    play.settle();
    assert_over(play.degrees().y, -11.0);
}

#[test]
fn follow_pitches_with_slopes() {
    for climb in [2.0, -2.0] {
        let mut play = Play::new("follow");
        (play.velocity, play.player.grounded) = (Vec3::new(0.0, climb, -4.0), Some(true));
        play.settle();
        assert_over((play.degrees().y + 15.0) * climb.signum(), 8.0);
    }
}

#[test]
fn follow_turns_to_a_preferred_angle() {
    let mut play = Play::new("follow");
    play.settle();
    for (setting, value) in [
        ("preferred_yaw", 150.0),
        ("preferred_pitch", 10.0),
        ("preferred_weight", 1.0),
    ] {
        play.cameras
            .set_override("vista", Override::new("follow", setting, value))
            .unwrap();
    }
    play.run(6.0);
    assert_under(play.degrees().distance(Vec2::new(150.0, 10.0)), 0.1);
    assert_under(play.worst_jolt(), 30.0);
}

#[test]
fn follow_does_not_bob_with_a_jump_but_goes_with_a_fall() {
    for tells_of_the_ground in [true, false] {
        let mut play = Play::on_floor("follow");
        let resting = play.settle().pose.position.y;
        for frame in 1..=60 {
            let phase = (frame as f32 / 42.0).min(1.0);
            play.player.feet.y = 4.0 * phase * (1.0 - phase);
            play.player.grounded = tells_of_the_ground.then_some(phase == 1.0);
            assert_near(
                play.step(1.0 / HZ).pose.position.y,
                resting,
                if tells_of_the_ground { 1e-4 } else { 0.2 },
            );
        }
    }
    let mut play = Play::new("follow");
    play.player.grounded = Some(false);
    play.settle();
    play.run_with(3.0, |play| {
        play.velocity.y -= 20.0 / HZ;
        assert!(play.sees_player());
    });
}

#[test]
fn follow_irons_out_stairs() {
    let worst_pop = |camera: &str| {
        let mut play = Play::new(camera);
        play.player.grounded = Some(true);
        play.velocity = Vec3::NEG_Z * 3.0;
        play.settle();
        let start = play.player.feet.z;
        play.run_with(3.0, |play| {
            play.player.feet.y = 0.2 * ((start - play.player.feet.z) / 0.3).floor()
        });
        play.worst_pop()
    };
    assert_under(worst_pop("follow"), 0.5);
    assert_over(worst_pop("stick"), 10.0);
}

#[test]
fn follow_has_a_dead_zone_and_leads_the_subject() {
    let mut play = Play::new("follow");
    play.set("follow", "dead_zone", 0.5);
    play.set("follow", "lead", 0.0);
    play.mode = Mode::Combat;
    let resting = play.settle().pose.position;
    play.player.feet.x = 0.4;
    assert_under(play.settle().pose.position.distance(resting), 1e-3);

    play.set("follow", "lead", 0.5);
    play.velocity = Vec3::X * 3.0;
    play.settle();
    assert_near(play.offset().x, 3.0 * (0.5 - 0.04) - 0.5, 0.05);
}

#[test]
fn follow_zooms_within_limits_and_remembers_it() {
    let mut play = Play::new("follow");
    for (notches, distance) in [(-50.0, 8.0), (50.0, 1.6)] {
        play.look.zoom = notches;
        play.step(1.0 / HZ);
        play.look.zoom = 0.0;
        for request in [
            Request::new("aim"),
            Request::new("follow").with_take(1),
            Request::new("follow").with_take(2),
        ] {
            play.ask(request);
            play.run(1.0);
        }
        play.ask("follow");
        play.settle();
        assert_near(play.distance(), distance, 0.06);
    }
}

#[test]
fn follow_recentres_on_request_even_in_combat_and_by_itself_if_set_to() {
    let mut play = Play::new("follow");
    play.mode = Mode::Combat;
    play.settle();
    (play.player.facing, play.look.recentre) = (Vec3::NEG_X, true);
    play.step(1.0 / HZ);
    play.look.recentre = false;
    play.run(1.5);
    assert_near(play.degrees().x, 90.0, 0.05);

    (play.player.facing, play.mode) = (Vec3::NEG_Z, Mode::Traversal);
    play.settle();
    assert_near(play.degrees().x, 90.0, 0.05);
    play.set("follow", "idle_recentre", 2.0);
    play.settle();
    assert_near(play.degrees().x, 0.0, 0.1);
}

#[test]
fn follow_pulls_back_to_keep_a_threat_in_frame_without_turning() {
    let threat = Subject::new(2, [5.5, 0.0, 0.0]).with_role(Role::Target);
    let mut play = Play::new("follow");
    (play.others, play.mode) = (vec![threat], Mode::Combat);
    assert!(!play.settle().frustum().contains(threat.core(Vec3::Y)));
    play.set("follow", "threat_pull_back", 4.0);
    assert!(play.settle().frustum().contains(threat.core(Vec3::Y)));
    assert_eq!(play.degrees().x, 0.0);
}

#[test]
fn aim_slides_along_the_line_from_far_to_close() {
    let (far, close) = (Vec3::new(0.55, 0.08, 1.6), Vec3::new(0.1, 0.08, 0.1));
    for wall in [9.0, 1.4, 0.9, 0.5] {
        let mut play = Play::on_floor("aim");
        play.stage.wall([-9.0, 0.0, wall], [9.0, 9.0, 10.0]);
        let view = play.settle();
        let offset = view.pose.position - Vec3::Y * 0.86 * 1.8;
        assert_near(offset.z, f32::min(wall - 0.2, far.z), 0.01);
        assert_under(
            offset.distance(close.lerp(far, (offset.z - close.z) / (far.z - close.z))),
            1e-4,
        );
        assert_eq!(view.pose.forward(), Vec3::NEG_Z);
    }
}

#[test]
fn aim_swaps_shoulders_and_zooms_without_losing_its_mark() {
    let mut play = Play::on_floor("aim");
    play.stage.wall([-9.0, 0.0, -7.0], [9.0, 9.0, -6.0]);
    play.settle();
    let mark = play.cameras.aim(&play.stage.world(), [0.0, 0.0]).point;
    play.set("aim", "left_shoulder", true);
    play.cameras
        .set_override("scope", Override::new("aim", "zoom", 2.0))
        .unwrap();
    play.run_with(1.5, |play| {
        assert_under(play.view().world_to_screen(mark).unwrap().length(), 0.002)
    });
    assert!(play.eye().x < -0.5);
    assert_near(play.view().lens.fov_y().to_degrees(), 32.2, 0.01);
}

#[test]
fn spring_arm_snaps_in_and_eases_out() {
    let mut play = Play::on_floor("spring_arm");
    play.settle();
    let wall = play.stage.wall([-9.0, 0.0, 1.0], [9.0, 9.0, 9.0]);
    let short = play.step(1.0 / HZ);
    assert_near(play.cameras.gameplay_view().pose.position.z, 0.8, 1e-3);
    assert!(
        short.pose.position.z < 1.0 && play.cameras.layers().all(|layer| layer.obstacle.is_some())
    );
    play.stage.shift(wall, Vec3::Z * 50.0);
    let full = 4.0 * 15f32.to_radians().cos();
    assert_near(
        play.run(0.4).pose.position.z,
        full - (full - 0.8) / std::f32::consts::E,
        0.01,
    );
}

#[test]
fn no_clip_is_follow_with_no_walls() {
    let [free, walled] = [("follow", false), ("no_clip", true)].map(|(camera, walled)| {
        let mut play = Play::new(camera);
        if walled {
            play.stage.wall([-9.0, 0.0, 1.0], [9.0, 9.0, 2.0]);
        }
        (play.velocity, play.player.grounded) = (Vec3::X * 2.0, Some(true));
        play.run(2.0).pose
    });
    assert_under(free.position.distance(walled.position), 1e-4);
}

#[test]
fn stick_is_rigid() {
    let mut play = Play::new("stick");
    let offset = play.step(0.0).pose.position;
    for feet in [[1.0, 0.0, 0.0], [1.0, 2.0, -1.0], [-1.0, 0.0, 0.5]] {
        play.player.feet = feet.into();
        play.step(1.0 / HZ);
        assert_under(play.offset().distance(offset), 1e-5);
    }
}

#[test]
fn fly_goes_where_it_looks_and_through_walls() {
    let mut play = Play::on_floor("fly");
    play.stage.wall([-9.0, 0.0, -3.0], [9.0, 9.0, -2.0]);
    let start = play.run(0.1).pose;
    play.look.fly = Vec3::NEG_Z;
    play.run(2.0);
    play.look.fly = Vec3::ZERO;
    assert_under(
        play.run(2.0)
            .pose
            .position
            .distance(start.to_world(Vec3::NEG_Z * 16.0)),
        0.01,
    );
}
