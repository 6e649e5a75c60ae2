//! The cameras for platformers, vehicles, first person, strategy, groups, replays and lock-on.

mod action;
mod group;
mod lock_on;
mod overhead;
mod platformer;
mod replay;
mod vehicles;

use camera_kit::RenderCamera;
use camera_kit::glam::{Quat, Vec3};

use crate::support::*;

/// Plays with the player at this velocity, which it keeps afterwards.
fn go(play: &mut Play, velocity: [f32; 3], seconds: f32) -> RenderCamera {
    play.velocity = velocity.into();
    play.run(seconds)
}

/// Runs anticlockwise round a circle at 15 m/s, calling `each` before every frame.
fn circle(play: &mut Play, seconds: f32, mut each: impl FnMut(&mut Play)) {
    const RADIANS_PER_SECOND: f32 = 0.7;

    play.velocity = Vec3::NEG_Z * 15.0;
    play.run_with(seconds, |play| {
        play.velocity = Quat::from_rotation_y(RADIANS_PER_SECOND / HZ) * play.velocity;
        play.player.facing = play.velocity;
        each(play);
    });
}
