//! The levels to measure on: those named on the command line, or else two that are made here.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use camera_kit::glam::Vec3;
use fastrand::Rng;

/// Any that are made go in `folder`.
pub fn levels(folder: &Path) -> Result<Vec<PathBuf>> {
    let given: Vec<PathBuf> = std::env::args_os()
        .skip(1)
        .filter(|word| word != "--bench")
        .map(Into::into)
        .collect();
    if !given.is_empty() {
        return Ok(given);
    }
    let save = |(name, obj): (&str, String)| {
        std::fs::write(folder.join(name), obj).and(Ok(folder.join(name)))
    };
    Ok([("rooms.obj", rooms()), ("grove.obj", grove())]
        .into_iter()
        .map(save)
        .collect::<Result<_, _>>()?)
}

/// A grid of rooms joined by doors, with crates in them.
fn rooms() -> String {
    let (mut obj, mut random) = (String::new(), Rng::with_seed(1));
    for (x, z) in (0..64).map(|i| (7.0 * (i % 8) as f32, 7.0 * (i / 8) as f32)) {
        prism(
            &mut obj,
            Vec3::new(x + 3.5, -0.5, z + 3.5),
            Vec3::new(3.5, 0.5, 3.5),
            4,
        );
        let door = 1.0 + 3.0 * random.f32();
        for (from, to) in [(0.0, door), (door + 1.8, 7.0)] {
            let (middle, half) = ((from + to) / 2.0, (to - from) / 2.0);
            prism(
                &mut obj,
                Vec3::new(x + middle, 0.0, z),
                Vec3::new(half, 3.5, 0.15),
                4,
            );
            prism(
                &mut obj,
                Vec3::new(x, 0.0, z + middle),
                Vec3::new(0.15, 3.5, half),
                4,
            );
        }
        let place = Vec3::new(
            x + 2.0 + 3.0 * random.f32(),
            0.0,
            z + 2.0 + 3.0 * random.f32(),
        );
        prism(&mut obj, place, Vec3::new(0.5, 1.0 + random.f32(), 0.5), 4);
    }
    obj
}

/// Round trunks on open ground.
fn grove() -> String {
    let (mut obj, mut random) = (String::new(), Rng::with_seed(2));
    prism(
        &mut obj,
        Vec3::new(30.0, -0.5, 30.0),
        Vec3::new(30.0, 0.5, 30.0),
        4,
    );
    for _ in 0..150 {
        let (place, radius) = (
            Vec3::new(random.f32(), 0.0, random.f32()) * 60.0,
            0.1 + 0.4 * random.f32(),
        );
        prism(&mut obj, place, Vec3::new(radius, 6.0, radius), 12);
    }
    obj
}

/// An upright prism with a top. `size` is half its width, its height, and half its depth.
fn prism(obj: &mut String, base: Vec3, size: Vec3, sides: i32) {
    let step = std::f32::consts::TAU / sides as f32;
    for (side, height) in (0..2 * sides).map(|i| (i % sides, i / sides)) {
        let (sin, cos) = (step * (side as f32 + 0.5)).sin_cos();
        let Vec3 { x, y, z } = base
            + size
                * Vec3::new(
                    sin / (step / 2.0).cos(),
                    height as f32,
                    cos / (step / 2.0).cos(),
                );
        let _ = writeln!(obj, "v {x} {y} {z}");
    }
    for (a, b) in (0..sides).map(|side| (side - sides, (side + 1) % sides - sides)) {
        let _ = writeln!(obj, "f {} {} {b} {a}", a - sides, b - sides);
    }
    let _ = writeln!(
        obj,
        "f{}",
        (-sides..0)
            .map(|corner| format!(" {corner}"))
            .collect::<String>()
    );
}
