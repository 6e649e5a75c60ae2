//! Levels marked up in Blender.

use camera_kit::glam::{Mat3, Quat, Vec3};
use camera_kit::*;
use serde_json::{Value as Json, json};

use crate::support::*;

fn studio() -> Rig {
    let (mut rig, level) = (
        default_rig(),
        Level::from_bytes(include_bytes!("../../../demo-app/assets/studio.glb")).unwrap(),
    );
    level
        .add_markup_to(&mut rig, "studio", &stock_registry())
        .unwrap();
    rig
}

/// Each frame of a camera as Blender has it: its pose with +Y up, its field of view and its focus distance.
fn blenders(camera: &str) -> (f32, Vec<(Pose, f32, f32)>) {
    let file: Json = serde_json::from_str(include_str!("../data/studio-matrices.json")).unwrap();
    let frames: Vec<[f32; 14]> = serde_json::from_value(file["cameras"][camera].clone()).unwrap();
    let frame = |numbers: [f32; 14]| {
        let [x, y, z, position] = [0, 1, 2, 3]
            .map(|column| Vec3::new(numbers[column], numbers[8 + column], -numbers[4 + column]));
        (
            Pose::new(
                position,
                Quat::from_mat3(&Mat3::from_cols(
                    x.normalize(),
                    y.normalize(),
                    z.normalize(),
                )),
            ),
            numbers[12],
            numbers[13],
        )
    };
    assert!(frames.len() > 10);
    (
        file["fps"].as_f64().unwrap() as f32,
        frames.into_iter().map(frame).collect(),
    )
}

#[test]
fn playback_matches_blenders_own_matrices() {
    let (mut metres, mut degrees) = (0f32, 0f32);
    for (camera, take) in [
        ("Crane", None),
        ("Tracker", None),
        ("Punch left", Some(0)),
        ("Punch right", Some(1)),
    ] {
        let mut play = Play::with_rig(studio(), camera);
        if let Some(take) = take {
            let clip = play.cameras.rig().clip("punch").unwrap()[take].clone();
            play.add(camera, "animated", []);
            play.cameras
                .edit_rig(|rig| rig.add_clip(camera, [clip]))
                .unwrap();
        }
        let (fps, frames) = blenders(camera);
        for (pose, fov_y, focus_distance) in frames {
            play.step(1.0 / fps);
            let view = play.cameras.gameplay_view();
            metres = metres.max(view.pose.position.distance(pose.position));
            degrees = degrees
                .max(degrees_between(&view.pose, &pose))
                .max((view.lens.fov_y() - fov_y).abs().to_degrees());
            assert_near(view.lens.focus_distance, focus_distance, 1e-3);
        }
    }
    println!("within {metres} m and {degrees} degrees");
    assert_under(metres, 0.001);
    assert_under(degrees, 0.05);
}

#[test]
fn walking_down_the_studio_sets_off_each_zone_in_turn() {
    let mut play = Play::with_rig(studio(), "follow");
    play.velocity = Vec3::NEG_Z * 4.0;
    let mut story = Vec::new();
    play.run_with(21.0, |play| {
        story.extend(
            play.cameras
                .events()
                .iter()
                .filter_map(|event| match event {
                    Event::Activated(name) | Event::ZoneBegan(name) if *name != "follow" => {
                        Some(name.to_string())
                    }
                    _ => None,
                }),
        );
    });
    assert_eq!(
        story.join(" "),
        "Sprinting Hall Corner Square Watcher Rotunda Swing Colonnade Dolly Vista Pad Crane Tracker"
    );
    assert_eq!(
        (play.cameras.rig().warnings().len(), play.cameras.sequence()),
        (0, None)
    );
    assert_under(
        play.cameras
            .anchor("Fight")
            .unwrap()
            .forward()
            .distance(Vec3::NEG_X),
        1e-5,
    );
}

