//! Requests, the stack, masks and debug shapes.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

/// Each camera on the stack, from the top down, with its weight in the view: `"aim 50%"`.
fn weights(play: &Play) -> Vec<String> {
    let describe = |layer: Layer| {
        let percent = (layer.share * 100.0).round();
        format!("{} {percent}%", layer.camera.unwrap())
    };
    play.cameras.layers().map(describe).collect()
}

/// Plays a few frames, and returns the camera that is then active.
fn next_active(play: &mut Play) -> Name {
    play.run(0.1);
    play.cameras.active()
}

#[test]
fn designers_beat_the_game_and_lose_to_aim_and_can_be_disabled_and_abandoned() {
    let mut play = Play::new("follow");
    play.cameras.request_persistent("hall", "stick").unwrap();
    assert_eq!(next_active(&mut play), "stick");

    play.ask("aim");
    assert_eq!(next_active(&mut play), "aim");
    play.ask(Request::new("follow").with_priority(Tier::Game, i32::MAX));
    assert_eq!(next_active(&mut play), "stick");

    play.cameras.enable_request("hall", false).unwrap();
    assert_eq!(next_active(&mut play), "follow");
    assert!(!play.cameras.persistent()[0].enabled);
    play.cameras.enable_request("hall", true).unwrap();
    assert_eq!(next_active(&mut play), "stick");

    play.cameras.abandon_request("hall").unwrap();
    assert_eq!(next_active(&mut play), "follow");
    let error = play.cameras.abandon_request("hall").unwrap_err();
    assert_eq!(error.to_string(), "unknown persistent request `hall`");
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
    assert_eq!(weights(&play), ["stick 50%", "follow 50%"]);

    let linear = Blend::new(2.0).with_curve(BlendCurve::Linear);
    play.ask(Request::new("aim").with_blend(linear));
    play.step(0.5);
    assert_eq!(weights(&play), ["aim 25%", "stick 63%", "follow 12%"]);

    play.step(0.5);
    assert_eq!(play.cameras.events(), [Event::BlendEnded("stick".into())]);
    assert_eq!(weights(&play), ["aim 50%", "stick 50%"]);

    play.ask(Request::new("follow").with_blend(Blend::CUT));
    assert!(play.step(0.1).cut);
    assert_eq!(
        play.cameras.events(),
        [Event::Activated("follow".into()), Event::Cut]
    );
    assert_eq!(weights(&play), ["follow 100%"]);
}

#[test]
fn cameras_below_keep_running() {
    let mut play = Play::new("stick");
    play.settle();
    let offset = play.offset();

    play.ask(Request::new("spring_arm").with_blend(Blend::new(3.0)));
    play.velocity = Vec3::X * 5.0;
    play.run_with(2.0, |play| {
        assert_under(play.offset().distance(offset), 1e-3);
    });
}

/// Asserts that the blend between two cameras is half done after half of `seconds`.
#[track_caller]
fn assert_blend_takes(rig: &Rig, from: &str, to: &str, seconds: f32) {
    let mut play = Play::with_rig(rig.clone(), from);
    play.step(0.1);
    play.ask(to);
    play.step(seconds / 2.0);
    assert_eq!(weights(&play)[0], format!("{to} 50%"));
}

#[test]
fn the_most_specific_rule_chooses_the_blend() {
    let mut rig = default_rig();
    let mut add_rule = |from, to, seconds| rig.set_blend(from, to, Blend::new(seconds)).unwrap();
    add_rule(Some("stick"), Some("follow"), 1.0);
    add_rule(None, Some("follow"), 2.0);
    add_rule(Some("stick"), None, 3.0);
    add_rule(None, None, 4.0);

    assert_blend_takes(&rig, "stick", "follow", 1.0);
    assert_blend_takes(&rig, "aim", "follow", 2.0);
    assert_blend_takes(&rig, "stick", "no_clip", 3.0);
    assert_blend_takes(&rig, "follow", "stick", 4.0);
}

#[test]
fn a_request_for_another_subject_blends_to_a_new_instance() {
    let mut play = Play::new("follow");
    let other = Subject::new(2, [6.0, 0.0, 0.0]).with_role(Role::Actor);
    play.others.push(other);
    play.settle();

    play.ask(Request::new("follow").with_subject(2));
    play.run(0.25);
    assert_eq!(weights(&play), ["follow 50%", "follow 50%"]);

    play.run(0.5);
    assert_under(play.on_screen([6.0, 1.55, 0.0]).length(), 0.01);
    assert_under(play.worst_pop(), 5.0);
}

