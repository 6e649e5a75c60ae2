//! The levels to measure on: those named on the command line, or else three that are made here.

use std::f32::consts::TAU;
use std::path::{Path, PathBuf};

use anyhow::Result;
use camera_kit::glam::Vec3;
use fastrand::Rng;

const ROOMS_PER_SIDE: usize = 8;
const TRUNKS: usize = 150;
const TERRACES: usize = 5;
const STAIRS_PER_FLIGHT: usize = 10;

// These lengths are in metres.
const ROOM_SIZE: f32 = 7.0;
const DOOR_WIDTH: f32 = 1.8;
const WALL_HEIGHT: f32 = 3.5;
const WALL_HALF_THICKNESS: f32 = 0.15;
const FLOOR_THICKNESS: f32 = 0.5;
const GROVE_SIZE: f32 = 60.0;
const TRUNK_HEIGHT: f32 = 6.0;
const TERRACE_SIZE: Vec3 = Vec3::new(40.0, 2.5, 10.0);
const STAIR_DEPTH: f32 = 0.4;

/// Any levels that are made go in `folder`.
pub fn levels(folder: &Path) -> Result<Vec<PathBuf>> {
    let given: Vec<PathBuf> = std::env::args_os()
        .skip(1)
        .filter(|word| word != "--bench")
        .map(Into::into)
        .collect();
    if !given.is_empty() {
        return Ok(given);
    }
    let mut made = Vec::new();
    for (name, obj) in [
        ("rooms.obj", rooms()),
        ("grove.obj", grove()),
        ("terraces.obj", terraces()),
    ] {
        let path = folder.join(name);
        std::fs::write(&path, obj.text)?;
        made.push(path);
    }
    Ok(made)
}

/// A grid of rooms joined by doors, with a crate in each.
fn rooms() -> Obj {
    let mut obj = Obj::default();
    let mut random = Rng::with_seed(1);
    for row in 0..ROOMS_PER_SIDE {
        for column in 0..ROOMS_PER_SIDE {
            let x = ROOM_SIZE * column as f32;
            let z = ROOM_SIZE * row as f32;
            add_room(&mut obj, x, z, &mut random);
        }
    }
    obj
}

/// Adds a room with its corner at `x` and `z`, and the two walls that meet there.
fn add_room(obj: &mut Obj, x: f32, z: f32, random: &mut Rng) {
    obj.add_floor(x, z, ROOM_SIZE);

    let door = 1.0 + 3.0 * random.f32();
    for wall in [0.0..door, door + DOOR_WIDTH..ROOM_SIZE] {
        let middle = (wall.start + wall.end) / 2.0;
        let half_length = (wall.end - wall.start) / 2.0;
        let along_x = Vec3::new(half_length, WALL_HEIGHT, WALL_HALF_THICKNESS);
        let along_z = Vec3::new(WALL_HALF_THICKNESS, WALL_HEIGHT, half_length);
        obj.add_box(Vec3::new(x + middle, 0.0, z), along_x);
        obj.add_box(Vec3::new(x, 0.0, z + middle), along_z);
    }

    let crate_x = x + 2.0 + 3.0 * random.f32();
    let crate_z = z + 2.0 + 3.0 * random.f32();
    let crate_height = 1.0 + random.f32();
    obj.add_box(
        Vec3::new(crate_x, 0.0, crate_z),
        Vec3::new(0.5, crate_height, 0.5),
    );
}

/// Round trunks on open ground.
fn grove() -> Obj {
    let mut obj = Obj::default();
    let mut random = Rng::with_seed(2);
    obj.add_floor(0.0, 0.0, GROVE_SIZE);
    for _ in 0..TRUNKS {
        let base = Vec3::new(random.f32(), 0.0, random.f32()) * GROVE_SIZE;
        let radius = 0.1 + 0.4 * random.f32();
        obj.add_prism(base, Vec3::new(radius, TRUNK_HEIGHT, radius), 12);
    }
    obj
}

/// Terraces that rise along +Z, each with a flight of stairs up to the next, and a colonnade with a roof.
fn terraces() -> Obj {
    let mut obj = Obj::default();
    let mut random = Rng::with_seed(3);
    let half = TERRACE_SIZE / 2.0;
    for terrace in 0..TERRACES {
        let middle = TERRACE_SIZE.with_x(0.0) * terrace as f32;
        obj.add_box(
            middle - Vec3::Y * TERRACE_SIZE.y,
            half.with_y(TERRACE_SIZE.y),
        );

        let flight_x = half.x * (0.2 + 0.6 * random.f32());
        for stair in 0..STAIRS_PER_FLIGHT {
            let z = half.z - STAIR_DEPTH * (stair as f32 + 0.5);
            let height = TERRACE_SIZE.y * (1.0 - stair as f32 / STAIRS_PER_FLIGHT as f32);
            obj.add_box(
                middle + Vec3::new(flight_x, 0.0, z),
                Vec3::new(1.0, height, STAIR_DEPTH / 2.0),
            );
        }

        for column in 1..=5 {
            let base = middle + Vec3::NEG_X * 3.0 * column as f32;
            obj.add_prism(base, Vec3::new(0.3, WALL_HEIGHT, 0.3), 12);
        }
        obj.add_box(
            middle + Vec3::new(-9.0, WALL_HEIGHT, 0.0),
            Vec3::new(7.0, FLOOR_THICKNESS, 1.5),
        );
    }
    obj
}

/// An OBJ file that is being written.
#[derive(Default)]
struct Obj {
    text: String,
}

impl Obj {
    /// Adds a square slab with its corner at `x` and `z`, and its top at a height of 0.
    fn add_floor(&mut self, x: f32, z: f32, side: f32) {
        let half = side / 2.0;
        let base = Vec3::new(x + half, -FLOOR_THICKNESS, z + half);
        self.add_box(base, Vec3::new(half, FLOOR_THICKNESS, half));
    }

    fn add_box(&mut self, base: Vec3, size: Vec3) {
        self.add_prism(base, size, 4);
    }

    /// Adds an upright prism. `size` is half its width, its height, and half its depth.
    fn add_prism(&mut self, base: Vec3, size: Vec3, sides: i32) {
        let step = TAU / sides as f32;
        // The ratio of a face's distance from the axis to a corner's. `size` reaches the faces.
        let face_ratio = (step / 2.0).cos();
        for height in [0.0, 1.0] {
            for corner in 0..sides {
                let (sin, cos) = (step * (corner as f32 + 0.5)).sin_cos();
                let on_unit_prism = Vec3::new(sin / face_ratio, height, cos / face_ratio);
                let Vec3 { x, y, z } = base + size * on_unit_prism;
                self.text += &format!("v {x} {y} {z}\n");
            }
        }

        // A negative index counts back from the last vertex.
        let top = |corner: i32| corner % sides - sides;
        let bottom = |corner: i32| top(corner) - sides;
        for corner in 0..sides {
            let next = corner + 1;
            self.add_face([bottom(corner), bottom(next), top(next), top(corner)]);
        }
        self.add_face((0..sides).map(top));
        self.add_face((0..sides).rev().map(bottom));
    }

    fn add_face(&mut self, indices: impl IntoIterator<Item = i32>) {
        self.text.push('f');
        for index in indices {
            self.text += &format!(" {index}");
        }
        self.text.push('\n');
    }
}
