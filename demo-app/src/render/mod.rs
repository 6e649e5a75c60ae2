//! Draws the game with OpenGL 3.3.
//!
//! `entities` turns the game into models. `world` draws those into each player's `targets`, once
//! for each eye. The renderer puts the pictures in the window, and `overlay` paints egui on top.

mod entities;
mod figure;
mod gpu;
mod layout;
mod model;
mod overlay;
mod shapes;
mod targets;
mod world;

use anyhow::Result;
use camera_kit::glam::{UVec2, Vec4};
use camera_kit::{DebugShapes, Lens, Level, Manager, RenderCamera, Viewport};

use crate::game::{Game, Player};
pub use entities::models;
use gpu::Uniform::{ColourTexture, DepthTexture, Matrix, Vector};
use gpu::{Channels, Layering, Mesh, Program, Target};
use layout::Eye;
pub use layout::Stereo;
pub use model::{Model, Shape};
pub use overlay::Overlay;
use overlay::Painter;
use targets::ViewTargets;
use world::{DrawList, WorldPass};

/// What to draw besides each player's own view.
pub struct Views<'a> {
    pub stereo: Option<Stereo>,
    pub steps_back: f32,
    /// The first player's part of the window and view, which the editor may have changed.
    pub first_viewport: Viewport,
    pub first_view: RenderCamera,
    /// The cameras that the editor has that view from, if not the player's.
    pub audition: Option<&'a Manager>,
    pub preview: Option<Preview<'a>>,
}

/// The editor's picture within the picture.
pub struct Preview<'a> {
    pub cameras: &'a Manager,
    pub viewport: Viewport,
}

pub struct Renderer {
    world: WorldPass,
    shrink_depth: Program,
    present: Program,
    quad: Mesh,
    painter: Painter,
    /// One for each player, and then one for a preview.
    targets: Vec<ViewTargets>,
    window: Target,
}

impl Renderer {
    pub fn new(video: &sdl2::VideoSubsystem) -> Result<Self> {
        let gl = gpu::load(video);
        Ok(Self {
            painter: Painter::new(gl)?,
            world: WorldPass::new()?,
            shrink_depth: Program::new(include_str!("shaders/nearest.glsl"))?,
            present: Program::new(include_str!("shaders/present.glsl"))?,
            quad: Mesh::new(&shapes::full_screen()),
            targets: Vec::new(),
            window: Target::new(UVec2::ONE)?,
        })
    }

    pub fn set_level(&mut self, level: Option<&Level>) {
        self.world.set_level(level);
    }

    /// Draws a frame of `size` pixels to the window.
    pub fn draw(
        &mut self,
        game: &mut Game,
        size: UVec2,
        views: &Views,
        overlay: Overlay,
    ) -> Result<()> {
        let mut viewports: Vec<_> = game.players.iter().map(|player| player.viewport).collect();
        viewports[0] = views.first_viewport;
        if let Some(preview) = &views.preview {
            viewports.push(preview.viewport);
        }
        self.resize_targets(size, &viewports)?;
        for (targets, player) in self.targets.iter_mut().zip(&mut game.players) {
            targets.report_nearest_depth(&mut player.filming.cameras);
        }

        let models = models(game, views.steps_back);
        for (index, player) in game.players.iter().enumerate() {
            self.draw_player(index, player, &models, views);
        }
        if let Some(preview) = &views.preview {
            self.draw_preview(preview, game, &models, views.stereo);
        }
        self.painter.paint(overlay, size, views.stereo);
        self.window.copy_to_window();
        Ok(())
    }

    /// The last frame, as a PNG file's bytes.
    pub fn screenshot(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.window.size.x, self.window.size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()?
            .write_image_data(&self.window.pixels())?;
        Ok(bytes)
    }

