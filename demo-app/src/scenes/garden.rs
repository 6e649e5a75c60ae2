//! A pool, portals and hedges, with the cameras that are made from other cameras.

use camera_kit::glam::Vec3;
use camera_kit::parts::Names;
use camera_kit::{Error, Pose, Registry, Rig};

use super::parts::*;
use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::*;
use crate::game::level::{self, Block, Finish};
use crate::game::portals::Portal;
use crate::game::sim::Sim;
use crate::help::Help;
use crate::palette::*;

pub static SCENE: Scene = Scene {
    name: "garden",
    about: "Water, portals, and the mix, best-view and viewer cameras",
    cameras: &["follow", "mix", "watchers", "viewer"],
    help: &[Help::MOVE, Help::LOOK, Help::CAMERA, Help::MIX, Help::PHOTO],
    start: [0.0, 0.05, 12.0],
    build,
    markup,
    tour: &[
        // Through the first portal, and then the second, which drops into the pool.
        Run(-5.0, 9.0),
        Through([0.0, 0.0, -1.0]),
        Run(8.0, 9.0),
        Run(5.0, 9.0),
        Through([0.0, 0.0, -1.0]),
        Wait(150),
        Stroll(0.0, 6.0),
        Press(60, |controls| controls.next_camera = true),
        Hold(120, |controls| controls.sprint = true),
        Press(60, |controls| controls.next_camera = true),
        Run(-7.0, 3.0),
        Run(-14.0, 3.0),
        Run(-14.0, -12.0),
        Run(13.0, -14.0),
        Press(60, |controls| controls.next_camera = true),
        Hold(60, |controls| controls.look.stick.x = 0.6),
        Press(120, |controls| controls.look.zoom = -4.0),
        Wait(600),
    ],
    ..DEFAULTS
};

/// Metres from the origin to the walls.
const HALF_SIZE: f32 = 20.0;
const POOL_HALF_WIDTH: f32 = 5.0;
/// The z of the pool's ends. Steps go down from the near one.
const POOL_NEAR: f32 = 4.0;
const POOL_FAR: f32 = -11.0;
const POOL_FLOOR: f32 = -3.6;
const SURFACE: f32 = -0.2;
const POOL_STEPS: u8 = 14;
/// Where the cameras of `watchers` are.
const WATCHERS: [(&str, [f32; 3]); 4] = [
    ("south watcher", [0.0, 4.0, 15.0]),
    ("west watcher", [-18.0, 4.0, -3.0]),
    ("north watcher", [0.0, 4.0, -18.0]),
    ("east watcher", [18.0, 4.0, -3.0]),
];

fn build(sim: &mut Sim, _: &Rig) {
    level::build(sim, lawn());
    level::build(sim, pool());
    sim.water = Some(Vec3::Y * SURFACE);
    for side in [-1.0, 1.0] {
        let hedge = Block::between([9.0 * side, 0.0, -9.0], [10.0 * side, 3.5, 0.0], LEAF);
        level::build(sim, [hedge]);
        level::build(sim, tree([17.0 * side, 0.0, 16.0], 7.0));
    }
    level::build(sim, hills(Vec3::ZERO, 90.0));

    let facing = |at: [f32; 3], way: Vec3, up| Pose::looking_at(at, Vec3::from(at) + way, up);
    let across_the_lawn = Portal {
        entry: facing([-5.0, 1.1, 6.5], Vec3::NEG_Z, Vec3::Y),
        exit: facing([13.0, 1.1, 9.0], Vec3::NEG_X, Vec3::Y),
    };
    let over_the_pool = Portal {
        entry: facing([5.0, 1.1, 6.5], Vec3::NEG_Z, Vec3::Y),
        exit: facing([0.0, 7.0, -7.0], Vec3::NEG_Y, Vec3::Z),
    };
    sim.entities.spawn((across_the_lawn,));
    sim.entities.spawn((over_the_pool,));
}

