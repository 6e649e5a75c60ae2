//! A round plaza, for `game/gallery.rs` to show every camera type in.

use camera_kit::glam::Vec3;
use camera_kit::{Clip, Error, Horizon, KeyKind, Keys, Pose, Property, Registry, Rig, Spline};

use super::parts::*;
use super::{PLAIN, Plot, Scene};
use crate::autoplay::Act::Wait;
use crate::controls::Help;
use crate::game::level::{self, Block, Form};
use crate::game::sim::Sim;

pub static SCENE: Scene = Scene {
    name: "gallery",
    about: "All 36 camera types, one after another",
    plot: Plot::Gallery,
    cameras: &["follow"],
    help: &[Help::NEXT, Help::MOVE, Help::LOOK],
    start: [0.0, 0.05, 5.0],
    build,
    markup,
    tour: &[Wait(60)],
    ..PLAIN
};

fn around(turn: f32, radius: f32, height: f32) -> Vec3 {
    Horizon::default().heading(turn * std::f32::consts::TAU) * radius + Vec3::Y * height
}

fn build(sim: &mut Sim, _: &Rig) {
    let rings = [(6.4, 0.01, CLAY), (6.1, 0.02, MARBLE), (2.6, 0.03, SLATE)]
        .map(|(radius, top, colour)| Block::column([0.0; 3], radius, top, colour));
    let turns = || (0..12).map(|i| i as f32 / 12.0);
    let columns = turns().flat_map(|turn| {
        let capital = Block::round(Form::Ball, around(turn, 13.0, 4.0).into(), 0.45, 0.9, AMBER);
        [
            Block::column(around(turn, 13.0, 0.0).into(), 0.4, 4.0, MARBLE),
            capital,
        ]
    });
    let trees = turns().flat_map(|turn| tree(around(turn + 0.04, 18.0, 0.0).into(), 6.5));
    level::build(
        sim,
        yard(22.0, 2.5)
            .into_iter()
            .chain(rings)
            .chain(columns)
            .chain(trees),
    );
}

/// The two types that need authored data.
fn markup(rig: &mut Rig, registry: &Registry) -> Result<(), Error> {
    let times = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0];
    let eyes = times.map(|time| around(0.07 * time, 11.0 - 0.4 * time, 1.5 + 0.9 * time));
    // A rig file may have cameras of these names already.
    if rig.camera("spline").is_err() {
        let settings = rig.add_camera("spline", registry.get("spline")?)?;
        settings.set("rail", Some(Spline::new(eyes.into_iter().rev())?))?;
        settings.set("duration", 5.0)?;
    }
    if rig.camera("animated").is_err() {
        rig.add_camera("animated", registry.get("animated")?)?;
    }
    let rotations = eyes.map(|eye| Pose::looking_at(eye, Vec3::Y, Vec3::Y).rotation.to_array());
    let channels = [
        (
            Property::Translation(0),
            Keys::new(
                KeyKind::Linear,
                &times,
                &eyes.map(Vec3::into) as &[[f32; 3]; 6],
            )?,
        ),
        (
            Property::Rotation(0),
            Keys::new(KeyKind::Linear, &times, &rotations)?,
        ),
    ];
    rig.add_clip("animated", [Clip::new(channels)])
}
