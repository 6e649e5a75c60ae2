//! The director and its shots.

mod checker;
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
    let mut play = Play::on_floor(camera);
    play.others.push(
        Subject::new(FRIEND, [0.0, 0.0, -1.6])
            .with_role(Role::Actor)
            .with_facing(Vec3::Z),
    );
    play
}

/// A game whose requests come from a director, and from nothing else unless it is [asked](Play::ask).
struct Film {
    play: Play,
    director: Director,
    /// The camera and subject of each take.
    takes: Vec<Request>,
}

impl Film {
    fn new(mut play: Play) -> Self {
        let screenplay: &Screenplay = play.cameras.rig().attached().unwrap();
        play.request = None;
        Self {
            director: Director::new(screenplay.clone(), &play.cameras).unwrap(),
            play,
            takes: Vec::new(),
        }
    }

    fn run(&mut self, seconds: f32) -> &Notes {
        for _ in 0..(seconds * HZ).round() as u32 {
            let play = &mut self.play;
            play.player.feet += play.velocity / HZ;
            let subjects = [&[play.player], &play.others[..]].concat();
            let request = self
                .director
                .direct(
                    &Frame::new(1.0 / HZ, &subjects),
                    &play.stage.world(),
                    &play.cameras,
                )
                .unwrap();
            self.takes.extend(Some(request).filter(|_| {
                self.takes
                    .last()
                    .is_none_or(|last| last.take != request.take)
            }));
            play.cameras.request(request).unwrap();
            play.frame(1.0 / HZ, 1.0 / HZ);
        }
        self.director.notes().unwrap()
    }

    fn cue(&mut self, cue: impl Into<Cue>, seconds: f32) -> &Notes {
        self.director.cue(cue).unwrap();
        self.run(seconds)
    }

    fn shots(&self) -> Vec<String> {
        self.takes
            .iter()
            .map(|take| take.camera.to_string())
            .collect()
    }
}
