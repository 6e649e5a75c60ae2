use camera_core::Ray;
use camera_core::glam::{Vec3, Vec4};

/// Metres within which a point counts as on a plane, or as the same as another point. It also serves as the angle, in
/// radians, within which two planes or a plane and a line count as parallel.
pub(super) const TOLERANCE: f32 = 1e-3;

/// A half-space: a unit normal that points inward, and then the signed distance of the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "record",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub(super) struct Plane(Vec4);

impl Plane {
    pub fn new(normal: Vec3, offset: f32) -> Self {
        Self(normal.extend(offset))
    }

    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self::new(normal, -normal.dot(point))
    }

    pub fn normal(self) -> Vec3 {
        self.0.truncate()
    }

    /// Metres that the point is inside by; negative outside.
    pub fn depth(self, point: Vec3) -> f32 {
        self.0.dot(point.extend(1.0))
    }

    /// The depth of whichever end of a line segment is further inside.
    pub fn segment_depth(self, start: Vec3, span: Vec3) -> f32 {
        self.depth(start) + self.normal().dot(span).max(0.0)
    }

    /// This plane, moved outward by `margin` metres.
    pub fn padded(self, margin: f32) -> Self {
        Self(self.0 + Vec4::W * margin)
    }

    pub fn coincides_with(self, other: Self) -> bool {
        self.0.abs_diff_eq(other.0, TOLERANCE)
    }

    /// The line where two planes meet, from its point nearest the origin; `None` if they are parallel.
    ///
    /// With normals `m` and `n`, the line runs along `d = m × n`. Since `m · (n × d) = |d|²` and `m · (m × d) = 0`, and
    /// likewise for `n` with the sign changed, the point `(offset_n m - offset_m n) × d / |d|²` has no depth in either.
    pub fn intersection(self, other: Self) -> Option<Ray> {
        let along = self.normal().cross(other.normal());
        if along.length() <= TOLERANCE {
            return None;
        }
        let weighted_normals = other.normal() * -self.0.w + self.normal() * other.0.w;
        Some(Ray {
            origin: weighted_normals.cross(along) / along.length_squared(),
            direction: along.normalize(),
        })
    }
}
