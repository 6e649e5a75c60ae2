//! Reads a track: what a game did.

use std::fmt;
use std::path::Path;

use camera_core::glam::{DVec3, Vec3};

use super::dialect::cell_to_name;
use super::number::{MAX_COORDINATE, MAX_TIME};
use super::reader::SheetReader;
use super::track_row::{COLUMNS, TrackRow};
use crate::file_error::FileError;

/// The stick at full tilt.
const MAX_LOOK: f64 = 1.0;
/// The largest height or radius of a subject, in metres. More is taken for a mistake of units.
const MAX_SUBJECT_SIZE: f64 = 1e3;
/// The feet of the second actor. A row has all three, or none.
const OTHER_FEET: [&str; 3] = ["other_x", "other_y", "other_z"];

/// What a game did, read from a CSV file a frame at a time.
pub struct Track {
    sheet: SheetReader,
    last_time: Option<f64>,
}

impl Track {
    /// Opens a file, and finds its header.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Ok(Self {
            sheet: SheetReader::open(path.as_ref(), &COLUMNS)?,
            last_time: None,
        })
    }

    /// The same, for a file in memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        Ok(Self {
            sheet: SheetReader::from_bytes(bytes, &COLUMNS)?,
            last_time: None,
        })
    }

    /// The first line of a file that has every column.
    pub fn header() -> String {
        COLUMNS.all().join(",")
    }

    /// Columns that are ignored and look like misspellings.
    pub fn warnings(&self) -> &[String] {
        self.sheet.warnings()
    }

    /// A refusal of the row that was read last.
    pub fn error(&self, cause: impl fmt::Display) -> FileError {
        self.sheet.error(cause)
    }

    /// A cell that is empty or missing keeps its value from [`TrackRow::new`].
    fn parse_row(&mut self) -> Result<TrackRow, FileError> {
        let time = self.sheet.number("t", MAX_TIME)?;
        let dt = self.step_to(time)?;
        let feet = self.position(["x", "y", "z"])?;
        let mut row = TrackRow::new(time, dt, feet);

        row.facing = self.number_or(row.facing, "facing", MAX_COORDINATE)?;
        row.look.x = self.number_or(row.look.x, "look_x", MAX_LOOK)?;
        row.look.y = self.number_or(row.look.y, "look_y", MAX_LOOK)?;
        row.height = self.number_or(row.height, "height", MAX_SUBJECT_SIZE)?;
        row.radius = self.number_or(row.radius, "radius", MAX_SUBJECT_SIZE)?;
        if row.height <= 0.0 || row.radius < 0.0 {
            return Err(self.error("`height` and `radius` must be positive"));
        }

        row.mouse.x = self.number_or(0.0, "mouse_x", MAX_COORDINATE)?;
        row.mouse.y = self.number_or(0.0, "mouse_y", MAX_COORDINATE)?;
        row.move_stick.x = self.number_or(0.0, "move_x", MAX_COORDINATE)?;
        row.move_stick.y = self.number_or(0.0, "move_y", MAX_COORDINATE)?;
        row.grounded = self.sheet.optional_flag("grounded")?;
        let level_time = self.sheet.optional_number("level_time", MAX_TIME)?;
        row.level_time = level_time.map(|seconds| seconds as f32);

        let is_filled = |column| !self.sheet.text(column).is_empty();
        if OTHER_FEET.into_iter().any(is_filled) {
            row.other = Some(self.position(OTHER_FEET)?);
        }
        let request = cell_to_name(self.sheet.text("request"));
        if !request.is_empty() {
            row.request = request.to_owned();
        }
        row.event = cell_to_name(self.sheet.text("event")).to_owned();
        if row.event.eq_ignore_ascii_case(TrackRow::WARP_EVENT) {
            row.event.make_ascii_lowercase();
        }
        Ok(row)
    }

    /// Moves the track's clock to `time`, and returns the seconds since the row before.
    fn step_to(&mut self, time: f64) -> Result<f32, FileError> {
        let before = self.last_time.unwrap_or(time);
        self.last_time = Some(time);
        if time < before {
            return Err(self.error(format!("`t` goes back from {before} to {time}")));
        }
        Ok((time - before) as f32)
    }

    fn position(&mut self, columns: [&str; 3]) -> Result<Vec3, FileError> {
        let coordinates = self.sheet.coordinates(columns)?;
        Ok(DVec3::from_array(coordinates).as_vec3())
    }

    fn number_or(&mut self, default: f32, column: &str, max: f64) -> Result<f32, FileError> {
        let number = self.sheet.optional_number(column, max)?;
        Ok(number.map_or(default, |number| number as f32))
    }
}

impl Iterator for Track {
    type Item = Result<TrackRow, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.sheet.advance() {
            Ok(true) => Some(self.parse_row()),
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    }
}

impl fmt::Debug for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Track")
            .field("path", &self.sheet.path())
            .finish_non_exhaustive()
    }
}
