//! Paints what egui has laid out.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use camera_kit::Viewport;
use camera_kit::glam::UVec2;
use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Pos2, Rect, TexturesDelta, Vec2, vec2};

use super::layout::{self, Eye, Stereo};

pub struct Overlay {
    pub meshes: Vec<ClippedPrimitive>,
    pub textures: TexturesDelta,
    pub pixels_per_point: f32,
}

pub struct Painter(egui_glow::Painter);

impl Painter {
    pub fn new(gl: egui_glow::glow::Context) -> Result<Self> {
        let painter = egui_glow::Painter::new(Arc::new(gl), "", None, false)
            .map_err(|error| anyhow!("egui didn't start: {error}"))?;
        Ok(Self(painter))
    }

    /// Paints on the selected target. Both eyes get the same, so that it lies on the screen.
    pub fn paint(&mut self, mut overlay: Overlay, pixels: UVec2, stereo: Option<Stereo>) {
        let scale = overlay.pixels_per_point;
        let screen = vec2(pixels.x as f32, pixels.y as f32) / scale;
        let eyes: &[Eye] = match stereo {
            Some(Stereo::SideBySide | Stereo::TopBottom) => &Eye::BOTH,
            Some(Stereo::Anaglyph) | None => &[Eye::Left],
        };
        for &eye in eyes {
            let viewport = layout::eye_viewport(Viewport::FULL, stereo, eye);
            let mut meshes = overlay.meshes.clone();
            for mesh in &mut meshes {
                squeeze_into(viewport, screen, mesh);
            }
            self.0
                .paint_and_update_textures(pixels.into(), scale, &meshes, &mut overlay.textures);
        }
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

/// Moves what was laid out for a whole `screen`, whose size is in points, into a part of it.
fn squeeze_into(viewport: Viewport, screen: Vec2, clipped: &mut ClippedPrimitive) {
    let scale = vec2(viewport.size.x, viewport.size.y);
    let corner = screen * vec2(viewport.corner.x, viewport.corner.y);
    let moved = |point: Pos2| (point.to_vec2() * scale + corner).to_pos2();

    let whole_screen = Rect::from_min_size(Pos2::ZERO, screen);
    let visible = clipped.clip_rect.intersect(whole_screen);
    clipped.clip_rect = Rect::from_min_max(moved(visible.min), moved(visible.max));
    if let Primitive::Mesh(mesh) = &mut clipped.primitive {
        for vertex in &mut mesh.vertices {
            vertex.pos = moved(vertex.pos);
        }
    }
}
