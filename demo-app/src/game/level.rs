//! Scenery: blocks, and levels from files.

use anyhow::{Context, Result, ensure};
use camera_kit::glam::Vec3;
use camera_kit::{Horizon, Level, Rig};
use rapier3d::prelude::*;

use super::character::{STANDING, capsule};
use super::sim::{SEE_THROUGH, Sim, id_of};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Box,
    /// These stand upright.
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
    /// It is only there to be seen.
    Backdrop,
}

/// A piece of a built-in level.
#[derive(Clone, Copy)]
pub struct Block {
    pub centre: Vec3,
    pub size: Vec3,
    pub form: Form,
    pub colour: [f32; 3],
    pub finish: Finish,
}

impl Block {
    /// A box between two opposite corners.
    pub fn between(a: [f32; 3], b: [f32; 3], colour: [f32; 3]) -> Self {
        let (a, b) = (Vec3::from(a), Vec3::from(b));
        Self {
            centre: a.midpoint(b),
            size: (b - a).abs(),
            form: Form::Box,
            colour,
            finish: Finish::Stone,
        }
    }

    /// Something round that stands on `foot`.
    pub fn round(form: Form, foot: [f32; 3], radius: f32, height: f32, colour: [f32; 3]) -> Self {
        let (centre, size) = (
            Vec3::from(foot) + Vec3::Y * height / 2.0,
            Vec3::new(2.0 * radius, height, 2.0 * radius),
        );
        Self {
            centre,
            size,
            form,
            colour,
            finish: Finish::Plain,
        }
    }

    pub fn column(foot: [f32; 3], radius: f32, height: f32, colour: [f32; 3]) -> Self {
        Self::round(Form::Cylinder, foot, radius, height, colour)
    }

    pub fn with(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }
}

pub fn build(sim: &mut Sim, blocks: impl IntoIterator<Item = Block>) {
    for block in blocks {
        let (half, id) = (block.size / 2.0, id_of(sim.entities.spawn((block,))));
        let shape = match block.form {
            _ if block.finish == Finish::Backdrop => continue,
            Form::Box => ColliderBuilder::cuboid(half.x, half.y, half.z),
            Form::Cylinder => ColliderBuilder::cylinder(half.y, half.x),
            Form::Cone => ColliderBuilder::cone(half.y, half.x),
            Form::Ball => ColliderBuilder::ball(half.min_element()),
        };
        let memberships = if block.finish == Finish::Foliage {
            SEE_THROUGH
        } else {
            Group::ALL
        };
        let groups = InteractionGroups::all().with_memberships(memberships);
        sim.physics.colliders.insert(
            shape
                .translation(block.centre)
                .collision_groups(groups)
                .user_data(id.into()),
        );
    }
}

/// A level from a file, as one collider.
pub fn collider(level: &Level) -> Result<Collider> {
    ensure!(
        !level.triangles().is_empty(),
        "has no triangles in its default scene"
    );
    Ok(ColliderBuilder::trimesh(level.vertices().to_vec(), level.triangles().to_vec())?.build())
}

/// Where to start in a level that is in the physics: at its anchor `Start`, or else somewhere roomy.
pub fn start(physics: &PhysicsWorld, level: &Level, rig: &Rig) -> Result<Vec3> {
    let start = rig.anchor("Start").ok().map(|anchor| anchor.position);
    start
        .or_else(|| starting_place(physics, level))
        .context("has no floor with room for a 1.8 m character; is it in metres, with +Y up?")
}

/// Of the floors with standing room, the one with the most ground and walls around it, which passes over roofs and ledges.
fn starting_place(physics: &PhysicsWorld, level: &Level) -> Option<Vec3> {
    const MOST_TRIED: usize = 2000;
    let corners = level
        .triangles()
        .iter()
        .map(|triangle| triangle.map(|i| level.vertices()[i as usize]));
    let floors = corners.filter(|[a, b, c]| (b - a).cross(c - a).normalize_or_zero().y > 0.9);
    let floors: Vec<_> = floors
        .map(|[a, b, c]| (a + b + c) / 3.0 + Vec3::Y * 0.1)
        .collect();
    let (queries, body) = (physics.query_pipeline(), capsule(STANDING));
    let distance = |from: Vec3, way: Vec3, most: f32| {
        queries
            .cast_ray(&Ray::new(from, way), most, true)
            .map(|hit| hit.1)
    };
    let merit = |feet: &Vec3| -> usize {
        let around =
            (0..8).map(|i| Horizon::default().heading(i as f32 * std::f32::consts::FRAC_PI_4));
        let merits = around.map(|way| match distance(feet + Vec3::Y, way, 40.0) {
            Some(wall) if wall < 4.0 => 0,
            wall => {
                usize::from(wall.is_some())
                    + 2 * usize::from(
                        distance(feet + Vec3::Y + way * 4.0, Vec3::NEG_Y, 2.0).is_some(),
                    )
            }
        });
        merits.sum()
    };
    let tried = floors
        .iter()
        .copied()
        .step_by(floors.len() / MOST_TRIED + 1);
    tried
        .filter(|feet| {
            queries
                .intersect_shape(Pose::from_translation(*feet), body.as_ref())
                .next()
                .is_none()
        })
        .max_by_key(merit)
}
