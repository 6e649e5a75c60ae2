//! A yard with cover, barrels and enemies who fight back.

use camera_kit::Rig;

use super::parts::*;
use super::{PLAIN, Scene};
use crate::autoplay::Act::*;
use crate::controls::Help;
use crate::game::enemies::{self, Temper};
use crate::game::level::{self, Block, Finish};
use crate::game::props;
use crate::game::sim::Sim;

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
        Help::PUNCH,
        Help::SHOULDER,
    ],
    start: [0.0, 0.05, 16.0],
    build,
    tour: &[
        Run(0.6, 10.0),
        Crawl(0.6, 8.3),
        Hold(70, |controls, _| controls.crouch = true),
        ShootAt([4.0, 0.6, -4.0], 80),
        Wait(50),
        Run(-3.5, 9.0),
        Run(-4.0, 3.0),
        Hold(10, |controls, first| controls.toggle_lock = first),
        Brawl(520),
        Hold(10, |controls, first| controls.toggle_lock = first),
        Run(-3.5, -4.0),
        Run(-3.5, -11.0),
        Run(-8.0, -12.0),
        Wait(1500),
    ],
    ..PLAIN
};

fn build(sim: &mut Sim, _: &Rig) {
    let cover = [
        [0.0, 7.5],
        [-9.0, 5.0],
        [9.0, 4.0],
        [-7.0, -8.0],
        [10.0, -10.0],
    ];
    let cover =
        cover.map(|[x, z]| Block::between([x - 2.0, 0.0, z - 0.3], [x + 2.0, 1.1, z + 0.3], SLATE));
    let pillars = [[-13.0, 10.0], [13.0, 10.0], [-13.0, -2.0], [13.0, -2.0]]
        .map(|[x, z]| Block::between([x - 0.7, 0.0, z - 0.7], [x + 0.7, 4.0, z + 0.7], MARBLE));
    let keep = [
        Block::between([-8.0, 0.0, -20.0], [8.0, 8.0, -16.0], CLAY).with(Finish::Windows),
        Block::between([-8.4, 8.0, -20.0], [8.4, 8.5, -15.6], SLATE),
    ];
    let trees = [[-16.0, -14.0], [16.0, -15.0], [-17.0, 15.0]]
        .into_iter()
        .flat_map(|[x, z]| tree([x, 0.0, z], 7.0));
    level::build(
        sim,
        yard(20.0, 4.0)
            .into_iter()
            .chain(cover)
            .chain(pillars)
            .chain(keep)
            .chain(trees),
    );
    for [x, z] in [
        [4.0, -4.0],
        [6.2, -5.5],
        [7.5, -8.0],
        [5.0, -9.5],
        [-11.0, -4.0],
        [-12.0, -5.2],
    ] {
        props::barrel(sim, x, z);
    }
    for foot in [
        [2.2, 0.0, -5.5],
        [2.2, 0.8, -5.5],
        [3.1, 0.0, -6.2],
        [-5.0, 0.0, 11.0],
        [-5.9, 0.0, 11.2],
    ] {
        props::wooden_crate(sim, foot);
    }
    enemies::spawn(sim, Temper::Gunner, [6.0, 0.0, -7.0], [5.5, 0.0, -8.0]);
    enemies::spawn(sim, Temper::Brawler, [-5.0, 0.0, -10.0], [-3.0, 0.0, -10.0]);
    enemies::spawn(sim, Temper::Gunner, [-13.0, 0.0, -14.0], [-9.0, 0.0, -14.0]);
    enemies::spawn(sim, Temper::Gunner, [13.0, 0.0, -14.0], [10.0, 0.0, -14.0]);
}
