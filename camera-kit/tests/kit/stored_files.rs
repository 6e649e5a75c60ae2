//! Files as each released version stored them. They must open whole for ever, so they are never
//! edited.

use std::path::{Path, PathBuf};

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use crate::support::assert_near;

fn version_1(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/version-1");
    folder.join(name)
}

fn setting(rig: &Rig, camera: &str, name: &str) -> Value {
    let settings = rig.camera(camera).unwrap().settings();
    settings.get(name).unwrap().clone()
}

fn straight_rail(start: [f32; 3], end: [f32; 3]) -> Value {
    Some(Spline::new([start, end]).unwrap()).into()
}

/// The file gives every setting of every type, so none can be dropped, renamed or narrowed past its
/// default.
#[test]
fn a_version_1_rig_opens_whole() {
    let rig = load_rig(version_1("rig.toml"), &stock_registry()).unwrap();
    assert_eq!(setting(&rig, "follow", "distance"), 4.0.into());
    assert_eq!(setting(&rig, "scope", "zoom"), 4.0.into());

    let rail = straight_rail([0.0, 2.0, 0.0], [0.0, 3.0, -10.0]);
    assert_eq!(setting(&rig, "dolly", "rail"), rail);

    let blend = Blend::new(0.4)
        .with_curve(BlendCurve::Quick)
        .with_path(BlendPath::Straight);
    assert_eq!(rig.blend("follow", "scope"), blend);

    let tuning = &rig.tunings()[0];
    assert_eq!(tuning.setting, "lag");
    assert_eq!(tuning.value, 0.75.into());

    let screenplay = rig.attached::<director::Screenplay>().unwrap();
    assert_eq!(screenplay.states()[3].timeout, Some(4.0));
}

#[test]
fn a_version_1_track_opens_whole() {
    let track = Track::open(version_1("track.csv")).unwrap();
    let rows: Vec<_> = track.map(Result::unwrap).collect();

    let mut second = TrackRow::new(0.25, 0.25, Vec3::new(1.0, 2.0, 2.0));
    second.facing = 0.5;
    second.look = Vec2::new(-1.0, 0.5);
    second.other = Some(Vec3::new(4.0, 2.0, -5.0));
    second.request = "lock_on".into();
    second.event = "shake".into();
    second.height = 0.9;
    second.radius = 0.25;

    assert_eq!(&*rows[0].request, "follow");
    assert_eq!(rows[1], second);
    assert_eq!(&*rows[2].event, "warp");
}

#[test]
fn a_version_1_trace_opens_whole() {
    let mut trace = Trace::open(version_1("trace.csv")).unwrap();
    let row = trace.next().unwrap().unwrap();
    assert_eq!(row.eye.to_array(), [1.0, 4.0, 7.0]);
    assert_eq!(row.fov_y, 60.0);
    assert!(row.cut);
}

/// The default rig, with the markup of a version-1 level.
fn rig_with_markup(level: &str) -> Rig {
    let mut rig = default_rig();
    let level = Level::load(version_1(level)).unwrap();
    level
        .add_markup_to(&mut rig, "level", &stock_registry())
        .unwrap();
    rig
}

#[test]
fn version_1_markup_opens_whole() {
    let rig = rig_with_markup("markup.gltf");
    let zones: Vec<_> = rig.zones().map(|(_, zone)| zone).collect();
    let [hall, vista, quake, cue] = zones[..] else {
        panic!("there are {} zones", zones.len());
    };

    let request = hall.request.unwrap();
    assert_eq!(request.priority, 3);
    assert_eq!(request.blend, Some(Blend::CUT));
    let pull_back = Override::new("follow", "distance", 6.0).with_ease(0.5, 0.5);
    assert_eq!(hall.overrides, [pull_back]);
    assert_eq!(hall.strength, Strength::Depth(0.5));
    assert!(hall.confinement.as_ref().unwrap().contains([2.9, 0.0, 0.0]));

    assert_eq!(vista.strength, Strength::Value("sprint".into()));

    let timer = Trigger::Timer {
        after: 2.0,
        every: 5.0,
    };
    assert_eq!(quake.trigger, timer);
    assert_eq!(quake.shake, Some("Rumble".into()));
    assert_eq!(rig.shake("Rumble").unwrap().get("range"), Ok(&12.0.into()));

    assert_eq!(cue.firing, Firing::Once);
    assert_eq!(cue.sequence, Some("Intro".into()));
    assert_eq!(cue.stops, Some("Quake".into()));

    let rail = straight_rail([0.0, 2.0, -10.0], [0.0, 2.0, 0.0]);
    assert_eq!(setting(&rig, "Dolly", "rail"), rail);
}

#[test]
fn version_1_clips_from_blender_open_whole() {
    let rig = rig_with_markup("studio.glb");
    assert_eq!(rig.clip("punch").unwrap().len(), 2);
    assert!(rig.clip("Crane").unwrap()[0].duration() > 1.0);
}

/// One frame of the version-1 recording.
struct RecordedView {
    frame: usize,
    time: f64,
    camera: &'static str,
    position: [f32; 3],
    rotation: [f32; 4],
    fov_y_degrees: f32,
    near: f32,
    far: f32,
}

