//! Draws the game with OpenGL 3.3.

mod gpu;
mod layout;
mod models;
mod overlay;
mod screen;
mod shapes;

use anyhow::Result;
use camera_kit::glam::{Mat4, Vec3, Vec4};
use camera_kit::{DepthRange, Lens, Level, Pose, RenderCamera};

use crate::game::{Game, Player, id_of};
use gpu::Uniform::{self, Depth, Matrix, Vector};
use gpu::{Layering, Mesh, Program, Target};
pub use layout::Stereo;
use models::{Model, Shape};
pub use overlay::{Colour, Overlay};
use screen::Screen;

/// Toward the sun.
const SUN: Vec3 = Vec3::new(0.48, 0.72, 0.5);
/// Metres of the level, around the eye, that have shadows.
const SHADOW_SPAN: f32 = 80.0;
const SHADOW_PIXELS: u32 = 2048;
/// The share of its pixels that a fully faded thing keeps.
const FADED: f32 = 0.2;

pub struct Renderer {
    flat: Program,
    sky: Program,
    surface: Program,
    shrink: Program,
    present: Program,
    /// One for each [`Shape`].
    meshes: [Mesh; 3],
    quad: Mesh,
    level: Option<Model>,
    shadows: Target,
    stereo: Option<Stereo>,
    /// One for each player.
    screens: Vec<Screen>,
    window: Target,
}

impl Renderer {
    pub fn new(level: Option<&Level>, stereo: Option<Stereo>) -> Result<Self> {
        let origin = level.map_or(Vec3::ZERO, |level| level.vertices()[0]);
        let level_vertices = level.map(|level| shapes::level(level, origin)).unwrap_or_default();
        Ok(Self {
            flat: Program::new(include_str!("shaders/flat.glsl"))?,
            sky: Program::new(include_str!("shaders/sky.glsl"))?,
            surface: Program::new(include_str!("shaders/surface.glsl"))?,
            meshes: [shapes::cube(), shapes::cylinder(), level_vertices].map(|vertices| Mesh::new(&vertices)),
            shrink: Program::new(include_str!("shaders/nearest.glsl"))?,
            present: Program::new(include_str!("shaders/present.glsl"))?,
            quad: Mesh::new(&shapes::screen()),
            level: level
                .map(|_| Model { grid: true, ..Model::new(Shape::Level, origin, Vec3::ONE, [0.78, 0.73, 0.64]) }),
            shadows: Target::for_shadows(SHADOW_PIXELS)?,
            stereo,
            screens: Vec::new(),
            window: Target::new([1, 1], 1)?,
        })
    }

    /// Draws a frame of `size` pixels to the window.
    pub fn draw(
        &mut self,
        game: &mut Game,
        size: [u32; 2],
        hud: impl Fn(&Game, &Player, [u32; 2]) -> Overlay,
    ) -> Result<()> {
        if self.window.size != size || self.screens.is_empty() {
            let pixels =
                |player: &Player| [0, 1].map(|axis| ((size[axis] as f32 * player.viewport.size[axis]) as u32).max(1));
            self.screens = game.players.iter().map(|player| Screen::new(pixels(player))).collect::<Result<_>>()?;
            self.window = Target::new(size, 1)?;
        }
        for (screen, player) in self.screens.iter_mut().zip(&mut game.players) {
            screen.report(&mut player.filming.cameras);
        }
        let mut models = models::gather(game);
        models.extend(self.level);
        for (index, player) in game.players.iter().enumerate() {
            let cameras = &player.filming.cameras;
            let eyes = cameras.eyes().map_or(vec![*cameras.view()], Vec::from);
            let to_shadow = self.draw_shadows(&models, cameras.view().pose.position);
            for (eye, picture) in eyes.iter().zip(&self.screens[index].eyes) {
                self.screens[index].multisampled.clear();
                self.draw_view(player, *eye, &models, to_shadow);
                self.screens[index].multisampled.copy_to(Some(picture));
            }
            if eyes.len() == 2 {
                self.screens[index].measure(&self.shrink, &self.quad, cameras.view().lens);
            }
            let overlay = Mesh::new(&hud(game, player, self.screens[index].multisampled.size).vertices);
            (0..eyes.len()).for_each(|eye| self.present(player, &self.screens[index], eye, &overlay));
        }
        self.window.copy_to(None);
        Ok(())
    }

