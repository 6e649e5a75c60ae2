//! Draws the world from one place: shadows, sky, surfaces and probes. Everything is drawn relative to the eye.

use anyhow::Result;
use camera_kit::glam::{Mat4, Vec3, Vec4};
use camera_kit::{DebugShapes, DepthRange, Fade, Lens, Level, Pose, RenderCamera};

use super::gpu::Uniform::{Depth, Matrix, Vector};
use super::gpu::{Layering, Mesh, Program, Target};
use super::models::{Model, Pattern, Shape};
use super::screen::Screen;
use super::shapes;

/// Toward the sun.
const SUN: Vec3 = Vec3::new(0.52, 0.66, 0.54);
/// Metres of the level, in front of the eye, that have shadows.
const SHADOW_SPAN: f32 = 80.0;
const SHADOW_PIXELS: u32 = 2048;
/// The share of its pixels that a fully faded thing keeps.
const FADED: f32 = 0.2;

/// What one player sees.
pub struct Seen<'a> {
    pub models: &'a [Model],
    pub fades: Vec<Fade>,
    pub own_id: u64,
    pub probes: Vec<&'a DebugShapes>,
}

pub struct Stage {
    flat: Program,
    sky: Program,
    surface: Program,
    /// One for each [`Shape`].
    meshes: [Mesh; 5],
    quad: Mesh,
    level: Option<Model>,
    shadows: Target,
}

impl Stage {
    pub fn new() -> Result<Self> {
        Ok(Self {
            flat: Program::new(include_str!("shaders/flat.glsl"))?,
            sky: Program::new(include_str!("shaders/sky.glsl"))?,
            surface: Program::new(include_str!("shaders/surface.glsl"))?,
            meshes: [
                shapes::cube(),
                shapes::cylinder(),
                shapes::cone(),
                shapes::ball(),
                Vec::new(),
            ]
            .map(|vertices| Mesh::new(&vertices)),
            quad: Mesh::new(&shapes::screen()),
            level: None,
            shadows: Target::for_shadows(SHADOW_PIXELS)?,
        })
    }

    pub fn set_level(&mut self, level: Option<&Level>) {
        self.level = level.and_then(|level| {
            let origin = *level.vertices().first()?;
            self.meshes[Shape::Level as usize] = Mesh::new(&shapes::level(level, origin));
            Some(Model {
                pattern: Pattern::Grid,
                ..Model::new(Shape::Level, origin, Vec3::ONE, [0.78, 0.73, 0.64])
            })
        });
    }

    /// Draws each of `eyes`, which are about `centre`, to the screen's picture for it.
    pub fn draw(&self, seen: &Seen, centre: Pose, eyes: &[RenderCamera], screen: &Screen) {
        let to_shadow = self.draw_shadows(seen.models, centre);
        for (view, picture) in eyes.iter().zip(&screen.eyes) {
            screen.multisampled.clear();
            self.draw_view(seen, centre.position, *view, to_shadow);
            screen.multisampled.copy_to(Some(picture));
        }
    }

    /// The models that a view, given relative to `eye`, may show.
    fn in_view<'a>(
        &'a self,
        models: &'a [Model],
        view: &RenderCamera,
        eye: Vec3,
    ) -> impl Iterator<Item = &'a Model> {
        let frustum = view.frustum();
        models
            .iter()
            .chain(&self.level)
            .filter(move |model| frustum.touches_sphere(model.position - eye, model.radius()))
    }

    /// Returns the matrix from places relative to the eye to the shadow map.
    fn draw_shadows(&self, models: &[Model], eye: Pose) -> Mat4 {
        let ahead = eye.forward() * 0.3 * SHADOW_SPAN;
        let mut sun = RenderCamera::new(
            Pose::looking_at(ahead + SUN * SHADOW_SPAN, ahead, Vec3::Y),
            Lens::orthographic(SHADOW_SPAN),
        );
        (sun.lens.aspect, sun.lens.far) = (1.0, 2.5 * SHADOW_SPAN);
        // The map moves by whole texels, or the edges of shadows would crawl.
        let texel = f64::from(SHADOW_SPAN) / f64::from(SHADOW_PIXELS);
        let across =
            sun.pose.rotation.as_dquat().conjugate() * (eye.position.as_dvec3() + ahead.as_dvec3());
        sun.pose.position -= sun.pose.rotation * (across % texel).as_vec3();
        let to_shadow = sun.projection_matrix(DepthRange::OpenGl) * sun.view_matrix();
        self.shadows.clear();
        Layering::Solid.select();
        for model in self
            .in_view(models, &sun, eye.position)
            .filter(|model| model.glow < 1.0)
        {
            self.flat.set(&[
                (c"to_clip", Matrix(to_shadow)),
                (c"model", Matrix(model.matrix(eye.position))),
            ]);
            self.meshes[model.shape as usize].draw_triangles();
        }
        to_shadow
    }

    fn draw_view(&self, seen: &Seen, eye: Vec3, mut view: RenderCamera, to_shadow: Mat4) {
        view.pose.position -= eye;
        let (to_clip, sun) = (
            view.projection_matrix(DepthRange::OpenGl) * view.view_matrix(),
            SUN.normalize().extend(0.0),
        );
        Layering::Over.select();
        self.sky.set(&[
            (c"from_clip", Matrix(to_clip.inverse())),
            (c"sun", Vector(sun)),
        ]);
        self.quad.draw_triangles();

        Layering::Solid.select();
        // An orthographic eye may be any distance back, so fog would mean nothing.
        let fog = f32::from(view.lens.fov_y() > 0.0);
        self.surface.set(&[
            (c"to_clip", Matrix(to_clip)),
            (c"to_shadow", Matrix(to_shadow)),
            (c"sun", Vector(sun)),
            (c"grid_origin", Vector((eye % 2.0).extend(fog))),
            (c"shadows", Depth(0, &self.shadows)),
        ]);
        for model in self.in_view(seen.models, &view, eye) {
            let fade = seen
                .fades
                .iter()
                .find(|fade| fade.id == model.id)
                .map_or(0.0, |fade| fade.amount);
            // A ghost of the player's own head would fill the screen.
            let kept = if model.id == seen.own_id { 0.0 } else { FADED };
            let bevel = f32::from(matches!(model.shape, Shape::Cube));
            self.surface.set(&[
                (c"model", Matrix(model.matrix(eye))),
                (
                    c"paint",
                    Vector(
                        Vec3::from(model.colour)
                            .extend(model.solidity * (1.0 - fade * (1.0 - kept))),
                    ),
                ),
                (
                    c"finish",
                    Vector(Vec4::new(
                        f32::from(model.pattern as u8),
                        model.glow,
                        bevel,
                        0.0,
                    )),
                ),
            ]);
            self.meshes[model.shape as usize].draw_triangles();
        }
        self.flat.set(&[
            (c"to_clip", Matrix(to_clip)),
            (c"model", Matrix(Mat4::IDENTITY)),
        ]);
        seen.probes
            .iter()
            .for_each(|probes| Mesh::new(&shapes::debug_lines(probes, eye)).draw_lines());
    }
}
