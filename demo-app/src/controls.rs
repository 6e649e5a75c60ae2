//! What the player asks for in one frame, whatever the device.

use camera_kit::LookInput;
use camera_kit::glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// +X is right and +Y ahead.
    pub walk: Vec2,
    /// +X steers right and +Y is the throttle. Unlike walking, each can be full at once.
    pub drive: Vec2,
    pub look: LookInput,

    // Held.
    pub sprint: bool,
    pub crouch: bool,
    pub rise: bool,
    pub aim: bool,
    pub grapple: bool,

    // Pressed in this frame.
    pub jump: bool,
    pub shoot: bool,
    pub swap_shoulder: bool,
    pub toggle_scope: bool,
    pub toggle_fly: bool,
    pub toggle_probes: bool,
    pub next_camera: bool,
    pub punch: bool,
    pub die: bool,
    pub skip: bool,
    pub toggle_lock: bool,
    pub toggle_replay: bool,
    pub toggle_photo_mode: bool,
    pub toggle_hand_held: bool,
}

impl Controls {
    /// Only what works the debug camera, which flies on while the game is paused.
    pub fn for_flying(self) -> Self {
        Self {
            walk: self.walk,
            look: self.look,
            sprint: self.sprint,
            crouch: self.crouch,
            rise: self.rise,
            toggle_fly: self.toggle_fly,
            ..Self::default()
        }
    }
}
