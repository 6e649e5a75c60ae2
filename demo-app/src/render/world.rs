//! Draws the world from one place: shadows, sky, surfaces and probes. Everything is drawn relative
//! to the eye.

use anyhow::Result;
use camera_kit::glam::{Mat4, Vec3, Vec4};
use camera_kit::{DebugShapes, DepthRange, Fade, Lens, Level, Pose, RenderCamera};

use super::gpu::Uniform::{DepthTexture, Matrix, Vector};
use super::gpu::{Layering, Mesh, Program, Target};
use super::layout::Eye;
use super::model::{Model, Pattern, Shape};
use super::shapes;
use super::targets::ViewTargets;
use crate::palette::Colour;

const TOWARD_SUN: Vec3 = Vec3::new(0.52, 0.66, 0.54);
/// Metres across the part of the level that has shadows.
const SHADOW_SPAN: f32 = 80.0;
/// The fraction of that span by which its centre is ahead of the eye.
const SHADOW_LEAD: f32 = 0.3;
/// Metres from the sun's eye to its far plane.
const SHADOW_DEPTH: f32 = 2.5 * SHADOW_SPAN;
const SHADOW_PIXELS: u32 = 2048;
/// What glows as much as this is a light, and casts no shadow.
const LIGHT_GLOW: f32 = 1.0;
/// Metres after which the surface shader's grid repeats.
const GRID_PERIOD: f32 = 2.0;
const LEVEL_COLOUR: Colour = [0.78, 0.73, 0.64];

/// What one player sees.
pub struct DrawList<'a> {
    pub models: &'a [Model],
    pub fades: Vec<Fade>,
    pub probes: Vec<&'a DebugShapes>,
}

pub struct WorldPass {
    flat: Program,
    sky: Program,
    surface: Program,
    cube: Mesh,
    cylinder: Mesh,
    cone: Mesh,
    ball: Mesh,
    quad: Mesh,
    level_mesh: Mesh,
    level: Option<Model>,
    shadows: Target,
}

impl WorldPass {
    pub fn new() -> Result<Self> {
        Ok(Self {
            flat: Program::new(include_str!("shaders/flat.glsl"))?,
            sky: Program::new(include_str!("shaders/sky.glsl"))?,
            surface: Program::new(include_str!("shaders/surface.glsl"))?,
            cube: Mesh::new(&shapes::cube()),
            cylinder: Mesh::new(&shapes::cylinder()),
            cone: Mesh::new(&shapes::cone()),
            ball: Mesh::new(&shapes::ball()),
            quad: Mesh::new(&shapes::full_screen()),
            level_mesh: Mesh::new(&[]),
            level: None,
            shadows: Target::for_shadows(SHADOW_PIXELS)?,
        })
    }

    pub fn set_level(&mut self, level: Option<&Level>) {
        self.level = None;
        if let Some(level) = level
            && let Some(&origin) = level.vertices().first()
        {
            self.level_mesh = Mesh::new(&shapes::level(level, origin));
            let model = Model::new(Shape::Level, origin, Vec3::ONE, LEVEL_COLOUR);
            self.level = Some(model.with_pattern(Pattern::Grid));
        }
    }

    /// Draws one view, or the left and right eyes' views about `centre`, each to its picture.
    pub fn draw(
        &self,
        list: &DrawList,
        centre: Pose,
        views: &[RenderCamera],
        targets: &ViewTargets,
    ) {
        let to_shadow = self.draw_shadows(list.models, centre);
        let origin = centre.position;
        for (mut view, eye) in views.iter().copied().zip(Eye::BOTH) {
            view.pose.position -= origin;
            targets.multisampled.clear();
            self.draw_sky(&view);
            self.draw_surfaces(list, &view, origin, to_shadow);
            self.draw_probes(list, &view, origin);
            targets.multisampled.copy_to(targets.picture(eye));
        }
    }

    fn mesh_of(&self, model: &Model) -> &Mesh {
        match model.shape {
            Shape::Cube => &self.cube,
            Shape::Cylinder => &self.cylinder,
            Shape::Cone => &self.cone,
            Shape::Ball => &self.ball,
            Shape::Level => &self.level_mesh,
        }
    }

