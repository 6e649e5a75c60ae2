//! Sweeps that go down a tree together, four to an instruction. A boom's sweeps lie so close together that they would
//! each visit much the same nodes.

use arrayvec::ArrayVec;
use camera_core::Sweep;
use camera_core::glam::{Vec3A, Vec4};
use rapier3d::parry::partitioning::{Bvh, BvhNode, TraversalAction};
use rapier3d::parry::shape::{Shape, TriMesh};
use rapier3d::prelude::Pose;

use super::prism::Prism;
use super::shape::{self, Touch};
use super::{LARGEST_INVERSE, padding, triangle};

/// The most sweeps in a bundle.
pub(super) const MOST: usize = 20;

/// Some of a bundle's sweeps, a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Members(u32);

impl Iterator for Members {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = self.0.trailing_zeros() as usize;
        (self.0 != 0).then(|| self.0 &= self.0 - 1).and(Some(first))
    }
}

pub(super) struct Bundle<'a> {
    sweeps: &'a [Sweep],
    quads: ArrayVec<Quad, { MOST / 4 }>,
    /// A box around all of them.
    low: Vec3A,
    high: Vec3A,
}

/// Four sweeps, by axis.
struct Quad {
    /// The corners of the box around each sphere at its start.
    low: [Vec4; 3],
    high: [Vec4; 3],
    inverse: [Vec4; 3],
    /// Metres to the nearest touch so far.
    reach: Vec4,
}

impl<'a> Bundle<'a> {
    /// Of up to [`MOST`] sweeps.
    #[inline]
    pub(super) fn new(sweeps: &'a [Sweep]) -> Self {
        let (mut quads, mut lows, mut highs) = (ArrayVec::new(), [Vec4::MAX; 3], [Vec4::MIN; 3]);
        for some in sweeps.chunks(4) {
            // The last sweep fills any spare lanes.
            let four = [0, 1, 2, 3].map(|lane| &some[lane.min(some.len() - 1)]);
            let origin = [0, 1, 2].map(|axis| Vec4::from(four.map(|sweep| sweep.origin[axis])));
            let direction =
                [0, 1, 2].map(|axis| Vec4::from(four.map(|sweep| sweep.direction[axis])));
            let reach = Vec4::from(four.map(|sweep| sweep.distance));
            let size = origin[0].abs().max(origin[1].abs()).max(origin[2].abs()) + reach;
            let radius = Vec4::from(four.map(|sweep| sweep.radius)) + padding(size.max_element());
            let (low, high) = (
                origin.map(|part| part - radius),
                origin.map(|part| part + radius),
            );
            for axis in 0..3 {
                let span = direction[axis] * reach;
                lows[axis] = lows[axis].min(low[axis] + span.min(Vec4::ZERO));
                highs[axis] = highs[axis].max(high[axis] + span.max(Vec4::ZERO));
            }
            let inverse = direction.map(|part| {
                part.recip()
                    .max(Vec4::splat(-LARGEST_INVERSE))
                    .min(Vec4::splat(LARGEST_INVERSE))
            });
            quads.push(Quad {
                low,
                high,
                inverse,
                reach,
            });
        }
        Self {
            sweeps,
            quads,
            low: lows.map(Vec4::min_element).into(),
            high: highs.map(Vec4::max_element).into(),
        }
    }

    /// Shows `visit` each leaf that some of the sweeps may touch before their nearest touch so far, and which they are.
    ///
    /// Taking the nearer nodes first costs more than it saves, at the length of a boom.
    #[inline]
    pub(super) fn for_each_leaf(
        &mut self,
        tree: &Bvh,
        mut visit: impl FnMut(&mut Self, u32, Members),
    ) {
        tree.traverse(|node: &BvhNode| {
            let (low, high) = (Vec3A::from(node.mins()), Vec3A::from(node.maxs()));
            if (low.cmpgt(self.high) | high.cmplt(self.low)).any() {
                return TraversalAction::Prune;
            }
            let splat = |corner: Vec3A| {
                [
                    Vec4::splat(corner.x),
                    Vec4::splat(corner.y),
                    Vec4::splat(corner.z),
                ]
            };
            let (low, high) = (splat(low), splat(high));
            let mut entering = self.quads.iter().map(|quad| quad.entering(&low, &high));
            let Some(leaf) = node.leaf_data() else {
                return if entering.any(|lanes| lanes != 0) {
                    TraversalAction::Continue
                } else {
                    TraversalAction::Prune
                };
            };
            let members = entering.rfold(0, |members, lanes| members << 4 | lanes)
                & ((1 << self.sweeps.len()) - 1);
            if members != 0 {
                visit(self, leaf, Members(members));
            }
            TraversalAction::Prune
        });
    }

    /// Sweeps `members` against a shape, and tells `found` of each touch that is a sweep's nearest so far.
    pub(super) fn meet(
        &mut self,
        members: Members,
        pose: &Pose,
        shape: &dyn Shape,
        found: &mut dyn FnMut(usize, Touch),
    ) {
        match shape.as_trimesh() {
            Some(mesh) if *pose == Pose::IDENTITY => self.meet_mesh(mesh, found),
            Some(mesh) => {
                let indices: ArrayVec<_, MOST> = members.collect();
                let local: ArrayVec<_, MOST> = members
                    .map(|index| shape::to_local(pose, &self.sweep(index)))
                    .collect();
                Bundle::new(&local).meet_mesh(mesh, &mut |index, (distance, normal)| {
                    self.offer(
                        indices[index],
                        Some((distance, pose.rotation * normal)),
                        found,
                    );
                });
            }
            None => {
                members.for_each(|index| {
                    self.offer(
                        index,
                        shape::sweep_placed(pose, shape, &self.sweep(index)),
                        found,
                    )
                });
            }
        }
    }

    fn meet_mesh(&mut self, mesh: &TriMesh, found: &mut dyn FnMut(usize, Touch)) {
        self.for_each_leaf(mesh.bvh(), |bundle, leaf, members| {
            let face = mesh.triangle(leaf);
            let prism = Prism::around(&face);
            for index in members {
                let sweep = bundle.sweep(index);
                if prism.may_stop(&sweep) {
                    bundle.offer(index, triangle::sweep(&face, &sweep), found);
                }
            }
        });
    }

    /// One of the sweeps, cut short at its nearest touch so far.
    #[inline]
    fn sweep(&self, index: usize) -> Sweep {
        let mut sweep = self.sweeps[index];
        sweep.distance = self.quads[index / 4].reach[index % 4];
        sweep
    }

    #[inline]
    fn offer(&mut self, index: usize, touch: Option<Touch>, found: &mut dyn FnMut(usize, Touch)) {
        let reach = &mut self.quads[index / 4].reach[index % 4];
        if let Some(touch) = touch.filter(|touch| touch.0 <= *reach) {
            *reach = touch.0;
            found(index, touch);
        }
    }
}

impl Quad {
    /// A bit for each sweep whose box meets this one.
    #[inline]
    fn entering(&self, low: &[Vec4; 3], high: &[Vec4; 3]) -> u32 {
        let (mut enter, mut leave) = (Vec4::ZERO, self.reach);
        for axis in 0..3 {
            let a = (low[axis] - self.high[axis]) * self.inverse[axis];
            let b = (high[axis] - self.low[axis]) * self.inverse[axis];
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        enter.cmple(leave).bitmask()
    }
}
