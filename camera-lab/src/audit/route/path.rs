//! Where the character is in each frame, and the time on the level's clock.
//!
//! The character waits for a door that is in its way. A door that would crush it waits instead, as
//! the whole level's clock stops.

use camera_kit::TrackRow;
use camera_kit::glam::Vec3;
use fastrand::Rng;

use super::{FRAME_SECONDS, time_of};
use crate::audit::ground::NodeIndex;
use crate::audit::options::Character;
use crate::stage::Stage;

/// Frames over which the path is averaged, which rounds its corners and stairs as a character
/// controller would.
const SMOOTHING_FRAMES: usize = 11;
/// The level's clock starts at up to this many seconds.
const LATEST_START: f32 = 60.0;
/// How many starting times are tried, to find one at which no door is where the character stands.
const START_TRIES: usize = 500;

#[derive(Clone, Copy)]
struct Step {
    feet: Vec3,
    level_time: f32,
    is_airborne: bool,
}

pub struct Path<'a> {
    stage: &'a Stage,
    character: Character,
    /// It starts with a whole window of standing still, which is the first frame.
    steps: Vec<Step>,
    /// The nodes that it passes. The last is where the character is.
    pub nodes: Vec<NodeIndex>,
}

impl<'a> Path<'a> {
    pub fn new(
        stage: &'a Stage,
        character: Character,
        start: NodeIndex,
        feet: Vec3,
        random: &mut Rng,
    ) -> Self {
        let mut times = std::iter::repeat_with(|| LATEST_START * random.f32()).take(START_TRIES);
        let level_time = times.find(|&time| !character.is_touched(&stage.movers_at(time), feet));
        let step = Step {
            feet,
            level_time: level_time.unwrap_or(0.0),
            is_airborne: false,
        };
        Self {
            stage,
            character,
            steps: vec![step; SMOOTHING_FRAMES],
            nodes: vec![start],
        }
    }

    /// A second character's path, which starts at the same time on the level's clock.
    pub fn beside(&self, start: NodeIndex, feet: Vec3) -> Self {
        let step = Step {
            feet,
            ..self.last()
        };
        Self {
            steps: vec![step; SMOOTHING_FRAMES],
            nodes: vec![start],
            ..*self
        }
    }

    pub fn frames(&self) -> usize {
        self.steps.len() + 1 - SMOOTHING_FRAMES
    }

    pub fn here(&self) -> NodeIndex {
        self.nodes[self.nodes.len() - 1]
    }

    /// Where the feet are, before smoothing.
    pub fn feet(&self) -> Vec3 {
        self.last().feet
    }

    pub fn level_time(&self) -> f32 {
        self.last().level_time
    }

    /// Adds a frame, and returns whether the character got to `to` in it. If not, it has waited.
    pub fn step(&mut self, to: Vec3) -> bool {
        let now = self.level_time();
        let is_free =
            |feet: Vec3, time: f32| !self.character.is_touched(&self.stage.movers_at(time), feet);
        let next = now + FRAME_SECONDS;
        let choices = [(to, next), (to, now), (self.feet(), next)];
        let chosen = choices
            .into_iter()
            .find(|&(feet, time)| is_free(feet, time));
        let (feet, level_time) = chosen.unwrap_or((self.feet(), now));
        self.steps.push(Step {
            feet,
            level_time,
            is_airborne: false,
        });
        feet == to
    }

    /// Adds a frame in the air, where the character can't wait.
    pub fn fly(&mut self, feet: Vec3) {
        let level_time = self.level_time() + FRAME_SECONDS;
        self.steps.push(Step {
            feet,
            level_time,
            is_airborne: true,
        });
    }

    pub fn rest(&mut self, frames: usize) {
        for _ in 0..frames {
            self.step(self.feet());
        }
    }

    /// One frame, with hands off the controls.
    pub fn row(&self, frame: usize) -> TrackRow {
        let window = &self.steps[frame..frame + SMOOTHING_FRAMES];
        let middle = window[SMOOTHING_FRAMES / 2];
        // Offsets are averaged, and not positions, to stay smooth far from the origin.
        let offsets: Vec3 = window.iter().map(|step| step.feet - middle.feet).sum();
        let mut row = standing(
            frame,
            middle.feet + offsets / SMOOTHING_FRAMES as f32,
            self.character,
        );
        if !self.stage.movers.is_empty() {
            row.level_time = Some(middle.level_time);
        }
        if middle.is_airborne {
            row.grounded = Some(false);
        }
        row
    }

    /// The first so many frames, which it must have.
    pub fn rows(&self, frames: usize) -> Vec<TrackRow> {
        (0..frames).map(|frame| self.row(frame)).collect()
    }

    fn last(&self) -> Step {
        self.steps[self.steps.len() - 1]
    }
}

/// A frame with the character's feet here, and hands off the controls.
pub fn standing(frame: usize, feet: Vec3, character: Character) -> TrackRow {
    let time = time_of(frame);
    let dt = time - time_of(frame.saturating_sub(1));
    let mut row = TrackRow::new(time, dt as f32, feet);
    row.height = character.height;
    row.radius = character.radius;
    row
}
