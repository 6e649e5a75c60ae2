use camera_kit::glam::{Mat4, Quat, Vec2, Vec3};
use camera_kit::{FileError, HotReload, Units};
use fastrand::Rng;

use super::*;
use crate::support::*;

fn load_obj(text: &str) -> Result<Level, FileError> {
    let file = tempfile::Builder::new().suffix(".obj").tempfile().unwrap();
    std::fs::write(file.path(), text).unwrap();
    Level::load(file.path())
}

#[test]
fn the_triangles_of_any_star_shaped_face_cover_just_its_area_and_keep_its_front() {
    let mut random = Rng::with_seed(1);
    for _ in 0..100 {
        let count = random.u8(4..30);
        let outline: Vec<_> = (0..count)
            .map(|corner| std::f32::consts::TAU * f32::from(corner) / f32::from(count))
            .map(|angle| Vec2::from_angle(angle) * between(&mut random, 1.0, 9.0))
            .collect();
        let next_corners = outline.iter().cycle().skip(1);
        let twice_area: f32 = outline
            .iter()
            .zip(next_corners)
            .map(|(a, b)| a.perp_dot(*b))
            .sum();
        let turn = Quat::from_scaled_axis(Vec3::from(
            [(); 3].map(|()| between(&mut random, -3.0, 3.0)),
        ));
        let mut text = String::new();
        for corner in outline {
            let Vec3 { x, y, z } = turn * corner.extend(0.0);
            text += &format!("v {x} {y} {z}\n");
        }
        let face: Vec<_> = (1..=count).map(|corner| corner.to_string()).collect();

        let level = load_obj(&format!("{text}f {}", face.join(" "))).unwrap();
        let mut covered = 0.0;
        for triangle in level.triangles() {
            let [a, b, c] = triangle.map(|index| level.vertices()[index as usize]);
            let facing = (b - a).cross(c - a).dot(turn * Vec3::Z);
            assert_over(facing, -1e-3);
            covered += facing;
        }
        assert_near(covered, twice_area, 0.01);
    }
}

#[test]
fn an_obj_over_the_limit_is_refused_before_its_faces_are_kept() {
    let face = format!("f{}\n", " 1".repeat(10_002));
    let text = format!("v 0 0 0\n{}", face.repeat(2001));
    let counted = allocation_counter::measure(|| {
        assert!(
            load_obj(&text)
                .unwrap_err()
                .cause()
                .contains("20000000 triangles")
        );
    });
    assert!(counted.bytes_max < text.len() as u64 + 100_000);
}

#[test]
fn default_morph_weights_apply_and_a_nodes_come_before_its_meshs() {
    let mut file = Gltf::new();
    let up = file.floats("VEC3", &[[0.0, 4.0, 0.0]; 3]);
    file.primitive()["targets"] = json!([{"POSITION": up}]);
    assert_eq!(file.load().vertices()[0].y, 0.0);
    file.json["meshes"][0]["weights"] = json!([1]);
    assert_eq!(file.load().vertices()[0].y, 4.0);
    file.json["nodes"][0]["weights"] = json!([0.25]);
    assert_eq!(file.load().vertices()[0].y, 1.0);
}

#[test]
fn a_skin_poses_its_mesh_wherever_the_meshs_node_is() {
    let mut file = Gltf::new();
    let tip = file.push("nodes", json!({"translation": [0, 3, 0]}));
    let root = file.root_node(json!({"translation": [10, 0, 0], "children": [tip]}));
    let unbind = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Y)];
    let unbind = file.floats("MAT4", &unbind.map(|matrix| matrix.to_cols_array()));
    file.push(
        "skins",
        json!({"joints": [root, tip], "inverseBindMatrices": unbind}),
    );
    let joints = file.accessor("VEC4", 5121, 3, [[0, 1, 0, 0]; 3].as_flattened());
    let weights = file.floats(
        "VEC4",
        &[1.0, 0.5, 0.0].map(|of_root| [of_root, 1.0 - of_root, 0.0, 0.0]),
    );
    file.primitive()["attributes"]["JOINTS_0"] = joints.into();
    file.primitive()["attributes"]["WEIGHTS_0"] = weights.into();
    file.json["nodes"][0] = json!({"mesh": 0, "skin": 0, "translation": [0, 0, 99]});

    let posed = [[10.0, 0.0, 0.0], [10.0, 1.0, 1.0], [11.0, 2.0, 0.0]];
    assert_eq!(file.load().vertices(), posed.map(Vec3::from));
}

