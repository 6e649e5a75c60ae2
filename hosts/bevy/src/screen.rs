//! The components that make one of Bevy's cameras ours.

use bevy::prelude::*;
use camera_kit::{LookInput, Manager, Mode, Rig};

use crate::rig::Loaded;
use crate::space::to_bevy;
use crate::spawn_order::SpawnOrder;
use crate::{CameraControls, DriveFocus, FallbackCamera, SeamlessProjection};

/// A camera that works as it is: it follows its player, has the default controls, and passes its whole lens on.
///
/// It stands for the components that it requires. Give any of those beside it to change one, or use [`Cameras`] alone
/// to start from nothing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug, Clone)]
#[require(
    Cameras,
    CameraControls,
    FallbackCamera,
    DriveFocus,
    SeamlessProjection
)]
pub struct PlayerCamera;

/// One screen's cameras. The plugin sets its entity's `Transform` and `Projection`.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Transform, Projection, SpawnOrder)]
#[non_exhaustive]
pub struct Cameras {
    /// Make requests of it in `Update`. A subject's id is its [`Entity::to_bits`].
    #[reflect(ignore, clone)]
    pub manager: Manager,
    /// The controls for this frame. They are cleared once used.
    #[reflect(ignore, clone)]
    pub look: LookInput,
    /// What the player is busy with.
    #[reflect(ignore, clone)]
    pub mode: Mode,
    /// Against gravity.
    pub up: Vec3,
    /// A point on the surface of the water that the player is in or near.
    pub water: Option<Vec3>,
    #[reflect(ignore, clone)]
    pub(crate) player: Option<Entity>,
    #[reflect(ignore, clone)]
    pub(crate) loaded: Loaded,
    /// How often the fallback camera has been started afresh.
    #[reflect(ignore, clone)]
    pub(crate) fallback_take: u32,
}

impl Default for Cameras {
    /// With the default rig.
    fn default() -> Self {
        Self::new(camera_kit::default_rig())
    }
}

impl Cameras {
    /// With the cameras in a rig.
    pub fn new(rig: Rig) -> Self {
        Self {
            manager: Manager::new(rig),
            look: LookInput::default(),
            mode: Mode::default(),
            up: Vec3::Y,
            water: None,
            player: None,
            loaded: Loaded::default(),
            fallback_take: 0,
        }
    }

    /// The entity that this screen follows, or last followed.
    pub fn player(&self) -> Option<Entity> {
        self.player
    }

    /// The level direction in the world for a move stick whose +X is right and +Y is ahead. It is at most 1 long, and
    /// holds through a cut, so that the player runs straight on.
    pub fn move_direction(&mut self, stick: Vec2) -> Vec3 {
        to_bevy(self.manager.move_direction(stick.to_array()))
    }
}

pub(crate) fn set_up(app: &mut App) {
    app.register_type::<Cameras>()
        .register_type::<PlayerCamera>();
}
