//! Paints what egui has laid out.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use camera_kit::Viewport;
use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Pos2, Rect, TexturesDelta, vec2};

use super::layout::{self, Stereo};

pub struct Overlay {
    pub meshes: Vec<ClippedPrimitive>,
    pub textures: TexturesDelta,
    pub pixels_per_point: f32,
}

pub struct Painter(egui_glow::Painter);

impl Painter {
    pub fn new(gl: egui_glow::glow::Context) -> Result<Self> {
        egui_glow::Painter::new(Arc::new(gl), "", None, false)
            .map(Self)
            .map_err(|error| anyhow!("egui didn't start: {error}"))
    }

    /// Paints on the selected target. Both eyes get the same, so that it lies on the screen.
    pub fn paint(&mut self, mut overlay: Overlay, pixels: [u32; 2], stereo: Option<Stereo>) {
        let screen = vec2(pixels[0] as f32, pixels[1] as f32) / overlay.pixels_per_point;
        let eyes = if matches!(stereo, Some(Stereo::SideBySide | Stereo::TopBottom)) {
            2
        } else {
            1
        };
        for part in (0..eyes).map(|eye| layout::part(Viewport::FULL, stereo, eye)) {
            let moved = |point: Pos2| {
                (point.to_vec2() * vec2(part.size.x, part.size.y)
                    + screen * vec2(part.corner.x, part.corner.y))
                .to_pos2()
            };
            let mut meshes = overlay.meshes.clone();
            for ClippedPrimitive {
                clip_rect,
                primitive,
            } in &mut meshes
            {
                let clipped = clip_rect.intersect(Rect::from_min_size(Pos2::ZERO, screen));
                *clip_rect = Rect::from_min_max(moved(clipped.min), moved(clipped.max));
                if let Primitive::Mesh(mesh) = primitive {
                    mesh.vertices
                        .iter_mut()
                        .for_each(|vertex| vertex.pos = moved(vertex.pos));
                }
            }
            self.0.paint_and_update_textures(
                pixels,
                overlay.pixels_per_point,
                &meshes,
                &mut overlay.textures,
            );
        }
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        self.0.destroy();
    }
}
