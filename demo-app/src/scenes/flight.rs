//! Rock stacks and arches to fly among.

use camera_kit::Rig;
use camera_kit::glam::Vec2;

use super::parts::*;
use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::*;
use crate::game::Locomotion;
use crate::game::level::{self, Block};
use crate::game::sim::Sim;
use crate::help::Help;
use crate::palette::*;

pub static SCENE: Scene = Scene {
    name: "flight",
    about: "An aeroplane that banks, rolls and loops",
    locomotion: Locomotion::Flying,
    cameras: &["flight"],
    help: &[
        Help::CLIMB,
        Help::ROLL,
        Help::BOOST,
        Help::PHOTO,
        Help::REPLAY,
    ],
    start: [0.0, 14.0, 260.0],
    build,
    tour: &[
        Wait(200),
        // A loop, a roll, and a turn to each side.
        Hold(290, |controls| controls.walk = Vec2::Y),
        Hold(40, |controls| controls.sprint = true),
        Hold(25, |controls| controls.walk = Vec2::Y),
        Wait(90),
        Hold(22, |controls| controls.walk = Vec2::NEG_Y),
        Hold(157, |controls| controls.walk = Vec2::X),
        Wait(60),
        Hold(30, |controls| controls.walk = Vec2::NEG_X),
        Hold(90, |controls| controls.walk = Vec2::new(0.0, 0.3)),
        Hold(45, |controls| controls.walk = Vec2::X),
        Wait(600),
    ],
    ..DEFAULTS
};

/// Metres from the origin within which the stacks stand.
const FIELD: f32 = 330.0;
/// Metres to each side of the line of arches that are kept clear.
const LANE: f32 = 22.0;

fn build(sim: &mut Sim, _: &Rig) {
    let ground = Block::between([-900.0, -1.0, -900.0], [900.0, 0.0, 900.0], GRASS);
    let river = Block::between([-9.0, 0.0, -900.0], [9.0, 0.2, 900.0], WATER);
    level::build(sim, [ground, river]);
    for z in [190.0, 20.0, -220.0] {
        level::build(sim, arch(z));
    }
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..110 {
        let [x, z] = [(); 2].map(|()| (2.0 * random.f32() - 1.0) * FIELD);
        if x.abs() > LANE {
            level::build(sim, stack(x, z, 12.0 + 30.0 * random.f32()));
        }
    }
}

fn arch(z: f32) -> [Block; 3] {
    [
        Block::between([-19.0, 0.0, z - 3.0], [-13.0, 26.0, z + 3.0], STONE),
        Block::between([13.0, 0.0, z - 3.0], [19.0, 26.0, z + 3.0], STONE),
        Block::between([-20.0, 26.0, z - 3.5], [20.0, 31.0, z + 3.5], CLAY),
    ]
}

/// A pillar of rock with a tree on top.
fn stack(x: f32, z: f32, height: f32) -> Vec<Block> {
    let mut blocks = vec![
        Block::cone([x, 0.0, z], 11.0, 0.6 * height, GROUND),
        Block::column([x, 0.0, z], 5.0, height, CLAY),
    ];
    blocks.extend(tree([x, height, z], 8.0));
    blocks
}
