//! Who turns the view and steers the character: the player, the camera or a cut-scene.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

#[test]
fn with_assists_off_and_no_input_the_view_never_turns() {
    let optional_assists = [
        ("preferred_weight", 0.5),
        ("preferred_yaw", 90.0),
        ("idle_recentre", 0.1),
    ];
    for_every_type(exemptions::ASSISTS_OFF, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.assists_off();
        play.stage.wall([-9.0, 0.0, 4.0], [9.0, 9.0, 5.0]);
        for (setting, value) in optional_assists {
            if play.has_setting(trial.camera, setting) {
                play.set(trial.camera, setting, value);
            }
        }
        let first = play.step(0.0).pose;

        // The player hops around a circle that the wall flattens.
        let mut time = 0.0f32;
        play.run_with(10.0, |play| {
            time += 1.0 / HZ;
            let z = (3.0 - 3.0 * time.cos()).min(3.5);
            play.player.feet = Vec3::new(3.0 * time.sin(), time.sin().abs(), z);
            play.player.facing = Vec3::new(time.cos(), 0.0, time.sin());
        });
        let never_turns = play
            .views()
            .all(|view| view.pose.rotation == first.rotation);
        trial.expect("never turns", never_turns);
    });
}

#[test]
fn a_cut_that_reverses_the_view_keeps_the_heading_until_the_stick_moves() {
    const FORWARD: [f32; 2] = [0.0, 1.0];
    const NEARLY_FORWARD: [f32; 2] = [0.02, 0.98];
    const RELEASED: [f32; 2] = [0.0, 0.0];
    const RIGHT: [f32; 2] = [1.0, 0.0];
    for moved_stick in [RELEASED, RIGHT] {
        let mut play = Play::new("follow");
        play.place("ahead", [0.0, 2.0, -20.0], [0.0, 1.0, 0.0]);
        play.settle();
        let before_cut = play.cameras.move_direction(FORWARD);
        assert_under(before_cut.distance(Vec3::NEG_Z), 1e-5);

        play.ask(Request::new("ahead").with_blend(Blend::CUT));
        play.run_with(1.0, |play| {
            let held = play.cameras.move_direction(NEARLY_FORWARD);
            assert_under(held.distance(Vec3::NEG_Z), 0.03);
        });

        play.cameras.move_direction(moved_stick);
        let after_moving = play.cameras.move_direction(FORWARD);
        assert_under(after_moving.distance(Vec3::Z), 1e-5);
    }
}

#[test]
fn a_held_move_stick_keeps_its_heading_through_a_blend_to_a_placed_camera_and_back() {
    const FORWARD: [f32; 2] = [0.0, 1.0];
    let mut play = Play::on_floor("follow");
    play.place("ahead", [0.3, 2.0, -7.0], [0.0, 1.2, 0.0]);
    play.settle();
    let mut heading = play.cameras.move_direction(FORWARD);

    for camera in ["ahead", "follow"] {
        play.ask(camera);
        play.run_with(2.0, |play| {
            assert_under(play.cameras.move_direction(FORWARD).distance(heading), 1e-3);
        });

        play.cameras.move_direction([0.0, 0.0]);
        heading = play.cameras.move_direction(FORWARD);
        let view_ahead = play.view().pose.forward().with_y(0.0).normalize();
        assert_under(heading.distance(view_ahead), 1e-3);
    }
    assert_eq!(play.cuts(), 0);
}

#[test]
fn a_cut_scene_plays_though_aim_is_held() {
    let mut play = Play::new("aim");
    play.settle();
    let cut_scene = Request::new("stick").with_priority(Tier::Cinematic, i32::MIN);
    play.cameras.request_persistent("intro", cut_scene).unwrap();
    let playing = play.run(1.0);
    assert_eq!(play.cameras.active(), "stick");

    play.stick(1.0, 1.0);
    assert_eq!(play.run(1.0), playing, "look input is muted");

    play.cameras.abandon_request("intro").unwrap();
    play.run(1.0);
    assert_eq!(play.cameras.active(), "aim");
}
