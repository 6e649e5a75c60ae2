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

/// What a control does, and what it is on the keyboard and mouse and on a gamepad.
#[derive(Clone, Copy)]
pub struct Help(pub [&'static str; 3]);

impl Help {
    pub const MOVE: Self = Self(["Move", "W A S D", "Left stick"]);
    pub const LOOK: Self = Self(["Look", "Mouse", "Right stick"]);
    pub const JUMP: Self = Self(["Jump, climb", "Space", "A"]);
    pub const CROUCH: Self = Self(["Crouch, let go", "C", "B"]);
    pub const COVER: Self = Self(["Take cover", "C at a wall", "B"]);
    pub const AIM: Self = Self(["Aim", "Right button", "LT"]);
    pub const SHOOT: Self = Self(["Shoot", "Left button", "RT"]);
    pub const LOCK: Self = Self(["Lock on", "T", "Y"]);
    pub const PUNCH: Self = Self(["Punch", "V", "X"]);
    pub const SHOULDER: Self = Self(["Other shoulder", "Q", "LB"]);
    pub const RECENTRE: Self = Self(["Look ahead", "R", "Press right stick"]);
    pub const GRAPPLE: Self = Self(["Grapple amber", "Hold left button", "Hold RT"]);
    pub const DRIVE: Self = Self(["Drive", "W A S D", "Left stick, RT, LT"]);
    pub const HANDBRAKE: Self = Self(["Handbrake", "Space", "A"]);
    pub const PAN: Self = Self(["Pan", "W A S D", "Left stick"]);
    pub const TURN: Self = Self(["Turn", "Drag right button", "Right stick"]);
    pub const ZOOM: Self = Self(["Zoom", "Wheel", "Pad up, down"]);
    pub const ORDER: Self = Self(["Send the squad", "Left button", "RT"]);
    pub const CAMERA: Self = Self(["Next camera", "Tab", "Pad right"]);
    pub const NEXT: Self = Self(["Next type", "Tab", "Pad right"]);
    pub const SKIP: Self = Self(["Skip", "Enter", "Back"]);
    pub const REPLAY: Self = Self(["Replay", "Y", ""]);
    /// These are on screen in every scene.
    pub const ALWAYS: [Self; 2] = [Self(["Editor", "F1", ""]), Self(["Menu", "Esc", "Start"])];
    /// These are only in the menu.
    pub const FURTHER: [Self; 12] = [
        Self(["Record for camera-lab", "F9", ""]),
        Self(["Sprint, slow a replay", "Shift", "Press left stick"]),
        Self(["Switch lock", "Arrows", "Flick right stick"]),
        Self(["Scope", "E", "RB"]),
        Self::ZOOM,
        Self::REPLAY,
        Self(["Photo mode", "P", ""]),
        Self(["Hand held", "J", ""]),
        Self(["Die", "K", ""]),
        Self(["Fly", "F", "Pad left"]),
        Self(["Draw the probes", "G", ""]),
        Self(["Hide the controls", "H", ""]),
    ];
}

impl Controls {
    /// Only what works the debug camera, which flies on while the game is paused.
    pub fn for_flying(self) -> Self {
        let Self {
            walk,
            look,
            sprint,
            crouch,
            rise,
            toggle_fly,
            ..
        } = self;
        Self {
            walk,
            look,
            sprint,
            crouch,
            rise,
            toggle_fly,
            ..Self::default()
        }
    }
}
