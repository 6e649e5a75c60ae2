//! Scenes whose level and markup are a glTF file.

use camera_kit::Rig;
use camera_kit::glam::Vec2;

use super::{PLAIN, Scene};
use crate::autoplay::Act::*;
use crate::game::enemies::{self, Temper};
use crate::game::sim::Sim;

pub static STUDIO: Scene = Scene {
    name: "studio",
    about: "Made in Blender: zones, a rail, a cut-scene and a melee move",
    level: Some(include_bytes!("../../assets/studio.glb")),
    build,
    // Cover, a punch and a ledge, and then down the lane.
    tour: &[
        Run(-7.3, -4.0),
        Run(-7.3, 0.5),
        Crawl(-7.3, 1.6),
        Hold(60, |controls, _| controls.crouch = true),
        Hold(50, |controls, _| {
            (controls.crouch, controls.aim) = (true, true)
        }),
        Run(-9.0, 0.0),
        Run(-8.8, -6.0),
        Hold(110, |controls, first| controls.punch = first),
        Run(3.0, 0.0),
        Run(7.0, 0.0),
        Jump,
        Wait(50),
        Hold(50, |controls, _| controls.walk = Vec2::X),
        Hold(30, |controls, _| controls.crouch = true),
        Run(0.0, -2.0),
        Run(0.0, -48.0),
        Run(6.5, -48.0),
        Wait(60),
        Run(0.0, -50.0),
        Run(0.0, -54.0),
        Wait(420),
        Hold(90, |controls, first| controls.toggle_photo_mode = first),
        Hold(30, |controls, first| controls.toggle_photo_mode = first),
        Hold(240, |controls, first| controls.die = first),
    ],
    ..PLAIN
};

/// For a level that is given on the command line.
pub static OWN_LEVEL: Scene = Scene {
    name: "your level",
    about: "The level that was given",
    build,
    ..PLAIN
};

/// Puts a target at the level's anchor `Fight`, if it has one.
fn build(sim: &mut Sim, rig: &Rig) {
    if let Ok(place) = rig
        .anchor("Fight")
        .map(|fight| fight.to_world([0.0, 0.0, -1.3]).to_array())
    {
        enemies::spawn(sim, Temper::Harmless, place, place);
    }
}
