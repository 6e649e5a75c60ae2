//! What the game gives the cameras to steer by, and what it reads back.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use crate::support::*;

/// The degrees of yaw and pitch that one second of this input turns by.
fn turn(hz: f32, settings: &[(&str, Value)], zoom: f32, look: impl Fn(f32) -> LookInput) -> Vec2 {
    let mut play = Play::new("aim");
    for (name, value) in [("yaw_rate", 40.0.into()), ("pitch_rate", 20.0.into())]
        .iter()
        .chain(settings)
    {
        let in_rig = play
            .cameras
            .edit_rig(|rig| rig.look_mut().set(*name, value.clone()));
        in_rig
            .or_else(|_| play.cameras.comfort_mut().set(*name, value.clone()))
            .unwrap();
    }
    play.set("aim", "zoom", zoom);
    play.step(0.0);
    play.look = look(1.0 / hz);
    play.run_at(hz, 1.0);
    play.degrees()
}

#[test]
fn the_stick_has_a_dead_zone_a_response_curve_and_acceleration() {
    let cases: [(&[_], [f32; 2], [f32; 2]); 7] = [
        (&[], [1.0, 0.0], [-40.0, 0.0]),
        (&[], [0.0, 1.0], [0.0, 20.0]),
        (&[], [0.1, 0.1], [0.0, 0.0]),
        (&[("dead_zone", 0.2.into())], [-0.6, 0.0], [20.0, 0.0]),
        (
            &[("dead_zone", 0.0.into()), ("response", 2.0.into())],
            [0.5, 0.0],
            [-10.0, 0.0],
        ),
        (&[("acceleration", 3.0.into())], [1.0, 0.0], [-100.0, 0.0]),
        (
            &[("invert_x", true.into()), ("invert_y", true.into())],
            [0.6, 0.8],
            [24.0, -16.0],
        ),
    ];
    for (settings, stick, degrees) in cases {
        for hz in [30.0, 240.0] {
            assert_under(
                turn(hz, settings, 1.0, |_| LookInput::from_stick(stick)).distance(degrees.into()),
                0.01,
            );
        }
    }
}

#[test]
fn the_mouse_turns_by_its_counts_at_any_rate_and_less_when_zoomed() {
    for (hz, zoom, degrees) in [
        (30.0, 1.0, -60.0),
        (240.0, 1.0, -60.0),
        (60.0, 4.0, -15.0),
        (60.0, 0.7, -60.0),
    ] {
        assert_near(
            turn(hz, &[], zoom, |dt| LookInput::from_mouse([500.0 * dt, 0.0])).x,
            degrees,
            0.01,
        );
    }
}

#[test]
fn the_default_rig_turns_180_degrees_a_second_in_proportion() {
    for_each(&FOLLOWING, |camera| {
        let mut play = Play::new(camera);
        play.step(0.0);
        play.stick(0.4, 0.0);
        play.run(1.0);
        assert_near(play.degrees().x, -72.0, 0.01);
    });
}

#[test]
fn the_game_can_set_add_to_limit_and_own_the_angles() {
    for_each(&FOLLOWING, |camera| {
        let mut play = Play::new(camera);
        let expect = |play: &mut Play, seconds: f32, degrees: [f32; 2]| {
            play.run(seconds);
            assert_under(play.degrees().distance(degrees.into()), 0.01);
        };
        play.cameras
            .set_angles(Angles::from_degrees(170.0, 20.0))
            .unwrap();
        expect(&mut play, 0.1, [170.0, 20.0]);
        play.cameras
            .add_angles(Angles::from_degrees(20.0, -5.0))
            .unwrap();
        expect(&mut play, 0.1, [-170.0, 15.0]);
        play.cameras.limit_angles(
            AngleLimits::default()
                .with_yaw(180f32.to_radians(), 30f32.to_radians())
                .with_pitch(-0.1..=0.0),
        );
        play.stick(1.0, 1.0);
        expect(&mut play, 2.0, [150.0, 0.0]);

        play.cameras.limit_angles(AngleLimits::default());
        (play.look, play.velocity) = (LookInput::default(), Vec3::X * 5.0);
        play.run_with(3.0, |play| {
            play.cameras
                .set_angles(Angles::from_degrees(10.0, -30.0))
                .unwrap()
        });
        expect(&mut play, 0.0, [10.0, -30.0]);
    });
}

