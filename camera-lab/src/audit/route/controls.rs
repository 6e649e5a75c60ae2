//! What the simulated player does along a path: facing, steering, aiming and being shaken.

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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Style {
    /// Hands off the camera
    Roam,
    /// Turning it with the stick
    Steer,
    /// Steering, aiming and being shaken
    Fight,
}

impl Style {
    /// The style whose turn it is.
    pub fn of_route(index: usize) -> Self {
        match index % 3 {
            0 => Self::Roam,
            1 => Self::Steer,
            _ => Self::Fight,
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

/// Fills in the stick, the requests and the shakes.
pub fn add_input(rows: &mut [TrackRow], style: Style, random: &mut Rng) {
    if style == Style::Roam {
        return;
    }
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
fn happens(mean_seconds: f32, random: &mut Rng) -> bool {
    random.f32() * mean_seconds * (FRAME_RATE as f32) < 1.0
}

fn random_push(random: &mut Rng) -> Vec2 {
    let sideways = 2.0 * random.f32() - 1.0;
    let upward = PITCH_PUSH_SPAN * (random.f32() - 0.5);
    Vec2::new(sideways, upward)
}
