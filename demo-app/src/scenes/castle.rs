//! A hall and a tower, seen from the side as in a 2D game.

use camera_kit::{Error, Registry, Rig, Spline};

use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::*;
use crate::game::Locomotion;
use crate::game::level::{self, Block, Finish};
use crate::game::sim::Sim;
use crate::help::Help;
use crate::palette::*;

pub static SCENE: Scene = Scene {
    name: "castle",
    about: "A 2D game, with the picture kept inside the walls",
    locomotion: Locomotion::Sideways,
    cameras: &["castle"],
    help: &[Help::RUN, Help::JUMP],
    start: [-26.0, 0.05, 0.0],
    build,
    markup,
    tour: &[
        Run(-21.0, 0.0),
        Jump,
        Run(-14.0, 0.0),
        Run(-4.0, 0.0),
        Run(-8.0, 0.0),
        Run(8.5, 0.0),
        Leap(13.2),
        Leap(18.2),
        Leap(23.4),
        Leap(26.0),
        Leap(20.8),
        Leap(15.6),
        Leap(13.0),
        Leap(18.2),
        Leap(23.2),
        Leap(27.5),
        Wait(60),
        Run(31.0, 0.0),
        Wait(120),
        Wait(600),
    ],
    ..DEFAULTS
};

/// The inside of the walls. The picture may show a metre of them.
const LEFT: f32 = -30.0;
const TOWER_LEFT: f32 = 8.0;
const RIGHT: f32 = 32.0;
const HALL_TOP: f32 = 11.0;
const TOWER_TOP: f32 = 26.0;
/// The middle of each of the tower's platforms, from the lowest up.
const PLATFORMS: [f32; 10] = [12.0, 17.0, 22.0, 27.0, 22.0, 17.0, 12.0, 17.0, 22.0, 27.0];
const PLATFORM_RISE: f32 = 1.8;
const PLASTER: Colour = [0.66, 0.70, 0.74];

fn slab([left, bottom]: [f32; 2], [right, top]: [f32; 2], colour: Colour) -> Block {
    Block::between([left, bottom, -0.9], [right, top, 0.6], colour)
}

fn build(sim: &mut Sim, _: &Rig) {
    let walls = [
        slab([LEFT - 1.0, -1.0], [RIGHT + 1.0, 0.0], STONE),
        slab([LEFT - 1.0, 0.0], [LEFT, HALL_TOP], STONE),
        slab([LEFT - 1.0, HALL_TOP], [TOWER_LEFT, HALL_TOP + 1.0], STONE),
        slab(
            [TOWER_LEFT - 1.0, HALL_TOP + 1.0],
            [TOWER_LEFT, TOWER_TOP],
            STONE,
        ),
        slab(
            [TOWER_LEFT - 1.0, TOWER_TOP],
            [RIGHT + 1.0, TOWER_TOP + 1.0],
            STONE,
        ),
        slab([RIGHT, 0.0], [RIGHT + 1.0, TOWER_TOP], STONE),
        slab([-19.5, 0.0], [-16.5, 1.2], CLAY),
    ];
    level::build(sim, walls);
    for (step, x) in (1u8..).zip(PLATFORMS) {
        let top = PLATFORM_RISE * f32::from(step);
        level::build(sim, [slab([x - 1.5, top - 0.3], [x + 1.5, top], CLAY)]);
    }

    let behind = |left, right, top| Block::between([left, 0.0, -2.0], [right, top, -1.0], PLASTER);
    let back_walls = [
        behind(LEFT, TOWER_LEFT, HALL_TOP),
        behind(TOWER_LEFT, RIGHT, TOWER_TOP),
    ];
    level::build(sim, back_walls.map(|wall| wall.with(Finish::Windows)));
}

fn markup(rig: &mut Rig, registry: &Registry) -> Result<(), Error> {
    // A rig file may have a camera of this name already.
    if rig.camera("castle").is_ok() {
        return Ok(());
    }
    let outside_of_walls = Spline::new([
        [LEFT - 1.0, -1.0, 0.0],
        [RIGHT + 1.0, -1.0, 0.0],
        [RIGHT + 1.0, TOWER_TOP + 1.0, 0.0],
        [TOWER_LEFT - 1.0, TOWER_TOP + 1.0, 0.0],
        [TOWER_LEFT - 1.0, HALL_TOP + 1.0, 0.0],
        [LEFT - 1.0, HALL_TOP + 1.0, 0.0],
    ])?;
    let camera = rig.add_camera("castle", registry.get("follow_2d")?)?;
    camera.set("confine_polygon", Some(outside_of_walls))?;
    Ok(())
}
