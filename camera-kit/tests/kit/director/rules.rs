//! Each rule of editing, in a scene made for it.

use camera_kit::director::{Cue, Edit, Reason, Refusal};
use camera_kit::glam::Vec3;
use camera_kit::*;

use super::{FRIEND, Film, pair};
use crate::support::*;

/// A talk that has been established, and is on the friend.
fn talking(play: Play) -> Film {
    let mut film = Film::new(play);
    assert_eq!(
        film.cue(Cue::speak(FRIEND, PLAYER).lasting(9.0), 4.5).state,
        "exchange"
    );
    film
}

#[test]
fn a_talk_is_established_and_then_cut_between_shoulders_on_one_side() {
    let mut film = talking(pair("follow"));
    for speaker in [PLAYER, FRIEND, PLAYER, FRIEND] {
        film.cue(
            Cue::speak(speaker, PLAYER + FRIEND - speaker).lasting(2.5),
            2.5,
        );
        // Whoever is on the left stays on the left.
        assert_over(film.play.view().pose.right().dot(Vec3::Z), 0.1);
        assert_eq!(film.takes.last().unwrap().subject, Some(speaker));
    }
    assert_eq!(
        film.shots()[..4],
        [
            "establishing",
            "over_shoulder",
            "over_shoulder",
            "over_shoulder"
        ]
    );
    assert_eq!(film.shots().last().unwrap(), "close_shot");
    assert!(film.play.views().all(|view| view.pose.position.x < 0.0));
}

#[test]
fn the_scene_is_established_again_when_someone_joins_or_the_place_changes() {
    let mut film = talking(pair("follow"));
    film.play
        .others
        .push(Subject::new(3, [-2.0, 0.0, 0.0]).with_role(Role::Actor));
    let notes = film.run(1.0);
    assert_eq!(
        (notes.shot, notes.reason),
        ("establishing".into(), Reason::Cue("company".into()))
    );
    assert!(
        film.play
            .view()
            .frustum()
            .contains(Vec3::new(-2.0, 1.7, 0.0))
    );

    let mut film = Film::new(Play::on_floor("follow"));
    film.play.velocity = Vec3::NEG_Z * 3.0;
    assert_eq!(film.run(8.0).shot, "point_of_view");
    film.play.player.feet.x += 80.0;
    assert!(film.run(1.0 / HZ).shot == "establishing" && film.play.sees_player());
}

#[test]
fn the_actor_leads_and_a_movement_is_broken_across_two_shots() {
    let mut film = Film::new(Play::on_floor("follow"));
    film.run(3.0);
    let eye = film.play.eye();
    film.play.velocity = Vec3::NEG_Z * 2.0;
    assert_eq!(film.run(0.7).shot, "establishing");
    assert_under(film.play.eye().distance(eye), 0.01);
    let heading = |film: &Film| film.play.view().pose.right().dot(Vec3::NEG_Z);
    let before = heading(&film);
    let notes = film.run(0.6);
    assert_eq!((notes.shot, notes.edit), ("track".into(), Edit::Cut));
    assert_over(before * heading(&film), 0.3);
}

#[test]
fn a_new_speaker_is_heard_before_the_cut_and_an_aside_gets_none() {
    let mut film = talking(pair("follow"));
    film.cue(Cue::speak(PLAYER, FRIEND).lasting(0.8), 0.8);
    film.cue(Cue::speak(FRIEND, PLAYER).lasting(3.0), 1.0);
    film.cue(Cue::speak(PLAYER, FRIEND).lasting(3.0), 0.15);
    assert_eq!(film.takes.len(), 2);
    film.run(0.15);
    assert_eq!(film.takes.len(), 3);
}

#[test]
fn an_interruption_too_soon_for_a_cut_is_met_by_turning() {
    let mut film = talking(pair("follow"));
    assert_eq!(film.cue("emphasis", 0.5).shot, "close_shot");
    let cuts = film.play.cuts();
    assert_eq!(
        film.cue(Cue::speak(PLAYER, FRIEND), 0.6).edit,
        Edit::Move(Refusal::TooSoon)
    );
    assert!(film.play.sees_player() && film.play.cuts() == cuts);
}

