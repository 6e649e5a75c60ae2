//! The `interests` table.

use camera_blend::Rig;
use camera_core::parts::PointOfInterest;

use super::settings::read_vector;
use super::table::{Entry, Table};
use crate::file_error::FileError;

pub(super) fn read_interests(root: &Table, rig: &mut Rig) -> Result<(), FileError> {
    for interest in root.entries_of("interests")? {
        let point = read_interest(&interest)?;
        rig.add_interest(interest.key, point)
            .map_err(|error| interest.error(error))?;
    }
    Ok(())
}

/// The point is checked after each key, so that a mistake gets its own line.
fn read_interest(interest: &Entry) -> Result<PointOfInterest, FileError> {
    /// Metres. Any valid range will do until the file's is read.
    const SOME_RANGE: f32 = 1.0;

    let table = interest.table()?;
    table.allow_only(&["position", "range", "weight"])?;
    let (Some(position), Some(range)) = (table.get("position"), table.get("range")) else {
        let cause = "a point of interest needs a `position`, and a `range` in metres";
        return Err(interest.error(cause));
    };

    let mut point = PointOfInterest::new(read_vector(&position)?, SOME_RANGE);
    if !point.is_valid() {
        return Err(position.must_be("finite"));
    }
    point.range = range.number()?;
    if !point.is_valid() {
        return Err(range.must_be(format!("positive and finite, not {}", point.range)));
    }
    if let Some(weight) = table.get("weight") {
        point.weight = weight.number()?;
        if !point.is_valid() {
            return Err(weight.must_be(format!("from 0 to 1, not {}", point.weight)));
        }
    }
    Ok(point)
}
