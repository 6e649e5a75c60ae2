//! Files as each released version stored them. They must open whole for ever, so they are never edited.

use std::path::PathBuf;

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

fn version_1(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/data/version-1", name]
        .iter()
        .collect()
}

fn value(rig: &Rig, camera: &str, setting: &str) -> Value {
    rig.camera(camera)
        .unwrap()
        .settings()
        .get(setting)
        .unwrap()
        .clone()
}

/// It gives every setting of every type, so none can be dropped, renamed or narrowed past its default.
#[test]
fn a_version_1_rig_opens_whole() {
    let rig = load_rig(version_1("rig.toml"), &stock_registry()).unwrap();
    assert_eq!(
        [
            value(&rig, "follow", "distance"),
            value(&rig, "scope", "zoom")
        ],
        [4.0.into(), 4.0.into()]
    );
    assert_eq!(
        value(&rig, "dolly", "rail"),
        Spline::new([[0.0, 2.0, 0.0], [0.0, 3.0, -10.0]])
            .ok()
            .into()
    );
    assert_eq!(
        rig.blend("follow", "scope"),
        Blend::new(0.4)
            .with_curve(BlendCurve::Quick)
            .with_path(BlendPath::Straight)
    );
    assert_eq!(
        (rig.tunings()[0].setting, &rig.tunings()[0].value),
        ("lag", &0.75.into())
    );
    assert_eq!(
        rig.attached::<director::Screenplay>().unwrap().states()[3].timeout,
        Some(4.0)
    );
}

#[test]
fn a_version_1_track_and_trace_open_whole() {
    let rows: Vec<_> = Track::open(version_1("track.csv"))
        .unwrap()
        .map(Result::unwrap)
        .collect();
    let mut second = TrackRow::new(0.25, 0.25, Vec3::new(1.0, 2.0, 2.0));
    (second.facing, second.look, second.other) =
        (0.5, Vec2::new(-1.0, 0.5), Some(Vec3::new(4.0, 2.0, -5.0)));
    (second.request, second.event, second.height, second.radius) =
        ("lock_on".into(), "shake".into(), 0.9, 0.25);
    assert_eq!(
        (&rows[1], &*rows[0].request, &*rows[2].event),
        (&second, "follow", "warp")
    );
    let row = Trace::open(version_1("trace.csv"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(
        (row.eye.to_array(), row.fov_y, row.cut),
        ([1.0, 4.0, 7.0], 60.0, true)
    );
}

#[test]
fn version_1_markup_opens_whole() {
    let marked = |name: &str| {
        let mut rig = default_rig();
        Level::load(version_1(name))
            .unwrap()
            .add_markup_to(&mut rig, "level", &stock_registry())
            .unwrap();
        rig
    };
    let rig = marked("markup.gltf");
    let [hall, vista, quake, cue] = rig.zones().map(|(_, zone)| zone).collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    assert!(
        hall.request
            .is_some_and(|request| request.priority == 3 && request.blend == Some(Blend::CUT))
    );
    assert_eq!(
        hall.overrides,
        [Override::new("follow", "distance", 6.0).with_ease(0.5, 0.5)]
    );
    assert_eq!(
        [hall.strength, vista.strength],
        [Strength::Depth(0.5), Strength::Value("sprint".into())]
    );
    assert!(
        hall.confinement
            .as_ref()
            .is_some_and(|cage| cage.contains([2.9, 0.0, 0.0]))
    );
    assert_eq!(
        (&quake.trigger, quake.shake),
        (
            &Trigger::Timer {
                after: 2.0,
                every: 5.0
            },
            Some("Rumble".into())
        )
    );
    assert_eq!(
        (cue.firing, cue.sequence, cue.stops),
        (Firing::Once, Some("Intro".into()), Some("Quake".into()))
    );
    assert_eq!(
        value(&rig, "Dolly", "rail"),
        Spline::new([[0.0, 2.0, -10.0], [0.0, 2.0, 0.0]])
            .ok()
            .into()
    );
    assert_eq!(rig.shake("Rumble").unwrap().get("range"), Ok(&12.0.into()));

    let from_blender = marked("studio.glb");
    assert!(
        from_blender.clip("punch").unwrap().len() == 2
            && from_blender.clip("Crane").unwrap()[0].duration() > 1.0
    );
}

/// Cameras that have since been improved give other views, and then the recorded ones are played.
#[test]
fn a_version_1_recording_plays_to_its_end() {
    let mut eyes = Vec::new();
    replay(version_1("recording.camrec"), stock_registry(), |played| {
        eyes.push(played.view.pose.position)
    })
    .unwrap();
    assert_eq!(
        (eyes.len(), eyes[299]),
        (300, Vec3::new(4.861904, 2.288211, 10.202881))
    );
}
