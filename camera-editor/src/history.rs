//! The last few seconds, and where in them the designer is.

use std::collections::VecDeque;

use camera_kit::{DebugShapes, Frame, Layer, Manager, Name, RenderCamera, Role, Screen};

/// Seconds that are kept.
pub(crate) const SPAN: f32 = 10.0;
/// A bound for a game that runs very fast, or is paused.
const MOST_FRAMES: usize = 2400;
const STEP: f32 = 1.0 / 60.0;

/// One frame, as it was.
#[derive(Debug)]
pub(crate) struct Moment {
    /// Seconds of real time and of game time.
    pub clock: f64,
    time: f64,
    pub view: RenderCamera,
    /// The game's own view, under any debug camera.
    pub picture: RenderCamera,
    pub layers: Vec<Layer>,
    pub zones: Vec<Name>,
    pub shapes: DebugShapes,
    /// Metres that the guard moved the eye.
    pub guarded: f32,
    /// Metres from the eye to the player's head, and the eye's metres a second.
    pub distance: f32,
    pub speed: f32,
}

#[derive(Debug, Default)]
pub(crate) struct History {
    /// Newest first.
    pub moments: VecDeque<Moment>,
    pub paused: bool,
    /// The index of the moment on show.
    back: usize,
    stepping: bool,
}

impl History {
    pub(crate) fn time_step(&mut self, elapsed: f32) -> Option<f32> {
        if self.paused {
            std::mem::take(&mut self.stepping).then_some(STEP)
        } else {
            Some(elapsed)
        }
    }

    pub(crate) fn record(&mut self, cameras: &Manager, frame: &Frame) {
        let runs = frame.real_dt > 0.0 && (frame.dt > 0.0 || !self.paused);
        let Some(picture) = cameras
            .picture()
            .filter(|_| runs && (frame.real_dt + frame.dt).is_finite())
        else {
            return;
        };
        let (eye, last) = (picture.pose.position, self.moments.front());
        let player = frame.subjects_in(Role::Player).next();
        let clock = last.map_or(0.0, |last| last.clock) + f64::from(frame.real_dt);
        self.moments.push_front(Moment {
            clock,
            time: last.map_or(0.0, |last| last.time) + f64::from(frame.dt),
            view: *cameras.view(),
            picture,
            layers: cameras.layers().collect(),
            zones: cameras.zones_in_effect().collect(),
            shapes: cameras.debug_shapes().clone(),
            guarded: cameras
                .guarded()
                .map_or(0.0, |guarded| guarded.moved.length()),
            distance: player.map_or(0.0, |player| {
                eye.distance(player.head_or_default(frame.up.normalize_or_zero()))
            }),
            speed: last.filter(|_| !picture.cut).map_or(0.0, |last| {
                last.picture.pose.position.distance(eye) / frame.real_dt
            }),
        });
        let kept = self
            .moments
            .partition_point(|moment| clock - moment.clock <= f64::from(SPAN));
        self.moments.truncate(kept.min(MOST_FRAMES));
        self.back = 0;
    }

    pub(crate) fn shown(&self) -> Option<&Moment> {
        self.moments.get(self.back)
    }

    /// Seconds of real time from a moment to the newest.
    pub(crate) fn age(&self, moment: &Moment) -> f32 {
        self.moments
            .front()
            .map_or(0.0, |newest| (newest.clock - moment.clock) as f32)
    }

    pub(crate) fn seconds_ago(&self) -> f32 {
        let ends = self
            .moments
            .front()
            .zip(self.shown())
            .filter(|_| self.back > 0);
        ends.map_or(0.0, |(newest, shown)| {
            ((newest.time - shown.time) as f32).max(f32::EPSILON)
        })
    }

    pub(crate) fn play(&mut self) {
        (self.paused, self.back) = (false, 0);
    }

    /// On through what was recorded, and from its end, by running the game for one frame.
    pub(crate) fn step(&mut self) {
        (self.paused, self.stepping, self.back) =
            (true, self.back == 0, self.back.saturating_sub(1));
    }

    pub(crate) fn step_back(&mut self) {
        self.go_to(self.back + 1);
    }

    pub(crate) fn scrub_to(&mut self, age: f32) {
        self.go_to(
            self.moments
                .partition_point(|moment| self.age(moment) < age),
        );
    }

    fn go_to(&mut self, back: usize) {
        (self.paused, self.back) = (true, back.min(self.moments.len().saturating_sub(1)));
    }
}
