//! A sphere against each kind of parry shape.
//!
//! parry's general shape cast is slower, less exact, and allocates when it starts in overlap, so it
//! serves only a game's own concave shapes.

use camera_core::Sweep;
use camera_core::glam::Vec3;
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::parry::shape::{Ball, Shape, ShapeType, TypedShape};
use rapier3d::prelude::{Collider, Pose};

use super::{convex, grid};
use crate::sphere_cast::bundle::{Bundle, Members, OnTouch};
use crate::sphere_cast::contact::{Penetration, Touch};
use crate::sphere_cast::{mesh, tree, triangle};

/// Metres: the radius of the ball that stands for a ray in parry's shape cast.
const MIN_CAST_RADIUS: f32 = 1e-4;

pub(super) fn our_pose(pose: &Pose) -> camera_core::Pose {
    camera_core::Pose {
        position: pose.translation,
        rotation: pose.rotation,
    }
}

fn is_solved_as_convex(shape: &dyn Shape) -> bool {
    shape.is_convex() && shape.shape_type() != ShapeType::Triangle
}

pub(super) fn sweep_placed(pose: &Pose, shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    if is_solved_as_convex(shape) {
        return convex::sweep(pose, shape, sweep);
    }
    if *pose == Pose::IDENTITY {
        return sweep_local(shape, sweep);
    }
    let pose = our_pose(pose);
    let touch = sweep_local(shape, &mesh::to_local(&pose, sweep))?;
    Some(mesh::to_world(&pose, touch))
}

/// Sweeps some of a bundle against a collider: together if it is a mesh, and otherwise one by one.
pub(super) fn sweep_bundle(
    bundle: &Bundle,
    members: Members,
    collider: &Collider,
    on_touch: &mut OnTouch,
) {
    let pose = collider.position();
    if let Some(mesh) = collider.shape().as_trimesh() {
        bundle.sweep_mesh(members, &our_pose(pose), mesh, on_touch);
        return;
    }
    for index in members {
        if let Some(touch) = sweep_placed(pose, collider.shape(), &bundle.shortened(index)) {
            bundle.keep_if_nearest(index, touch, on_touch);
        }
    }
}

fn sweep_local(shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    match shape.as_typed_shape() {
        TypedShape::Triangle(face) => triangle::sweep(face.vertices(), sweep),
        TypedShape::TriMesh(mesh) => mesh::sweep(mesh, sweep),
        TypedShape::Polyline(line) => {
            let first = tree::first_touch(line.bvh(), sweep, |leaf, sweep| {
                let touch = convex::sweep(&Pose::IDENTITY, &line.segment(leaf), sweep)?;
                Some((touch, ()))
            });
            first.map(|(touch, ())| touch)
        }
        TypedShape::Compound(parts) => {
            let first = tree::first_touch(parts.bvh(), sweep, |leaf, sweep| {
                let (pose, part) = &parts.shapes()[leaf as usize];
                Some((sweep_placed(pose, part.as_ref(), sweep)?, ()))
            });
            first.map(|(touch, ())| touch)
        }
        TypedShape::HeightField(field) => grid::sweep_height_field(field, sweep),
        TypedShape::Voxels(voxels) => grid::sweep_voxels(voxels, sweep),
        _ => sweep_with_parry(shape, sweep),
    }
}

fn sweep_with_parry(shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    if let Some(penetration) = overlap_local(shape, sweep.origin, sweep.radius) {
        return Some(Touch {
            distance: 0.0,
            normal: penetration.normal,
        });
    }
    let cast = query::cast_shapes(
        &Pose::IDENTITY,
        Vec3::ZERO,
        shape,
        &Pose::from_translation(sweep.origin),
        sweep.direction,
        &Ball::new(sweep.radius.max(MIN_CAST_RADIUS)),
        ShapeCastOptions::with_max_time_of_impact(sweep.distance),
    );
    let hit = cast.ok().flatten()?;
    Some(Touch {
        distance: hit.time_of_impact,
        normal: hit.normal1,
    })
}

pub(super) fn overlap_placed(
    pose: &Pose,
    shape: &dyn Shape,
    centre: Vec3,
    radius: f32,
) -> Option<Penetration> {
    if is_solved_as_convex(shape) {
        return convex::overlap(pose, shape, centre, radius);
    }
    let local = overlap_local(shape, pose.inverse_transform_point(centre), radius)?;
    Some(Penetration {
        depth: local.depth,
        normal: pose.rotation * local.normal,
    })
}

fn overlap_local(shape: &dyn Shape, centre: Vec3, radius: f32) -> Option<Penetration> {
    match shape.as_typed_shape() {
        TypedShape::Triangle(face) => triangle::overlap(face.vertices(), centre, radius),
        TypedShape::TriMesh(mesh) => mesh::overlap(mesh, centre, radius),
        TypedShape::Compound(parts) => {
            let deepest = tree::deepest_overlap(parts.bvh(), centre, radius, |leaf| {
                let (pose, part) = &parts.shapes()[leaf as usize];
                Some((overlap_placed(pose, part.as_ref(), centre, radius)?, ()))
            });
            deepest.map(|(penetration, ())| penetration)
        }
        TypedShape::HeightField(field) => grid::overlap_height_field(field, centre, radius),
        TypedShape::Voxels(voxels) => grid::overlap_voxels(voxels, centre, radius),
        _ => convex::overlap(&Pose::IDENTITY, shape, centre, radius),
    }
}
