//! A [`World`] made of triangles, for a game with no physics engine or a slow one.

mod hierarchy;
mod mesh;
mod queries;

use std::collections::BTreeMap;
use std::fmt;

use camera_core::glam::Vec3;
use camera_core::{Error, Filter, Hit, Overlap, Pose, Surface, Sweep, World};

use hierarchy::Hierarchy;
pub use mesh::TriangleMesh;
use queries::Labelled;

/// Meshes, each with an id, a surface and a pose. Keep it from frame to frame: a change shows in the next query.
///
/// A mesh is a skin, so a sphere that is wholly inside a closed one overlaps nothing.
///
/// ```
/// use camera_collision::triangle_world::{TriangleMesh, TriangleWorld};
/// use camera_core::glam::{Quat, Vec3};
/// use camera_core::{Pose, Probe, Surface};
///
/// let corners = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 2.0, 0.0], [-1.0, 2.0, 0.0]];
/// let door = TriangleMesh::new(corners, [[0, 1, 2], [0, 2, 3]])?;
/// let mut world = TriangleWorld::new();
/// world.insert(7, door, Surface::Solid, Pose::default())?;
///
/// let (outside, inside) = (Vec3::new(0.0, 1.0, 3.0), Vec3::new(0.0, 1.0, -3.0));
/// assert!(!Probe::new(&world, &[]).is_clear(outside, inside, 0.2));
/// world.set_pose(7, Pose::new([2.0, 0.0, 0.0], Quat::IDENTITY))?;
/// assert!(Probe::new(&world, &[]).is_clear(outside, inside, 0.2));
/// # Ok::<(), camera_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct TriangleWorld {
    /// The tree's leaves are indices of these. A removed mesh leaves its slot empty.
    slots: Vec<Option<Placed>>,
    empty_slots: Vec<u32>,
    slot_of_id: BTreeMap<u64, u32>,
    tree: Hierarchy,
}

#[derive(Clone)]
struct Placed {
    id: u64,
    mesh: TriangleMesh,
    surface: Surface,
    pose: Pose,
}

impl TriangleWorld {
    /// A world with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a mesh, in place of any that has this id. Hits and fades name it by the id, and a camera ignores the
    /// mesh that has its subject's.
    pub fn insert(
        &mut self,
        id: u64,
        mesh: TriangleMesh,
        surface: Surface,
        pose: Pose,
    ) -> Result<(), Error> {
        let pose = checked(id, pose)?;
        self.remove(id);
        let slot = self.empty_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.tree.insert(slot, mesh.bounds_at(&pose));
        self.slot_of_id.insert(id, slot);
        self.slots[slot as usize] = Some(Placed {
            id,
            mesh,
            surface,
            pose,
        });
        Ok(())
    }

    /// Moves a mesh. The cost doesn't depend on its triangles.
    pub fn set_pose(&mut self, id: u64, pose: Pose) -> Result<(), Error> {
        let pose = checked(id, pose)?;
        let (slot, placed) = self.find(id)?;
        placed.pose = pose;
        let bounds = placed.mesh.bounds_at(&pose);
        self.tree.move_to(slot, bounds);
        Ok(())
    }

    /// Changes what a mesh is to the camera.
    pub fn set_surface(&mut self, id: u64, surface: Surface) -> Result<(), Error> {
        let (_, placed) = self.find(id)?;
        placed.surface = surface;
        Ok(())
    }

    /// Takes a mesh out, and returns it if it was there.
    pub fn remove(&mut self, id: u64) -> Option<TriangleMesh> {
        let slot = self.slot_of_id.remove(&id)?;
        self.tree.remove(slot);
        self.empty_slots.push(slot);
        self.slots[slot as usize].take().map(|placed| placed.mesh)
    }

    /// Where a mesh is, if it is in the world.
    pub fn pose(&self, id: u64) -> Option<Pose> {
        let slot = *self.slot_of_id.get(&id)?;
        Some(self.slots[slot as usize].as_ref()?.pose)
    }

    /// The ids of its meshes, from the least.
    pub fn ids(&self) -> impl Iterator<Item = u64> + '_ {
        self.slot_of_id.keys().copied()
    }

    /// Adds `offset` to every mesh's position, for a game that shifts its origin. If one would go out of range, none moves.
    pub fn shift_origin(&mut self, offset: impl Into<Vec3>) -> Result<(), Error> {
        let offset = offset.into();
        let shifted = |pose: Pose| Pose {
            position: pose.position + offset,
            ..pose
        };
        for placed in self.slots.iter().flatten() {
            checked(placed.id, shifted(placed.pose))?;
        }
        for (slot, placed) in (0..).zip(&mut self.slots) {
            if let Some(placed) = placed {
                placed.pose = shifted(placed.pose);
                self.tree.move_to(slot, placed.mesh.bounds_at(&placed.pose));
            }
        }
        Ok(())
    }

    /// These meshes, for a game that keeps their surfaces itself, or has several meshes to a thing. `label` takes a
    /// mesh's id, and gives the id and the surface to report it by, or `None` if the filter leaves it out.
    pub fn labelled_by(
        &self,
        label: impl Fn(u64, &Filter) -> Option<(u64, Surface)>,
    ) -> impl World {
        Labelled::new(self, move |placed: &Placed, filter: &Filter| {
            label(placed.id, filter)
        })
    }

    fn find(&mut self, id: u64) -> Result<(u32, &mut Placed), Error> {
        let slot = self.slot_of_id.get(&id).copied();
        let found = slot.and_then(|slot| Some((slot, self.slots[slot as usize].as_mut()?)));
        found.ok_or_else(|| Error::invalid(format!("mesh {id}"), "is not in the world"))
    }
}

/// The pose with its rotation exactly of unit length, which would otherwise scale the mesh.
fn checked(id: u64, pose: Pose) -> Result<Pose, Error> {
    if !pose.is_valid() {
        let cause = "needs a finite position and a rotation of unit length";
        return Err(Error::invalid(format!("mesh {id}"), cause));
    }
    Ok(Pose::new(pose.position, pose.rotation.normalize()))
}

impl World for TriangleWorld {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        Labelled::new(self, as_inserted).sweep(sweep, filter)
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        Labelled::new(self, as_inserted).overlap(centre, radius, filter)
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        Labelled::new(self, as_inserted).sweep_batch(sweeps, filter, hits);
    }
}

fn as_inserted(placed: &Placed, filter: &Filter) -> Option<(u64, Surface)> {
    let is_wanted = filter.accepts(placed.id, placed.surface);
    is_wanted.then_some((placed.id, placed.surface))
}

impl fmt::Debug for TriangleWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TriangleWorld")
            .field("meshes", &self.slot_of_id.len())
            .finish_non_exhaustive()
    }
}
