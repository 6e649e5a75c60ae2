//! Asking for cameras.

use std::ffi::c_char;

use camera_kit::{Blend, Request, Tier};

use crate::cameras::{CkCameras, with_screen};
use crate::pointers::{Growing, read_sized_or_default, text};
use crate::space::{CkPose, CkVec3, Space, set_if};
use crate::status::{CkStatus, Outcome, choose};

/// The tier of the camera's type, or for a persistent request at least the designers'.
pub const CK_TIER_DEFAULT: u32 = 0;
/// Cameras that game code asks for as the character moves.
pub const CK_TIER_GAME: u32 = 1;
/// Cameras that designers place.
pub const CK_TIER_DESIGNER: u32 = 2;
/// Cameras that the level must not overrule, such as aiming.
pub const CK_TIER_SPECIAL: u32 = 3;
/// Cut-scenes. While one wins, look input is muted.
pub const CK_TIER_CINEMATIC: u32 = 4;

const TIERS: [Option<Tier>; 5] = [
    None,
    Some(Tier::Game),
    Some(Tier::Designer),
    Some(Tier::Special),
    Some(Tier::Cinematic),
];

/// The request's `subject` is set even if it is zero.
pub const CK_REQUEST_HAS_SUBJECT: u32 = 1;
/// Its `target` is set even if it is zero.
pub const CK_REQUEST_HAS_TARGET: u32 = 2;
/// Its `target_point` is set even if it is zero.
pub const CK_REQUEST_HAS_TARGET_POINT: u32 = 4;
/// Its `anchor` is set even if it is zero.
pub const CK_REQUEST_HAS_ANCHOR: u32 = 8;
/// That anchor rides on something, so a change in it starts no blend.
pub const CK_REQUEST_ANCHOR_MOVES: u32 = 16;
/// Its `blend_time` is set even if it is zero.
pub const CK_REQUEST_HAS_BLEND_TIME: u32 = 32;
/// Its `phase` is set even if it is zero.
pub const CK_REQUEST_HAS_PHASE: u32 = 64;
/// It is drawn in place of the other cameras, which run on unaware, as for a photo mode.
pub const CK_REQUEST_MASKS: u32 = 128;

/// What a request may say besides its camera.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkRequest {
    pub size: u32,
    /// Any of `CK_REQUEST_`.
    pub flags: u32,
    /// The name of a clip in the rig, or null.
    pub clip: *const c_char,
    /// Whom to film; the player by default.
    pub subject: u64,
    /// A second subject, for cameras that film two.
    pub target: u64,
    /// The place on the target to film in this frame. With it, the target needn't be among the frame's subjects.
    pub target_point: CkVec3,
    /// A place, for cameras that work relative to one.
    pub anchor: CkPose,
    /// Seconds, and 0 is a cut. By default the rig decides.
    pub blend_time: f32,
    /// One of `CK_TIER_`. A higher tier beats any priority.
    pub tier: u32,
    /// The rank within the tier. Among equals, the later request wins.
    pub priority: i32,
    /// Change this to start the same request afresh.
    pub take: u32,
    /// How far through its clip to be, from 0 to 1.
    pub phase: f32,
    /// Other than 0 to wait with the subject hidden rather than cut, when the eye has no safe way to go.
    pub avoid_cuts: u32,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkRequest {}

unsafe fn read_request(
    camera: *const c_char,
    details: *const CkRequest,
    space: &Space,
) -> Outcome<Request> {
    let details = read_sized_or_default("details", details)?;
    let has = |flag| details.flags & flag != 0;
    let mut request = Request::new(text("camera", camera)?);
    request.subject = set_if(has(CK_REQUEST_HAS_SUBJECT), details.subject);
    request.target = set_if(has(CK_REQUEST_HAS_TARGET), details.target);
    request.target_point = set_if(has(CK_REQUEST_HAS_TARGET_POINT), details.target_point)
        .map(|target_point| space.vector_in(target_point));
    request.anchor =
        set_if(has(CK_REQUEST_HAS_ANCHOR), details.anchor).map(|anchor| space.pose_in(anchor));
    request.anchor_moves = has(CK_REQUEST_ANCHOR_MOVES);
    request.blend = set_if(has(CK_REQUEST_HAS_BLEND_TIME), details.blend_time).map(Blend::new);
    request.phase = set_if(has(CK_REQUEST_HAS_PHASE), details.phase);
    request.mask = has(CK_REQUEST_MASKS).then_some(true);
    request.tier = choose("tier", details.tier, &TIERS)?;
    request.priority = details.priority;
    request.take = details.take;
    request.avoid_cuts = details.avoid_cuts != 0;
    if !details.clip.is_null() {
        request.clip = Some(text("clip", details.clip)?.into());
    }
    Ok(request)
}

/// Asks for a camera, such as "follow", in the next frame only. `details` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_request(
    cameras: CkCameras,
    camera: *const c_char,
    details: *const CkRequest,
) -> CkStatus {
    with_screen(cameras, |screen| {
        Ok(screen
            .manager
            .request(read_request(camera, details, &screen.space)?)?)
    })
}

/// Asks for a camera until `name` is abandoned, in place of any request of that name. `details` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_request_persistent(
    cameras: CkCameras,
    name: *const c_char,
    camera: *const c_char,
    details: *const CkRequest,
) -> CkStatus {
    with_screen(cameras, |screen| {
        let request = read_request(camera, details, &screen.space)?;
        Ok(screen
            .manager
            .request_persistent(text("name", name)?, request)?)
    })
}

/// Takes a persistent request out of the running with 0, or puts it back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_enable_request(
    cameras: CkCameras,
    name: *const c_char,
    enabled: u32,
) -> CkStatus {
    with_screen(cameras, |screen| {
        Ok(screen
            .manager
            .enable_request(text("name", name)?, enabled != 0)?)
    })
}

/// Forgets a persistent request.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_abandon_request(cameras: CkCameras, name: *const c_char) -> CkStatus {
    with_screen(cameras, |screen| {
        Ok(screen.manager.abandon_request(text("name", name)?)?)
    })
}
