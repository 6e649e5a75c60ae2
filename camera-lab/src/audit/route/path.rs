//! Where the character goes: a chain of legs, each the shortest way to a random node.

use std::collections::HashMap;

use camera_kit::glam::Vec3;
use fastrand::Rng;
use pathfinding::directed::dijkstra::dijkstra_reach;

use super::{FRAME_RATE, ROUTE_FRAMES};
use crate::audit::ground::{Ground, NodeIndex};

/// The most nodes that are searched for a leg's end, which makes a leg up to about 20 m.
const MAX_SEARCHED_NODES: usize = 5000;
/// The fewest, so that a leg goes somewhere.
const MIN_SEARCHED_NODES: usize = MAX_SEARCHED_NODES / 20;
/// A leg's speed is drawn from these fractions of the running speed, so one in four is a walk.
const PACES: [f32; 4] = [1.0, 1.0, 1.0, 0.4];
/// One leg in this many ends with a rest.
const LEGS_PER_REST: u8 = 4;
/// A rest is shorter than this.
const MAX_REST_FRAMES: usize = 2 * FRAME_RATE;
/// Frames over which the path is averaged, which rounds its corners and stairs as a character
/// controller would.
const SMOOTHING_FRAMES: usize = 11;
/// Enough frames for every frame of the route to have a full window to average.
const FRAMES_NEEDED: usize = ROUTE_FRAMES + SMOOTHING_FRAMES;

pub struct Path {
    /// The position in each frame, before smoothing.
    feet: Vec<Vec3>,
    /// The nodes that it passes.
    pub nodes: Vec<NodeIndex>,
}

/// A path from a random node, long enough for one route. `running_speed` is in metres a second.
pub fn wander(ground: &Ground, running_speed: f32, random: &mut Rng) -> Path {
    let start = ground.playable[random.usize(..ground.playable.len())];
    let mut path = Path {
        feet: Vec::new(),
        nodes: vec![start],
    };
    while !path.is_long_enough() {
        let here = path.nodes[path.nodes.len() - 1];
        let leg = random_leg(ground, here, random);
        let speed = running_speed * PACES[random.usize(..PACES.len())];
        path.follow(ground, &leg, speed / FRAME_RATE as f32);

        let rest_frames = if random.u8(..LEGS_PER_REST) == 0 {
            random.usize(1..MAX_REST_FRAMES)
        } else {
            1
        };
        let feet = path.feet.last().copied().unwrap_or(ground.node(start).feet);
        path.feet.extend(std::iter::repeat_n(feet, rest_frames));
    }
    path
}

impl Path {
    /// The position of the feet in each frame of the route.
    pub fn smoothed(&self) -> impl Iterator<Item = Vec3> {
        let windows = self.feet.windows(SMOOTHING_FRAMES).take(ROUTE_FRAMES);
        windows.map(|window| {
            // Offsets are averaged, and not positions, to stay smooth far from the origin.
            let first = window[0];
            let offsets: Vec3 = window.iter().map(|point| *point - first).sum();
            first + offsets / SMOOTHING_FRAMES as f32
        })
    }

    fn is_long_enough(&self) -> bool {
        self.feet.len() >= FRAMES_NEEDED
    }

    /// Adds a frame every `stride` metres along a leg, until it ends or the path is long enough.
    fn follow(&mut self, ground: &Ground, leg: &[NodeIndex], stride: f32) {
        // Metres from the start of the current step to the next frame's position.
        let mut along = stride;
        for &[from_node, to_node] in leg.array_windows() {
            let from = ground.node(from_node).feet;
            let to = ground.node(to_node).feet;
            let length = from.distance(to);
            while along <= length {
                if self.is_long_enough() {
                    return;
                }
                self.feet.push(from.move_towards(to, along));
                along += stride;
            }
            along -= length;
            self.nodes.push(to_node);
        }
    }
}

/// The shortest way from `start` to a random node, with both ends. It hugs corners as players do.
fn random_leg(ground: &Ground, start: NodeIndex, random: &mut Rng) -> Vec<NodeIndex> {
    let searched = random.usize(MIN_SEARCHED_NODES..MAX_SEARCHED_NODES);
    let nearest_first: Vec<_> = dijkstra_reach(&start, |&node| ground.steps_from(node))
        .take(searched)
        .collect();
    let furthest_quarter = nearest_first.len() * 3 / 4..nearest_first.len();
    let end = nearest_first[random.usize(furthest_quarter)].node;

    let parents: HashMap<_, _> = nearest_first
        .iter()
        .filter_map(|reached| Some((reached.node, reached.parent?)))
        .collect();
    let mut leg = vec![end];
    let mut node = end;
    while let Some(&parent) = parents.get(&node) {
        leg.push(parent);
        node = parent;
    }
    leg.reverse();
    leg
}
