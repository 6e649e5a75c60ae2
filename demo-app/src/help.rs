//! The controls, as they are listed on screen.

/// What a control does, and where it is on each device.
#[derive(Clone, Copy)]
pub struct Help {
    pub action: &'static str,
    /// Or the mouse.
    pub keyboard: &'static str,
    pub gamepad: &'static str,
}

impl Help {
    pub const MOVE: Self = Self::new("Move", "W A S D", "Left stick");
    pub const LOOK: Self = Self::new("Look", "Mouse", "Right stick");
    pub const JUMP: Self = Self::new("Jump, climb", "Space", "A");
    pub const CROUCH: Self = Self::new("Crouch, let go", "C", "B");
    pub const COVER: Self = Self::new("Take cover", "C at a wall", "B");
    pub const AIM: Self = Self::new("Aim", "Right button", "LT");
    pub const SHOOT: Self = Self::new("Shoot", "Left button", "RT");
    pub const LOCK: Self = Self::new("Lock on", "T", "Y");
    pub const SWITCH_LOCK: Self = Self::new("Switch lock", "Flick mouse", "Flick right stick");
    pub const AIM_FIGHT: Self = Self::new("Aim a gun fight", "Mouse", "Right stick");
    pub const FIND_SQUAD: Self = Self::new("Back to the squad", "R", "Press right stick");
    pub const PUNCH: Self = Self::new("Punch", "V", "X");
    pub const SHOULDER: Self = Self::new("Other shoulder", "Q", "LB");
    pub const RECENTRE: Self = Self::new("Look ahead", "R", "Press right stick");
    pub const GRAPPLE: Self = Self::new("Grapple amber", "Hold left button", "Hold RT");
    pub const DRIVE: Self = Self::new("Drive", "W A S D", "Left stick, RT, LT");
    pub const HANDBRAKE: Self = Self::new("Handbrake", "Space", "A");
    pub const LOOK_BACK: Self = Self::new("Look back", "C", "B");
    pub const RUN: Self = Self::new("Run", "A D", "Left stick");
    pub const CLIMB: Self = Self::new("Climb, dive", "W S", "Left stick");
    pub const ROLL: Self = Self::new("Roll", "A D", "Left stick");
    pub const BOOST: Self = Self::new("Boost", "Shift", "Press left stick");
    pub const MIX: Self = Self::new("Raise the mix's weight", "Shift", "Press left stick");
    pub const PHOTO: Self = Self::new("Photo mode", "P", "");
    pub const DRAG_MAP: Self = Self::new("Drag the map", "Middle button", "");
    pub const PAN: Self = Self::new("Pan", "W A S D", "Left stick");
    pub const TURN: Self = Self::new("Turn", "Drag right button", "Right stick");
    pub const ZOOM: Self = Self::new("Zoom", "Wheel", "Pad up, down");
    pub const ORDER: Self = Self::new("Send the squad", "Left button", "RT");
    pub const CAMERA: Self = Self::new("Next camera", "Tab", "Pad right");
    pub const NEXT: Self = Self::new("Next type", "Tab", "Pad right");
    pub const SKIP: Self = Self::new("Skip", "Enter", "Back");
    pub const REPLAY: Self = Self::new("Replay", "Y", "");

    /// These take the place of the scene's in photo mode.
    pub const IN_PHOTO_MODE: [Self; 8] = [
        Self::new("Fly", "W A S D", "Left stick"),
        Self::new("Rise, sink", "Space, C", "A, B"),
        Self::LOOK,
        Self::ZOOM,
        Self::new("Roll", "Z X", ""),
        Self::new("Focus", "Comma, full stop", ""),
        Self::new("Level and focus", "R", "Press right stick"),
        Self::new("Play on", "P", ""),
    ];

    /// These do in a replay.
    pub const IN_REPLAY: [Self; 3] = [
        Self::LOOK,
        Self::new("Slow motion", "Shift", "Press left stick"),
        Self::new("Play on", "Y", ""),
    ];

    /// And these in a viewer.
    pub const IN_VIEWER: [Self; 5] = [
        Self::new("Orbit", "Drag right button", "Right stick"),
        Self::new("Pan", "Drag left button", ""),
        Self::ZOOM,
        Self::new("Fit the player", "R", "Press right stick"),
        Self::CAMERA,
    ];

    /// These are on screen in every scene.
    pub const ALWAYS: [Self; 3] = [
        Self::new("Hide this", "H", ""),
        Self::new("Editor", "F1", ""),
        Self::new("Menu", "Esc", "Start"),
    ];

    /// These are only in the menu.
    pub const IN_MENU: [Self; 11] = [
        Self::new("Record for camera-lab", "F9", ""),
        Self::new("Sprint, slow a replay", "Shift", "Press left stick"),
        Self::SWITCH_LOCK,
        Self::new("Scope", "E", "RB"),
        Self::ZOOM,
        Self::REPLAY,
        Self::PHOTO,
        Self::new("Hand held", "J", ""),
        Self::new("Die", "K", ""),
        Self::new("Fly", "F", "Pad left"),
        Self::new("Draw the probes", "G", ""),
    ];

    const fn new(action: &'static str, keyboard: &'static str, gamepad: &'static str) -> Self {
        Self {
            action,
            keyboard,
            gamepad,
        }
    }
}
