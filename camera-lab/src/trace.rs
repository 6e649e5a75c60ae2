//! Traces: what the camera did, a row a frame.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use camera_kit::{RenderCamera, Trace, TraceRow};
use serde::Serialize;

use crate::output::{self, unwritable};

/// The fields' names and order are those of the file's columns.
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
pub struct TraceWriter<'a> {
    writer: csv::Writer<File>,
    path: &'a Path,
}

impl<'a> TraceWriter<'a> {
    pub fn new(path: &'a Path) -> Result<Self> {
        let draft = tempfile::tempfile().with_context(|| unwritable(path))?;
        Ok(Self {
            writer: csv::Writer::from_writer(draft),
            path,
        })
    }

    pub fn push(&mut self, time: f64, view: &RenderCamera, camera: &str) -> Result<()> {
        let eye = view.pose.position.as_dvec3();
        let rotation = view.pose.rotation;
        let row = Row {
            t: time,
            x: eye.x,
            y: eye.y,
            z: eye.z,
            qx: rotation.x,
            qy: rotation.y,
            qz: rotation.z,
            qw: rotation.w,
            fov_y: TraceRow::new(time, view).fov_y,
            aspect: view.lens.aspect,
            near: view.lens.near,
            cut: u8::from(view.cut),
            camera: &Trace::name_to_cell(camera),
        };
        self.writer
            .serialize(row)
            .with_context(|| unwritable(self.path))
    }

    pub fn save(self) -> Result<()> {
        let draft = self
            .writer
            .into_inner()
            .with_context(|| unwritable(self.path))?;
        output::save(draft, self.path)
    }
}