fn load(nodes: Json, rig: &mut Rig) -> Result<(), FileError> {
    let is_child = |i: usize| {
        nodes.as_array().unwrap().iter().any(|node| {
            node["children"]
                .as_array()
                .is_some_and(|all| all.contains(&i.into()))
        })
    };
    let roots: Vec<_> = (0..nodes.as_array().unwrap().len())
        .filter(|i| !is_child(*i))
        .collect();
    let cameras = json!([{"type": "perspective", "perspective": {"yfov": 1.0, "znear": 0.1}}]);
    let file = json!({"asset": {"version": "2.0"}, "scenes": [{"nodes": roots}], "nodes": nodes, "cameras": cameras});
    Level::from_bytes(file.to_string().as_bytes())?.add_markup_to(rig, "piece", &stock_registry())
}

#[test]
fn a_fixed_camera_has_its_nodes_pose_and_lens_and_other_extras_are_let_be() {
    let rotation = Quat::from_euler(glam::EulerRot::YXZ, 2.0, -0.5, 0.3);
    let extras =
        json!({"cam": "camera", "cam.real_time": 1, "health": 3, "cycles": {"samples": 9}});
    let mut rig = default_rig();
    load(json!([{"name": "Corner", "camera": 0, "translation": [1, 2, 3], "rotation": rotation.to_array(), "extras": extras}]), &mut rig).unwrap();
    let view = Play::with_rig(rig, "Corner").step(0.1);
    assert_eq!(view.pose.position, Vec3::new(1.0, 2.0, 3.0));
    assert_under(
        degrees_between(&view.pose, &Pose::new(Vec3::ZERO, rotation)),
        1e-3,
    );
    assert_near(view.lens.fov_y(), 1.0, 1e-5);
}

#[test]
fn a_rail_runs_through_its_children_in_the_natural_order_of_their_names() {
    let point = |name: &str, x: u8| json!({"name": name, "translation": [x, 0, 0]});
    let dolly = json!({"name": "Dolly", "extras": {"cam": "camera", "cam.type": "spline", "cam.rail": "Track"}});
    let track = json!({"name": "Track", "children": [2, 3, 4], "extras": {"cam": "rail"}});
    let mut rig = default_rig();
    load(
        json!([
            dolly,
            track,
            point("10 out", 3),
            point("1 entrance", 1),
            point("2 bend", 2)
        ]),
        &mut rig,
    )
    .unwrap();
    let rail = rig
        .camera("Dolly")
        .unwrap()
        .settings()
        .get("rail")
        .unwrap()
        .to_string();
    assert_eq!(rail, "[[1.0, 0.0, 0.0], [2.0, 0.0, 0.0], [3.0, 0.0, 0.0]]");
}

#[test]
fn bad_markup_is_refused_by_the_name_of_its_node_and_changes_nothing() {
    let cases = [
        (
            json!({"cam": "zone", "cam.camera": "Cornr"}),
            "unknown camera `Cornr`; did you mean `Corner`?",
        ),
        (
            json!({"cam": "rail"}),
            "a rail needs at least two distinct points",
        ),
        (
            json!({"cam": "clip", "cam.anchor": "Fight"}),
            "`cam.anchor`: unknown object `Fight`",
        ),
        (
            json!({"cam": "clip", "cam.anchor": "Point"}),
            "`cam.anchor`: `Point` needs `cam` set to `anchor`",
        ),
        (
            json!({"cam": "camera", "cam.type": "spline"}),
            "needs `cam.rail`",
        ),
        (
            json!({"cam": "camera", "cam.type": "pam"}),
            "unknown camera type `pam`; did you mean `pan`?",
        ),
        (
            json!({"cam": "camera", "cam.fov_y": 500}),
            "`cam.fov_y`: `fov_y` must be from 1 to 170 degrees, not 500",
        ),
        (
            json!({"cam": "zone", "cam.follow.distanse": 5}),
            "`cam.follow.distanse`: unknown setting `distanse`; did you mean `distance`?",
        ),
        (
            json!({"cam": "zone", "cam.camra": "Corner"}),
            "`cam.camra`: unknown setting `camra`; did you mean `camera`?",
        ),
        (
            json!({"cam": "zone", "cam.trigger": "convex"}),
            "a convex needs a mesh",
        ),
        (
            json!({"cam": "zone", "cam.confine": "Point"}),
            "`Point` needs `cam` set to `volume`",
        ),
        (
            json!({"cam": "zone", "cam.after": 2}),
            "`cam.after`: needs a `cam.trigger` of `timer`",
        ),
        (
            json!({"cam": "zone", "cam.depth": 2}),
            "`cam.depth`: needs an override",
        ),
        (
            json!({"cam": "zone", "cam.solid": "yes"}),
            "`cam.solid`: must be 0 or 1",
        ),
        (
            json!({"cam": "zone", "cam.fire": 1}),
            "`cam.fire`: must be text",
        ),
        (
            json!({"cam": "sequence", "cam.shots": "Corner"}),
            "`Corner` needs a time",
        ),
        (json!({"cam": "shake"}), "is a shake, but has no animation"),
        (
            json!({"cam": "zome"}),
            "`cam`: unknown choice `zome`; did you mean `zone`?",
        ),
        (json!({"cam.camera": "Corner"}), "has markup but no `cam`"),
        (
            json!({"cam": "hologram", "cam.version": 2}),
            "its markup is in version 2",
        ),
    ];
    for (extras, cause) in cases {
        let mut rig = default_rig();
        let nodes = json!([{"name": "Corner", "extras": {"cam": "camera"}}, {"name": "Culprit", "camera": 0, "children": [2], "extras": extras}, {"name": "Point"}]);
        let error = load(nodes, &mut rig).unwrap_err().to_string();
        assert!(
            error.starts_with("node 1 (`Culprit`): ") && error.contains(cause),
            "{error}"
        );
        assert_eq!(write_rig(&rig), write_rig(&default_rig()));
    }
}

