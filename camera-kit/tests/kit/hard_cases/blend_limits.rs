//! Blends to and from placed cameras, which must neither whip round nor lose the player.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

const CHEST: [f32; 3] = [0.0, 1.2, 0.0];
/// The factor by which a turn may pass its limit, as a blend is planned from only a few samples.
const SAMPLING: f32 = 1.1;

/// Has settled on `from`. `ahead` faces the player from the front, and `behind` from the back.
fn facing_cameras(from: &str) -> Play {
    let mut play = Play::on_floor(from);
    play.place("ahead", [0.3, 2.0, -7.0], CHEST);
    play.place("behind", [0.0, 2.0, 6.0], CHEST);
    play.settle();
    play
}

/// Asks for a camera, and returns the seconds until it has the view to itself.
fn seconds_to_reach(play: &mut Play, request: impl Into<Request>) -> f32 {
    play.ask(request);
    let mut seconds = 0.0;
    play.run_inspecting(4.0, |play| {
        if play.cameras.layers().count() > 1 {
            seconds += 1.0 / HZ;
        }
    });
    seconds
}

#[test]
fn a_blend_to_the_far_side_goes_around_the_player_within_the_turn_limit() {
    for [from, to] in [
        ["follow", "ahead"],
        ["ahead", "follow"],
        ["behind", "ahead"],
    ] {
        for limit in [150.0, 240.0] {
            let mut play = facing_cameras(from);
            let set_limit = |rig: &mut Rig| rig.blend_limits_mut().set("max_turn_rate", limit);
            play.cameras.edit_rig(|rig| set_limit(rig).unwrap());
            play.ask(to);
            play.run_inspecting(3.0, |play| {
                assert!(play.sees_player(), "{from} to {to}");
                assert_over(play.distance(), 2.0);
            });
            assert_eq!(play.cuts(), 0, "{from} to {to}");
            assert_under(play.fastest_turn(), limit * SAMPLING);
        }
    }
}

#[test]
fn a_time_that_was_meant_for_the_pair_is_kept() {
    let mut play = facing_cameras("behind");
    let own_blend = Request::new("ahead").with_blend(Blend::new(0.3));
    assert_near(seconds_to_reach(&mut play, own_blend), 0.3, 2.0 / HZ);

    let text = "version = 1\n[[blends]]\nfrom = 'follow'\nto = 'fixed'\ntime = 0.3\n\
        [cameras.fixed]\nposition = [0.3, 2, -7]\nangles = [180, -5, 0]";
    let mut play = Play::with_rig(parse_rig(text, &stock_registry()).unwrap(), "follow");
    play.settle();
    assert_near(seconds_to_reach(&mut play, "fixed"), 0.3, 2.0 / HZ);
}

#[test]
fn a_blend_that_would_take_too_long_is_a_cut_unless_cuts_are_avoided() {
    let plain = Request::new("far");
    for (request, cuts) in [(plain, 1), (plain.avoiding_cuts(), 0)] {
        let mut play = facing_cameras("follow");
        play.place("far", [0.0, 20.0, 300.0], CHEST);
        play.ask(request);
        play.run(3.0);
        assert_eq!(play.cuts(), cuts);
        assert_eq!(play.eye(), Vec3::new(0.0, 20.0, 300.0));
    }
}

#[test]
fn the_limits_are_read_from_a_rig_file_and_written_back() {
    let registry = stock_registry();
    let rig = parse_rig("version = 1\n[blend_limits]\nmax_speed = 12", &registry).unwrap();
    let read_back = parse_rig(&write_rig(&rig), &registry).unwrap();
    let speed = read_back.blend_limits().get("max_speed").unwrap();
    assert_eq!(speed.to_string(), Value::from(12.0).to_string());
}

#[test]
fn a_swing_pulls_in_for_a_wall_beside_the_player() {
    for side in [-1.0, 1.0] {
        let mut play = facing_cameras("behind");
        play.stage
            .wall([2.0 * side, 0.0, -3.0], [2.2 * side, 9.0, 3.0]);
        play.ask("ahead");
        play.run_inspecting(4.0, |play| assert!(play.sees_player()));
        assert_eq!(play.eye(), Vec3::new(0.3, 2.0, -7.0));
        assert_eq!(play.cuts(), 0);
        assert_under(play.worst_pop(), POP / 2.0);
    }
}

#[test]
fn a_swing_goes_by_the_side_that_has_room_and_is_a_cut_if_neither_has() {
    for (walls, cuts) in [(&[-1.0][..], 0), (&[1.0], 0), (&[-1.0, 1.0], 1)] {
        let mut play = facing_cameras("behind");
        for side in walls {
            play.stage
                .wall([0.5 * side, 0.0, -3.0], [0.7 * side, 9.0, 3.0]);
        }
        play.ask("ahead");
        play.run_inspecting(3.0, |play| assert_over(play.distance(), 2.0));
        assert_eq!(play.cuts(), cuts, "{walls:?}");
    }
}

#[test]
fn a_swing_that_the_player_is_shut_away_from_ends_in_a_cut() {
    let mut play = facing_cameras("behind");
    play.ask("ahead");
    play.run(0.1);
    play.stage.wall([-9.0, 0.0, 0.4], [9.0, 9.0, 0.5]);
    let mut blindness = Blindness::default();
    play.run_inspecting(2.0, |play| blindness.watch(play));
    assert_under(blindness.longest(), 2.0 * A_MOMENT);
    assert_eq!(play.cuts(), 1);
}
