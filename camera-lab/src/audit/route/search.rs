//! The floor around a node, nearest first, with the shortest way to each part of it.

use std::collections::HashMap;

use fastrand::Rng;
use pathfinding::directed::dijkstra::dijkstra_reach;

use crate::audit::ground::{Ground, NodeIndex};

pub struct Search {
    pub nearest_first: Vec<NodeIndex>,
    parents: HashMap<NodeIndex, NodeIndex>,
}

impl Search {
    /// Reaches at most `count` nodes.
    pub fn new(ground: &Ground, start: NodeIndex, count: usize) -> Self {
        let mut search = Self {
            nearest_first: Vec::new(),
            parents: HashMap::new(),
        };
        for reached in dijkstra_reach(&start, |&node| ground.steps_from(node)).take(count) {
            search.nearest_first.push(reached.node);
            search
                .parents
                .extend(reached.parent.map(|parent| (reached.node, parent)));
        }
        search
    }

    /// One of the furthest quarter.
    pub fn far_node(&self, random: &mut Rng) -> NodeIndex {
        let count = self.nearest_first.len();
        self.nearest_first[random.usize(count * 3 / 4..count)]
    }

    /// The way from the start to a node that was reached, with both ends. It hugs corners as players do.
    pub fn way_to(&self, end: NodeIndex) -> Vec<NodeIndex> {
        let mut way: Vec<_> =
            std::iter::successors(Some(end), |node| self.parents.get(node).copied()).collect();
        way.reverse();
        way
    }
}
