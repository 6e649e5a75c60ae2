//! How much of the level the tours covered.
//!
//! A tour covers the whole of each block that it passes through. Floor counts by its block's weight, so open
//! ground counts for little.

use crate::audit::ground::{Ground, Node};

/// Advice aims this many points over the limit, since the estimate is rough.
const ADVICE_MARGIN: f64 = 10.0;
/// The estimate has no bound as coverage nears 100%, so it aims no higher than this.
const HIGHEST_AIM: f64 = 99.0;

#[derive(Clone, Copy)]
pub struct Coverage<'a> {
    pub ground: &'a Ground,
    /// A flag for each block.
    pub visited: &'a [bool],
}

impl Coverage<'_> {
    pub fn covers(&self, node: &Node) -> bool {
        node.block.is_some_and(|block| self.visited[block as usize])
    }

    /// Rounded down.
    pub fn percent_of<'n>(&self, nodes: impl IntoIterator<Item = &'n Node>) -> f64 {
        let mut covered = 0.0;
        let mut all = 0.0;
        for node in nodes {
            let block = node.block.map(|block| &self.ground.blocks[block as usize]);
            let weight = block.map_or(0.0, |block| {
                f64::from(block.weight) / block.nodes.len() as f64
            });
            all += weight;
            if self.covers(node) {
                covered += weight;
            }
        }
        (100.0 * (covered / all.max(f64::MIN_POSITIVE))).floor()
    }

    /// Of the whole level, with any part that was too large to survey.
    pub fn percent(&self) -> f64 {
        let of_surveyed = self.percent_of(self.ground.playable_nodes());
        (of_surveyed * f64::from(self.ground.surveyed_fraction())).floor()
    }

    /// What to do to reach a `wanted` percentage.
    pub fn advice(&self, minutes_played: f32, wanted: f64) -> String {
        if self.ground.surveyed_fraction() < 1.0 {
            return "the level is too large for one audit, so play a part at a time with --start X,Y,Z".into();
        }
        // Tours fall on the floor nearly at random, so what is left uncovered decays exponentially.
        let decay = |percent: f64| (1.0 - percent.clamp(0.5, HIGHEST_AIM) / 100.0).ln();
        let minutes =
            f64::from(minutes_played) * decay(wanted + ADVICE_MARGIN) / decay(self.percent());
        format!("play for longer, with --minutes {}", minutes.ceil())
    }
}
