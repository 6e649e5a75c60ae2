//! A level, and seeded play through it.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{
    Frame, Horizon, Level, LookInput, Manager, Name, RenderCamera, Subject, Track, World,
};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

const PLAYER: u64 = 1;

/// What a game has at hand in one frame.
#[derive(Clone, Copy)]
pub struct Moment {
    pub dt: f32,
    pub subject: [Subject; 1],
    pub stick: Vec2,
    camera: Name,
    shakes: bool,
    warps: bool,
}

impl Moment {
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
        cameras.update(
            &Frame::new(self.dt, &self.subject)
                .with_look(LookInput::from_filtered_stick(self.stick)),
            world,
        )
    }
}

pub struct Course {
    pub level: Level,
    /// In `follow`: half with hands off, and half with the stick.
    pub following: Vec<Moment>,
    /// With aim blends and shakes.
    pub fighting: Vec<Moment>,
}

impl Course {
    pub fn new(level: &Path, folder: &Path) -> Result<Self> {
        let walk = |style: &str, seed: &str| {
            let (track, mut lab) = (
                folder.join("walk.csv"),
                Command::new(env!("CARGO_BIN_EXE_camera-lab")),
            );
            lab.args([
                "walk",
                "--minutes",
                "2",
                "--style",
                style,
                "--seed",
                seed,
                "--out",
            ])
            .arg(&track)
            .arg(level);
            ensure!(
                lab.status()?.success(),
                "{} can't be walked",
                level.display()
            );
            let moments = Track::open(&track)?.map(|row| {
                let row = row?;
                let subject = [Subject::new(PLAYER, row.feet)
                    .with_facing(Horizon::default().heading(row.facing))];
                let (camera, shakes, warps) = (
                    Name::new(&row.request),
                    row.event == "shake",
                    row.event == "warp",
                );
                Ok(Moment {
                    dt: row.dt,
                    subject,
                    stick: row.look,
                    camera,
                    shakes,
                    warps,
                })
            });
            moments.collect::<Result<Vec<_>>>()
        };
        let mut steering = walk("steer", "2")?;
        steering[0].warps = true;
        let following = [walk("roam", "1")?, steering].concat();
        Ok(Self {
            level: Level::load(level)?,
            following,
            fighting: walk("fight", "3")?,
        })
    }

    pub fn as_made(&self) -> Result<PhysicsWorld> {
        physics_of(
            self.level.vertices().to_vec(),
            self.level.triangles().to_vec(),
        )
    }

    /// Ten copies side by side, in one mesh.
    pub fn tiled(&self) -> Result<PhysicsWorld> {
        let (points, [low, high]) = (self.level.vertices(), self.bounds());
        let stride = high - low + 20.0;
        let offsets = (0..10).map(|i| stride * Vec3::new((i % 5) as f32, 0.0, (i / 5) as f32));
        let faces = |copy: u32| {
            self.level
                .triangles()
                .iter()
                .map(move |face| face.map(|i| i + copy * points.len() as u32))
        };
        physics_of(
            offsets
                .flat_map(|offset| points.iter().map(move |point| *point + offset))
                .collect(),
            (0..10).flat_map(faces).collect(),
        )
    }

    /// With every triangle split into 16.
    pub fn dense(&self) -> Result<PhysicsWorld> {
        let quarters = |[a, b, c]: [Vec3; 3]| {
            let [ab, bc, ca] = [a.midpoint(b), b.midpoint(c), c.midpoint(a)];
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        let faces = self
            .level
            .triangles()
            .iter()
            .map(|face| face.map(|i| self.level.vertices()[i as usize]));
        let points: Vec<_> = faces
            .flat_map(quarters)
            .flat_map(quarters)
            .flatten()
            .collect();
        let faces = (0..points.len() as u32)
            .step_by(3)
            .map(|i| [i, i + 1, i + 2])
            .collect();
        physics_of(points, faces)
    }

    pub fn bounds(&self) -> [Vec3; 2] {
        self.level
            .vertices()
            .iter()
            .fold([Vec3::MAX, Vec3::MIN], |[low, high], point| {
                [low.min(*point), high.max(*point)]
            })
    }
}

fn physics_of(points: Vec<Vec3>, faces: Vec<[u32; 3]>) -> Result<PhysicsWorld> {
    let mut physics = PhysicsWorld::new();
    physics
        .colliders
        .insert(ColliderBuilder::trimesh(points, faces)?);
    physics.step();
    Ok(physics)
}
