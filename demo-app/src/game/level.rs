//! Scenery: blocks, and levels from files.

use std::f32::consts::FRAC_PI_4;

use anyhow::{Context, Result, ensure};
use camera_kit::glam::Vec3;
use camera_kit::{Horizon, Level, Rig};
use hecs::Entity;
use rapier3d::prelude::*;

use super::character::{STANDING_HEIGHT, capsule};
use super::sim::{SEE_THROUGH, Sim, id_of};
use crate::palette::Colour;

/// Cylinders and cones stand upright.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Box,
    Cylinder,
    Cone,
    Ball,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    /// With a one-metre grid.
    Stone,
    Plain,
    Windows,
    /// The camera passes through it, and it fades.
    Foliage,
    /// A grapple catches on it.
    Marked,
    /// It is drawn, but has no collider.
    Backdrop,
}

/// A piece of a built-in level.
#[derive(Clone, Copy)]
pub struct Block {
    pub centre: Vec3,
    pub size: Vec3,
    pub form: Form,
    pub colour: Colour,
    pub finish: Finish,
}

impl Block {
    /// A box between two opposite corners.
    pub fn between(a: [f32; 3], b: [f32; 3], colour: Colour) -> Self {
        let a = Vec3::from(a);
        let b = Vec3::from(b);
        Self {
            centre: a.midpoint(b),
            size: (b - a).abs(),
            form: Form::Box,
            colour,
            finish: Finish::Stone,
        }
    }

    /// Something round that stands on `foot`.
    pub fn round(form: Form, foot: [f32; 3], radius: f32, height: f32, colour: Colour) -> Self {
        Self {
            centre: Vec3::from(foot) + Vec3::Y * height / 2.0,
            size: Vec3::new(2.0 * radius, height, 2.0 * radius),
            form,
            colour,
            finish: Finish::Plain,
        }
    }

    pub fn column(foot: [f32; 3], radius: f32, height: f32, colour: Colour) -> Self {
        Self::round(Form::Cylinder, foot, radius, height, colour)
    }

    pub fn cone(foot: [f32; 3], radius: f32, height: f32, colour: Colour) -> Self {
        Self::round(Form::Cone, foot, radius, height, colour)
    }

    pub fn ball(foot: [f32; 3], radius: f32, colour: Colour) -> Self {
        Self::round(Form::Ball, foot, radius, 2.0 * radius, colour)
    }

    pub fn with(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    fn collider(&self) -> ColliderBuilder {
        let half = self.size / 2.0;
        let shape = match self.form {
            Form::Box => ColliderBuilder::cuboid(half.x, half.y, half.z),
            Form::Cylinder => ColliderBuilder::cylinder(half.y, half.x),
            Form::Cone => ColliderBuilder::cone(half.y, half.x),
            Form::Ball => ColliderBuilder::ball(half.min_element()),
        };
        let memberships = match self.finish {
            Finish::Foliage => SEE_THROUGH,
            _ => Group::ALL,
        };
        shape
            .translation(self.centre)
            .collision_groups(InteractionGroups::all().with_memberships(memberships))
    }
}

pub fn build(sim: &mut Sim, blocks: impl IntoIterator<Item = Block>) {
    for block in blocks {
        let entity = sim.entities.spawn((block,));
        if block.finish != Finish::Backdrop {
            let collider = block.collider().user_data(id_of(entity).into());
            sim.physics.colliders.insert(collider);
        }
    }
}

/// Says in words which of the things that stop cameras has this id.
pub fn describe(sim: &Sim, id: u64) -> String {
    let entity = Entity::from_bits(id).and_then(|entity| sim.entities.entity(entity).ok());
    let Some(entity) = entity else {
        return "the level".into();
    };
    match entity.get::<&Block>() {
        Some(block) => format!("the block at {:.1}", block.centre),
        None => "a gate".into(),
    }
}

/// A level from a file, as one collider.
pub fn collider(level: &Level) -> Result<Collider> {
    ensure!(
        !level.triangles().is_empty(),
        "has no triangles in its default scene"
    );
    let mesh = ColliderBuilder::trimesh(level.vertices().to_vec(), level.triangles().to_vec())?;
    Ok(mesh.build())
}

/// Where to start in a level that is in the physics: at its anchor `Start`, or else somewhere
/// roomy.
pub fn find_start(physics: &PhysicsWorld, level: &Level, rig: &Rig) -> Result<Vec3> {
    if let Ok(anchor) = rig.anchor("Start") {
        return Ok(anchor.position);
    }
    roomiest_floor(physics, level)
        .context("has no floor with room for a 1.8 m character; is it in metres, with +Y up?")
}

/// Of the floors with standing room, the one with the most ground and walls around it, which passes
/// over roofs and ledges.
fn roomiest_floor(physics: &PhysicsWorld, level: &Level) -> Option<Vec3> {
    /// Bounds the time that a large level takes to start.
    const MAX_FLOORS_TRIED: usize = 2000;

    let queries = physics.query_pipeline();
    let body = capsule(STANDING_HEIGHT);
    let has_standing_room = |feet: &Vec3| {
        let mut overlaps = queries.intersect_shape(Pose::from_translation(*feet), body.as_ref());
        overlaps.next().is_none()
    };
    let floors = floor_points(level);
    let stride = floors.len() / MAX_FLOORS_TRIED + 1;
    floors
        .into_iter()
        .step_by(stride)
        .filter(has_standing_room)
        .max_by_key(|feet| start_score(&queries, *feet))
}

/// A point just above the middle of each triangle that is level enough to start on.
fn floor_points(level: &Level) -> Vec<Vec3> {
    /// The cosine of the steepest slope that counts as a floor: about 26 degrees.
    const MIN_NORMAL_Y: f32 = 0.9;
    /// Metres, so that a character there doesn't overlap the floor itself.
    const LIFT: f32 = 0.1;

    let mut points = Vec::new();
    for triangle in level.triangles() {
        let [a, b, c] = triangle.map(|index| level.vertices()[index as usize]);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        if normal.y > MIN_NORMAL_Y {
            points.push((a + b + c) / 3.0 + Vec3::Y * LIFT);
        }
    }
    points
}

/// Looks in eight directions from a metre above the feet. Each that has room scores 1 for a wall
/// further off, and 2 for ground to walk on.
fn start_score(queries: &QueryPipeline, feet: Vec3) -> usize {
    /// Metres of free space that the camera needs.
    const ROOM: f32 = 4.0;
    /// Metres within which a wall shows that the place is inside the level.
    const WALL_RANGE: f32 = 40.0;
    /// Metres to look down for ground: to a metre below the feet.
    const GROUND_RANGE: f32 = 2.0;

    let waist = feet + Vec3::Y;
    let mut score = 0;
    for eighth in 0..8 {
        let direction = Horizon::default().heading(eighth as f32 * FRAC_PI_4);
        match queries.cast_ray(&Ray::new(waist, direction), WALL_RANGE, true) {
            Some((_, distance)) if distance < ROOM => continue,
            Some(_) => score += 1,
            None => {}
        }
        let downward = Ray::new(waist + direction * ROOM, Vec3::NEG_Y);
        if queries.cast_ray(&downward, GROUND_RANGE, true).is_some() {
            score += 2;
        }
    }
    score
}
