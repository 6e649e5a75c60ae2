//! A round plaza, for `game/gallery.rs` to show every camera type in.

use std::f32::consts::TAU;

use camera_kit::glam::Vec3;
use camera_kit::{Clip, Error, Horizon, KeyKind, Keys, Pose, Property, Registry, Rig, Spline};

use super::parts::*;
use super::scene::{DEFAULTS, Scene};
use crate::autoplay::Act::Wait;
use crate::game::Plot;
use crate::game::level::{self, Block};
use crate::game::sim::Sim;
use crate::help::Help;
use crate::palette::*;

pub static SCENE: Scene = Scene {
    name: "gallery",
    about: "All 42 camera types, and three made from parts",
    plot: Plot::Gallery,
    cameras: &["follow"],
    help: &[Help::NEXT, Help::MOVE, Help::LOOK],
    start: [0.0, 0.05, 5.0],
    build,
    markup,
    tour: &[Wait(60)],
    ..DEFAULTS
};

const OWN_CAMERAS: &str = include_str!("../../assets/own-cameras.toml");
const COLUMNS: usize = 12;

/// A point that is a `fraction` of the way round a circle about the origin.
fn around(fraction: f32, radius: f32, height: f32) -> [f32; 3] {
    let outward = Horizon::default().heading(fraction * TAU);
    (outward * radius + Vec3::Y * height).to_array()
}

fn build(sim: &mut Sim, _: &Rig) {
    level::build(sim, yard(22.0, 2.5));
    let paving = [
        Block::column([0.0; 3], 6.4, 0.01, CLAY),
        Block::column([0.0; 3], 6.1, 0.02, MARBLE),
        Block::column([0.0; 3], 2.6, 0.03, SLATE),
    ];
    level::build(sim, paving);
    for index in 0..COLUMNS {
        let fraction = index as f32 / COLUMNS as f32;
        let column = Block::column(around(fraction, 13.0, 0.0), 0.4, 4.0, MARBLE);
        let capital = Block::ball(around(fraction, 13.0, 4.0), 0.45, AMBER);
        level::build(sim, [column, capital]);
    }
    for index in 0..COLUMNS {
        let between_columns = index as f32 / COLUMNS as f32 + 0.04;
        level::build(sim, tree(around(between_columns, 18.0, 0.0), 6.5));
    }
}

fn markup(rig: &mut Rig, registry: &Registry) -> Result<(), Error> {
    add_own_cameras(rig, registry)?;
    // A rig file may have given it a type that lacks these settings.
    let _ = fit_2d_to_the_plaza(rig);
    add_authored_types(rig, registry)
}

/// A 2D camera cuts away whatever is nearer than its eye, so it is kept above the paving and inside
/// the columns.
fn fit_2d_to_the_plaza(rig: &mut Rig) -> Result<(), Error> {
    let camera = rig.settings_mut("follow_2d")?;
    camera.set("size", 6.0)?;
    camera.set("distance", 4.0)?;
    camera.set("confine_min", Some(Vec3::new(-20.0, 0.05, -20.0)))?;
    camera.set("confine_max", Some(Vec3::splat(20.0)))?;
    Ok(())
}

/// Adds the cameras of the manual's rig file, except any whose names the player's rig has.
fn add_own_cameras(rig: &mut Rig, registry: &Registry) -> Result<(), Error> {
    let file = camera_kit::parse_rig(OWN_CAMERAS, registry)
        .map_err(|error| Error::invalid("own-cameras.toml", error))?;
    for camera in file
        .cameras()
        .filter(|camera| camera.camera_type().is_list())
    {
        if rig.camera(camera.name()).is_err() {
            rig.add_camera(camera.name(), camera.camera_type())?
                .copy_from(camera.settings());
        }
    }
    Ok(())
}

/// The two types that need authored data. `animated` goes up a spiral, and `spline` comes down it.
fn add_authored_types(rig: &mut Rig, registry: &Registry) -> Result<(), Error> {
    let times = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0];
    let eyes = times.map(|time| around(0.07 * time, 11.0 - 0.4 * time, 1.5 + 0.9 * time));
    let rotations = eyes.map(|eye| Pose::looking_at(eye, Vec3::Y, Vec3::Y).rotation.to_array());

    // A rig file may have cameras of these names already.
    if rig.camera("spline").is_err() {
        let camera = rig.add_camera("spline", registry.get("spline")?)?;
        camera.set("rail", Some(Spline::new(eyes.into_iter().rev())?))?;
        camera.set("duration", 5.0)?;
    }
    if rig.camera("animated").is_err() {
        rig.add_camera("animated", registry.get("animated")?)?;
    }

    let translation = Keys::new(KeyKind::Linear, &times, &eyes)?;
    let rotation = Keys::new(KeyKind::Linear, &times, &rotations)?;
    let clip = Clip::new([
        (Property::Translation(0), translation),
        (Property::Rotation(0), rotation),
    ]);
    rig.add_clip("animated", [clip])
}
