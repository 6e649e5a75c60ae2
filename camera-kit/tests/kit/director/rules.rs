//! Each rule of editing, in a scene made for it.

use camera_kit::director::{Cue, Edit, Reason, Refusal, Screenplay, State};
use camera_kit::glam::Vec3;
use camera_kit::*;

use super::{FRIEND, Film, actor, pair};
use crate::support::*;

/// A talk that has been established, and is on the friend.
fn talking() -> Film {
    let mut film = Film::new(pair("follow"));
    let notes = film.cue(Cue::speak(FRIEND, PLAYER).lasting(9.0), 4.5);
    assert_eq!(notes.state, "exchange");
    film
}

#[test]
fn a_talk_is_established_and_then_cut_between_shoulders_on_one_side() {
    let mut film = talking();
    for speaker in [PLAYER, FRIEND, PLAYER, FRIEND] {
        let listener = if speaker == PLAYER { FRIEND } else { PLAYER };
        film.cue(Cue::speak(speaker, listener).lasting(2.5), 2.5);
        // Whoever is on the left stays on the left.
        assert_over(film.play.view().pose.right().dot(Vec3::Z), 0.1);
        assert_eq!(film.takes.last().unwrap().subject, Some(speaker));
    }

    let shots = film.shots();
    assert_eq!(shots[0], "establishing");
    assert_eq!(shots[1..4], ["over_shoulder"; 3]);
    assert_eq!(shots.last().unwrap(), "close_shot");
    assert!(film.play.views().all(|view| view.pose.position.x < 0.0));
}

#[test]
fn the_scene_is_established_again_when_someone_joins() {
    let mut film = talking();

    film.play.others.push(actor(3, [-2.0, 0.0, 0.0]));
    let notes = film.run(1.0);

    assert_eq!(notes.shot, "establishing");
    assert_eq!(notes.reason, Reason::Cue("company".into()));
    let newcomer_head = Vec3::new(-2.0, 1.7, 0.0);
    assert!(film.play.view().frustum().contains(newcomer_head));
}

#[test]
fn the_scene_is_established_again_when_the_place_changes() {
    let mut film = Film::new(Play::on_floor("follow"));
    film.play.velocity = Vec3::NEG_Z * 3.0;
    assert_eq!(film.run(8.0).shot, "point_of_view");

    film.play.player.feet.x += 80.0;
    assert_eq!(film.run(1.0 / HZ).shot, "establishing");
    assert!(film.play.sees_player());
}

#[test]
fn the_actor_leads_and_a_movement_is_broken_across_two_shots() {
    let rightward_on_screen = |film: &Film| film.play.view().pose.right().dot(Vec3::NEG_Z);
    let mut film = Film::new(Play::on_floor("follow"));
    film.run(3.0);
    let eye = film.play.eye();

    film.play.velocity = Vec3::NEG_Z * 2.0;
    assert_eq!(film.run(0.7).shot, "establishing");
    assert_under(film.play.eye().distance(eye), 0.01);
    let before = rightward_on_screen(&film);

    let notes = film.run(0.6);
    assert_eq!(notes.shot, "track");
    assert_eq!(notes.edit, Edit::Cut);
    // The actor crosses the screen the same way in both shots.
    assert_over(before * rightward_on_screen(&film), 0.3);
}

#[test]
fn a_new_speaker_is_heard_before_the_cut_and_an_aside_gets_none() {
    let mut film = talking();
    let aside = Cue::speak(PLAYER, FRIEND).lasting(0.8);
    film.cue(aside, 0.8);
    film.cue(Cue::speak(FRIEND, PLAYER).lasting(3.0), 1.0);

    film.cue(Cue::speak(PLAYER, FRIEND).lasting(3.0), 0.15);
    assert_eq!(film.takes.len(), 2);
    film.run(0.15);
    assert_eq!(film.takes.len(), 3);
}

