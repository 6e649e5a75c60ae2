//! A level, and seeded play through it.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use camera_kit::glam::{Vec2, Vec3};
use camera_kit::triangle_world::{TriangleMesh, TriangleWorld};
use camera_kit::{
    Frame, Horizon, Level, LookInput, Manager, Name, Pose, RenderCamera, Subject, Surface, Track,
    TrackRow, World,
};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

pub const PLAYER: u64 = 1;

/// The tiled level has this many copies, in rows of [`COPIES_PER_ROW`].
const COPIES: u32 = 10;
const COPIES_PER_ROW: u32 = 5;
/// Metres between the copies, so that no camera in one can reach the next.
const COPY_GAP: f32 = 20.0;

/// What a game has at hand in one frame.
#[derive(Clone, Copy)]
pub struct FrameInput {
    pub dt: f32,
    pub subject: Subject,
    pub stick: Vec2,
    camera: Name,
    shakes: bool,
    warps: bool,
}

impl FrameInput {
    fn new(row: &TrackRow) -> Self {
        let facing = Horizon::default().heading(row.facing);
        Self {
            dt: row.dt,
            subject: Subject::new(PLAYER, row.feet).with_facing(facing),
            stick: row.look,
            camera: Name::new(&row.request),
            shakes: row.event == "shake",
            warps: row.event == "warp",
        }
    }

    pub fn asking_for(self, camera: &str) -> Self {
        Self {
            camera: Name::new(camera),
            ..self
        }
    }

    pub fn play(&self, cameras: &mut Manager, world: &dyn World) -> RenderCamera {
        const SHAKE: Name = Name::new("shake");
        cameras
            .request(self.camera)
            .expect("the default rig has it");
        if self.shakes {
            cameras.shake(SHAKE, 1.0).expect("the default rig has it");
        }
        if self.warps {
            cameras.warp(PLAYER);
        }
        let subjects = std::slice::from_ref(&self.subject);
        let look = LookInput::from_filtered_stick(self.stick);
        cameras.update(&Frame::new(self.dt, subjects).with_look(look), world)
    }
}

pub struct Course {
    level: Level,
    /// In `follow`: half with hands off, and half with the stick.
    pub following: Vec<FrameInput>,
    /// With aim blends and shakes.
    pub fighting: Vec<FrameInput>,
}

/// An axis-aligned box.
pub struct Bounds {
    pub min: Vec3,
    pub size: Vec3,
}

impl Course {
    /// `folder` is for temporary files.
    pub fn new(level: &Path, folder: &Path) -> Result<Self> {
        let mut following = walk(level, "roam", "1", folder)?;
        let mut steering = walk(level, "steer", "2", folder)?;
        steering[0].warps = true;
        following.extend(steering);
        Ok(Self {
            level: Level::load(level)?,
            following,
            fighting: walk(level, "fight", "3", folder)?,
        })
    }

    /// The level as it is in its file.
    pub fn as_made(&self) -> Result<PhysicsWorld> {
        physics_of(
            self.level.vertices().to_vec(),
            self.level.triangles().to_vec(),
        )
    }

    /// The same, with no physics engine.
    pub fn as_triangles(&self) -> Result<TriangleWorld> {
        let mesh = TriangleMesh::new(
            self.level.vertices().to_vec(),
            self.level.triangles().to_vec(),
        )?;
        let mut world = TriangleWorld::new();
        world.insert(0, mesh, Surface::Solid, Pose::default())?;
        Ok(world)
    }

    /// Ten copies side by side, in one mesh.
    pub fn tiled(&self) -> Result<PhysicsWorld> {
        let stride = self.bounds().size + COPY_GAP;
        let mut vertices = Vec::new();
        let mut triangles = Vec::new();
        for copy in 0..COPIES {
            let column = copy % COPIES_PER_ROW;
            let row = copy / COPIES_PER_ROW;
            let offset = stride * Vec3::new(column as f32, 0.0, row as f32);
            let first_vertex = vertices.len() as u32;
            for vertex in self.level.vertices() {
                vertices.push(*vertex + offset);
            }
            for triangle in self.level.triangles() {
                triangles.push(triangle.map(|index| first_vertex + index));
            }
        }
        physics_of(vertices, triangles)
    }

    /// The level with every triangle split into 16.
    pub fn dense(&self) -> Result<PhysicsWorld> {
        let mut vertices = Vec::new();
        let mut triangles = Vec::new();
        for triangle in self.level.triangles() {
            let corners = triangle.map(|index| self.level.vertices()[index as usize]);
            for sixteenth in quarters(corners).into_iter().flat_map(quarters) {
                let first = vertices.len() as u32;
                vertices.extend(sixteenth);
                triangles.push([first, first + 1, first + 2]);
            }
        }
        physics_of(vertices, triangles)
    }

    pub fn bounds(&self) -> Bounds {
        let vertices = self.level.vertices();
        let min = vertices.iter().copied().fold(Vec3::MAX, Vec3::min);
        let max = vertices.iter().copied().fold(Vec3::MIN, Vec3::max);
        Bounds {
            min,
            size: max - min,
        }
    }
}

/// Two minutes of play from `camera-lab walk`.
fn walk(level: &Path, style: &str, seed: &str, folder: &Path) -> Result<Vec<FrameInput>> {
    let track = folder.join("walk.csv");
    let status = Command::new(env!("CARGO_BIN_EXE_camera-lab"))
        .args(["walk", "--minutes", "2", "--style", style, "--seed", seed])
        .arg("--out")
        .arg(&track)
        .arg(level)
        .status()?;
    ensure!(status.success(), "{} can't be walked", level.display());

    let mut inputs = Vec::new();
    for row in Track::open(&track)? {
        inputs.push(FrameInput::new(&row?));
    }
    Ok(inputs)
}

/// Splits a triangle into four, at the midpoints of its sides.
fn quarters([a, b, c]: [Vec3; 3]) -> [[Vec3; 3]; 4] {
    let ab = a.midpoint(b);
    let bc = b.midpoint(c);
    let ca = c.midpoint(a);
    [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
}

fn physics_of(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<PhysicsWorld> {
    let collider = ColliderBuilder::trimesh(vertices, triangles)?;
    let mut physics = PhysicsWorld::new();
    physics.colliders.insert(collider);
    physics.step();
    Ok(physics)
}
