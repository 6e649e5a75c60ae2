//! What takes a path also takes bytes, a reader or a writer, with the same result.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use camera_kit::editing::{Edit, apply_edits, apply_settings};
use camera_kit::*;

use crate::support::*;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data/version-1")
        .join(name)
}

fn rows<Row>(sheet: Result<impl Iterator<Item = Result<Row, FileError>>, FileError>) -> Vec<Row> {
    let rows: Vec<_> = sheet.unwrap().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
fn a_track_and_a_trace_are_read_from_bytes() {
    let track = stored("track.csv");
    assert_eq!(
        rows(Track::from_bytes(&fs::read(&track).unwrap())),
        rows(Track::open(track))
    );
    let trace = stored("trace.csv");
    assert_eq!(
        rows(Trace::from_bytes(&fs::read(&trace).unwrap())),
        rows(Trace::open(trace))
    );
}

#[test]
fn a_mistake_in_a_track_in_memory_has_its_line() {
    let mut track = Track::from_bytes(b"t,x,y,z\n0,0,0,0\n1,far,0,0\n").unwrap();
    let error = track.nth(1).unwrap().unwrap_err();
    assert!(error.to_string().starts_with("line 3: "), "{error}");
}

#[test]
fn an_obj_level_is_read_from_bytes() {
    let floor = b"v 0 0 0\nv 0 0 6\nv 6 0 6\nv 6 0 0\nf 1 2 3 4\n";
    let level = Level::from_obj_bytes(floor, Units::default()).unwrap();
    assert_eq!(level.triangles().len(), 2);
}

#[test]
fn a_recording_goes_to_a_writer_and_comes_from_a_reader() {
    let mut play = Play::on_floor("follow");
    let recorder = StreamRecorder::start(Vec::new(), &mut play.cameras).unwrap();
    play.stick(1.0, 0.0);
    play.run(0.5);
    let bytes = recorder.finish(&mut play.cameras).unwrap();

    let mut views = Vec::new();
    let warnings = replay_from(&bytes[..], stock_registry(), |played| {
        views.push(played.view);
    });
    assert_eq!(warnings.unwrap(), [""; 0]);
    assert!(play.views().eq(views));
}

#[test]
fn a_writer_that_fills_up_stops_the_recording() {
    let mut cameras = Manager::new(default_rig());
    let mut room = [0; 64];
    let writer: &mut dyn Write = &mut io::Cursor::new(&mut room[..]);
    let mut recorder = StreamRecorder::start(writer, &mut cameras).unwrap();
    let error = recorder.write(&mut cameras).unwrap_err();
    assert!(error.cause().starts_with("can't be written"), "{error}");
    assert_eq!(cameras.take_journal(), None);
}

#[test]
fn edits_are_applied_to_text_and_keep_its_comments() {
    let registry = stock_registry();
    let mut rig = default_rig();
    rig.settings_mut("follow")
        .unwrap()
        .set("distance", 6.0)
        .unwrap();
    rig.extend_camera("scope", "aim").unwrap();

    let text = "version = 1 # ours\n";
    let text = apply_settings(text, &rig, [("follow", "distance")], &registry).unwrap();
    let text = apply_edits(&text, &rig, &[Edit::Camera("scope")], &registry).unwrap();
    assert!(text.contains("# ours"));
    let read = parse_rig(&text, &registry).unwrap();
    assert!(read.has_camera("scope"));
    assert_eq!(
        read.camera("follow").unwrap().settings(),
        rig.camera("follow").unwrap().settings()
    );
}
