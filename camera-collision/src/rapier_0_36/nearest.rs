//! The way from a convex shape's surface to a point.
//!
//! It is in closed form and in double precision, since a shape may be a floor or a planet. parry
//! finds the nearest point of a hull or a rounded shape by iterating in single precision, which near
//! a large one can get even the side wrong.

use camera_core::glam::{DVec2, DVec3};
use rapier3d::parry::shape::{
    Cone, ConvexPolyhedron, Cylinder, Segment, Shape, Triangle, TypedShape,
};

use crate::sphere_cast::triangle::{nearest_on_edge, nearest_point};

#[derive(Clone, Copy)]
pub(super) struct Nearest {
    /// Metres from the surface to the point, negative inside.
    pub distance: f64,
    /// The unit vector out of the shape.
    pub normal: DVec3,
}

impl Nearest {
    /// For a point that is outside, at `offset` from the surface. With no offset the normal is `fallback`.
    fn outside(offset: DVec3, fallback: DVec3) -> Self {
        Self {
            distance: offset.length(),
            normal: offset.normalize_or(fallback),
        }
    }

    /// For the shape as grown all round.
    fn rounded(mut self, radius: f32) -> Self {
        self.distance -= f64::from(radius);
        self
    }
}

/// `point` is in the shape's own space.
pub(super) fn nearest(shape: &dyn Shape, point: DVec3) -> Nearest {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => to_box(cuboid.half_extents.as_dvec3(), point),
        TypedShape::Ball(ball) => Nearest::outside(point, DVec3::Y).rounded(ball.radius),
        TypedShape::Segment(segment) => to_segment(segment, point),
        TypedShape::Capsule(capsule) => to_segment(&capsule.segment, point).rounded(capsule.radius),
        TypedShape::Cylinder(cylinder) => to_cylinder(cylinder, point),
        TypedShape::Cone(cone) => to_cone(cone, point),
        TypedShape::ConvexPolyhedron(hull) => to_hull(hull, point),
        TypedShape::HalfSpace(half_space) => Nearest {
            distance: half_space.normal.as_dvec3().dot(point),
            normal: half_space.normal.as_dvec3(),
        },
        TypedShape::RoundCuboid(round) => {
            nearest(&round.inner_shape, point).rounded(round.border_radius)
        }
        TypedShape::RoundCylinder(round) => {
            to_cylinder(&round.inner_shape, point).rounded(round.border_radius)
        }
        TypedShape::RoundCone(round) => {
            to_cone(&round.inner_shape, point).rounded(round.border_radius)
        }
        TypedShape::RoundConvexPolyhedron(round) => {
            to_hull(&round.inner_shape, point).rounded(round.border_radius)
        }
        TypedShape::RoundTriangle(round) => {
            to_triangle(&round.inner_shape, point).rounded(round.border_radius)
        }
        _ => by_projection(shape, point),
    }
}

fn to_box(half_size: DVec3, point: DVec3) -> Nearest {
    let beyond = point.abs() - half_size;
    if beyond.max_element() > 0.0 {
        return Nearest::outside(beyond.max(DVec3::ZERO).copysign(point), DVec3::Y);
    }
    let axis = beyond.max_position();
    Nearest {
        distance: beyond[axis],
        normal: DVec3::AXES[axis] * point[axis].signum(),
    }
}

fn to_segment(segment: &Segment, point: DVec3) -> Nearest {
    let [a, b] = [segment.a, segment.b].map(|end| end.as_dvec3() - point);
    let aside = (b - a).normalize_or(DVec3::X).any_orthonormal_vector();
    Nearest::outside(-nearest_on_edge(a, b), aside)
}

fn to_triangle(face: &Triangle, point: DVec3) -> Nearest {
    let [a, b, c] = face.vertices().map(|corner| corner.as_dvec3() - point);
    let normal = (b - a).cross(c - a).normalize_or(DVec3::Y);
    Nearest::outside(-nearest_point([a, b, c]), normal)
}

