//! The default bindings. Each device adds to its screen's `look`.

mod area;
mod buttons;
mod gamepad;
mod mouse;
mod touch;
mod ui;

use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;

use crate::{CameraControlSystems, Cameras};
pub use ui::PointerOverUi;

/// On a camera: how the mouse, a gamepad and fingers steer it.
///
/// Sensitivity and inversion are the manager's comfort settings. For a game's own input, use [`Cameras`] without this
/// and fill its `look` in `Update`.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Cameras, mouse::HeldButtons, touch::Fingers, gamepad::PadsInUse)]
pub struct CameraControls {
    /// Off, as for a menu, nothing steers and the cursor is let go. Switching it on again grabs that.
    pub enabled: bool,
    /// When the mouse turns the view.
    pub mouse: MouseLook,
    /// Lets go of a grabbed cursor.
    pub release: Option<KeyCode>,
    /// Held to drag the scene, with cameras that pan.
    pub drag: Option<MouseButton>,
    /// Whether the wheel zooms.
    pub wheel: bool,
    /// Where a finger turns the view and two pinch, in fractions of the viewport from its top left.
    pub touch: Option<Rect>,
    /// The mouse counts that a logical pixel of a finger's travel is worth.
    pub touch_speed: f32,
    /// Whose stick and buttons steer.
    pub gamepad: GamepadChoice,
    /// The axes that turn the view right and up.
    pub stick: Option<[GamepadAxis; 2]>,
    /// Swings the view behind the player.
    pub recentre: Vec<CameraButton>,
    /// Held to come closer.
    pub zoom_in: Vec<CameraButton>,
    /// Held to go further off.
    pub zoom_out: Vec<CameraButton>,
    /// Held to look behind a vehicle.
    pub look_back: Vec<CameraButton>,
}

/// When the mouse turns the view.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MouseLook {
    /// While the cursor is grabbed. A click in the window grabs it, and losing the focus lets it go. Of cameras that
    /// share a window, the first has it.
    Grabbed,
    /// During a drag with this button that starts in the viewport.
    WhileHeld(MouseButton),
    /// Never.
    Off,
}

/// Which gamepad steers a camera.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GamepadChoice {
    /// With one such camera, all of them. With several, one each in order; if there are too few, the first cameras go
    /// without, since the first has the mouse.
    Automatic,
    /// The one on this entity.
    Only(Entity),
    /// None.
    Off,
}

/// A button on any device.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CameraButton {
    /// On the keyboard.
    Key(KeyCode),
    /// On the mouse, for the camera that has it.
    Mouse(MouseButton),
    /// On the camera's gamepad.
    Gamepad(GamepadButton),
}

impl Default for CameraControls {
    /// For a third-person game.
    fn default() -> Self {
        Self {
            enabled: true,
            mouse: MouseLook::Grabbed,
            release: Some(KeyCode::Escape),
            drag: None,
            wheel: true,
            touch: Some(Rect::new(0.0, 0.0, 1.0, 1.0)),
            touch_speed: 2.0,
            gamepad: GamepadChoice::Automatic,
            stick: Some([GamepadAxis::RightStickX, GamepadAxis::RightStickY]),
            recentre: vec![
                CameraButton::Mouse(MouseButton::Middle),
                CameraButton::Gamepad(GamepadButton::RightThumb),
            ],
            zoom_in: vec![CameraButton::Gamepad(GamepadButton::DPadUp)],
            zoom_out: vec![CameraButton::Gamepad(GamepadButton::DPadDown)],
            look_back: Vec::new(),
        }
    }
}

impl CameraControls {
    /// For a viewer, a map or a 2D game: the cursor stays free, the left button orbits and the right one drags.
    pub fn with_free_cursor() -> Self {
        Self {
            mouse: MouseLook::WhileHeld(MouseButton::Left),
            drag: Some(MouseButton::Right),
            ..default()
        }
    }

    /// An inactive camera isn't steered either.
    fn is_on(&self, camera: Option<&Camera>) -> bool {
        self.enabled && camera.is_none_or(|camera| camera.is_active)
    }
}

pub(crate) fn set_up(app: &mut App) {
    let systems = (
        mouse::grab_and_release,
        mouse::steer,
        touch::steer,
        gamepad::deal,
        gamepad::steer,
        buttons::steer,
    );
    // An app with no window may have no input.
    let systems = systems
        .chain()
        .run_if(resource_exists::<AccumulatedMouseMotion>);
    app.register_type::<CameraControls>()
        .register_type::<PointerOverUi>()
        .init_resource::<PointerOverUi>()
        .init_resource::<mouse::Grab>()
        .add_systems(PreUpdate, systems.in_set(CameraControlSystems));
}

/// One of Bevy's offsets on screen, which have +Y down, as look input has it.
fn with_y_up(offset: Vec2) -> camera_kit::glam::Vec2 {
    camera_kit::glam::Vec2::new(offset.x, -offset.y)
}
