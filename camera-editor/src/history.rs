//! The last few seconds of play, and which frame of them the designer is looking at.

use std::collections::VecDeque;

use camera_kit::{DebugShapes, Frame, Layer, Manager, Name, RenderCamera, Role, Screen};

/// Seconds of real time that are kept.
pub(crate) const KEPT_SECONDS: f32 = 10.0;
/// Bounds the memory for a game that runs very fast, or is paused.
const MAX_SNAPSHOTS: usize = 2400;
/// Seconds by which the Step button advances a paused game: one frame at 60 Hz.
const STEP_SECONDS: f32 = 1.0 / 60.0;

/// One recorded frame.
#[derive(Debug)]
pub(crate) struct Snapshot {
    /// Seconds of real time since recording began.
    real_time: f64,
    /// Seconds of game time since recording began.
    game_time: f64,
    /// The view that was drawn, which may be a debug camera's.
    pub view: RenderCamera,
    /// The game's own view, under any debug camera.
    pub picture: RenderCamera,
    pub layers: Vec<Layer>,
    pub zones: Vec<Name>,
    pub shapes: DebugShapes,
    /// Metres that the guard moved the eye.
    pub guard_correction: f32,
    /// Metres from the eye to the player's head.
    pub distance: f32,
    /// The eye's speed in metres a second, or 0 across a cut.
    pub speed: f32,
}

impl Snapshot {
    fn new(
        cameras: &Manager,
        frame: &Frame,
        picture: RenderCamera,
        previous: Option<&Self>,
    ) -> Self {
        let eye = picture.pose.position;
        let distance = match frame.subjects_in(Role::Player).next() {
            Some(player) => eye.distance(player.head_or_default(frame.up.normalize_or_zero())),
            None => 0.0,
        };
        let speed = match previous {
            Some(previous) if !picture.cut => {
                previous.picture.pose.position.distance(eye) / frame.real_dt
            }
            _ => 0.0,
        };
        let previous_real_time = previous.map_or(0.0, |previous| previous.real_time);
        let previous_game_time = previous.map_or(0.0, |previous| previous.game_time);
        Self {
            real_time: previous_real_time + f64::from(frame.real_dt),
            game_time: previous_game_time + f64::from(frame.dt),
            view: *cameras.view(),
            picture,
            layers: cameras.layers().collect(),
            zones: cameras.zones_in_effect().collect(),
            shapes: cameras.debug_shapes().clone(),
            guard_correction: cameras
                .guarded()
                .map_or(0.0, |guarded| guarded.moved.length()),
            distance,
            speed,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct History {
    /// Newest first.
    pub snapshots: VecDeque<Snapshot>,
    pub paused: bool,
    /// The index of the snapshot on show.
    frames_back: usize,
    /// The paused game is to run for one frame.
    step_pending: bool,
}

impl History {
    pub(crate) fn time_step(&mut self, elapsed: f32) -> Option<f32> {
        if !self.paused {
            Some(elapsed)
        } else if self.step_pending {
            self.step_pending = false;
            Some(STEP_SECONDS)
        } else {
            None
        }
    }

    pub(crate) fn record(&mut self, cameras: &Manager, frame: &Frame) {
        let is_running = frame.real_dt > 0.0 && (frame.dt > 0.0 || !self.paused);
        let times_are_finite = (frame.real_dt + frame.dt).is_finite();
        if !is_running || !times_are_finite {
            return;
        }
        let Some(picture) = cameras.picture() else {
            return;
        };
        let snapshot = Snapshot::new(cameras, frame, picture, self.snapshots.front());
        let now = snapshot.real_time;
        self.snapshots.push_front(snapshot);

        let recent = self
            .snapshots
            .partition_point(|snapshot| now - snapshot.real_time <= f64::from(KEPT_SECONDS));
        self.snapshots.truncate(recent.min(MAX_SNAPSHOTS));
        self.frames_back = 0;
    }

    pub(crate) fn shown(&self) -> Option<&Snapshot> {
        self.snapshots.get(self.frames_back)
    }

    /// Seconds of real time from a snapshot to the newest.
    pub(crate) fn age(&self, snapshot: &Snapshot) -> f32 {
        self.snapshots
            .front()
            .map_or(0.0, |newest| (newest.real_time - snapshot.real_time) as f32)
    }

    /// Seconds of game time from the snapshot on show to the newest. It is above 0 for any older
    /// snapshot, even if the game's clock stood still.
    pub(crate) fn seconds_ago(&self) -> f32 {
        if self.frames_back == 0 {
            return 0.0;
        }
        let Some(shown) = self.shown() else {
            return 0.0;
        };
        let newest = &self.snapshots[0];
        let seconds = (newest.game_time - shown.game_time) as f32;
        seconds.max(f32::EPSILON)
    }

    pub(crate) fn play(&mut self) {
        self.paused = false;
        self.frames_back = 0;
    }

    /// Shows the next recorded frame or, from the newest, runs the game for one frame.
    pub(crate) fn step(&mut self) {
        self.paused = true;
        self.step_pending = self.frames_back == 0;
        self.frames_back = self.frames_back.saturating_sub(1);
    }

    pub(crate) fn step_back(&mut self) {
        self.pause_at(self.frames_back + 1);
    }

    /// `age` is in seconds of real time.
    pub(crate) fn scrub_to(&mut self, age: f32) {
        let frames_back = self
            .snapshots
            .partition_point(|snapshot| self.age(snapshot) < age);
        self.pause_at(frames_back);
    }

    fn pause_at(&mut self, frames_back: usize) {
        let oldest = self.snapshots.len().saturating_sub(1);
        self.paused = true;
        self.frames_back = frames_back.min(oldest);
    }
}
