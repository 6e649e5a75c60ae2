//! Screenplays as designers write them.

use camera_kit::director::{Cue, Director, Screenplay, State};
use camera_kit::*;

use super::{FRIEND, Film, pair};
use crate::support::*;

fn parse(text: &str) -> Result<Rig, FileError> {
    parse_rig(&format!("version = 1\n{text}"), &stock_registry())
}

const DUEL: &str = "
    [director]
    least_shot = 0.5
    [cameras.hero]
    extends = 'close_shot'
    level_at = 0.4
    size = 1.2
    [cameras.balcony]
    type = 'fixed'
    position = [0, 1.6, 9]
    [states.film]
    on = { boast = 'boast' }
    [states.exploration]
    on = { still = '' }
    [states.boast]
    within = 'film'
    shots = ['hero']
    timeout = 2
    on = { timeout = 'aftermath' }
    [states.aftermath]
    within = 'film'
    shots = ['balcony']
";

#[test]
fn a_designer_adds_a_shot_and_states_that_use_it_and_a_placed_camera() {
    let mut play = pair("follow");
    play.cameras.edit_rig(|rig| *rig = parse(DUEL).unwrap());
    let mut film = Film::new(play);
    film.cue(Cue::speak(PLAYER, FRIEND).lasting(30.0), 1.0);

    assert_eq!(film.cue("boast", 1.0).shot, "hero");
    assert_near(film.play.eye().y, 0.72, 0.01);
    assert!(film.director.states().eq(["boast", "film"]));

    // The boast times out, to the shot from the balcony.
    film.run(2.5);
    assert_under(film.play.eye().distance([0.0, 1.6, 9.0].into()), 1e-3);
}

#[test]
fn a_screenplay_is_written_and_read_back_whole() {
    let no_stock_states = "
        [director]
        stock_states = false
        [states.'a b']
        shots = ['follow']
        cuts = false";
    for rig in [
        default_rig(),
        parse(DUEL).unwrap(),
        parse(no_stock_states).unwrap(),
    ] {
        let again = parse_rig(&write_rig(&rig), &stock_registry()).unwrap();
        assert_eq!(
            again.attached::<Screenplay>().unwrap(),
            rig.attached::<Screenplay>().unwrap()
        );
    }
}

/// The error must point at the first line of `text`, which is line 2 of the file.
#[track_caller]
fn assert_refused(text: &str, message: &str) {
    let error = parse(text).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
    assert!(error.contains("line 2"), "{error}");
}

#[test]
fn a_faulty_screenplay_is_refused_by_name_and_line() {
    assert_refused(
        "[states.close]\nshots = ['close_shoot']",
        "`close` has as a shot an unknown camera `close_shoot`; did you mean `close_shot`?",
    );
    assert_refused(
        "[states.lost]\nshots = ['track']",
        "`lost` is a state that can't be reached",
    );
    assert_refused(
        "[states.alongside]\ntimeout = 0",
        "`behind` is a state that can't be reached",
    );
    assert_refused(
        "[states.close]\non = { timeout = 'exchnage' }",
        "`close` names an unknown state `exchnage`; did you mean `exchange`?",
    );
    assert_refused("[states.film]\nwithin = 'close'", "is within itself");
    assert_refused(
        "[states.gun_fight]\ntimeout = 2",
        "nothing says where the cue `timeout` leads",
    );
    assert_refused("[states.gun_fight]\nshots = []", "`gun_fight` has no shots");
    assert_refused(
        "[states.close]\ntimeout = -1",
        "`close` must have a `timeout` of more than 0 s",
    );

    let no_states = parse("[director]\nstock_states = false").unwrap_err();
    assert!(no_states.to_string().contains("at least one state"));
    let same_name = Screenplay::new([State::new("a"), State::new("a")]).unwrap_err();
    assert!(same_name.to_string().contains("`a` is taken"));
}

#[test]
fn a_director_refuses_shots_that_the_screen_lacks() {
    let error = Director::new(Screenplay::default(), &Manager::default()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`arrive` has as a shot an unknown camera `establishing`"
    );
}

#[test]
fn a_director_refuses_cues_that_nothing_heeds_or_whose_length_is_nan() {
    let mut film = Film::new(pair("follow"));
    assert_eq!(
        film.director.cue("speek").unwrap_err().to_string(),
        "unknown cue `speek`; did you mean `speak`?"
    );
    let bad_length = Cue::speak(PLAYER, FRIEND).lasting(f32::NAN);
    assert!(film.director.cue(bad_length).is_err());
    assert_eq!(film.run(1.0).state, "arrive");
}

#[test]
fn a_new_screenplay_carries_on_in_the_same_state_with_the_same_shot() {
    let mut film = Film::new(pair("follow"));
    film.cue(Cue::speak(FRIEND, PLAYER), 5.0);
    film.director
        .set_screenplay(Screenplay::default(), &film.play.cameras)
        .unwrap();
    assert_eq!(film.run(2.0).state, "exchange");
    assert_eq!(film.shots(), ["establishing", "over_shoulder"]);
}