#[test]
fn a_request_for_someone_who_was_never_there_is_passed_over() {
    let mut play = Play::new("follow");
    let request = Request::new("stick").with_subject(9);
    play.cameras.request_persistent("boss", request).unwrap();

    assert_eq!(next_active(&mut play), "follow");
    assert_eq!(play.cameras.fault(), Some(Fault::MissingSubject(9)));
}

#[test]
fn a_debug_camera_masks_the_stack_which_runs_on_unaware() {
    let running = || {
        let mut play = Play::on_floor("follow");
        play.velocity = Vec3::X * 3.0;
        play.run(1.0);
        play
    };
    let mut plain = running();
    plain.step(0.0);

    // The mask starts from the current view, and takes the stick.
    let mut masked = running();
    let eye = masked.eye();
    masked.cameras.request_persistent("debug", "fly").unwrap();
    masked.step(0.0);
    assert_under(masked.eye().distance(eye), 1e-5);
    masked.stick(1.0, 0.5);

    for play in [&mut plain, &mut masked] {
        play.run(0.5);
        play.ask("aim");
        play.run(0.1);
    }
    assert!(plain.cameras.mask().is_none());
    assert_eq!(plain.view(), *plain.cameras.gameplay_view());
    assert!(masked.cameras.mask().is_some());
    assert_ne!(masked.view(), *masked.cameras.gameplay_view());
    assert_eq!(
        plain.cameras.gameplay_view(),
        masked.cameras.gameplay_view()
    );

    masked.cameras.abandon_request("debug").unwrap();
    assert!(masked.step(1.0 / HZ).cut);
    assert!(masked.sees_player());
}

#[test]
fn any_camera_can_be_a_mask() {
    let mut play = Play::new("aim");
    let mask = Request::new("no_clip").with_mask(true);
    play.cameras.request_persistent("debug", mask).unwrap();
    play.settle();

    assert_eq!(play.cameras.mask(), Some("no_clip".into()));
    assert_eq!(play.cameras.active(), "aim");
    assert_over(play.distance(), 3.0);
}

#[test]
fn with_nothing_requested_the_safeguard_holds_the_view() {
    let mut play = Play::on_floor("follow");
    play.set("follow", "fov_y", 70.0);
    let last = play.settle();

    play.request = None;
    let held = play.run(2.0);
    assert_eq!(play.cameras.active(), "safeguard");
    assert_eq!(play.cuts(), 0);
    assert_eq!(held.lens, last.lens);
    assert_under(held.pose.position.distance(last.pose.position), 1e-5);
}

#[test]
fn an_empty_rig_with_no_subjects_gives_a_valid_view() {
    let mut cameras = Manager::new(Rig::default());
    let view = cameras.update(&Frame::new(0.1, &[]), &EmptyWorld);
    assert!(view.pose.is_valid());
}

#[test]
fn debug_shapes_show_the_fans_only_when_asked() {
    let mut play = Play::on_floor("follow");
    play.stage.wall([-9.0, 0.0, 2.0], [9.0, 9.0, 3.0]);
    play.run(0.1);
    assert_eq!(play.cameras.debug_shapes().iter().count(), 0);

    play.cameras.show_debug_shapes(true);
    play.run(0.1);
    let shapes = play.cameras.debug_shapes();
    let count = |wanted: DebugRole| shapes.iter().filter(|(_, role)| *role == wanted).count();
    assert_eq!(count(DebugRole::Free), 13);
    assert_eq!(count(DebugRole::Blocked), 13);
    assert_eq!(count(DebugRole::Pivot), 1);
}

#[test]
fn a_box_is_drawn_as_its_twelve_edges() {
    let pose = Pose::new([5.0, 0.0, 1.0], Quat::from_rotation_y(0.4));
    let volume = Volume::cuboid(pose, [2.0, 4.0, 6.0]).unwrap();
    let mut shapes = DebugShapes::default();
    shapes.restart(true);

    volume.draw(&mut shapes, DebugRole::Free);

    let half_size = Vec3::new(1.0, 2.0, 3.0);
    let is_corner = |point: Vec3| pose.to_local(point).abs().distance(half_size) < 0.01;
    let edges = shapes.iter().filter(|(shape, _)| match shape {
        DebugShape::Line { from, to } => is_corner(*from) && is_corner(*to),
        _ => false,
    });
    assert_eq!(edges.count(), 12);
    assert_eq!(shapes.iter().count(), 12);
}
