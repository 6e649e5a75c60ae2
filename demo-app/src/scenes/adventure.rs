//! One of each thing that troubles a camera, and the markup that a designer would put there.

use camera_kit::glam::Vec3;
use camera_kit::{Blend, Error, Firing, Override, Registry, Request, Rig, Sequence, Spline, Zone};

use super::parts::*;
use super::{PLAIN, Scene};
use crate::autoplay::Act::*;
use crate::game::enemies::{self, Temper};
use crate::game::level::{self, Block, Finish, Form};
use crate::game::sim::Sim;

pub static SCENE: Scene = Scene {
    name: "adventure",
    about: "Ledges, tight rooms, zones, a rail and a cut-scene",
    build,
    markup,
    tour: &[
        Run(0.0, 6.0),
        Jump,
        Run(0.0, 0.0),
        Shoot(150),
        Run(-9.0, 1.0),
        Run(-12.0, -6.0),
        Run(-12.0, -16.0),
        Wait(420),
        Run(-4.0, -19.0),
        Run(0.0, -19.0),
        Wait(20),
        Run(-2.4, -19.0),
        Jump,
        Wait(90),
        Hold(30, |controls, _| controls.crouch = true),
        Run(4.0, -15.0),
        Run(12.0, -14.0),
        Run(19.0, -14.0),
        Run(19.0, -3.0),
        Run(19.0, 2.0),
        Crawl(19.0, 9.5),
        Run(17.0, 20.0),
        Run(-10.0, 20.0),
        Run(0.0, 14.0),
        Fly(90),
        Hold(400, |controls, first| controls.toggle_replay = first),
    ],
    ..PLAIN
};

fn build(sim: &mut Sim, _: &Rig) {
    level::build(
        sim,
        [
            yard(24.0, 4.5),
            colonnade(),
            terrace(),
            corridors(),
            clutter(),
        ]
        .concat(),
    );
    for [[x, z], [to_x, to_z]] in [
        [[-3.0, -8.0], [3.0, -8.0]],
        [[9.0, -3.0], [9.0, -10.0]],
        [[-14.0, 8.0], [-14.0, 16.0]],
    ] {
        enemies::spawn(sim, Temper::Harmless, [x, 0.0, z], [to_x, 0.0, to_z]);
    }
}

fn markup(rig: &mut Rig, registry: &Registry) -> Result<(), Error> {
    let low_and_near = [("distance", 2.4), ("fov_y", 68.0)]
        .map(|(setting, value)| Override::new("follow", setting, value).with_ease(0.6, 0.9));
    let corridor = low_and_near.into_iter().fold(
        Zone::new(area([11.0, 0.0, -15.4], [20.4, 2.8, -2.0])?),
        Zone::with_override,
    );
    rig.add_zone("corridor", corridor)?;

    let rail = rig.add_camera("promenade rail", registry.get("spline")?)?;
    rail.set(
        "rail",
        Some(Spline::new([
            [13.0, 2.4, 13.0],
            [5.0, 3.0, 14.0],
            [-3.0, 2.0, 15.0],
            [-9.0, 3.4, 14.0],
        ])?),
    )?;
    rail.set(
        "guide",
        Some(Spline::new([[14.0, 0.0, 21.0], [-12.0, 0.0, 21.0]])?),
    )?;
    let ride = Request::new("promenade rail").with_blend(Blend::new(1.0));
    rig.add_zone(
        "promenade",
        Zone::new(area([-12.0, 0.0, 18.5], [14.0, 3.0, 24.0])?).with_request(ride),
    )?;

    let crane = rig.add_camera("tower crane", registry.get("spline")?)?;
    crane.set(
        "rail",
        Some(Spline::new([
            [-10.0, 3.6, -20.0],
            [-5.0, 6.0, -15.0],
            [-4.0, 10.0, -4.0],
        ])?),
    )?;
    crane.set("duration", 4.0)?;
    rig.add_camera("tower view", registry.get("pan")?)?
        .set("position", Some(Vec3::new(-15.0, 11.5, -16.0)))?;
    rig.add_sequence(
        "the tower",
        Sequence::default()
            .with_shot("tower crane", 4.0)
            .with_shot("tower view", 2.0),
    )?;
    let mut arrival =
        Zone::new(area([-14.0, 2.5, -16.5], [-10.0, 4.0, -15.0])?).with_firing(Firing::Once);
    (arrival.sequence, arrival.duration) = (Some("the tower".into()), Some(0.0));
    rig.add_zone("top of the stairs", arrival)
}

/// Two rows of pillars, and a row of thin poles.
fn colonnade() -> Vec<Block> {
    let mut blocks = Vec::new();
    for x in [-4.0, 4.0] {
        for z in [-4.5, -1.0, 2.5, 6.0, 9.5] {
            blocks.push(Block::column([x, 0.0, z], 0.42, 4.2, MARBLE));
            blocks.push(Block::between(
                [x - 0.55, 0.0, z - 0.55],
                [x + 0.55, 0.25, z + 0.55],
                STONE,
            ));
        }
        blocks.push(Block::between(
            [x - 0.55, 4.2, -5.2],
            [x + 0.55, 4.7, 10.2],
            CLAY,
        ));
    }
    blocks
        .extend((0..7).map(|i| Block::column([4.0 + 1.5 * i as f32, 0.0, 16.0], 0.06, 3.5, SLATE)));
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
        Block::between([-22.0, 2.4, -17.0], [-16.0, 10.0, -23.0], CLAY).with(Finish::Windows),
        Block::between([-22.4, 10.0, -16.6], [-15.6, 10.5, -23.4], SLATE),
        Block::round(Form::Cone, [-19.0, 10.5, -20.0], 3.2, 4.5, SLATE),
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

/// Things to jump on and hide behind, and trees that fade.
fn clutter() -> Vec<Block> {
    let solid = [
        Block::between([-11.0, 0.0, 10.0], [-9.5, 0.9, 11.5], SLATE),
        Block::between([-11.0, 0.0, 11.5], [-9.5, 1.8, 13.0], SLATE),
        Block::between([8.0, 0.0, 2.0], [12.0, 1.1, 2.5], STONE),
        Block::between([2.0, 0.0, -20.0], [8.0, 6.0, -24.0], CLAY).with(Finish::Windows),
        Block::between([1.7, 6.0, -19.7], [8.3, 6.4, -24.0], SLATE),
        Block::between([-2.2, 0.0, -6.0], [2.2, 0.02, 17.0], MARBLE),
    ];
    let trees = [
        [-8.0, 5.0],
        [-17.0, 14.0],
        [8.5, 8.0],
        [12.0, 9.0],
        [-18.0, -4.0],
        [-19.0, 2.0],
        [0.5, -13.0],
    ];
    let trees = trees
        .into_iter()
        .zip([5.5, 7.0].into_iter().cycle())
        .flat_map(|([x, z], height)| tree([x, 0.0, z], height));
    let bushes =
        [[-7.0, 8.0], [7.0, 4.5], [-6.0, -9.0], [6.0, -11.0]].map(|[x, z]| bush([x, 0.0, z], 0.9));
    trees.chain(bushes).chain(solid).collect()
}
