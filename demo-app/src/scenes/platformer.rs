//! Islands over water: a wood, a bridge on a switch, a wall section and a pit.

use camera_kit::glam::Vec3;
use camera_kit::{Error, PlatformerZones, Registry, Rig, Spline};

use super::parts::*;
use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::*;
use crate::game::enemies::{self, EnemyKind::Harmless};
use crate::game::level::{self, Block, Finish};
use crate::game::props;
use crate::game::sim::Sim;
use crate::help::Help;
use crate::palette::*;

pub static SCENE: Scene = Scene {
    name: "platformer",
    about: "A wall section, a pit, foliage and switches",
    cameras: &["platformer", "follow"],
    help: &[
        Help::MOVE,
        Help::LOOK,
        Help::JUMP,
        Help::LOCK,
        Help::SHOOT,
        Help::RECENTRE,
    ],
    build,
    markup,
    tour: &[
        Run(-1.0, 4.0),
        Run(0.0, -4.0),
        Press(20, |controls| controls.toggle_lock = true),
        ShootSwitch,
        Press(150, |controls| controls.toggle_lock = true),
        Run(0.0, -22.0),
        Run(0.0, -28.5),
        Run(6.3, -28.5),
        Jump,
        Run(11.3, -28.5),
        Jump,
        Run(16.3, -28.5),
        Jump,
        Run(24.0, -28.5),
        Run(27.0, -24.0),
        Run(29.0, -19.5),
        Wait(150),
    ],
    ..DEFAULTS
};

fn build(sim: &mut Sim, _: &Rig) {
    level::build(sim, islands());
    level::build(sim, wall_and_water());
    level::build(sim, wood());
    let switch_posts = [
        Block::column([2.5, 0.0, -17.0], 0.12, 1.7, SLATE),
        Block::column([34.0, 1.2, -26.0], 0.12, 1.7, SLATE),
    ];
    level::build(sim, switch_posts);
    level::build(sim, tower([-6.0, -18.0, -31.0], 2.2, 30.0));
    level::build(sim, tower([37.0, -18.0, -31.0], 2.2, 30.0));
    level::build(sim, hills(Vec3::Y * -17.0, 110.0));

    let bridge = props::gate(sim, [-1.5, -6.4, -16.0], [1.5, -6.0, -7.0], [0.0, 6.0, 0.0]);
    props::switch(sim, [2.5, 2.1, -17.0], bridge);
    let door = props::gate(
        sim,
        [32.0, 1.2, -21.5],
        [36.0, 4.0, -21.0],
        [0.0, -2.9, 0.0],
    );
    props::switch(sim, [34.0, 3.3, -26.0], door);
    enemies::spawn(sim, Harmless, [24.0, 1.2, -12.0], [34.0, 1.2, -12.0]);
}

/// Turf on a cliff, between two corners that are each an x and a z.
fn island([x, z]: [f32; 2], [to_x, to_z]: [f32; 2], top: f32) -> [Block; 2] {
    let cliff_top = top - 0.3;
    let turf = Block::between([x, cliff_top, z], [to_x, top, to_z], GRASS);
    let cliff = Block::between(
        [x + 0.2, -18.0, z + 0.2],
        [to_x - 0.2, cliff_top, to_z - 0.2],
        CLAY,
    );
    [turf, cliff]
}

fn islands() -> Vec<Block> {
    let islands = [
        island([-9.0, -7.0], [9.0, 19.0], 0.0),
        island([-5.0, -30.0], [6.5, -16.0], 0.0),
        island([8.0, -30.0], [11.5, -27.0], 0.6),
        island([13.0, -30.0], [16.5, -27.0], 1.2),
        island([18.0, -30.0], [36.0, -22.0], 1.2),
        island([22.0, -22.0], [26.0, -13.0], 1.2),
        island([32.0, -22.0], [36.0, -13.0], 1.2),
        island([22.0, -17.0], [36.0, -10.0], 1.19),
    ];
    islands.concat()
}

fn wall_and_water() -> Vec<Block> {
    let water = Block::between([-900.0, -18.0, -900.0], [900.0, -17.0, 900.0], WATER);
    vec![
        Block::between([-5.0, -18.0, -32.0], [36.0, 8.0, -30.0], STONE),
        Block::between([-5.3, 8.0, -32.3], [36.3, 8.4, -29.7], CLAY),
        water.with(Finish::Backdrop),
    ]
}

fn wood() -> Vec<Block> {
    let trees: [[f32; 2]; 7] = [
        [-3.5, 9.0],
        [2.6, 6.0],
        [-5.5, 2.0],
        [5.5, 12.0],
        [6.0, -2.0],
        [-6.0, 15.0],
        [-3.5, -19.0],
    ];
    let mut blocks = Vec::new();
    for [x, z] in trees {
        blocks.extend(tree([x, 0.0, z], 4.5 + 0.1 * z.abs()));
    }
    for [x, z] in [[1.4, 9.5], [-2.8, 0.5], [3.0, 1.0], [4.5, -18.0]] {
        blocks.push(bush([x, 0.0, z], 0.9));
    }
    blocks
}

fn markup(rig: &mut Rig, _: &Registry) -> Result<(), Error> {
    let bridge = area([-1.5, 0.0, -15.0], [1.5, 3.0, -8.0])?;
    let lookout = [9.0, 4.0, -5.0];
    let wall_section = area([3.0, -2.0, -30.0], [22.0, 6.0, -26.5])?;
    let wall = Spline::new([[0.0, 0.0, -30.0], [26.0, 0.0, -30.0]])?;
    let pit = area([26.0, -17.0, -22.0], [32.0, 0.5, -17.0])?;
    PlatformerZones::default()
        .with_lookout(bridge, lookout)
        .with_wall(wall_section, wall)
        .with_pit(pit)
        .add_to(rig, "isle")?;
    // A rig file may have given `pitfall` a type that can't watch.
    let _ = rig.settings_mut("isle pit 1")?.set("watches_fall", true);
    Ok(())
}
