//! The vertices of everything that is drawn.

use std::f32::consts::TAU;

use camera_kit::glam::Vec3;
use camera_kit::{DebugRole, DebugShape, DebugShapes, Level};

use super::gpu::Vertex;

const SEGMENTS: usize = 24;

fn vertex(position: Vec3, [a, b, c, d]: [f32; 4]) -> Vertex {
    [position.x, position.y, position.z, a, b, c, d]
}

fn lit(position: Vec3, normal: Vec3) -> Vertex {
    vertex(position, normal.extend(0.0).into())
}

/// Two triangles from four corners in order.
fn quad(corners: [Vertex; 4]) -> [Vertex; 6] {
    [0, 1, 2, 0, 2, 3].map(|i| corners[i])
}

fn around(segment: usize) -> Vec3 {
    let (sin, cos) = (segment as f32 / SEGMENTS as f32 * TAU).sin_cos();
    Vec3::new(sin, 0.0, cos)
}

/// One metre each way, about the origin.
pub fn cube() -> Vec<Vertex> {
    let face = |normal: Vec3| {
        let across = Vec3::new(normal.y, normal.z, normal.x);
        let up = normal.cross(across);
        quad(
            [-across - up, across - up, across + up, up - across]
                .map(|corner| lit((normal + corner) / 2.0, normal)),
        )
    };
    Vec3::AXES
        .into_iter()
        .flat_map(|axis| [axis, -axis])
        .flat_map(face)
        .collect()
}

/// Upright, and as large as the cube.
pub fn cylinder() -> Vec<Vertex> {
    let slice = |i: usize| {
        let (a, b, y) = (around(i), around(i + 1), Vec3::Y);
        let side =
            quad([(a, -y), (b, -y), (b, y), (a, y)].map(|(out, end)| lit((out + end) / 2.0, out)));
        let caps = [
            (a, y),
            (b, y),
            (Vec3::ZERO, y),
            (b, -y),
            (a, -y),
            (Vec3::ZERO, -y),
        ];
        side.into_iter()
            .chain(caps.map(|(out, end)| lit((out + end) / 2.0, end)))
    };
    (0..SEGMENTS).flat_map(slice).collect()
}

/// Likewise, with its point up.
pub fn cone() -> Vec<Vertex> {
    let slice = |i: usize| {
        let (a, b, y) = (around(i), around(i + 1), Vec3::Y);
        let side = [(a, a - y), (b, b - y), (a.midpoint(b), y)]
            .map(|(out, corner)| lit(corner / 2.0, out + y / 2.0));
        side.into_iter()
            .chain([b, a, Vec3::ZERO].map(|out| lit((out - y) / 2.0, -y)))
    };
    (0..SEGMENTS).flat_map(slice).collect()
}

pub fn ball() -> Vec<Vertex> {
    let point = |(ring, segment): (usize, usize)| {
        let latitude = around(ring);
        let out = around(segment) * latitude.x - Vec3::Y * latitude.z;
        lit(out / 2.0, out)
    };
    let patch =
        |i: usize, j: usize| quad([(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)].map(point));
    (0..SEGMENTS / 2)
        .flat_map(|i| (0..SEGMENTS).flat_map(move |j| patch(i, j)))
        .collect()
}

/// Covers the screen, in clip space.
pub fn screen() -> Vec<Vertex> {
    quad(
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|[x, y]| lit(Vec3::new(x, y, 0.0), Vec3::Z)),
    )
    .into()
}

/// Relative to `origin`, so that a level far from the world's is drawn steadily.
pub fn level(level: &Level, origin: Vec3) -> Vec<Vertex> {
    let face = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|i| level.vertices()[i as usize] - origin);
        [a, b, c].map(|corner| lit(corner, (b - a).cross(c - a).normalize_or(Vec3::Y)))
    };
    level.triangles().iter().flat_map(face).collect()
}

/// Pairs of ends, relative to `eye`.
pub fn debug_lines(shapes: &DebugShapes, eye: Vec3) -> Vec<Vertex> {
    let mut ends = Vec::new();
    for (shape, role) in shapes.iter() {
        let colour = match role {
            DebugRole::Free => [0.2, 1.0, 0.4, 1.0],
            DebugRole::Blocked => [1.0, 0.2, 0.15, 1.0],
            DebugRole::Predicted => [0.2, 0.7, 1.0, 1.0],
            _ => [1.0, 0.9, 0.2, 1.0],
        };
        match shape {
            DebugShape::Line { from, to } => {
                ends.extend([from, to].map(|end| vertex(end - eye, colour)))
            }
            // One around the eye would only scribble over the view.
            DebugShape::Sphere { centre, radius } if centre.distance(eye) > 2.0 * radius => {
                let planes: [fn(Vec3) -> Vec3; 3] = [
                    |p| p,
                    |p| Vec3::new(p.x, p.z, 0.0),
                    |p| Vec3::new(0.0, p.x, p.z),
                ];
                let rings = planes.into_iter().flat_map(|plane| {
                    (0..SEGMENTS)
                        .flat_map(|i| [i, i + 1])
                        .map(around)
                        .map(plane)
                });
                ends.extend(rings.map(|out| vertex(centre - eye + out * radius, colour)));
            }
            _ => {}
        }
    }
    ends
}