/// Solves a shape that is turned about Y in the plane through its axis and the point. There X is outward.
fn about_axis(point: DVec3, in_section: impl FnOnce(DVec3) -> Nearest) -> Nearest {
    let level = point.with_y(0.0);
    let found = in_section(DVec3::new(level.length(), point.y, 0.0));
    Nearest {
        distance: found.distance,
        normal: level.normalize_or(DVec3::X) * found.normal.x + DVec3::Y * found.normal.y,
    }
}

fn to_cylinder(cylinder: &Cylinder, point: DVec3) -> Nearest {
    let half_size = DVec3::new(
        cylinder.radius.into(),
        cylinder.half_height.into(),
        f64::MAX,
    );
    about_axis(point, |point| to_box(half_size, point))
}

fn to_cone(cone: &Cone, point: DVec3) -> Nearest {
    let tip = DVec3::Y * f64::from(cone.half_height);
    let rim = DVec3::X * f64::from(cone.radius) - tip;
    let slant_normal = (rim - tip)
        .truncate()
        .perp()
        .normalize_or(DVec2::X)
        .extend(0.0);
    about_axis(point, |point| {
        let [base, slant] = [DVec3::NEG_Y, slant_normal].map(|normal| Nearest {
            distance: normal.dot(point - rim),
            normal,
        });
        let outermost = if base.distance > slant.distance {
            base
        } else {
            slant
        };
        if outermost.distance <= 0.0 {
            return outermost;
        }
        let [on_base, on_slant] = [-tip, tip].map(|end| nearest_on_edge(rim - point, end - point));
        let is_base_nearer = on_base.length_squared() < on_slant.length_squared();
        let nearer = if is_base_nearer { on_base } else { on_slant };
        Nearest::outside(-nearer, outermost.normal)
    })
}

/// Inside, the nearest face is the one whose plane is nearest. Outside, it is among those that face the point.
fn to_hull(hull: &ConvexPolyhedron, point: DVec3) -> Nearest {
    let corner = |index: u32| hull.points()[index as usize].as_dvec3() - point;
    let mut outermost = Nearest {
        distance: f64::MIN,
        normal: DVec3::Y,
    };
    let mut on_surface = DVec3::INFINITY;
    for face in hull.faces() {
        let first = face.first_vertex_or_edge as usize;
        let corners = &hull.vertices_adj_to_face()[first..][..face.num_vertices_or_edges as usize];
        let Some((&hub, rest)) = corners.split_first() else {
            continue;
        };
        // parry merges triangles that are nearly in one plane, so each is taken by itself.
        for &[b, c] in rest.array_windows() {
            let [a, b, c] = [hub, b, c].map(corner);
            let Some(normal) = (b - a).cross(c - a).try_normalize() else {
                continue;
            };
            let normal = normal * normal.dot(face.normal.as_dvec3()).signum();
            let distance = -normal.dot(a);
            if distance > outermost.distance {
                outermost = Nearest { distance, normal };
            }
            if distance > 0.0 && distance * distance < on_surface.length_squared() {
                let on_face = nearest_point([a, b, c]);
                if on_face.length_squared() < on_surface.length_squared() {
                    on_surface = on_face;
                }
            }
        }
    }
    if outermost.distance <= 0.0 {
        return outermost;
    }
    Nearest::outside(-on_surface, outermost.normal)
}

/// For a game's own shapes.
fn by_projection(shape: &dyn Shape, point: DVec3) -> Nearest {
    let projection = shape.project_local_point(point.as_vec3(), false);
    let sign = if projection.is_inside { -1.0 } else { 1.0 };
    let offset = point - projection.point.as_dvec3();
    Nearest {
        distance: if offset.is_finite() {
            sign * offset.length()
        } else {
            0.0
        },
        normal: (offset * sign).normalize_or(point.normalize_or(DVec3::Y)),
    }
}
