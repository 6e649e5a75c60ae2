//! What a game is started from.

use camera_kit::Rig;
use camera_kit::glam::Vec3;

use super::sim::Sim;

pub struct Setup {
    pub locomotion: Locomotion,
    pub plot: Plot,
    /// The cameras that Tab goes through.
    pub cameras: &'static [&'static str],
    /// Where the first player starts, unless a level from a file decides.
    pub start: Vec3,
    /// Spawns the scenery, props and enemies.
    pub build: fn(&mut Sim, &Rig),
}

/// How the player gets about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Locomotion {
    Walking,
    /// In the XY plane, as in a 2D game.
    Sideways,
    Swinging,
    Driving,
    Flying,
    /// By giving orders with a pointer.
    Commanding,
}

impl Locomotion {
    /// How many times wider than a person the player is.
    pub fn width_ratio(self) -> f32 {
        match self {
            Self::Driving => 2.0,
            Self::Flying => 6.0,
            _ => 1.0,
        }
    }
}

/// What goes on besides the player's own play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plot {
    None,
    Story,
    Gallery,
}
