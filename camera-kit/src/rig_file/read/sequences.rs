//! The `sequences` table, and the requests that shots and zones make.

use camera_blend::{Resume, Rig, Sequence};
use camera_core::{Angles, Request};

use super::blends::{read_camera_name, read_own_blend};
use super::settings::as_numbers;
use super::table::{Entry, Table};
use crate::file_error::FileError;
use crate::rig_file::format::{RESUMES, TIERS};

pub(super) const REQUEST_KEYS: [&str; 4] = ["camera", "tier", "priority", "blend"];

/// `None` if the table names no camera.
pub(super) fn read_request(table: &Table, rig: &Rig) -> Result<Option<Request>, FileError> {
    let Some(camera) = read_camera_name(table, "camera", rig)? else {
        return match REQUEST_KEYS.into_iter().find_map(|key| table.get(key)) {
            Some(unused) => Err(unused.error(format!("`{}` needs a `camera`", unused.key))),
            None => Ok(None),
        };
    };
    let mut request = Request::new(&camera);
    request.tier = table.read("tier", |tier| tier.choice(&TIERS))?;
    request.priority = table.read("priority", read_priority)?.unwrap_or(0);
    request.blend = table.read("blend", read_own_blend)?;
    Ok(Some(request))
}

fn read_priority(entry: &Entry) -> Result<i32, FileError> {
    let whole = entry
        .item
        .as_integer()
        .and_then(|whole| whole.try_into().ok());
    whole.ok_or_else(|| entry.must_be("a whole number"))
}

pub(super) fn read_sequences(root: &Table, rig: &mut Rig) -> Result<(), FileError> {
    for entry in root.entries_of("sequences")? {
        let table = entry.table()?;
        table.allow_only(&["shots", "blend_out", "resume"])?;
        let mut sequence = Sequence::default();
        for shot in table.require("shots")?.tables()? {
            shot.allow_only(&[&REQUEST_KEYS[..], &["time"]].concat())?;
            let request = read_request(&shot, rig)?;
            let request = request.ok_or_else(|| shot.error("a shot needs a `camera`"))?;
            sequence = sequence.with_shot(request, shot.require("time")?.number()?);
        }
        sequence.blend_out = table.read("blend_out", read_own_blend)?;
        sequence.resume = table.read("resume", read_resume)?.unwrap_or_default();
        rig.add_sequence(entry.key, sequence)
            .map_err(|error| table.locate(error))?;
    }
    Ok(())
}

/// A word, or a yaw and a pitch.
fn read_resume(entry: &Entry) -> Result<Resume, FileError> {
    match entry.item.as_value().and_then(as_numbers) {
        Some([yaw, pitch]) => Ok(Resume::Preferred(Angles::from_degrees(yaw, pitch))),
        None => entry.choice(&RESUMES),
    }
}
