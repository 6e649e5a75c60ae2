//! A sphere against any of parry's shapes that can give its nearest point. Sweeps need the shape to be convex.

use camera_core::Sweep;
use camera_core::glam::{DVec3, Vec3};
use rapier3d::parry::shape::{ConvexPolyhedron, Segment, Shape, TypedShape};
use rapier3d::prelude::Pose;

use super::shape::our_pose;
use crate::convex::{self, Nearest};
use crate::sphere_cast::contact::{Penetration, Touch};

pub(super) fn sweep(pose: &Pose, shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    convex::first_touch(&our_pose(pose), |point| nearest(shape, point), sweep)
}

pub(super) fn overlap(
    pose: &Pose,
    shape: &dyn Shape,
    centre: Vec3,
    radius: f32,
) -> Option<Penetration> {
    let nearest = |point| nearest(shape, point);
    convex::penetration(&our_pose(pose), nearest, centre, radius)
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
        TypedShape::Triangle(face) => Nearest::to_triangle(face.vertices().map(Into::into), point),
        TypedShape::Capsule(capsule) => rounded(&capsule.segment, capsule.radius),
        TypedShape::RoundCuboid(it) => rounded(&it.inner_shape, it.border_radius),
        TypedShape::RoundCylinder(it) => rounded(&it.inner_shape, it.border_radius),
        TypedShape::RoundCone(it) => rounded(&it.inner_shape, it.border_radius),
        TypedShape::RoundConvexPolyhedron(it) => rounded(&it.inner_shape, it.border_radius),
        TypedShape::RoundTriangle(it) => rounded(&it.inner_shape, it.border_radius),
        _ => {
            let projection = shape.project_local_point(point.as_vec3(), false);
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
