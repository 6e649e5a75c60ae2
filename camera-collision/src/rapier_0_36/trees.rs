//! parry's trees and meshes, as the shared sphere casts see them.

use camera_core::Sweep;
use camera_core::glam::Vec3;
use rapier3d::parry::partitioning::{Bvh, BvhNode, TraversalAction};
use rapier3d::parry::shape::TriMesh;

use crate::sphere_cast::mesh::Mesh;
use crate::sphere_cast::tree::{Node, Tree};

impl Tree for Bvh {
    #[inline]
    fn walk(&self, enters: impl Fn(Node) -> bool, mut visit: impl FnMut(u32, Node)) {
        self.traverse_indexed(
            None,
            #[inline(always)]
            |node, _| {
                if !enters(node_of(node)) {
                    return TraversalAction::Prune;
                }
                if let Some(leaf) = node.leaf_data() {
                    visit_leaf(&mut visit, leaf, node);
                }
                TraversalAction::Continue
            },
        );
    }

    #[inline]
    fn walk_along(
        &self,
        _: &Sweep,
        reach: f32,
        entry: impl Fn(Node) -> f32,
        touch: impl Fn(u32) -> Option<f32>,
    ) {
        self.find_best(reach, |node, _| entry(node_of(node)), |leaf, _| touch(leaf));
    }
}

#[inline(never)]
fn visit_leaf(visit: &mut impl FnMut(u32, Node), leaf: u32, node: &BvhNode) {
    visit(leaf, node_of(node));
}

#[inline]
fn node_of(node: &BvhNode) -> Node {
    Node {
        low: node.mins().into(),
        high: node.maxs().into(),
        leaf: node.leaf_data(),
    }
}

impl Mesh for TriMesh {
    #[inline]
    fn tree(&self) -> &impl Tree {
        self.bvh()
    }

    #[inline]
    fn corners(&self, triangle: u32) -> [Vec3; 3] {
        *self.triangle(triangle).vertices()
    }
}
