//! Traces: what the camera did, a row a frame.

use std::fs::File;
use std::path::Path;

use anyhow::Result;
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
        Ok(Self {
            writer: csv::Writer::from_writer(tempfile::tempfile()?),
        })
    }

    pub fn push(&mut self, t: f64, view: &RenderCamera, camera: &str) -> Result<()> {
        let ([x, y, z], [qx, qy, qz, qw]) = (
            view.pose.position.as_dvec3().to_array(),
            view.pose.rotation.to_array(),
        );
        let fov_y = TraceRow::new(t, view).fov_y;
        let (aspect, near, cut) = (view.lens.aspect, view.lens.near, view.cut.into());
        Ok(self.writer.serialize(Row {
            t,
            x,
            y,
            z,
            qx,
            qy,
            qz,
            qw,
            fov_y,
            aspect,
            near,
            cut,
            camera,
        })?)
    }

    pub fn save(self, path: &Path) -> Result<()> {
        crate::output::save(self.writer.into_inner()?, path)
    }
}
