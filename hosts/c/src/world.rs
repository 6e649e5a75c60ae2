//! The level, and the game's conventions.

use std::ffi::c_void;

use camera_kit::triangle_world::{TriangleMesh, TriangleWorld};
use camera_kit::{DepthRange, Filter, Overlap, Surface, Sweep, World};

use crate::callbacks::{
    Callbacks, CkFilter, CkHit, CkOverlap, CkOverlapCallback, CkSphere, CkSweep, CkSweepCallback,
    SURFACES,
};
use crate::handles::Table;
use crate::pointers::{Growing, array, read, read_sized, read_sized_or_default, write};
use crate::space::{CkPose, CkVec3, Space, given};
use crate::status::{CkStatus, Failure, Outcome, call, choose};

/// Depth is -1 at the near plane and 1 at the far plane: OpenGL and WebGL.
pub const CK_DEPTH_OPENGL: u32 = 0;
/// Depth is 0 at the near plane and 1 at the far plane: Direct3D, Metal, Vulkan and WebGPU.
pub const CK_DEPTH_ZERO_TO_ONE: u32 = 1;
/// Depth is 1 at the near plane and 0 at infinity, or at the far plane of an orthographic lens.
pub const CK_DEPTH_REVERSED_INFINITE: u32 = 2;

const DEPTH_RANGES: [DepthRange; 3] = [
    DepthRange::OpenGl,
    DepthRange::ZeroToOne,
    DepthRange::ReversedInfinite,
];

pub(crate) static WORLDS: Table<GameWorld> = Table::new("world");

/// A level that cameras collide with, and the game's axes and units.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkWorld {
    pub id: u64,
}

/// How to make a world. With no callbacks, it is made of the meshes that `ck_world_set_mesh` gives it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkWorldOptions {
    pub size: u32,
    /// One of `CK_AXES_`.
    pub axes: u32,
    /// Such as 100 for centimetres; 1 by default.
    pub units_per_metre: f32,
    /// One of `CK_DEPTH_`, for projection matrices.
    pub depth_range: u32,
    /// Give both callbacks or neither. They are called during your own calls, on your thread.
    pub sweep: CkSweepCallback,
    pub overlap: CkOverlapCallback,
    /// Handed to the callbacks.
    pub user: *mut c_void,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkWorldOptions {}

/// Two-sided triangles. They are copied.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkMesh {
    pub size: u32,
    /// One of `CK_SURFACE_`.
    pub surface: u32,
    pub vertex_count: u32,
    /// Three for each triangle.
    pub index_count: u32,
    /// Any scale must be in these.
    pub vertices: *const CkVec3,
    pub indices: *const u32,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkMesh {}

pub(crate) struct GameWorld {
    pub space: Space,
    pub depth_range: DepthRange,
    shapes: Shapes,
}

enum Shapes {
    Triangles(TriangleWorld),
    Callbacks(Callbacks),
}

impl GameWorld {
    fn new(options: CkWorldOptions) -> Outcome<Self> {
        let CkWorldOptions {
            sweep,
            overlap,
            user,
            ..
        } = options;
        let space = Space::new(options.axes, given(options.units_per_metre).unwrap_or(1.0))?;
        let shapes = match (sweep, overlap) {
            (None, None) => Shapes::Triangles(TriangleWorld::new()),
            (Some(_), Some(_)) => Shapes::Callbacks(Callbacks {
                sweep,
                overlap,
                user,
                space,
            }),
            _ => {
                return Err(Failure::invalid(
                    "a world needs both `sweep` and `overlap`, or neither",
                ));
            }
        };
        let depth_range = choose("depth_range", options.depth_range, &DEPTH_RANGES)?;
        Ok(Self {
            space,
            depth_range,
            shapes,
        })
    }

    pub(crate) fn get(&self) -> &dyn World {
        match &self.shapes {
            Shapes::Triangles(triangles) => triangles,
            Shapes::Callbacks(callbacks) => callbacks,
        }
    }
}

fn change_meshes(
    world: CkWorld,
    body: impl FnOnce(&mut TriangleWorld, &Space) -> Outcome,
) -> CkStatus {
    call(|| {
        WORLDS.change(world.id, |world| match &mut world.shapes {
            Shapes::Triangles(triangles) => body(triangles, &world.space),
            Shapes::Callbacks(_) => Err(Failure::invalid("a world of callbacks has no meshes")),
        })
    })
}

/// Null stands for solid things alone.
unsafe fn read_filter<'a>(filter: *const CkFilter) -> Outcome<Filter<'a>> {
    if filter.is_null() {
        return Ok(Filter::new(&[Surface::Solid], &[]));
    }
    let filter = read_sized("filter", filter)?;
    let mut surfaces = SURFACES;
    let mut count = 0;
    for (code, surface) in (0..).zip(SURFACES) {
        if filter.surfaces & (1u32 << code) != 0 {
            surfaces[count] = surface;
            count += 1;
        }
    }
    let ignored = array("ignored", filter.ignored, filter.ignored_count)?;
    Ok(Filter::new(&surfaces[..count], ignored))
}

