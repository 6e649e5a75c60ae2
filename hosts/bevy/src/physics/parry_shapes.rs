//! Our sphere cast against parry's shapes. avian and rapier have different versions of parry, so this
//! file is compiled once for each.
//!
//! parry's own shape cast iterates in single precision, which against a large floor is off by more than the
//! millimetre or two that cameras need.

use std::cell::Cell;

use bevy::math::bounding::Aabb3d;
use camera_kit::collision::convex::{self, Nearest};
use camera_kit::collision::grid;
use camera_kit::collision::triangle::{self, Touch};
use camera_kit::glam::{DVec3, Quat, Vec3};
use camera_kit::{Pose, Sweep};

use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::math;
use super::parry::partitioning::{Bvh, BvhNode};
use super::parry::query::{Ray, RayCast};
use super::parry::shape::{ConvexPolyhedron, Cuboid, Segment, Shape, Triangle, TypedShape};
use crate::space::{to_bevy, to_kit};

/// Added to boxes and to a sweep's length when choosing what to try, so that rounding leaves nothing out.
pub(super) const MARGIN: f32 = 0.01;

pub(super) fn pose_of(pose: &math::Pose) -> Pose {
    let rotation = Quat::from_array(pose.rotation.to_array());
    Pose::new(to_kit(pose.translation), rotation)
}

/// The box around a shape that has been stretched by `scale`, as it was before that.
pub(super) fn unscaled_bounds(shape: &dyn Shape, scale: math::Vector) -> Option<Aabb3d> {
    let bounds = shape.compute_local_aabb();
    let half_size = (bounds.half_extents() / scale).abs();
    (half_size.is_finite()).then(|| Aabb3d::new(bounds.center() / scale, half_size))
}

pub(super) fn box_around(centre: Vec3, radius: f32) -> Aabb {
    Aabb::from_half_extents(to_bevy(centre), math::Vector::splat(radius + MARGIN))
}

/// The first touch of a sweep on a shape that is at `pose`.
pub(super) fn sweep(pose: &Pose, shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    if !is_made_of_parts(shape) {
        return convex::sweep(pose, |point| nearest(shape, point), sweep);
    }
    let mut local = *sweep;
    local.origin = pose.to_local(sweep.origin);
    local.direction = pose.rotation.conjugate() * sweep.direction;
    let mut touch = sweep_parts(shape, &local)?;
    touch.normal = (pose.rotation * Vec3::from(touch.normal)).into();
    Some(touch)
}

/// The shortest move that frees a sphere from the part of a shape that it is deepest in.
pub(super) fn overlap(pose: &Pose, shape: &dyn Shape, centre: Vec3, radius: f32) -> Option<Vec3> {
    if !is_made_of_parts(shape) {
        let nearest = |point| nearest(shape, point);
        return convex::overlap(pose, nearest, centre.into(), radius).map(Vec3::from);
    }
    let centre = pose.to_local(centre);
    let mut deepest: Option<Vec3> = None;
    for_each_part(shape, &box_around(centre, radius), &mut |part| {
        let push_out = match part {
            Part::Triangle(corners) => {
                triangle::overlap(corners, centre.into(), radius).map(Vec3::from)
            }
            Part::Placed(pose, shape) => overlap(&pose, shape, centre, radius),
        };
        let both = deepest.into_iter().chain(push_out);
        deepest = both.max_by(|a, b| a.length().total_cmp(&b.length()));
    });
    Some(pose.rotation * deepest?)
}

/// The first touch among a tree's leaves. `touch_leaf` is given the sweep as far as the best so far.
pub(super) fn first_in_tree<T: Copy>(
    tree: &Bvh,
    sweep: &Sweep,
    touch_leaf: impl Fn(u32, &Sweep) -> Option<(Touch, T)>,
) -> Option<(Touch, T)> {
    let ray = Ray::new(to_bevy(sweep.origin), to_bevy(sweep.direction));
    let entry = |node: &BvhNode, best: f32| {
        let widened = node.aabb().loosened(sweep.radius + MARGIN);
        widened.cast_local_ray(&ray, best, true).unwrap_or(f32::MAX)
    };
    let first = Cell::new(None::<(Touch, T)>);
    tree.find_best(sweep.distance + MARGIN, entry, |leaf, best| {
        let mut shortened = *sweep;
        shortened.distance = sweep.distance.min(best);
        let found = touch_leaf(leaf, &shortened)?;
        first.set(Some(found));
        Some(found.0.distance)
    });
    first.get()
}

/// A piece of a shape, in that shape's space.
enum Part<'a> {
    Triangle([[f32; 3]; 3]),
    Placed(Pose, &'a dyn Shape),
}

impl<'a> Part<'a> {
    fn new(pose: Option<&math::Pose>, shape: &'a dyn Shape) -> Self {
        match (pose, shape.as_triangle()) {
            (None, Some(face)) => Self::Triangle(corners_of(face)),
            _ => Self::Placed(pose.map(pose_of).unwrap_or_default(), shape),
        }
    }

