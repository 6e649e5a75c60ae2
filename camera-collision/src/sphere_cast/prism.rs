//! A quick test that rules out most triangles before the exact one.

use camera_core::Sweep;
use camera_core::glam::{Vec3, Vec4};

use super::slab::{finite_inverse, padding};

/// Added to an axis's squared length, so that a triangle with no area gets axes of zero, which rule
/// nothing out, and not of NaN.
const MIN_AXIS_SQUARED: f32 = 1e-30;

/// Four slabs that hold a triangle, one to a lane. With n as the triangle's normal, their axes are:
///
/// | Lane | Axis | The slab lies |
/// |---|---|---|
/// | 0 | n | in the triangle's plane |
/// | 1 | ab × n | between edge ab and corner c |
/// | 2 | bc × n | between edge bc and corner a |
/// | 3 | ac × n | between edge ac and corner b |
///
/// The bounds are the corners' own projections, so they hold however badly rounding has turned the
/// axes of a sliver.
pub(crate) struct Prism {
    /// Corner a, from which the bounds are measured.
    corner: Vec3,
    /// The x, y and z of the axes. None is longer than 1, so a sphere's projection on any of them
    /// is within its radius of its centre's.
    axes: [Vec4; 3],
    low: Vec4,
    high: Vec4,
}

impl Prism {
    #[inline]
    pub(crate) fn around(face: &[Vec3; 3]) -> Self {
        let ab = face[1] - face[0];
        let ac = face[2] - face[0];
        let axes = slab_axes(ab, ac);
        // Corner a projects to 0.
        let b = project(&axes, ab);
        let c = project(&axes, ac);
        let pad = padding(ab.abs().max(ac.abs()).element_sum());
        Self {
            corner: face[0],
            axes,
            low: b.min(c).min(Vec4::ZERO) - pad,
            high: b.max(c).max(Vec4::ZERO) + pad,
        }
    }

    /// The slab test. It is never false of a sphere that touches the triangle.
    #[inline]
    pub(crate) fn may_stop(&self, sweep: &Sweep) -> bool {
        let start = project(&self.axes, sweep.origin - self.corner);
        let radius = sweep.radius + padding(sweep.distance);
        let inverse = finite_inverse(project(&self.axes, sweep.direction));
        let to_low = (self.low - radius - start) * inverse;
        let to_high = (self.high + radius - start) * inverse;
        let enter = to_low.min(to_high).max(Vec4::ZERO);
        let leave = to_low.max(to_high).min(Vec4::splat(sweep.distance));
        let misses = Vec4::splat(enter.max_element()).cmpgt(leave).any();
        !misses
    }
}

#[inline]
fn slab_axes(ab: Vec3, ac: Vec3) -> [Vec4; 3] {
    let normal = ab.cross(ac);
    // The edges ab, bc and ac in lanes 1 to 3.
    let edges = |ab: f32, ac: f32| Vec4::new(0.0, ab, ac - ab, ac);
    let edge_x = edges(ab.x, ac.x);
    let edge_y = edges(ab.y, ac.y);
    let edge_z = edges(ab.z, ac.z);
    // Each edge crossed with the normal. That leaves lane 0 empty, for the normal itself.
    let x = edge_y * normal.z - edge_z * normal.y + Vec4::X * normal.x;
    let y = edge_z * normal.x - edge_x * normal.z + Vec4::X * normal.y;
    let z = edge_x * normal.y - edge_y * normal.x + Vec4::X * normal.z;
    let scale = (x * x + y * y + z * z + MIN_AXIS_SQUARED).sqrt().recip();
    [x * scale, y * scale, z * scale]
}

/// The vector's dot product with each of the four axes.
#[inline]
fn project([x, y, z]: &[Vec4; 3], vector: Vec3) -> Vec4 {
    *x * vector.x + *y * vector.y + *z * vector.z
}