    /// Remakes whichever pictures are no longer of the right size.
    fn resize_targets(&mut self, size: UVec2, viewports: &[Viewport]) -> Result<()> {
        if self.window.size != size {
            self.window = Target::new(size)?;
        }
        for (index, viewport) in viewports.iter().enumerate() {
            let pixels = (size.as_vec2() * viewport.size).round();
            let pixels = pixels.as_uvec2().max(UVec2::ONE);
            if self.targets.get(index).map(ViewTargets::size) != Some(pixels) {
                self.targets.truncate(index);
                self.targets.push(ViewTargets::new(pixels)?);
            }
        }
        Ok(())
    }

    fn draw_player(&mut self, index: usize, player: &Player, models: &[Model], views: &Views) {
        let own = &player.filming.cameras;
        let (cameras, view, viewport) = if index == 0 {
            (
                views.audition.unwrap_or(own),
                views.first_view,
                views.first_viewport,
            )
        } else {
            (own, *own.view(), player.viewport)
        };
        let list = DrawList {
            models,
            fades: cameras.fades().collect(),
            probes: probes_of(player),
        };
        let zero_plane = cameras.zero_plane();

        let targets = &mut self.targets[index];
        let eyes: &[Eye] = if views.stereo.is_some() {
            self.world
                .draw(&list, view.pose, &view.eyes(zero_plane), targets);
            targets.measure_nearest_depth(&self.shrink_depth, &self.quad, view.lens);
            &Eye::BOTH
        } else {
            self.world.draw(&list, view.pose, &[view], targets);
            &[Eye::Left]
        };
        for &eye in eyes {
            let viewport = layout::eye_viewport(viewport, views.stereo, eye);
            layout::channels(views.stereo, eye).select();
            self.present(&self.targets[index], eye, viewport, view.lens, zero_plane);
        }
        Channels::All.select();
    }

    /// A preview is flat: both eyes get the same picture.
    fn draw_preview(
        &self,
        preview: &Preview,
        game: &Game,
        models: &[Model],
        stereo: Option<Stereo>,
    ) {
        /// With no distance between the eyes, the zero plane has no effect.
        const ANY_ZERO_PLANE: f32 = 1.0;

        let targets = &self.targets[game.players.len()];
        let mut view = *preview.cameras.view();
        view.lens.interocular = 0.0;
        let list = DrawList {
            models,
            fades: preview.cameras.fades().collect(),
            probes: Vec::new(),
        };
        self.world.draw(&list, view.pose, &[view], targets);
        for eye in Eye::BOTH {
            let viewport = layout::eye_viewport(preview.viewport, stereo, eye);
            self.present(targets, Eye::Left, viewport, view.lens, ANY_ZERO_PLANE);
        }
    }

    /// Puts an eye's picture in a part of the window, with depth of field.
    fn present(
        &self,
        targets: &ViewTargets,
        eye: Eye,
        viewport: Viewport,
        lens: Lens,
        zero_plane: f32,
    ) {
        // The fraction of its width that the picture shifts by for each dioptre that the zero plane
        // moves: the eye's offset, over the view's width at one metre.
        let shift = eye.offset() * lens.interocular / (2.0 * lens.half_extents(1.0).x);
        let stereo = Vec4::new(shift, zero_plane, 0.0, 0.0);
        let far_blur = lens.blur(f32::INFINITY);
        let optics = Vec4::new(lens.near, lens.far, lens.focus_distance, far_blur);

        self.window.select();
        Layering::Over.select();
        self.present.set(&[
            (c"model", Matrix(layout::placement(viewport))),
            (c"picture", ColourTexture(0, targets.picture(eye))),
            (c"depth", DepthTexture(1, targets.picture(eye))),
            (c"nearest", DepthTexture(2, &targets.nearest)),
            (c"lens", Vector(optics)),
            (c"stereo", Vector(stereo)),
        ]);
        self.quad.draw_triangles();
    }
}

fn probes_of(player: &Player) -> Vec<&DebugShapes> {
    let filming = &player.filming;
    let mut probes = Vec::new();
    if filming.show_probes && !filming.editing {
        probes.push(filming.cameras.debug_shapes());
        if let Some(director) = &filming.director {
            probes.push(director.debug_shapes());
        }
    }
    probes
}
