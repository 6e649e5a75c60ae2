//! Where each eye's picture goes in the window.

use camera_kit::Viewport;
use camera_kit::glam::{Mat4, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Stereo {
    /// The left eye in the left half, squeezed, as 3D televisions take it
    SideBySide,
    /// The left eye in the top half, likewise
    TopBottom,
    /// For red and cyan glasses
    Anaglyph,
}

/// The part of the window that an eye's picture of a viewport goes in.
pub fn part(viewport: Viewport, stereo: Option<Stereo>, eye: usize) -> Viewport {
    let (share, way) = match stereo {
        Some(Stereo::SideBySide) => (Vec2::new(0.5, 1.0), Vec2::X),
        Some(Stereo::TopBottom) => (Vec2::new(1.0, 0.5), Vec2::Y),
        Some(Stereo::Anaglyph) | None => (Vec2::ONE, Vec2::ZERO),
    };
    Viewport {
        corner: (viewport.corner + way * eye as f32) * share,
        size: viewport.size * share,
    }
}

/// From a picture's clip space to its part of the window's.
pub fn placement(part: Viewport) -> Mat4 {
    let centre = (2.0 * part.corner + part.size - 1.0) * Vec2::new(1.0, -1.0);
    Mat4::from_translation(centre.extend(0.0)) * Mat4::from_scale(part.size.extend(1.0))
}

/// Whether the eye writes red, green and blue.
pub fn channels(stereo: Option<Stereo>, eye: usize) -> [bool; 3] {
    if stereo == Some(Stereo::Anaglyph) {
        [eye == 0, eye == 1, eye == 1]
    } else {
        [true; 3]
    }
}
