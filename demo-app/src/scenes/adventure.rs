//! One of each thing that troubles a camera, and the markup that a designer would put there.

use camera_kit::glam::Vec3;
use camera_kit::{Blend, Error, Firing, Override, Registry, Request, Rig, Sequence, Spline, Zone};

use super::parts::*;
use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::*;
use crate::game::enemies::{self, EnemyKind::Harmless};
use crate::game::level::{self, Block, Finish};
use crate::game::sim::Sim;
use crate::palette::*;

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
        Look([-12.0, 1.0, -19.0], 70),
        Run(-2.4, -19.0),
        Jump,
        Wait(90),
        Hold(30, |controls| controls.crouch = true),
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
        Press(400, |controls| controls.toggle_replay = true),
    ],
    ..DEFAULTS
};

fn build(sim: &mut Sim, _: &Rig) {
    level::build(sim, yard(24.0, 4.5));
    level::build(sim, colonnade());
    level::build(sim, terrace());
    level::build(sim, corridors());
    level::build(sim, greenery());
    level::build(sim, clutter());
    enemies::spawn(sim, Harmless, [-3.0, 0.0, -8.0], [3.0, 0.0, -8.0]);
    enemies::spawn(sim, Harmless, [9.0, 0.0, -3.0], [9.0, 0.0, -10.0]);
    enemies::spawn(sim, Harmless, [-14.0, 0.0, 8.0], [-14.0, 0.0, 16.0]);
}

fn markup(rig: &mut Rig, registry: &Registry) -> Result<(), Error> {
    mark_corridor(rig)?;
    mark_crawl_space(rig)?;
    mark_promenade(rig, registry)?;
    mark_tower(rig, registry)
}

/// A zone that brings the follow camera nearer and widens its field of view.
fn mark_corridor(rig: &mut Rig) -> Result<(), Error> {
    let zone = Zone::new(area([11.0, 0.0, -15.4], [20.4, 2.8, -2.0])?)
        .with_override(Override::new("follow", "distance", 2.4).with_ease(0.6, 0.9))
        .with_override(Override::new("follow", "fov_y", 68.0).with_ease(0.6, 0.9));
    rig.add_zone("corridor", zone)
}

/// A zone that looks past the character's side, since there is no room to look over its head. The
/// view is kept nearly level, or the ceiling would press the eye against the character's back.
fn mark_crawl_space(rig: &mut Rig) -> Result<(), Error> {
    let follow = |setting, value: f32| Override::new("follow", setting, value).with_ease(0.5, 0.9);
    let zone = Zone::new(area([18.2, 0.0, 2.0], [19.8, 1.1, 9.0])?)
        .with_override(follow("side_offset", 0.45))
        .with_override(follow("distance", 1.8))
        .with_override(follow("min_pitch", -3.0))
        // Turning away from the near wall would steer the character into it.
        .with_override(follow("free_space_turn", 0.0).with_ease(0.0, 0.9));
    rig.add_zone("crawl space", zone)
}

/// A camera that rides a rail as the player walks along the guide.
fn mark_promenade(rig: &mut Rig, registry: &Registry) -> Result<(), Error> {
    let rail = Spline::new([
        [13.0, 2.4, 13.0],
        [5.0, 3.0, 14.0],
        [-3.0, 2.0, 15.0],
        [-9.0, 3.4, 14.0],
    ])?;
    let guide = Spline::new([[14.0, 0.0, 21.0], [-12.0, 0.0, 21.0]])?;
    let camera = rig.add_camera("promenade rail", registry.get("spline")?)?;
    camera.set("rail", Some(rail))?;
    camera.set("guide", Some(guide))?;

    let ride = Request::new("promenade rail").with_blend(Blend::new(1.0));
    let zone = Zone::new(area([-12.0, 0.0, 18.5], [14.0, 3.0, 24.0])?).with_request(ride);
    rig.add_zone("promenade", zone)
}

