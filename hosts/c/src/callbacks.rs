//! A `World` that asks the game's physics.

use std::ffi::c_void;

use camera_kit::glam::Vec3;
use camera_kit::{Filter, Hit, Overlap, Surface, Sweep, World};

use crate::pointers::Growing;
use crate::space::{CkVec3, Space};

/// Walls and floors: they stop cameras and shots.
pub const CK_SURFACE_SOLID: u32 = 0;
/// Foliage and characters: cameras pass through and report them for fading. Shots hit them.
pub const CK_SURFACE_SEE_THROUGH: u32 = 1;
/// Invisible walls that stop cameras and nothing else.
pub const CK_SURFACE_CAMERA_BLOCKER: u32 = 2;

pub(crate) const SURFACES: [Surface; 3] =
    [Surface::Solid, Surface::SeeThrough, Surface::CameraBlocker];
/// The most sweeps in one call back. They are converted on the stack.
const BATCH: usize = 32;

/// A sphere that moves in a straight line.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CkSweep {
    /// Where its centre starts.
    pub origin: CkVec3,
    /// A unit vector.
    pub direction: CkVec3,
    /// How far it moves; may be 0.
    pub distance: f32,
    /// 0 for a ray.
    pub radius: f32,
}

/// The first thing that a sweep touches.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CkHit {
    /// The game's id of the thing.
    pub id: u64,
    /// 0 if nothing was touched.
    pub found: u32,
    /// One of `CK_SURFACE_`.
    pub surface: u32,
    /// How far the centre moved first. It is 0 if the sphere overlapped the thing from the start, whichever way it moved.
    pub distance: f32,
    /// The unit vector from the surface to the centre at that moment.
    pub normal: CkVec3,
}

/// A sphere at rest.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkSphere {
    pub centre: CkVec3,
    pub radius: f32,
}

/// The thing that a sphere is deepest in.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CkOverlap {
    /// The game's id of the thing.
    pub id: u64,
    /// 0 if it overlaps nothing.
    pub found: u32,
    /// The shortest move that frees the sphere from that one thing.
    pub push_out: CkVec3,
}

/// Which things a query is about. Answer as if the rest weren't there.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkFilter {
    pub size: u32,
    /// Has the bit `1 << surface` for each `CK_SURFACE_` that counts.
    pub surfaces: u32,
    /// The ids of things that don't count, such as the player.
    pub ignored: *const u64,
    pub ignored_count: usize,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkFilter {}

/// Answers each of `count` sweeps in the same place of `hits`, which start as misses. Triangles are two-sided, and
/// answers should be right to a millimetre or two. It must return: no exception and no `longjmp`.
pub type CkSweepCallback = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        sweeps: *const CkSweep,
        hits: *mut CkHit,
        count: u32,
        filter: *const CkFilter,
    ),
>;

/// Fills in `overlap`, which starts as a miss, if the sphere overlaps anything. It must return.
pub type CkOverlapCallback = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        sphere: *const CkSphere,
        overlap: *mut CkOverlap,
        filter: *const CkFilter,
    ),
>;

pub(crate) struct Callbacks {
    pub sweep: CkSweepCallback,
    pub overlap: CkOverlapCallback,
    pub user: *mut c_void,
    pub space: Space,
}

// SAFETY: `user` is only handed back to the game, on the thread on which the game called.
unsafe impl Send for Callbacks {}
// SAFETY: likewise.
unsafe impl Sync for Callbacks {}

impl CkHit {
    pub(crate) fn of(hit: Option<Hit>, space: &Space) -> Self {
        hit.map_or_else(Self::default, |hit| Self {
            id: hit.id,
            found: 1,
            surface: (0..)
                .zip(SURFACES)
                .find(|(_, surface)| *surface == hit.surface)
                .map_or(CK_SURFACE_SOLID, |(code, _)| code),
            distance: space.length_out(hit.distance),
            normal: space.direction_out(hit.normal),
        })
    }

    fn to_hit(self, space: &Space) -> Option<Hit> {
        let surface = SURFACES
            .get(self.surface as usize)
            .copied()
            .unwrap_or_default();
        let normal = space.direction_in(self.normal);
        (self.found != 0)
            .then(|| Hit::new(space.length_in(self.distance), normal, self.id, surface))
    }
}

impl CkFilter {
    fn of(filter: &Filter) -> Self {
        let ignored = filter.ignored();
        // A filter tells of a surface only by way of an id, so it is asked about one that it doesn't ignore.
        let heeded = (0..).find(|id| !ignored.contains(id)).unwrap_or_default();
        let counts = (0..)
            .zip(SURFACES)
            .filter(|(_, surface)| filter.accepts(heeded, *surface));
        Self {
            size: size_of::<Self>() as u32,
            surfaces: counts.map(|(code, _): (u32, _)| 1 << code).sum(),
            ignored: ignored.as_ptr(),
            ignored_count: ignored.len(),
        }
    }
}

impl World for Callbacks {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let mut hits = [None];
        self.sweep_batch(&[*sweep], filter, &mut hits);
        hits[0]
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        let Some(callback) = self.sweep else { return };
        let space = &self.space;
        let filter = CkFilter::of(filter);
        for (sweeps, hits) in sweeps.chunks(BATCH).zip(hits.chunks_mut(BATCH)) {
            let mut questions = [CkSweep::default(); BATCH];
            for (question, sweep) in questions.iter_mut().zip(sweeps) {
                *question = CkSweep {
                    origin: space.vector_out(sweep.origin),
                    direction: space.direction_out(sweep.direction),
                    distance: space.length_out(sweep.distance),
                    radius: space.length_out(sweep.radius),
                };
            }
            let mut answers = [CkHit::default(); BATCH];
            let count = sweeps.len() as u32;
            // SAFETY: both arrays have at least `count` items, and the game vouches for its function.
            unsafe {
                callback(
                    self.user,
                    questions.as_ptr(),
                    answers.as_mut_ptr(),
                    count,
                    &filter,
                )
            };
            for (hit, answer) in hits.iter_mut().zip(answers) {
                *hit = answer.to_hit(space);
            }
        }
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let sphere = CkSphere {
            centre: self.space.vector_out(centre),
            radius: self.space.length_out(radius),
        };
        let mut answer = CkOverlap::default();
        // SAFETY: the game vouches for its function.
        unsafe { self.overlap?(self.user, &sphere, &mut answer, &CkFilter::of(filter)) };
        (answer.found != 0).then(|| Overlap::new(self.space.vector_in(answer.push_out), answer.id))
    }
}
