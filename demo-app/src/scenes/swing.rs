//! A gorge with marked beams to swing from.

use camera_kit::Rig;
use camera_kit::glam::Vec3;

use super::parts::*;
use super::{Gait, PLAIN, Scene};
use crate::autoplay::Act::*;
use crate::controls::Help;
use crate::game::level::{self, Block, Finish};
use crate::game::sim::Sim;

pub static SCENE: Scene = Scene {
    name: "swing",
    about: "Movement by forces and a grapple, in first and third person",
    gait: Gait::Swinging,
    cameras: &["swing", "first_person"],
    help: &[
        Help::MOVE,
        Help::LOOK,
        Help::JUMP,
        Help::GRAPPLE,
        Help::CAMERA,
    ],
    start: [0.0, 10.05, 14.0],
    build,
    tour: &[
        Run(0.0, 1.0),
        Jump,
        Swing(-110.0),
        Hold(1, |controls, _| controls.next_camera = true),
        Swing(-222.0),
        Wait(400),
    ],
    ..PLAIN
};

fn build(sim: &mut Sim, _: &Rig) {
    let mut blocks = vec![
        Block::between([-7.0, -22.0, 0.0], [7.0, 10.0, 24.0], GROUND),
        Block::between([-14.0, -22.0, -290.0], [14.0, -10.0, -215.0], GROUND),
        Block::between([-900.0, -23.0, -900.0], [900.0, -22.0, 900.0], WATER)
            .with(Finish::Backdrop),
    ];
    blocks.extend(tower([0.0, -10.0, -280.0], 4.0, 34.0));
    let mut random = fastrand::Rng::with_seed(8);
    for z in (0..9).map(|i| -16.0 - 24.0 * i as f32) {
        blocks.push(
            Block::between([-4.0, 22.0, z - 0.9], [4.0, 23.8, z + 0.9], AMBER).with(Finish::Marked),
        );
        blocks.push(Block::between(
            [-13.0, 22.6, z - 0.3],
            [13.0, 23.2, z + 0.3],
            SLATE,
        ));
        for side in [-1.0, 1.0] {
            let (top, colour) = (
                25.0 + 12.0 * random.f32(),
                [STONE, CLAY, MARBLE][random.usize(..3)],
            );
            blocks.push(
                Block::between(
                    [side * 13.0, -22.0, z - 6.0],
                    [side * 23.0, top, z + 6.0],
                    colour,
                )
                .with(Finish::Windows),
            );
            blocks.push(Block::between(
                [side * 12.6, top, z - 6.4],
                [side * 23.4, top + 0.6, z + 6.4],
                SLATE,
            ));
            blocks.push(Block::between(
                [side * 8.0, -22.0, z - 16.0],
                [side * 15.0, -0.3, z - 8.0],
                STONE,
            ));
            blocks.extend(tree([side * 13.0, -0.3, z - 12.0], 8.0));
        }
    }
    level::build(
        sim,
        blocks
            .into_iter()
            .chain(hills(Vec3::new(0.0, -22.0, -120.0), 190.0)),
    );
}
