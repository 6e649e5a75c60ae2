//! The way from a convex shape's surface to a point.
//!
//! It is in closed form and in double precision, since a shape may be a floor or a planet. Physics
//! engines find the nearest point of a hull or a rounded shape by iterating in single precision, which
//! near a large one can get even the side wrong.

use camera_core::glam::{DVec2, DVec3, Vec3};

use crate::sphere_cast::triangle::{nearest_on_edge, nearest_point};

/// How far a point is from a shape's surface, and in which direction. Each shape is in its own space.
#[derive(Clone, Copy, Debug)]
pub struct Nearest {
    /// Metres from the surface to the point, negative inside.
    pub(super) distance: f64,
    /// The unit vector out of the shape.
    pub(super) normal: DVec3,
}

fn widened(vector: [f32; 3]) -> DVec3 {
    Vec3::from(vector).as_dvec3()
}

impl Nearest {
    /// For a ball about the origin.
    pub fn to_ball(radius: f32, point: DVec3) -> Self {
        Self::outside(point, DVec3::Y).rounded(radius)
    }

    /// For a box about the origin.
    pub fn to_box(half_size: [f32; 3], point: DVec3) -> Self {
        to_box(widened(half_size), point)
    }

    /// For all that is behind a plane through the origin, which has this unit normal.
    pub fn to_half_space(normal: [f32; 3], point: DVec3) -> Self {
        let normal = widened(normal);
        Self {
            distance: normal.dot(point),
            normal,
        }
    }

    /// For a line segment. [`rounded`](Self::rounded), it is a capsule.
    pub fn to_segment(ends: [[f32; 3]; 2], point: DVec3) -> Self {
        let [a, b] = ends.map(|end| widened(end) - point);
        let aside = (b - a).normalize_or(DVec3::X).any_orthonormal_vector();
        Self::outside(-nearest_on_edge(a, b), aside)
    }

    /// For a triangle. Unless it is to be rounded, [`triangle`](crate::triangle) is quicker.
    pub fn to_triangle(corners: [[f32; 3]; 3], point: DVec3) -> Self {
        let [a, b, c] = corners.map(|corner| widened(corner) - point);
        let normal = (b - a).cross(c - a).normalize_or(DVec3::Y);
        Self::outside(-nearest_point([a, b, c]), normal)
    }

    /// For a cylinder along Y, about the origin.
    pub fn to_cylinder(radius: f32, half_height: f32, point: DVec3) -> Self {
        let half_size = DVec3::new(radius.into(), half_height.into(), f64::MAX);
        about_axis(point, |point| to_box(half_size, point))
    }

    /// For a cone with its tip at `half_height` along Y, and its base as far below the origin.
    pub fn to_cone(radius: f32, half_height: f32, point: DVec3) -> Self {
        let tip = DVec3::Y * f64::from(half_height);
        let rim = DVec3::X * f64::from(radius) - tip;
        let slant_normal = (rim - tip)
            .truncate()
            .perp()
            .normalize_or(DVec2::X)
            .extend(0.0);
        about_axis(point, |point| {
            let [base, slant] = [DVec3::NEG_Y, slant_normal].map(|normal| Self {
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
            let [on_base, on_slant] =
                [-tip, tip].map(|end| nearest_on_edge(rim - point, end - point));
            let is_base_nearer = on_base.length_squared() < on_slant.length_squared();
            let nearer = if is_base_nearer { on_base } else { on_slant };
            Self::outside(-nearer, outermost.normal)
        })
    }

    /// For a convex hull. Each of its `faces` is an outward direction, and its corners in order as
    /// numbers that `corner` knows.
    pub fn to_hull<'a>(
        faces: impl IntoIterator<Item = ([f32; 3], &'a [u32])>,
        corner: impl Fn(u32) -> [f32; 3],
        point: DVec3,
    ) -> Self {
        // Inside, the nearest face is the one whose plane is nearest. Outside, it is among those
        // that face the point.
        let mut outermost = Self {
            distance: f64::MIN,
            normal: DVec3::Y,
        };
        let mut on_surface = DVec3::INFINITY;
        for (outward, corners) in faces {
            let Some((&hub, rest)) = corners.split_first() else {
                continue;
            };
            // An engine merges triangles that are nearly in one plane, so each is taken by itself.
            for &[b, c] in rest.array_windows() {
                let [a, b, c] = [hub, b, c].map(|number| widened(corner(number)) - point);
                let Some(normal) = (b - a).cross(c - a).try_normalize() else {
                    continue;
                };
                let normal = normal * normal.dot(widened(outward)).signum();
                let distance = -normal.dot(a);
                if distance > outermost.distance {
                    outermost = Self { distance, normal };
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
        Self::outside(-on_surface, outermost.normal)
    }

    /// For any other shape, from the engine's own answer: the nearest point on its surface, and
    /// whether `point` is inside it.
    pub fn to_projection(on_surface: [f32; 3], is_inside: bool, point: DVec3) -> Self {
        let sign = if is_inside { -1.0 } else { 1.0 };
        let offset = point - widened(on_surface);
        Self {
            distance: if offset.is_finite() {
                sign * offset.length()
            } else {
                0.0
            },
            normal: (offset * sign).normalize_or(point.normalize_or(DVec3::Y)),
        }
    }

    /// For the shape as grown all round by `radius`.
    #[must_use]
    pub fn rounded(mut self, radius: f32) -> Self {
        self.distance -= f64::from(radius);
        self
    }

    /// For a point that is outside, at `offset` from the surface. With no offset the normal is `fallback`.
    fn outside(offset: DVec3, fallback: DVec3) -> Self {
        Self {
            distance: offset.length(),
            normal: offset.normalize_or(fallback),
        }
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

/// Solves a shape that is turned about Y in the plane through its axis and the point. There X is outward.
fn about_axis(point: DVec3, in_section: impl FnOnce(DVec3) -> Nearest) -> Nearest {
    let level = point.with_y(0.0);
    let found = in_section(DVec3::new(level.length(), point.y, 0.0));
    Nearest {
        distance: found.distance,
        normal: level.normalize_or(DVec3::X) * found.normal.x + DVec3::Y * found.normal.y,
    }
}
