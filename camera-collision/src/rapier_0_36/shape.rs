//! A sphere against each kind of parry shape.
//!
//! parry's general shape cast is slower, less exact, and allocates when it starts in overlap, so it serves only a
//! game's own concave shapes.

use camera_core::Sweep;
use camera_core::glam::{Vec3, Vec3A};
use rapier3d::parry::partitioning::{Bvh, BvhNode};
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::parry::shape::{Ball, Cuboid, Shape, TypedShape};
use rapier3d::prelude::{Aabb, Pose};

use super::triangle;

/// Metres to a sweep's first touch or out of an overlap, and the unit normal from the surface to the centre.
pub(super) type Touch = (f32, Vec3);

/// The first touch among the leaves of a tree. `leaf` is given the sweep, cut short at the best so far.
pub(super) fn sweep_tree(
    tree: &Bvh,
    sweep: &Sweep,
    leaf: impl Fn(u32, &Sweep) -> Option<Touch>,
) -> Option<(u32, Touch)> {
    /// Covers rounding in the boxes' test, so that it never rules out a grazing hit.
    const PADDING: f32 = 1e-3;
    let (origin, reach) = (Vec3A::from(sweep.origin), Vec3A::splat(sweep.radius + PADDING));
    let inverse = Vec3A::from(sweep.direction).recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20));
    let entry = |node: &BvhNode, _| {
        let low = (Vec3A::from(node.mins()) - origin - reach) * inverse;
        let high = (Vec3A::from(node.maxs()) - origin + reach) * inverse;
        let (enter, leave) = (low.min(high).max_element().max(0.0), low.max(high).min_element());
        if enter <= leave { enter } else { f32::MAX }
    };
    tree.find_best(sweep.distance + PADDING, entry, |index, best| {
        leaf(index, &Sweep::new(sweep.origin, sweep.direction, sweep.distance.min(best), sweep.radius))
    })
}

pub(super) fn sweep_placed(pose: &Pose, shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    let (origin, direction) = (pose.inverse_transform_point(sweep.origin), pose.rotation.conjugate() * sweep.direction);
    let (distance, normal) = sweep_local(shape, &Sweep::new(origin, direction, sweep.distance, sweep.radius))?;
    Some((distance, pose.rotation * normal))
}

pub(super) fn overlap_placed(pose: &Pose, shape: &dyn Shape, centre: Vec3, radius: f32) -> Option<Touch> {
    let (depth, normal) = overlap_local(shape, pose.inverse_transform_point(centre), radius)?;
    Some((depth, pose.rotation * normal))
}

fn sweep_local(shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    match shape.as_typed_shape() {
        TypedShape::Triangle(face) => triangle::sweep(face, sweep),
        TypedShape::TriMesh(mesh) => {
            sweep_tree(mesh.bvh(), sweep, |i, sweep| triangle::sweep(&mesh.triangle(i), sweep)).map(|(_, touch)| touch)
        }
        TypedShape::Polyline(line) => {
            sweep_tree(line.bvh(), sweep, |i, sweep| sweep_convex(&line.segment(i), sweep)).map(|(_, touch)| touch)
        }
        TypedShape::Compound(parts) => sweep_tree(parts.bvh(), sweep, |i, sweep| {
            let (pose, part) = &parts.shapes()[i as usize];
            sweep_placed(pose, part.as_ref(), sweep)
        })
        .map(|(_, touch)| touch),
        TypedShape::HeightField(_) | TypedShape::Voxels(_) => {
            let (end, reach) = (sweep.at(sweep.distance), Vec3::splat(sweep.radius));
            let bounds = Aabb::new(sweep.origin.min(end) - reach, sweep.origin.max(end) + reach);
            let mut first = None;
            for_each_cell(shape, &bounds, |pose, cell| {
                first = first.into_iter().chain(sweep_placed(pose, cell, sweep)).min_by(by_metres);
            });
            first
        }
        _ if shape.is_convex() => sweep_convex(shape, sweep),
        _ => overlap_local(shape, sweep.origin, sweep.radius).map(|(_, normal)| (0.0, normal)).or_else(|| {
            let options = ShapeCastOptions::with_max_time_of_impact(sweep.distance);
            let (start, ball) = (Pose::from_translation(sweep.origin), Ball::new(sweep.radius.max(1e-4)));
            let hit = query::cast_shapes(&Pose::IDENTITY, Vec3::ZERO, shape, &start, sweep.direction, &ball, options);
            hit.ok().flatten().map(|hit| (hit.time_of_impact, hit.normal1))
        }),
    }
}

