//! Each kind of file, damaged at random, is read or refused: it never causes a panic or a hang.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use camera_kit::*;
use fastrand::Rng;

use crate::support::*;

/// Text that a reader is unlikely to expect in place of a number.
const ODD_TOKENS: [&str; 14] = [
    "-1",
    "0",
    "1e39",
    "4294967295",
    "99999999999999999999",
    "nan",
    "[]",
    "{}",
    "\"",
    "null",
    ",",
    "\n",
    "200000",
    "é",
];

const OBJ: &str = "o a\n\
    v 0 0 0\n\
    v 1 0 0\n\
    v 1 0 1\n\
    v 0 0 1\n\
    vt 0 0\n\
    f 1/1 2/1 3/1 4/1\n\
    f -1 -2 -3\n";

/// A level with instancing, a camera, a triangle strip, a sparse accessor and an embedded buffer.
const GLTF: &str = r#"{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "extensionsUsed": ["EXT_mesh_gpu_instancing"],
        "nodes": [{"children": [1, 2], "scale": [1, 2, 1]}, {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}, {"camera": 0}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
            {"componentType": 5121, "count": 3, "type": "SCALAR", "sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}}],
        "bufferViews": [{"buffer": 0, "byteOffset": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}"#;

/// A track with a title, semicolons and decimal commas.
const TRACK: &str = "A title\n\
    t;x;y;z;facing;look_x;request;event;other_x;other_y;other_z;height\n\
    0;0;0;0;1;0,5;aim;shake;1;0;2;1,8\n\
    0,1;1;0;2;3;1;melee;warp;4;0;5;1\n";

const TRACE: &str = "t,x,y,z,qx,qy,qz,qw,fov_y,aspect,near,cut\n\
    0,1,2,3,0,0,0,1,60,1.7,0.1,1\n\
    1,1,2,4,0,1,0,0,60,1.7,0.1,0\n";

/// A copy of `intact` with one to three random faults.
fn damage(intact: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = intact.to_vec();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=bytes.len());
        let end = (start + random.usize(..40)).min(bytes.len());
        match random.u8(..8) {
            0 => bytes.truncate(start),
            1 => {
                bytes.drain(start..end);
            }
            2 => {
                let repeated = bytes[start..end].to_vec();
                bytes.splice(start..start, repeated);
            }
            3 | 4 => {
                let count = random.usize(1..5);
                for byte in bytes.iter_mut().skip(start).take(count) {
                    *byte = random.u8(..);
                }
            }
            5 => replace_next_number(&mut bytes, start, Replacement::OddToken, random),
            _ => replace_next_number(&mut bytes, start, Replacement::OtherDigits, random),
        }
    }
    bytes
}

enum Replacement {
    OddToken,
    OtherDigits,
}

/// Replaces the first run of digits at or after `from`. Such damage tends to leave a file that
/// still parses, and so reaches the checks behind the parser.
fn replace_next_number(bytes: &mut Vec<u8>, from: usize, with: Replacement, random: &mut Rng) {
    let to_digit = bytes[from..].iter().position(u8::is_ascii_digit);
    let start = from + to_digit.unwrap_or(0);
    let length = bytes[start..]
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let other_digits = (0..length).map(|_| random.u8(b'0'..=b'9')).collect();
    let replacement = match with {
        Replacement::OddToken => Vec::from(ODD_TOKENS[random.usize(..ODD_TOKENS.len())]),
        Replacement::OtherDigits => other_digits,
    };
    bytes.splice(start..start + length, replacement);
}

/// Gives `cases` damaged copies of a file to `accepts`, which reads one and says whether it was
/// accepted. Both outcomes must occur, or the damage is of no use as a test.
fn assert_survives_damage(name: &str, intact: &[u8], cases: u64, accepts: impl Fn(&Path) -> bool) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let mut accepted = 0;
    for seed in 0..cases {
        let damaged = damage(intact, &mut Rng::with_seed(seed));
        std::fs::write(&path, damaged).unwrap();
        match catch_unwind(AssertUnwindSafe(|| accepts(&path))) {
            Ok(true) => accepted += 1,
            Ok(false) => {}
            Err(_) => panic!("{name}, seed {seed}"),
        }
    }
    assert!(
        (cases / 100..cases).contains(&accepted),
        "{name}: {accepted} of {cases}"
    );
}