#[test]
fn with_no_room_on_its_side_it_crosses_the_line_by_a_visible_move() {
    let mut play = pair("there");
    (play.player.radius, play.others[0].radius) = (0.2, 0.2);
    play.stage.wall([0.24, 0.0, -9.0], [0.4, 9.0, 9.0]);
    play.place("there", [0.03, 2.5, -7.0], [0.0, 1.5, 0.0]);
    play.run(2.0);
    let mut film = Film::new(play);
    assert_eq!(
        film.cue(Cue::speak(PLAYER, FRIEND).lasting(9.0), 2.0).edit,
        Edit::Move(Refusal::CrossesLine)
    );
    assert!(film.play.sees_player() && film.play.eye().x < -1.0 && film.play.cuts() == 0);
}

#[test]
fn a_fight_is_never_cut_whoever_the_enemy_and_whatever_the_range() {
    let mut film = talking(pair("follow"));
    film.play
        .others
        .push(Subject::new(3, [14.0, 0.0, 6.0]).with_role(Role::Target));
    film.play.history.clear();
    for (cue, enemy) in [
        (Cue::gun_fight(3), 1),
        (Cue::gun_fight(FRIEND), 0),
        (Cue::close_fight(FRIEND), 0),
        (Cue::gun_fight(3), 1),
    ] {
        assert_eq!(film.cue(cue, 3.0).edit, Edit::Move(Refusal::NoCuts));
        assert!(
            film.play.sees_player()
                && film
                    .play
                    .view()
                    .frustum()
                    .contains(film.play.others[enemy].core(Vec3::Y))
        );
    }
    assert!(film.play.cuts() == 0 && film.play.worst_pop() < POP && film.play.worst_jolt() < JOLT);
}

#[test]
fn it_cuts_away_before_a_wall_comes_between_it_and_a_speaker_who_walks() {
    let mut play = Play::on_floor("follow");
    play.others
        .push(Subject::new(FRIEND, [0.0, 0.0, -30.0]).with_role(Role::Actor));
    play.stage.wall([3.0, 0.0, -3.0], [3.2, 5.0, -20.0]);
    play.add(
        "lookout",
        "pan",
        [("position", Some(Vec3::new(8.0, 2.0, 0.0)).into())],
    );
    let states = [director::State::new("talk")
        .with_shots(["lookout", "track"])
        .on("speak", "talk")];
    play.cameras
        .edit_rig(|rig| rig.attach(director::Screenplay::new(states).unwrap()));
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
    let mut film = talking(pair("follow"));
    film.play.history.clear();
    film.play.ask("follow");
    assert_eq!(film.run(0.5).reason, Reason::Cue("timeout".into()));
    film.play.ask("aim");
    assert_eq!(film.run(2.0).reason, Reason::Overruled);
    assert_eq!(film.play.cameras.active(), "aim");
    film.play.request = None;
    film.run(1.0);
    assert!(film.play.cameras.active() == "over_shoulder" && film.play.cuts() == 0);
}

#[test]
fn a_speaker_who_vanishes_or_is_walled_in_still_gives_a_guarded_view() {
    let mut film = talking(pair("follow"));
    for (low, high) in [
        ([-0.5, -2.1], [-0.4, -1.1]),
        ([0.4, -2.1], [0.5, -1.1]),
        ([-0.5, -2.1], [0.5, -2.0]),
        ([-0.5, -1.2], [0.5, -1.1]),
    ] {
        film.play
            .stage
            .wall([low[0], 0.0, low[1]], [high[0], 9.0, high[1]]);
    }
    film.run(4.0);
    assert!(
        film.play
            .cameras
            .guarded()
            .is_some_and(|guarded| !guarded.no_room)
    );
    film.play.others.clear();
    film.run(4.0);
    assert!(film.play.sees_player() && film.play.cameras.fault().is_none());
}

#[test]
fn a_shift_of_the_origin_changes_nothing() {
    let [plain, shifted] = [Vec3::ZERO, Vec3::new(300.0, 0.0, -200.0)].map(|offset| {
        let mut film = talking(pair("follow"));
        film.play.stage.shift_all(offset);
        film.play.player.feet += offset;
        film.play.others[0].feet += offset;
        film.play.cameras.shift_origin(offset).unwrap();
        film.director.shift_origin(offset).unwrap();
        film.cue(Cue::speak(PLAYER, FRIEND), 3.0);
        (film.shots(), film.play.offset())
    });
    assert!(plain.0 == shifted.0 && plain.1.distance(shifted.1) < 0.01);
}
