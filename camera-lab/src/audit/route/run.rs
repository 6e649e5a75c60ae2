//! Running about: a chain of legs, each the shortest way to some node.

use std::collections::HashSet;
use std::ops::Range;

use camera_kit::Probe;
use camera_kit::glam::Vec3;
use fastrand::Rng;
use pathfinding::directed::dijkstra::dijkstra;

use super::controls::happens;
use super::leap::Leap;
use super::path::Path;
use super::search::Search;
use super::{FRAME_RATE, FRAME_SECONDS, Planner, Style};
use crate::audit::ground::NodeIndex;

/// How many nodes are searched for a leg's end, which makes a leg up to about 20 m.
const LEG_NODES: Range<usize> = 250..5000;
/// The same for a leg away from a place that the route keeps to, and for where it comes back to.
pub const NEARBY_NODES: Range<usize> = 200..1000;
const PLACE_NODES: usize = 60;
/// A leg goes to the best of this many ends: the one whose way has the most that is new.
const LEG_CHOICES: usize = 4;
/// A leg's speed is drawn from these fractions of the running speed, so one in four is a walk.
const PACES: [f32; 4] = [1.0, 1.0, 1.0, 0.4];
/// One leg in this many ends with a rest.
const LEGS_PER_REST: u8 = 4;
/// A rest is shorter than this.
const MAX_REST_FRAMES: usize = 2 * FRAME_RATE;
/// Frames that the character waits at a door before it goes elsewhere.
const MAX_WAIT_FRAMES: usize = 6 * FRAME_RATE;

/// A dash's speed as a ratio to running, its frames, and the mean seconds until the player next tries one.
const DASH_PACE: f32 = 3.6;
const DASH_FRAMES: usize = 15;
const DASH_INTERVAL: f32 = 0.7;
/// A dash needs a way whose ends are at least this fraction of its length apart.
const DASH_STRAIGHTNESS: f32 = 0.9;

pub struct Runner<'a> {
    pub planner: Planner<'a>,
    pub path: Path<'a>,
    pub style: Style,
    /// How long the path must be.
    pub frames: usize,
    pub random: &'a mut Rng,
}

impl Runner<'_> {
    /// Goes wherever there is most to see.
    pub fn wander(&mut self) {
        while !self.is_done() {
            let search = Search::new(
                self.planner.ground,
                self.path.here(),
                self.random.usize(LEG_NODES),
            );
            if !self.try_leap(&search) {
                let leg = self.freshest_leg(&search);
                self.run_leg(&leg);
            }
        }
    }

    /// Goes to a place and away from it, again and again.
    pub fn haunt(&mut self, place: NodeIndex) {
        let ground = self.planner.ground;
        let around_place = Search::new(ground, place, PLACE_NODES).nearest_first;
        while !self.is_done() {
            let goal = around_place[self.random.usize(..around_place.len())];
            let way = dijkstra(
                &self.path.here(),
                |&node| ground.steps_from(node),
                |&node| node == goal,
            );
            if let Some((leg, _)) = way {
                self.run_leg(&leg);
            }
            let search = Search::new(ground, self.path.here(), self.random.usize(NEARBY_NODES));
            if !self.try_leap(&search) {
                let leg = search.way_to(search.far_node(self.random));
                self.run_leg(&leg);
            }
        }
    }

    fn is_done(&self) -> bool {
        self.path.frames() >= self.frames
    }

    fn freshest_leg(&mut self, search: &Search) -> Vec<NodeIndex> {
        let ground = self.planner.ground;
        let block_of = |node: &NodeIndex| ground.node(*node).block;
        let seen: HashSet<u32> = self.path.nodes.iter().filter_map(block_of).collect();
        let new_weight = |leg: &Vec<NodeIndex>| -> f32 {
            let unseen = leg
                .iter()
                .filter_map(block_of)
                .filter(|block| !seen.contains(block));
            let weights = unseen.map(|block| &ground.blocks[block as usize]);
            weights
                .map(|block| block.weight / block.nodes.len() as f32)
                .sum()
        };
        let legs = (0..LEG_CHOICES).map(|_| search.way_to(search.far_node(self.random)));
        legs.max_by(|a, b| new_weight(a).total_cmp(&new_weight(b)))
            .unwrap_or_default()
    }

    /// Runs to a ledge and leaps, if that is the style and there is one. Returns whether it set off.
    fn try_leap(&mut self, search: &Search) -> bool {
        if self.style != Style::Drop {
            return false;
        }
        let Some(leap) = Leap::find(self.planner, search, self.random) else {
            return false;
        };
        self.follow(&search.way_to(leap.ledge), 1.0);
        if self.path.here() == leap.ledge
            && leap.is_clear_of_movers(self.planner, self.path.level_time())
        {
            for &feet in &leap.flight {
                self.path.fly(feet);
            }
            self.path.nodes.push(leap.landing);
        }
        self.path.rest(1);
        true
    }

    fn run_leg(&mut self, leg: &[NodeIndex]) {
        let pace = PACES[self.random.usize(..PACES.len())];
        self.follow(leg, pace);
        let takes_rest = self.random.u8(..LEGS_PER_REST) == 0;
        let frames = if takes_rest {
            self.random.usize(1..MAX_REST_FRAMES)
        } else {
            1
        };
        self.path.rest(frames);
    }

    /// Goes along a leg at a fraction of the running speed, until it ends, the path is long enough, or a
    /// door stays shut.
    fn follow(&mut self, leg: &[NodeIndex], pace: f32) {
        let ground = self.planner.ground;
        let running_stride = self.planner.character.speed * FRAME_SECONDS;
        let mut dash_frames_left = 0;
        // Metres from the start of the current step to the next frame's position.
        let mut along = pace * running_stride;
        for (index, &[from_node, to_node]) in leg.array_windows().enumerate() {
            let from = ground.node(from_node).feet;
            let to = ground.node(to_node).feet;
            let length = from.distance(to);
            while along <= length {
                if self.is_done() || !self.step_or_wait(from.move_towards(to, along)) {
                    return;
                }
                if dash_frames_left > 0 {
                    dash_frames_left -= 1;
                } else if self.style == Style::Dash
                    && happens(DASH_INTERVAL, self.random)
                    && self.can_dash(&leg[index..])
                {
                    dash_frames_left = DASH_FRAMES;
                }
                along += running_stride
                    * if dash_frames_left > 0 {
                        DASH_PACE
                    } else {
                        pace
                    };
            }
            along -= length;
            self.path.nodes.push(to_node);
        }
    }

    fn step_or_wait(&mut self, to: Vec3) -> bool {
        (0..MAX_WAIT_FRAMES).any(|_| self.path.step(to))
    }

    /// Whether the way ahead is straight and open. Smoothing would take a dash through any corner.
    fn can_dash(&self, ahead: &[NodeIndex]) -> bool {
        let Planner {
            stage,
            ground,
            character,
            ..
        } = self.planner;
        let needed = (DASH_PACE + 1.0) * character.speed * FRAME_SECONDS * DASH_FRAMES as f32;
        let mut length = 0.0;
        let last_step = ahead.array_windows().find(|&&[from, to]| {
            length += ground.node(from).feet.distance(ground.node(to).feet);
            length >= needed
        });
        let Some(&[_, end]) = last_step else {
            return false;
        };
        let [from, to] = [ahead[0], end].map(|node| ground.node(node).feet);
        let level = stage.without_movers();
        from.distance(to) >= DASH_STRAIGHTNESS * length
            && character.can_pass(&Probe::new(&level, &[]), from, to)
    }
}