const RECORDED_FRAMES: usize = 300;
const RECORDED_CUTS: [usize; 11] = [0, 12, 31, 81, 85, 163, 168, 192, 279, 283, 296];
/// The first frame, a mask, blends, a clip and the last frame.
const RECORDED_VIEWS: [RecordedView; 8] = [
    RecordedView {
        frame: 0,
        time: 0.0,
        camera: "animated",
        position: [-0.2, 2.0, 0.2],
        rotation: [-0.19866933, 0.0, 0.0, 0.9800666],
        fov_y_degrees: 50.75499,
        near: 0.1,
        far: 1000.0,
    },
    RecordedView {
        frame: 12,
        time: 0.29092878103256226,
        camera: "fly",
        position: [-0.12978873, 1.9925965, 0.191851],
        rotation: [-0.19441321, 0.007192108, 0.0014254784, 0.98089236],
        fov_y_degrees: 50.75499,
        near: 0.1,
        far: 1000.0,
    },
    RecordedView {
        frame: 50,
        time: 1.4303130409680307,
        camera: "pitfall",
        position: [1.6462598, 3.5850887, 2.4852545],
        rotation: [-0.5825337, 0.33115858, 0.28074148, 0.6871483],
        fov_y_degrees: 50.75499,
        near: 0.1,
        far: 1000.0,
    },
    RecordedView {
        frame: 100,
        time: 2.7003746884875,
        camera: "corner",
        position: [8.902166, 2.713637, -4.922491],
        rotation: [-0.01720357, 0.94890344, 0.0501932, 0.31107405],
        fov_y_degrees: 76.35169,
        near: 0.10000001,
        far: 1000.0,
    },
    RecordedView {
        frame: 150,
        time: 3.9717090791091323,
        camera: "pivot",
        position: [1.527267, 7.9760036, -2.540541],
        rotation: [-0.22548051, 0.7218059, 0.27387425, 0.59426236],
        fov_y_degrees: 78.86917,
        near: 0.10000002,
        far: 1000.00006,
    },
    RecordedView {
        frame: 200,
        time: 5.353396413847804,
        camera: "swing",
        position: [1.4874642, 1.0206021, 7.3489356],
        rotation: [0.13513638, 0.18193637, -0.042335242, 0.9730597],
        fov_y_degrees: 79.07923,
        near: 0.1,
        far: 1000.0,
    },
    RecordedView {
        frame: 283,
        time: 7.69863122748211,
        camera: "crane",
        position: [5.4689155, 2.9176054, -0.9844129],
        rotation: [-0.18285185, 0.68752307, 0.15728973, 0.6849359],
        fov_y_degrees: 54.423306,
        near: 0.1,
        far: 1000.0,
    },
    RecordedView {
        frame: 299,
        time: 8.124723796267062,
        camera: "platformer",
        position: [4.861904, 2.288211, 10.202881],
        rotation: [-0.18515527, 0.4894016, 0.10726835, 0.8453976],
        fov_y_degrees: 54.423306,
        near: 0.1,
        far: 1000.0,
    },
];

/// What a playback gave for one frame.
struct PlayedFrame {
    time: f64,
    camera: String,
    view: RenderCamera,
}

/// Plays the version-1 recording with these camera types, and asserts that it gives the views that
/// were recorded. Returns how many frames fell back on the stored view.
fn assert_plays_as_recorded(registry: Registry) -> usize {
    let mut frames = Vec::new();
    let mut fallbacks = 0;
    let warnings = replay(version_1("recording.camrec"), registry, |played| {
        frames.push(PlayedFrame {
            time: played.time,
            camera: played.camera.into(),
            view: played.view,
        });
        if played.manager.is_none() {
            fallbacks += 1;
        }
    });
    for warning in warnings.unwrap() {
        assert!(
            warning.ends_with("the views are the recorded ones"),
            "{warning}"
        );
    }

    assert_eq!(frames.len(), RECORDED_FRAMES);
    let cuts: Vec<_> = (0..frames.len())
        .filter(|index| frames[*index].view.cut)
        .collect();
    assert_eq!(cuts, RECORDED_CUTS);
    for recorded in &RECORDED_VIEWS {
        assert_same_view(&frames[recorded.frame], recorded);
    }
    fallbacks
}

fn assert_same_view(played: &PlayedFrame, recorded: &RecordedView) {
    assert_eq!(played.time, recorded.time);
    assert_eq!(played.camera, recorded.camera);

    let pose = played.view.pose;
    assert_eq!(pose.position.to_array(), recorded.position);
    assert_eq!(pose.rotation.to_array(), recorded.rotation);

    let lens = played.view.lens;
    // The angle comes from an arc tangent, whose last bits differ between platforms.
    assert_near(lens.fov_y().to_degrees(), recorded.fov_y_degrees, 1e-4);
    assert_eq!(lens.near, recorded.near);
    assert_eq!(lens.far, recorded.far);
    assert_eq!(lens.aspect, 16.0 / 9.0);
    assert_eq!(lens.focus_distance, 10.0);
    assert_eq!(lens.aperture, 16.0);
    assert_eq!(lens.interocular, 0.0);
}

/// From the first frame in which this version's cameras give another view, the stored views are
/// played. So the views are the same however the cameras have changed.
#[test]
fn a_version_1_recording_gives_the_views_that_were_recorded() {
    assert_plays_as_recorded(stock_registry());
}

#[test]
fn a_version_1_recording_gives_the_same_views_with_none_of_its_cameras() {
    let fallbacks = assert_plays_as_recorded(Registry::default());
    assert_eq!(fallbacks, RECORDED_FRAMES);
}
