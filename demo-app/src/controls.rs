//! What the player asks for in one frame, whatever the device.

use camera_kit::LookInput;
use camera_kit::glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// +X is right and +Y ahead.
    pub walk: Vec2,
    pub look: LookInput,

    // Held.
    pub sprint: bool,
    pub crouch: bool,
    pub rise: bool,
    pub aim: bool,

    // Pressed in this frame.
    pub jump: bool,
    pub shoot: bool,
    pub shake: bool,
    pub swap_shoulder: bool,
    pub toggle_scope: bool,
    pub toggle_fly: bool,
    pub toggle_probes: bool,
    pub toggle_help: bool,
    pub next_camera: bool,
    pub punch: bool,
    pub blast: bool,
    pub die: bool,
    pub skip: bool,
    pub toggle_lock: bool,
    pub toggle_replay: bool,
    pub toggle_photo_mode: bool,
    pub toggle_hand_held: bool,
    pub toggle_gentle: bool,
    /// Steps by which to move the eyes apart, in stereo.
    pub widen_eyes: f32,
    pub quit: bool,
}

/// What each control is on the keyboard and mouse, and on a gamepad.
pub const HELP: [[&str; 3]; 25] = [
    ["move", "WASD", "left stick"],
    ["look", "mouse", "right stick"],
    ["jump", "Space", "A"],
    ["sprint", "Shift", "left click"],
    ["crouch", "C", "B"],
    ["aim", "right button", "LT"],
    ["shoot", "left button", "RT"],
    ["shoulder", "Q", "LB"],
    ["scope", "E", "RB"],
    ["zoom", "wheel", "pad up, down"],
    ["recentre", "R", "right click"],
    ["lock, switch", "T, arrows", ""],
    ["replay", "Y", ""],
    ["punch", "V", "X"],
    ["shake, blast", "X, B", ""],
    ["die", "K", ""],
    ["photo mode", "P", ""],
    ["hand held", "J", ""],
    ["comfort", "M", ""],
    ["eye distance", "[ ]", ""],
    ["skip scene", "Enter", "Start"],
    ["fly", "F", "Y"],
    ["camera", "Tab", "pad right"],
    ["probes", "G", "pad left"],
    ["help, quit", "H, Esc", "Back"],
];
