//! `score` on traces whose faults are known, and `replay`.

use camera_kit::{EmptyWorld, Frame, Manager, Recorder, Subject};
use serde_json::Value;

use crate::{Lab, TRACK, cells};

/// The figures that count faults.
#[derive(Debug, Default, PartialEq)]
struct Faults {
    clip_frames: f64,
    tunnel_frames: f64,
    cuts_per_min: f64,
    pops_per_min: f64,
    hidden_longest_s: f64,
    cramped_pct: f64,
}

/// Scores a minute at 60 Hz in which the subject stands at the origin. The eye looks at its head
/// from `eye_z(frame)` metres along +Z, and cuts only in `cut_frame`.
fn score(eye_z: impl Fn(u32) -> f32, cut_frame: Option<u32>) -> Faults {
    let mut track = String::from("t,x,y,z\n");
    let mut trace = String::from("t,x,y,z,qx,qy,qz,qw,fov_y,aspect,near,cut\n");
    for frame in 0..3600 {
        let time = f64::from(frame) / 60.0;
        let z = eye_z(frame);
        let cut = u8::from(cut_frame == Some(frame));
        track += &format!("{time},0,0,0\n");
        trace += &format!("{time},0,1.65,{z},0,0,0,1,60,1.78,0.1,{cut}\n");
    }
    let lab = Lab::new();
    lab.write("track.csv", track);
    lab.write("trace.csv", trace);

    let printed = lab.call("score --level level.gltf --track track.csv --trace trace.csv --json");
    let figures: Value = serde_json::from_str(&printed.unwrap()).unwrap();
    let figure = |name: &str| figures[name].as_f64().unwrap();
    Faults {
        clip_frames: figure("clip_frames"),
        tunnel_frames: figure("tunnel_frames"),
        cuts_per_min: figure("cuts_per_min"),
        pops_per_min: figure("pops_per_min"),
        hidden_longest_s: figure("hidden_longest_s"),
        cramped_pct: figure("cramped_pct"),
    }
}

#[test]
fn each_fault_is_counted_exactly() {
    assert_eq!(score(|_| 1.5, None), Faults::default());

    // Half a second just beyond the wall, which is 2 m back. Only the way out is a cut.
    let through_wall = |frame| if (60..90).contains(&frame) { 2.05 } else { 1.5 };
    let expected = Faults {
        clip_frames: 30.0,
        tunnel_frames: 1.0,
        cuts_per_min: 1.0,
        pops_per_min: 1.0,
        hidden_longest_s: 0.5,
        cramped_pct: 0.0,
    };
    assert_eq!(score(through_wall, Some(60)), expected);

    let close_at_first = |frame| if frame < 360 { 0.5 } else { 0.7 };
    let expected = Faults {
        cramped_pct: 10.0,
        ..Faults::default()
    };
    assert_eq!(score(close_at_first, None), expected);
}

#[test]
fn a_trace_that_does_not_match_its_track_is_refused() {
    let lab = Lab::new();
    lab.run(TRACK, "").unwrap();
    for (track, message) in [
        ("t,x,y,z\n0,0,0,0", "one of them ends after 1"),
        ("t,x,y,z\n0,0,0,0\n3,0,0,0", "trace.csv: line 3: `t` is 0.1"),
    ] {
        lab.write("other.csv", track);
        lab.assert_fails(
            "score --level level.gltf --track other.csv --trace trace.csv",
            message,
        );
    }
}

#[test]
fn replay_writes_the_trace_that_the_game_drew() {
    let lab = Lab::new();
    let mut cameras = Manager::new(camera_kit::default_rig());
    let mut recorder = Recorder::start(lab.path("bug.camrec"), &mut cameras).unwrap();
    let mut drawn = Vec::new();
    for frame in 0..9u8 {
        let subjects = [Subject::new(1, [f32::from(frame), 0.0, 0.0])];
        cameras.request("follow").unwrap();
        let view = cameras.update(&Frame::new(0.25, &subjects), &EmptyWorld);
        recorder.write(&mut cameras).unwrap();

        let time = f64::from(frame) / 4.0;
        let x = f64::from(view.pose.position.x);
        drawn.push(format!("{time:?},{x:?}"));
    }

    lab.call("replay bug.camrec --out trace.csv").unwrap();
    let trace = cells(&lab.read("trace.csv"));
    let replayed: Vec<_> = trace[1..].iter().map(|row| row[..2].join(",")).collect();
    assert_eq!(replayed, drawn);

    lab.assert_fails(
        "replay level.gltf --out trace.csv",
        "is not a camera recording",
    );
}
