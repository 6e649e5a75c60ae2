//! Judges a camera a frame at a time, from what the game did and what the camera did.

use std::f64::consts::{PI, TAU};

use camera_kit::glam::Vec2;
use camera_kit::{TraceRow, TrackRow};

use super::body::{Body, usual_height};
use super::fault::Fault;
use super::handling::Handling;
use super::held_stick::HeldStick;
use super::motion::{Motion, TimeSince, ViewState};
use super::totals::{Metric, Totals};
use super::visibility;
use crate::stage::Moment;

/// A pop is a change of the eye's velocity by more than this in one frame, in metres a second.
const POP_THRESHOLD: f64 = 15.0;
/// A jolt is a change of the turn rate by more than this in one frame, in radians a second.
const JOLT_THRESHOLD: f64 = TAU / 3.0;
/// A whip is a turn faster than this that the player didn't ask for, in degrees a second.
pub const WHIP_THRESHOLD: f64 = 360.0;
/// A character that turns by more degrees than this under a held stick is heading back the way it came.
pub const TURNED_THRESHOLD: f64 = 90.0;
/// Faults of one kind within this many seconds of each other count as one.
const EPISODE_SECONDS: f64 = 0.1;
/// The view is cramped if the eye is within this many metres of the head of a subject of the usual height.
const CRAMPED_DISTANCE: f64 = 0.6;
/// Metres from the head within which framing isn't judged, because the body fills the view.
const MIN_FRAMING_DISTANCE: f64 = 1.5;
/// Seconds after a shake begins in which its strength is measured.
const SHAKE_MEASURED_SECONDS: f64 = 0.25;
/// Seconds after a shake begins in which jolts are excused, and handling isn't measured.
const SHAKE_SETTLE_SECONDS: f64 = 1.0;
/// Seconds after the mouse last moved in which an abrupt move is the player's own.
const FLICK_SETTLE_SECONDS: f64 = 0.2;

/// What the game means the camera to be doing in a frame.
#[derive(Clone, Copy)]
pub struct Intent<'a> {
    /// The camera on top or, where that is a stand-in for `follow` or `aim`, the one that it stands in for.
    pub camera: &'a str,
    /// Radians a second at full stick. `None` if the stick doesn't steer this camera.
    pub yaw_rate: Option<f64>,
    /// A cut in this frame would be a teleport's or a designer's.
    pub may_cut: bool,
}

impl<'a> Intent<'a> {
    /// What a track alone says, with a stick that turns 180°/s.
    pub fn of(row: &'a TrackRow) -> Self {
        Self {
            camera: &row.request,
            yaw_rate: Some(PI),
            may_cut: false,
        }
    }
}

/// What was found in one frame.
pub struct Finding {
    /// The worst first.
    pub faults: Vec<Fault>,
    /// Metres from the eye to the head.
    pub distance: f64,
}

pub struct Judge<'a> {
    pub totals: Totals,
    handling: Handling,
    held_stick: HeldStick,
    previous: Option<(Moment<'a>, ViewState)>,
    since_shake: TimeSince,
    since_flick: TimeSince,
    since_pop: TimeSince,
    since_jolt: TimeSince,
    since_turned: TimeSince,
    /// Seconds for which the subject has been out of sight without a break.
    hidden_seconds: f64,
}

/// All that is known of one frame.
struct Frame<'a> {
    level: &'a Moment<'a>,
    row: &'a TrackRow,
    intent: Intent<'a>,
    view: &'a TraceRow,
    body: Body,
    motion: Motion,
}

impl<'a> Judge<'a> {
    pub fn new() -> Self {
        Self {
            totals: Totals::default(),
            handling: Handling::new(),
            held_stick: HeldStick::default(),
            previous: None,
            since_shake: TimeSince::NEVER,
            since_flick: TimeSince::NEVER,
            since_pop: TimeSince::NEVER,
            since_jolt: TimeSince::NEVER,
            since_turned: TimeSince::NEVER,
            hidden_seconds: 0.0,
        }
    }

    /// Judges the next frame.
    pub fn frame(
        &mut self,
        level: Moment<'a>,
        row: &TrackRow,
        intent: Intent,
        view: &TraceRow,
    ) -> Finding {
        let dt = f64::from(row.dt);
        let body = Body::of_player(row);
        let is_teleport = row.event == "warp" || self.previous.is_none();
        let mut current = ViewState::at_rest(view, body.head);
        let (earlier_level, previous) = self
            .previous
            .take()
            .unwrap_or_else(|| (level.clone(), current));
        current.cut = view.cut || is_teleport;
        let frame = Frame {
            level: &level,
            row,
            intent,
            view,
            body,
            motion: Motion::new(previous, current, dt),
        };

        let shake_begins = !row.event.is_empty() && row.event != "warp";
        self.since_shake.update(shake_begins, dt);
        self.since_flick.update(row.mouse != Vec2::ZERO, dt);
        if dt > 0.0 {
            self.totals.add(Metric::TimeStep, dt);
        }

        let mut faults = Vec::new();
        let clips = visibility::clips(&level, view);
        let tunnels = !current.cut && level.is_crossed(&earlier_level, previous.eye, view.eye);
        let cuts = view.cut && !is_teleport && !intent.may_cut;
        faults.extend(self.count(Fault::Clip, Metric::Clips, clips));
        faults.extend(self.count(Fault::Tunnel, Metric::Tunnels, tunnels));
        faults.extend(self.count(Fault::Cut, Metric::Cuts, cuts));
        self.judge_sight(&frame, &mut faults);
        self.judge_motion(&frame, &mut faults);
        self.measure_feel(&frame);
        faults.sort();

        let current = frame.motion.current;
        self.previous = Some((level, current));
        Finding {
            faults,
            distance: current.distance,
        }
    }

