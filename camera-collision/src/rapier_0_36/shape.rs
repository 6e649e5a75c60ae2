//! A sphere against each kind of parry shape.
//!
//! parry's general shape cast is slower, less exact, and allocates when it starts in overlap, so it serves only a
//! game's own concave shapes.

use camera_core::Sweep;
use camera_core::glam::{Vec3, Vec3A};
use rapier3d::parry::partitioning::{Bvh, BvhNode, TraversalAction};
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::parry::shape::{Ball, Cuboid, Shape, TypedShape};
use rapier3d::prelude::{Aabb, Pose};

use super::prism::Prism;
use super::{LARGEST_INVERSE, padding, triangle};

/// Metres. The box around a sweep that is no longer than this holds so few leaves that it is quickest to try them all.
const SHORT: f32 = 2.0;

/// Metres to a sweep's first touch or out of an overlap, and the unit normal from the surface to the centre.
pub(super) type Touch = (f32, Vec3);

/// The first touch among the leaves of a tree. `leaf` is given the sweep, cut short at the best so far.
#[inline]
pub(super) fn sweep_tree<T>(
    tree: &Bvh,
    sweep: &Sweep,
    leaf: impl Fn(u32, &Sweep) -> Option<(f32, T)>,
) -> Option<(f32, T)> {
    let pad = padding(sweep.origin.abs().max_element() + sweep.distance);
    let (low, high) = (
        Vec3A::from(sweep.origin) - (sweep.radius + pad),
        Vec3A::from(sweep.origin) + (sweep.radius + pad),
    );
    let inverse = Vec3A::from(sweep.direction).recip().clamp(
        Vec3A::splat(-LARGEST_INVERSE),
        Vec3A::splat(LARGEST_INVERSE),
    );
    let entry = |node: &BvhNode, _| {
        let (a, b) = (
            (Vec3A::from(node.mins()) - high) * inverse,
            (Vec3A::from(node.maxs()) - low) * inverse,
        );
        let (enter, leave) = (
            a.min(b).max(Vec3A::ZERO).max_element(),
            a.max(b).min_element(),
        );
        if enter <= leave { enter } else { f32::MAX }
    };
    let cut_short = |index, best: f32| {
        leaf(
            index,
            &Sweep::new(
                sweep.origin,
                sweep.direction,
                sweep.distance.min(best),
                sweep.radius,
            ),
        )
    };
    if sweep.distance > SHORT {
        return tree
            .find_best(sweep.distance + pad, entry, cut_short)
            .map(|(_, first)| first);
    }
    let mut first = None::<(f32, T)>;
    for_each_within(
        tree,
        low.min(low + Vec3A::from(sweep.direction * sweep.distance)),
        high.max(high + Vec3A::from(sweep.direction * sweep.distance)),
        |index| {
            let best = first.as_ref().map_or(f32::MAX, |first| first.0);
            first = cut_short(index, best)
                .filter(|touch| touch.0 < best)
                .or(first.take());
        },
    );
    first
}

/// The deepest overlap among the leaves of a tree.
#[inline]
pub(super) fn overlap_tree<T>(
    tree: &Bvh,
    centre: Vec3,
    radius: f32,
    leaf: impl Fn(u32) -> Option<(f32, T)>,
) -> Option<(f32, T)> {
    let (mut deepest, reach) = (
        None::<(f32, T)>,
        radius + padding(centre.abs().max_element()),
    );
    for_each_within(
        tree,
        (centre - reach).into(),
        (centre + reach).into(),
        |index| {
            deepest = leaf(index)
                .filter(|new| deepest.as_ref().is_none_or(|old| new.0 > old.0))
                .or(deepest.take());
        },
    );
    deepest
}

#[inline]
fn for_each_within(tree: &Bvh, low: Vec3A, high: Vec3A, mut visit: impl FnMut(u32)) {
    tree.traverse(|node| {
        if (Vec3A::from(node.mins()).cmpgt(high) | Vec3A::from(node.maxs()).cmplt(low)).any() {
            return TraversalAction::Prune;
        }
        node.leaf_data().into_iter().for_each(&mut visit);
        TraversalAction::Continue
    });
}

pub(super) fn to_local(pose: &Pose, sweep: &Sweep) -> Sweep {
    let (origin, direction) = (
        pose.inverse_transform_point(sweep.origin),
        pose.rotation.conjugate() * sweep.direction,
    );
    Sweep::new(origin, direction, sweep.distance, sweep.radius)
}

pub(super) fn sweep_placed(pose: &Pose, shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    if *pose == Pose::IDENTITY {
        return sweep_local(shape, sweep);
    }
    let (distance, normal) = sweep_local(shape, &to_local(pose, sweep))?;
    Some((distance, pose.rotation * normal))
}

pub(super) fn overlap_placed(
    pose: &Pose,
    shape: &dyn Shape,
    centre: Vec3,
    radius: f32,
) -> Option<Touch> {
    let (depth, normal) = overlap_local(shape, pose.inverse_transform_point(centre), radius)?;
    Some((depth, pose.rotation * normal))
}

