//! The camera that a third-person game spends most of its time in.

use camera_core::parts::PartType;
use camera_core::{CameraType, Curve, Error, Unit};
use camera_parts::{
    arm, assist, boom, lag, pitch_curves, player_zoom, recentre, steer, subject, threats, unguarded,
};

pub(crate) fn follow() -> Result<CameraType, Error> {
    let doc =
        "Orbits the subject, keeps clear of walls, and in traversal turns by itself to follow.";
    following("follow", doc, boom())?.with_default("sidestep", 20.0)
}

pub(crate) fn no_clip() -> Result<CameraType, Error> {
    following(
        "no_clip",
        "`follow` with all collision off, for debugging.",
        unguarded(),
    )
}

fn following(
    name: &'static str,
    doc: &'static str,
    collision: PartType,
) -> Result<CameraType, Error> {
    let parts = [
        subject(),
        lag(),
        steer(),
        assist(),
        recentre(),
        player_zoom(),
        pitch_curves(),
        threats(),
        arm(),
        collision,
    ];
    // The spline gives the target its whole height.
    let target_spline = Curve::new(&[[-70.0, 0.8], [-15.0, 0.86], [50.0, 0.95]])?;
    CameraType::from_parts(name, doc, parts)?
        .redeclare("distance", |setting| {
            setting.with_range(Unit::Metres, 0.1..=200.0)
        })?
        .with_default("target_height", 0.0)?
        .with_default("target_spline", target_spline)?
        .with_default("threat_pull_back", 0.0)
}
