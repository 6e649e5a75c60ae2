//! Each kind of file, damaged at random, is read or refused: it never causes a panic or a hang.

use std::path::Path;

use camera_kit::*;
use fastrand::Rng;

use crate::support::*;

const ODD: [&str; 14] = [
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

fn damage(sound: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        let end = (at + random.usize(..40)).min(bytes.len());
        match random.u8(..8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..end)),
            2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            3 | 4 => bytes
                .iter_mut()
                .skip(at)
                .take(random.usize(1..5))
                .for_each(|byte| *byte = random.u8(..)),
            // In place of a number, so that the file still parses.
            kind => {
                let start = at + bytes[at..].iter().position(u8::is_ascii_digit).unwrap_or(0);
                let length = bytes[start..]
                    .iter()
                    .take_while(|byte| byte.is_ascii_digit())
                    .count();
                let same_length = (0..length).map(|_| random.u8(b'0'..=b'9')).collect();
                bytes.splice(
                    start..start + length,
                    if kind == 5 {
                        Vec::from(ODD[random.usize(..ODD.len())])
                    } else {
                        same_length
                    },
                );
            }
        }
    }
    bytes
}

/// `read` returns whether the file was accepted. Both outcomes must occur, or the damage is of no use as a test.
fn try_many(name: &str, sound: &[u8], cases: u64, read: impl Fn(&Path) -> bool) {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut accepted) = (folder.path().join(name), 0);
    for seed in 0..cases {
        std::fs::write(&path, damage(sound, &mut Rng::with_seed(seed))).unwrap();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&path)));
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("{name}, seed {seed}")));
    }
    assert!(
        (cases / 100..cases).contains(&accepted),
        "{name}: {accepted} of {cases}"
    );
}

fn play(rig: Rig) {
    let mut play = Play::with_rig(rig, "follow");
    play.request = play
        .request
        .filter(|_| play.cameras.rig().camera("follow").is_ok());
    play.run(0.1);
}

fn level(path: &Path) -> bool {
    let mut rig = default_rig();
    let loaded = Level::load(path).and_then(|level| {
        level
            .add_markup_to(&mut rig, "level", &stock_registry())
            .and(Ok(level.hints()))
    });
    loaded.map(|_| play(rig)).is_ok()
}

#[test]
fn levels() {
    let glb = include_bytes!("../../../demo-app/assets/studio.glb");
    try_many("a.glb", glb, 500, level);
    try_many(
        "a.obj",
        b"o a\nv 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nvt 0 0\nf 1/1 2/1 3/1 4/1\nf -1 -2 -3\n",
        1500,
        level,
    );
    let gltf = r#"{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "extensionsUsed": ["EXT_mesh_gpu_instancing"],
        "nodes": [{"children": [1, 2], "scale": [1, 2, 1]}, {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}, {"camera": 0}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
            {"componentType": 5121, "count": 3, "type": "SCALAR", "sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}}],
        "bufferViews": [{"buffer": 0, "byteOffset": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}"#;
    try_many("a.gltf", gltf.as_bytes(), 3000, level);
}

#[test]
fn rigs() {
    let written = write_rig(&default_rig());
    let bare: String = written
        .split_inclusive('\n')
        .filter(|line| !line.starts_with('#'))
        .collect();
    try_many("a.toml", bare.as_bytes(), 400, |path| {
        load_rig(path, &stock_registry()).map(play).is_ok()
    });
}

#[test]
fn tracks_and_traces() {
    let track = "A title\nt;x;y;z;facing;look_x;request;event;other_x;other_y;other_z;height\n0;0;0;0;1;0,5;aim;shake;1;0;2;1,8\n0,1;1;0;2;3;1;melee;warp;4;0;5;1\n";
    try_many("a.csv", track.as_bytes(), 1500, |path| {
        let mut cameras = Manager::new(default_rig());
        Track::open(path).is_ok_and(|mut rows| {
            rows.all(|row| {
                row.is_ok_and(|row| row.play(&mut cameras, &EmptyWorld, 1, |_, _| {}).is_ok())
            })
        })
    });
    let trace = "t,x,y,z,qx,qy,qz,qw,fov_y,aspect,near,cut\n0,1,2,3,0,0,0,1,60,1.7,0.1,1\n1,1,2,4,0,1,0,0,60,1.7,0.1,0\n";
    try_many("a.csv", trace.as_bytes(), 1500, |path| {
        Trace::open(path).is_ok_and(|mut rows| rows.all(|row| row.is_ok()))
    });
}

#[test]
fn recordings_and_the_journals_under_their_checksums() {
    let folder = tempfile::tempdir().unwrap();
    crate::recording::record(&folder.path().join("a"), 1, 20);
    let whole = std::fs::read(folder.path().join("a")).unwrap();
    try_many("a.camrec", &whole, 200, |path| {
        replay(path, stock_registry(), |_| {})
            .is_ok_and(|warnings| warnings.iter().all(|warning| !warning.contains("damaged")))
    });

    let mut cameras = Manager::new(Rig::default());
    cameras
        .edit_rig(|rig| {
            rig.add_camera("follow", stock_registry().get("follow")?)
                .map(drop)
        })
        .unwrap();
    let mut play = Play::with_rig(cameras.rig().clone(), "follow");
    play.stage.wall([-9.0, -1.0, 2.0], [9.0, 9.0, 3.0]);
    play.cameras.start_journal();
    play.run(0.1);
    try_many("a", &play.cameras.take_journal().unwrap(), 2000, |path| {
        Playback::new(stock_registry())
            .play(&std::fs::read(path).unwrap(), |_| {})
            .is_ok()
    });
}
