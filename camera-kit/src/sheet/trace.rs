use std::path::Path;

use camera_core::RenderCamera;
use camera_core::glam::{DQuat, DVec3};

use super::{LATEST, Sheet};
use crate::FileError;

const COLUMNS: [&str; 13] = [
    "t", "x", "y", "z", "qx", "qy", "qz", "qw", "fov_y", "aspect", "near", "cut", "camera",
];

/// What a camera of any engine did, read from a CSV file a frame at a time.
pub struct Trace(Sheet);

/// One frame of a [`Trace`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceRow {
    /// Seconds.
    pub time: f64,
    /// Metres.
    pub eye: DVec3,
    /// Turns -Z to the view direction.
    pub rotation: DQuat,
    /// Degrees; 0 when orthographic.
    pub fov_y: f64,
    /// Width over height.
    pub aspect: f64,
    /// Metres to the near plane.
    pub near: f64,
    /// The view jumped in this frame.
    pub cut: bool,
}

impl TraceRow {
    /// A view at a time.
    pub fn new(time: f64, view: &RenderCamera) -> Self {
        // Rounded, so that the 60° of a rig file isn't 60.000004° here.
        let fov_y = (f64::from(view.lens.fov_y()).to_degrees() * 1e4).round() / 1e4;
        let (eye, rotation) = (view.pose.position.as_dvec3(), view.pose.rotation.as_dquat());
        Self {
            time,
            eye,
            rotation,
            fov_y,
            aspect: view.lens.aspect.into(),
            near: view.lens.near.into(),
            cut: view.cut,
        }
    }
}

impl Trace {
    /// Opens a file, and finds its header. The columns `cut` and `camera` may be left out.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Sheet::open(path.as_ref(), &COLUMNS, 11).map(Self)
    }

    /// A refusal of the row that was read last.
    pub fn error(&self, cause: impl std::fmt::Display) -> FileError {
        self.0.error(cause)
    }

    fn row(&mut self) -> Result<TraceRow, FileError> {
        let sheet = &mut self.0;
        let (time, eye) = (
            sheet.number("t", LATEST)?,
            sheet.numbers(["x", "y", "z"])?.into(),
        );
        let rotation = DQuat::from_array(sheet.numbers(["qx", "qy", "qz", "qw"])?);
        let [fov_y, aspect, near] = sheet.numbers(["fov_y", "aspect", "near"])?;
        let cut =
            sheet.text("cut").to_lowercase().parse().or_else(|_| {
                Ok::<_, FileError>(sheet.optional("cut", 1.0)?.unwrap_or(0.0) != 0.0)
            })?;
        if (rotation.length() - 1.0).abs() > 0.01 {
            return Err(sheet.error("`qx`, `qy`, `qz` and `qw` must make a unit quaternion"));
        }
        if !(0.0..180.0).contains(&fov_y) || aspect <= 0.0 || near <= 0.0 {
            return Err(sheet
                .error("`fov_y` must be from 0 to 180 degrees, and `aspect` and `near` positive"));
        }
        Ok(TraceRow {
            time,
            eye,
            rotation: rotation.normalize(),
            fov_y,
            aspect,
            near,
            cut,
        })
    }
}

impl Iterator for Trace {
    type Item = Result<TraceRow, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0
            .advance()
            .and_then(|more| more.then(|| self.row()).transpose())
            .transpose()
    }
}

impl std::fmt::Debug for Trace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Trace").field(&self.0.path).finish()
    }
}
