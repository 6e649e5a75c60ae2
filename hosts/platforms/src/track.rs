//! One track for every host to play, and the trace that the Rust API gives for it.

use std::f32::consts::FRAC_PI_2;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::{Horizon, Manager, Track, default_rig};
use games::level;

const PLAYER: u64 = 1;
const HZ: u32 = 60;
/// Metres a second.
const SPEED: f32 = 3.0;

/// A straight stretch of the track.
struct Leg {
    seconds: u32,
    quarter_turns: u8,
    look: [f32; 2],
    request: &'static str,
    /// In its first frame.
    event: &'static str,
}

/// Along the inner wall, under the low roof, round the wall's other end, and past a pillar.
const LEGS: [Leg; 8] = [
    Leg {
        seconds: 2,
        quarter_turns: 0,
        look: [-0.4, 0.0],
        request: "follow",
        event: "",
    },
    Leg {
        seconds: 1,
        quarter_turns: 0,
        look: [0.9, -0.2],
        request: "aim",
        event: "shake",
    },
    Leg {
        seconds: 3,
        quarter_turns: 3,
        look: [0.0, 0.3],
        request: "follow",
        event: "",
    },
    Leg {
        seconds: 5,
        quarter_turns: 2,
        look: [0.0, 0.0],
        request: "chase",
        event: "",
    },
    Leg {
        seconds: 4,
        quarter_turns: 1,
        look: [0.3, 0.0],
        request: "platformer",
        event: "shake",
    },
    Leg {
        seconds: 2,
        quarter_turns: 0,
        look: [0.0, 0.0],
        request: "isometric",
        event: "",
    },
    Leg {
        seconds: 1,
        quarter_turns: 1,
        look: [1.0, 0.0],
        request: "first_person",
        event: "warp",
    },
    Leg {
        seconds: 3,
        quarter_turns: 0,
        look: [-0.6, 0.1],
        request: "follow",
        event: "",
    },
];

pub fn write_all(folder: &Path) -> Result<()> {
    let track = track()?;
    fs::create_dir_all(folder)?;
    fs::write(folder.join("level.obj"), level_as_obj()?)?;
    fs::write(folder.join("trace.csv"), trace_of(&track)?)?;
    fs::write(folder.join("track.csv"), track)?;
    Ok(())
}

fn level_as_obj() -> Result<String> {
    let (vertices, triangles) = level::mesh();
    let mut text = String::new();
    for Vec3 { x, y, z } in vertices {
        writeln!(text, "v {x} {y} {z}")?;
    }
    for [a, b, c] in triangles {
        writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1)?;
    }
    Ok(text)
}

fn track() -> Result<String> {
    let mut text = String::from("t,x,y,z,facing,look_x,look_y,request,event\n");
    let mut feet = Vec3::ZERO;
    let mut frame = 0;
    for Leg {
        seconds,
        quarter_turns,
        look: [look_x, look_y],
        request,
        mut event,
    } in LEGS
    {
        let facing = f32::from(quarter_turns) * FRAC_PI_2;
        for _ in 0..seconds * HZ {
            let t = f64::from(frame) / f64::from(HZ);
            let Vec3 { x, y, z } = feet;
            writeln!(
                text,
                "{t},{x:.4},{y},{z:.4},{facing},{look_x},{look_y},{request},{event}"
            )?;
            feet += Horizon::default().heading(facing) * (SPEED / HZ as f32);
            frame += 1;
            event = "";
        }
    }
    Ok(text)
}

/// The field of view is in radians, so that no host need convert it.
fn trace_of(track: &str) -> Result<String> {
    let world = level::world()?;
    let mut cameras = Manager::new(default_rig());
    let mut text = String::new();
    for row in Track::from_bytes(track.as_bytes())? {
        row?.play(&mut cameras, &world, PLAYER, |_, _| {})?;
        let view = cameras.view();
        let Vec3 { x, y, z } = view.pose.position;
        let [qx, qy, qz, qw] = view.pose.rotation.to_array();
        let fov_y = view.lens.fov_y();
        let near = view.lens.near;
        let cut = u8::from(view.cut);
        writeln!(
            text,
            "{x},{y},{z},{qx},{qy},{qz},{qw},{fov_y},{near},{cut},{}",
            cameras.active()
        )?;
    }
    Ok(text)
}