#[test]
fn the_move_stick_is_relative_to_the_view_and_level() {
    let mut play = Play::new("follow");
    play.cameras
        .set_angles(Angles::from_degrees(90.0, -60.0))
        .unwrap();
    play.step(0.1);
    for (stick, direction) in [
        ([0.0, 1.0], [-1.0, 0.0, 0.0]),
        ([0.5, 0.0], [0.0, 0.0, -0.5]),
        ([3.0, -4.0], [0.8, 0.0, -0.6]),
    ] {
        assert_under(
            play.cameras
                .move_direction(stick)
                .distance(direction.into()),
            1e-5,
        );
    }
}

#[test]
fn the_aim_query_skips_what_is_behind_the_subject_and_knows_when_the_muzzle_is_blocked() {
    let mut play = Play::on_floor("aim");
    play.stage.character(PLAYER, [0.0; 3]);
    play.stage.character(5, [0.55, 0.0, 0.9]);
    play.stage
        .camera_blocker([-9.0, 0.0, -5.0], [9.0, 9.0, -4.0]);
    play.stage.character(6, [0.55, 0.0, -10.0]);
    play.player.muzzle = Some(Vec3::new(0.1, 1.0, -0.3));
    play.settle();
    let aim = play.cameras.aim(&play.stage.world(), [0.0, 0.0]);
    assert_eq!(
        (aim.hit.map(|hit| (hit.id, hit.surface)), aim.blocked),
        (Some((6, Surface::SeeThrough)), None)
    );
    assert_near(aim.ray.origin.z, 0.0, 1e-5);
    assert_near(aim.point.z, -9.65, 1e-3);

    let low = play.cameras.aim(&play.stage.world(), [0.3, -0.6]);
    assert_near(low.point.y, 0.0, 1e-3);
    assert_under(
        play.view()
            .world_to_screen(low.point)
            .unwrap()
            .distance(Vec2::new(0.3, -0.6)),
        1e-4,
    );
    assert_eq!(
        (
            low.blocked,
            play.cameras.aim(&play.stage.world(), [0.0, 0.5]).hit
        ),
        (None, None)
    );

    play.stage.wall([-9.0, 0.0, -1.2], [9.0, 1.2, -1.0]);
    let over_cover = play.cameras.aim(&play.stage.world(), [0.0, 0.0]);
    assert_eq!(over_cover.hit, aim.hit);
    assert_near(over_cover.blocked.unwrap().distance, 0.7, 0.01);
}

/// A pixel at 1080p, as a share of the screen's half height.
const PIXEL: f32 = 1.0 / 540.0;

#[test]
fn the_point_at_the_centre_stays_there_through_blends_between_steered_cameras() {
    for (from, to) in FOLLOWING
        .into_iter()
        .flat_map(|from| FOLLOWING.map(|to| (from, to)))
    {
        for (wall, pitch) in [(-2.5, -5.0), (-30.0, 10.0), (-30.0, -30.0)] {
            let mut play = Play::on_floor(from);
            play.stage
                .wall([-90.0, 0.0, wall - 1.0], [90.0, 90.0, wall]);
            play.cameras
                .set_angles(Angles::from_degrees(20.0, pitch))
                .unwrap();
            play.settle();
            let mark = play.cameras.aim(&play.stage.world(), [0.0, 0.0]).point;
            // In, out before it has arrived, in again, and out from rest.
            for (camera, seconds) in [(to, 0.1), (from, 0.1), (to, 1.0), (from, 1.0)] {
                play.ask(camera);
                play.run(seconds);
            }
            let off = play.views().map(|view| {
                (view.world_to_screen(mark).unwrap() * Vec2::new(16.0 / 9.0, 1.0)).length()
            });
            let worst = off.fold(0.0, f32::max);
            assert!(
                worst < PIXEL,
                "{from} to {to}, wall {wall}, pitch {pitch}: {} pixels",
                worst / PIXEL
            );
        }
    }
}

