//! Judges a camera a frame at a time, from what the game did and what the camera did.

use std::f64::consts::TAU;

use camera_kit::glam::DVec3;
use camera_kit::{TraceRow, TrackRow};

use super::fault::Fault;
use super::handling::Handling;
use super::mesh::Mesh;
use super::motion::{Motion, TimeSince, ViewState};
use super::totals::{Metric, Totals};
use super::visibility;

// The heights of the body's parts, as fractions of the subject's height.
const HEAD_HEIGHT: f64 = 1.65 / 1.8;
const CHEST_HEIGHT: f64 = 1.3 / 1.8;
const HIPS_HEIGHT: f64 = 0.5;

/// A pop is a change of the eye's velocity by more than this in one frame, in metres a second.
const POP_THRESHOLD: f64 = 15.0;
/// A jolt is a change of the turn rate by more than this in one frame, in radians a second.
const JOLT_THRESHOLD: f64 = TAU / 3.0;
/// Pops or jolts within this many seconds of each other count as one.
const EPISODE_SECONDS: f64 = 0.1;
/// The view is cramped if the eye is within this many metres of the head.
const CRAMPED_DISTANCE: f64 = 0.6;
/// Metres from the head within which framing isn't judged, because the body fills the view.
const MIN_FRAMING_DISTANCE: f64 = 1.5;
/// Seconds after a shake begins in which its strength is measured.
const SHAKE_MEASURED_SECONDS: f64 = 0.25;
/// Seconds after a shake begins in which jolts are excused, and handling isn't measured.
const SHAKE_SETTLE_SECONDS: f64 = 1.0;

/// What was found in one frame.
pub struct Finding {
    /// The worst first.
    pub faults: Vec<Fault>,
    /// Metres from the eye to the head.
    pub distance: f64,
}

pub struct Judge<'a> {
    mesh: &'a Mesh,
    pub totals: Totals,
    handling: Handling,
    previous: Option<ViewState>,
    since_shake: TimeSince,
    since_pop: TimeSince,
    since_jolt: TimeSince,
    /// Seconds for which the subject has been out of sight without a break.
    hidden_seconds: f64,
}

impl<'a> Judge<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        Self {
            mesh,
            totals: Totals::default(),
            handling: Handling::new(),
            previous: None,
            since_shake: TimeSince::NEVER,
            since_pop: TimeSince::NEVER,
            since_jolt: TimeSince::NEVER,
            hidden_seconds: 0.0,
        }
    }

    /// Judges the next frame. `request` is the camera that the row asks for or, where that is a
    /// stand-in for `follow` or `aim`, the one that it stands in for.
    pub fn frame(&mut self, row: &TrackRow, request: &str, view: &TraceRow) -> Finding {
        let dt = f64::from(row.dt);
        let body = Body::of(row);
        let cut_is_expected = row.event == "warp" || self.previous.is_none();

        let mut current = ViewState::at_rest(view, body.head);
        let previous = self.previous.unwrap_or(current);
        current.cut = view.cut || cut_is_expected;
        let motion = Motion::new(previous, current, dt);
        self.previous = Some(motion.current);

        let shake_begins = !row.event.is_empty() && row.event != "warp";
        self.since_shake.update(shake_begins, dt);
        if dt > 0.0 {
            self.totals.add(Metric::TimeStep, dt);
        }
        let faults = self.count_faults(view, &body, &motion, cut_is_expected);
        self.measure_feel(row, request, view, &body, &motion);
        Finding {
            faults,
            distance: motion.current.distance,
        }
    }

    /// Whether the frame is clear of cuts and shakes.
    fn is_steady(&self, motion: &Motion) -> bool {
        motion.is_continuous() && !self.since_shake.is_within(SHAKE_SETTLE_SECONDS)
    }

    /// Adds the frame's faults to the totals, and returns them.
    fn count_faults(
        &mut self,
        view: &TraceRow,
        body: &Body,
        motion: &Motion,
        cut_is_expected: bool,
    ) -> Vec<Fault> {
        let is_cut = motion.current.cut;
        let is_cramped = motion.current.distance < CRAMPED_DISTANCE;
        let is_hidden = !is_cramped && !body.is_visible(self.mesh, view);
        let clips = visibility::clips(self.mesh, view);
        let tunnels = !is_cut && self.mesh.blocks(motion.previous.eye, view.eye);

        let pops = motion.is_continuous() && motion.velocity_change() > POP_THRESHOLD;
        let jolts = self.is_steady(motion) && motion.turn_rate_change() > JOLT_THRESHOLD;
        let pop_begins = pops && !self.since_pop.is_within(EPISODE_SECONDS);
        let jolt_begins = jolts && !self.since_jolt.is_within(EPISODE_SECONDS);
        self.since_pop.update(pops, motion.dt);
        self.since_jolt.update(jolts, motion.dt);

        if is_hidden {
            self.hidden_seconds += motion.dt;
        } else {
            self.hidden_seconds = 0.0;
        }
        self.totals.add(Metric::HiddenSeconds, self.hidden_seconds);

        let mut faults = Vec::new();
        let mut count = |fault: Fault, metric: Metric, is_present: bool| {
            self.totals.add(metric, f64::from(is_present));
            if is_present {
                faults.push(fault);
            }
        };
        count(Fault::Clip, Metric::Clips, clips);
        count(Fault::Tunnel, Metric::Tunnels, tunnels);
        count(Fault::Cut, Metric::Cuts, is_cut && !cut_is_expected);
        count(Fault::Hidden, Metric::Hidden, is_hidden);
        count(Fault::Pop, Metric::Pops, pop_begins);
        count(Fault::Jolt, Metric::Jolts, jolt_begins);
        count(Fault::Cramped, Metric::Cramped, is_cramped);
        faults
    }

    /// Adds to the figures that are matters of degree: shake, handling and framing.
    fn measure_feel(
        &mut self,
        row: &TrackRow,
        request: &str,
        view: &TraceRow,
        body: &Body,
        motion: &Motion,
    ) {
        if self.since_shake.is_within(SHAKE_MEASURED_SECONDS) {
            let strength = motion.turn_rate_change().to_degrees();
            self.totals.add(Metric::Shake, strength);
        }

        let is_steady = self.is_steady(motion);
        self.handling.update(row, request);
        self.handling
            .measure(row, view, motion, is_steady, &mut self.totals);

        if self.handling.is_following() && motion.current.distance > MIN_FRAMING_DISTANCE {
            let off_centre = visibility::off_centre(view, body.chest).unwrap_or(f64::MAX);
            self.totals.add_off_centre(off_centre);
        }
    }
}

/// The points of the subject that a camera should keep in sight.
struct Body {
    head: DVec3,
    chest: DVec3,
    hips: DVec3,
}

impl Body {
    fn of(row: &TrackRow) -> Self {
        let at = |fraction: f64| row.feet.as_dvec3() + DVec3::Y * fraction * f64::from(row.height);
        Self {
            head: at(HEAD_HEIGHT),
            chest: at(CHEST_HEIGHT),
            hips: at(HIPS_HEIGHT),
        }
    }

    /// Whether any of the three can be seen.
    fn is_visible(&self, mesh: &Mesh, view: &TraceRow) -> bool {
        [self.head, self.chest, self.hips]
            .into_iter()
            .any(|point| visibility::is_visible(mesh, view, point))
    }
}
