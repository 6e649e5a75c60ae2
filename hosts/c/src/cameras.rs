//! The object that serves one screen.

use camera_kit::director::Director;
use camera_kit::targeting::Targeting;
use camera_kit::{DepthRange, Manager, Name, World};

use crate::frame::FrameBuffers;
use crate::handles::Table;
use crate::pointers::write;
use crate::space::Space;
use crate::status::{CkStatus, Outcome, call};
use crate::targeting::CandidateBuffers;
use crate::world::{CkWorld, WORLDS};

static SCREENS: Table<Screen> = Table::new("cameras");

/// The cameras of one screen, with their targeting and their director.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkCameras {
    pub id: u64,
}

pub(crate) struct Screen {
    pub world: CkWorld,
    pub space: Space,
    pub depth_range: DepthRange,
    pub manager: Manager,
    pub targeting: Targeting,
    pub director: Option<Director>,
    /// From the last rig, markup or save that was loaded.
    pub warnings: Vec<String>,
    pub frame_buffers: FrameBuffers,
    pub candidate_buffers: CandidateBuffers,
}

impl Screen {
    /// A name in full, which a `Name` may not hold.
    pub(crate) fn spell(&self, name: Name) -> String {
        let known = self.manager.rig().name_of(name);
        known.map_or_else(|| name.to_string(), String::from)
    }
}

/// Runs the body of a function that is about one screen.
pub(crate) fn with_screen(
    cameras: CkCameras,
    body: impl FnOnce(&mut Screen) -> Outcome,
) -> CkStatus {
    call(|| SCREENS.change(cameras.id, body))
}

/// The same, for one that asks about the level.
pub(crate) fn with_screen_and_world(
    cameras: CkCameras,
    body: impl FnOnce(&mut Screen, &dyn World) -> Outcome,
) -> CkStatus {
    with_screen(cameras, |screen| {
        WORLDS.read(screen.world.id, |world| body(screen, world.get()))
    })
}

/// Makes the cameras of one screen, with the default rig. They use their world's axes and units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_cameras_create(world: CkWorld, cameras: *mut CkCameras) -> CkStatus {
    let create = || {
        let (space, depth_range) =
            WORLDS.read(world.id, |world| Ok((world.space, world.depth_range)))?;
        let id = SCREENS.insert(Screen {
            world,
            space,
            depth_range,
            manager: Manager::new(camera_kit::default_rig()),
            targeting: Targeting::default(),
            director: None,
            warnings: Vec::new(),
            frame_buffers: FrameBuffers::default(),
            candidate_buffers: CandidateBuffers::default(),
        });
        Ok(CkCameras { id })
    };
    call(|| write("cameras", cameras, create))
}

/// Frees them.
#[unsafe(no_mangle)]
pub extern "C" fn ck_cameras_destroy(cameras: CkCameras) -> CkStatus {
    call(|| SCREENS.remove(cameras.id))
}
