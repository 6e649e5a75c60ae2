//! The `box`, `sphere`, `convex` or `surface` of a table.

use camera_blend::Volume;
use camera_core::glam::{EulerRot, Quat, Vec3};
use camera_core::{Error, Pose};

use super::settings::{as_points, read_vector};
use super::table::{Entry, Table};
use crate::file_error::FileError;

pub(super) const SHAPE_KEYS: [&str; 4] = ["box", "sphere", "convex", "surface"];

/// `None` if the table has none of the keys.
pub(super) fn read_volume(table: &Table) -> Result<Option<Volume>, FileError> {
    let mut given = SHAPE_KEYS
        .into_iter()
        .filter_map(|key| Some((key, table.get(key)?)));
    let Some((key, entry)) = given.next() else {
        return Ok(None);
    };
    if let Some((other_key, other)) = given.next() {
        return Err(other.error(format!(
            "has both `{key}` and `{other_key}`; give only one shape"
        )));
    }
    let volume = match key {
        "box" => read_box(&entry.table()?)?,
        "sphere" => read_sphere(&entry.table()?)?,
        "convex" => Volume::convex(read_points(&entry)?),
        _ => match read_points(&entry)?.as_chunks() {
            (triangles, []) => Volume::surface(triangles),
            _ => return Err(entry.must_be("three points for each triangle")),
        },
    };
    volume.map(Some).map_err(|error| entry.error(error))
}

fn read_box(table: &Table) -> Result<Result<Volume, Error>, FileError> {
    table.allow_only(&["centre", "size", "angles"])?;
    let centre = read_vector(&table.require("centre")?)?;
    let size = read_vector(&table.require("size")?)?;
    let degrees = table.read("angles", read_vector)?.unwrap_or_default();
    let [yaw, pitch, roll] = degrees.to_array().map(f32::to_radians);
    let rotation = Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
    Ok(Volume::cuboid(Pose::new(centre, rotation), size))
}

fn read_sphere(table: &Table) -> Result<Result<Volume, Error>, FileError> {
    table.allow_only(&["centre", "radius"])?;
    let centre = read_vector(&table.require("centre")?)?;
    Ok(Volume::sphere(centre, table.require("radius")?.number()?))
}

fn read_points(entry: &Entry) -> Result<Vec<Vec3>, FileError> {
    let points = entry.item.as_value().and_then(as_points::<3>);
    let points = points.ok_or_else(|| entry.must_be("a list of [x, y, z] points"))?;
    Ok(points.into_iter().map(Vec3::from).collect())
}
