//! A yard with cover, barrels and enemies who fight back.

use camera_kit::Rig;

use super::parts::*;
use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::*;
use crate::game::enemies::EnemyKind::{Brawler, Gunner};
use crate::game::level::{self, Block, Finish};
use crate::game::sim::Sim;
use crate::game::{enemies, props};
use crate::help::Help;
use crate::palette::*;

pub static SCENE: Scene = Scene {
    name: "combat",
    about: "Cover, aim, melee, lock-on, exploding barrels and death",
    help: &[
        Help::MOVE,
        Help::LOOK,
        Help::COVER,
        Help::AIM,
        Help::SHOOT,
        Help::LOCK,
        Help::SWITCH_LOCK,
        Help::PUNCH,
        Help::SHOULDER,
    ],
    start: [0.0, 0.05, 16.0],
    build,
    tour: &[
        Run(0.6, 10.0),
        Crawl(0.6, 8.3),
        Hold(70, |controls| controls.crouch = true),
        ShootAt([4.0, 0.6, -4.0], 80),
        Wait(50),
        Run(-3.5, 9.0),
        Run(-4.0, 3.0),
        Press(10, |controls| controls.toggle_lock = true),
        Brawl(520),
        Press(10, |controls| controls.toggle_lock = true),
        Run(-3.5, -4.0),
        Run(-3.5, -11.0),
        Run(-8.0, -12.0),
        Wait(1500),
    ],
    ..DEFAULTS
};

fn build(sim: &mut Sim, _: &Rig) {
    level::build(sim, yard(20.0, 4.0));
    level::build(sim, cover());
    level::build(sim, keep());
    for [x, z] in [[-16.0, -14.0], [16.0, -15.0], [-17.0, 15.0]] {
        level::build(sim, tree([x, 0.0, z], 7.0));
    }

    props::barrel(sim, 4.0, -4.0);
    props::barrel(sim, 6.2, -5.5);
    props::barrel(sim, 7.5, -8.0);
    props::barrel(sim, 5.0, -9.5);
    props::barrel(sim, -11.0, -4.0);
    props::barrel(sim, -12.0, -5.2);

    props::wooden_crate(sim, [2.2, 0.0, -5.5]);
    props::wooden_crate(sim, [2.2, 0.8, -5.5]);
    props::wooden_crate(sim, [3.1, 0.0, -6.2]);
    props::wooden_crate(sim, [-5.0, 0.0, 11.0]);
    props::wooden_crate(sim, [-5.9, 0.0, 11.2]);

    enemies::spawn(sim, Gunner, [6.0, 0.0, -7.0], [5.5, 0.0, -8.0]);
    enemies::spawn(sim, Brawler, [-5.0, 0.0, -10.0], [-3.0, 0.0, -10.0]);
    enemies::spawn(sim, Gunner, [-13.0, 0.0, -14.0], [-9.0, 0.0, -14.0]);
    enemies::spawn(sim, Gunner, [13.0, 0.0, -14.0], [10.0, 0.0, -14.0]);
}

fn cover() -> Vec<Block> {
    let low_wall =
        |x: f32, z: f32| Block::between([x - 2.0, 0.0, z - 0.3], [x + 2.0, 1.1, z + 0.3], SLATE);
    let pillar =
        |x: f32, z: f32| Block::between([x - 0.7, 0.0, z - 0.7], [x + 0.7, 4.0, z + 0.7], MARBLE);
    vec![
        low_wall(0.0, 7.5),
        low_wall(-9.0, 5.0),
        low_wall(9.0, 4.0),
        low_wall(-7.0, -8.0),
        low_wall(10.0, -10.0),
        pillar(-13.0, 10.0),
        pillar(13.0, 10.0),
        pillar(-13.0, -2.0),
        pillar(13.0, -2.0),
    ]
}

fn keep() -> Vec<Block> {
    vec![
        Block::between([-8.0, 0.0, -20.0], [8.0, 8.0, -16.0], CLAY).with(Finish::Windows),
        Block::between([-8.4, 8.0, -20.0], [8.4, 8.5, -15.6], SLATE),
    ]
}