/// The ground on each side of the pool, and the walls.
fn lawn() -> Vec<Block> {
    let ground = |[left, far]: [f32; 2], [right, near]: [f32; 2]| {
        Block::between([left, POOL_FLOOR, far], [right, 0.0, near], GRASS)
    };
    let far_off = 300.0;
    let mut blocks = vec![
        ground([-far_off, -far_off], [-POOL_HALF_WIDTH, far_off]),
        ground([POOL_HALF_WIDTH, -far_off], [far_off, far_off]),
        ground([-POOL_HALF_WIDTH, POOL_NEAR], [POOL_HALF_WIDTH, far_off]),
        ground([-POOL_HALF_WIDTH, -far_off], [POOL_HALF_WIDTH, POOL_FAR]),
    ];
    for side in [-1.0, 1.0] {
        let [inner, outer] = [side * HALF_SIZE, side * (HALF_SIZE + 1.0)];
        blocks.push(Block::between(
            [inner, 0.0, -outer],
            [outer, 2.5, outer],
            STONE,
        ));
        blocks.push(Block::between(
            [-inner, 0.0, inner],
            [inner, 2.5, outer],
            STONE,
        ));
    }
    blocks
}

fn pool() -> Vec<Block> {
    const TREAD: f32 = 0.45;

    let across = |bottom: f32, top: f32, far: f32, colour: Colour| {
        let near_corner = [POOL_HALF_WIDTH, top, POOL_NEAR];
        Block::between([-POOL_HALF_WIDTH, bottom, far], near_corner, colour)
    };
    let mut blocks = vec![
        across(POOL_FLOOR - 1.0, POOL_FLOOR, POOL_FAR, WATER),
        Block::column([-3.0, POOL_FLOOR, -9.0], 0.5, 5.0, MARBLE),
        Block::ball([3.0, POOL_FLOOR, -5.0], 0.6, AMBER),
    ];
    for step in (1..POOL_STEPS).map(f32::from) {
        let top = POOL_FLOOR * step / f32::from(POOL_STEPS);
        blocks.push(across(POOL_FLOOR, top, POOL_NEAR - TREAD * step, WATER));
    }
    let lining = |[left, far]: [f32; 2], [right, near]: [f32; 2]| {
        Block::between([left, POOL_FLOOR, far], [right, SURFACE, near], WATER)
    };
    let inner = POOL_HALF_WIDTH - 0.02;
    blocks.push(lining([-inner, POOL_FAR], [inner, POOL_FAR + 0.02]));
    for side in [-1.0, 1.0] {
        blocks.push(lining(
            [side * inner, POOL_FAR],
            [side * POOL_HALF_WIDTH, POOL_NEAR],
        ));
    }
    blocks.extend(ripples());
    blocks
}

/// Glints on the surface, which is otherwise clear.
fn ripples() -> impl Iterator<Item = Block> {
    const GLINT: Colour = [0.75, 0.92, 0.98];
    let mut random = fastrand::Rng::with_seed(9);
    (0..220).map(move |_| {
        let x = (2.0 * random.f32() - 1.0) * (POOL_HALF_WIDTH - 0.4);
        let z = POOL_FAR + random.f32() * (POOL_NEAR - POOL_FAR - 0.1);
        Block::between(
            [x - 0.3, SURFACE - 0.002, z],
            [x + 0.3, SURFACE, z + 0.05],
            GLINT,
        )
        .with(Finish::Backdrop)
    })
}

fn markup(rig: &mut Rig, registry: &Registry) -> Result<(), Error> {
    // A rig file may have a camera of this name already.
    if rig.camera("watchers").is_ok() {
        return Ok(());
    }
    for (name, position) in WATCHERS {
        let watcher = rig.add_camera(name, registry.get("pan")?)?;
        watcher.set("position", Some(Vec3::from(position)))?;
    }
    let best_view = rig.add_camera("watchers", registry.get("best_view")?)?;
    best_view.set("cameras", Names::new(WATCHERS.map(|(name, _)| name)))?;
    Ok(())
}
