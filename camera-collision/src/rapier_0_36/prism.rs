//! A quick test that rules out most triangles before the exact one.

use camera_core::Sweep;
use camera_core::glam::{Vec3, Vec4};
use rapier3d::parry::shape::Triangle;

use super::{LARGEST_INVERSE, padding};

/// The space that a triangle covers along its normal and along the outward normals of its edges, an axis to a lane.
///
/// The bounds are the corners' own projections, so they hold however badly rounding has turned the axes of a sliver.
pub(super) struct Prism {
    corner: Vec3,
    /// The x, y and z of the axes, none of which is longer than 1.
    axes: [Vec4; 3],
    low: Vec4,
    high: Vec4,
}

impl Prism {
    #[inline]
    pub(super) fn around(face: &Triangle) -> Self {
        let (ab, ac) = (face.b - face.a, face.c - face.a);
        let normal = ab.cross(ac);
        let edges = |ab: f32, ac: f32| Vec4::new(0.0, ab, ac - ab, ac);
        let (x, y, z) = (edges(ab.x, ac.x), edges(ab.y, ac.y), edges(ab.z, ac.z));
        let axes = [
            y * normal.z - z * normal.y + Vec4::X * normal.x,
            z * normal.x - x * normal.z + Vec4::X * normal.y,
            x * normal.y - y * normal.x + Vec4::X * normal.z,
        ];
        let scale = (axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2] + 1e-30)
            .sqrt()
            .recip();
        let axes = axes.map(|part| part * scale);
        let (b, c, pad) = (
            project(&axes, ab),
            project(&axes, ac),
            padding(ab.abs().max(ac.abs()).element_sum()),
        );
        Self {
            corner: face.a,
            axes,
            low: b.min(c).min(Vec4::ZERO) - pad,
            high: b.max(c).max(Vec4::ZERO) + pad,
        }
    }

    /// Never false of a sphere that touches the triangle.
    #[inline]
    pub(super) fn may_stop(&self, sweep: &Sweep) -> bool {
        let (start, radius) = (
            project(&self.axes, sweep.origin - self.corner),
            sweep.radius + padding(sweep.distance),
        );
        let inverse = project(&self.axes, sweep.direction).recip();
        let inverse = inverse
            .max(Vec4::splat(-LARGEST_INVERSE))
            .min(Vec4::splat(LARGEST_INVERSE));
        let (a, b) = (
            (self.low - radius - start) * inverse,
            (self.high + radius - start) * inverse,
        );
        let (enter, leave) = (
            a.min(b).max(Vec4::ZERO),
            a.max(b).min(Vec4::splat(sweep.distance)),
        );
        !Vec4::splat(enter.max_element()).cmpgt(leave).any()
    }
}

#[inline]
fn project(axes: &[Vec4; 3], vector: Vec3) -> Vec4 {
    axes[0] * vector.x + axes[1] * vector.y + axes[2] * vector.z
}
