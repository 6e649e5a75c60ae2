//! Choosing and holding a target.

use std::mem;
use std::ops::Range;

use camera_kit::Role;
use camera_kit::glam::Vec3;
use camera_kit::targeting::{Candidate, Situation};

use crate::cameras::{CkCameras, with_screen, with_screen_and_world};
use crate::frame::CkFrame;
use crate::pointers::{Growing, Output, array, for_each_sized};
use crate::settings::{CkSetting, set};
use crate::space::{CkVec3, Space};
use crate::status::{CkStatus, Failure, Outcome};

/// Something that can be locked on to. Leave out the dead.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkCandidate {
    pub size: u32,
    /// Any candidate beats all those of a lower priority.
    pub priority: i32,
    /// The places on a large target that can be locked. With none, it is `position`.
    pub points: *const CkVec3,
    /// Lines of sight ignore whatever has this id in the world.
    pub id: u64,
    /// Its middle.
    pub position: CkVec3,
    /// Units a second, for leading shots.
    pub velocity: CkVec3,
    pub point_count: u32,
    /// Leave it at zero.
    pub reserved: u32,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkCandidate {}

/// The target that is held. To film it, request "lock_on" with `id` as the target and `point` as the target point.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkLock {
    pub size: u32,
    /// 0 if nothing is locked.
    pub found: u32,
    /// The candidate's id.
    pub id: u64,
    /// The place that is locked.
    pub point: CkVec3,
    /// Which of the candidate's points that is.
    pub point_index: u32,
    /// The candidate's velocity.
    pub velocity: CkVec3,
    /// 0 while the lock outlasts a loss of sight.
    pub in_sight: u32,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkLock {}

/// Kept from frame to frame, so that a frame allocates nothing.
#[derive(Default)]
pub(crate) struct CandidateBuffers {
    points: Vec<Vec3>,
    /// Each candidate, and which of those points are its own.
    given: Vec<(Candidate<'static>, Range<usize>)>,
    /// Always empty. It is kept for its capacity.
    spare: Vec<Candidate<'static>>,
}

impl CandidateBuffers {
    unsafe fn read(&mut self, first: *const CkCandidate, count: u32, space: &Space) -> Outcome {
        self.points.clear();
        self.given.clear();
        for_each_sized("candidates", first, count, |raw| {
            let mut candidate = Candidate::new(raw.id, space.vector_in(raw.position));
            candidate.velocity = space.vector_in(raw.velocity);
            candidate.priority = raw.priority;
            let start = self.points.len();
            let points = array("points", raw.points, raw.point_count as usize)?;
            self.points
                .extend(points.iter().map(|point| space.vector_in(*point)));
            self.given.push((candidate, start..self.points.len()));
            Ok(())
        })
    }

    fn lend(&mut self, body: impl FnOnce(&[Candidate])) {
        let mut candidates: Vec<Candidate> = mem::take(&mut self.spare);
        for (given, points) in &self.given {
            let mut candidate: Candidate = *given;
            candidate.points = &self.points[points.clone()];
            candidates.push(candidate);
        }
        body(&candidates);
        // Collecting in place keeps the allocation, and ends its borrow of the points.
        candidates.clear();
        self.spare = candidates
            .into_iter()
            .map(|_| Candidate::new(0, Vec3::ZERO))
            .collect();
    }
}

/// Switches targeting on, or off with 0, which drops the lock. It starts off.
#[unsafe(no_mangle)]
pub extern "C" fn ck_enable_targeting(cameras: CkCameras, enabled: u32) -> CkStatus {
    with_screen(cameras, |screen| {
        if enabled == 0 {
            screen.targeting.deactivate();
        } else {
            screen.targeting.activate();
        }
        Ok(())
    })
}

/// Changes one of targeting's settings, such as "range", "sticky" or "grace_time".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_set_targeting(
    cameras: CkCameras,
    setting: *const CkSetting,
) -> CkStatus {
    with_screen(cameras, |screen| {
        set(screen.targeting.settings_mut(), setting, &screen.space)
    })
}

/// Chooses or keeps a target for the frame's player. A flick of the frame's look input moves to the next one. Call it before `ck_update`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_update_targeting(
    cameras: CkCameras,
    frame: *const CkFrame,
    candidates: *const CkCandidate,
    count: u32,
    lock: *mut CkLock,
) -> CkStatus {
    with_screen_and_world(cameras, |screen, world| {
        let space = &screen.space;
        let lock = Output::new("lock", lock)?;
        screen.candidate_buffers.read(candidates, count, space)?;
        let frame = screen.frame_buffers.read(frame, space, &screen.targeting)?;
        let Some(player) = frame.subjects_in(Role::Player).next() else {
            return Err(Failure::invalid(
                "targeting needs a player among the frame's subjects",
            ));
        };
        let view = *screen.manager.gameplay_view();
        let chest = player.core(frame.up.normalize_or(Vec3::Y));
        screen.candidate_buffers.lend(|candidates| {
            let situation = Situation::new(frame.dt, view, chest, candidates);
            screen.targeting.update(
                &situation.with_subject(*player).with_look(frame.look),
                world,
            );
        });

        lock.fill(
            screen
                .targeting
                .lock()
                .map_or_else(CkLock::zeroed, |held| CkLock {
                    size: 0,
                    found: 1,
                    id: held.id,
                    point: space.vector_out(held.to),
                    point_index: held.point as u32,
                    velocity: space.vector_out(held.velocity),
                    in_sight: held.in_sight.into(),
                }),
        );
        Ok(())
    })
}
