//! Seeded play: a [`path`] over the ground, with a simulated player at the [`controls`].
//!
//! Tours are spread over the whole level, in each [`Style`] in turn. [`Errand`]s go to its zones, doors
//! and lifts.

mod controls;
mod duel;
mod errand;
mod leap;
mod pass;
mod path;
mod ride;
mod run;
mod search;
mod walker;

use camera_kit::TrackRow;
use fastrand::Rng;

pub use controls::Style;
pub use errand::{Errand, Kind as ErrandKind, unreached_zones};
pub use pass::Pass;

use super::ground::{Ground, NodeIndex};
use super::options::{Character, PlayOptions};
use crate::stage::Stage;
use path::Path;
use run::{NEARBY_NODES, Runner};
use search::Search;

/// Frames a second.
pub const FRAME_RATE: usize = 60;
const FRAME_SECONDS: f32 = 1.0 / FRAME_RATE as f32;
/// Each tour is this long, and starts somewhere new.
pub const ROUTE_SECONDS: usize = 20;
pub const ROUTE_FRAMES: usize = ROUTE_SECONDS * FRAME_RATE;
/// The step from one route's seed to the next: 2³² over the golden ratio, which spreads them out.
const SEED_STRIDE: u64 = 0x9e37_79b9;
/// One over the golden ratio. However many steps of this are taken round a circle, they are spread evenly.
const START_STRIDE: f64 = 0.618_033_988_749_895;

/// How many tours it takes to fill the minutes that are asked for.
pub fn count(play: &PlayOptions) -> usize {
    (60.0 * play.minutes / ROUTE_SECONDS as f32).ceil() as usize
}

/// In seconds.
pub fn time_of(frame: usize) -> f64 {
    frame as f64 / FRAME_RATE as f64
}

#[derive(Default)]
pub struct Route {
    pub rows: Vec<TrackRow>,
    /// The nodes that it passes.
    pub nodes: Vec<NodeIndex>,
    /// What the player is doing, to end a sentence.
    pub activity: String,
}

/// Makes routes. The same seed and index give the same route.
#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub stage: &'a Stage,
    pub ground: &'a Ground,
    pub character: Character,
    pub seed: u64,
    skipped: &'a [Style],
}

impl<'a> Planner<'a> {
    pub fn new(stage: &'a Stage, ground: &'a Ground, play: &'a PlayOptions) -> Self {
        Self {
            stage,
            ground,
            character: play.character,
            seed: play.seed,
            skipped: &play.skip,
        }
    }

    pub fn random(&self, index: usize) -> Rng {
        let first_seed = Rng::with_seed(self.seed).u64(..);
        Rng::with_seed(first_seed.wrapping_add(index as u64 * SEED_STRIDE))
    }

    /// The style whose turn it is.
    pub fn style_of(&self, index: usize) -> Style {
        let style = Style::ALL[index % Style::ALL.len()];
        if self.skipped.contains(&style) {
            Style::Roam
        } else {
            style
        }
    }

    /// With no `style`, the styles take turns.
    pub fn tour(self, index: usize, style: Option<Style>) -> Route {
        let mut random = self.random(index);
        let fraction = (Rng::with_seed(self.seed).f64() + index as f64 * START_STRIDE).fract();
        let block = self.ground.block_at(fraction as f32);
        let start = block.nodes[random.usize(..block.nodes.len())];
        let style = style.unwrap_or(self.style_of(index));
        self.route(start, None, style, ROUTE_FRAMES, &mut random)
    }

    /// A route that starts near a place, and keeps coming back to it.
    pub fn haunt(self, place: NodeIndex, style: Style, frames: usize, random: &mut Rng) -> Route {
        let start = match style {
            Style::Duel => place,
            _ => Search::new(self.ground, place, random.usize(NEARBY_NODES)).far_node(random),
        };
        self.route(start, Some(place), style, frames, random)
    }

    fn route(
        self,
        start: NodeIndex,
        place: Option<NodeIndex>,
        style: Style,
        frames: usize,
        random: &mut Rng,
    ) -> Route {
        let path = self.path_from(start, random);
        let activity = style.activity().into();
        if style == Style::Duel {
            let (rows, path) = duel::fight(self, path, frames, random);
            return Route {
                rows,
                nodes: path.nodes,
                activity,
            };
        }

        let mut runner = Runner {
            planner: self,
            path,
            style,
            frames,
            random,
        };
        match place {
            Some(place) => runner.haunt(place),
            None => runner.wander(),
        }
        let mut rows = runner.path.rows(frames);
        let nodes = runner.path.nodes;
        if style == Style::Drop {
            for row in &mut rows {
                row.grounded.get_or_insert(true);
            }
        }
        controls::face_along_path(&mut rows);
        controls::add_input(&mut rows, style, random);
        Route {
            rows,
            nodes,
            activity,
        }
    }

    fn path_from(&self, start: NodeIndex, random: &mut Rng) -> Path<'a> {
        Path::new(
            self.stage,
            self.character,
            start,
            self.ground.node(start).feet,
            random,
        )
    }
}
