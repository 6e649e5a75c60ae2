//! What the simulated player does along a path: facing, steering, flicking, aiming and being shaken.

use std::f32::consts::TAU;
use std::ops::Range;

use camera_kit::glam::Vec2;
use camera_kit::{Horizon, TrackRow, wrap_angle};
use fastrand::Rng;

use super::FRAME_RATE;

/// The fastest that the character turns, in radians a second.
const TURN_RATE: f32 = 10.0;
/// The character faces where it will be this many frames later.
const LOOK_AHEAD_FRAMES: usize = 4;
/// Metres that it must move in those frames to turn. Any less gives no reliable direction.
const MIN_MOVEMENT: f32 = 0.01;

/// The fraction of its travel that a thumb moves the stick in a frame.
const THUMB_SPEED: f32 = 0.12;
/// The span of the stick's pushes up and down, about its centre. Sideways they span the full 2.
const PITCH_PUSH_SPAN: f32 = 0.7;
/// Mean seconds until the stick is next pushed or let go.
const STICK_INTERVAL: f32 = 1.3;
/// Mean seconds until aiming next starts or stops.
const AIM_INTERVAL: f32 = 2.0;
/// Mean seconds between shakes.
const SHAKE_INTERVAL: f32 = 5.0;

/// Degrees that a flick of the mouse turns the view, and the frames that it takes.
const FLICK_DEGREES: Range<f32> = 60.0..180.0;
const FLICK_FRAMES: Range<usize> = 7..15;
/// Frames from one flick to the next.
const FRAMES_BETWEEN_FLICKS: Range<usize> = FRAME_RATE..4 * FRAME_RATE;
/// Degrees for each count of the mouse, in the default rig.
const MOUSE_SENSITIVITY: f32 = 0.12;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Style {
    /// Hands off the camera
    Roam,
    /// Turning it with the stick
    Steer,
    /// Steering, aiming and being shaken
    Fight,
    /// Flicking it round with the mouse
    Flick,
    /// Dashing along the straight stretches
    Dash,
    /// Leaping from ledges
    Drop,
    /// Circling a rival, locked on
    Duel,
}

impl Style {
    pub const ALL: [Self; 7] = [
        Self::Roam,
        Self::Steer,
        Self::Fight,
        Self::Flick,
        Self::Dash,
        Self::Drop,
        Self::Duel,
    ];

    /// What the player is doing, to end a sentence.
    pub fn activity(self) -> &'static str {
        match self {
            Self::Roam => "running with hands off the camera",
            Self::Steer => "running and steering with the stick",
            Self::Fight => "running, steering and aiming",
            Self::Flick => "running and flicking the mouse",
            Self::Dash => "running and dashing",
            Self::Drop => "running and leaping from ledges",
            Self::Duel => "in a duel",
        }
    }
}

/// Turns the character toward where it is going.
pub fn face_along_path(rows: &mut [TrackRow]) {
    let max_turn = TURN_RATE / FRAME_RATE as f32;
    let mut yaw = heading_at(rows, 0).unwrap_or(0.0);
    for frame in 0..rows.len() {
        let turn = match heading_at(rows, frame) {
            Some(heading) => wrap_angle(heading - yaw).clamp(-max_turn, max_turn),
            None => 0.0,
        };
        yaw = wrap_angle(yaw + turn);
        rows[frame].facing = yaw;
    }
}

/// The yaw in which the character is moving, or `None` if it is standing still.
fn heading_at(rows: &[TrackRow], frame: usize) -> Option<f32> {
    let ahead = (frame + LOOK_AHEAD_FRAMES).min(rows.len() - 1);
    let movement = (rows[ahead].feet - rows[frame].feet).with_y(0.0);
    (movement.length() > MIN_MOVEMENT).then(|| Horizon::default().angles_toward(movement).yaw)
}

/// Fills in the stick, the mouse, the requests and the shakes.
pub fn add_input(rows: &mut [TrackRow], style: Style, random: &mut Rng) {
    match style {
        Style::Steer | Style::Fight => add_steering(rows, style, random),
        Style::Flick => add_flicks(rows, random),
        Style::Roam | Style::Dash | Style::Drop | Style::Duel => {}
    }
}

fn add_flicks(rows: &mut [TrackRow], random: &mut Rng) {
    let mut start = random.usize(FRAMES_BETWEEN_FLICKS);
    while start < rows.len() {
        let frames = random.usize(FLICK_FRAMES);
        let side = if random.bool() { 1.0 } else { -1.0 };
        let counts = side * within(FLICK_DEGREES, random) / MOUSE_SENSITIVITY;
        for (frame, row) in rows[start..].iter_mut().take(frames).enumerate() {
            // The hand speeds up and slows down. Over the flick, 1 - cos has a mean of 1.
            let phase = TAU * (frame as f32 + 0.5) / frames as f32;
            row.mouse.x = counts * (1.0 - phase.cos()) / frames as f32;
        }
        start += random.usize(FRAMES_BETWEEN_FLICKS);
    }
}

/// A random number in a range.
pub fn within(range: Range<f32>, random: &mut Rng) -> f32 {
    range.start + (range.end - range.start) * random.f32()
}

fn add_steering(rows: &mut [TrackRow], style: Style, random: &mut Rng) {
    let mut stick = Vec2::ZERO;
    let mut stick_goal = Vec2::ZERO;
    let mut is_aiming = false;
    for row in rows {
        // Every draw is made whether or not it is used, so both styles steer alike from one seed.
        let moves_stick = happens(STICK_INTERVAL, random);
        let toggles_aim = happens(AIM_INTERVAL, random);
        let shakes = happens(SHAKE_INTERVAL, random);
        if moves_stick {
            let push = random_push(random);
            let is_at_rest = stick_goal == Vec2::ZERO;
            stick_goal = if is_at_rest { push } else { Vec2::ZERO };
        }
        stick = stick.move_towards(stick_goal, THUMB_SPEED);
        row.look = stick;

        if style == Style::Fight {
            if toggles_aim {
                is_aiming = !is_aiming;
            }
            if is_aiming {
                row.request = "aim".into();
            }
            if shakes {
                row.event = "shake".into();
            }
        }
    }
}

/// Whether something that happens every `mean_seconds`, on average, happens in this frame.
pub fn happens(mean_seconds: f32, random: &mut Rng) -> bool {
    random.f32() * mean_seconds * (FRAME_RATE as f32) < 1.0
}

fn random_push(random: &mut Rng) -> Vec2 {
    let sideways = 2.0 * random.f32() - 1.0;
    let upward = PITCH_PUSH_SPAN * (random.f32() - 0.5);
    Vec2::new(sideways, upward)
}
