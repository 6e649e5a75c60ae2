//! A running leap from a ledge to a lower floor.

use camera_kit::Probe;
use camera_kit::glam::{DVec3, IVec2, Vec3};
use fastrand::Rng;

use super::search::Search;
use super::{FRAME_RATE, FRAME_SECONDS, Planner};
use crate::audit::ground::{NodeIndex, SIDES};

// These are in units of the character's height, so that a leap looks the same at any size.
/// Heights a second, upward.
const TAKE_OFF_SPEED: f32 = 2.5;
/// Heights a second, each second. It is twice the Earth's, as in most games.
const GRAVITY: f32 = 11.0;
/// A leap must end at least this far down.
const MIN_DROP: f32 = 0.5;

const MAX_FLIGHT_FRAMES: usize = 2 * FRAME_RATE;
/// How many of the floor's edges are tried. Most are walls.
const TRIES: usize = 100;

pub struct Leap {
    pub ledge: NodeIndex,
    pub landing: NodeIndex,
    /// The feet in each frame.
    pub flight: Vec<Vec3>,
}

impl Leap {
    /// From some edge of the floor that `search` reached.
    pub fn find(planner: Planner, search: &Search, random: &mut Rng) -> Option<Self> {
        let mut edges = Vec::new();
        for &node in &search.nearest_first {
            let open_sides = SIDES
                .into_iter()
                .filter(|&side| planner.ground.node(node).neighbour(side).is_none());
            edges.extend(open_sides.map(|side| (node, side)));
        }
        random.shuffle(&mut edges);
        edges
            .into_iter()
            .take(TRIES)
            .find_map(|(ledge, side)| Self::from_edge(planner, ledge, side))
    }

    pub fn is_clear_of_movers(&self, planner: Planner, take_off_time: f32) -> bool {
        self.flight.iter().enumerate().all(|(frame, &feet)| {
            let time = take_off_time + FRAME_SECONDS * (frame + 1) as f32;
            !planner
                .character
                .is_touched(&planner.stage.movers_at(time), feet)
        })
    }

    /// `None` if it would hit anything, or not come down on playable floor well below.
    fn from_edge(planner: Planner, ledge: NodeIndex, side: IVec2) -> Option<Self> {
        let Planner {
            stage,
            ground,
            character,
            ..
        } = planner;
        let level = stage.without_movers();
        let probe = Probe::new(&level, &[]);
        let start = ground.node(ledge).feet;
        let mut feet = start;
        let mut velocity = Vec3::new(side.x as f32, 0.0, side.y as f32) * character.speed;
        velocity.y = TAKE_OFF_SPEED * character.height;

        let mut flight = Vec::new();
        while flight.len() < MAX_FLIGHT_FRAMES {
            velocity.y -= GRAVITY * character.height * FRAME_SECONDS;
            let next = feet + velocity * FRAME_SECONDS;
            let fall = f64::from(feet.y - next.y);
            let lands = fall > 0.0
                && level
                    .cast_ray(feet.as_dvec3(), DVec3::NEG_Y, fall)
                    .is_some();
            if lands {
                let landing = ground.nearest_node(feet, ground.spacing() + fall as f32)?;
                let end = ground.node(landing).feet;
                flight.push(end);
                let is_a_drop = start.y - end.y >= MIN_DROP * character.height;
                return is_a_drop.then_some(Self {
                    ledge,
                    landing,
                    flight,
                });
            }
            if !character.can_pass(&probe, feet, next) {
                return None;
            }
            feet = next;
            flight.push(feet);
        }
        None
    }
}
