//! Islands over water: a wood, a bridge on a switch, a wall section and a pit.

use camera_kit::glam::Vec3;
use camera_kit::{Error, PlatformerZones, Registry, Rig, Spline};

use super::parts::*;
use super::{PLAIN, Scene};
use crate::autoplay::Act::*;
use crate::controls::Help;
use crate::game::enemies::{self, Temper};
use crate::game::level::{self, Block, Finish};
use crate::game::props;
use crate::game::sim::Sim;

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
        Hold(20, |controls, first| controls.toggle_lock = first),
        Work,
        Hold(150, |controls, first| controls.toggle_lock = first),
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
    ..PLAIN
};

fn island([x, z]: [f32; 2], [to_x, to_z]: [f32; 2], top: f32) -> [Block; 2] {
    [
        Block::between([x, top - 0.3, z], [to_x, top, to_z], GRASS),
        Block::between(
            [x + 0.2, -18.0, z + 0.2],
            [to_x - 0.2, top - 0.3, to_z - 0.2],
            CLAY,
        ),
    ]
}

fn build(sim: &mut Sim, _: &Rig) {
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
    let wall = [
        Block::between([-5.0, -18.0, -32.0], [36.0, 8.0, -30.0], STONE),
        Block::between([-5.3, 8.0, -32.3], [36.3, 8.4, -29.7], CLAY),
        Block::between([-900.0, -18.0, -900.0], [900.0, -17.0, 900.0], WATER)
            .with(Finish::Backdrop),
    ];
    let trees = [
        [-3.5, 9.0],
        [2.6, 6.0],
        [-5.5, 2.0],
        [5.5, 12.0],
        [6.0, -2.0],
        [-6.0, 15.0],
        [-3.5, -19.0],
    ];
    let trees = trees
        .into_iter()
        .flat_map(|[x, z]| tree([x, 0.0, z], 4.5 + 0.1 * z.abs()));
    let bushes =
        [[1.4, 9.5], [-2.8, 0.5], [3.0, 1.0], [4.5, -18.0]].map(|[x, z]| bush([x, 0.0, z], 0.9));
    let posts = [
        Block::column([2.5, 0.0, -17.0], 0.12, 1.7, SLATE),
        Block::column([34.0, 1.2, -26.0], 0.12, 1.7, SLATE),
    ];
    let towers = [[-6.0, -31.0], [37.0, -31.0]]
        .into_iter()
        .flat_map(|[x, z]| tower([x, -18.0, z], 2.2, 30.0));
    let blocks = islands
        .into_iter()
        .flatten()
        .chain(wall)
        .chain(trees)
        .chain(bushes)
        .chain(posts)
        .chain(towers);
    level::build(sim, blocks.chain(hills(Vec3::Y * -17.0, 110.0)));
    props::switch(
        sim,
        [2.5, 2.1, -17.0],
        [[-1.5, -6.4, -16.0], [1.5, -6.0, -7.0]],
        [0.0, 6.0, 0.0],
    );
    props::switch(
        sim,
        [34.0, 3.3, -26.0],
        [[32.0, 1.2, -21.5], [36.0, 4.0, -21.0]],
        [0.0, -2.9, 0.0],
    );
    enemies::spawn(
        sim,
        Temper::Harmless,
        [24.0, 1.2, -12.0],
        [34.0, 1.2, -12.0],
    );
}

fn markup(rig: &mut Rig, _: &Registry) -> Result<(), Error> {
    PlatformerZones::default()
        .with_lookout(
            area([-1.5, 0.0, -15.0], [1.5, 3.0, -8.0])?,
            [9.0, 4.0, -5.0],
        )
        .with_wall(
            area([3.0, -2.0, -30.0], [22.0, 6.0, -26.5])?,
            Spline::new([[0.0, 0.0, -30.0], [26.0, 0.0, -30.0]])?,
        )
        .with_pit(area([26.0, -17.0, -22.0], [32.0, 0.5, -17.0])?)
        .add_to(rig, "isle")
}
