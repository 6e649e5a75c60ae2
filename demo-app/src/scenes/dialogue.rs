//! An inn's yard, filmed by the director. The plot is in `game/story.rs`.

use camera_kit::Rig;

use super::parts::*;
use super::{PLAIN, Plot, Scene};
use crate::autoplay::Act::*;
use crate::controls::Help;
use crate::game::level::{self, Block, Finish, Form};
use crate::game::props;
use crate::game::sim::Sim;

pub static SCENE: Scene = Scene {
    name: "dialogue",
    about: "The director films a walk, a talk, a gun fight and a close fight",
    plot: Plot::Story,
    cameras: &["follow"],
    help: &[Help::MOVE, Help::SHOOT, Help::PUNCH, Help::SKIP],
    start: [-12.0, 0.05, 15.0],
    build,
    tour: &[
        Wait(130),
        Stroll(-9.0, 9.0),
        Stroll(0.2, 11.0),
        Stroll(0.2, 3.6),
        Wait(1640),
        Brawl(1100),
        Stroll(0.0, -10.0),
        Wait(900),
    ],
    ..PLAIN
};

fn build(sim: &mut Sim, _: &Rig) {
    let fountain = [
        Block::column([-4.0, 0.0, 1.0], 1.9, 0.6, MARBLE),
        Block::column([-4.0, 0.0, 1.0], 1.65, 0.62, WATER),
        Block::column([-4.0, 0.0, 1.0], 0.25, 1.7, MARBLE),
        Block::column([-4.0, 1.7, 1.0], 0.7, 0.15, MARBLE),
        Block::round(Form::Ball, [-4.0, 1.85, 1.0], 0.25, 0.5, AMBER),
    ];
    let inn = [
        Block::between([12.0, 0.0, -8.0], [19.0, 7.0, 10.0], CLAY).with(Finish::Windows),
        Block::between([11.6, 7.0, -8.4], [19.0, 7.5, 10.4], SLATE),
        Block::between([8.6, 3.2, -7.0], [12.0, 3.5, 9.0], SLATE),
        Block::between([-19.0, 0.0, -12.0], [-13.0, 6.0, 2.0], MARBLE).with(Finish::Windows),
        Block::between([-19.0, 6.0, -12.4], [-12.6, 6.5, 2.4], CLAY),
        Block::between([-2.2, 0.0, -19.0], [2.2, 3.4, -18.8], BARK),
    ];
    let porch = (0..5).map(|i| Block::column([9.0, 0.0, -6.6 + 3.8 * i as f32], 0.2, 3.2, MARBLE));
    let gate = [-3.6, 3.6]
        .into_iter()
        .flat_map(|x| tower([x, 0.0, -19.0], 1.4, 6.5));
    let trees = [[-15.0, 8.0], [6.0, 15.0], [-8.0, -10.0], [8.0, -13.0]]
        .into_iter()
        .flat_map(|[x, z]| tree([x, 0.0, z], 6.5));
    level::build(
        sim,
        yard(19.0, 3.6)
            .into_iter()
            .chain(fountain)
            .chain(inn)
            .chain(porch)
            .chain(gate)
            .chain(trees),
    );
    for foot in [
        [10.8, 0.0, -3.0],
        [10.8, 0.8, -3.0],
        [10.8, 0.0, -2.1],
        [-5.0, 0.0, -8.0],
    ] {
        props::wooden_crate(sim, foot);
    }
}