    /// Puts an eye's picture in the window, under the overlay, which is the same in both eyes and so lies on the screen.
    fn present(&self, player: &Player, screen: &Screen, eye: usize, overlay: &Mesh) {
        let (cameras, place) = (&player.filming.cameras, layout::placement(player.viewport, self.stereo, eye));
        let lens = cameras.view().lens;
        let shift = (eye as f32 - 0.5) * lens.interocular / (2.0 * lens.half_extents(1.0).x);
        self.window.select();
        Layering::Over.select();
        gpu::write_channels(layout::channels(self.stereo, eye));
        self.present.set(&[
            (c"model", Matrix(place)),
            (c"picture", Uniform::Colour(0, &screen.eyes[eye])),
            (c"depth", Depth(1, &screen.eyes[eye])),
            (c"nearest", Depth(2, &screen.nearest)),
            (c"lens", Vector(Vec4::new(lens.near, lens.far, lens.focus_distance, lens.blur(f32::INFINITY)))),
            (c"stereo", Vector(Vec4::new(shift, cameras.zero_plane(), 0.0, 0.0))),
        ]);
        self.quad.draw_triangles();
        self.flat.set(&[(c"to_clip", Matrix(place)), (c"model", Matrix(Mat4::IDENTITY))]);
        overlay.draw_triangles();
        gpu::write_channels([true; 3]);
    }

    /// The last frame, as a PNG file's bytes.
    pub fn screenshot(&self) -> Result<Vec<u8>> {
        let (mut bytes, [width, height]) = (Vec::new(), self.window.size);
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&self.window.pixels())?;
        Ok(bytes)
    }

    /// Returns the matrix from places relative to the eye to the shadow map.
    fn draw_shadows(&self, models: &[Model], eye: Vec3) -> Mat4 {
        let mut sun = RenderCamera::new(
            Pose::looking_at(SUN * SHADOW_SPAN, Vec3::ZERO, Vec3::Y),
            Lens::orthographic(SHADOW_SPAN),
        );
        (sun.lens.aspect, sun.lens.far) = (1.0, 2.0 * SHADOW_SPAN);
        // The map moves by whole texels, or the edges of shadows would crawl.
        let texel = f64::from(SHADOW_SPAN) / f64::from(SHADOW_PIXELS);
        let across = sun.pose.rotation.as_dquat().conjugate() * eye.as_dvec3();
        sun.pose.position -= sun.pose.rotation * (across % texel).as_vec3();
        let to_shadow = sun.projection_matrix(DepthRange::OpenGl) * sun.view_matrix();
        self.shadows.clear();
        Layering::Solid.select();
        for model in models {
            self.flat.set(&[(c"to_clip", Matrix(to_shadow)), (c"model", Matrix(model.matrix(eye)))]);
            self.meshes[model.shape as usize].draw_triangles();
        }
        to_shadow
    }

    /// Everything is drawn relative to the point between the eyes.
    fn draw_view(&self, player: &Player, mut view: RenderCamera, models: &[Model], to_shadow: Mat4) {
        let (cameras, own_id) = (&player.filming.cameras, id_of(player.entity));
        let eye = cameras.view().pose.position;
        view.pose.position -= eye;
        let to_clip = view.projection_matrix(DepthRange::OpenGl) * view.view_matrix();
        Layering::Over.select();
        self.sky.set(&[(c"from_clip", Matrix(to_clip.inverse()))]);
        self.quad.draw_triangles();

        Layering::Solid.select();
        self.surface.set(&[
            (c"to_clip", Matrix(to_clip)),
            (c"to_shadow", Matrix(to_shadow)),
            (c"sun", Vector(SUN.normalize().extend(0.0))),
            (c"grid_origin", Vector((eye % 2.0).extend(0.0))),
            (c"shadows", Depth(0, &self.shadows)),
        ]);
        for model in models {
            let fade = cameras.fades().find(|fade| fade.id == model.id).map_or(0.0, |fade| fade.amount);
            // A ghost of the player's own head would fill the screen.
            let kept = if model.id == own_id { 0.0 } else { FADED };
            self.surface.set(&[
                (c"model", Matrix(model.matrix(eye))),
                (c"paint", Vector(Vec3::from(model.colour).extend(1.0 - fade * (1.0 - kept)))),
                (c"finish", Vector(Vec4::new(model.grid.into(), model.glow, 0.0, 0.0))),
            ]);
            self.meshes[model.shape as usize].draw_triangles();
        }
        self.flat.set(&[(c"to_clip", Matrix(to_clip)), (c"model", Matrix(Mat4::IDENTITY))]);
        Mesh::new(&shapes::debug_lines(cameras.debug_shapes(), eye)).draw_lines();
    }
}
