//! Traces: what the camera did, a row a frame.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;

use anyhow::{Context, Result};
use camera_kit::{RenderCamera, TraceRow};
use serde::Serialize;

#[derive(Serialize)]
struct Row<'a> {
    t: f64,
    // In double precision, whose shortest digits are the single-precision position exactly.
    x: f64,
    y: f64,
    z: f64,
    qx: f32,
    qy: f32,
    qz: f32,
    qw: f32,
    fov_y: f64,
    aspect: f32,
    near: f32,
    cut: u8,
    camera: &'a str,
}

/// Gathers a trace in a temporary file, so that a run that fails leaves the output as it was.
pub struct TraceWriter {
    writer: csv::Writer<File>,
}

impl TraceWriter {
    pub fn new() -> Result<Self> {
        Ok(Self { writer: csv::Writer::from_writer(tempfile::tempfile()?) })
    }

    pub fn push(&mut self, t: f64, view: &RenderCamera, camera: &str) -> Result<()> {
        let ([x, y, z], [qx, qy, qz, qw]) = (view.pose.position.as_dvec3().to_array(), view.pose.rotation.to_array());
        let fov_y = TraceRow::new(t, view).fov_y;
        let (aspect, near, cut) = (view.lens.aspect, view.lens.near, view.cut.into());
        Ok(self.writer.serialize(Row { t, x, y, z, qx, qy, qz, qw, fov_y, aspect, near, cut, camera })?)
    }

    /// Replaces a regular file in one step. Anything else, such as `/dev/stdout`, is written to.
    pub fn save(self, path: &Path) -> Result<()> {
        self.write_to(path).with_context(|| format!("{}: can't be written", path.display()))
    }

    fn write_to(self, path: &Path) -> Result<()> {
        let mut rows = self.writer.into_inner()?;
        rows.rewind()?;
        let old = path.symlink_metadata().ok();
        if old.as_ref().is_none_or(|old| !old.is_file()) {
            std::io::copy(&mut rows, &mut File::create(path)?)?;
            return Ok(());
        }
        let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new("")))?;
        std::io::copy(&mut rows, &mut new)?;
        new.flush()?;
        if let Some(old) = old {
            new.as_file().set_permissions(old.permissions())?;
        }
        new.persist(path)?;
        Ok(())
    }
}
