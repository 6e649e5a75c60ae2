//! `score` on traces whose faults are known, and `replay`.

use camera_kit::{EmptyWorld, Frame, Manager, Recorder, Subject};

use crate::Lab;

/// The figures of a minute in which the eye is at these places along +Z, looking at a subject that stands still.
fn score(eye: impl Fn(u32) -> (f32, u8)) -> serde_json::Value {
    let lab = Lab::new();
    let rows = |row: &dyn Fn(u32) -> String| {
        (0..3600)
            .map(|i| format!("{},{}\n", f64::from(i) / 60.0, row(i)))
            .collect::<String>()
    };
    lab.write(
        "track.csv",
        format!("t,x,y,z\n{}", rows(&|_| "0,0,0".into())),
    );
    lab.write(
        "trace.csv",
        format!(
            "t,x,y,z,qx,qy,qz,qw,fov_y,aspect,near,cut\n{}",
            rows(&|i| format!("0,1.65,{},0,0,0,1,60,1.78,0.1,{}", eye(i).0, eye(i).1))
        ),
    );
    serde_json::from_str(
        &lab.call("score --level level.gltf --track track.csv --trace trace.csv --json")
            .unwrap(),
    )
    .unwrap()
}

#[test]
fn each_fault_is_counted_exactly() {
    let count = |figures: &serde_json::Value| {
        [
            "clip_frames",
            "tunnel_frames",
            "cuts_per_min",
            "pops_per_min",
            "hidden_longest_s",
            "cramped_pct",
        ]
        .map(|name| figures[name].as_f64().unwrap())
    };
    assert_eq!(count(&score(|_| (1.5, 0))), [0.0; 6]);
    // Half a second just beyond the wall, which is 2 m back; the way out is a cut and the way back isn't.
    let through = score(|i| {
        if (60..90).contains(&i) {
            (2.05, u8::from(i == 60))
        } else {
            (1.5, 0)
        }
    });
    assert_eq!(count(&through), [30.0, 1.0, 1.0, 1.0, 0.5, 0.0]);
    assert_eq!(
        count(&score(|i| (if i < 360 { 0.5 } else { 0.7 }, 0))),
        [0.0, 0.0, 0.0, 0.0, 0.0, 10.0]
    );
}

#[test]
fn a_trace_that_does_not_match_its_track_is_refused() {
    let lab = Lab::new();
    lab.run(crate::TRACK, "").unwrap();
    for (track, message) in [
        ("t,x,y,z\n0,0,0,0", "one of them ends after 1"),
        ("t,x,y,z\n0,0,0,0\n3,0,0,0", "trace.csv: line 3: `t` is 0.1"),
    ] {
        lab.write("other.csv", track);
        assert!(
            lab.call("score --level level.gltf --track other.csv --trace trace.csv")
                .unwrap_err()
                .contains(message)
        );
    }
}

#[test]
fn replay_writes_the_trace_that_the_game_drew() {
    let (lab, mut cameras) = (Lab::new(), Manager::new(camera_kit::default_rig()));
    let mut recorder = Recorder::start(lab.0.path().join("bug.camrec"), &mut cameras).unwrap();
    let mut frame = |i: u8| {
        cameras.request("follow").unwrap();
        let view = cameras.update(
            &Frame::new(0.25, &[Subject::new(1, [f32::from(i), 0.0, 0.0])]),
            &EmptyWorld,
        );
        recorder.write(&mut cameras).unwrap();
        format!(
            "{:?},{:?}",
            f64::from(i) / 4.0,
            f64::from(view.pose.position.x)
        )
    };
    let starts: Vec<_> = (0..9).map(&mut frame).collect();
    lab.call("replay bug.camrec --out trace.csv").unwrap();
    assert!(
        lab.read("trace.csv")
            .lines()
            .skip(1)
            .map(|row| row.split(',').take(2).collect::<Vec<_>>().join(","))
            .eq(starts)
    );
    assert!(
        lab.call("replay level.gltf --out trace.csv")
            .unwrap_err()
            .contains("is not a camera recording")
    );
}
