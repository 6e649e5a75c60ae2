//! Draws the game with OpenGL 3.3.

mod figure;
mod gpu;
mod layout;
mod models;
mod overlay;
mod screen;
mod shapes;
mod stage;

use anyhow::Result;
use camera_kit::glam::Vec4;
use camera_kit::{Level, Manager, RenderCamera, Viewport};

use crate::game::Game;
use crate::game::sim::id_of;
use gpu::Uniform::{self, Depth, Matrix, Vector};
use gpu::{Layering, Mesh, Program, Target};
pub use layout::Stereo;
pub use overlay::Overlay;
use overlay::Painter;
use screen::Screen;
use stage::{Seen, Stage};

/// What to draw besides each player's own view.
pub struct Views<'a> {
    pub stereo: Option<Stereo>,
    pub steps_back: f32,
    /// In place of the first player's view.
    pub scrubbed: Option<RenderCamera>,
    /// A picture within the picture.
    pub preview: Option<(&'a Manager, Viewport)>,
}

pub struct Renderer {
    stage: Stage,
    shrink: Program,
    present: Program,
    quad: Mesh,
    painter: Painter,
    /// One for each player, and then one for a preview.
    screens: Vec<Screen>,
    window: Target,
}

impl Renderer {
    pub fn new(video: &sdl2::VideoSubsystem) -> Result<Self> {
        Ok(Self {
            painter: Painter::new(gpu::load(video))?,
            stage: Stage::new()?,
            shrink: Program::new(include_str!("shaders/nearest.glsl"))?,
            present: Program::new(include_str!("shaders/present.glsl"))?,
            quad: Mesh::new(&shapes::screen()),
            screens: Vec::new(),
            window: Target::new([1, 1], 1)?,
        })
    }

    pub fn set_level(&mut self, level: Option<&Level>) {
        self.stage.set_level(level);
    }

    /// Draws a frame of `size` pixels to the window.
    pub fn draw(
        &mut self,
        game: &mut Game,
        size: [u32; 2],
        views: &Views,
        overlay: Overlay,
    ) -> Result<()> {
        self.fit(
            size,
            game.players
                .iter()
                .map(|player| player.viewport)
                .chain(views.preview.map(|(_, place)| place)),
        )?;
        for (screen, player) in self.screens.iter_mut().zip(&mut game.players) {
            screen.report(&mut player.filming.cameras);
        }
        let models = models::gather(game, views.steps_back);
        for (index, player) in game.players.iter().enumerate() {
            let (filming, cameras) = (&player.filming, &player.filming.cameras);
            let view = views
                .scrubbed
                .filter(|_| index == 0)
                .unwrap_or(*cameras.view());
            let directed = filming
                .director
                .iter()
                .map(|director| director.debug_shapes());
            let probes = [cameras.debug_shapes()]
                .into_iter()
                .chain(directed)
                .filter(|_| filming.show_probes && !filming.editing);
            let seen = Seen {
                models: &models,
                fades: cameras.fades().collect(),
                own_id: id_of(player.entity),
                probes: probes.collect(),
            };
            let eyes = if views.stereo.is_some() {
                view.eyes(cameras.zero_plane()).into()
            } else {
                vec![view]
            };
            self.stage
                .draw(&seen, view.pose, &eyes, &self.screens[index]);
            if eyes.len() == 2 {
                self.screens[index].measure(&self.shrink, &self.quad, view.lens);
            }
            for eye in 0..eyes.len() {
                gpu::write_channels(layout::channels(views.stereo, eye));
                self.present(
                    &self.screens[index],
                    eye,
                    layout::part(player.viewport, views.stereo, eye),
                    &view,
                    cameras.zero_plane(),
                );
            }
            gpu::write_channels([true; 3]);
        }
        if let Some((cameras, place)) = views.preview {
            let (screen, mut view, own_id) = (
                &self.screens[game.players.len()],
                *cameras.view(),
                id_of(game.players[0].entity),
            );
            view.lens.interocular = 0.0;
            self.stage.draw(
                &Seen {
                    models: &models,
                    fades: cameras.fades().collect(),
                    own_id,
                    probes: Vec::new(),
                },
                view.pose,
                &[view],
                screen,
            );
            (0..2).for_each(|eye| {
                self.present(
                    screen,
                    0,
                    layout::part(place, views.stereo, eye),
                    &view,
                    1.0,
                )
            });
        }
        self.painter.paint(overlay, size, views.stereo);
        self.window.copy_to(None);
        Ok(())
    }

    /// The last frame, as a PNG file's bytes.
    pub fn screenshot(&self) -> Result<Vec<u8>> {
        let (mut bytes, [width, height]) = (Vec::new(), self.window.size);
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()?
            .write_image_data(&self.window.pixels())?;
        Ok(bytes)
    }

    /// Remakes whichever pictures are no longer of the right size.
    fn fit(&mut self, size: [u32; 2], parts: impl Iterator<Item = Viewport>) -> Result<()> {
        if self.window.size != size {
            self.window = Target::new(size, 1)?;
        }
        for (index, part) in parts.enumerate() {
            let pixels =
                [0, 1].map(|axis| ((size[axis] as f32 * part.size[axis]).round() as u32).max(1));
            if self
                .screens
                .get(index)
                .is_none_or(|screen| screen.multisampled.size != pixels)
            {
                self.screens.truncate(index);
                self.screens.push(Screen::new(pixels)?);
            }
        }
        Ok(())
    }

    /// Puts an eye's picture in its part of the window.
    fn present(
        &self,
        screen: &Screen,
        eye: usize,
        part: Viewport,
        view: &RenderCamera,
        zero_plane: f32,
    ) {
        let lens = view.lens;
        let shift = (eye as f32 - 0.5) * lens.interocular / (2.0 * lens.half_extents(1.0).x);
        self.window.select();
        Layering::Over.select();
        self.present.set(&[
            (c"model", Matrix(layout::placement(part))),
            (c"picture", Uniform::Colour(0, &screen.eyes[eye])),
            (c"depth", Depth(1, &screen.eyes[eye])),
            (c"nearest", Depth(2, &screen.nearest)),
            (
                c"lens",
                Vector(Vec4::new(
                    lens.near,
                    lens.far,
                    lens.focus_distance,
                    lens.blur(f32::INFINITY),
                )),
            ),
            (c"stereo", Vector(Vec4::new(shift, zero_plane, 0.0, 0.0))),
        ]);
        self.quad.draw_triangles();
    }
}