fn sweep_local(shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    match shape.as_typed_shape() {
        TypedShape::Triangle(face) => triangle::sweep(face, sweep),
        TypedShape::TriMesh(mesh) => sweep_tree(mesh.bvh(), sweep, |i, sweep| {
            let face = mesh.triangle(i);
            Prism::around(&face)
                .may_stop(sweep)
                .then(|| triangle::sweep(&face, sweep))?
        }),
        TypedShape::Polyline(line) => sweep_tree(line.bvh(), sweep, |i, sweep| {
            sweep_convex(&line.segment(i), sweep)
        }),
        TypedShape::Compound(parts) => sweep_tree(parts.bvh(), sweep, |i, sweep| {
            let (pose, part) = &parts.shapes()[i as usize];
            sweep_placed(pose, part.as_ref(), sweep)
        }),
        TypedShape::HeightField(_) | TypedShape::Voxels(_) => {
            // In stretches, or the box around a long diagonal would hold the whole terrain.
            const STRETCH: f32 = 3.0;
            let (whole, reach) = (
                shape.compute_local_aabb(),
                Vec3::splat(sweep.radius + padding(sweep.distance)),
            );
            let beyond = sweep.origin.distance(whole.center())
                + whole.half_extents().length()
                + sweep.radius;
            let (mut first, length) = (None::<Touch>, sweep.distance.min(beyond));
            for from in (0..=(length / STRETCH) as u32).map(|stretch| stretch as f32 * STRETCH) {
                let (start, end) = (sweep.at(from), sweep.at(length.min(from + STRETCH)));
                for_each_cell(
                    shape,
                    &Aabb::new(start.min(end) - reach, start.max(end) + reach),
                    |pose, cell| {
                        first = first
                            .into_iter()
                            .chain(sweep_placed(pose, cell, sweep))
                            .min_by(by_metres);
                    },
                );
                if first.is_some_and(|touch| touch.0 <= from + STRETCH) {
                    break;
                }
            }
            first
        }
        _ if shape.is_convex() => sweep_convex(shape, sweep),
        _ => overlap_local(shape, sweep.origin, sweep.radius)
            .map(|(_, normal)| (0.0, normal))
            .or_else(|| {
                let options = ShapeCastOptions::with_max_time_of_impact(sweep.distance);
                let (start, ball) = (
                    Pose::from_translation(sweep.origin),
                    Ball::new(sweep.radius.max(1e-4)),
                );
                let hit = query::cast_shapes(
                    &Pose::IDENTITY,
                    Vec3::ZERO,
                    shape,
                    &start,
                    sweep.direction,
                    &ball,
                    options,
                );
                hit.ok()
                    .flatten()
                    .map(|hit| (hit.time_of_impact, hit.normal1))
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
    match shape.as_typed_shape() {
        TypedShape::Triangle(face) => triangle::overlap(face, centre, radius),
        TypedShape::TriMesh(mesh) => overlap_tree(mesh.bvh(), centre, radius, |i| {
            let face = mesh.triangle(i);
            Prism::around(&face)
                .may_stop(&Sweep::new(centre, Vec3::X, 0.0, radius))
                .then(|| triangle::overlap(&face, centre, radius))?
        }),
        TypedShape::Compound(parts) => overlap_tree(parts.bvh(), centre, radius, |i| {
            let (pose, part) = &parts.shapes()[i as usize];
            overlap_placed(pose, part.as_ref(), centre, radius)
        }),
        TypedShape::HeightField(_) | TypedShape::Voxels(_) => {
            let (mut deepest, bounds) =
                (None, Aabb::from_half_extents(centre, Vec3::splat(radius)));
            for_each_cell(shape, &bounds, |pose, cell| {
                deepest = deepest
                    .into_iter()
                    .chain(overlap_placed(pose, cell, centre, radius))
                    .max_by(by_metres);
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
    let (offset, sign) = (
        point - nearest.point,
        if nearest.is_inside { -1.0 } else { 1.0 },
    );
    // The very centre of a ball has no nearest point.
    let distance = if offset.is_finite() {
        offset.length()
    } else {
        0.0
    };
    (
        sign * distance,
        (offset * sign).normalize_or(point.normalize_or(Vec3::Y)),
    )
}

/// Visits the cells of a height field or a voxel grid that may be within `bounds`.
fn for_each_cell(shape: &dyn Shape, bounds: &Aabb, mut visit: impl FnMut(&Pose, &dyn Shape)) {
    if let Some(field) = shape.as_heightfield() {
        field.map_elements_in_local_aabb(bounds, &mut |_, face| visit(&Pose::IDENTITY, face));
    } else if let Some(grid) = shape.as_voxels() {
        let cube = Cuboid::new(grid.voxel_size() / 2.0);
        for voxel in grid
            .voxels_intersecting_local_aabb(bounds)
            .filter(|voxel| !voxel.state.is_empty())
        {
            visit(&Pose::from_translation(voxel.center), &cube);
        }
    }
}

fn by_metres(a: &Touch, b: &Touch) -> std::cmp::Ordering {
    a.0.total_cmp(&b.0)
}
