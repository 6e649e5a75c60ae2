//! Measures how a camera handles: how calmly it follows, obeys the stick and holds an aim.

use camera_kit::glam::{DVec2, DVec3, Vec2};
use camera_kit::{TraceRow, TrackRow};

use super::judge::Intent;
use super::motion::{Motion, TimeSince};
use super::totals::{Metric, Totals};

/// Seconds after another camera was requested until `follow` counts, to leave out the transition.
const FOLLOW_SETTLE_SECONDS: f64 = 0.5;
/// Seconds of `aim` with the stick at rest until the aim should be still.
const AIM_SETTLE_SECONDS: f64 = 1.0;
/// The fraction of its travel that the stick must be pushed for the response to be judged.
const MIN_STICK_PUSH: f64 = 0.2;
/// Radians a second of pitch that count as obeying the stick.
const MIN_PITCH_RATE: f64 = 0.1;

pub struct Handling {
    since_other_camera: TimeSince,
    since_unsettled_aim: TimeSince,
    /// Radians a second at full stick, if the stick steers the camera.
    yaw_rate: Option<f64>,
}

impl Handling {
    pub fn new() -> Self {
        Self {
            since_other_camera: TimeSince::NEVER,
            since_unsettled_aim: TimeSince::NEVER,
            yaw_rate: None,
        }
    }

    /// Takes note of what the player is doing. Call it once a frame, before [`Self::measure`].
    pub fn update(&mut self, row: &TrackRow, intent: Intent) {
        self.yaw_rate = intent.yaw_rate;
        let dt = f64::from(row.dt);
        let wants_follow = intent.camera.eq_ignore_ascii_case("follow");
        let holds_aim = intent.camera.eq_ignore_ascii_case("aim") && stick_is_at_rest(row);
        self.since_other_camera.update(!wants_follow, dt);
        self.since_unsettled_aim.update(!holds_aim, dt);
    }

    /// Whether `follow` has been requested for long enough to have settled.
    pub fn is_following(&self) -> bool {
        !self.since_other_camera.is_within(FOLLOW_SETTLE_SECONDS)
    }

    /// A frame `is_steady` if no cut, shake or flick disturbs it. Only the distance is measured in others.
    pub fn measure(
        &self,
        row: &TrackRow,
        view: &TraceRow,
        motion: &Motion,
        is_steady: bool,
        totals: &mut Totals,
    ) {
        if self.is_following() {
            totals.add(Metric::FollowDistance, motion.current.distance);
        }
        if !is_steady {
            return;
        }
        totals.add(Metric::Tremor, motion.turn_rate_change().to_degrees());
        totals.add(Metric::Roll, roll(view).abs().to_degrees());
        if let Some(yaw_rate) = self.yaw_rate {
            measure_stick_response(row.look.as_dvec2(), yaw_rate, motion, totals);
        }
        if self.is_following() {
            measure_following(row, motion, totals);
        }
        if !self.since_unsettled_aim.is_within(AIM_SETTLE_SECONDS) {
            let drift = motion.current.turn_rate.length();
            totals.add(Metric::AimDrift, drift.to_degrees());
            totals.add(Metric::AimDistance, motion.current.distance);
        }
    }
}

fn stick_is_at_rest(row: &TrackRow) -> bool {
    row.look == Vec2::ZERO && row.mouse == Vec2::ZERO
}

/// The horizon's tilt, in radians.
fn roll(view: &TraceRow) -> f64 {
    let right = view.rotation * DVec3::X;
    let up = view.rotation * DVec3::Y;
    right.y.atan2(up.y)
}

fn measure_following(row: &TrackRow, motion: &Motion, totals: &mut Totals) {
    let distance_change = motion.current.distance - motion.previous.distance;
    totals.add(Metric::Pumping, distance_change.abs() / motion.dt);

    let fov_change = motion.current.fov_y - motion.previous.fov_y;
    totals.add(Metric::Zooming, fov_change.abs() / motion.dt);

    if stick_is_at_rest(row) {
        totals.add(Metric::Wander, motion.rightward_rate().abs().to_degrees());
    }
}

fn measure_stick_response(stick: DVec2, yaw_rate: f64, motion: &Motion, totals: &mut Totals) {
    if stick.x.abs() > MIN_STICK_PUSH {
        let ratio = motion.rightward_rate() / (stick.x * yaw_rate);
        totals.add(Metric::StickError, (ratio - 1.0).abs());
    }
    if stick.y.abs() > MIN_STICK_PUSH && motion.dt > 0.0 {
        let obeyed = motion.upward_rate() * stick.y.signum() > MIN_PITCH_RATE;
        totals.add(Metric::PitchObeyed, f64::from(obeyed));
    }
}