/// Newton's method on the gap. The gap to a convex shape is convex along a line, so no step goes too far.
fn sweep_convex(shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    /// A gap this small, in metres, is a touch.
    const TOUCHING: f32 = 1e-4;
    /// A grazing sweep halves its error in each step, and others converge in a few.
    const STEPS: usize = 24;
    let mut touch = (0.0, -sweep.direction);
    for step in 0..STEPS {
        let (distance, normal) = signed_distance(shape, sweep.at(touch.0));
        let gap = distance - sweep.radius;
        // On the surface itself, as a ray ends up, the last step's normal is the sound one.
        if distance.abs() > TOUCHING || step == 0 {
            touch.1 = normal;
        }
        if gap < if step == 0 { 0.0 } else { TOUCHING } {
            break;
        }
        let closing = -touch.1.dot(sweep.direction);
        touch.0 += gap / closing;
        if closing <= 0.0 || touch.0 > sweep.distance {
            return None;
        }
    }
    Some(touch)
}

fn overlap_local(shape: &dyn Shape, centre: Vec3, radius: f32) -> Option<Touch> {
    let bounds = Aabb::from_half_extents(centre, Vec3::splat(radius));

    match shape.as_typed_shape() {
        TypedShape::Triangle(face) => triangle::overlap(face, centre, radius),
        TypedShape::TriMesh(mesh) => (mesh.bvh().intersect_aabb(&bounds))
            .filter_map(|i| triangle::overlap(&mesh.triangle(i), centre, radius))
            .max_by(by_metres),
        TypedShape::Compound(parts) => (parts.bvh().intersect_aabb(&bounds))
            .map(|i| &parts.shapes()[i as usize])
            .filter_map(|(pose, part)| overlap_placed(pose, part.as_ref(), centre, radius))
            .max_by(by_metres),
        TypedShape::HeightField(_) | TypedShape::Voxels(_) => {
            let mut deepest = None;
            for_each_cell(shape, &bounds, |pose, cell| {
                deepest = deepest.into_iter().chain(overlap_placed(pose, cell, centre, radius)).max_by(by_metres);
            });
            deepest
        }
        _ => {
            let (distance, normal) = signed_distance(shape, centre);
            (distance < radius).then_some((radius - distance, normal))
        }
    }
}

/// From the shape's surface to the point, negative inside, and the way out.
fn signed_distance(shape: &dyn Shape, point: Vec3) -> Touch {
    let nearest = shape.project_local_point(point, false);
    let (offset, sign) = (point - nearest.point, if nearest.is_inside { -1.0 } else { 1.0 });
    // The very centre of a ball has no nearest point.
    let distance = if offset.is_finite() { offset.length() } else { 0.0 };
    (sign * distance, (offset * sign).normalize_or(point.normalize_or(Vec3::Y)))
}

/// Visits the cells of a height field or a voxel grid that may be within `bounds`.
fn for_each_cell(shape: &dyn Shape, bounds: &Aabb, mut visit: impl FnMut(&Pose, &dyn Shape)) {
    if let Some(field) = shape.as_heightfield() {
        field.map_elements_in_local_aabb(bounds, &mut |_, face| visit(&Pose::IDENTITY, face));
    } else if let Some(grid) = shape.as_voxels() {
        let cube = Cuboid::new(grid.voxel_size() / 2.0);
        for voxel in grid.voxels_intersecting_local_aabb(bounds).filter(|voxel| !voxel.state.is_empty()) {
            visit(&Pose::from_translation(voxel.center), &cube);
        }
    }
}

fn by_metres(a: &Touch, b: &Touch) -> std::cmp::Ordering {
    a.0.total_cmp(&b.0)
}
