//! Geometry in double precision, while a level is put together.

use camera_core::glam::{DMat4, DVec3, Vec3};

/// Metres. A vertex this far from the origin is taken for damage to the file.
const MAX_COORDINATE: f64 = 1e9;

#[derive(Clone, Debug, Default)]
pub(super) struct Mesh {
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Loose edges, which rails are drawn with.
    pub edges: Vec<[u32; 2]>,
}

impl Mesh {
    /// Adds a transformed copy of `part`.
    pub(super) fn append(&mut self, part: &Self, transform: DMat4) -> Result<(), String> {
        if u32::try_from(self.points.len() + part.points.len()).is_err() {
            return Err("the level has too many vertices".into());
        }
        let offset = self.points.len() as u32;

        self.points.reserve(part.points.len());
        for &point in &part.points {
            let point = transform.transform_point3(point);
            let is_in_range = point.abs().cmplt(DVec3::splat(MAX_COORDINATE)).all();
            if !is_in_range {
                return Err("a vertex is not finite, or is over a million kilometres out".into());
            }
            self.points.push(point);
        }

        // A mirror turns a triangle's front to its back, unless its winding is reversed.
        let is_mirrored = transform.determinant() < 0.0;
        self.triangles.extend(part.triangles.iter().map(|corners| {
            let [a, b, c] = corners.map(|corner| corner + offset);
            if is_mirrored { [a, c, b] } else { [a, b, c] }
        }));

        let edges = part.edges.iter().map(|ends| ends.map(|end| end + offset));
        self.edges.extend(edges);
        Ok(())
    }

    pub(super) fn point_as_f32(&self, index: u32) -> Vec3 {
        self.points[index as usize].as_vec3()
    }

    pub(super) fn points_as_f32(&self) -> impl Iterator<Item = Vec3> {
        self.points.iter().map(|point| point.as_vec3())
    }
}
