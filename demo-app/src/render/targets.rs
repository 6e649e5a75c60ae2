//! One player's pictures before they go into the window, and the nearest depth in them, which
//! stereo needs.

use anyhow::Result;
use camera_kit::glam::{UVec2, Vec4};
use camera_kit::{Lens, Manager};

use super::gpu::Uniform::{DepthTexture, Vector};
use super::gpu::{Layering, Mesh, Program, Readback, Target};
use super::layout::Eye;

/// Samples to a pixel, for smooth edges.
const SAMPLES: i32 = 4;
/// The depth buffer is shrunk to this, and then to one pixel.
const COARSE_SIZE: UVec2 = UVec2::new(64, 36);

pub struct ViewTargets {
    /// Each eye is drawn here, and then copied to its own picture.
    pub multisampled: Target,
    left: Target,
    right: Target,
    coarse: Target,
    /// Its one pixel has the nearest depth in either eye.
    pub nearest: Target,
    pending: Option<PendingDepth>,
}

/// The nearest depth on its way back, and the lens that it was drawn with.
struct PendingDepth {
    readback: Readback,
    lens: Lens,
}

impl PendingDepth {
    /// In metres, if it has arrived. This inverts the perspective projection, which stores a depth
    /// `d` as `far * (d - near) / (d * (far - near))`.
    fn poll(&self) -> Option<f32> {
        let stored = self.readback.poll()?;
        let Lens { near, far, .. } = self.lens;
        Some(near * far / (far - stored * (far - near)))
    }
}

impl ViewTargets {
    pub fn new(size: UVec2) -> Result<Self> {
        Ok(Self {
            multisampled: Target::multisampled(size, SAMPLES)?,
            left: Target::new(size)?,
            right: Target::new(size)?,
            nearest: Target::new(UVec2::ONE)?,
            coarse: Target::new(COARSE_SIZE)?,
            pending: None,
        })
    }

    pub fn size(&self) -> UVec2 {
        self.multisampled.size
    }

    pub fn picture(&self, eye: Eye) -> &Target {
        match eye {
            Eye::Left => &self.left,
            Eye::Right => &self.right,
        }
    }

    /// Finds the nearest depth on the graphics card, and starts to read it back unless the last is
    /// still on its way.
    pub fn measure_nearest_depth(&mut self, shrink_depth: &Program, quad: &Mesh, lens: Lens) {
        let shrink = |sources: &[&Target], result: &Target| {
            let size = Vec4::new(result.size.x as f32, result.size.y as f32, 0.0, 0.0);
            result.clear();
            for source in sources {
                shrink_depth.set(&[(c"depth", DepthTexture(0, source)), (c"size", Vector(size))]);
                quad.draw_triangles();
            }
        };
        Layering::Solid.select();
        shrink(&[&self.left, &self.right], &self.coarse);
        shrink(&[&self.coarse], &self.nearest);
        if self.pending.is_none() {
            let readback = Readback::of_depth(&self.nearest);
            self.pending = Some(PendingDepth { readback, lens });
        }
    }

    /// Gives the cameras the depth if it has arrived. It never waits.
    pub fn report_nearest_depth(&mut self, cameras: &mut Manager) {
        // A depth from before a cut says nothing about the new view.
        if cameras.view().cut {
            self.pending = None;
        }
        if let Some(depth) = self.pending.as_ref().and_then(PendingDepth::poll) {
            cameras.set_nearest_depth(depth);
            self.pending = None;
        }
    }
}