    fn sweep(&self, along: &Sweep) -> Option<Touch> {
        match self {
            Self::Placed(pose, shape) => sweep(pose, *shape, along),
            Self::Triangle(corners) => triangle::sweep(
                *corners,
                along.origin.into(),
                along.direction.into(),
                along.distance,
                along.radius,
            ),
        }
    }
}

fn corners_of(face: &Triangle) -> [[f32; 3]; 3] {
    face.vertices().map(Into::into)
}

fn is_made_of_parts(shape: &dyn Shape) -> bool {
    shape.as_composite_shape().is_some() || cell_size(shape).is_some()
}

/// `None` unless the shape is a grid.
fn cell_size(shape: &dyn Shape) -> Option<f32> {
    match shape.as_typed_shape() {
        TypedShape::HeightField(it) => Some(it.cell_width().abs().max(it.cell_height().abs())),
        TypedShape::Voxels(voxels) => Some(voxels.voxel_size().max_element()),
        _ => None,
    }
}

fn for_each_part(shape: &dyn Shape, within: &Aabb, visit: &mut dyn FnMut(Part)) {
    if let Some(composite) = shape.as_composite_shape() {
        for leaf in composite.bvh().intersect_aabb(within) {
            composite.map_part_at(leaf, &mut |pose, part, _| visit(Part::new(pose, part)));
        }
    } else if let Some(field) = shape.as_heightfield() {
        field.map_elements_in_local_aabb(within, &mut |_, face| {
            visit(Part::Triangle(corners_of(face)));
        });
    } else if let Some(voxels) = shape.as_voxels() {
        let cube = Cuboid::new(voxels.voxel_size() / 2.0);
        for voxel in voxels.voxels_intersecting_local_aabb(within) {
            if !voxel.state.is_empty() {
                let pose = Pose::new(to_kit(voxel.center), Quat::IDENTITY);
                visit(Part::Placed(pose, &cube));
            }
        }
    }
}

/// `sweep` is in the shape's own space.
fn sweep_parts(shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    if let Some(composite) = shape.as_composite_shape() {
        let first = first_in_tree(composite.bvh(), sweep, |leaf, sweep| {
            let mut touch = None;
            composite.map_part_at(leaf, &mut |pose, part, _| {
                touch = Part::new(pose, part).sweep(sweep);
            });
            Some((touch?, ()))
        });
        return first.map(|(touch, ())| touch);
    }

    let bounds = shape.compute_local_aabb();
    let bounds = [bounds.mins.into(), bounds.maxs.into()];
    let mut first = None;
    let mut shortened = *sweep;
    for stretch in grid::stretches(sweep, bounds, cell_size(shape)?) {
        let around = Aabb::new(stretch.low.into(), stretch.high.into());
        for_each_part(shape, &around, &mut |part| {
            if let Some(touch) = part.sweep(&shortened) {
                shortened.distance = touch.distance;
                first = Some(touch);
            }
        });
        if shortened.distance <= stretch.end {
            break;
        }
    }
    first
}

/// `point` is in the shape's own space.
fn nearest(shape: &dyn Shape, point: DVec3) -> Nearest {
    let rounded = |inner: &dyn Shape, radius| nearest(inner, point).rounded(radius);
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => Nearest::to_box(cuboid.half_extents.into(), point),
        TypedShape::Ball(ball) => Nearest::to_ball(ball.radius, point),
        TypedShape::Segment(Segment { a, b }) => {
            Nearest::to_segment([a.to_array(), b.to_array()], point)
        }
        TypedShape::Cylinder(it) => Nearest::to_cylinder(it.radius, it.half_height, point),
        TypedShape::Cone(it) => Nearest::to_cone(it.radius, it.half_height, point),
        TypedShape::ConvexPolyhedron(hull) => to_hull(hull, point),
        TypedShape::HalfSpace(it) => Nearest::to_half_space(it.normal.into(), point),
        TypedShape::Triangle(face) => Nearest::to_triangle(corners_of(face), point),
        TypedShape::Capsule(capsule) => rounded(&capsule.segment, capsule.radius),
        TypedShape::RoundCuboid(it) => rounded(&it.inner_shape, it.border_radius),
        TypedShape::RoundCylinder(it) => rounded(&it.inner_shape, it.border_radius),
        TypedShape::RoundCone(it) => rounded(&it.inner_shape, it.border_radius),
        TypedShape::RoundConvexPolyhedron(it) => rounded(&it.inner_shape, it.border_radius),
        TypedShape::RoundTriangle(it) => rounded(&it.inner_shape, it.border_radius),
        _ => {
            let projection = shape.project_local_point(to_bevy(point.as_vec3()), false);
            Nearest::to_projection(projection.point.into(), projection.is_inside, point)
        }
    }
}

fn to_hull(hull: &ConvexPolyhedron, point: DVec3) -> Nearest {
    let faces = hull.faces().iter().map(|face| {
        let from_first = &hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize..];
        let corners = &from_first[..face.num_vertices_or_edges as usize];
        (face.normal.into(), corners)
    });
    Nearest::to_hull(faces, |index| hull.points()[index as usize].into(), point)
}
