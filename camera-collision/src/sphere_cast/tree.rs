//! One sphere against a bounding volume hierarchy: a world's broad phase, or a mesh's own tree.

use std::cell::Cell;

use camera_core::Sweep;
use camera_core::glam::{Vec3, Vec3A};

use super::contact::{Penetration, Touch};
use super::slab::{MAX_INVERSE, padding};

/// Metres. The box around a sweep that is no longer than this holds so few leaves that it is
/// quickest to try them all.
const SHORT_SWEEP: f32 = 2.0;

/// A box of a tree.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub low: Vec3A,
    pub high: Vec3A,
    /// The number of what it holds, if it has no children.
    pub leaf: Option<u32>,
}

impl Node {
    /// Whether it is wholly outside the box from `low` to `high`.
    #[inline]
    pub(crate) fn is_outside(&self, low: Vec3A, high: Vec3A) -> bool {
        (self.low.cmpgt(high) | self.high.cmplt(low)).any()
    }
}

/// A library's bounding volume hierarchy.
pub(crate) trait Tree {
    /// Goes down into each node that the query `enters`, and shows `visit` each such leaf, with its
    /// number. Most nodes are only tested, so an implementation keeps `visit` out of that loop.
    fn walk(&self, enters: impl Fn(Node) -> bool, visit: impl FnMut(u32, Node));

    /// Looks for the leaf that `sweep` touches first, trying nearer nodes sooner. `entry` gives the
    /// distance at which it enters a node, and `touch` that at which it touches a leaf. Nodes beyond
    /// `reach`, or beyond a touch, are left out.
    fn walk_along(
        &self,
        sweep: &Sweep,
        reach: f32,
        entry: impl Fn(Node) -> f32,
        touch: impl Fn(u32) -> Option<f32>,
    );
}

/// The first touch among the leaves of a tree, with what `sweep_leaf` says was touched. That is
/// given the sweep, cut short at the first touch so far.
#[inline]
pub(crate) fn first_touch<T: Copy>(
    tree: &impl Tree,
    sweep: &Sweep,
    sweep_leaf: impl Fn(u32, &Sweep) -> Option<(Touch, T)>,
) -> Option<(Touch, T)> {
    let pad = padding(sweep.origin.abs().max_element() + sweep.distance);
    // The corners of the box around the sphere at its start.
    let low = Vec3A::from(sweep.origin) - (sweep.radius + pad);
    let high = Vec3A::from(sweep.origin) + (sweep.radius + pad);

    let first = Cell::new(None::<(Touch, T)>);
    let reach = Cell::new(sweep.distance);
    let try_leaf = |leaf: u32| {
        let mut shortened = *sweep;
        shortened.distance = reach.get();
        let (touch, touched) = sweep_leaf(leaf, &shortened)?;
        if first.get().is_none_or(|(old, _)| comes_before(touch, old)) {
            reach.set(reach.get().min(reach_to_tie(touch)));
            first.set(Some((touch, touched)));
        }
        Some(reach_to_tie(touch))
    };

    if sweep.distance > SHORT_SWEEP {
        let inverse = Vec3A::from(sweep.direction)
            .recip()
            .clamp(Vec3A::splat(-MAX_INVERSE), Vec3A::splat(MAX_INVERSE));
        let entry = |node| distance_to_enter(node, low, high, inverse);
        tree.walk_along(sweep, sweep.distance + pad, entry, try_leaf);
    } else {
        let span = Vec3A::from(sweep.direction * sweep.distance);
        let (low, high) = (low.min(low + span), high.max(high + span));
        for_each_leaf_within(tree, low, high, |leaf| _ = try_leaf(leaf));
    }
    first.get()
}

/// Whether `new` is the one to report. Of two at one distance, as in a corner, that goes by their
/// normals, so that an answer doesn't depend on the order of a tree.
#[inline]
pub(crate) fn comes_before(new: Touch, old: Touch) -> bool {
    (new.distance, new.normal.to_array()) < (old.distance, old.normal.to_array())
}

/// How far a sweep must still look to find whatever ties with `touch`, whose distance is rounded.
#[inline]
pub(crate) fn reach_to_tie(touch: Touch) -> f32 {
    (touch.distance * (1.0 + 2.0 * f32::EPSILON)).max(f32::EPSILON)
}

/// The slab test: how far the box from `low` to `high` moves before it meets the node's, or
/// `f32::MAX` if it never does. `inverse` is that of its direction.
#[inline]
fn distance_to_enter(node: Node, low: Vec3A, high: Vec3A, inverse: Vec3A) -> f32 {
    let to_low = (node.low - high) * inverse;
    let to_high = (node.high - low) * inverse;
    let enter = to_low.min(to_high).max(Vec3A::ZERO).max_element();
    let leave = to_low.max(to_high).min_element();
    if enter <= leave { enter } else { f32::MAX }
}

/// The deepest overlap among the leaves of a tree, with what `overlap_leaf` says it is with.
#[inline]
pub(crate) fn deepest_overlap<T: Copy>(
    tree: &impl Tree,
    centre: Vec3,
    radius: f32,
    overlap_leaf: impl Fn(u32) -> Option<(Penetration, T)>,
) -> Option<(Penetration, T)> {
    let reach = radius + padding(centre.abs().max_element());
    let low = Vec3A::from(centre - reach);
    let high = Vec3A::from(centre + reach);
    let rank = |found: Penetration| (found.depth, found.normal.to_array());
    let mut deepest = None::<(Penetration, T)>;
    for_each_leaf_within(tree, low, high, |leaf| {
        if let Some((new, with)) = overlap_leaf(leaf)
            && deepest.is_none_or(|(old, _)| rank(new) > rank(old))
        {
            deepest = Some((new, with));
        }
    });
    deepest
}

#[inline]
fn for_each_leaf_within(tree: &impl Tree, low: Vec3A, high: Vec3A, mut visit: impl FnMut(u32)) {
    tree.walk(|node| !node.is_outside(low, high), |leaf, _| visit(leaf));
}