#[track_caller]
fn assert_warns(change: impl FnOnce(&mut Gltf), words: &str) -> Level {
    let mut file = Gltf::new();
    assert!(file.load().warnings().is_empty());
    change(&mut file);
    let level = file.load();
    assert!(
        matches!(level.warnings(), [only] if only.contains(words)),
        "{:?}",
        level.warnings()
    );
    level
}

#[test]
fn a_hidden_node_hides_those_under_it() {
    let hide = |file: &mut Gltf| {
        let child = file.push("nodes", json!({"name": "Ghost", "mesh": 0}));
        file.root_node(
            json!({"children": [child], "extensions": {"KHR_node_visibility": {"visible": false}}}),
        );
        file.json["extensionsUsed"] = json!(["KHR_node_visibility"]);
    };
    assert_eq!(assert_warns(hide, "`Ghost`").triangles().len(), 1);
}

#[test]
fn what_could_change_the_shapes_and_is_not_read_is_warned_of() {
    let needs = |name: &'static str| {
        move |file: &mut Gltf| {
            file.json["extensionsUsed"] = json!([name, "KHR_materials_unlit"]);
            file.json["extensionsRequired"] = file.json["extensionsUsed"].clone();
        }
    };
    assert_warns(needs("ACME_packing"), "it needs `ACME_packing`, which");
    assert_warns(needs("KHR_physics_rigid_bodies"), "physics colliders");
    assert_warns(
        |file| file.json["asset"]["minVersion"] = "2.1".into(),
        "needs glTF 2.1",
    );
    assert_warns(
        |file| file.json["nodes"][0]["name"] = "UCX_Floor".into(),
        "named as a collider",
    );
}

#[test]
fn bad_normals_textures_and_materials_do_no_harm() {
    let mut file = Gltf::new();
    let normals = json!({"bufferView": 77, "componentType": 1, "count": 4e9, "type": "VEC9"});
    let normals = file.push("accessors", normals);
    file.primitive()["attributes"]["NORMAL"] = normals.into();
    file.primitive()["attributes"]["TEXCOORD_0"] = 99.into();
    file.primitive()["material"] = 5.into();
    file.push("textures", json!({"source": 3, "sampler": -1}));
    let view = file.push("bufferViews", json!({"buffer": 9, "byteLength": 1e12}));
    file.push("images", json!({"bufferView": view}));
    assert_eq!(file.load().triangles().len(), 1);
}

#[test]
fn an_animated_mesh_moves_there_waits_and_comes_back() {
    let mut file = Gltf::new();
    let leaf = file.push(
        "nodes",
        json!({"name": "Door", "mesh": 0, "translation": [1, 0, 0]}),
    );
    let hinge = file.root_node(json!({"translation": [5, 0, 0], "children": [leaf]}));
    let open = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
    file.animate(
        "Open",
        hinge,
        "rotation",
        [Quat::IDENTITY.to_array(), open.to_array()],
    );
    let level = file.load();

    let [door] = level.movers() else { panic!() };
    assert_eq!(
        (door.name(), door.triangles(), door.period()),
        ("Door", 1..2, 6.0)
    );
    for (time, place) in [
        (0.0, [6.0, 0.0, 0.0]),
        (2.0, [5.0, 0.0, -1.0]),
        (2.9, [5.0, 0.0, -1.0]),
        (5.5, [6.0, 0.0, 0.0]),
    ] {
        let posed = level.posed(time);
        assert_under(posed.vertices()[3].distance(place.into()), 1e-5);
        assert_eq!(posed.vertices()[..3], level.vertices()[..3]);
    }
}

#[test]
fn hot_reload_catches_up_with_a_buffer_that_is_saved_late() {
    let mut file = Gltf::new();
    file.save_buffer();
    let mut watched = HotReload::level(file.save_json(), Units::default()).unwrap();
    let mut settle = || {
        let changes = (0..4).filter(|_| watched.poll()).count();
        (
            changes,
            watched.error().is_some(),
            watched.current().vertices()[0].y,
        )
    };

    let up = file.floats("VEC3", &[[0.0, 4.0, 0.0]; 3]);
    file.primitive()["targets"] = json!([{"POSITION": up}]);
    file.json["meshes"][0]["weights"] = json!([1]);
    file.save_json();
    assert_eq!(settle(), (0, true, 0.0));
    file.save_buffer();
    assert_eq!(settle(), (1, false, 4.0));
    assert_eq!(settle(), (0, false, 4.0));
}
