//! Signs that a level is not in metres with +Y up.

use camera_core::glam::Vec3;

/// Metres. A level may be in centimetres if it is wider than this and has no small detail.
const SUSPICIOUS_WIDTH: f32 = 800.0;
/// Metres. A level has small detail if a tenth of its triangles have an edge as short as this.
const SMALL_EDGE: f32 = 3.0;
/// The most triangles whose edges are measured. A sample of this size is enough for a guess.
const MAX_SAMPLES: usize = 10_000;
/// Floors have more area than walls. A level may be on its side if the ratio of the area that faces
/// along Z to the area that faces along Y is over this.
const SIDEWAYS_AREA_RATIO: f32 = 1.2;
/// Levels are wider than they are tall. One may be on its side if the ratio of its extent along Z
/// to each of its other extents is under this.
const SIDEWAYS_EXTENT_RATIO: f32 = 0.7;

pub(super) fn hints(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Vec<String> {
    let geometry = Geometry {
        vertices,
        triangles,
    };
    let size = geometry.size();
    let width = size.max_element();

    let mut hints = Vec::new();
    if width > SUSPICIOUS_WIDTH && geometry.lacks_small_detail() {
        hints.push(format!(
            "it is {width:.0} across with no small detail, so it may be in centimetres; \
             if so, give a scale of 0.01"
        ));
    }
    if is_on_its_side(size, geometry.facing_areas()) {
        let hint = "it is flattest along Z, so it may be lying on its side; \
                    if so, give Z as its up axis";
        hints.push(hint.to_owned());
    }
    hints
}

fn is_on_its_side(size: Vec3, facing_areas: Vec3) -> bool {
    // A lone wall is flat along Z too, but has no depth at all.
    let has_depth = size.z > 0.0;
    let faces_along_z = facing_areas.z > SIDEWAYS_AREA_RATIO * facing_areas.y;
    let is_flat_along_z = size.z < SIDEWAYS_EXTENT_RATIO * size.x.min(size.y);
    has_depth && faces_along_z && is_flat_along_z
}

struct Geometry<'a> {
    vertices: &'a [Vec3],
    triangles: &'a [[u32; 3]],
}

impl Geometry<'_> {
    /// The corners of each triangle.
    fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles
            .iter()
            .map(|triangle| triangle.map(|index| self.vertices[index as usize]))
    }

    /// The size of the bounding box, which is 0 if there are no triangles.
    fn size(&self) -> Vec3 {
        let mut low = Vec3::MAX;
        let mut high = Vec3::MIN;
        for corner in self.corners().flatten() {
            low = low.min(corner);
            high = high.max(corner);
        }
        (high - low).max(Vec3::ZERO)
    }

    /// Twice the area that faces along each axis.
    fn facing_areas(&self) -> Vec3 {
        self.corners()
            .map(|[a, b, c]| (b - a).cross(c - a).abs())
            .sum()
    }

    fn lacks_small_detail(&self) -> bool {
        let stride = self.triangles.len() / MAX_SAMPLES + 1;
        let mut shortest_edges: Vec<_> = self
            .corners()
            .step_by(stride)
            .map(|[a, b, c]| a.distance(b).min(b.distance(c)).min(c.distance(a)))
            .collect();
        shortest_edges.sort_by(f32::total_cmp);
        let tenth_percentile = shortest_edges.get(shortest_edges.len() / 10);
        tenth_percentile.is_some_and(|length| *length > SMALL_EDGE)
    }
}
