//! Sweeps that go down a tree together, four to an instruction. A boom's sweeps lie so close
//! together that they would each visit much the same nodes.

use std::cell::Cell;

use arrayvec::ArrayVec;
use camera_core::glam::{Vec3A, Vec4};
use camera_core::{Hit, Pose, Sweep};

use super::contact::Touch;
use super::mesh::{self, Mesh};
use super::prism::Prism;
use super::slab::{finite_inverse, padding};
use super::tree::{Node, Tree, comes_before, reach_to_tie};
use super::triangle;

/// The most sweeps in a bundle. It holds a boom's whole batch.
const MAX_SWEEPS: usize = 20;
/// The sweeps in a [`Quad`].
const LANES: usize = 4;

/// The x, y and z of four vectors, each vector in a lane.
type Vectors = [Vec4; 3];

/// Is told the index of a sweep, and a touch that is as near as any so far.
pub(crate) type OnTouch<'a> = dyn FnMut(usize, Touch) + 'a;

/// Splits a batch into bundles' worth of sweeps, each with its hits set to `None`.
pub(crate) fn chunks<'a>(
    sweeps: &'a [Sweep],
    hits: &'a mut [Option<Hit>],
) -> impl Iterator<Item = (&'a [Sweep], &'a mut [Option<Hit>])> {
    let count = sweeps.len().min(hits.len());
    let hits = &mut hits[..count];
    hits.fill(None);
    sweeps[..count]
        .chunks(MAX_SWEEPS)
        .zip(hits.chunks_mut(MAX_SWEEPS))
}

/// Keeps whichever of a sweep's hits is the one to report.
#[inline]
pub(crate) fn keep_first(kept: &mut Option<Hit>, new: Hit) {
    let touch = |hit: Hit| Touch {
        distance: hit.distance,
        normal: hit.normal,
    };
    if kept.is_none_or(|old| comes_before(touch(new), touch(old))) {
        *kept = Some(new);
    }
}

/// Some of a bundle's sweeps, a bit for each. It iterates over their indices.
#[derive(Clone, Copy)]
pub(crate) struct Members(u32);

impl Iterator for Members {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros();
        // Clears the lowest bit that is set.
        self.0 &= self.0 - 1;
        Some(lowest as usize)
    }
}

pub(crate) struct Bundle<'a> {
    sweeps: &'a [Sweep],
    quads: ArrayVec<Quad, { MAX_SWEEPS / LANES }>,
    /// The corners of a box around all of the sweeps.
    low: Vec3A,
    high: Vec3A,
}

/// Four sweeps, one to a lane.
struct Quad {
    /// The corners of the box around each sphere at its start.
    low: Vectors,
    high: Vectors,
    /// The inverse of each direction.
    inverse: Vectors,
    /// Metres to the nearest touch so far.
    reach: Cell<Vec4>,
}

impl<'a> Bundle<'a> {
    /// A bundle of up to [`MAX_SWEEPS`] sweeps.
    #[inline]
    pub(crate) fn new(sweeps: &'a [Sweep]) -> Self {
        let mut quads = ArrayVec::new();
        let mut lows = [Vec4::MAX; 3];
        let mut highs = [Vec4::MIN; 3];
        for chunk in sweeps.chunks(LANES) {
            // The last sweep fills any spare lanes.
            let four = [0, 1, 2, 3].map(|lane| &chunk[lane.min(chunk.len() - 1)]);
            let direction =
                [0, 1, 2].map(|axis| Vec4::from(four.map(|sweep| sweep.direction[axis])));
            let quad = Quad::new(four, direction);
            for axis in 0..3 {
                let span = direction[axis] * quad.reach.get();
                lows[axis] = lows[axis].min(quad.low[axis] + span.min(Vec4::ZERO));
                highs[axis] = highs[axis].max(quad.high[axis] + span.max(Vec4::ZERO));
            }
            quads.push(quad);
        }
        Self {
            sweeps,
            quads,
            low: lows.map(Vec4::min_element).into(),
            high: highs.map(Vec4::max_element).into(),
        }
    }

    /// Shows `visit` each leaf that some of the sweeps may touch before their nearest touch so far,
    /// and which they are.
    ///
    /// Taking the nearer nodes first costs more than it saves, at the length of a boom.
    #[inline]
    pub(crate) fn for_each_leaf(
        &self,
        tree: &impl Tree,
        mut visit: impl FnMut(&Self, u32, Members),
    ) {
        tree.walk(
            #[inline(always)]
            |node| {
                // A leaf is tested against each sweep anyway.
                !node.is_outside(self.low, self.high)
                    && (node.leaf.is_some() || self.any_enters(node))
            },
            |leaf, node| {
                let members = self.members_entering(node);
                if members.0 != 0 {
                    visit(self, leaf, members);
                }
            },
        );
    }

