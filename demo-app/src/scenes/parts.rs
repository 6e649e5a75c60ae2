//! Pieces that several scenes are built from.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::{Error, Horizon, Pose, Volume};

use crate::game::level::{Block, Finish};
use crate::palette::*;

/// A box between two opposite corners, for a zone.
pub fn area(a: [f32; 3], b: [f32; 3]) -> Result<Volume, Error> {
    let a = Vec3::from(a);
    let b = Vec3::from(b);
    Volume::cuboid(Pose::new(a.midpoint(b), Quat::IDENTITY), (b - a).abs())
}

/// A floor that is `half` metres each way from the origin, inside a wall with a coping and a tower
/// at each corner.
pub fn yard(half: f32, height: f32) -> Vec<Block> {
    let outer = half + 1.0;
    let floor = Block::between([-outer, -1.0, -outer], [outer, 0.0, outer], GROUND);
    let mut blocks = vec![floor];
    for side in [-1.0, 1.0] {
        // One layer of the two walls on this side of the origin.
        let layer = |bottom: f32, top: f32, overhang: f32, colour: Colour| {
            let near = side * (half - overhang);
            let far = side * (outer + overhang);
            [
                Block::between([near, bottom, -outer], [far, top, outer], colour),
                Block::between([-half, bottom, near], [half, top, far], colour),
            ]
        };
        blocks.extend(layer(0.0, height, 0.0, STONE));
        blocks.extend(layer(height, height + 0.3, 0.2, CLAY));

        let corner = outer + 0.6;
        blocks.extend(tower([side * corner, 0.0, -corner], 2.0, height + 3.5));
        blocks.extend(tower([side * corner, 0.0, corner], 2.0, height + 3.5));
    }
    blocks.extend(country(3.0 * half + 30.0, -0.4));
    blocks
}

pub fn tower([x, y, z]: [f32; 3], radius: f32, height: f32) -> [Block; 2] {
    let walls = Block::column([x, y, z], radius, height, STONE);
    let roof = Block::cone([x, y + height, z], 1.3 * radius, 1.6 * radius, CLAY);
    [walls, roof]
}

pub fn tree([x, y, z]: [f32; 3], height: f32) -> [Block; 3] {
    let lighter_leaf = LEAF.map(|channel| channel * 1.15);
    let trunk = Block::column([x, y, z], 0.04 * height, 0.4 * height, BARK);
    let crown = Block::cone([x, y + 0.36 * height, z], 0.26 * height, 0.5 * height, LEAF);
    let top = Block::cone(
        [x, y + 0.6 * height, z],
        0.19 * height,
        0.5 * height,
        lighter_leaf,
    );
    [trunk, crown, top].map(|block| block.with(Finish::Foliage))
}

pub fn bush([x, y, z]: [f32; 3], radius: f32) -> Block {
    Block::ball([x, y - 0.2 * radius, z], radius, LEAF).with(Finish::Foliage)
}

/// Fields at `height`, and a ring of hills `radius` metres off.
pub fn country(radius: f32, height: f32) -> Vec<Block> {
    let fields = Block::between(
        [-900.0, height - 1.0, -900.0],
        [900.0, height, 900.0],
        GRASS,
    );
    let mut blocks = hills(Vec3::Y * height, radius);
    blocks.push(fields.with(Finish::Backdrop));
    blocks
}

pub fn hills(centre: Vec3, radius: f32) -> Vec<Block> {
    const COUNT: usize = 22;
    /// Radians from one to the next, so that they go once round.
    const SPACING: f32 = 0.2856;
    const HAZY_GREEN: Colour = [0.36, 0.46, 0.36];

    let mut random = fastrand::Rng::with_seed(3);
    let mut blocks = Vec::new();
    for index in 0..COUNT {
        let height = radius * (0.18 + 0.2 * random.f32());
        let distance = radius + height * (1.0 + random.f32());
        let foot = centre + Horizon::default().heading(SPACING * index as f32) * distance;
        let hill = Block::cone(foot.into(), 1.5 * height, height, HAZY_GREEN);
        blocks.push(hill.with(Finish::Backdrop));
    }
    blocks
}
