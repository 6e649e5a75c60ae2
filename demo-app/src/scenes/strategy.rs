//! Terraced country, and a squad to send about it.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Rig, Role};

use super::parts::*;
use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::*;
use crate::game::Locomotion;
use crate::game::character;
use crate::game::level::{self, Block, Finish};
use crate::game::sim::Sim;
use crate::game::squad::Soldier;
use crate::help::Help;
use crate::palette::*;

pub static SCENE: Scene = Scene {
    name: "strategy",
    about: "A squad, from the strategy, isometric, top-down and group cameras",
    locomotion: Locomotion::Commanding,
    cameras: &["strategy", "isometric", "top_down", "group"],
    help: &[
        Help::PAN,
        Help::TURN,
        Help::ZOOM,
        Help::DRAG_MAP,
        Help::FIND_SQUAD,
        Help::ORDER,
        Help::CAMERA,
    ],
    start: [0.0, 0.05, 10.0],
    build,
    tour: &[
        Order(-2.0, -2.0),
        Hold(40, |controls| controls.walk = Vec2::Y),
        Press(150, |controls| controls.look.zoom = -2.0),
        Order(12.0, -14.0),
        Press(280, |controls| controls.next_camera = true),
        Press(120, |controls| controls.next_camera = true),
        Press(120, |controls| controls.next_camera = true),
    ],
    ..DEFAULTS
};

const SOLDIER_COAT: Colour = [0.30, 0.62, 0.78];

fn build(sim: &mut Sim, _: &Rig) {
    level::build(sim, ground());
    level::build(sim, terraced_hill());
    level::build(sim, village());
    level::build(sim, woods());
    level::build(sim, country(110.0, -0.4));
    spawn_squad(sim);
}

/// Fields with a road, a river and a bridge.
fn ground() -> Vec<Block> {
    vec![
        Block::between([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0], GRASS),
        Block::between([-1.5, 0.0, -60.0], [1.5, 0.02, 60.0], GROUND),
        Block::between([-18.0, 0.0, -90.0], [-13.0, 0.03, 90.0], WATER).with(Finish::Backdrop),
        Block::between([-20.0, 0.0, -1.5], [0.0, 0.06, 1.5], STONE),
    ]
}

fn terraced_hill() -> Vec<Block> {
    let mut blocks = Vec::new();
    for index in 0..7 {
        let step = index as f32;
        let half = 15.0 - 1.6 * step;
        let low_corner = [19.0 - half, 0.0, -21.0 - half];
        let high_corner = [19.0 + half, 0.4 * (step + 1.0), -21.0 + half];
        let colour = GRASS.map(|channel| channel + 0.025 * (step + 1.0));
        blocks.push(Block::between(low_corner, high_corner, colour));
    }
    blocks.extend(tower([20.0, 2.8, -22.0], 2.4, 7.0));
    blocks
}

fn village() -> Vec<Block> {
    let houses = [
        [-7.0, 8.0],
        [-7.0, -9.0],
        [7.5, 5.0],
        [8.0, 14.0],
        [-7.5, -17.0],
        [15.0, 8.0],
        [-25.0, 5.0],
    ];
    let mut blocks = Vec::new();
    for [x, z] in houses {
        let walls = Block::between([x - 2.0, 0.0, z - 2.0], [x + 2.0, 3.0, z + 2.0], MARBLE);
        let roof = Block::cone([x, 3.0, z], 3.1, 2.2, CLAY);
        blocks.extend([walls.with(Finish::Windows), roof]);
    }
    blocks
}

/// Trees at random, away from the river, the village and the hill.
fn woods() -> Vec<Block> {
    let mut random = fastrand::Rng::with_seed(6);
    let mut blocks = Vec::new();
    for _ in 0..150 {
        let x = (random.f32() - 0.5) * 130.0;
        let z = (random.f32() - 0.5) * 130.0;
        let is_outside = !(-20.0..=36.0).contains(&x);
        let is_behind_village = x > 4.0 && z > 19.0;
        if is_outside || is_behind_village {
            blocks.extend(tree([x, 0.0, z], 5.0 + x.rem_euclid(3.0)));
        }
    }
    blocks
}

/// Two ranks of four, behind the player.
fn spawn_squad(sim: &mut Sim) {
    for rank in 1..=2 {
        for file in 0..4 {
            let slot = Vec3::new(1.4 * file as f32 - 2.1, 0.0, 1.5 * rank as f32);
            let feet = Vec3::from(SCENE.start) + slot;
            let soldier = character::spawn(sim, feet, Role::Actor, SOLDIER_COAT);
            sim.add(soldier, (Soldier::new(slot),));
        }
    }
}
