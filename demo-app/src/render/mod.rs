//! Draws the game with OpenGL 3.3.

mod gpu;
mod models;
mod overlay;
mod shapes;

use anyhow::Result;
use camera_kit::glam::{Mat4, Vec3, Vec4};
use camera_kit::{DepthRange, Lens, Level, Manager, Pose, RenderCamera};

use crate::game::Game;
use gpu::Uniform::{Depth, Matrix, Vector};
use gpu::{Layering, Mesh, Program, Target};
use models::{Model, Shape};
pub use overlay::{Colour, Overlay};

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
    /// One for each [`Shape`].
    meshes: [Mesh; 3],
    screen: Mesh,
    level: Option<Model>,
    shadows: Target,
    /// The multisampled picture, and the finished one.
    pictures: [Target; 2],
}

impl Renderer {
    pub fn new(level: Option<&Level>) -> Result<Self> {
        let origin = level.map_or(Vec3::ZERO, |level| level.vertices()[0]);
        let level_vertices = level.map(|level| shapes::level(level, origin)).unwrap_or_default();
        Ok(Self {
            flat: Program::new(include_str!("shaders/flat.glsl"))?,
            sky: Program::new(include_str!("shaders/sky.glsl"))?,
            surface: Program::new(include_str!("shaders/surface.glsl"))?,
            meshes: [shapes::cube(), shapes::cylinder(), level_vertices].map(|vertices| Mesh::new(&vertices)),
            screen: Mesh::new(&shapes::screen()),
            level: level
                .map(|_| Model { grid: true, ..Model::new(Shape::Level, origin, Vec3::ONE, [0.78, 0.73, 0.64]) }),
            shadows: Target::for_shadows(SHADOW_PIXELS)?,
            pictures: pictures([1, 1])?,
        })
    }

    /// Draws a frame of `size` pixels to the window.
    pub fn draw(&mut self, game: &Game, overlay: &Overlay, size: [u32; 2]) -> Result<()> {
        if self.pictures[0].size != size {
            self.pictures = pictures(size)?;
        }
        let (cameras, mut models) = (&game.filming.cameras, models::gather(game));
        models.extend(self.level);
        let to_shadow = self.draw_shadows(&models, cameras.view().pose.position);
        self.pictures[0].clear();
        self.draw_view(cameras, &models, to_shadow);
        self.pictures[0].copy_to(Some(&self.pictures[1]));

        self.pictures[1].select();
        Layering::Over.select();
        self.flat.set(&[(c"to_clip", Matrix(Mat4::IDENTITY)), (c"model", Matrix(Mat4::IDENTITY))]);
        Mesh::new(&overlay.vertices).draw_triangles();
        self.pictures[1].copy_to(None);
        Ok(())
    }

    /// The last frame, as a PNG file's bytes.
    pub fn screenshot(&self) -> Result<Vec<u8>> {
        let (mut bytes, [width, height]) = (Vec::new(), self.pictures[1].size);
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&self.pictures[1].pixels())?;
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

    fn draw_view(&self, cameras: &Manager, models: &[Model], to_shadow: Mat4) {
        let (mut view, eye) = (*cameras.view(), cameras.view().pose.position);
        view.pose.position = Vec3::ZERO;
        let to_clip = view.projection_matrix(DepthRange::OpenGl) * view.view_matrix();
        Layering::Over.select();
        self.sky.set(&[(c"from_clip", Matrix(to_clip.inverse()))]);
        self.screen.draw_triangles();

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
            self.surface.set(&[
                (c"model", Matrix(model.matrix(eye))),
                (c"paint", Vector(Vec3::from(model.colour).extend(1.0 - fade * (1.0 - FADED)))),
                (c"finish", Vector(Vec4::new(model.grid.into(), model.glow, 0.0, 0.0))),
            ]);
            self.meshes[model.shape as usize].draw_triangles();
        }
        self.flat.set(&[(c"to_clip", Matrix(to_clip)), (c"model", Matrix(Mat4::IDENTITY))]);
        Mesh::new(&shapes::debug_lines(cameras.debug_shapes(), eye)).draw_lines();
    }
}

fn pictures(size: [u32; 2]) -> Result<[Target; 2]> {
    Ok([Target::new(size, 4)?, Target::new(size, 1)?])
}
