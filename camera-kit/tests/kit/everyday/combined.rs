//! `mix` and `best_view`.

use camera_kit::glam::Vec3;
use camera_kit::*;

use super::assert_refused;
use crate::support::*;

/// Three cameras that watch the subject: from its left, from behind and from its right.
const AROUND: &str = "
    [cameras.left]
    type = 'pan'
    position = [-5, 2, 0]
    [cameras.back]
    type = 'pan'
    position = [0, 2, 5]
    fov_y = 40
    [cameras.right]
    type = 'pan'
    position = [5, 2, 0.5]
";

fn with(lines: &str, camera: &str) -> Play {
    Play::with_rig_file(&format!("{AROUND}\n{lines}"), camera)
}

#[test]
fn a_mix_is_each_of_its_cameras_at_evenly_spaced_weights() {
    for (weight, camera) in [(0.0, "left"), (0.5, "back"), (1.0, "right")] {
        let lines =
            format!("[cameras.mix]\ncameras = ['left', 'back', 'right']\nweight = {weight}");
        assert_eq!(with(&lines, "mix").settle(), with("", camera).settle());
    }
}

#[test]
fn a_driven_mix_of_opposite_cameras_swings_around_the_subject() {
    let lines = "[cameras.mix]\ncameras = ['left', 'right']\ndriven.weight = { by = 'lever', curve = [[0, 0], [1, 1]] }";
    let mut play = with(lines, "mix");
    play.settle();
    for step in 0..=120u8 {
        play.cameras
            .set_value("lever", f32::from(step) / 120.0)
            .unwrap();
        play.step(1.0 / HZ);
        assert_over(play.distance(), 4.5);
        assert_under(play.on_screen(Vec3::Y * 1.26).length(), 0.05);
    }
    assert_under(play.eye().distance(Vec3::new(5.0, 2.0, 0.5)), 1e-3);
    assert_under(play.worst_pop(), 2.0);
}

#[test]
fn a_mix_comes_in_ahead_of_a_wall_that_is_between_its_cameras() {
    let mut play = with("[cameras.mix]\ncameras = ['left', 'right']", "mix");
    play.stage.wall([-2.0, -1.0, 2.0], [2.0, 9.0, 2.2]);
    play.settle();
    assert!(play.sees_player());
    assert_near(play.eye().z, 1.5, 0.5);
}

#[test]
fn cameras_that_look_elsewhere_are_mixed_in_a_straight_line() {
    let mut play = Play::with_rig_file("[cameras.mix]\nweight = 0.25", "mix");
    play.place("a", [0.0, 2.0, -50.0], [0.0, 2.0, -60.0]);
    play.place("b", [8.0, 2.0, -50.0], [18.0, 2.0, -55.0]);
    play.set("mix", "cameras", parts::Names::new(["a", "b"]));
    assert_under(
        play.settle()
            .pose
            .position
            .distance(Vec3::new(2.0, 2.0, -50.0)),
        1e-3,
    );
}

#[test]
fn the_cameras_in_a_mix_are_steered_and_overridden_as_if_alone() {
    let views = ["follow", "mix"].map(|camera| {
        let mut play = Play::with_rig_file("[cameras.mix]\nweight = 0", camera);
        play.cameras
            .set_override("far", Override::new("follow", "distance", 7.0))
            .unwrap();
        play.stick(0.5, 0.1);
        play.velocity = Vec3::X;
        play.run(2.0).pose
    });
    assert_eq!(views[0], views[1]);
}

#[test]
fn a_mix_takes_in_a_camera_that_is_loaded_later_and_outlasts_one_that_is_removed() {
    let mut play = with(
        "[level_cameras.later]\n[cameras.mix]\ncameras = ['left', 'later']\nweight = 1",
        "mix",
    );
    assert_eq!(play.settle().pose.position, Vec3::new(-5.0, 2.0, 0.0));
    play.place("later", [-5.0, 2.0, 3.0], [0.0, 1.0, 0.0]);
    assert_eq!(play.settle().pose.position, Vec3::new(-5.0, 2.0, 3.0));
    for camera in ["later", "left"] {
        play.cameras
            .edit_rig(|rig| rig.remove_camera(camera))
            .unwrap();
    }
    assert_eq!(play.settle().pose.position, Vec3::new(-5.0, 2.0, 3.0));
    assert_eq!(play.cameras.fault(), None);
}

