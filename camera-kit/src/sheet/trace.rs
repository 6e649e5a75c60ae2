//! Reads a trace: what a camera did.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use camera_core::RenderCamera;
use camera_core::glam::{DQuat, DVec3};

use super::dialect::name_to_cell;
use super::header::Columns;
use super::number::{MAX_COORDINATE, MAX_TIME};
use super::reader::SheetReader;
use crate::file_error::FileError;

const COLUMNS: Columns = Columns {
    required: &[
        "t", "x", "y", "z", "qx", "qy", "qz", "qw", "fov_y", "aspect", "near",
    ],
    optional: &["cut", "camera"],
};
/// How far from 1 a rotation's length may be. It allows for a file with few decimals.
const UNIT_LENGTH_TOLERANCE: f64 = 0.01;
/// A view's field of view is rounded to this many steps a degree, so that the 60° of a rig file
/// isn't 60.000004° in a trace.
const FOV_STEPS_PER_DEGREE: f64 = 1e4;

/// What a camera of any engine did, read from a CSV file a frame at a time.
pub struct Trace(SheetReader);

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
        let fov_y = f64::from(view.lens.fov_y()).to_degrees();
        Self {
            time,
            eye: view.pose.position.as_dvec3(),
            rotation: view.pose.rotation.as_dquat(),
            fov_y: (fov_y * FOV_STEPS_PER_DEGREE).round() / FOV_STEPS_PER_DEGREE,
            aspect: view.lens.aspect.into(),
            near: view.lens.near.into(),
            cut: view.cut,
        }
    }
}

impl Trace {
    /// Opens a file, and finds its header. The columns `cut` and `camera` may be left out.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        SheetReader::open(path.as_ref(), &COLUMNS).map(Self)
    }

    /// The same, for a file in memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        SheetReader::from_bytes(bytes, &COLUMNS).map(Self)
    }

    /// A camera's name as a cell of a trace. One that a spreadsheet would take for a formula gets a `'` before it.
    pub fn name_to_cell(name: &str) -> Cow<'_, str> {
        name_to_cell(name)
    }

    /// A refusal of the row that was read last.
    pub fn error(&self, cause: impl fmt::Display) -> FileError {
        self.0.error(cause)
    }
}

impl Iterator for Trace {
    type Item = Result<TraceRow, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.0.advance() {
            Ok(true) => Some(parse_row(&mut self.0)),
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Trace").field(&self.0.path()).finish()
    }
}

fn parse_row(sheet: &mut SheetReader) -> Result<TraceRow, FileError> {
    let time = sheet.number("t", MAX_TIME)?;
    let eye = DVec3::from_array(sheet.coordinates(["x", "y", "z"])?);
    let rotation = DQuat::from_array(sheet.coordinates(["qx", "qy", "qz", "qw"])?);
    let fov_y = sheet.number("fov_y", MAX_COORDINATE)?;
    let aspect = sheet.number("aspect", MAX_COORDINATE)?;
    let near = sheet.number("near", MAX_COORDINATE)?;
    let cut = sheet.optional_flag("cut")?.unwrap_or(false);

    if (rotation.length() - 1.0).abs() > UNIT_LENGTH_TOLERANCE {
        return Err(sheet.error("`qx`, `qy`, `qz` and `qw` must make a unit quaternion"));
    }
    if !(0.0..180.0).contains(&fov_y) || aspect <= 0.0 || near <= 0.0 {
        let cause = "`fov_y` must be from 0 to 180 degrees, and `aspect` and `near` positive";
        return Err(sheet.error(cause));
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
