//! A ring road through a town, with traffic both ways.

use std::f32::consts::FRAC_PI_2;

use camera_kit::glam::{Quat, Vec3};
use camera_kit::{Rig, Spline};

use super::parts::*;
use super::{Gait, PLAIN, Scene};
use crate::autoplay::Act::*;
use crate::controls::Help;
use crate::game::level::{self, Block, Finish};
use crate::game::sim::Sim;
use crate::game::{props, traffic};

/// Metres from the origin to the road's middle, and the radius of its corners.
const RING: f32 = 80.0;
const CORNER: f32 = 9.0;
const ASPHALT: [f32; 3] = [0.33, 0.34, 0.36];

pub static SCENE: Scene = Scene {
    name: "drive",
    about: "A car in traffic that stops for it and crashes",
    gait: Gait::Driving,
    cameras: &["chase", "bumper", "top_down"],
    help: &[Help::DRIVE, Help::HANDBRAKE, Help::CAMERA, Help::REPLAY],
    start: [RING + 2.5, 0.05, 40.0],
    build,
    tour: &[
        Wait(330),
        Drive(RING + 2.5, -62.0),
        Drive(66.0, -RING + 2.5),
        Hold(1, |controls, _| controls.next_camera = true),
        Drive(-64.0, -RING + 2.5),
        Drive(-RING - 2.5, -60.0),
        Drive(-RING - 2.5, 40.0),
        Wait(600),
    ],
    ..PLAIN
};

/// A loop that is `outward` metres from the road's middle, anticlockwise from above.
fn lane(outward: f32) -> Vec<Vec3> {
    let (straight, radius) = (RING - CORNER, CORNER + outward);
    let side = (0..14).map(|i| Vec3::new(RING + outward, 0.0, straight * (1.0 - i as f32 / 7.0)));
    let corner = (0..4).map(|i| {
        Vec3::new(straight, 0.0, -straight)
            + Quat::from_rotation_y(FRAC_PI_2 * i as f32 / 4.0) * Vec3::X * radius
    });
    let quarter: Vec<_> = side.chain(corner).collect();
    let around = (0..5).flat_map(|turn| {
        quarter
            .iter()
            .map(move |point| Quat::from_rotation_y(FRAC_PI_2 * turn as f32) * *point)
    });
    // It starts and ends in the middle of a straight, where the seam can't be felt.
    around.skip(7).take(4 * quarter.len() + 1).collect()
}

fn build(sim: &mut Sim, _: &Rig) {
    let edge = RING + 9.0;
    let mut blocks = vec![
        Block::between(
            [-edge - 20.0, -1.0, -edge - 20.0],
            [edge + 20.0, 0.0, edge + 20.0],
            ASPHALT,
        )
        .with(Finish::Plain),
    ];
    let mut random = fastrand::Rng::with_seed(4);
    for turn in (0..4).map(|turn| Quat::from_rotation_y(FRAC_PI_2 * turn as f32)) {
        let turned = |point: [f32; 3]| (turn * Vec3::from(point)).to_array();
        let between = |a, b, colour| Block::between(turned(a), turned(b), colour);
        blocks.push(between(
            [RING + 7.0, 0.0, -edge - 20.0],
            [edge + 20.0, 0.5, RING + 7.0],
            STONE,
        ));
        blocks.push(between(
            [RING - 26.0, 0.0, 12.0 - RING],
            [RING - 7.0, 0.5, RING - 26.0],
            STONE,
        ));
        let dashes = (-11..=11).map(|i| 6.0 * i as f32);
        blocks.extend(dashes.map(|z| {
            between(
                [RING - 0.1, 0.0, z - 1.3],
                [RING + 0.1, 0.01, z + 1.3],
                MARBLE,
            )
            .with(Finish::Backdrop)
        }));
        for z in (-5..=5).map(|i| 16.0 * i as f32) {
            for (near, far) in [(RING + 11.0, RING + 24.0), (RING - 11.0, RING - 24.0)]
                .into_iter()
                .take(if z.abs() < 50.0 { 2 } else { 1 })
            {
                let (top, colour) = (
                    7.0 + 3.0 * random.u8(..5) as f32,
                    [STONE, CLAY, MARBLE, SLATE][random.usize(..4)],
                );
                blocks.push(
                    between([near, 0.0, z - 6.5], [far, top, z + 6.5], colour)
                        .with(Finish::Windows),
                );
            }
            blocks.extend(tree(turned([RING + 8.6, 0.5, z + 8.0]), 6.0));
        }
    }
    level::build(sim, [blocks, country(170.0, -0.4)].concat());
    let lanes = [lane(2.5), lane(-2.5).into_iter().rev().collect()];
    for (index, rail) in lanes
        .into_iter()
        .filter_map(|points| Spline::new(points).ok())
        .enumerate()
    {
        for car in 0..7 {
            let paint = [CLAY, MARBLE, AMBER, LEAF, SLATE][(car + 2 * index) % 5];
            traffic::spawn(sim, &rail, rail.length() * (car as f32 + 0.1) / 7.0, paint);
        }
    }
    for z in [-30.0, -31.0, 0.0] {
        props::wooden_crate(sim, [RING + 5.8, 0.0, z]);
    }
}
