//! The palette, and pieces that several scenes are built from.

use camera_kit::glam::Vec3;
use camera_kit::{Error, Horizon, Pose, Volume};

use crate::game::level::{Block, Finish, Form};

pub const GROUND: [f32; 3] = [0.60, 0.55, 0.46];
pub const GRASS: [f32; 3] = [0.42, 0.52, 0.31];
pub const STONE: [f32; 3] = [0.80, 0.72, 0.58];
pub const MARBLE: [f32; 3] = [0.90, 0.87, 0.80];
pub const CLAY: [f32; 3] = [0.70, 0.38, 0.26];
pub const SLATE: [f32; 3] = [0.30, 0.40, 0.48];
pub const LEAF: [f32; 3] = [0.24, 0.43, 0.24];
pub const BARK: [f32; 3] = [0.38, 0.28, 0.20];
pub const WATER: [f32; 3] = [0.22, 0.47, 0.56];
pub const AMBER: [f32; 3] = [1.0, 0.66, 0.18];

/// A box between two opposite corners, for a zone.
pub fn area(a: [f32; 3], b: [f32; 3]) -> Result<Volume, Error> {
    let (a, b) = (Vec3::from(a), Vec3::from(b));
    Volume::cuboid(Pose::new(a.midpoint(b), Default::default()), (b - a).abs())
}

/// A floor that is `half` metres each way from the origin, inside a wall with a coping and a tower at each corner.
pub fn yard(half: f32, height: f32) -> Vec<Block> {
    let outer = half + 1.0;
    let mut blocks = vec![Block::between(
        [-outer, -1.0, -outer],
        [outer, 0.0, outer],
        GROUND,
    )];
    for side in [-1.0, 1.0] {
        for (low, high, over, colour) in
            [(0.0, height, 0.0, STONE), (height, height + 0.3, 0.2, CLAY)]
        {
            let [near, far] = [side * (half - over), side * (outer + over)];
            blocks.push(Block::between(
                [near, low, -outer],
                [far, high, outer],
                colour,
            ));
            blocks.push(Block::between(
                [-half, low, near],
                [half, high, far],
                colour,
            ));
        }
        for other in [-1.0, 1.0] {
            blocks.extend(tower(
                [side * (outer + 0.6), 0.0, other * (outer + 0.6)],
                2.0,
                height + 3.5,
            ));
        }
    }
    [blocks, country(3.0 * half + 30.0, -0.4)].concat()
}

pub fn tower([x, y, z]: [f32; 3], radius: f32, height: f32) -> [Block; 2] {
    [
        Block::column([x, y, z], radius, height, STONE),
        Block::round(
            Form::Cone,
            [x, y + height, z],
            1.3 * radius,
            1.6 * radius,
            CLAY,
        ),
    ]
}

pub fn tree([x, y, z]: [f32; 3], height: f32) -> [Block; 3] {
    let crown = |foot: f32, radius: f32, shade: f32| {
        Block::round(
            Form::Cone,
            [x, y + foot * height, z],
            radius * height,
            0.5 * height,
            LEAF.map(|part| part * shade),
        )
        .with(Finish::Foliage)
    };
    [
        Block::column([x, y, z], 0.04 * height, 0.4 * height, BARK).with(Finish::Foliage),
        crown(0.36, 0.26, 1.0),
        crown(0.6, 0.19, 1.15),
    ]
}

pub fn bush(foot: [f32; 3], radius: f32) -> Block {
    Block::round(
        Form::Ball,
        [foot[0], foot[1] - 0.2 * radius, foot[2]],
        radius,
        2.0 * radius,
        LEAF,
    )
    .with(Finish::Foliage)
}

/// Fields at `height`, and a ring of hills `radius` metres off.
pub fn country(radius: f32, height: f32) -> Vec<Block> {
    let fields = Block::between(
        [-900.0, height - 1.0, -900.0],
        [900.0, height, 900.0],
        GRASS,
    )
    .with(Finish::Backdrop);
    hills(Vec3::Y * height, radius).chain([fields]).collect()
}

pub fn hills(centre: Vec3, radius: f32) -> impl Iterator<Item = Block> {
    let mut random = fastrand::Rng::with_seed(3);
    (0..22).map(move |i| {
        let size = radius * (0.18 + 0.2 * random.f32());
        let foot = centre
            + Horizon::default().heading(0.2856 * i as f32)
                * (radius + size * (1.0 + random.f32()));
        Block::round(
            Form::Cone,
            foot.into(),
            1.5 * size,
            size,
            [0.36, 0.46, 0.36],
        )
        .with(Finish::Backdrop)
    })
}