#[test]
fn emphasis_is_tighter_than_a_close_shot_and_lasts_for_its_line() {
    let half_height_at_speaker = |film: &Film| {
        let view = film.play.view();
        let head = film.play.others[0].head_or_default(Vec3::Y);
        assert!(view.frustum().contains(head));
        view.lens.half_extents(-view.pose.to_local(head).z).y
    };
    let mut film = talking();
    let long_line = Cue::speak(FRIEND, PLAYER).lasting(30.0);
    assert_eq!(film.cue(long_line, 8.5).shot, "close_shot");
    let close = half_height_at_speaker(&film);

    assert_eq!(film.cue("emphasis", 2.0).edit, Edit::Cut);
    assert_near(close / half_height_at_speaker(&film), 1.7, 0.05);

    assert_eq!(film.cue(long_line, 1.0).shot, "close_shot");
    assert_near(half_height_at_speaker(&film), close, 0.01);
}

#[test]
fn an_arrival_opens_on_what_lies_ahead_and_not_on_the_wall_behind() {
    // The player has come in at a corner of a yard.
    let mut play = Play::on_floor("follow");
    play.stage.wall([-9.0, 0.0, 4.0], [40.0, 4.0, 5.0]);
    play.stage.wall([-9.0, 0.0, -40.0], [-8.0, 4.0, 5.0]);
    let mut film = Film::new(play);

    assert_eq!(film.run(0.5).shot, "establishing");

    let middle_of_the_yard = Vec3::new(12.0, 1.0, -14.0);
    assert!(film.play.view().frustum().contains(middle_of_the_yard));
    assert!(film.play.sees_player());
}

#[test]
fn an_interruption_too_soon_for_a_cut_is_met_by_turning() {
    let mut film = talking();
    assert_eq!(film.cue("emphasis", 0.5).shot, "close_shot");
    let cuts = film.play.cuts();

    let notes = film.cue(Cue::speak(PLAYER, FRIEND), 0.6);

    assert_eq!(notes.edit, Edit::Move(Refusal::TooSoon));
    assert!(film.play.sees_player());
    assert_eq!(film.play.cuts(), cuts);
}

#[test]
fn with_no_room_on_its_side_it_crosses_the_line_by_a_visible_move() {
    // The view starts just on the +X side of the line, where a wall runs beside both actors.
    let mut play = pair("there");
    play.player.radius = 0.2;
    play.others[0].radius = 0.2;
    play.stage.wall([0.24, 0.0, -9.0], [0.4, 9.0, 9.0]);
    play.place("there", [0.03, 2.5, -7.0], [0.0, 1.5, 0.0]);
    play.run(2.0);
    let mut film = Film::new(play);

    let notes = film.cue(Cue::speak(PLAYER, FRIEND).lasting(9.0), 2.0);

    assert_eq!(notes.edit, Edit::Move(Refusal::CrossesLine));
    assert!(film.play.sees_player());
    assert!(film.play.eye().x < -1.0);
    assert_eq!(film.play.cuts(), 0);
}

#[track_caller]
fn assert_moves_to_show(film: &mut Film, cue: Cue, enemy: &Subject) {
    assert_eq!(film.cue(cue, 3.0).edit, Edit::Move(Refusal::NoCuts));
    assert!(film.play.sees_player());
    assert!(film.play.view().frustum().contains(enemy.core(Vec3::Y)));
}

#[test]
fn a_fight_is_never_cut_whoever_the_enemy_and_whatever_the_range() {
    let mut film = talking();
    let near = film.play.others[0];
    let far = Subject::new(3, [14.0, 0.0, 6.0]).with_role(Role::Target);
    film.play.others.push(far);
    film.play.history.clear();

    assert_moves_to_show(&mut film, Cue::gun_fight(far.id), &far);
    assert_moves_to_show(&mut film, Cue::gun_fight(near.id), &near);
    assert_moves_to_show(&mut film, Cue::close_fight(near.id), &near);
    assert_moves_to_show(&mut film, Cue::gun_fight(far.id), &far);

    assert_eq!(film.play.cuts(), 0);
    assert!(film.play.worst_pop() < POP);
    assert!(film.play.worst_jolt() < JOLT);
}

