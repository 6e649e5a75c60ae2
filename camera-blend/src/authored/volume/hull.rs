use std::ops::Range;

use camera_core::Ray;
use camera_core::glam::{Quat, Vec3};

use super::plane::{Plane, TOLERANCE};

/// A convex region: the points that are inside all of its faces. Positions are relative to its volume's centre.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "record",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub(super) struct Hull {
    faces: Vec<Plane>,
}

impl Hull {
    /// A box about the origin.
    pub fn cuboid(rotation: Quat, size: Vec3) -> Self {
        let mut faces = Vec::new();
        for (axis, length) in Vec3::AXES.into_iter().zip(size.to_array()) {
            let normal = rotation * axis;
            faces.push(Plane::new(normal, length / 2.0));
            faces.push(Plane::new(-normal, length / 2.0));
        }
        Self { faces }
    }

    /// The convex hull of some corners; `None` if they are all in one plane.
    pub fn around(corners: &[Vec3]) -> Option<Self> {
        // There are few enough corners to try every three of them as a face.
        let mut hull = Self { faces: Vec::new() };
        for (i, &a) in corners.iter().enumerate() {
            for (j, &b) in corners[..i].iter().enumerate() {
                for &c in &corners[..j] {
                    if let Some(normal) = (b - a).cross(c - a).try_normalize() {
                        hull.add_if_face(Plane::through(a, normal), corners);
                        hull.add_if_face(Plane::through(a, -normal), corners);
                    }
                }
            }
        }

        /// A tetrahedron's.
        const FEWEST_FACES: usize = 4;
        let has_every_corner =
            |face: &Plane| corners.iter().all(|corner| face.depth(*corner) < TOLERANCE);
        if hull.faces.len() < FEWEST_FACES || hull.faces.iter().any(has_every_corner) {
            return None;
        }
        Some(hull)
    }

    /// Adds a plane if no corner is outside it, unless the hull has it already.
    fn add_if_face(&mut self, plane: Plane, corners: &[Vec3]) {
        let is_face = corners
            .iter()
            .all(|corner| plane.depth(*corner) > -TOLERANCE);
        if is_face && !self.faces.iter().any(|face| face.coincides_with(plane)) {
            self.faces.push(plane);
        }
    }

    /// A prism that reaches `margin` metres to each side of a triangle; `None` if the triangle has no area.
    pub fn slab([a, b, c]: [Vec3; 3], margin: f32) -> Option<Self> {
        let normal = (b - a).cross(c - a).try_normalize()?;
        let mut faces = vec![
            Plane::through(a, normal).padded(margin),
            Plane::through(a, -normal).padded(margin),
        ];

        // Without a bounding box, the margin around a sliver would reach far beyond its sharp corners.
        let low = a.min(b).min(c);
        let high = a.max(b).max(c);
        for axis in Vec3::AXES {
            faces.push(Plane::through(low, axis).padded(margin));
            faces.push(Plane::through(high, -axis).padded(margin));
        }

        for (from, to) in [(a, b), (b, c), (c, a)] {
            let inward = normal.cross(to - from).normalize_or_zero();
            faces.push(Plane::through(from, inward).padded(TOLERANCE));
        }
        Some(Self { faces })
    }

    pub fn faces(&self) -> &[Plane] {
        &self.faces
    }

    /// Whether a line segment is in the hull at any moment while its first end moves straight from `start` to `end`.
    ///
    /// Its depth in each face changes linearly, so each face cuts off one end of the move. It is in the hull if some
    /// of the move is left.
    pub fn is_swept_by(&self, start: Vec3, end: Vec3, span: Vec3) -> bool {
        // As fractions of the move.
        let mut enters = 0.0f32;
        let mut leaves = 1.0f32;
        for face in &self.faces {
            let start_depth = face.segment_depth(start, span);
            let end_depth = face.segment_depth(end, span);
            if start_depth < 0.0 && end_depth < 0.0 {
                return false;
            }
            let crosses_at = start_depth / (start_depth - end_depth);
            if start_depth < 0.0 {
                enters = enters.max(crosses_at);
            } else if end_depth < 0.0 {
                leaves = leaves.min(crosses_at);
            }
        }
        enters <= leaves
    }

    /// Metres that a ray from inside goes before it leaves.
    pub fn exit_distance(&self, ray: Ray) -> f32 {
        let mut nearest = f32::MAX;
        for face in &self.faces {
            let closing_rate = -face.normal().dot(ray.direction);
            if closing_rate > 0.0 {
                nearest = nearest.min(face.depth(ray.origin).max(0.0) / closing_rate);
            }
        }
        nearest
    }

    /// A point near `point` that is `inset` metres inside, found by pushing it in past each face in turn.
    pub fn push_inside(&self, mut point: Vec3, inset: f32) -> Vec3 {
        /// At a sharp corner, a push past one face undoes some of the last, so the faces are gone through repeatedly.
        const ROUNDS: usize = 8;
        for _ in 0..ROUNDS {
            for face in &self.faces {
                point += face.normal() * (inset - face.depth(point)).max(0.0);
            }
        }
        point
    }

    /// Calls `visit` with the two ends of each edge. An edge goes at most `reach` metres each way from its line's point
    /// nearest the origin.
    pub fn for_each_edge(&self, reach: f32, mut visit: impl FnMut(Vec3, Vec3)) {
        for (index, face) in self.faces.iter().enumerate() {
            for other in &self.faces[..index] {
                if let Some(line) = face.intersection(*other)
                    && let Some(inside) = self.clip(line, -reach..reach)
                {
                    visit(line.at(inside.start), line.at(inside.end));
                }
            }
        }
    }

    /// Narrows a stretch of a line, in metres along it, to what is in the hull.
    fn clip(&self, line: Ray, mut stretch: Range<f32>) -> Option<Range<f32>> {
        /// Metres. Two faces that share only a corner leave a stretch as long as a few tolerances, which is no edge.
        const SHORTEST: f32 = 10.0 * TOLERANCE;
        for face in &self.faces {
            let entering_rate = face.normal().dot(line.direction);
            let depth = face.depth(line.origin) + TOLERANCE;
            if entering_rate >= TOLERANCE {
                stretch.start = stretch.start.max(-depth / entering_rate);
            } else if entering_rate < -TOLERANCE {
                stretch.end = stretch.end.min(-depth / entering_rate);
            } else if depth < 0.0 {
                // The line is parallel to the face, and outside it.
                return None;
            }
        }
        (stretch.end - stretch.start > SHORTEST).then_some(stretch)
    }
}
