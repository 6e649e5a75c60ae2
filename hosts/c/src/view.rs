//! What a frame came to: the view, the fades and the events.

use std::ffi::c_char;

use camera_kit::{Event, RenderCamera};

use crate::cameras::{CkCameras, Screen, with_screen};
use crate::pointers::{Growing, Output, write};
use crate::space::{CkPose, CkVec3};
use crate::status::{CkStatus, Failure, Outcome, lend};

/// A view to draw from. Use the two matrices, or copy the pose and the lens to the engine's camera.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkView {
    pub size: u32,
    /// 1 if the view jumped in this frame: drop the history of motion blur and temporal anti-aliasing.
    pub cut: u32,
    /// The eye. With no rotation it looks ahead.
    pub pose: CkPose,
    /// The view direction.
    pub forward: CkVec3,
    /// Toward the right of the screen.
    pub right: CkVec3,
    /// Toward the top of the screen.
    pub up: CkVec3,
    /// The vertical field of view in radians; 0 if it is orthographic.
    pub fov_y: f32,
    /// The view's height at the eye; 0 if it is perspective. In a blend between the two, neither is 0, and only `projection` is right.
    pub orthographic_height: f32,
    /// Width over height.
    pub aspect: f32,
    /// The distance to the near plane. Draw with it: a larger one may enter walls.
    pub near_plane: f32,
    /// The distance to the far plane.
    pub far_plane: f32,
    /// The distance to the plane that is in focus.
    pub focus_distance: f32,
    /// The f-number: smaller gives more blur.
    pub aperture: f32,
    /// Radians left of ahead that the player has turned to, as `ck_set_angles` takes them.
    pub yaw: f32,
    /// Radians above level, likewise.
    pub pitch: f32,
    /// From the world to a space in which +X is right, +Y up and -Z ahead, column by column.
    pub view_matrix: [f32; 16],
    /// From that space to clip space, column by column.
    pub projection: [f32; 16],
    /// 1 if the eye is under the frame's water.
    pub under_water: u32,
    /// How many things `ck_fade` has.
    pub fade_count: u32,
    /// How many things `ck_event` has.
    pub event_count: u32,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkView {}

/// Something to draw see-through: it is between the eye and the subject, or it is the subject and the eye is close.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkFade {
    pub size: u32,
    /// The opacity to draw it with, in a game that leaves faded things an opacity of 0.2.
    pub opacity: f32,
    /// The id of the thing or the subject.
    pub id: u64,
    /// How far it has faded, from 0 to 1.
    pub amount: f32,
    /// From 0 to 1, at which it is so near the eye that any trace of it would veil the picture.
    pub closeness: f32,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkFade {}

/// The opacity that `CkFade::opacity` leaves what is in the way.
const FADED_OPACITY: f32 = 0.2;

/// An event that is newer than this interface.
pub const CK_EVENT_OTHER: u32 = 0;
/// This camera is now on top.
pub const CK_EVENT_ACTIVATED: u32 = 1;
/// A blend to this camera has begun.
pub const CK_EVENT_BLEND_BEGAN: u32 = 2;
/// A blend to this camera has ended.
pub const CK_EVENT_BLEND_ENDED: u32 = 3;
/// The view jumped. Its name is empty.
pub const CK_EVENT_CUT: u32 = 4;
/// This camera's clip has played to its end.
pub const CK_EVENT_CLIP_FINISHED: u32 = 5;
/// This zone has come into effect, or has fired again.
pub const CK_EVENT_ZONE_BEGAN: u32 = 6;
/// This zone is no longer in effect.
pub const CK_EVENT_ZONE_ENDED: u32 = 7;
/// This sequence has ended, or was skipped.
pub const CK_EVENT_SEQUENCE_ENDED: u32 = 8;

/// Something that happened in the last frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkEvent {
    pub size: u32,
    /// One of `CK_EVENT_`.
    pub kind: u32,
    /// The camera, the zone or the sequence.
    pub name: *const c_char,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkEvent {}

impl CkView {
    pub(crate) fn of(view: &RenderCamera, screen: &Screen) -> Self {
        let Screen { space, manager, .. } = screen;
        let RenderCamera { pose, lens, .. } = view;
        let projection = view.projection_matrix(screen.depth_range);
        Self {
            size: 0,
            cut: view.cut.into(),
            pose: space.pose_out(*pose),
            forward: space.direction_out(pose.forward()),
            right: space.direction_out(pose.right()),
            up: space.direction_out(pose.up()),
            fov_y: lens.fov_y(),
            orthographic_height: space.length_out(2.0 * lens.half_extents(0.0).y),
            aspect: lens.aspect,
            near_plane: space.length_out(lens.near),
            far_plane: space.length_out(lens.far),
            focus_distance: space.length_out(lens.focus_distance),
            aperture: lens.aperture,
            yaw: manager.angles().yaw,
            pitch: manager.angles().pitch,
            view_matrix: space.view_matrix_out(view.view_matrix()).to_cols_array(),
            projection: space.projection_out(projection).to_cols_array(),
            under_water: manager.is_under_water().into(),
            fade_count: manager.fades().count() as u32,
            event_count: manager.events().len() as u32,
        }
    }
}

fn item_at<T>(index: u32, mut items: impl Iterator<Item = T>) -> Outcome<T> {
    let item = items.nth(index as usize);
    item.ok_or_else(|| Failure::invalid(format!("there is nothing at the index {index}")))
}

/// Gives one of the last frame's fades. What isn't among them is opaque.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_fade(cameras: CkCameras, index: u32, fade: *mut CkFade) -> CkStatus {
    with_screen(cameras, |screen| {
        let found = item_at(index, screen.manager.fades())?;
        Output::new("fade", fade)?.fill(CkFade {
            size: 0,
            opacity: found.opacity(FADED_OPACITY),
            id: found.id,
            amount: found.amount,
            closeness: found.closeness,
        });
        Ok(())
    })
}

/// Gives one of the last frame's events, which are in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_event(cameras: CkCameras, index: u32, event: *mut CkEvent) -> CkStatus {
    with_screen(cameras, |screen| {
        let (kind, name) = match *item_at(index, screen.manager.events().iter())? {
            Event::Activated(name) => (CK_EVENT_ACTIVATED, Some(name)),
            Event::BlendBegan(name) => (CK_EVENT_BLEND_BEGAN, Some(name)),
            Event::BlendEnded(name) => (CK_EVENT_BLEND_ENDED, Some(name)),
            Event::Cut => (CK_EVENT_CUT, None),
            Event::ClipFinished(name) => (CK_EVENT_CLIP_FINISHED, Some(name)),
            Event::ZoneBegan(name) => (CK_EVENT_ZONE_BEGAN, Some(name)),
            Event::ZoneEnded(name) => (CK_EVENT_ZONE_ENDED, Some(name)),
            Event::SequenceEnded(name) => (CK_EVENT_SEQUENCE_ENDED, Some(name)),
            _ => (CK_EVENT_OTHER, None),
        };
        let name = name.map(|name| screen.spell(name)).unwrap_or_default();
        Output::new("event", event)?.fill(CkEvent {
            size: 0,
            kind,
            name: lend(&name),
        });
        Ok(())
    })
}

/// Gives the name of the camera on top. It is "safeguard" while nothing is requested.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_active_camera(
    cameras: CkCameras,
    name: *mut *const c_char,
) -> CkStatus {
    with_screen(cameras, |screen| {
        write("name", name, || {
            Ok(lend(&screen.spell(screen.manager.active())))
        })
    })
}
