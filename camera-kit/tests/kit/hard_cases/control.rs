use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

#[test]
fn with_assists_off_and_no_input_the_view_never_turns() {
    // The rest are there to aim by themselves.
    for_each(
        &all_but(&[
            &SHOTS,
            &[
                "spline", "edge", "death", "melee", "pan", "pivot", "swing", "chase", "bumper",
                "lock_on",
            ],
        ]),
        |camera| {
            let mut play = Play::on_floor(camera);
            play.assists_off();
            play.stage.wall([-9.0, 0.0, 4.0], [9.0, 9.0, 5.0]);
            if ["follow", "no_clip"].contains(&camera) {
                play.set(camera, "preferred_weight", 0.5);
                play.set(camera, "preferred_yaw", 90.0);
                play.set(camera, "idle_recentre", 0.1);
            }
            let (first, mut time) = (play.step(0.0).pose.rotation, 0.0f32);
            play.run_with(10.0, |play| {
                time += 1.0 / HZ;
                play.player.feet =
                    Vec3::new(3.0 * time.sin(), time.sin().abs(), 3.0 - 3.0 * time.cos());
                play.player.feet.z = play.player.feet.z.min(3.5);
                play.player.facing = Vec3::new(time.cos(), 0.0, time.sin());
            });
            assert!(play.views().all(|view| view.pose.rotation == first));
        },
    );
}

#[test]
fn a_cut_that_reverses_the_view_keeps_the_heading_until_the_stick_moves() {
    for release in [[0.0, 0.0], [1.0, 0.0]] {
        let mut play = Play::new("follow");
        play.place("ahead", [0.0, 2.0, -20.0], [0.0, 1.0, 0.0]);
        play.settle();
        assert_under(
            play.cameras
                .move_direction([0.0, 1.0])
                .distance(Vec3::NEG_Z),
            1e-5,
        );
        play.ask(Request::new("ahead").with_blend(Blend::CUT));
        play.run_with(1.0, |play| {
            assert_under(
                play.cameras
                    .move_direction([0.02, 0.98])
                    .distance(Vec3::NEG_Z),
                0.03,
            )
        });
        play.cameras.move_direction(release);
        assert_under(
            play.cameras.move_direction([0.0, 1.0]).distance(Vec3::Z),
            1e-5,
        );
    }
}

#[test]
fn a_cut_scene_plays_though_aim_is_held() {
    let mut play = Play::new("aim");
    play.settle();
    play.cameras
        .request_persistent(
            "intro",
            Request::new("stick").with_priority(Tier::Cinematic, i32::MIN),
        )
        .unwrap();
    let playing = play.run(1.0);
    assert_eq!(play.cameras.active(), "stick");
    play.stick(1.0, 1.0);
    assert_eq!(play.run(1.0), playing, "look input is muted");
    play.cameras.abandon_request("intro").unwrap();
    play.run(1.0);
    assert_eq!(play.cameras.active(), "aim");
}
