//! A ring road through a town, with traffic both ways.

use std::f32::consts::FRAC_PI_2;

use camera_kit::glam::{Quat, Vec3};
use camera_kit::{Rig, Spline};

use super::parts::*;
use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::*;
use crate::game::Locomotion;
use crate::game::level::{self, Block, Finish};
use crate::game::sim::Sim;
use crate::game::{props, traffic};
use crate::help::Help;
use crate::palette::*;

/// Metres from the origin to the road's middle.
const RING: f32 = 80.0;
/// Metres from the road's middle to each lane's.
const LANE: f32 = 2.5;
/// Metres from the origin to the town's edge.
const EDGE: f32 = RING + 29.0;
const CORNER_RADIUS: f32 = 9.0;
const CARS_PER_LANE: usize = 7;
const ASPHALT: Colour = [0.33, 0.34, 0.36];
const CAR_PAINTS: [Colour; 5] = [CLAY, MARBLE, AMBER, LEAF, SLATE];
const HOUSE_COLOURS: [Colour; 4] = [STONE, CLAY, MARBLE, SLATE];

pub static SCENE: Scene = Scene {
    name: "drive",
    about: "A car in traffic that stops for it and crashes",
    locomotion: Locomotion::Driving,
    cameras: &["chase", "bumper", "top_down"],
    help: &[
        Help::DRIVE,
        Help::HANDBRAKE,
        Help::LOOK,
        Help::LOOK_BACK,
        Help::CAMERA,
        Help::REPLAY,
    ],
    start: [RING + LANE, 0.05, 40.0],
    build,
    tour: &[
        Wait(330),
        Drive(RING + LANE, -62.0),
        Drive(66.0, -RING + LANE),
        Press(1, |controls| controls.next_camera = true),
        Drive(-64.0, -RING + LANE),
        Drive(-RING - LANE, -60.0),
        Drive(-RING - LANE, 40.0),
        Wait(600),
    ],
    ..DEFAULTS
};

fn build(sim: &mut Sim, _: &Rig) {
    let ground = Block::between([-EDGE, -1.0, -EDGE], [EDGE, 0.0, EDGE], ASPHALT);
    level::build(sim, [ground.with(Finish::Plain)]);
    let mut random = fastrand::Rng::with_seed(4);
    for side in 0..4 {
        level::build(sim, street(quarter_turns(side), &mut random));
    }
    level::build(sim, country(170.0, -0.4));

    let outer_lane = lane(LANE);
    let mut inner_lane = lane(-LANE);
    inner_lane.reverse();
    add_traffic(sim, outer_lane, 0);
    add_traffic(sim, inner_lane, 2);

    for z in [-30.0, -31.0, 0.0] {
        props::wooden_crate(sim, [RING + 5.8, 0.0, z]);
    }
}

fn quarter_turns(count: u8) -> Quat {
    Quat::from_rotation_y(FRAC_PI_2 * f32::from(count))
}

/// One side of the town. It is laid out at +X, and then turned into place.
fn street(turn: Quat, random: &mut fastrand::Rng) -> Vec<Block> {
    let turned = |point: [f32; 3]| (turn * Vec3::from(point)).to_array();
    let between = |a, b, colour| Block::between(turned(a), turned(b), colour);
    let mut house = |front: f32, back: f32, z: f32| {
        let top = 7.0 + 3.0 * f32::from(random.u8(..5));
        let colour = HOUSE_COLOURS[random.usize(..HOUSE_COLOURS.len())];
        between([front, 0.0, z - 6.5], [back, top, z + 6.5], colour).with(Finish::Windows)
    };

    let outer_pavement = between([RING + 7.0, 0.0, -EDGE], [EDGE, 0.5, RING + 7.0], STONE);
    let inner_pavement = between(
        [RING - 26.0, 0.0, 12.0 - RING],
        [RING - 7.0, 0.5, RING - 26.0],
        STONE,
    );
    let mut blocks = vec![outer_pavement, inner_pavement];
    for index in -11..=11 {
        let z = 6.0 * index as f32;
        let dash = between(
            [RING - 0.1, 0.0, z - 1.3],
            [RING + 0.1, 0.01, z + 1.3],
            MARBLE,
        );
        blocks.push(dash.with(Finish::Backdrop));
    }
    for index in -5..=5 {
        let z = 16.0 * index as f32;
        blocks.push(house(RING + 11.0, RING + 24.0, z));
        // The inner row is shorter, to stay clear of the next street.
        if z.abs() < 50.0 {
            blocks.push(house(RING - 11.0, RING - 24.0, z));
        }
        blocks.extend(tree(turned([RING + 8.6, 0.5, z + 8.0]), 6.0));
    }
    blocks
}

/// A loop that is `outward` metres from the road's middle, anticlockwise from above.
fn lane(outward: f32) -> Vec<Vec3> {
    const POINTS_PER_HALF_STRAIGHT: usize = 7;
    const POINTS_PER_CORNER: usize = 4;

    let half_straight = RING - CORNER_RADIUS;
    let mut quarter = Vec::new();
    for index in 0..2 * POINTS_PER_HALF_STRAIGHT {
        let z = half_straight * (1.0 - index as f32 / POINTS_PER_HALF_STRAIGHT as f32);
        quarter.push(Vec3::new(RING + outward, 0.0, z));
    }
    let corner_centre = Vec3::new(half_straight, 0.0, -half_straight);
    for index in 0..POINTS_PER_CORNER {
        let turn = Quat::from_rotation_y(FRAC_PI_2 * index as f32 / POINTS_PER_CORNER as f32);
        quarter.push(corner_centre + turn * Vec3::X * (CORNER_RADIUS + outward));
    }

    // The loop starts and ends in the middle of a straight, where the seam can't be felt, so it is
    // cut from five quarters.
    let mut points = Vec::new();
    for side in 0..5 {
        points.extend(quarter.iter().map(|point| quarter_turns(side) * *point));
    }
    let first = POINTS_PER_HALF_STRAIGHT;
    let last = first + 4 * quarter.len();
    points[first..=last].to_vec()
}

/// Spaces cars evenly round a lane.
fn add_traffic(sim: &mut Sim, lane: Vec<Vec3>, first_paint: usize) {
    let rail = Spline::new(lane).expect("a lane's points are finite and distinct");
    for car in 0..CARS_PER_LANE {
        let along = rail.length() * (car as f32 + 0.1) / CARS_PER_LANE as f32;
        let paint = CAR_PAINTS[(first_paint + car) % CAR_PAINTS.len()];
        traffic::spawn(sim, &rail, along, paint);
    }
}
