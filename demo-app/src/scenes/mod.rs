//! What there is to play: a file for each scene, with its level, its camera markup and its script.

mod adventure;
mod combat;
mod dialogue;
mod drive;
mod gallery;
mod levels;
mod parts;
mod platformer;
mod strategy;
mod swing;

use camera_kit::{Error, Registry, Rig};

use crate::autoplay::Act;
use crate::controls::Help;
use crate::game::sim::Sim;
pub use levels::OWN_LEVEL;

pub static ALL: [&Scene; 9] = [
    &adventure::SCENE,
    &combat::SCENE,
    &platformer::SCENE,
    &swing::SCENE,
    &drive::SCENE,
    &dialogue::SCENE,
    &strategy::SCENE,
    &gallery::SCENE,
    &levels::STUDIO,
];

pub struct Scene {
    pub name: &'static str,
    pub about: &'static str,
    pub gait: Gait,
    pub plot: Plot,
    /// The cameras that Tab goes through.
    pub cameras: &'static [&'static str],
    /// The controls that matter most here.
    pub help: &'static [Help],
    pub start: [f32; 3],
    /// A glTF file, for a scene that isn't made of blocks.
    pub level: Option<&'static [u8]>,
    pub build: fn(&mut Sim, &Rig),
    /// Adds its cameras and zones.
    pub markup: fn(&mut Rig, &Registry) -> Result<(), Error>,
    /// What `--autoplay` does.
    pub tour: &'static [Act],
}

/// How the player gets about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Walking,
    Swinging,
    Driving,
    /// By giving orders with a pointer.
    Commanding,
}

impl Gait {
    /// How many times wider than a person the player is.
    pub fn width(self) -> f32 {
        if self == Self::Driving { 2.0 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plot {
    None,
    Story,
    Gallery,
}

/// What a scene has unless it says otherwise.
const PLAIN: Scene = Scene {
    name: "",
    about: "",
    gait: Gait::Walking,
    plot: Plot::None,
    cameras: &[
        "follow",
        "first_person",
        "platformer",
        "top_down",
        "isometric",
        "spring_arm",
        "stick",
        "no_clip",
    ],
    help: &[
        Help::MOVE,
        Help::LOOK,
        Help::JUMP,
        Help::CROUCH,
        Help::AIM,
        Help::SHOOT,
        Help::CAMERA,
    ],
    start: [0.0, 0.05, 14.0],
    level: None,
    build: |_, _| {},
    markup: |_, _| Ok(()),
    tour: &[],
};
