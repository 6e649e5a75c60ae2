//! `follow_2d`, and `top_down` as a map.

use camera_kit::glam::{Vec2, Vec3};

use crate::support::*;

/// `follow_2d` with no look-ahead, at rest.
fn flat() -> Play {
    let mut play = Play::new("follow_2d");
    play.set("follow_2d", "look_ahead", 0.0);
    play.settle();
    play
}

/// Moves the player by `step` in a second, and waits. Returns how far the eye has moved.
fn eye_moves_by(play: &mut Play, step: Vec3) -> Vec3 {
    let before = play.eye();
    play.velocity = step;
    play.run(1.0);
    play.velocity = Vec3::ZERO;
    play.settle();
    play.eye() - before
}

#[test]
fn it_is_orthographic_and_faces_the_xy_plane() {
    let view = flat().view();
    assert_eq!(view.lens.fov_y(), 0.0);
    assert_under(view.pose.forward().distance(Vec3::NEG_Z), 1e-6);
}

#[test]
fn each_side_of_the_window_has_its_own_size() {
    for (way, expected) in [(1.0, 1.0), (-1.0, -3.5)] {
        let mut play = flat();
        play.set("follow_2d", "window_right", 3.0);
        play.set("follow_2d", "window_left", 0.5);
        assert_near(
            eye_moves_by(&mut play, Vec3::X * 4.0 * way).x,
            expected,
            0.01,
        );
    }
}

#[test]
fn it_leads_the_way_that_the_subject_last_pushed_and_ignores_a_step_back() {
    let mut play = Play::new("follow_2d");
    play.settle();
    eye_moves_by(&mut play, Vec3::X * 5.0);
    assert_over(play.offset().x, 1.0);
    assert_under(eye_moves_by(&mut play, Vec3::NEG_X).x, 0.01);
    eye_moves_by(&mut play, Vec3::X * -5.0);
    assert_over(-play.offset().x, 1.0);
}

#[test]
fn it_ignores_a_jump_and_settles_on_landing_whether_or_not_the_game_tells_of_the_ground() {
    for tells in [true, false] {
        let mut play = flat();
        let level = play.eye().y;
        play.velocity.y = 9.0;
        play.player.grounded = tells.then_some(false);
        // Up 2 m, and down onto a platform at 1.5 m.
        while play.velocity.y > 0.0 || play.player.feet.y > 1.5 {
            play.velocity.y -= 20.0 / HZ;
            play.step(1.0 / HZ);
            assert_near(play.eye().y, level, 1e-3);
        }
        play.velocity = Vec3::ZERO;
        play.player.grounded = tells.then_some(true);
        play.run(3.0);
        assert_near(play.eye().y, level + play.player.feet.y, 0.01);
        assert_under(play.worst_pop(), 2.0);
    }
}

#[test]
fn a_locked_axis_holds_through_the_window_and_the_lead() {
    let mut play = Play::new("follow_2d");
    play.set("follow_2d", "lock_y", true);
    play.settle();
    let moved = eye_moves_by(&mut play, Vec3::new(6.0, 4.0, 0.0));
    assert_over(moved.x, 5.0);
    assert_under(moved.y, 1e-4);
}

#[test]
fn snapped_it_moves_by_whole_pixels() {
    let mut play = flat();
    play.set("follow_2d", "pixels_per_metre", 16.0);
    play.velocity = Vec3::new(1.7, 0.9, 0.0);
    play.run_inspecting(4.0, |play| {
        let pixels = play.eye().truncate() * 16.0;
        assert_under(pixels.distance(pixels.round()), 1e-3);
    });
    assert_over(play.eye().x, 5.0);
}

fn map(lines: &str) -> Play {
    let mut play = Play::with_rig_file(&format!("[cameras.top_down]\n{lines}"), "top_down");
    play.settle();
    play
}

#[test]
fn a_map_is_panned_only_if_asked_and_then_stays_put_until_recentred() {
    let mut unasked = map("");
    unasked.look.fly = Vec3::X;
    unasked.run(1.0);
    assert_under(unasked.eye().x, 1e-4);

    let mut play = map("pannable = true");
    play.look.fly = Vec3::X;
    play.run(1.0);
    play.look.fly = Vec3::ZERO;
    play.run(2.0);
    assert_over(play.eye().x, 10.0);
    assert_under(eye_moves_by(&mut play, Vec3::Z * 5.0).length(), 0.01);
    play.look.recentre = true;
    play.step(1.0 / HZ);
    play.look.recentre = false;
    play.run(3.0);
    assert_under(play.offset().with_y(0.0).length(), 0.6);
    assert_under(play.worst_pop(), POP);
}

#[test]
fn dragging_a_map_keeps_the_ground_under_the_pointer() {
    let mut play = map("pannable = true\nmap = true");
    let landmark = Vec3::new(3.0, 0.0, -2.0);
    play.look.cursor = play.on_screen(landmark);
    play.look.grab = true;
    play.step(1.0 / HZ);
    play.run_with(0.5, |play| play.look.cursor += Vec2::new(-0.02, -0.01));
    assert_under(play.on_screen(landmark).distance(play.look.cursor), 1e-3);
}

#[test]
fn a_map_that_is_panned_against_its_border_comes_straight_back() {
    let mut play = map(
        "pannable = true\nadd_parts = ['confine_picture']\nconfine_min = [-30, 0, -30]\nconfine_max = [30, 0, 30]",
    );
    play.look.fly = Vec3::X;
    play.run(8.0);
    let at_border = play.eye().x;
    assert_under(at_border, 30.0 - 16.0);
    play.look.fly = Vec3::NEG_X;
    play.run(0.5);
    assert_over(at_border - play.eye().x, 2.0);
}
