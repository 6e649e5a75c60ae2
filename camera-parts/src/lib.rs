//! The stock parts that cameras are made of.
//!
//! Each function here gives one [`PartType`](camera_core::parts::PartType), and a list of them is a
//! camera type. They use only the public API, so a game's own parts can do whatever these do.
//!
//! ```
//! use camera_core::CameraType;
//! use camera_parts::{arm, boom, lag, steer, subject};
//!
//! let hero = CameraType::list_of([subject(), lag(), steer(), arm(), boom()])?;
//! assert_eq!(hero.settings().get("distance")?, &4.0.into());
//! # Ok::<(), camera_core::Error>(())
//! ```

mod aim;
mod body;
mod collide;
mod heading;
mod lens;
mod target;
pub mod tools;

use camera_core::{Error, Registry};

pub use aim::{along_rail, composer, keep_in_frame, look_around};
pub use body::{
    arm, best_view, clip, eyes, fit_group, free_flight, inspect, leash, mix, mount, placed, rail,
    shoulder,
};
pub use collide::{boom, confine, rise, unguarded, vantage};
pub use heading::{
    assist, attitude, bearing, behind, course, interest, map_pan, pitch_curves, player_zoom,
    recentre, reversing, road_pitch, steer, steer_yaw, swing_around, threats, tilt, window,
};
pub use lens::{
    confine_picture, dolly_zoom, hand_lens, lens_shift, orthographic, pixel_snap, roll, speed_fov,
    zoom_to_size,
};
pub use target::{anchor, axis_lag, axis_lock, group, lag, pair, point, subject};

/// Adds every stock part, so that rig files can name them. It fails only if one of their names is
/// taken.
pub fn register(registry: &mut Registry) -> Result<(), Error> {
    let target = [
        subject, point, anchor, pair, group, lag, axis_lag, axis_lock,
    ];
    let heading = [
        steer,
        steer_yaw,
        bearing,
        tilt,
        behind,
        course,
        road_pitch,
        reversing,
        swing_around,
        attitude,
        assist,
        recentre,
        interest,
        player_zoom,
        pitch_curves,
        threats,
        window,
        map_pan,
    ];
    let body = [
        arm,
        shoulder,
        leash,
        fit_group,
        placed,
        rail,
        clip,
        eyes,
        mount,
        free_flight,
        inspect,
        mix,
        best_view,
    ];
    let collide = [rise, vantage, confine, boom, unguarded];
    let aim = [composer, keep_in_frame, along_rail, look_around];
    let lens = [
        speed_fov,
        zoom_to_size,
        dolly_zoom,
        orthographic,
        lens_shift,
        roll,
        hand_lens,
        confine_picture,
        pixel_snap,
    ];
    for part in [&target[..], &heading, &body, &collide, &aim, &lens].concat() {
        registry.register_part(part())?;
    }
    Ok(())
}