#[test]
fn it_stays_there_from_follow_through_a_peek_from_cover_to_aim_on_the_same_side() {
    let mut play = Play::on_floor("follow");
    play.stage.wall([-0.3, 0.0, -0.9], [9.0, 1.1, -0.5]);
    play.stage.wall([-90.0, 0.0, -13.0], [90.0, 90.0, -12.0]);
    play.cameras
        .set_angles(Angles::from_degrees(10.0, -4.0))
        .unwrap();
    play.settle();
    let mark = play.cameras.aim(&play.stage.world(), [0.0, 0.0]).point;
    for camera in ["cover", "aim", "cover", "follow"] {
        play.ask(camera);
        play.run_with(1.0, |play| {
            assert_under(
                (play.on_screen(mark) * Vec2::new(16.0 / 9.0, 1.0)).length(),
                PIXEL,
            )
        });
        assert!(
            camera == "follow" || play.view().pose.to_local(play.player.feet).x > 0.5,
            "{camera} is on the open side"
        );
    }
}

#[test]
fn it_also_stays_there_between_cameras_that_know_nothing_of_each_other() {
    let statue = [3.0, 2.0, -8.0];
    let mut play = Play::new("near");
    play.place("near", [1.0, 1.0, -5.0], statue);
    play.place("far", [15.0, 9.0, 0.0], statue);
    play.settle();
    play.ask(Request::new("far").with_blend(Blend::new(2.0)));
    play.run_with(2.5, |play| {
        assert_under(play.view().world_to_screen(statue).unwrap().length(), PIXEL)
    });
}

#[test]
fn aiming_again_before_aim_has_faded_out_keeps_the_new_direction() {
    let mut play = Play::new("aim");
    play.settle();
    play.ask("follow");
    (play.player.facing, play.look.recentre) = (Vec3::X, true);
    play.step(1.0 / HZ);
    play.look.recentre = false;
    play.set("follow", "recentre_time", 0.02);
    play.run(0.3);
    let turned = play.degrees().x;
    play.ask("aim");
    play.run(1.0);
    assert_near(play.degrees().x, turned, 2.0);
}

#[test]
fn the_centre_is_held_when_aim_starts_against_a_wall() {
    let mut play = Play::on_floor("follow");
    play.stage.wall([-9.0, 0.0, 0.8], [9.0, 9.0, 1.0]);
    play.stage.wall([-9.0, 0.0, -4.0], [9.0, 9.0, -3.0]);
    play.settle();
    let mark = play.cameras.aim(&play.stage.world(), [0.0, 0.0]).point;
    play.ask("aim");
    assert_under(
        play.run(1.0).world_to_screen(mark).unwrap().length(),
        2.0 * PIXEL,
    );
}

#[test]
fn new_limits_ease_in_and_a_game_that_turns_the_view_lets_go_of_a_held_heading() {
    let mut play = Play::new("follow");
    play.settle();
    play.cameras.move_direction([0.0, 1.0]);
    play.cameras.warp(PLAYER);
    play.cameras
        .limit_angles(AngleLimits::default().with_yaw(2.0, 0.5));
    play.run(2.0);
    assert_near(play.cameras.angles().yaw, 1.5, 1e-3);
    assert_under(play.worst_pop(), POP);
    assert_eq!(play.cameras.move_direction([0.0, 1.0]), Vec3::NEG_Z);
    play.cameras.add_angles(Angles::new(0.1, 0.0)).unwrap();
    play.step(1.0 / HZ);
    assert_under(
        play.cameras
            .move_direction([0.0, 1.0])
            .distance(Horizon::default().heading(1.6)),
        1e-3,
    );
}

#[test]
fn what_the_builders_give_takes_effect() {
    let (mut play, head, muzzle) = (
        Play::new("first_person"),
        Vec3::new(0.0, 1.2, 0.0),
        Vec3::new(0.3, 1.0, -0.4),
    );
    play.player = play
        .player
        .with_head(head)
        .with_muzzle(muzzle)
        .with_grounded(true);
    let brief = Zone::new(Trigger::Script).with_duration(0.5);
    play.cameras
        .edit_rig(|rig| rig.add_zone("brief", brief))
        .unwrap();
    play.cameras.fire_zone("brief").unwrap();
    let zones =
        [0.2, 1.0].map(|seconds| (play.run(seconds), play.cameras.zones_in_effect().count()).1);
    assert_eq!((zones, play.player.grounded), ([1, 0], Some(true)));
    assert_near(play.eye().y, head.y, 0.02);
    assert_eq!(play.cameras.aim(&EmptyWorld, [0.0, 0.0]).muzzle, muzzle);

    play.look = LookInput::default().with_mouse([100.0, 0.0]);
    play.step(1.0 / HZ);
    assert_near(play.degrees().x, -12.0, 0.01);
    assert_eq!(director::Cue::new("scene"), "scene".into());
}
