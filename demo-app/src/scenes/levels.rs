//! Scenes whose level and markup are a glTF file.

use camera_kit::Rig;
use camera_kit::glam::Vec2;

use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::*;
use crate::game::enemies::{self, EnemyKind};
use crate::game::sim::Sim;
use crate::help::Help;

/// A level may have a melee move.
const HELP: &[Help] = &[
    Help::MOVE,
    Help::LOOK,
    Help::JUMP,
    Help::CROUCH,
    Help::AIM,
    Help::SHOOT,
    Help::PUNCH,
    Help::CAMERA,
];

pub static STUDIO: Scene = Scene {
    name: "studio",
    about: "Made in Blender: zones, a rail, a cut-scene and a melee move",
    level: Some(include_bytes!("../../assets/studio.glb")),
    build,
    help: HELP,
    // Cover, a punch and a ledge, and then down the lane.
    tour: &[
        Run(-7.3, -4.0),
        Run(-7.3, 0.5),
        Crawl(-7.3, 1.6),
        Hold(60, |controls| controls.crouch = true),
        Hold(50, |controls| {
            controls.crouch = true;
            controls.aim = true;
        }),
        Run(-9.0, 0.0),
        Run(-8.8, -6.0),
        Press(110, |controls| controls.punch = true),
        Run(3.0, 0.0),
        Run(7.0, 0.0),
        Jump,
        Wait(50),
        Hold(50, |controls| controls.walk = Vec2::X),
        Hold(30, |controls| controls.crouch = true),
        Run(0.0, -2.0),
        Run(0.0, -48.0),
        Run(6.5, -48.0),
        Wait(60),
        Run(0.0, -50.0),
        Run(0.0, -54.0),
        Wait(420),
        Press(90, |controls| controls.toggle_photo_mode = true),
        Press(30, |controls| controls.toggle_photo_mode = true),
        Press(240, |controls| controls.die = true),
    ],
    ..DEFAULTS
};

/// For a level that is given on the command line.
pub static OWN_LEVEL: Scene = Scene {
    name: "your level",
    about: "The level that was given",
    build,
    help: HELP,
    ..DEFAULTS
};

/// Puts a target within a punch's reach of the level's anchor `Fight`, if it has one.
fn build(sim: &mut Sim, rig: &Rig) {
    if let Ok(fight) = rig.anchor("Fight") {
        let feet = fight.to_world([0.0, 0.0, -1.3]).to_array();
        enemies::spawn(sim, EnemyKind::Harmless, feet, feet);
    }
}
