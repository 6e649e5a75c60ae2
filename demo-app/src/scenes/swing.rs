//! A gorge with marked beams to swing from.

use camera_kit::Rig;
use camera_kit::glam::Vec3;

use super::parts::*;
use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::*;
use crate::game::Locomotion;
use crate::game::level::{self, Block, Finish};
use crate::game::sim::Sim;
use crate::help::Help;
use crate::palette::*;

pub static SCENE: Scene = Scene {
    name: "swing",
    about: "Movement by forces and a grapple, in first and third person",
    locomotion: Locomotion::Swinging,
    cameras: &["swing", "first_person"],
    help: &[
        Help::MOVE,
        Help::LOOK,
        Help::JUMP,
        Help::GRAPPLE,
        Help::CAMERA,
    ],
    start: [0.0, 10.05, 14.0],
    build,
    tour: &[
        Run(0.0, 1.0),
        Jump,
        Swing(-110.0),
        Press(1, |controls| controls.next_camera = true),
        Swing(-222.0),
        Wait(400),
    ],
    ..DEFAULTS
};

/// The height of the water in the gorge.
const BOTTOM: f32 = -22.0;
const BUILDING_COLOURS: [Colour; 3] = [STONE, CLAY, MARBLE];

fn build(sim: &mut Sim, _: &Rig) {
    let take_off = Block::between([-7.0, BOTTOM, 0.0], [7.0, 10.0, 24.0], GROUND);
    let landing = Block::between([-14.0, BOTTOM, -290.0], [14.0, -10.0, -215.0], GROUND);
    let water = Block::between([-900.0, -23.0, -900.0], [900.0, BOTTOM, 900.0], WATER);
    level::build(sim, [take_off, landing, water.with(Finish::Backdrop)]);
    level::build(sim, tower([0.0, -10.0, -280.0], 4.0, 34.0));

    let mut random = fastrand::Rng::with_seed(8);
    for index in 0..9 {
        let z = -16.0 - 24.0 * index as f32;
        level::build(sim, beam(z));
        for side in [-1.0, 1.0] {
            level::build(sim, building(side, z, &mut random));
            level::build(sim, ledge(side, z));
        }
    }
    level::build(sim, hills(Vec3::new(0.0, BOTTOM, -120.0), 190.0));
}

fn beam(z: f32) -> [Block; 2] {
    let grip = Block::between([-4.0, 22.0, z - 0.9], [4.0, 23.8, z + 0.9], AMBER);
    let girder = Block::between([-13.0, 22.6, z - 0.3], [13.0, 23.2, z + 0.3], SLATE);
    [grip.with(Finish::Marked), girder]
}

/// Holds up one end of the beam at `z`. `side` is -1 for the left and 1 for the right.
fn building(side: f32, z: f32, random: &mut fastrand::Rng) -> [Block; 2] {
    let top = 25.0 + 12.0 * random.f32();
    let colour = BUILDING_COLOURS[random.usize(..BUILDING_COLOURS.len())];
    let walls = Block::between(
        [side * 13.0, BOTTOM, z - 6.0],
        [side * 23.0, top, z + 6.0],
        colour,
    );
    let roof = Block::between(
        [side * 12.6, top, z - 6.4],
        [side * 23.4, top + 0.6, z + 6.4],
        SLATE,
    );
    [walls.with(Finish::Windows), roof]
}

/// A rock with a tree on it, past the building at `z`.
fn ledge(side: f32, z: f32) -> Vec<Block> {
    let rock = Block::between(
        [side * 8.0, BOTTOM, z - 16.0],
        [side * 15.0, -0.3, z - 8.0],
        STONE,
    );
    let mut blocks = vec![rock];
    blocks.extend(tree([side * 13.0, -0.3, z - 12.0], 8.0));
    blocks
}
