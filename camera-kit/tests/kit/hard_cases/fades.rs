//! Characters in the way, which the game is told to fade.

use camera_kit::glam::Vec3;

use crate::support::*;

const ENEMY: u64 = 7;

/// How far the game is told to fade a character, from 0 to 1.
fn fade_of(play: &Play, id: u64) -> f32 {
    let fade = play.cameras.fades().find(|fade| fade.id == id);
    fade.map_or(0.0, |fade| fade.amount)
}

#[test]
fn enemies_that_walk_across_the_boom_are_faded_and_do_not_pull_it_in() {
    for_every_type(exemptions::ENEMY_WALKS_ACROSS, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.stage.character(PLAYER, [0.0; 3]);
        let steady = play.settle().pose.position;
        let enemy = play.stage.character(ENEMY, [-3.0, 0.0, 1.2]);
        let mut fades = Vec::new();
        play.run_with(4.0, |play| {
            play.stage.shift(enemy, Vec3::X * 1.5 / HZ);
            fades.push(fade_of(play, ENEMY));
        });

        for view in play.views() {
            trial.at_most("metres moved", view.pose.position.distance(steady), 1e-4);
        }
        trial.at_most("fade at the start", fades[0], 0.0);
        trial.expect("fades fully", fades.contains(&1.0));
        trial.at_most("fade at the end", fades[fades.len() - 1], 0.0);
        for [earlier, later] in fades.array_windows() {
            trial.at_most("change of fade", later - earlier, 0.2);
        }
        trial.at_most("the player's fade", fade_of(&play, PLAYER), 0.0);
    });
}

#[test]
fn an_enemy_that_stands_in_the_line_of_sight_is_faded_and_does_not_pull_the_eye_in() {
    /// The fraction of the way from the player to the eye at which the enemy stands.
    const FRACTION: f32 = 0.6;
    for_every_type(exemptions::ENEMY_IN_THE_WAY, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.assists_off();
        let steady = play.settle().pose.position;
        let on_the_line = play.player.core(Vec3::Y).lerp(steady, FRACTION);
        let feet = on_the_line.with_y(steady.y * FRACTION - 0.4);
        play.stage.character(ENEMY, feet.into());
        play.run(1.0);
        trial.at_most("metres moved", play.eye().distance(steady), 1e-3);
        trial.expect("fades fully", fade_of(&play, ENEMY) == 1.0);
        trial.no_cuts(play.cuts());
        trial.at_most("pop", play.worst_pop(), POP);
    });
}

#[test]
fn in_a_space_too_small_for_the_boom_the_subject_is_faded() {
    for_every_type(exemptions::CRAWL_SPACE, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.stage.wall([-9.0, 1.0, -9.0], [9.0, 2.0, 9.0]);
        play.stage.wall([-9.0, 0.0, 0.5], [9.0, 1.0, 9.0]);
        play.player.height = 0.9;
        play.run(1.0);
        trial.at_least("the player's fade", fade_of(&play, PLAYER), 0.95);
    });
}

#[test]
fn a_rider_that_the_subject_names_is_not_faded_for_being_before_it() {
    const RIDER: u64 = 8;
    let fade_of_rider = |is_named: bool| {
        let mut play = Play::on_floor("follow");
        play.stage.character(RIDER, [0.0, 0.0, 1.0]);
        if is_named {
            play.player = play.player.ignoring([RIDER]);
        }
        play.settle();
        fade_of(&play, RIDER)
    };
    assert_eq!(fade_of_rider(false), 1.0);
    assert_eq!(fade_of_rider(true), 0.0);
}
