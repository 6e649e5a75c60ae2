//! Where each eye's picture goes in the window.

use camera_kit::Viewport;
use camera_kit::glam::{Mat4, Vec2};

use super::gpu::Channels;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Stereo {
    /// The left eye in the left half, squeezed, as 3D televisions take it
    SideBySide,
    /// The left eye in the top half, likewise
    TopBottom,
    /// For red and cyan glasses
    Anaglyph,
}

/// Without stereo, the one picture is the left eye's.
#[derive(Clone, Copy, PartialEq)]
pub enum Eye {
    Left,
    Right,
}

impl Eye {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Its offset to the right, as a fraction of the distance between the eyes.
    pub fn offset(self) -> f32 {
        match self {
            Self::Left => -0.5,
            Self::Right => 0.5,
        }
    }
}

/// The part of the window that an eye's picture of a viewport goes in.
pub fn eye_viewport(viewport: Viewport, stereo: Option<Stereo>, eye: Eye) -> Viewport {
    let split_axis = match stereo {
        Some(Stereo::SideBySide) => Vec2::X,
        Some(Stereo::TopBottom) => Vec2::Y,
        Some(Stereo::Anaglyph) | None => return viewport,
    };
    // The eyes get a window each, end to end along the axis, and the pair is squeezed into one.
    let squeeze = Vec2::ONE - 0.5 * split_axis;
    let corner = match eye {
        Eye::Left => viewport.corner,
        Eye::Right => viewport.corner + split_axis,
    };
    Viewport {
        corner: corner * squeeze,
        size: viewport.size * squeeze,
    }
}

/// From a picture's clip space to its part of the window's.
pub fn placement(viewport: Viewport) -> Mat4 {
    let centre = (2.0 * viewport.corner + viewport.size - 1.0) * Vec2::new(1.0, -1.0);
    Mat4::from_translation(centre.extend(0.0)) * Mat4::from_scale(viewport.size.extend(1.0))
}

pub fn channels(stereo: Option<Stereo>, eye: Eye) -> Channels {
    if stereo != Some(Stereo::Anaglyph) {
        return Channels::All;
    }
    match eye {
        Eye::Left => Channels::Red,
        Eye::Right => Channels::Cyan,
    }
}
