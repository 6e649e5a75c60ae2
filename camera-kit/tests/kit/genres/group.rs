//! `group`.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

fn actor(id: u64, feet: [f32; 3]) -> Subject {
    Subject::new(id, feet).with_role(Role::Actor)
}

/// Asserts that two actors, `spread` metres to each side of the player, are on screen, with the eye
/// toward the heavier. Returns the field of view that it takes, in degrees.
#[track_caller]
fn fov_that_frames(spread: f32) -> f32 {
    let mut heavy = actor(2, [spread, 0.0, -3.0]);
    heavy.weight = 1.3;
    let light = actor(3, [-spread, 0.0, 2.0]);
    let mut ignored = actor(4, [500.0, 0.0, 0.0]);
    ignored.weight = 0.0;
    let mut play = Play::new("group");
    play.others = vec![heavy, light, ignored];

    let view = play.settle();

    assert!(view.frustum().contains(heavy.feet));
    assert!(view.frustum().contains(light.feet));
    assert!(view.pose.position.x > 0.5);
    view.lens.fov_y().to_degrees()
}

#[test]
fn group_keeps_weighted_subjects_on_screen_by_moving_and_then_zooming() {
    assert!(fov_that_frames(8.0) <= 61.0);
    assert!(fov_that_frames(30.0) > 61.0);
}

#[test]
fn group_shows_the_player_when_nobody_has_weight() {
    let mut play = Play::new("group");
    play.player.weight = 0.0;
    play.settle();
    assert!(play.sees_player());
}

#[test]
fn group_keeps_a_running_pair_in_frame_past_a_pillar_between_them() {
    let mut play = Play::on_floor("group");
    play.stage.wall([6.0, 0.0, -41.0], [8.0, 2.5, -39.0]);
    play.others.push(actor(2, [14.0, 0.0, 0.0]));

    play.velocity = Vec3::new(0.0, 0.0, -10.0);
    play.run_with(7.0, |play| {
        if !play.history.is_empty() {
            assert!(play.sees_player());
            assert!(play.view().frustum().contains(play.others[0].feet));
        }
        play.others[0].feet += play.velocity / HZ;
    });
    assert_under(play.worst_pop(), 3.0);
}

/// A pair with a tall wall close behind them, where the eye would be.
fn backed_against_a_wall() -> Play {
    let mut play = Play::on_floor("group");
    play.stage.wall([-30.0, 0.0, 0.6], [30.0, 20.0, 9.0]);
    play.others.push(actor(2, [0.0, 0.0, -3.0]));
    play
}

#[test]
fn group_swings_away_from_a_wall_only_with_assists_on() {
    let mut play = backed_against_a_wall();
    play.settle();
    assert_over(play.distance(), 3.0);

    let mut play = backed_against_a_wall();
    play.assists_off();
    play.settle();
    assert_near(play.degrees().x, 0.0, 1e-3);
    assert_near(play.degrees().y, -30.0, 1e-3);
}

#[test]
fn group_does_not_swing_against_the_players_steering() {
    let mut play = backed_against_a_wall();
    play.settle();
    let bearing_of = |play: &Play| Horizon::default().angles_toward(play.offset()).yaw;

    // Two seconds of full stick are a whole turn, which takes the arm through the wall.
    play.stick(-1.0, 0.0);
    play.run(0.2);
    let mut turned = 0.0;
    let mut last = bearing_of(&play);
    play.run_inspecting(2.0, |play| {
        turned += wrap_angle(bearing_of(play) - last);
        last = bearing_of(play);
    });
    assert_near(turned.to_degrees(), 360.0, 2.0);
}
