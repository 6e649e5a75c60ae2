//! One thing to draw.

use camera_kit::Fade;
use camera_kit::glam::{Mat4, Quat, Vec3};

use crate::palette::Colour;

/// The fraction of its pixels that a faded thing keeps, unless it is close to the eye.
const FADED_OPACITY: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Cube,
    Cylinder,
    Cone,
    Ball,
    Level,
}

/// What is drawn on a surface. `shaders/surface.glsl` knows these by number.
#[derive(Clone, Copy)]
pub enum Pattern {
    None = 0,
    Grid = 1,
    Windows = 2,
    Stripes = 3,
}

#[derive(Clone, Copy)]
pub struct Model {
    pub shape: Shape,
    pub position: Vec3,
    pub rotation: Quat,
    pub size: Vec3,
    pub colour: Colour,
    /// Its id for fading.
    pub id: u64,
    pub pattern: Pattern,
    /// The light that it has of its own. Full sunlight is about 1.
    pub glow: f32,
    /// The fraction of its pixels that are drawn.
    pub opacity: f32,
}

impl Model {
    pub fn new(shape: Shape, position: Vec3, size: Vec3, colour: Colour) -> Self {
        Self {
            shape,
            position,
            rotation: Quat::IDENTITY,
            size,
            colour,
            id: 0,
            pattern: Pattern::None,
            glow: 0.0,
            opacity: 1.0,
        }
    }

    /// A cylinder from one point to another.
    pub fn beam(from: Vec3, to: Vec3, width: f32, colour: Colour) -> Self {
        /// Metres. The shader inverts the model's matrix, so no side may be 0.
        const MIN_SIZE: f32 = 1e-3;

        let (direction, length) = (to - from).normalize_and_length();
        let size = Vec3::new(width, length, width).max(Vec3::splat(MIN_SIZE));
        Self {
            rotation: Quat::from_rotation_arc(Vec3::Y, direction),
            ..Self::new(Shape::Cylinder, from.midpoint(to), size, colour)
        }
    }

    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    pub fn with_glow(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// Its opacity in the view that has these fades.
    pub fn opacity_with(&self, fades: &[Fade]) -> f32 {
        match fades.iter().find(|fade| fade.id == self.id) {
            Some(fade) => self.opacity * fade.opacity(FADED_OPACITY),
            None => self.opacity,
        }
    }

    /// Subtracting the eye before anything else keeps far-off levels steady.
    pub fn matrix(&self, eye: Vec3) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.size, self.rotation, self.position - eye)
    }

    /// Of a sphere about its position that holds it.
    pub fn radius(&self) -> f32 {
        match self.shape {
            Shape::Level => f32::MAX,
            _ => self.size.length() / 2.0,
        }
    }
}