#[test]
fn a_list_that_cannot_work_is_refused_in_a_file() {
    for camera in ["mix", "best_view"] {
        let with_list = |list: &str| format!("[cameras.both]\ntype = '{camera}'\ncameras = {list}");
        assert_refused(&with_list("[]"), "from 1 to 8 cameras, not 0");
        assert_refused(&with_list("['follow', 'aimm']"), "did you mean `aim`?");
        assert_refused(
            &with_list("['follow', 'both']"),
            "contains itself: `both` has `both`",
        );
    }
    let circle = "[cameras.a]\ntype = 'mix'\ncameras = ['b']\n[cameras.b]\ntype = 'best_view'\ncameras = ['a']";
    assert_refused(circle, "`a` has `b` has `a`");
}

#[test]
fn such_a_list_that_is_set_in_code_is_warned_of_and_gives_a_view() {
    for list in [&[][..], &["both"], &["both", "follow"]] {
        let mut play = Play::new("both");
        play.add(
            "both",
            "mix",
            [("cameras", parts::Names::new(list.iter().copied()).into())],
        );
        play.settle();
        assert!(play.sees_player());
        assert_eq!(play.cameras.rig().warnings().len(), 1);
    }
}

fn best_of_two() -> Play {
    let mut play = with(
        "[cameras.best_view]\ncameras = ['left', 'right']",
        "best_view",
    );
    play.stage.floor();
    play
}

#[test]
fn best_view_starts_on_the_first_clear_view() {
    assert_eq!(best_of_two().step(1.0 / HZ).pose.position.x, -5.0);
    let mut play = best_of_two();
    play.stage.wall([-3.0, 0.0, -2.0], [-2.9, 5.0, 2.0]);
    assert_eq!(play.step(1.0 / HZ).pose.position.x, 5.0);
}

#[test]
fn best_view_cuts_when_the_subject_is_hidden_and_does_not_cut_back_for_a_tie() {
    let mut play = best_of_two();
    play.stage.wall([-2.0, 0.0, -4.0], [-1.9, 5.0, -0.7]);
    play.settle();
    play.velocity = Vec3::NEG_Z * 2.0;
    let mut blindness = Blindness::default();
    play.run_inspecting(1.5, |play| blindness.watch(play));
    assert_under(blindness.longest(), 0.3);
    play.velocity = -play.velocity;
    play.run(1.5);
    assert_eq!((play.cuts(), play.eye().x), (1, 5.0));
}

#[test]
fn best_view_ignores_poles_and_never_cuts_sooner_than_its_least_time() {
    // Screens on alternate sides: thin ones, and then ones that hide the subject for half a second.
    for (width, cuts) in [(0.1, 0..=0), (1.5, 2..=6)] {
        let mut play = best_of_two();
        play.set("left", "position", Some(Vec3::new(-40.0, 2.0, -9.0)));
        play.set("right", "position", Some(Vec3::new(40.0, 2.0, -9.0)));
        for index in 0..10u8 {
            let corner = Vec3::new(
                if index % 2 == 0 { -1.0 } else { 1.0 },
                0.0,
                -1.0 - 1.7 * f32::from(index),
            );
            play.stage
                .wall(corner, corner + Vec3::new(0.1, 5.0, -width));
        }
        play.settle();
        play.velocity = Vec3::NEG_Z * 3.0;
        play.run(6.0);
        let frames: Vec<_> = play
            .views()
            .enumerate()
            .filter(|(_, view)| view.cut)
            .map(|(frame, _)| frame)
            .collect();
        assert!(cuts.contains(&frames.len()), "{frames:?}");
        assert!(
            frames.array_windows().all(|[a, b]| b - a >= HZ as usize),
            "{frames:?}"
        );
    }
}
