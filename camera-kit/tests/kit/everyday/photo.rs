//! `photo`.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// Plays with the game paused.
fn run_paused(play: &mut Play, seconds: f32) {
    for _ in 0..(seconds * HZ) as u32 {
        play.frame(0.0, 1.0 / HZ);
    }
}

/// Takes over from `follow` in a paused game.
fn posing() -> Play {
    let mut play = Play::on_floor("follow");
    let before = play.settle().pose;
    play.ask("photo");
    run_paused(&mut play, 1.0);
    assert_under(play.eye().distance(before.position), 1e-3);
    assert_under(degrees_between(&play.view().pose, &before), 0.01);
    play
}

#[test]
fn it_flies_in_a_paused_game_as_far_as_its_tether() {
    let mut play = posing();
    play.look.fly = Vec3::X;
    run_paused(&mut play, 1.0);
    assert_over(play.eye().x, 2.0);
    run_paused(&mut play, 8.0);
    assert_near(play.offset().length(), 10.0, 0.01);
}

/// The harness checks the guard's promise in every frame.
#[test]
fn it_slides_along_a_wall_and_leaves_it_at_once() {
    let mut play = posing();
    play.stage.wall([1.0, 0.0, -20.0], [1.1, 20.0, 20.0]);
    play.look.fly = Vec3::new(1.0, 0.0, 0.5);
    run_paused(&mut play, 3.0);
    assert_near(play.eye().x, 0.8, 0.1);
    assert_over(play.eye().z, 7.0);
    play.look.fly = Vec3::NEG_X;
    run_paused(&mut play, 0.5);
    assert_under(play.eye().x, 0.3);
    assert_eq!(play.cuts(), 0);
}

#[test]
fn the_player_rolls_zooms_and_pulls_focus_and_recentring_undoes_the_roll_and_the_pull() {
    let mut play = posing();
    let head_depth = |play: &Play| {
        -play
            .view()
            .pose
            .to_local(play.player.head_or_default(Vec3::Y))
            .z
    };
    assert_near(play.view().lens.focus_distance, head_depth(&play), 1e-3);
    play.look.roll = 1.0;
    play.look.focus = 1.0;
    play.look.zoom = 0.1;
    run_paused(&mut play, 1.0);
    play.look = LookInput::default();
    run_paused(&mut play, 1.0);
    let view = play.view();
    assert_near(view.pose.right().y.asin().to_degrees(), 43.0, 2.0);
    assert_near(
        view.lens.focus_distance / head_depth(&play),
        1.5f32.exp2(),
        0.01,
    );
    assert_under(view.lens.fov_y().to_degrees(), 30.0);

    play.look.recentre = true;
    run_paused(&mut play, 2.0);
    assert_under(play.view().pose.right().y, 1e-3);
    assert_near(play.view().lens.focus_distance, head_depth(&play), 1e-3);
}
