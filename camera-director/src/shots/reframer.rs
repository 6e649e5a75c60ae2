//! Damps the turning and widening that keep others in frame.

use camera_core::glam::Vec2;
use camera_core::{Angles, Spring, ops, smoothstep};

use crate::solver::Reframing;

/// Seconds of damping while everyone is well inside the frame.
const CALM_TIME: f32 = 0.15;
/// Seconds of damping once someone is at its edge.
const URGENT_TIME: f32 = 0.05;
/// Radians by which the view trails when someone is at the edge. It is about the margin outside the safe area.
const EDGE_SHORTFALL: f32 = 0.08;
/// The radians that an edge of the view moves for each unit of the zoom's logarithm. It is `sin(fov) / 2`, at most.
const EDGE_PER_LOG_ZOOM: f32 = 0.5;
/// The least seconds in which the lens widens. Any quicker would look like a cut.
const WIDENING_TIME: f32 = 0.08;
/// Seconds in which it narrows again. That is never urgent, and a slow return keeps the lens from pumping.
const NARROWING_TIME: f32 = 0.6;

#[derive(Clone, Debug, Default)]
pub(super) struct Reframer {
    /// Yaw and pitch, in radians.
    turn: Spring<Vec2>,
    log_zoom: Spring<f32>,
    has_started: bool,
}

impl Reframer {
    /// The lens's magnification.
    pub(super) fn zoom(&self) -> f32 {
        ops::exp(self.log_zoom.value)
    }

    /// Advances toward `wanted`. The first frame is there at once. Returns the turn.
    pub(super) fn follow(&mut self, wanted: Reframing, dt: f32) -> Angles {
        let turn = Vec2::new(wanted.turn.yaw, wanted.turn.pitch);
        let log_zoom = ops::ln(wanted.zoom);
        if !self.has_started {
            self.turn = Spring::new(turn);
            self.log_zoom = Spring::new(log_zoom);
            self.has_started = true;
        }

        // Only turning further out is urgent. Whoever it turned for is in frame all the way back.
        let turn_to_go = (turn - self.turn.value)
            .dot(turn.normalize_or_zero())
            .max(0.0);
        let widening_to_go = (self.log_zoom.value - log_zoom).max(0.0);
        let shortfall = turn_to_go + EDGE_PER_LOG_ZOOM * widening_to_go;
        let urgency = smoothstep(0.0, EDGE_SHORTFALL, shortfall);
        let turn_time = CALM_TIME + (URGENT_TIME - CALM_TIME) * urgency;
        let zoom_time = if widening_to_go > 0.0 {
            turn_time.max(WIDENING_TIME)
        } else {
            NARROWING_TIME
        };

        let turn = self.turn.follow(turn, turn_time, dt);
        self.log_zoom.follow(log_zoom, zoom_time, dt);
        Angles::new(turn.x, turn.y)
    }

    /// Takes a `turn` that the player has decided, and lets the lens return to its own width.
    pub(super) fn yield_to(&mut self, turn: Angles, dt: f32) {
        self.turn = Spring::new(Vec2::new(turn.yaw, turn.pitch));
        self.follow(Reframing { turn, zoom: 1.0 }, dt);
    }
}