fn play_briefly(rig: Rig) {
    let mut play = Play::with_rig(rig, "follow");
    if play.cameras.rig().camera("follow").is_err() {
        play.request = None;
    }
    play.run(0.1);
}

fn accepts_level(path: &Path) -> bool {
    let Ok(level) = Level::load(path) else {
        return false;
    };
    let mut rig = default_rig();
    let markup = level.add_markup_to(&mut rig, "level", &stock_registry());
    // Hints must not panic either, whether or not the markup was refused.
    let _ = level.hints();
    if markup.is_err() {
        return false;
    }
    play_briefly(rig);
    true
}

fn accepts_rig(path: &Path) -> bool {
    let Ok(rig) = load_rig(path, &stock_registry()) else {
        return false;
    };
    play_briefly(rig);
    true
}

fn accepts_track(path: &Path) -> bool {
    let mut cameras = Manager::new(default_rig());
    let Ok(rows) = Track::open(path) else {
        return false;
    };
    for row in rows {
        let Ok(row) = row else {
            return false;
        };
        if row.play(&mut cameras, &EmptyWorld, 1, |_, _| {}).is_err() {
            return false;
        }
    }
    true
}

fn accepts_trace(path: &Path) -> bool {
    Trace::open(path).is_ok_and(|mut rows| rows.all(|row| row.is_ok()))
}

fn accepts_recording(path: &Path) -> bool {
    let Ok(warnings) = replay(path, stock_registry(), |_| {}) else {
        return false;
    };
    warnings.iter().all(|warning| !warning.contains("damaged"))
}

fn accepts_journal(path: &Path) -> bool {
    let journal = std::fs::read(path).unwrap();
    let mut playback = Playback::new(stock_registry());
    playback.play(&journal, |_| {}).is_ok()
}

#[test]
fn levels() {
    let glb = include_bytes!("../../../demo-app/assets/studio.glb");
    assert_survives_damage("a.glb", glb, 500, accepts_level);
    assert_survives_damage("a.obj", OBJ.as_bytes(), 1500, accepts_level);
    assert_survives_damage("a.gltf", GLTF.as_bytes(), 3000, accepts_level);
}

#[test]
fn rigs() {
    let written = write_rig(&default_rig());
    let without_comments: String = written
        .split_inclusive('\n')
        .filter(|line| !line.starts_with('#'))
        .collect();
    assert_survives_damage("a.toml", without_comments.as_bytes(), 400, accepts_rig);
}

#[test]
fn tracks_and_traces() {
    assert_survives_damage("a.csv", TRACK.as_bytes(), 1500, accepts_track);
    assert_survives_damage("a.csv", TRACE.as_bytes(), 1500, accepts_trace);
}

#[test]
fn recordings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    crate::recording::record(&path, 1, 20);
    let recording = std::fs::read(path).unwrap();
    assert_survives_damage("a.camrec", &recording, 200, accepts_recording);
}

/// A recording's checksums stop most damage, so the journal under them is damaged on its own.
#[test]
fn journals() {
    let mut cameras = Manager::new(Rig::default());
    cameras.edit_rig(|rig| {
        let registry = stock_registry();
        let follow = registry.get("follow").unwrap();
        rig.add_camera("follow", follow).unwrap();
    });
    let mut play = Play::with_rig(cameras.rig().clone(), "follow");
    play.stage.wall([-9.0, -1.0, 2.0], [9.0, 9.0, 3.0]);
    play.cameras.start_journal();
    play.run(0.1);
    let journal = play.cameras.take_journal().unwrap();
    assert_survives_damage("a", &journal, 2000, accepts_journal);
}
