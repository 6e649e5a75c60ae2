//! The colours that the scenes share.

/// Red, green and blue as displayed, each from 0 to 1.
pub type Colour = [f32; 3];

pub const GROUND: Colour = [0.60, 0.55, 0.46];
pub const GRASS: Colour = [0.42, 0.52, 0.31];
pub const STONE: Colour = [0.80, 0.72, 0.58];
pub const MARBLE: Colour = [0.90, 0.87, 0.80];
pub const CLAY: Colour = [0.70, 0.38, 0.26];
pub const SLATE: Colour = [0.30, 0.40, 0.48];
pub const LEAF: Colour = [0.24, 0.43, 0.24];
pub const BARK: Colour = [0.38, 0.28, 0.20];
pub const WATER: Colour = [0.22, 0.47, 0.56];
pub const AMBER: Colour = [1.0, 0.66, 0.18];