    /// The models that a view, given relative to `origin`, may show.
    fn in_view<'a>(
        &'a self,
        models: &'a [Model],
        view: &RenderCamera,
        origin: Vec3,
    ) -> impl Iterator<Item = &'a Model> {
        let frustum = view.frustum();
        let all = models.iter().chain(&self.level);
        all.filter(move |model| frustum.touches_sphere(model.position - origin, model.radius()))
    }

    /// Returns the matrix from points relative to the eye to the shadow map.
    fn draw_shadows(&self, models: &[Model], eye: Pose) -> Mat4 {
        let sun = sun_view(eye);
        let to_shadow = to_clip(&sun);
        self.shadows.clear();
        Layering::Solid.select();
        for model in self.in_view(models, &sun, eye.position) {
            if model.glow < LIGHT_GLOW {
                self.flat.set(&[
                    (c"to_clip", Matrix(to_shadow)),
                    (c"model", Matrix(model.matrix(eye.position))),
                ]);
                self.mesh_of(model).draw_triangles();
            }
        }
        to_shadow
    }

    fn draw_sky(&self, view: &RenderCamera) {
        Layering::Over.select();
        self.sky.set(&[
            (c"from_clip", Matrix(to_clip(view).inverse())),
            (c"sun", Vector(sun_direction())),
        ]);
        self.quad.draw_triangles();
    }

    fn draw_surfaces(&self, list: &DrawList, view: &RenderCamera, origin: Vec3, to_shadow: Mat4) {
        let grid_origin = (origin % GRID_PERIOD).extend(fog_weight(&view.lens));
        Layering::Solid.select();
        self.surface.set(&[
            (c"to_clip", Matrix(to_clip(view))),
            (c"to_shadow", Matrix(to_shadow)),
            (c"sun", Vector(sun_direction())),
            (c"grid_origin", Vector(grid_origin)),
            (c"shadows", DepthTexture(0, &self.shadows)),
        ]);
        for model in self.in_view(list.models, view, origin) {
            let paint = Vec3::from(model.colour).extend(model.opacity_with(&list.fades));
            let pattern = f32::from(model.pattern as u8);
            let bevel = f32::from(model.shape == Shape::Cube);
            self.surface.set(&[
                (c"model", Matrix(model.matrix(origin))),
                (c"paint", Vector(paint)),
                (
                    c"finish",
                    Vector(Vec4::new(pattern, model.glow, bevel, 0.0)),
                ),
            ]);
            self.mesh_of(model).draw_triangles();
        }
    }

    fn draw_probes(&self, list: &DrawList, view: &RenderCamera, origin: Vec3) {
        self.flat.set(&[
            (c"to_clip", Matrix(to_clip(view))),
            (c"model", Matrix(Mat4::IDENTITY)),
        ]);
        for probes in &list.probes {
            Mesh::new(&shapes::debug_lines(probes, origin)).draw_lines();
        }
    }
}

fn to_clip(view: &RenderCamera) -> Mat4 {
    view.projection_matrix(DepthRange::OpenGl) * view.view_matrix()
}

/// An orthographic eye may be any distance back, so fog would mean nothing. In a blend, the fog goes
/// by the fraction of the view's size that is due to perspective, so that it doesn't switch at once.
fn fog_weight(lens: &Lens) -> f32 {
    /// Metres: about where an overhead camera has its subject.
    const DEPTH: f32 = 30.0;

    1.0 - lens.half_extents(0.0).y / lens.half_extents(DEPTH).y
}

fn sun_direction() -> Vec4 {
    TOWARD_SUN.normalize().extend(0.0)
}

/// The view that the shadow map is drawn from, relative to the eye's position.
fn sun_view(eye: Pose) -> RenderCamera {
    let centre = eye.forward() * SHADOW_LEAD * SHADOW_SPAN;
    let pose = Pose::looking_at(centre + TOWARD_SUN * SHADOW_SPAN, centre, Vec3::Y);
    let mut sun = RenderCamera::new(pose, Lens::orthographic(SHADOW_SPAN));
    sun.lens.aspect = 1.0;
    sun.lens.far = SHADOW_DEPTH;

    // The map moves by whole texels, or the edges of shadows would crawl. So its centre is measured
    // along the sun's own axes, and whatever is left over of a texel is taken off.
    let texel = f64::from(SHADOW_SPAN) / f64::from(SHADOW_PIXELS);
    let centre_in_world = eye.position.as_dvec3() + centre.as_dvec3();
    let centre_in_sun_axes = sun.pose.rotation.as_dquat().conjugate() * centre_in_world;
    let left_over = (centre_in_sun_axes % texel).as_vec3();
    sun.pose.position -= sun.pose.rotation * left_over;
    sun
}