/// Makes a world. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_world_create(
    options: *const CkWorldOptions,
    world: *mut CkWorld,
) -> CkStatus {
    call(|| {
        let made = GameWorld::new(read_sized_or_default("options", options)?)?;
        write("world", world, || {
            Ok(CkWorld {
                id: WORLDS.insert(made),
            })
        })
    })
}

/// Frees a world. Cameras that are still in it can't be updated any more.
#[unsafe(no_mangle)]
pub extern "C" fn ck_world_destroy(world: CkWorld) -> CkStatus {
    call(|| WORLDS.remove(world.id))
}

/// Adds a mesh at the origin, in place of any with this id. Hits and fades name it by the id, and a camera ignores the
/// mesh that has its subject's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_world_set_mesh(
    world: CkWorld,
    id: u64,
    mesh: *const CkMesh,
) -> CkStatus {
    change_meshes(world, |meshes, space| {
        let mesh = read_sized("mesh", mesh)?;
        let surface = choose("surface", mesh.surface, &SURFACES)?;
        let vertices = array("vertices", mesh.vertices, mesh.vertex_count as usize)?;
        let (triangles, []) =
            array("indices", mesh.indices, mesh.index_count as usize)?.as_chunks()
        else {
            return Err(Failure::invalid("`index_count` must be a multiple of 3"));
        };
        let vertices = vertices.iter().map(|vertex| space.vector_in(*vertex));
        let mesh = TriangleMesh::new(vertices, triangles.iter().copied())?;
        Ok(meshes.insert(id, mesh, surface, Default::default())?)
    })
}

/// Puts a mesh somewhere else. The cost doesn't depend on its triangles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_world_move_mesh(
    world: CkWorld,
    id: u64,
    pose: *const CkPose,
) -> CkStatus {
    change_meshes(world, |meshes, space| {
        Ok(meshes.set_pose(id, space.pose_in(read("pose", pose)?))?)
    })
}

/// Changes a mesh to another of `CK_SURFACE_`.
#[unsafe(no_mangle)]
pub extern "C" fn ck_world_set_surface(world: CkWorld, id: u64, surface: u32) -> CkStatus {
    change_meshes(world, |meshes, _| {
        Ok(meshes.set_surface(id, choose("surface", surface, &SURFACES)?)?)
    })
}

/// Takes a mesh out, if it is there.
#[unsafe(no_mangle)]
pub extern "C" fn ck_world_remove_mesh(world: CkWorld, id: u64) -> CkStatus {
    change_meshes(world, |meshes, _| {
        meshes.remove(id);
        Ok(())
    })
}

/// Adds `offset` to every mesh's position. Tell the cameras too, with `ck_shift_origin`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_world_shift_origin(world: CkWorld, offset: *const CkVec3) -> CkStatus {
    change_meshes(world, |meshes, space| {
        Ok(meshes.shift_origin(space.vector_in(read("offset", offset)?))?)
    })
}

/// Casts a sphere or a ray, for a game with no physics of its own. A null `filter` asks about solid things.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_world_sweep(
    world: CkWorld,
    sweep: *const CkSweep,
    filter: *const CkFilter,
    hit: *mut CkHit,
) -> CkStatus {
    let query = |world: &GameWorld| {
        let space = &world.space;
        let given = read("sweep", sweep)?;
        let origin = space.vector_in(given.origin);
        let direction = space.direction_in(given.direction).try_normalize();
        let is_sound = origin.is_finite() && is_length(given.distance) && is_length(given.radius);
        let Some(direction) = direction.filter(|_| is_sound) else {
            return Err(Failure::invalid(
                "`sweep` needs finite numbers, a direction, and no negative length",
            ));
        };
        let sweep = Sweep::new(
            origin,
            direction,
            space.length_in(given.distance),
            space.length_in(given.radius),
        );
        Ok(CkHit::of(
            world.get().sweep(&sweep, &read_filter(filter)?),
            space,
        ))
    };
    call(|| write("hit", hit, || WORLDS.read(world.id, query)))
}

/// Finds what a sphere is deepest in. A null `filter` asks about solid things.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_world_overlap(
    world: CkWorld,
    sphere: *const CkSphere,
    filter: *const CkFilter,
    overlap: *mut CkOverlap,
) -> CkStatus {
    let query = |world: &GameWorld| {
        let space = &world.space;
        let sphere = read("sphere", sphere)?;
        let centre = space.vector_in(sphere.centre);
        if !centre.is_finite() || !is_length(sphere.radius) {
            return Err(Failure::invalid(
                "`sphere` needs finite numbers, and no negative radius",
            ));
        }
        let found = world.get().overlap(
            centre,
            space.length_in(sphere.radius),
            &read_filter(filter)?,
        );
        Ok(
            found.map_or_else(CkOverlap::default, |Overlap { push_out, id, .. }| {
                CkOverlap {
                    id,
                    found: 1,
                    push_out: space.vector_out(push_out),
                }
            }),
        )
    };
    call(|| write("overlap", overlap, || WORLDS.read(world.id, query)))
}

fn is_length(length: f32) -> bool {
    (0.0..=f32::MAX).contains(&length)
}