#[test]
fn it_cuts_away_before_a_wall_comes_between_it_and_a_speaker_who_walks() {
    let mut play = Play::on_floor("follow");
    play.others.push(actor(FRIEND, [0.0, 0.0, -30.0]));
    play.stage.wall([3.0, 0.0, -3.0], [3.2, 5.0, -20.0]);
    let beyond_the_wall = Some(Vec3::new(8.0, 2.0, 0.0));
    play.add("lookout", "pan", [("position", beyond_the_wall.into())]);
    let talk = State::new("talk")
        .with_shots(["lookout", "track"])
        .on("speak", "talk");
    let screenplay = Screenplay::new([talk]).unwrap();
    play.cameras.edit_rig(|rig| rig.attach(screenplay));
    let mut film = Film::new(play);
    assert_eq!(film.cue(Cue::speak(PLAYER, FRIEND), 2.0).shot, "lookout");

    film.play.velocity = Vec3::NEG_Z * 2.0;
    for _ in 0..200 {
        film.run(1.0 / HZ);
        assert!(film.play.sees_player());
    }

    let notes = film.director.notes().unwrap().to_string();
    assert!(
        notes.starts_with("track in talk: the subject was about to be hidden\ncut"),
        "{notes}"
    );
    assert!(
        notes.ends_with("refused lookout: no view of the subject"),
        "{notes}"
    );
}

#[test]
fn it_gives_way_to_a_higher_request_and_comes_back_by_a_move() {
    let mut film = talking();
    film.play.history.clear();

    film.play.ask("follow");
    assert_eq!(film.run(0.5).reason, Reason::Cue("timeout".into()));

    film.play.ask("aim");
    assert_eq!(film.run(2.0).reason, Reason::Overruled);
    assert_eq!(film.play.cameras.active(), "aim");

    film.play.request = None;
    film.run(1.0);
    assert_eq!(film.play.cameras.active(), "over_shoulder");
    assert_eq!(film.play.cuts(), 0);
}

#[test]
fn a_speaker_who_vanishes_or_is_walled_in_still_gives_a_guarded_view() {
    let mut film = talking();

    // Four walls close around the friend.
    let stage = &mut film.play.stage;
    stage.wall([-0.5, 0.0, -2.1], [-0.4, 9.0, -1.1]);
    stage.wall([0.4, 0.0, -2.1], [0.5, 9.0, -1.1]);
    stage.wall([-0.5, 0.0, -2.1], [0.5, 9.0, -2.0]);
    stage.wall([-0.5, 0.0, -1.2], [0.5, 9.0, -1.1]);
    film.run(4.0);
    assert!(!film.play.cameras.guarded().unwrap().no_room);

    film.play.others.clear();
    film.run(4.0);
    assert!(film.play.sees_player());
    assert_eq!(film.play.cameras.fault(), None);
}

/// A talk in which everything is moved by `offset` before the player answers.
fn talk_shifted_by(offset: Vec3) -> Film {
    let mut film = talking();
    film.play.stage.shift_all(offset);
    film.play.player.feet += offset;
    film.play.others[0].feet += offset;
    film.play.cameras.shift_origin(offset).unwrap();
    film.director.shift_origin(offset).unwrap();
    film.cue(Cue::speak(PLAYER, FRIEND), 3.0);
    film
}

#[test]
fn a_shift_of_the_origin_changes_nothing() {
    let plain = talk_shifted_by(Vec3::ZERO);
    let shifted = talk_shifted_by(Vec3::new(300.0, 0.0, -200.0));
    assert_eq!(plain.shots(), shifted.shots());
    assert!(plain.play.offset().distance(shifted.play.offset()) < 0.01);
}
