//! Markup in the `extras` of glTF nodes.

use camera_kit::glam::{EulerRot, Quat, Vec3};
use camera_kit::*;
use serde_json::{Value as Json, json};

use crate::support::*;

/// Adds the markup of a level that has these nodes. Its camera 0 has a field of view of 1 radian.
fn load(nodes: &[Json], rig: &mut Rig) -> Result<(), FileError> {
    let children: Vec<&Json> = nodes
        .iter()
        .filter_map(|node| node["children"].as_array())
        .flatten()
        .collect();
    let roots: Vec<_> = (0..nodes.len())
        .filter(|index| !children.contains(&&json!(index)))
        .collect();
    let file = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": roots}],
        "nodes": nodes,
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1.0, "znear": 0.1}}],
    });
    let level = Level::from_bytes(file.to_string().as_bytes())?;
    level.add_markup_to(rig, "piece", &stock_registry())
}

#[test]
fn a_fixed_camera_has_its_nodes_pose_and_lens_and_other_extras_are_let_be() {
    let rotation = Quat::from_euler(EulerRot::YXZ, 2.0, -0.5, 0.3);
    let corner = json!({
        "name": "Corner",
        "camera": 0,
        "translation": [1, 2, 3],
        "rotation": rotation.to_array(),
        "extras": {"cam": "camera", "cam.real_time": 1, "health": 3, "cycles": {"samples": 9}},
    });
    let mut rig = default_rig();

    load(&[corner], &mut rig).unwrap();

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
    let nodes = [
        json!({
            "name": "Dolly",
            "extras": {"cam": "camera", "cam.type": "spline", "cam.rail": "Track"},
        }),
        json!({"name": "Track", "children": [2, 3, 4], "extras": {"cam": "rail"}}),
        json!({"name": "10 out", "translation": [3, 0, 0]}),
        json!({"name": "1 entrance", "translation": [1, 0, 0]}),
        json!({"name": "2 bend", "translation": [2, 0, 0]}),
    ];
    let mut rig = default_rig();

    load(&nodes, &mut rig).unwrap();

    let dolly = rig.camera("Dolly").unwrap();
    let rail = dolly.settings().get("rail").unwrap().to_string();
    assert_eq!(rail, "[[1.0, 0.0, 0.0], [2.0, 0.0, 0.0], [3.0, 0.0, 0.0]]");
}

/// Puts `extras` on a node called `Culprit`, in a level that also has a sound camera, `Corner`, and
/// a node with no markup, `Point`.
#[track_caller]
fn assert_refused(extras: Json, cause: &str) {
    let nodes = [
        json!({"name": "Corner", "extras": {"cam": "camera"}}),
        json!({"name": "Culprit", "camera": 0, "children": [2], "extras": extras}),
        json!({"name": "Point"}),
    ];
    let mut rig = default_rig();

    let error = load(&nodes, &mut rig).unwrap_err().to_string();

    assert!(error.starts_with("node 1 (`Culprit`): "), "{error}");
    assert!(error.contains(cause), "{error}");
    assert_eq!(write_rig(&rig), write_rig(&default_rig()));
}

#[test]
fn bad_markup_is_refused_by_the_name_of_its_node_and_changes_nothing() {
    assert_refused(
        json!({"cam": "zone", "cam.camera": "Cornr"}),
        "unknown camera `Cornr`; did you mean `Corner`?",
    );
    assert_refused(
        json!({"cam": "rail"}),
        "a rail needs at least two distinct points",
    );
    assert_refused(
        json!({"cam": "clip", "cam.anchor": "Fight"}),
        "`cam.anchor`: unknown object `Fight`",
    );
    assert_refused(
        json!({"cam": "clip", "cam.anchor": "Point"}),
        "`cam.anchor`: `Point` needs `cam` set to `anchor`",
    );
    assert_refused(
        json!({"cam": "camera", "cam.type": "spline"}),
        "needs `cam.rail`",
    );
    assert_refused(
        json!({"cam": "camera", "cam.type": "pam"}),
        "unknown camera type `pam`; did you mean `pan`?",
    );
    assert_refused(
        json!({"cam": "camera", "cam.fov_y": 500}),
        "`cam.fov_y`: `fov_y` must be from 1 to 170 degrees, not 500",
    );
    assert_refused(
        json!({"cam": "zone", "cam.follow.distanse": 5}),
        "`cam.follow.distanse`: unknown setting `distanse`; did you mean `distance`?",
    );
    assert_refused(
        json!({"cam": "zone", "cam.camra": "Corner"}),
        "`cam.camra`: unknown setting `camra`; did you mean `camera`?",
    );
    assert_refused(
        json!({"cam": "zone", "cam.trigger": "convex"}),
        "a convex needs a mesh",
    );
    assert_refused(
        json!({"cam": "zone", "cam.confine": "Point"}),
        "`Point` needs `cam` set to `volume`",
    );
    assert_refused(
        json!({"cam": "zone", "cam.after": 2}),
        "`cam.after`: needs a `cam.trigger` of `timer`",
    );
    assert_refused(
        json!({"cam": "zone", "cam.depth": 2}),
        "`cam.depth`: needs an override",
    );
    assert_refused(
        json!({"cam": "zone", "cam.solid": "yes"}),
        "`cam.solid`: must be 0 or 1",
    );
    assert_refused(
        json!({"cam": "zone", "cam.fire": 1}),
        "`cam.fire`: must be text",
    );
    assert_refused(
        json!({"cam": "sequence", "cam.shots": "Corner"}),
        "`Corner` needs a time",
    );
    assert_refused(json!({"cam": "shake"}), "is a shake, but has no animation");
    assert_refused(
        json!({"cam": "zome"}),
        "`cam`: unknown choice `zome`; did you mean `zone`?",
    );
    assert_refused(json!({"cam.camera": "Corner"}), "has markup but no `cam`");
    assert_refused(
        json!({"cam": "hologram", "cam.version": 2}),
        "its markup is in version 2",
    );
}