    /// Adds a frame with or without the fault to the totals, and returns the fault if it is there.
    fn count(&mut self, fault: Fault, metric: Metric, is_present: bool) -> Option<Fault> {
        self.totals.add(metric, f64::from(is_present));
        is_present.then_some(fault)
    }

    fn is_flicked(&self) -> bool {
        self.since_flick.is_within(FLICK_SETTLE_SECONDS)
    }

    /// Whether the frame is clear of cuts, shakes and flicks.
    fn is_steady(&self, motion: &Motion) -> bool {
        motion.is_continuous()
            && !self.since_shake.is_within(SHAKE_SETTLE_SECONDS)
            && !self.is_flicked()
    }

    /// Judges who can be seen.
    fn judge_sight(&mut self, frame: &Frame, faults: &mut Vec<Fault>) {
        let Frame {
            level, view, body, ..
        } = frame;
        let size = f64::from(frame.row.height / usual_height());
        let is_cramped = frame.motion.current.distance < CRAMPED_DISTANCE * size;
        let is_hidden = !is_cramped && !body.is_visible(level, view);
        faults.extend(self.count(Fault::Cramped, Metric::Cramped, is_cramped));
        faults.extend(self.count(Fault::Hidden, Metric::Hidden, is_hidden));

        if is_hidden {
            self.hidden_seconds += frame.motion.dt;
        } else {
            self.hidden_seconds = 0.0;
        }
        self.totals.add(Metric::HiddenSeconds, self.hidden_seconds);

        if let Some(rival) = Body::of_rival(frame.row) {
            let player_sees_rival = !level.blocks(body.head, rival.chest);
            let is_lost = player_sees_rival && !rival.is_visible(level, view);
            faults.extend(self.count(Fault::RivalHidden, Metric::RivalHidden, is_lost));
        }
    }

    /// Judges how the view moves, and how that turns the character.
    fn judge_motion(&mut self, frame: &Frame, faults: &mut Vec<Fault>) {
        let motion = &frame.motion;
        let is_steady = self.is_steady(motion);
        let pops = motion.is_continuous()
            && !self.is_flicked()
            && motion.velocity_change() > POP_THRESHOLD;
        let pop_begins = begins(&mut self.since_pop, pops, motion.dt);
        faults.extend(self.count(Fault::Pop, Metric::Pops, pop_begins));

        let jolts = is_steady && motion.turn_rate_change() > JOLT_THRESHOLD;
        let jolt_begins = begins(&mut self.since_jolt, jolts, motion.dt);
        faults.extend(self.count(Fault::Jolt, Metric::Jolts, jolt_begins));

        if is_steady && motion.dt > 0.0 {
            let asked = f64::from(frame.row.look.length()) * frame.intent.yaw_rate.unwrap_or(0.0);
            let unasked = (motion.turn_speed() - asked).to_degrees();
            self.totals.add(Metric::Whip, unasked);
            faults.extend((unasked > WHIP_THRESHOLD).then_some(Fault::Whip));
        }
        if let Some(turned) = self.held_stick.update(frame.row) {
            self.totals.add(Metric::Turned, turned);
            let turn_begins = begins(&mut self.since_turned, turned > TURNED_THRESHOLD, motion.dt);
            faults.extend(turn_begins.then_some(Fault::Turned));
        }
    }

    /// Adds to the figures that are matters of degree: shake, handling and framing.
    fn measure_feel(&mut self, frame: &Frame) {
        let Frame {
            row, view, motion, ..
        } = frame;
        if self.since_shake.is_within(SHAKE_MEASURED_SECONDS) {
            let strength = motion.turn_rate_change().to_degrees();
            self.totals.add(Metric::Shake, strength);
        }

        let is_steady = self.is_steady(motion);
        self.handling.update(row, frame.intent);
        self.handling
            .measure(row, view, motion, is_steady, &mut self.totals);

        if self.handling.is_following() && motion.current.distance > MIN_FRAMING_DISTANCE {
            let off_centre = visibility::off_centre(view, frame.body.chest).unwrap_or(f64::MAX);
            self.totals.add_off_centre(off_centre);
        }
    }
}

/// Takes note of whether a fault is present, and returns whether that begins an episode of it.
fn begins(since_last: &mut TimeSince, is_present: bool, dt: f64) -> bool {
    let is_new = is_present && !since_last.is_within(EPISODE_SECONDS);
    since_last.update(is_present, dt);
    is_new
}
