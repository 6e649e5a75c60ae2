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
        let mut tree = PlocBuilder::new().build(
            search,
            &without_ties(&boxes),
            numbers,
            SortPrecision::U128,
            0,
        );
        for node in tree.nodes.iter_mut().filter(|node| node.is_leaf()) {
            node.set_aabb(boxes[tree.primitive_indices[node.first_index as usize] as usize]);
        }
        tree.refit_all();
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

/// The boxes, each moved by a small amount of its own.
///
/// In each pass the builder merges the boxes that are each other's best partner. In an even row, such as a road or a
/// fence, every box prefers the same side, so only the last pair would merge and the time would grow as the square.
fn without_ties(boxes: &[Aabb]) -> Vec<Aabb> {
    /// Of a box's longest side.
    const MOST_SHIFT: f32 = 0.02;
    /// Metres. Boxes of no size must differ too.
    const LEAST_SIDE: f32 = 0.01;
    /// 2³² over the golden ratio. Its multiples never repeat soon.
    const GOLDEN_STEP: u32 = 0x9e37_79b9;

    let moved = (0_u32..).zip(boxes).map(|(number, aabb)| {
        let fraction = number.wrapping_mul(GOLDEN_STEP) as f32 / u32::MAX as f32;
        let shift = MOST_SHIFT * fraction * aabb.diagonal().max_element().max(LEAST_SIDE);
        Aabb::new(aabb.min + shift, aabb.max + shift)
    });
    moved.collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A pass of the builder adds at most one level, so a shallow tree was also quick to build.
    #[test]
    fn an_even_row_and_a_heap_of_copies_give_shallow_trees() {
        for (spacing, size) in [(1.0, 1.0), (0.5, 0.0), (0.0, 1.0), (0.0, 0.0)] {
            let Hierarchy(tree) = Hierarchy::of((0..4096_u16).map(|number| {
                let low = Vec3::X * (spacing * f32::from(number));
                Bounds {
                    low,
                    high: low + size,
                }
            }));
            let depth = tree.depth(ROOT);
            assert!(
                depth < 100,
                "{depth} levels with a spacing of {spacing} and a size of {size}"
            );
        }
    }
}
