//! A sphere against a height field or a voxel grid.

use camera_core::Sweep;
use camera_core::glam::Vec3;
use rapier3d::parry::shape::{Cuboid, HeightField, Shape, Voxels};
use rapier3d::prelude::{Aabb, Pose};

use super::convex;
use crate::grid::stretches;
use crate::sphere_cast::contact::{Penetration, Touch};
use crate::sphere_cast::prism::Prism;
use crate::sphere_cast::slab::padding;
use crate::sphere_cast::triangle;

pub(super) fn sweep_height_field(field: &HeightField, sweep: &Sweep) -> Option<Touch> {
    let cell_size = field.cell_width().abs().max(field.cell_height().abs());
    sweep_in_stretches(field, cell_size, sweep, |around, first| {
        field.map_elements_in_local_aabb(around, &mut |_, face| {
            let corners = *face.vertices();
            if Prism::around(&corners).may_stop(sweep) {
                keep_first(first, triangle::sweep(&corners, sweep));
            }
        });
    })
}

pub(super) fn sweep_voxels(voxels: &Voxels, sweep: &Sweep) -> Option<Touch> {
    if let Some(Penetration { normal, .. }) = out_of_voxels(voxels, sweep.origin, sweep.radius) {
        return Some(Touch {
            distance: 0.0,
            normal,
        });
    }
    let size = voxels.voxel_size();
    let cube = Cuboid::new(size / 2.0);
    // A voxel whose centre is further than this from the sweep's line can't be touched.
    let furthest = sweep.radius + size.length() / 2.0 + padding(sweep.distance);
    sweep_in_stretches(voxels, size.max_element(), sweep, |around, first| {
        for_each_surface_voxel(voxels, around, |centre| {
            let offset = centre - sweep.origin;
            let along = offset.dot(sweep.direction);
            let is_near = offset.distance(sweep.direction * along) <= furthest;
            if is_near && first.is_none_or(|touch| along - furthest < touch.distance) {
                keep_first(
                    first,
                    convex::sweep(&Pose::from_translation(centre), &cube, sweep),
                );
            }
        });
    })
}

/// Gives `sweep_cells` the box around each stretch and the first touch so far, until no later
/// cell could be first.
fn sweep_in_stretches(
    grid: &dyn Shape,
    cell_size: f32,
    sweep: &Sweep,
    mut sweep_cells: impl FnMut(&Aabb, &mut Option<Touch>),
) -> Option<Touch> {
    let bounds = grid.compute_local_aabb();
    let mut first = None;
    for stretch in stretches(sweep, [bounds.mins.into(), bounds.maxs.into()], cell_size) {
        let around = Aabb::new(stretch.low.into(), stretch.high.into());
        sweep_cells(&around, &mut first);
        if first.is_some_and(|touch| touch.distance <= stretch.end) {
            break;
        }
    }
    first
}

fn keep_first(first: &mut Option<Touch>, new: Option<Touch>) {
    if let Some(touch) = new
        && first.is_none_or(|old| touch.distance < old.distance)
    {
        *first = new;
    }
}

pub(super) fn overlap_height_field(
    field: &HeightField,
    centre: Vec3,
    radius: f32,
) -> Option<Penetration> {
    let around = Aabb::from_half_extents(centre, Vec3::splat(radius));
    let mut deepest = None;
    field.map_elements_in_local_aabb(&around, &mut |_, face| {
        keep_deepest(
            &mut deepest,
            triangle::overlap(face.vertices(), centre, radius),
        );
    });
    deepest
}

pub(super) fn overlap_voxels(voxels: &Voxels, centre: Vec3, radius: f32) -> Option<Penetration> {
    if let Some(way_out) = out_of_voxels(voxels, centre, radius) {
        return Some(way_out);
    }
    let around = Aabb::from_half_extents(centre, Vec3::splat(radius));
    let cube = Cuboid::new(voxels.voxel_size() / 2.0);
    let mut deepest = None;
    for_each_surface_voxel(voxels, &around, |voxel| {
        let pose = Pose::from_translation(voxel);
        keep_deepest(&mut deepest, convex::overlap(&pose, &cube, centre, radius));
    });
    deepest
}

fn keep_deepest(deepest: &mut Option<Penetration>, new: Option<Penetration>) {
    if let Some(penetration) = new
        && deepest.is_none_or(|old| penetration.depth >= old.depth)
    {
        *deepest = new;
    }
}

/// Visits the centre of each filled voxel within `bounds` that has an empty neighbour. A sphere
/// whose centre is outside meets one of those first.
fn for_each_surface_voxel(voxels: &Voxels, bounds: &Aabb, mut visit: impl FnMut(Vec3)) {
    voxels
        .voxels_intersecting_local_aabb(bounds)
        .filter(|voxel| !voxel.state.is_empty() && !voxel.state.free_faces().is_empty())
        .for_each(|voxel| visit(voxel.center));
}

/// The shortest way out along an axis, for a sphere whose centre is in a filled voxel. That voxel's
/// own nearest face may only lead into the next one.
fn out_of_voxels(voxels: &Voxels, centre: Vec3, radius: f32) -> Option<Penetration> {
    let is_filled = |key| {
        voxels
            .voxel_state(key)
            .is_some_and(|state| !state.is_empty())
    };
    let start = voxels.voxel_at_point(centre);
    if !is_filled(start) {
        return None;
    }
    let mut shortest = None::<Penetration>;
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let pitch = voxels.voxel_size().dot(normal).abs();
        let mut depth = (voxels.voxel_center(start) - centre).dot(normal) + pitch / 2.0 + radius;
        let mut next = start + normal.as_ivec3();
        let is_shorter = |depth: f32| shortest.is_none_or(|found| depth < found.depth);
        while is_shorter(depth) && is_filled(next) {
            depth += pitch;
            next += normal.as_ivec3();
        }
        if is_shorter(depth) {
            shortest = Some(Penetration { depth, normal });
        }
    }
    shortest
}
