//! The vertices of everything that is drawn. The solids are one metre each way, about the origin.

use std::f32::consts::TAU;

use camera_kit::glam::Vec3;
use camera_kit::{DebugRole, DebugShape, DebugShapes, Level};

use super::gpu::Vertex;

/// The straight pieces that a circle is made of.
const SEGMENTS: usize = 24;
const UP: Vec3 = Vec3::Y;

fn lit(position: Vec3, normal: Vec3) -> Vertex {
    Vertex {
        position: position.into(),
        extra: normal.extend(0.0).into(),
    }
}

/// A vertex of a solid, from a point on one that is twice as large: from -1 to 1 each way.
fn halved(position: Vec3, normal: Vec3) -> Vertex {
    lit(position / 2.0, normal)
}

/// Two triangles from four corners in order.
fn quad([a, b, c, d]: [Vertex; 4]) -> [Vertex; 6] {
    [a, b, c, a, c, d]
}

/// A point on the level unit circle.
fn around(segment: usize) -> Vec3 {
    let (sin, cos) = (segment as f32 / SEGMENTS as f32 * TAU).sin_cos();
    Vec3::new(sin, 0.0, cos)
}

pub fn cube() -> Vec<Vertex> {
    let mut vertices = Vec::new();
    for axis in Vec3::AXES {
        for normal in [axis, -axis] {
            let across = Vec3::new(normal.y, normal.z, normal.x);
            let up = normal.cross(across);
            let corners = [-across - up, across - up, across + up, up - across];
            vertices.extend(quad(corners.map(|corner| halved(normal + corner, normal))));
        }
    }
    vertices
}

/// It stands upright.
pub fn cylinder() -> Vec<Vertex> {
    let mut vertices = Vec::new();
    for segment in 0..SEGMENTS {
        let a = around(segment);
        let b = around(segment + 1);
        let side = [
            halved(a - UP, a),
            halved(b - UP, b),
            halved(b + UP, b),
            halved(a + UP, a),
        ];
        vertices.extend(quad(side));
        vertices.extend(cap_slice(a, b, UP));
        vertices.extend(cap_slice(b, a, -UP));
    }
    vertices
}

/// Its point is up.
pub fn cone() -> Vec<Vertex> {
    let normal = |outward: Vec3| outward + UP / 2.0;
    let mut vertices = Vec::new();
    for segment in 0..SEGMENTS {
        let a = around(segment);
        let b = around(segment + 1);
        vertices.push(halved(a - UP, normal(a)));
        vertices.push(halved(b - UP, normal(b)));
        vertices.push(halved(UP, normal(a.midpoint(b))));
        vertices.extend(cap_slice(b, a, -UP));
    }
    vertices
}

/// One triangle of the flat end that faces along `normal`, between two points of the circle.
fn cap_slice(from: Vec3, to: Vec3, normal: Vec3) -> [Vertex; 3] {
    [from, to, Vec3::ZERO].map(|outward| halved(outward + normal, normal))
}

pub fn ball() -> Vec<Vertex> {
    // The rings go half way round a circle, from the bottom to the top.
    let point = |ring: usize, segment: usize| {
        let latitude = around(ring);
        let outward = around(segment) * latitude.x - UP * latitude.z;
        halved(outward, outward)
    };
    let mut vertices = Vec::new();
    for ring in 0..SEGMENTS / 2 {
        for segment in 0..SEGMENTS {
            vertices.extend(quad([
                point(ring, segment),
                point(ring, segment + 1),
                point(ring + 1, segment + 1),
                point(ring + 1, segment),
            ]));
        }
    }
    vertices
}

/// In clip space.
pub fn full_screen() -> [Vertex; 6] {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    quad(corners.map(|[x, y]| lit(Vec3::new(x, y, 0.0), Vec3::Z)))
}

/// Relative to `origin`, so that a level far from the world's is drawn steadily.
pub fn level(level: &Level, origin: Vec3) -> Vec<Vertex> {
    let mut vertices = Vec::new();
    for triangle in level.triangles() {
        let [a, b, c] = triangle.map(|index| level.vertices()[index as usize] - origin);
        let normal = (b - a).cross(c - a).normalize_or(UP);
        vertices.extend([lit(a, normal), lit(b, normal), lit(c, normal)]);
    }
    vertices
}

/// Pairs of ends, relative to `eye`.
pub fn debug_lines(shapes: &DebugShapes, eye: Vec3) -> Vec<Vertex> {
    /// A sphere within this many of its radii of the eye would only scribble over the view.
    const MIN_SPHERE_DISTANCE: f32 = 2.0;

    let mut ends = Vec::new();
    for (shape, role) in shapes.iter() {
        let mut add_end = |position: Vec3| {
            ends.push(Vertex {
                position: position.into(),
                extra: debug_colour(role),
            });
        };
        match shape {
            DebugShape::Line { from, to } => {
                add_end(from - eye);
                add_end(to - eye);
            }
            DebugShape::Sphere { centre, radius }
                if centre.distance(eye) > MIN_SPHERE_DISTANCE * radius =>
            {
                for outward in wire_sphere() {
                    add_end(centre - eye + outward * radius);
                }
            }
            _ => {}
        }
    }
    ends
}

fn debug_colour(role: DebugRole) -> [f32; 4] {
    match role {
        DebugRole::Free => [0.2, 1.0, 0.4, 1.0],
        DebugRole::Blocked => [1.0, 0.2, 0.15, 1.0],
        DebugRole::Predicted => [0.2, 0.7, 1.0, 1.0],
        _ => [1.0, 0.9, 0.2, 1.0],
    }
}

/// Pairs of ends that make a unit circle about each axis.
fn wire_sphere() -> Vec<Vec3> {
    let mut circle = Vec::new();
    for segment in 0..SEGMENTS {
        circle.extend([around(segment), around(segment + 1)]);
    }
    let mut ends = circle.clone();
    ends.extend(circle.iter().map(|end| Vec3::new(end.x, end.z, 0.0)));
    ends.extend(circle.iter().map(|end| Vec3::new(0.0, end.x, end.z)));
    ends
}