#[test]
fn gltf_keys_of_each_kind_and_lens_pointers_are_played() {
    let folder = tempfile::tempdir().unwrap();
    let parts: [&[f32]; 4] = [
        &[0., 2.],
        &[
            0., 0., 0., 0., 0., 0., 0., 0., 0., 12., 0., 0., 8., 0., 0., 0., 0., 0.,
        ],
        &[0., 1., 0., 0., 5., 0.],
        &[0.5, 1.5],
    ];
    std::fs::write(
        folder.path().join("keys.bin"),
        parts
            .concat()
            .into_iter()
            .flat_map(f32::to_le_bytes)
            .collect::<Vec<_>>(),
    )
    .unwrap();
    let accessor = |first: u32, count: u32, kind: &str| json!({"bufferView": 0, "byteOffset": 4 * first, "count": count, "type": kind, "componentType": 5126});
    let pointer = json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/cameras/0/perspective/yfov"}}});
    let file = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1], "scale": [2, 2, 2]}, {"camera": 0}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1.0, "znear": 0.3}}],
        "buffers": [{"uri": "keys.bin", "byteLength": 112}], "bufferViews": [{"buffer": 0, "byteLength": 112}],
        "accessors": [accessor(0, 2, "SCALAR"), accessor(2, 6, "VEC3"), accessor(20, 2, "VEC3"), accessor(26, 2, "SCALAR")],
        "animations": [{
            "samplers": [{"input": 0, "output": 1, "interpolation": "CUBICSPLINE"}, {"input": 0, "output": 2, "interpolation": "STEP"}, {"input": 0, "output": 3}],
            "channels": [
                {"sampler": 0, "target": {"node": 1, "path": "translation"}},
                {"sampler": 1, "target": {"node": 0, "path": "translation"}},
                {"sampler": 2, "target": pointer},
            ],
        }],
    });
    std::fs::write(folder.path().join("clip.gltf"), file.to_string()).unwrap();
    let (_, clip) = Level::load(folder.path().join("clip.gltf"))
        .unwrap()
        .cameras()
        .map(|(name, clip)| (name.to_owned(), clip))
        .next()
        .unwrap();
    let sample = clip.sample(0.5, Lens::default());
    assert_eq!(
        (clip.duration(), sample.pose.position, sample.lens.near),
        (2.0, Vec3::new(0.25, 1.0, 0.0), 0.3)
    );
    assert_near(sample.lens.fov_y(), 0.75, 1e-6);
}
