//! Judges the first player's view in every frame, for `--judge`.
//!
//! `picture` says what a view shows, `checks` holds a frame to the limits, and the judge gathers
//! the frames that fail into faults.

mod checks;
mod picture;
#[cfg(test)]
mod tests;

use std::fmt;

use camera_kit::glam::Vec2;
use camera_kit::{Manager, Screen};
use hecs::Entity;

use crate::controls::Controls;
use crate::game::{Game, Player};
use crate::render;
use checks::{Check, Checks, Sample};
use picture::Picture;

/// The camera types that aren't meant to keep the player in the picture.
const FILMS_SOMETHING_ELSE: [&str; 8] = [
    // They look out from the player.
    "first_person",
    "bumper",
    // They look where they are put or sent.
    "fixed",
    "animated",
    "strategy",
    "viewer",
    "photo",
    "fly",
];

#[derive(Default)]
pub struct Judge {
    checks: Checks,
    /// The number of the latest frame, counting from 1.
    frame: u32,
    episodes: Vec<Episode>,
    /// Whom the view was of before the present blend.
    filmed_before: Option<Entity>,
}

/// Frames in a row that failed one check.
struct Episode {
    check: Check,
    first_frame: u32,
    last_frame: u32,
    seconds: f32,
    worst: f32,
    /// Those on screen as it began.
    cameras: String,
}

impl Judge {
    /// Call it after each frame in which time has passed.
    pub fn watch(&mut self, game: &Game, controls: &Controls, dt: f32) {
        let player = &game.players[0];
        let cameras = &player.filming.cameras;
        // The debug camera flies through anything, and the cameras cut back from it.
        if cameras.mask().is_some() {
            self.frame += 1;
            return;
        }
        let steps_back = game.steps_back(0.0);
        let Some(subject) = game.subject_of(player.entity, steps_back) else {
            return;
        };
        let filmed: Vec<_> = self
            .filmed_entities(player)
            .into_iter()
            .filter_map(|entity| game.subject_of(entity, steps_back))
            .collect();
        let sample = Sample {
            picture: Picture {
                view: *cameras.view(),
                models: &render::models(game, steps_back),
                fades: &cameras.fades().collect::<Vec<_>>(),
                level: game.level_collider(),
            },
            player: subject,
            dt,
            filmed: &filmed,
            has_reticle: player.has_reticle(),
            is_flicked: controls.look.mouse != Vec2::ZERO,
        };
        self.add(&sample, &names_on_screen(cameras));
    }

    /// The player, or whoever a director has chosen, and in a blend also the one before.
    fn filmed_entities(&mut self, player: &Player) -> Vec<Entity> {
        let cameras = &player.filming.cameras;
        let directed = player.filming.directed_subject.and_then(Entity::from_bits);
        let filmed = directed.unwrap_or(player.entity);
        if !cameras.is_blending() {
            self.filmed_before = Some(filmed);
        }
        if films_something_else(cameras) {
            return Vec::new();
        }
        vec![filmed, self.filmed_before.unwrap_or(filmed)]
    }

    fn add(&mut self, sample: &Sample, cameras: &str) {
        self.frame += 1;
        for failure in self.checks.failures(sample) {
            let goes_on = |episode: &&mut Episode| {
                episode.check == failure.check && episode.last_frame + 1 == self.frame
            };
            if let Some(episode) = self.episodes.iter_mut().find(goes_on) {
                episode.last_frame = self.frame;
                episode.seconds += sample.dt;
                episode.worst = episode.worst.max(failure.figure);
            } else {
                self.episodes.push(Episode {
                    check: failure.check,
                    first_frame: self.frame,
                    last_frame: self.frame,
                    seconds: sample.dt,
                    worst: failure.figure,
                    cameras: cameras.into(),
                });
            }
        }
    }

    fn faults(&self) -> impl Iterator<Item = &Episode> {
        let is_fault = |episode: &&Episode| episode.seconds > episode.check.grace();
        self.episodes.iter().filter(is_fault)
    }
}

/// A line for each fault, and then a count of those and of the frames.
impl fmt::Display for Judge {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for fault in self.faults() {
            let what = fault.check.describe(fault.worst);
            writeln!(
                formatter,
                "frames {} to {} ({}): {what}",
                fault.first_frame, fault.last_frame, fault.cameras
            )?;
        }
        let faults = self.faults().count();
        writeln!(formatter, "judged={} faults={faults}", self.frame)
    }
}

/// Whether any camera on screen is of a type in [`FILMS_SOMETHING_ELSE`], or is a map that can be panned.
fn films_something_else(cameras: &Manager) -> bool {
    let names = cameras.layers().filter_map(|layer| layer.camera);
    let mut on_screen = names.filter_map(|name| cameras.rig().camera(name).ok());
    let is_map = |name: &str| {
        cameras
            .settings(name)
            .is_ok_and(|settings| settings.get("pannable") == Ok(&true.into()))
    };
    on_screen.any(|camera| {
        FILMS_SOMETHING_ELSE.contains(&camera.camera_type().name()) || is_map(camera.name())
    })
}

fn names_on_screen(cameras: &Manager) -> String {
    let on_screen = cameras.layers().filter_map(|layer| layer.camera);
    let names: Vec<_> = on_screen.map(|name| name.to_string()).collect();
    names.join(" over ")
}
