//! Requests, the stack and masks.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

fn shares(play: &Play) -> Vec<(String, f32)> {
    play.cameras
        .layers()
        .map(|layer| {
            (
                layer.camera.unwrap().to_string(),
                (layer.share * 100.0).round(),
            )
        })
        .collect()
}

#[test]
fn designers_beat_the_game_and_lose_to_aim_and_can_be_disabled_and_abandoned() {
    let mut play = Play::new("follow");
    let active = |play: &mut Play| {
        play.run(0.1);
        play.cameras.active().to_string()
    };
    play.cameras.request_persistent("hall", "stick").unwrap();
    assert_eq!(active(&mut play), "stick");
    play.ask("aim");
    assert_eq!(active(&mut play), "aim");
    play.ask(Request::new("follow").with_priority(Tier::Game, i32::MAX));
    assert_eq!(active(&mut play), "stick");
    play.cameras.enable_request("hall", false).unwrap();
    assert_eq!(
        (
            active(&mut play).as_str(),
            play.cameras.persistent()[0].enabled
        ),
        ("follow", false)
    );
    play.cameras.enable_request("hall", true).unwrap();
    assert_eq!(active(&mut play), "stick");
    play.cameras.abandon_request("hall").unwrap();
    assert_eq!(active(&mut play), "follow");
    assert_eq!(
        play.cameras
            .abandon_request("hall")
            .unwrap_err()
            .to_string(),
        "unknown persistent request `hall`"
    );
}

#[test]
fn a_misspelt_name_is_refused_with_the_nearest() {
    let mut cameras = Manager::new(default_rig());
    assert_eq!(
        cameras.request("folow").unwrap_err().to_string(),
        "unknown camera `folow`; did you mean `follow`?"
    );
    assert_eq!(
        cameras.shake("quake", 1.0).unwrap_err().to_string(),
        "unknown shake `quake`; did you mean `shake`?"
    );
}

#[test]
fn a_camera_fades_up_over_those_below_which_leave_when_hidden() {
    let mut play = Play::new("follow");
    play.settle();
    play.ask(Request::new("stick").with_blend(Blend::new(2.0)));
    play.step(1.0);
    assert_eq!(
        play.cameras.events(),
        [
            Event::Activated("stick".into()),
            Event::BlendBegan("stick".into())
        ]
    );
    assert_eq!(
        shares(&play),
        [("stick".into(), 50.0), ("follow".into(), 50.0)]
    );
    play.ask(Request::new("aim").with_blend(Blend::new(2.0).with_curve(BlendCurve::Linear)));
    play.step(0.5);
    assert_eq!(
        shares(&play),
        [
            ("aim".into(), 25.0),
            ("stick".into(), 63.0),
            ("follow".into(), 12.0)
        ]
    );
    play.step(0.5);
    assert_eq!(play.cameras.events(), [Event::BlendEnded("stick".into())]);
    assert_eq!(
        shares(&play),
        [("aim".into(), 50.0), ("stick".into(), 50.0)]
    );
    play.ask(Request::new("follow").with_blend(Blend::CUT));
    assert!(play.step(0.1).cut);
    assert_eq!(
        play.cameras.events(),
        [Event::Activated("follow".into()), Event::Cut]
    );
    assert_eq!(shares(&play), [("follow".into(), 100.0)]);
}

#[test]
fn cameras_below_keep_running() {
    let mut play = Play::new("stick");
    play.settle();
    let offset = play.offset();
    play.ask(Request::new("spring_arm").with_blend(Blend::new(3.0)));
    play.velocity = Vec3::X * 5.0;
    play.run_with(2.0, |play| {
        assert_under(play.offset().distance(offset), 1e-3)
    });
}

#[test]
fn the_most_specific_rule_chooses_the_blend() {
    let mut rig = default_rig();
    for (from, to, time) in [
        (Some("stick"), Some("follow"), 1.0),
        (None, Some("follow"), 2.0),
        (Some("stick"), None, 3.0),
        (None, None, 4.0),
    ] {
        rig.set_blend(from, to, Blend::new(time)).unwrap();
    }
    for (from, to, time) in [
        ("stick", "follow", 1.0),
        ("aim", "follow", 2.0),
        ("stick", "no_clip", 3.0),
        ("follow", "stick", 4.0),
    ] {
        let mut play = Play::with_rig(rig.clone(), from);
        play.step(0.1);
        play.ask(to);
        play.step(time / 2.0);
        assert_eq!(shares(&play)[0], (to.into(), 50.0));
    }
}