/// A cut-scene of two shots, which plays once, at the top of the stairs.
fn mark_tower(rig: &mut Rig, registry: &Registry) -> Result<(), Error> {
    let rail = Spline::new([[-10.0, 3.6, -20.0], [-5.0, 6.0, -15.0], [-4.0, 10.0, -4.0]])?;
    let crane = rig.add_camera("tower crane", registry.get("spline")?)?;
    crane.set("rail", Some(rail))?;
    crane.set("duration", 4.0)?;

    let view = rig.add_camera("tower view", registry.get("pan")?)?;
    view.set("position", Some(Vec3::new(-15.0, 11.5, -16.0)))?;

    let sequence = Sequence::default()
        .with_shot("tower crane", 4.0)
        .with_shot("tower view", 2.0);
    rig.add_sequence("the tower", sequence)?;

    let landing = area([-14.0, 2.5, -16.5], [-10.0, 4.0, -15.0])?;
    let mut zone = Zone::new(landing).with_firing(Firing::Once);
    zone.sequence = Some("the tower".into());
    zone.duration = Some(0.0);
    rig.add_zone("top of the stairs", zone)
}

/// Two rows of pillars, and a row of thin poles.
fn colonnade() -> Vec<Block> {
    let mut blocks = Vec::new();
    for x in [-4.0, 4.0] {
        for z in [-4.5, -1.0, 2.5, 6.0, 9.5] {
            let pillar = Block::column([x, 0.0, z], 0.42, 4.2, MARBLE);
            let base = Block::between([x - 0.55, 0.0, z - 0.55], [x + 0.55, 0.25, z + 0.55], STONE);
            blocks.extend([pillar, base]);
        }
        let lintel = Block::between([x - 0.55, 4.2, -5.2], [x + 0.55, 4.7, 10.2], CLAY);
        blocks.push(lintel);
    }
    for pole in 0..7 {
        let x = 4.0 + 1.5 * pole as f32;
        blocks.push(Block::column([x, 0.0, 16.0], 0.06, 3.5, SLATE));
    }
    blocks
}

/// Stairs up to a terrace with a tower on it.
fn terrace() -> Vec<Block> {
    let mut blocks = Vec::new();
    for index in 0..12 {
        let run = 0.45 * index as f32;
        let top = 0.2 * (index + 1) as f32;
        let stair = Block::between([-14.0, 0.0, -7.0 - run], [-10.0, top, -7.45 - run], MARBLE);
        blocks.push(stair);
    }
    blocks.extend([
        Block::between([-24.0, 0.0, -12.4], [-3.0, 2.4, -24.0], STONE),
        Block::between([-22.0, 2.4, -17.0], [-16.0, 10.0, -23.0], CLAY).with(Finish::Windows),
        Block::between([-22.4, 10.0, -16.6], [-15.6, 10.5, -23.4], SLATE),
        Block::cone([-19.0, 10.5, -20.0], 3.2, 4.5, SLATE),
        Block::between([-9.5, 2.4, -12.4], [-3.0, 3.3, -12.8], MARBLE),
    ]);
    blocks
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

/// Trees and bushes, which fade.
fn greenery() -> Vec<Block> {
    let trees = [
        tree([-8.0, 0.0, 5.0], 5.5),
        tree([-17.0, 0.0, 14.0], 7.0),
        tree([8.5, 0.0, 8.0], 5.5),
        tree([12.0, 0.0, 9.0], 7.0),
        tree([-18.0, 0.0, -4.0], 5.5),
        tree([-19.0, 0.0, 2.0], 7.0),
        tree([0.5, 0.0, -13.0], 5.5),
    ];
    let mut blocks = trees.concat();
    for [x, z] in [[-7.0, 8.0], [7.0, 4.5], [-6.0, -9.0], [6.0, -11.0]] {
        blocks.push(bush([x, 0.0, z], 0.9));
    }
    blocks
}

/// Things to jump on and hide behind, a house and a path.
fn clutter() -> Vec<Block> {
    vec![
        Block::between([-11.0, 0.0, 10.0], [-9.5, 0.9, 11.5], SLATE),
        Block::between([-11.0, 0.0, 11.5], [-9.5, 1.8, 13.0], SLATE),
        Block::between([8.0, 0.0, 2.0], [12.0, 1.1, 2.5], STONE),
        Block::between([2.0, 0.0, -20.0], [8.0, 6.0, -24.0], CLAY).with(Finish::Windows),
        Block::between([1.7, 6.0, -19.7], [8.3, 6.4, -24.0], SLATE),
        Block::between([-2.2, 0.0, -6.0], [2.2, 0.02, 17.0], MARBLE),
    ]
}
