//! The built-in level: one of each thing that troubles a camera.

use camera_kit::glam::Vec3;
use camera_kit::{Error, PlatformerZones, Pose, Spline, Volume};
use rapier3d::prelude::PhysicsWorld;

use super::{Block, targets};

const GROUND: [f32; 3] = [0.50, 0.47, 0.41];
const STONE: [f32; 3] = [0.78, 0.70, 0.57];
const MARBLE: [f32; 3] = [0.88, 0.85, 0.78];
const CLAY: [f32; 3] = [0.66, 0.36, 0.24];
const SLATE: [f32; 3] = [0.30, 0.40, 0.48];
const LEAF: [f32; 3] = [0.22, 0.42, 0.22];

/// Returns where the player starts.
pub fn build(entities: &mut hecs::World, physics: &mut PhysicsWorld) -> Vec3 {
    for block in [yard(), colonnade(), terrace(), corridors(), clutter()].concat() {
        block.spawn(entities, physics);
    }
    for (from, to) in [([-3.0, -8.0], [3.0, -8.0]), ([9.0, -3.0], [9.0, -10.0]), ([-14.0, 8.0], [-14.0, 18.0])] {
        let [from, to] = [from, to].map(|[x, z]| Vec3::new(x, 0.05, z));
        targets::spawn(entities, physics, from, to);
    }
    Vec3::new(0.0, 0.05, 14.0)
}

/// A lookout at the foot of the stairs, a wall section at the back of the terrace, and the drop from its end.
pub fn platformer_zones() -> Result<PlatformerZones, Error> {
    let area = |centre: [f32; 3], size: [f32; 3]| Volume::cuboid(Pose::new(centre, Default::default()), size);
    Ok(PlatformerZones::default()
        .with_lookout(area([-12.0, 1.0, -5.0], [8.0, 2.0, 10.0])?, [-18.0, 5.0, 2.0])
        .with_wall(area([-9.5, 4.0, -19.0], [12.0, 3.0, 9.0])?, Spline::new([[-16.0, 2.4, -23.0], [-3.0, 2.4, -23.0]])?)
        .with_pit(area([-0.5, 0.5, -19.0], [4.0, 1.0, 9.0])?))
}

fn yard() -> Vec<Block> {
    let mut blocks = vec![Block::between([-25.0, -1.0, -25.0], [25.0, 0.0, 25.0], GROUND)];
    for side in [-24.0f32, 24.0] {
        blocks.push(Block::between([side, 0.0, -25.0], [side + side.signum(), 4.5, 25.0], STONE));
        blocks.push(Block::between([-24.0, 0.0, side], [24.0, 4.5, side + side.signum()], STONE));
    }
    blocks
}

/// Two rows of pillars, and a row of thin poles.
fn colonnade() -> Vec<Block> {
    let mut blocks = Vec::new();
    for x in [-4.0, 4.0] {
        for z in [-4.5, -1.0, 2.5, 6.0, 9.5] {
            blocks.push(Block::column([x, 0.0, z], 0.42, 4.2, MARBLE));
            blocks.push(Block::between([x - 0.55, 0.0, z - 0.55], [x + 0.55, 0.25, z + 0.55], STONE));
        }
        blocks.push(Block::between([x - 0.55, 4.2, -5.2], [x + 0.55, 4.7, 10.2], CLAY));
    }
    blocks.extend((0..7).map(|i| Block::column([4.0 + 1.5 * i as f32, 0.0, 16.0], 0.06, 3.5, SLATE)));
    blocks
}

/// Stairs up to a terrace with a tower on it.
fn terrace() -> Vec<Block> {
    let stair = |i: u8| {
        Block::between(
            [-14.0, 0.0, -7.0 - 0.45 * f32::from(i)],
            [-10.0, 0.2 * f32::from(i + 1), -7.45 - 0.45 * f32::from(i)],
            MARBLE,
        )
    };
    let rest = [
        Block::between([-24.0, 0.0, -12.4], [-3.0, 2.4, -24.0], STONE),
        Block::between([-22.0, 2.4, -17.0], [-16.0, 10.0, -23.0], CLAY),
        Block::between([-22.4, 10.0, -16.6], [-15.6, 10.5, -23.4], SLATE),
        Block::between([-9.5, 2.4, -12.4], [-3.0, 3.3, -12.8], MARBLE),
    ];
    (0..12).map(stair).chain(rest).collect()
}

/// A roofed corridor with a corner, which leads to a crawl space 1.1 m high.
fn corridors() -> Vec<Block> {
    vec![
        Block::between([11.0, 0.0, -15.1], [20.4, 2.8, -15.4], CLAY),
        Block::between([11.0, 0.0, -12.9], [17.6, 2.8, -12.6], CLAY),
        Block::between([20.1, 0.0, -15.1], [20.4, 2.8, -2.0], CLAY),
        Block::between([17.6, 0.0, -12.9], [17.9, 2.8, -2.0], CLAY),
        Block::between([10.8, 2.8, -15.6], [20.6, 3.1, -12.4], SLATE),
        Block::between([17.4, 2.8, -12.4], [20.6, 3.1, -1.8], SLATE),
        Block::between([16.0, 0.0, 3.5], [18.2, 1.1, 8.0], STONE),
        Block::between([19.8, 0.0, 3.5], [24.0, 1.1, 8.0], STONE),
        Block::between([16.0, 1.1, 3.5], [24.0, 2.2, 8.0], SLATE),
    ]
}

/// Things to jump on and hide behind, and hedges that fade.
fn clutter() -> Vec<Block> {
    let hedge = |[x, z]: [f32; 2]| Block { see_through: true, ..Block::column([x, 0.0, z], 0.7, 2.8, LEAF) };
    let solid = [
        Block::between([-11.0, 0.0, 10.0], [-9.5, 0.9, 11.5], SLATE),
        Block::between([-11.0, 0.0, 11.5], [-9.5, 1.8, 13.0], SLATE),
        Block::between([8.0, 0.0, 2.0], [12.0, 1.1, 2.5], STONE),
        Block::between([2.0, 0.0, -20.0], [8.0, 6.0, -24.0], CLAY),
    ];
    [[-8.0, 5.0], [-8.0, 16.0], [8.0, 8.0], [8.0, 11.0], [-18.0, -4.0], [-18.0, 0.0]]
        .map(hedge)
        .into_iter()
        .chain(solid)
        .collect()
}
