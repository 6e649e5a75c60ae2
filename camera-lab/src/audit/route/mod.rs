//! Seeded play: a [`path`] over the ground, with a simulated player at the [`controls`].

mod controls;
mod path;

use camera_kit::TrackRow;
use fastrand::Rng;

pub use controls::Style;

use super::ground::{Ground, NodeIndex};
use super::options::PlayOptions;

/// Frames a second.
const FRAME_RATE: usize = 60;
/// Each route is this long, and starts somewhere new.
pub const ROUTE_SECONDS: usize = 20;
pub const ROUTE_FRAMES: usize = ROUTE_SECONDS * FRAME_RATE;
/// The step from one route's seed to the next: 2³² over the golden ratio, which spreads them out.
const SEED_STRIDE: u64 = 0x9e37_79b9;

/// How many routes it takes to fill the minutes that are asked for.
pub fn count(play: &PlayOptions) -> usize {
    (60.0 * play.minutes / ROUTE_SECONDS as f32).ceil() as usize
}

/// In seconds.
pub fn time_of(frame: usize) -> f64 {
    frame as f64 / FRAME_RATE as f64
}

pub struct Route {
    pub index: usize,
    pub rows: Vec<TrackRow>,
    /// The nodes that it passes.
    pub nodes: Vec<NodeIndex>,
}

impl Route {
    /// The same seed and `index` give the same route. With no `style`, the styles take turns.
    pub fn new(ground: &Ground, play: &PlayOptions, index: usize, style: Option<Style>) -> Self {
        let first_seed = Rng::with_seed(play.seed).u64(..);
        let mut random = Rng::with_seed(first_seed.wrapping_add(index as u64 * SEED_STRIDE));
        let path = path::wander(ground, play.character.speed, &mut random);

        let mut rows = Vec::with_capacity(ROUTE_FRAMES);
        for (frame, feet) in path.smoothed().enumerate() {
            let time = time_of(frame);
            let dt = time - time_of(frame.saturating_sub(1));
            let mut row = TrackRow::new(time, dt as f32, feet);
            row.height = play.character.height;
            row.radius = play.character.radius;
            rows.push(row);
        }
        controls::face_along_path(&mut rows);
        let style = style.unwrap_or(Style::of_route(index));
        controls::add_input(&mut rows, style, &mut random);
        Self {
            index,
            rows,
            nodes: path.nodes,
        }
    }
}
