//! The director's moods, its use of placed cameras, and its filming of a replay.

use camera_kit::director::{Cue, Director, Screenplay};
use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

const OTHER: u64 = 2;

struct Set {
    play: Play,
    director: Director,
}

impl Set {
    fn new(rig_lines: &str) -> Self {
        let mut play = Play::with_rig_file(rig_lines, "follow");
        play.stage.floor();
        let screenplay = play.cameras.rig().attached::<Screenplay>().unwrap().clone();
        let director = Director::new(screenplay, &play.cameras).unwrap();
        Self { play, director }
    }

    /// With the player speaking to someone.
    fn talking(rig_lines: &str) -> Self {
        let mut set = Self::new(rig_lines);
        let listener = Subject::new(OTHER, [0.0, 0.0, -1.6])
            .with_role(Role::Actor)
            .with_facing(Vec3::Z);
        set.play.others.push(listener);
        set.director.cue(Cue::speak(PLAYER, OTHER)).unwrap();
        set.run(6.0);
        set
    }

    fn run(&mut self, seconds: f32) -> Name {
        for _ in 0..(seconds * HZ) as u32 {
            let subjects = [&[self.play.player], &self.play.others[..]].concat();
            let frame = Frame::new(1.0 / HZ, &subjects);
            self.play.request =
                self.director
                    .direct(&frame, &self.play.stage.world(), &self.play.cameras);
            self.play.step(1.0 / HZ);
        }
        self.play.cameras.active()
    }

    fn in_mood(mood: &str) -> Self {
        let mut set = Self::talking("");
        set.director.cue(mood).unwrap();
        assert_eq!(set.run(5.0), mood);
        assert!(set.play.sees_player());
        set
    }

    /// Metres from the bottom of the picture to its top, at the player.
    fn picture_height(&self) -> f32 {
        2.0 * self.play.view().lens.half_extents(self.play.distance()).y
    }
}

#[test]
fn unease_is_canted_and_from_above_power_from_below_and_intimacy_the_closest() {
    let unease = Set::in_mood("unease");
    assert_over(unease.play.view().pose.right().y.abs(), 0.15);
    assert_over(unease.play.eye().y, 2.1);
    assert_under(Set::in_mood("power").play.eye().y, 1.1);
    let intimacy = Set::in_mood("intimacy");
    assert_under(intimacy.picture_height(), 0.6);
    assert_over(intimacy.play.view().lens.blur(10.0), 0.01);
}

#[test]
fn a_mood_lasts_from_speaker_to_speaker_until_calm_and_stays_out_of_fights() {
    let mut set = Set::in_mood("power");
    set.director
        .cue(Cue::speak(OTHER, PLAYER).lasting(20.0))
        .unwrap();
    assert_eq!(set.run(4.0), "power");
    set.director.cue(Cue::close_fight(OTHER)).unwrap();
    assert_eq!(set.run(2.0), "close_fight");
    set.director
        .cue(Cue::speak(OTHER, PLAYER).lasting(20.0))
        .unwrap();
    assert_eq!(set.run(4.0), "power");
    set.director.cue("calm").unwrap();
    assert_ne!(set.run(4.0), "power");
}

#[test]
fn a_screenplays_own_cue_of_that_name_is_no_mood() {
    let mut set = Set::talking("[states.conversation]\non = { power = 'close' }");
    set.director
        .cue(Cue::speak(PLAYER, OTHER).lasting(20.0))
        .unwrap();
    set.director.cue("power").unwrap();
    assert_eq!(set.run(2.0), "close_shot");
}

#[test]
fn a_state_can_name_a_levels_camera_and_does_without_it_until_it_is_loaded() {
    let mut set =
        Set::new("[level_cameras.balcony]\n[states.arrive]\nshots = ['balcony', 'establishing']");
    assert_eq!(set.run(1.0), "establishing");
    set.play.add(
        "balcony",
        "pan",
        [("position", Some(Vec3::new(3.0, 3.0, -7.0)).into())],
    );
    set.play.velocity = Vec3::NEG_Z * 2.0;
    set.run(2.0);
    set.play.velocity = Vec3::ZERO;
    assert_eq!(set.run(9.0), "balcony");
}

#[test]
fn if_asked_it_cuts_to_placed_cameras_as_the_subject_passes_and_skips_one_that_is_walled_off() {
    let cameras_used = |rig_lines: &str| {
        let mut set = Set::new(rig_lines);
        for (name, z) in [("first", -10.0), ("walled", -35.0), ("last", -60.0)] {
            set.play.add(
                name,
                "pan",
                [("position", Some(Vec3::new(4.0, 3.0, z)).into())],
            );
        }
        set.play.stage.wall([3.0, 0.0, -45.0], [3.1, 9.0, -25.0]);
        set.play.velocity = Vec3::NEG_Z * 3.0;
        let mut used: Vec<_> = (0..110).map(|_| set.run(0.2).to_string()).collect();
        used.dedup();
        used.retain(|camera| !SHOTS.contains(&camera.as_str()));
        used
    };
    assert_eq!(
        cameras_used("[director]\nplaced_range = 9"),
        ["first", "last"]
    );
    assert!(cameras_used("").is_empty());
}

/// Where the player and an enemy are after so many seconds of a running fight.
fn fighters_at(time: f32) -> [Vec3; 2] {
    let player = Vec3::NEG_Z * 2.5 * time;
    [player, player + Vec3::new((time * 0.8).sin(), 0.0, -2.5)]
}

/// Eight seconds of that fight, after which the enemy is gone and a directed replay is asked for.
fn after_a_fight() -> Play {
    let mut play = Play::with_rig_file("[cameras.replay]\ndirected = true", "follow");
    play.stage.floor();
    play.others
        .push(Subject::new(OTHER, Vec3::ZERO).with_role(Role::Target));
    for frame in 1..=(8.0 * HZ) as u16 {
        [play.player.feet, play.others[0].feet] = fighters_at(f32::from(frame) / HZ);
        play.step(1.0 / HZ);
    }
    play.others.clear();
    play.ask("replay");
    play.frame(0.0, 1.0 / HZ);
    play.history.clear();
    play
}

#[test]
fn a_directed_replay_shows_both_fighters_as_they_were_in_shots_of_different_kinds() {
    let mut play = after_a_fight();
    for _ in 0..(5.9 * HZ) as u32 {
        let view = play.frame(0.0, 1.0 / HZ);
        for feet in fighters_at(8.0 - play.cameras.replay_time().unwrap()) {
            assert!(view.frustum().contains(feet + Vec3::Y * 1.6));
        }
    }
    assert_eq!(play.cuts(), 2);
    let mut lenses: Vec<_> = play
        .views()
        .map(|view| view.lens.fov_y().to_degrees().round())
        .collect();
    lenses.dedup();
    assert_over(lenses.len() as f32, 3.0);
}

#[test]
fn a_directed_replay_can_be_scrubbed_and_taken_over_by_hand() {
    let mut play = after_a_fight();
    for phase in [0.9, 0.1, 0.5] {
        play.ask(Request::new("replay").with_phase(phase));
        let view = play.frame(0.0, 1.0 / HZ);
        assert!(
            view.cut
                && view
                    .frustum()
                    .contains(fighters_at(2.0 + 6.0 * phase)[0] + Vec3::Y)
        );
    }
    let yaw = play.degrees().x;
    play.stick(0.5, 0.0);
    for _ in 0..30 {
        play.frame(0.0, 1.0 / HZ);
    }
    assert_near(
        wrap_angle((play.degrees().x - yaw).to_radians()).to_degrees(),
        -45.0,
        1.0,
    );
}
