//! One player's pictures, before they go into the window.

use anyhow::Result;
use camera_kit::glam::Vec4;
use camera_kit::{Lens, Manager};

use super::gpu::Uniform::{Depth, Vector};
use super::gpu::{Layering, Mesh, Program, Readback, Target};

/// The depth buffer is shrunk to this, and then to one pixel.
const COARSE: [u32; 2] = [64, 36];

pub struct Screen {
    pub multisampled: Target,
    pub eyes: [Target; 2],
    /// Its one pixel has the nearest depth in either eye.
    pub nearest: Target,
    coarse: Target,
    /// That pixel on its way back, and the lens that it was drawn with.
    pending: Option<(Readback, Lens)>,
}

impl Screen {
    pub fn new(size: [u32; 2]) -> Result<Self> {
        let (multisampled, eyes) = (
            Target::new(size, 4)?,
            [Target::new(size, 1)?, Target::new(size, 1)?],
        );
        Ok(Self {
            multisampled,
            eyes,
            nearest: Target::new([1, 1], 1)?,
            coarse: Target::new(COARSE, 1)?,
            pending: None,
        })
    }

    /// Finds the nearest depth on the graphics card, and starts to read it back unless the last is still on its way.
    pub fn measure(&mut self, shrink: &Program, quad: &Mesh, lens: Lens) {
        Layering::Solid.select();
        for (sources, target) in [
            (&self.eyes[..], &self.coarse),
            (std::slice::from_ref(&self.coarse), &self.nearest),
        ] {
            target.clear();
            for source in sources {
                shrink.set(&[
                    (c"depth", Depth(0, source)),
                    (
                        c"size",
                        Vector(Vec4::new(
                            target.size[0] as f32,
                            target.size[1] as f32,
                            0.0,
                            0.0,
                        )),
                    ),
                ]);
                quad.draw_triangles();
            }
        }
        self.pending
            .get_or_insert_with(|| (Readback::of_depth(&self.nearest), lens));
    }

    /// Gives the cameras the depth if it has arrived. It never waits.
    pub fn report(&mut self, cameras: &mut Manager) {
        if cameras.view().cut {
            self.pending = None;
        }
        if let Some((stored, lens)) = self
            .pending
            .as_ref()
            .and_then(|(readback, lens)| Some((readback.poll()?, *lens)))
        {
            cameras.set_nearest_depth(
                lens.near * lens.far / (lens.far - stored * (lens.far - lens.near)),
            );
            self.pending = None;
        }
    }
}
