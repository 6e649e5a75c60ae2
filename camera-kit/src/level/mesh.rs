//! Geometry, while a level is put together.

use camera_core::glam::{DMat4, DVec3, Vec3};

/// Metres. A vertex this far from the origin is taken for damage to the file.
const MAX_COORDINATE: f64 = 1e9;

#[derive(Clone, Debug, Default)]
pub(super) struct Mesh {
    pub points: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Loose edges, which rails are drawn with.
    pub edges: Vec<[u32; 2]>,
}

impl Mesh {
    pub(super) fn with_capacity(points: usize, triangles: usize) -> Self {
        Self {
            points: Vec::with_capacity(points),
            triangles: Vec::with_capacity(triangles),
            edges: Vec::new(),
        }
    }

    /// Adds points that are in world space, and the triangles and edges among them. A mirror has turned the
    /// front of a triangle to its back, unless its winding is reversed.
    pub(super) fn append(
        &mut self,
        points: impl Iterator<Item = DVec3>,
        triangles: &[[u32; 3]],
        edges: &[[u32; 2]],
        is_mirrored: bool,
    ) -> Result<(), String> {
        // The limits keep this far below the most that it can hold.
        let offset = self.points.len() as u32;
        for point in points {
            self.points.push(in_range(point)?);
        }
        self.triangles.extend(triangles.iter().map(|corners| {
            let [a, b, c] = corners.map(|corner| corner + offset);
            if is_mirrored { [a, c, b] } else { [a, b, c] }
        }));
        self.edges
            .extend(edges.iter().map(|ends| ends.map(|end| end + offset)));
        Ok(())
    }

    /// `transform` must not be a mirror.
    pub(super) fn transform(&mut self, transform: DMat4) -> Result<(), String> {
        for point in &mut self.points {
            *point = in_range(transform.transform_point3(point.as_dvec3()))?;
        }
        Ok(())
    }
}

fn in_range(point: DVec3) -> Result<Vec3, String> {
    if point.abs().cmplt(DVec3::splat(MAX_COORDINATE)).all() {
        Ok(point.as_vec3())
    } else {
        Err("a vertex is not finite, or is over a million kilometres out".into())
    }
}