    #[inline]
    fn any_enters(&self, node: Node) -> bool {
        let low = &in_every_lane(node.low);
        let high = &in_every_lane(node.high);
        self.quads
            .iter()
            .any(|quad| quad.lanes_entering(low, high) != 0)
    }

    #[inline]
    fn members_entering(&self, node: Node) -> Members {
        let low = &in_every_lane(node.low);
        let high = &in_every_lane(node.high);
        let mut bits = 0;
        for quad in self.quads.iter().rev() {
            bits = bits << LANES | quad.lanes_entering(low, high);
        }
        let without_spare_lanes = (1 << self.sweeps.len()) - 1;
        Members(bits & without_spare_lanes)
    }

    /// Sweeps `members` against a mesh that is at `pose`.
    pub(crate) fn sweep_mesh(
        &self,
        members: Members,
        pose: &Pose,
        mesh: &impl Mesh,
        on_touch: &mut OnTouch,
    ) {
        if *pose == Pose::default() {
            self.sweep_in_own_space(mesh, on_touch);
            return;
        }
        let indices: ArrayVec<usize, MAX_SWEEPS> = members.collect();
        let local: ArrayVec<Sweep, MAX_SWEEPS> = members
            .map(|index| mesh::to_local(pose, &self.shortened(index)))
            .collect();
        Bundle::new(&local).sweep_in_own_space(mesh, &mut |local_index, touch| {
            self.keep_if_nearest(indices[local_index], mesh::to_world(pose, touch), on_touch);
        });
    }

    fn sweep_in_own_space(&self, mesh: &impl Mesh, on_touch: &mut OnTouch) {
        self.for_each_leaf(mesh.tree(), |bundle, leaf, members| {
            let face = mesh.corners(leaf);
            let prism = Prism::around(&face);
            for index in members {
                let sweep = bundle.shortened(index);
                if prism.may_stop(&sweep)
                    && let Some(touch) = triangle::sweep(&face, &sweep)
                {
                    bundle.keep_if_nearest(index, touch, on_touch);
                }
            }
        });
    }

    /// One of the sweeps, cut short at its nearest touch so far.
    #[inline]
    pub(crate) fn shortened(&self, index: usize) -> Sweep {
        let mut sweep = self.sweeps[index];
        sweep.distance = self.quads[index / LANES].reach.get()[index % LANES];
        sweep
    }

    #[inline]
    pub(crate) fn keep_if_nearest(&self, index: usize, touch: Touch, on_touch: &mut OnTouch) {
        let quad = &self.quads[index / LANES];
        let mut reach = quad.reach.get();
        if touch.distance <= reach[index % LANES] {
            reach[index % LANES] = reach[index % LANES].min(reach_to_tie(touch));
            quad.reach.set(reach);
            on_touch(index, touch);
        }
    }
}

impl Quad {
    #[inline]
    fn new(sweeps: [&Sweep; LANES], direction: Vectors) -> Self {
        let origin = [0, 1, 2].map(|axis| Vec4::from(sweeps.map(|sweep| sweep.origin[axis])));
        let reach = Vec4::from(sweeps.map(|sweep| sweep.distance));
        let size = origin[0].abs().max(origin[1].abs()).max(origin[2].abs()) + reach;
        let radius = Vec4::from(sweeps.map(|sweep| sweep.radius)) + padding(size.max_element());
        Self {
            low: origin.map(|part| part - radius),
            high: origin.map(|part| part + radius),
            inverse: direction.map(finite_inverse),
            reach: Cell::new(reach),
        }
    }

    /// The slab test: a bit for each sweep whose box meets the one from `low` to `high`.
    #[inline]
    fn lanes_entering(&self, low: &Vectors, high: &Vectors) -> u32 {
        let mut enter = Vec4::ZERO;
        let mut leave = self.reach.get();
        for axis in 0..3 {
            let to_low = (low[axis] - self.high[axis]) * self.inverse[axis];
            let to_high = (high[axis] - self.low[axis]) * self.inverse[axis];
            enter = enter.max(to_low.min(to_high));
            leave = leave.min(to_low.max(to_high));
        }
        enter.cmple(leave).bitmask()
    }
}

#[inline]
fn in_every_lane(vector: Vec3A) -> Vectors {
    [
        Vec4::splat(vector.x),
        Vec4::splat(vector.y),
        Vec4::splat(vector.z),
    ]
}
