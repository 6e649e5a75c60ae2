//! The scale and the up axis of a level's file.

use std::f64::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use camera_core::glam::{DMat4, DVec3};

/// Metres in one unit of a file: from a micrometre to a thousand kilometres.
const SCALES: RangeInclusive<f32> = 1e-6..=1e6;

/// The units and the up axis of a level's file, for one that isn't in metres with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Units {
    /// Metres in one of its units: 0.01 for centimetres.
    pub scale: f32,
    /// It has +Z up, and is turned so that its +Y becomes -Z.
    pub z_up: bool,
}

impl Default for Units {
    fn default() -> Self {
        Self {
            scale: 1.0,
            z_up: false,
        }
    }
}

impl Units {
    /// The transform from the file's space to metres with +Y up.
    pub(super) fn file_to_metres(self) -> Result<DMat4, String> {
        if !SCALES.contains(&self.scale) {
            return Err(format!("can't be scaled by {}", self.scale));
        }
        let angle = if self.z_up { -FRAC_PI_2 } else { 0.0 };
        let scale = DVec3::splat(self.scale.into());
        Ok(DMat4::from_rotation_x(angle) * DMat4::from_scale(scale))
    }
}
