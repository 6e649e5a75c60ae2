use camera_core::{CameraType, Error};
use camera_parts::{
    arm, axis_lock, bearing, confine_picture, orthographic, pixel_snap, subject, tilt, unguarded,
    window,
};

pub(crate) fn follow_2d() -> Result<CameraType, Error> {
    let doc = "Orthographic, in the XY plane: a dead zone by side, look-ahead and settling on landing, with the picture kept inside a polygon.";
    let distance_doc = "How far back the eye is. Anything further toward the viewer is cut away.";
    let parts = [
        subject(),
        axis_lock(),
        bearing(),
        tilt(),
        window(),
        arm(),
        unguarded(),
        orthographic(),
        confine_picture(),
        pixel_snap(),
    ];
    CameraType::from_parts("follow_2d", doc, parts)?
        .giving_way()
        .with_default("target_height", 0.9)?
        .with_default("pitch", 0.0)?
        .with_default("size", 12.0)?
        // In a 2D game the designer sets the scale.
        .with_default("min_zoom", 1.0)?
        .with_default("max_zoom", 1.0)?
        .redeclare("distance", |setting| {
            setting.with_doc(distance_doc).with_default(10.0)
        })
}
