//! An inn's yard, filmed by the director. The plot is in `game/story.rs`.

use camera_kit::Rig;

use super::parts::*;
use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::*;
use crate::game::Plot;
use crate::game::level::{self, Block, Finish};
use crate::game::props;
use crate::game::sim::Sim;
use crate::help::Help;
use crate::palette::*;

pub static SCENE: Scene = Scene {
    name: "dialogue",
    about: "The director films a walk, a talk, a gun fight and a close fight",
    plot: Plot::Story,
    cameras: &["follow"],
    help: &[
        Help::MOVE,
        Help::AIM_FIGHT,
        Help::SHOOT,
        Help::PUNCH,
        Help::SKIP,
    ],
    start: [-11.0, 0.05, 11.5],
    build,
    tour: &[
        Wait(130),
        Stroll(-9.0, 6.0),
        Stroll(0.2, 11.0),
        Stroll(0.2, 3.6),
        Wait(1640),
        Brawl(1100),
        Stroll(0.0, -10.0),
        Wait(900),
    ],
    ..DEFAULTS
};

fn build(sim: &mut Sim, _: &Rig) {
    level::build(sim, yard(19.0, 3.6));
    level::build(sim, fountain());
    level::build(sim, buildings());
    for [x, z] in [[-15.0, 8.0], [6.0, 15.0], [-8.0, -10.0], [8.0, -13.0]] {
        level::build(sim, tree([x, 0.0, z], 6.5));
    }
    props::wooden_crate(sim, [10.8, 0.0, -3.0]);
    props::wooden_crate(sim, [10.8, 0.8, -3.0]);
    props::wooden_crate(sim, [10.8, 0.0, -2.1]);
    props::wooden_crate(sim, [-5.0, 0.0, -8.0]);
}

fn fountain() -> Vec<Block> {
    vec![
        Block::column([-4.0, 0.0, 1.0], 1.9, 0.6, MARBLE),
        Block::column([-4.0, 0.0, 1.0], 1.65, 0.62, WATER),
        Block::column([-4.0, 0.0, 1.0], 0.25, 1.7, MARBLE),
        Block::column([-4.0, 1.7, 1.0], 0.7, 0.15, MARBLE),
        Block::ball([-4.0, 1.85, 1.0], 0.25, AMBER),
    ]
}

/// The inn with its porch, a house across the yard, and a gate between two towers.
fn buildings() -> Vec<Block> {
    let mut blocks = vec![
        Block::between([12.0, 0.0, -8.0], [19.0, 7.0, 10.0], CLAY).with(Finish::Windows),
        Block::between([11.6, 7.0, -8.4], [19.0, 7.5, 10.4], SLATE),
        Block::between([8.6, 3.2, -7.0], [12.0, 3.5, 9.0], SLATE),
        Block::between([-19.0, 0.0, -12.0], [-13.0, 6.0, 2.0], MARBLE).with(Finish::Windows),
        Block::between([-19.0, 6.0, -12.4], [-12.6, 6.5, 2.4], CLAY),
        Block::between([-2.2, 0.0, -19.0], [2.2, 3.4, -18.8], BARK),
    ];
    for post in 0..5 {
        let z = -6.6 + 3.8 * post as f32;
        blocks.push(Block::column([9.0, 0.0, z], 0.2, 3.2, MARBLE));
    }
    blocks.extend(tower([-3.6, 0.0, -19.0], 1.4, 6.5));
    blocks.extend(tower([3.6, 0.0, -19.0], 1.4, 6.5));
    blocks
}
