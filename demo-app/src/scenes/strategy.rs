//! Terraced country, and a squad to send about it.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Rig, Role};

use super::parts::*;
use super::{Gait, PLAIN, Scene};
use crate::autoplay::Act::*;
use crate::controls::Help;
use crate::game::character;
use crate::game::level::{self, Block, Finish, Form};
use crate::game::sim::Sim;
use crate::game::squad::Soldier;

pub static SCENE: Scene = Scene {
    name: "strategy",
    about: "A squad, from the strategy, isometric, top-down and group cameras",
    gait: Gait::Commanding,
    cameras: &["strategy", "isometric", "top_down", "group"],
    help: &[Help::PAN, Help::TURN, Help::ZOOM, Help::ORDER, Help::CAMERA],
    start: [0.0, 0.05, 10.0],
    build,
    tour: &[
        Order(-2.0, -2.0),
        Hold(40, |controls, _| controls.walk = Vec2::Y),
        Hold(150, |controls, first| {
            controls.look.zoom = if first { -2.0 } else { 0.0 }
        }),
        Order(12.0, -14.0),
        Hold(280, |controls, first| controls.next_camera = first),
        Hold(120, |controls, first| controls.next_camera = first),
        Hold(120, |controls, first| controls.next_camera = first),
    ],
    ..PLAIN
};

fn build(sim: &mut Sim, _: &Rig) {
    let mut blocks = vec![
        Block::between([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0], GRASS),
        Block::between([-1.5, 0.0, -60.0], [1.5, 0.02, 60.0], GROUND),
        Block::between([-18.0, 0.0, -90.0], [-13.0, 0.03, 90.0], WATER).with(Finish::Backdrop),
        Block::between([-20.0, 0.0, -1.5], [0.0, 0.06, 1.5], STONE),
    ];
    for step in (0..7).map(|step| step as f32) {
        let (half, colour) = (
            15.0 - 1.6 * step,
            GRASS.map(|part| part + 0.025 * (step + 1.0)),
        );
        blocks.push(Block::between(
            [19.0 - half, 0.0, -21.0 - half],
            [19.0 + half, 0.4 * (step + 1.0), -21.0 + half],
            colour,
        ));
    }
    blocks.extend(tower([20.0, 2.8, -22.0], 2.4, 7.0));
    for [x, z] in [
        [-7.0, 8.0],
        [-7.0, -9.0],
        [7.5, 5.0],
        [8.0, 14.0],
        [-7.5, -17.0],
        [15.0, 8.0],
        [-25.0, 5.0],
    ] {
        blocks.push(
            Block::between([x - 2.0, 0.0, z - 2.0], [x + 2.0, 3.0, z + 2.0], MARBLE)
                .with(Finish::Windows),
        );
        blocks.push(Block::round(Form::Cone, [x, 3.0, z], 3.1, 2.2, CLAY));
    }
    let mut random = fastrand::Rng::with_seed(6);
    let places = (0..150).map(|_| Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 130.0);
    let wild = places
        .filter(|place| place.x < -20.0 || place.x > 36.0 || (place.x > 4.0 && place.z > 19.0));
    blocks.extend(wild.flat_map(|place| tree(place.into(), 5.0 + place.x.rem_euclid(3.0))));
    level::build(sim, [blocks, country(110.0, -0.4)].concat());
    for slot in (0..8).map(|i| Vec3::new(1.4 * (i % 4) as f32 - 2.1, 0.0, 1.5 * (1 + i / 4) as f32))
    {
        let soldier = character::spawn(
            sim,
            Vec3::from(SCENE.start) + slot,
            Role::Actor,
            [0.30, 0.62, 0.78],
        );
        sim.add(soldier, (Soldier { slot, goal: None },));
    }
}
