//! One sphere against a mesh of triangles.

use camera_core::glam::Vec3;
use camera_core::{Pose, Sweep};

use super::contact::{Penetration, Touch};
use super::prism::Prism;
use super::tree::{self, Tree};
use super::triangle;

/// Triangles, and a tree whose leaves are their numbers.
pub(crate) trait Mesh {
    fn tree(&self) -> &impl Tree;

    fn corners(&self, triangle: u32) -> [Vec3; 3];
}

/// `sweep` is in the mesh's own space.
pub(crate) fn sweep(mesh: &impl Mesh, sweep: &Sweep) -> Option<Touch> {
    let first = tree::first_touch(mesh.tree(), sweep, |leaf, sweep| {
        let face = mesh.corners(leaf);
        if !Prism::around(&face).may_stop(sweep) {
            return None;
        }
        Some((triangle::sweep(&face, sweep)?, ()))
    });
    first.map(|(touch, ())| touch)
}

/// `centre` is in the mesh's own space.
pub(crate) fn overlap(mesh: &impl Mesh, centre: Vec3, radius: f32) -> Option<Penetration> {
    let at_rest = Sweep::new(centre, Vec3::X, 0.0, radius);
    let deepest = tree::deepest_overlap(mesh.tree(), centre, radius, |leaf| {
        let face = mesh.corners(leaf);
        if !Prism::around(&face).may_stop(&at_rest) {
            return None;
        }
        Some((triangle::overlap(&face, centre, radius)?, ()))
    });
    deepest.map(|(penetration, ())| penetration)
}

/// The sweep in the space of a shape that is at `pose`.
#[inline]
pub(crate) fn to_local(pose: &Pose, sweep: &Sweep) -> Sweep {
    let direction = pose.rotation.conjugate() * sweep.direction;
    Sweep::new(
        pose.to_local(sweep.origin),
        direction,
        sweep.distance,
        sweep.radius,
    )
}

/// The touch in the space around a shape that is at `pose`.
#[inline]
pub(crate) fn to_world(pose: &Pose, touch: Touch) -> Touch {
    Touch {
        distance: touch.distance,
        normal: pose.rotation * touch.normal,
    }
}
