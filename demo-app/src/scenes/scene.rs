//! What describes a scene.

use camera_kit::{Error, Registry, Rig};

use crate::autoplay::Act;
use crate::game::sim::Sim;
use crate::game::{Locomotion, Plot, Setup};
use crate::help::Help;

pub struct Scene {
    pub name: &'static str,
    pub about: &'static str,
    pub locomotion: Locomotion,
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

impl Scene {
    pub fn setup(&self) -> Setup {
        Setup {
            locomotion: self.locomotion,
            plot: self.plot,
            cameras: self.cameras,
            start: self.start.into(),
            build: self.build,
        }
    }
}

/// What a scene has unless it says otherwise.
pub const DEFAULTS: Scene = Scene {
    name: "",
    about: "",
    locomotion: Locomotion::Walking,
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
