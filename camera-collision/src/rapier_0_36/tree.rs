//! One sphere against a bounding volume hierarchy: rapier's broad phase, or a mesh's own tree.

use camera_core::Sweep;
use camera_core::glam::{Vec3, Vec3A};
use rapier3d::parry::partitioning::{Bvh, BvhLeafCost, BvhNode, TraversalAction};

use super::slab::{MAX_INVERSE, padding};

/// Metres. The box around a sweep that is no longer than this holds so few leaves that it is
/// quickest to try them all.
const SHORT_SWEEP: f32 = 2.0;

/// The first touch among the leaves of a tree; a touch's cost is its distance. `sweep_leaf` is
/// given the sweep, cut short at the first touch so far.
#[inline]
pub(super) fn first_touch<T: BvhLeafCost>(
    tree: &Bvh,
    sweep: &Sweep,
    sweep_leaf: impl Fn(u32, &Sweep) -> Option<T>,
) -> Option<T> {
    let pad = padding(sweep.origin.abs().max_element() + sweep.distance);
    // The corners of the box around the sphere at its start.
    let low = Vec3A::from(sweep.origin) - (sweep.radius + pad);
    let high = Vec3A::from(sweep.origin) + (sweep.radius + pad);
    let touch_within = |leaf: u32, nearest: f32| {
        let mut shortened = *sweep;
        shortened.distance = sweep.distance.min(nearest);
        sweep_leaf(leaf, &shortened)
    };

    if sweep.distance > SHORT_SWEEP {
        let inverse = Vec3A::from(sweep.direction)
            .recip()
            .clamp(Vec3A::splat(-MAX_INVERSE), Vec3A::splat(MAX_INVERSE));
        let entry = |node: &BvhNode, _| distance_to_enter(node, low, high, inverse);
        let (_, touch) = tree.find_best(sweep.distance + pad, entry, touch_within)?;
        return Some(touch);
    }

    let span = Vec3A::from(sweep.direction * sweep.distance);
    let mut first = None::<T>;
    for_each_leaf_within(tree, low.min(low + span), high.max(high + span), |leaf| {
        let nearest = first.as_ref().map_or(f32::MAX, T::cost);
        if let Some(touch) = touch_within(leaf, nearest)
            && touch.cost() < nearest
        {
            first = Some(touch);
        }
    });
    first
}

/// The slab test: how far the box from `low` to `high` moves before it meets the node's, or
/// `f32::MAX` if it never does. `inverse` is that of its direction.
#[inline]
fn distance_to_enter(node: &BvhNode, low: Vec3A, high: Vec3A, inverse: Vec3A) -> f32 {
    let to_low = (Vec3A::from(node.mins()) - high) * inverse;
    let to_high = (Vec3A::from(node.maxs()) - low) * inverse;
    let enter = to_low.min(to_high).max(Vec3A::ZERO).max_element();
    let leave = to_low.max(to_high).min_element();
    if enter <= leave { enter } else { f32::MAX }
}

/// The deepest overlap among the leaves of a tree.
#[inline]
pub(super) fn deepest_overlap<T>(
    tree: &Bvh,
    centre: Vec3,
    radius: f32,
    overlap_leaf: impl Fn(u32) -> Option<T>,
    depth: impl Fn(&T) -> f32,
) -> Option<T> {
    let reach = radius + padding(centre.abs().max_element());
    let low = Vec3A::from(centre - reach);
    let high = Vec3A::from(centre + reach);
    let mut deepest = None::<T>;
    for_each_leaf_within(tree, low, high, |leaf| {
        if let Some(new) = overlap_leaf(leaf)
            && deepest.as_ref().is_none_or(|old| depth(&new) > depth(old))
        {
            deepest = Some(new);
        }
    });
    deepest
}

#[inline]
fn for_each_leaf_within(tree: &Bvh, low: Vec3A, high: Vec3A, mut visit: impl FnMut(u32)) {
    tree.traverse(|node| {
        if is_outside(node, low, high) {
            return TraversalAction::Prune;
        }
        if let Some(leaf) = node.leaf_data() {
            visit(leaf);
        }
        TraversalAction::Continue
    });
}

/// Whether the node's box is wholly outside the one from `low` to `high`.
#[inline]
pub(super) fn is_outside(node: &BvhNode, low: Vec3A, high: Vec3A) -> bool {
    let above = Vec3A::from(node.mins()).cmpgt(high);
    let below = Vec3A::from(node.maxs()).cmplt(low);
    (above | below).any()
}
