//! Flat shapes and text over the picture.

use camera_kit::glam::Vec2;
use font8x8::UnicodeFonts;

use super::gpu::Vertex;
use super::shapes::{quad, vertex};

/// Red, green, blue and opacity.
pub type Colour = [f32; 4];

/// Positions are in points from the top left. A letter is 8 points square, and a point is one or more whole pixels.
pub struct Overlay {
    size: Vec2,
    pub(super) vertices: Vec<Vertex>,
}

impl Overlay {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let pixels_per_point = (height / 540).max(1) as f32;
        Self { size: Vec2::new(width as f32, height as f32) / pixels_per_point, vertices: Vec::new() }
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn rectangle(&mut self, corner: Vec2, size: Vec2, colour: Colour) {
        let to_clip = |share: Vec2| ((corner + share * size) / self.size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        self.vertices.extend(quad(
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| vertex(to_clip(share).extend(0.0), colour)),
        ));
    }

    pub fn text(&mut self, corner: Vec2, text: &str, colour: Colour) {
        for (place, letter) in text.chars().enumerate() {
            let rows = font8x8::BASIC_FONTS.get(letter).unwrap_or_default();
            for (x, y) in (0..64).map(|bit| (bit % 8, bit / 8)).filter(|(x, y)| rows[*y] >> x & 1 == 1) {
                self.rectangle(corner.round() + Vec2::new((8 * place + x) as f32, y as f32), Vec2::ONE, colour);
            }
        }
    }
}
