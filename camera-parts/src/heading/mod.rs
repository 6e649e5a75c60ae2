//! Parts that decide the angles that the eye is placed by, and how far off it keeps.

mod assist;
mod attitude;
mod authored;
mod behind;
mod course;
mod distance;
mod driving;
mod interest;
mod map_pan;
mod pitch_curves;
mod recentre;
mod steer;
mod window;

use camera_core::{Context, Mode, smoothstep};

pub use assist::assist;
pub use attitude::attitude;
pub use authored::{bearing, tilt};
pub use behind::behind;
pub use course::course;
pub use distance::{player_zoom, threats};
pub use driving::{reversing, road_pitch, swing_around};
pub use interest::interest;
pub use map_pan::map_pan;
pub use pitch_curves::pitch_curves;
pub use recentre::recentre;
pub use steer::{steer, steer_yaw};
pub use window::window;

/// Seconds over which a camera's own turning comes back, once its delay is over.
const RESUME_TIME: f32 = 0.5;
/// Seconds over which the rate of that turning changes, so that it never jolts the view.
const RATE_TIME: f32 = 0.15;
/// The same when the player takes over, who should not feel it.
const YIELD_TIME: f32 = 0.04;

/// How freely a camera may turn by itself: 0 in combat, with assists off, and until the player has
/// let go for `delay` seconds, and then rising to 1.
fn freedom_to_turn(cx: &Context, delay: f32) -> f32 {
    if !cx.steering.assists || cx.frame.mode != Mode::Traversal {
        return 0.0;
    }
    smoothstep(delay, delay + RESUME_TIME, cx.steering.idle)
}

/// Seconds over which the rate of such turning changes.
fn rate_time(freedom: f32) -> f32 {
    if freedom > 0.0 { RATE_TIME } else { YIELD_TIME }
}
