//! The director and its shots.

mod aiming;
mod checker;
mod dodging;
mod films;
mod rules;
mod scenes;
mod screenplays;
mod shots;

use camera_kit::director::{Cue, Director, Notes, Screenplay};
use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

const FRIEND: u64 = 2;

/// A player, and a friend who faces it from 1.6 m ahead.
fn pair(camera: &str) -> Play {
    let friend = actor(FRIEND, [0.0, 0.0, -1.6]).with_facing(Vec3::Z);
    let mut play = Play::on_floor(camera);
    play.others.push(friend);
    play
}

fn actor(id: u64, feet: [f32; 3]) -> Subject {
    Subject::new(id, feet).with_role(Role::Actor)
}

/// A game whose requests come from a director, and from nothing else unless it is
/// [asked](Play::ask).
struct Film {
    play: Play,
    director: Director,
    /// The camera and subject of each take.
    takes: Vec<Request>,
}

impl Film {
    fn new(mut play: Play) -> Self {
        play.request = None;
        let screenplay: &Screenplay = play.cameras.rig().attached().unwrap();
        let director = Director::new(screenplay.clone(), &play.cameras).unwrap();
        Self {
            play,
            director,
            takes: Vec::new(),
        }
    }

    fn step(&mut self) {
        let play = &mut self.play;
        play.player.feet += play.velocity / HZ;
        let mut subjects = vec![play.player];
        subjects.extend(&play.others);

        let frame = Frame::new(1.0 / HZ, &subjects);
        let request = self
            .director
            .direct(&frame, &play.stage.world(), &play.cameras)
            .unwrap();
        let last_take = self.takes.last().map(|last| last.take);
        if last_take != Some(request.take) {
            self.takes.push(request);
        }

        play.cameras.request(request).unwrap();
        play.frame(1.0 / HZ, 1.0 / HZ);
    }

    /// Plays on, and returns the director's notes on the last frame.
    fn run(&mut self, seconds: f32) -> &Notes {
        for _ in 0..(seconds * HZ).round() as u32 {
            self.step();
        }
        self.director.notes().unwrap()
    }

    /// Gives a cue, and then [runs](Self::run).
    fn cue(&mut self, cue: impl Into<Cue>, seconds: f32) -> &Notes {
        self.director.cue(cue).unwrap();
        self.run(seconds)
    }

    /// The camera of each take.
    fn shots(&self) -> Vec<String> {
        self.takes
            .iter()
            .map(|take| take.camera.to_string())
            .collect()
    }
}
