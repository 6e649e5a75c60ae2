//! A bounding volume hierarchy, which obvhs builds and keeps balanced.

use camera_core::Sweep;
use camera_core::glam::{Vec3, Vec3A};
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::bvh2::node::Bvh2Node;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};

use crate::sphere_cast::tree::{Node, Tree};

const ROOT: usize = 0;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Bounds {
    /// By way of arrays, since obvhs may have been given another version of glam.
    fn to_aabb(self) -> Aabb {
        Aabb::new(self.low.to_array().into(), self.high.to_array().into())
    }
}

/// Each leaf holds one numbered thing.
#[derive(Clone, Default)]
pub(super) struct Hierarchy(Bvh2);

impl Hierarchy {
    /// The things are numbered in order, from 0.
    pub(super) fn of(things: impl Iterator<Item = Bounds>) -> Self {
        let boxes: Vec<_> = things.map(Bounds::to_aabb).collect();
        let numbers = (0..boxes.len() as u32).collect();
        let search = PlocSearchDistance::Medium;
        // The finer sort tells small things apart in a level that is kilometres wide.
        let mut tree = PlocBuilder::new().build(search, &boxes, numbers, SortPrecision::U128, 0);
        tree.reorder_in_stack_traversal_order();
        tree.update_parents();
        Self(tree)
    }

    pub(super) fn insert(&mut self, number: u32, bounds: Bounds) {
        self.0.insert_primitive(bounds.to_aabb(), number);
        self.0.init_parents_if_uninit();
    }

    pub(super) fn move_to(&mut self, number: u32, bounds: Bounds) {
        self.0.move_primitive(bounds.to_aabb(), number);
    }

    pub(super) fn remove(&mut self, number: u32) {
        self.0.remove_primitive(number);
    }

    /// The box around everything; `None` if it is empty.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        let root = (!self.0.nodes.is_empty()).then(|| self.node(ROOT))?;
        Some(Bounds {
            low: root.low.into(),
            high: root.high.into(),
        })
    }

    #[inline]
    fn node(&self, index: usize) -> Node {
        let node = &self.0.nodes[index];
        let number = || self.0.primitive_indices[node.first_index as usize];
        Node {
            low: node.aabb().min.to_array().into(),
            high: node.aabb().max.to_array().into(),
            leaf: node.is_leaf().then(number),
        }
    }

    /// Goes down the tree and back up by the nodes' parents, so no depth needs a stack. `first_of`
    /// says which of two children to take first, given the left one's index.
    #[inline]
    fn walk_in_order(
        &self,
        first_of: impl Fn(usize) -> usize,
        mut visit: impl FnMut(Node) -> bool,
    ) {
        if self.0.nodes.is_empty() {
            return;
        }
        let mut index = ROOT;
        loop {
            let node = self.node(index);
            if visit(node) && node.leaf.is_none() {
                index = first_of(self.0.nodes[index].first_index as usize);
                continue;
            }
            while index != ROOT && index != first_of(Bvh2Node::get_left_sibling_id(index)) {
                index = self.0.parents[index] as usize;
            }
            if index == ROOT {
                return;
            }
            index = Bvh2Node::get_sibling_id(index);
        }
    }
}

impl Tree for Hierarchy {
    #[inline]
    fn walk(&self, enters: impl Fn(Node) -> bool, mut visit: impl FnMut(u32, Node)) {
        let left_first = |left| left;
        self.walk_in_order(left_first, |node| {
            let is_entered = enters(node);
            if is_entered && let Some(leaf) = node.leaf {
                visit(leaf, node);
            }
            is_entered
        });
    }

    #[inline]
    fn walk_along(
        &self,
        sweep: &Sweep,
        mut reach: f32,
        entry: impl Fn(Node) -> f32,
        touch: impl Fn(u32) -> Option<f32>,
    ) {
        let direction = Vec3A::from(sweep.direction);
        let nearer = |left: usize| {
            let [left_centre, right_centre] = [left, left + 1]
                .map(|index| Vec3A::from(self.0.nodes[index].aabb().center().to_array()));
            left + usize::from((right_centre - left_centre).dot(direction) < 0.0)
        };
        self.walk_in_order(nearer, |node| {
            if entry(node) >= reach {
                return false;
            }
            if let Some(distance) = node.leaf.and_then(&touch) {
                reach = reach.min(distance);
            }
            true
        });
    }
}
