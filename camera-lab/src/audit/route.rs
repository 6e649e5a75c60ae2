//! Seeded play: a run from place to place, with the hands of a player on the controls.

use std::collections::HashMap;

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Horizon, TrackRow, wrap_angle};
use fastrand::Rng;
use pathfinding::directed::dijkstra::dijkstra_reach;

use super::Character;
use super::ground::Ground;
use super::options::Play;

pub const HZ: usize = 60;
/// Each route is this long, and starts somewhere new.
pub const SECONDS: usize = 20;
/// The most places that are searched for each leg's end, which makes a leg up to about 20 m.
const LEG_SEARCH: usize = 5000;
/// Frames over which the path is averaged, which rounds its corners and stairs as a character controller would.
const ROUNDING: usize = 11;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Style {
    /// Hands off the camera
    Roam,
    /// Turning it with the stick
    Steer,
    /// Steering, aiming and being shaken
    Fight,
}

pub struct Route {
    pub rows: Vec<TrackRow>,
    /// The places that it passes.
    pub places: Vec<u32>,
}

impl Route {
    /// The same seed and `index` give the same route. With no `style`, each takes its turn.
    pub fn new(
        ground: &Ground,
        Play {
            character, seed, ..
        }: &Play,
        index: usize,
        style: Option<Style>,
    ) -> Self {
        let mut random = Rng::with_seed(
            Rng::with_seed(*seed)
                .u64(..)
                .wrapping_add(index as u64 * 0x9e37_79b9),
        );
        let (mut feet, mut places) = (
            Vec::new(),
            vec![ground.played[random.usize(..ground.played.len())]],
        );
        while feet.len() < SECONDS * HZ + ROUNDING {
            let from = places.len() - 1;
            places.extend(leg(ground, places[from], &mut random));
            let speed = character.speed * [1.0, 1.0, 1.0, 0.4][random.usize(..4)];
            let points = places[from..]
                .iter()
                .map(|place| ground.places[*place as usize].feet);
            let passed = walk(points.collect(), speed / HZ as f32, &mut feet);
            places.truncate(from + 1 + passed);
            let rest = feet
                .last()
                .copied()
                .unwrap_or(ground.places[places[0] as usize].feet);
            feet.extend(std::iter::repeat_n(
                rest,
                if random.u8(..4) == 0 {
                    random.usize(1..2 * HZ)
                } else {
                    1
                },
            ));
        }
        // Averaged as offsets, which keeps it smooth far from the origin.
        let rounded = feet.windows(ROUNDING).map(|near| {
            near[0] + near.iter().map(|point| *point - near[0]).sum::<Vec3>() / ROUNDING as f32
        });
        let time = |frame: usize| frame as f64 / HZ as f64;
        let mut rows: Vec<_> = (0..SECONDS * HZ)
            .zip(rounded)
            .map(|(i, feet)| {
                TrackRow::new(time(i), (time(i) - time(i.saturating_sub(1))) as f32, feet)
            })
            .collect();
        face(&mut rows, character);
        handle(
            &mut rows,
            style.unwrap_or([Style::Roam, Style::Steer, Style::Fight][index % 3]),
            &mut random,
        );
        Self { rows, places }
    }
}

/// The shortest way to somewhere, which hugs every corner as players do. It leaves out its start.
fn leg(ground: &Ground, from: u32, random: &mut Rng) -> Vec<u32> {
    let reached: Vec<_> = dijkstra_reach(&from, |at| ground.steps_from(*at))
        .take(random.usize(LEG_SEARCH / 20..LEG_SEARCH))
        .collect();
    let parents: HashMap<_, _> = reached
        .iter()
        .filter_map(|item| Some((item.node, item.parent?)))
        .collect();
    let end = reached[random.usize(reached.len() * 3 / 4..reached.len())].node;
    let mut way: Vec<_> = std::iter::successors(Some(end), |at| parents.get(at).copied()).collect();
    way.pop();
    way.reverse();
    way
}

/// Adds a point every `stride` metres along a path, until the route is long enough. Returns the steps of it that were taken.
fn walk(path: Vec<Vec3>, stride: f32, feet: &mut Vec<Vec3>) -> usize {
    let mut along = stride;
    for (taken, [from, to]) in path.array_windows().enumerate() {
        while along <= from.distance(*to) {
            if feet.len() >= SECONDS * HZ + ROUNDING {
                return taken;
            }
            feet.push(from.move_towards(*to, along));
            along += stride;
        }
        along -= from.distance(*to);
    }
    path.len() - 1
}

fn face(rows: &mut [TrackRow], character: &Character) {
    /// Radians a second.
    const TURN_RATE: f32 = 10.0;
    let mut yaw = None::<f32>;
    for i in 0..rows.len() {
        let way = (rows[(i + 4).min(rows.len() - 1)].feet - rows[i].feet).with_y(0.0);
        let wanted = (way.length() > 0.01).then(|| Horizon::default().angles_toward(way).yaw);
        let (from, most) = (yaw.or(wanted).unwrap_or(0.0), TURN_RATE / HZ as f32);
        rows[i].facing = *yaw.insert(wrap_angle(
            from + wanted.map_or(0.0, |wanted| wrap_angle(wanted - from).clamp(-most, most)),
        ));
        (rows[i].height, rows[i].radius) = (character.height, character.radius);
    }
}

fn handle(rows: &mut [TrackRow], style: Style, random: &mut Rng) {
    /// The share of its travel that a thumb moves the stick in a frame.
    const THUMB: f32 = 0.12;
    let (mut stick, mut wanted, mut aiming) = (Vec2::ZERO, Vec2::ZERO, false);
    for row in rows.iter_mut().filter(|_| style != Style::Roam) {
        let [moves, aims, shakes] =
            [1.3, 2.0, 5.0].map(|seconds| random.f32() * seconds * (HZ as f32) < 1.0);
        if moves {
            let push = Vec2::new(2.0 * random.f32() - 1.0, 0.7 * (random.f32() - 0.5));
            wanted = if wanted == Vec2::ZERO {
                push
            } else {
                Vec2::ZERO
            };
        }
        stick = stick.move_towards(wanted, THUMB);
        aiming ^= aims && style == Style::Fight;
        row.look = stick;
        row.request = if aiming { "aim" } else { "follow" }.into();
        row.event = if shakes && style == Style::Fight {
            "shake"
        } else {
            ""
        }
        .into();
    }
}
