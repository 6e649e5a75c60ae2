//! A mesh of triangles, ready to be swept.

use std::fmt;
use std::sync::Arc;

use camera_core::glam::{Mat3, Quat, Vec3};
use camera_core::{Error, Pose};

use super::hierarchy::{Bounds, Hierarchy};
use crate::sphere_cast::mesh::Mesh;
use crate::sphere_cast::slab::padding;
use crate::sphere_cast::tree::Tree;

/// Two-sided triangles, sorted for sweeping. Clones share their data, so one mesh can stand in many places.
#[derive(Clone)]
pub struct TriangleMesh(Arc<Triangles>);

struct Triangles {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    tree: Hierarchy,
}

impl TriangleMesh {
    /// A mesh from vertices in metres, and three of their indices for each triangle. Any scale must be in the vertices.
    ///
    /// It is refused if a vertex isn't finite or an index is out of range. It may be empty.
    pub fn new(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self, Error> {
        let vertices: Vec<Vec3> = vertices.into_iter().map(Into::into).collect();
        let triangles: Vec<[u32; 3]> = triangles.into_iter().collect();
        check(&vertices, &triangles)?;
        let tree = Hierarchy::of(triangles.iter().map(|triangle| {
            let [a, b, c] = triangle.map(|index| vertices[index as usize]);
            Bounds {
                low: a.min(b).min(c),
                high: a.max(b).max(c),
            }
        }));
        Ok(Self(Arc::new(Triangles {
            vertices,
            triangles,
            tree,
        })))
    }

    /// A box that holds it when it is at `pose`.
    pub(super) fn bounds_at(&self, pose: &Pose) -> Bounds {
        let Bounds { low, high } = self.0.tree.bounds().unwrap_or(Bounds {
            low: Vec3::ZERO,
            high: Vec3::ZERO,
        });
        let centre = pose.to_world(low.midpoint(high));
        let half_size = Mat3::from_quat(pose.rotation).abs() * (high - low) / 2.0;
        let size = low.abs().max(high.abs()) + pose.position.abs();
        let half_size = half_size + padding(size.element_sum());
        Bounds {
            low: centre - half_size,
            high: centre + half_size,
        }
    }
}

fn check(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<(), Error> {
    let is_place = |vertex: &Vec3| Pose::new(*vertex, Quat::IDENTITY).is_valid();
    if let Some(number) = vertices.iter().position(|vertex| !is_place(vertex)) {
        let cause = format!(
            "has {} as vertex {number}, which is not finite or is too far away",
            vertices[number]
        );
        return Err(Error::invalid("mesh", cause));
    }
    for (number, triangle) in triangles.iter().enumerate() {
        if let Some(index) = triangle
            .iter()
            .find(|index| **index as usize >= vertices.len())
        {
            let count = vertices.len();
            let cause = format!("has {count} vertices, but triangle {number} uses index {index}");
            return Err(Error::invalid("mesh", cause));
        }
    }
    Ok(())
}

impl Mesh for TriangleMesh {
    #[inline]
    fn tree(&self) -> &impl Tree {
        &self.0.tree
    }

    #[inline]
    fn corners(&self, triangle: u32) -> [Vec3; 3] {
        self.0.triangles[triangle as usize].map(|index| self.0.vertices[index as usize])
    }
}

impl fmt::Debug for TriangleMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TriangleMesh")
            .field("triangles", &self.0.triangles.len())
            .finish_non_exhaustive()
    }
}
