//! A sphere against each kind of parry shape.
//!
//! parry's general shape cast is slower, less exact, and allocates when it starts in overlap, so it
//! serves only a game's own concave shapes.

use camera_core::Sweep;
use camera_core::glam::Vec3;
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::parry::shape::{Ball, Cuboid, Shape, ShapeType, TypedShape, Voxels};
use rapier3d::prelude::{Aabb, Pose};

use super::contact::{Penetration, Touch};
use super::prism::Prism;
use super::slab::padding;
use super::{convex, tree, triangle};

/// Metres. A sweep crosses a grid in stretches of this length, or the box around a long diagonal
/// would hold the whole terrain.
const GRID_STRETCH: f32 = 3.0;
/// Metres: the radius of the ball that stands for a ray in parry's shape cast.
const MIN_CAST_RADIUS: f32 = 1e-4;

/// The sweep in the space of a shape that is at `pose`.
pub(super) fn to_local(pose: &Pose, sweep: &Sweep) -> Sweep {
    let origin = pose.inverse_transform_point(sweep.origin);
    let direction = pose.rotation.conjugate() * sweep.direction;
    Sweep::new(origin, direction, sweep.distance, sweep.radius)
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
    let touch = sweep_local(shape, &to_local(pose, sweep))?;
    Some(touch.out_of(pose))
}

fn sweep_local(shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    match shape.as_typed_shape() {
        TypedShape::Triangle(face) => triangle::sweep(face, sweep),
        TypedShape::TriMesh(mesh) => tree::first_touch(mesh.bvh(), sweep, |leaf, sweep| {
            let face = mesh.triangle(leaf);
            if !Prism::around(&face).may_stop(sweep) {
                return None;
            }
            triangle::sweep(&face, sweep)
        }),
        TypedShape::Polyline(line) => tree::first_touch(line.bvh(), sweep, |leaf, sweep| {
            convex::sweep(&Pose::IDENTITY, &line.segment(leaf), sweep)
        }),
        TypedShape::Compound(parts) => tree::first_touch(parts.bvh(), sweep, |leaf, sweep| {
            let (pose, part) = &parts.shapes()[leaf as usize];
            sweep_placed(pose, part.as_ref(), sweep)
        }),
        TypedShape::HeightField(_) => sweep_grid(shape, sweep),
        TypedShape::Voxels(voxels) => match out_of_voxels(voxels, sweep.origin, sweep.radius) {
            Some(Penetration { normal, .. }) => Some(Touch {
                distance: 0.0,
                normal,
            }),
            None => sweep_grid(shape, sweep),
        },
        _ => sweep_with_parry(shape, sweep),
    }
}

/// Sweeps a height field or a voxel grid a stretch at a time, until no later cell could be first.
fn sweep_grid(grid: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    let bounds = grid.compute_local_aabb();
    let past_the_grid =
        sweep.origin.distance(bounds.center()) + bounds.half_extents().length() + sweep.radius;
    let length = sweep.distance.min(past_the_grid);
    let reach = Vec3::splat(sweep.radius + padding(sweep.distance));

    let mut first = None::<Touch>;
    for stretch in 0..=(length / GRID_STRETCH) as u32 {
        let from = stretch as f32 * GRID_STRETCH;
        let to = from + GRID_STRETCH;
        let start = sweep.at(from);
        let end = sweep.at(length.min(to));
        let around = Aabb::new(start.min(end) - reach, start.max(end) + reach);
        for_each_cell(grid, &around, |pose, cell| {
            if let Some(new) = sweep_placed(pose, cell, sweep)
                && first.is_none_or(|old| new.distance.total_cmp(&old.distance).is_lt())
            {
                first = Some(new);
            }
        });
        if first.is_some_and(|touch| touch.distance <= to) {
            break;
        }
    }
    first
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
    let depth = |penetration: &Penetration| penetration.depth;
    match shape.as_typed_shape() {
        TypedShape::Triangle(face) => triangle::overlap(face, centre, radius),
        TypedShape::TriMesh(mesh) => {
            let at_rest = Sweep::new(centre, Vec3::X, 0.0, radius);
            let overlap_face = |leaf| {
                let face = mesh.triangle(leaf);
                if !Prism::around(&face).may_stop(&at_rest) {
                    return None;
                }
                triangle::overlap(&face, centre, radius)
            };
            tree::deepest_overlap(mesh.bvh(), centre, radius, overlap_face, depth)
        }
        TypedShape::Compound(parts) => {
            let overlap_part = |leaf| {
                let (pose, part) = &parts.shapes()[leaf as usize];
                overlap_placed(pose, part.as_ref(), centre, radius)
            };
            tree::deepest_overlap(parts.bvh(), centre, radius, overlap_part, depth)
        }
        TypedShape::HeightField(_) => overlap_grid(shape, centre, radius),
        TypedShape::Voxels(voxels) => {
            out_of_voxels(voxels, centre, radius).or_else(|| overlap_grid(shape, centre, radius))
        }
        _ => convex::overlap(&Pose::IDENTITY, shape, centre, radius),
    }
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

fn overlap_grid(grid: &dyn Shape, centre: Vec3, radius: f32) -> Option<Penetration> {
    let around = Aabb::from_half_extents(centre, Vec3::splat(radius));
    let mut deepest = None::<Penetration>;
    for_each_cell(grid, &around, |pose, cell| {
        if let Some(new) = overlap_placed(pose, cell, centre, radius)
            && deepest.is_none_or(|old| new.depth.total_cmp(&old.depth).is_ge())
        {
            deepest = Some(new);
        }
    });
    deepest
}

/// Visits the cells of a height field or a voxel grid that may be within `bounds`.
fn for_each_cell(grid: &dyn Shape, bounds: &Aabb, mut visit: impl FnMut(&Pose, &dyn Shape)) {
    if let Some(field) = grid.as_heightfield() {
        field.map_elements_in_local_aabb(bounds, &mut |_, face| visit(&Pose::IDENTITY, face));
    } else if let Some(voxels) = grid.as_voxels() {
        let cube = Cuboid::new(voxels.voxel_size() / 2.0);
        for voxel in voxels.voxels_intersecting_local_aabb(bounds) {
            if !voxel.state.is_empty() {
                visit(&Pose::from_translation(voxel.center), &cube);
            }
        }
    }
}