#[test]
fn a_request_for_another_subject_blends_to_a_new_instance() {
    let mut play = Play::new("follow");
    play.others
        .push(Subject::new(2, [6.0, 0.0, 0.0]).with_role(Role::Actor));
    play.settle();
    play.ask(Request::new("follow").with_subject(2));
    play.run(0.25);
    assert_eq!(
        shares(&play),
        [("follow".into(), 50.0), ("follow".into(), 50.0)]
    );
    assert_under(
        play.run(0.5)
            .world_to_screen([6.0, 1.55, 0.0])
            .unwrap()
            .length(),
        0.01,
    );
    assert_under(play.worst_pop(), 5.0);
}

#[test]
fn a_request_for_someone_who_was_never_there_is_passed_over() {
    let mut play = Play::new("follow");
    play.cameras
        .request_persistent("boss", Request::new("stick").with_subject(9))
        .unwrap();
    play.run(0.1);
    assert_eq!(
        (play.cameras.active(), play.cameras.fault()),
        ("follow".into(), Some(Fault::MissingSubject(9)))
    );
}

#[test]
fn a_debug_camera_masks_the_stack_which_runs_on_unaware() {
    let [plain, masked] = [false, true].map(|masked| {
        let mut play = Play::on_floor("follow");
        play.velocity = Vec3::X * 3.0;
        let before = play.run(1.0);
        if masked {
            play.cameras.request_persistent("debug", "fly").unwrap();
            assert_under(
                play.step(0.0).pose.position.distance(before.pose.position),
                1e-5,
            );
            play.stick(1.0, 0.5);
        } else {
            play.step(0.0);
        }
        play.run(0.5);
        play.ask("aim");
        let view = play.run(0.1);
        assert_eq!(
            (
                play.cameras.mask().is_some(),
                view == *play.cameras.gameplay_view()
            ),
            (masked, !masked)
        );
        (*play.cameras.gameplay_view(), play)
    });
    assert_eq!(plain.0, masked.0);
    let mut play = masked.1;
    play.cameras.abandon_request("debug").unwrap();
    assert!(play.step(1.0 / HZ).cut && play.sees_player());
}

#[test]
fn any_camera_can_be_a_mask() {
    let mut play = Play::new("aim");
    play.cameras
        .request_persistent("debug", Request::new("no_clip").with_mask(true))
        .unwrap();
    play.settle();
    assert_eq!(
        (play.cameras.mask(), play.cameras.active()),
        (Some("no_clip".into()), "aim".into())
    );
    assert_over(play.distance(), 3.0);
}

#[test]
fn with_nothing_requested_the_safeguard_holds_the_view() {
    let mut play = Play::on_floor("follow");
    play.set("follow", "fov_y", 70.0);
    let last = play.settle();
    play.request = None;
    let held = play.run(2.0);
    assert_eq!(
        (play.cameras.active(), play.cuts(), held.lens),
        ("safeguard".into(), 0, last.lens)
    );
    assert_under(held.pose.position.distance(last.pose.position), 1e-5);

    let mut empty = Manager::new(Rig::default());
    assert!(
        empty
            .update(&Frame::new(0.1, &[]), &EmptyWorld)
            .pose
            .is_valid()
    );
}

#[test]
fn debug_shapes_show_the_fans_only_when_asked() {
    let mut play = Play::on_floor("follow");
    play.stage.wall([-9.0, 0.0, 2.0], [9.0, 9.0, 3.0]);
    play.run(0.1);
    assert_eq!(play.cameras.debug_shapes().iter().count(), 0);
    play.cameras.show_debug_shapes(true);
    play.run(0.1);
    let count = |wanted: DebugRole| {
        play.cameras
            .debug_shapes()
            .iter()
            .filter(|(_, role)| *role == wanted)
            .count()
    };
    assert_eq!(
        [DebugRole::Free, DebugRole::Blocked, DebugRole::Pivot].map(count),
        [13, 13, 1]
    );
}
