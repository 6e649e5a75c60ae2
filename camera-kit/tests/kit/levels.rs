//! Loading levels from glTF and OBJ files.

use camera_kit::glam::Vec3;
use camera_kit::{ClipSample, FileError, Lens, Level, Units, default_rig, stock_registry};

/// The member of a glTF primitive that makes its vertices a triangle strip.
const STRIP: &str = r#""mode": 5"#;

/// Loads a file of one mesh, whose vertices are the corners of a unit square. Accessor 1 holds the
/// indices 0, 1 and 9, of which the last is out of range.
fn load_square(nodes: &str, primitive: &str) -> Result<Level, FileError> {
    let corners = [[0f32, 0., 0.], [1., 0., 0.], [0., 1., 0.], [1., 1., 0.]];
    let coordinates = corners.into_iter().flatten();
    let mut buffer: Vec<u8> = coordinates.flat_map(f32::to_le_bytes).collect();
    buffer.extend([0, 1, 9]);
    let json = format!(
        r#"{{
            "asset": {{"version": "2.0"}},
            "scenes": [{{"nodes": [0]}}],
            "nodes": [{nodes}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, {primitive}}}]}}],
            "accessors": [
                {{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3",
                    "min": [0, 0, 0], "max": [1, 1, 0]}},
                {{"bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR"}}
            ],
            "bufferViews": [
                {{"buffer": 0, "byteLength": 48}},
                {{"buffer": 0, "byteOffset": 48, "byteLength": 3}}
            ],
            "buffers": [{{"uri": "a%20square.bin", "byteLength": 51}}]
        }}"#
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.gltf");
    std::fs::write(folder.path().join("a square.bin"), buffer).unwrap();
    std::fs::write(&path, json).unwrap();
    Level::load(path)
}

/// Loads a glTF document from memory. Its scene is node 0, and `members` are the rest of it.
fn load_members(members: &str) -> Result<Level, FileError> {
    let json =
        format!(r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], {members}}}"#);
    Level::from_bytes(json.as_bytes())
}

fn z_up_units(scale: f32) -> Units {
    let mut units = Units::default();
    units.scale = scale;
    units.z_up = true;
    units
}

fn sample_first_camera(level: &Level, time: f32) -> ClipSample {
    let (_, clip) = level.cameras().next().unwrap();
    clip.sample(time, Lens::default())
}

#[test]
fn nodes_place_their_meshes_and_mirroring_keeps_the_front() {
    let nodes = r#"
        {"translation": [10, 0, 0], "scale": [-2, 2, 2], "children": [1]},
        {"translation": [1, 0, 3], "mesh": 0}"#;
    let level = load_square(nodes, STRIP).unwrap();

    let corners = [
        [8.0, 0.0, 6.0],
        [6.0, 0.0, 6.0],
        [8.0, 2.0, 6.0],
        [6.0, 2.0, 6.0],
    ];
    assert_eq!(level.vertices(), corners.map(Vec3::from));
    let normals = level.triangles().iter().map(|triangle| {
        let [a, b, c] = triangle.map(|i| level.vertices()[i as usize]);
        (b - a).cross(c - a).normalize()
    });
    assert_eq!(normals.collect::<Vec<_>>(), [Vec3::Z; 2]);
}

#[track_caller]
fn assert_square_refused(nodes: &str, primitive: &str, cause: &str) {
    let error = load_square(nodes, primitive).unwrap_err();
    assert!(error.path().unwrap().ends_with("level.gltf"), "{error}");
    assert!(error.cause().contains(cause), "{error}");
}

#[test]
fn a_broken_level_is_refused_with_the_file_and_the_cause() {
    assert_square_refused(
        r#"{"mesh": 0, "name": "Floor"}"#,
        r#""indices": 1"#,
        "node 0 (`Floor`): mesh 0, primitive 0",
    );
    assert_square_refused(r#"{"mesh": 0, "scale": [1e30, 1, 1]}"#, STRIP, "not finite");
    assert_square_refused(r#"{"mesh": 4}"#, STRIP, "mesh");
    assert_square_refused(r#"{"mesh": 0, "children": [0]}"#, STRIP, "node");
    assert_square_refused("{", "", "JSON");

    let error = Level::load("no such level.glb").unwrap_err().to_string();
    assert!(error.starts_with("no such level.glb: can't be read"));
}

/// Asserts that `load` fails with `cause`, and never holds 2 MB on the way.
fn assert_refused_cheaply(cause: &str, load: impl Fn() -> Result<Level, FileError>) {
    let allocations = allocation_counter::measure(|| {
        let error = load().unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    });
    let peak_bytes = allocations.bytes_max;
    assert!(peak_bytes < 2_000_000, "{cause}: {peak_bytes}");
}

/// The members of a glTF document whose one mesh has `vertices` vertices and no buffer, so that
/// all are zero.
fn mesh_of_zeros(vertices: u64) -> String {
    format!(
        r#""meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"componentType": 5126, "count": {vertices}, "type": "VEC3",
            "min": [0, 0, 0], "max": [0, 0, 0]}}]"#
    )
}

#[test]
fn a_level_that_asks_too_much_is_refused_before_anything_large_is_allocated() {
    let mut chain_of_nodes = String::new();
    for child in 1..300 {
        chain_of_nodes += &format!(r#"{{"children": [{child}]}}, "#);
    }
    chain_of_nodes += "{}";
    assert_refused_cheaply("200 levels of nodes", || {
        load_square(&chain_of_nodes, STRIP)
    });

    let nested_lists = "[".repeat(100_000) + &"]".repeat(100_000);
    let node = format!(r#"{{"extras": {nested_lists}}}"#);
    assert_refused_cheaply("200 levels of nesting", || load_square(&node, STRIP));

    let huge_mesh = format!(r#""nodes": [{{"mesh": 0}}], {}"#, mesh_of_zeros(50_000_000));
    assert_refused_cheaply("accessor 0 claims 50000000", || load_members(&huge_mesh));

    let instancing = r#""extensionsUsed": ["EXT_mesh_gpu_instancing"],
        "nodes": [{
            "mesh": 0,
            "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}
        }]"#;
    let many_instances = format!("{instancing}, {}", mesh_of_zeros(30_000));
    assert_refused_cheaply("more than 20000000 triangles", || {
        load_members(&many_instances)
    });

    let huge_buffer = r#""nodes": [{}], "buffers": [{"byteLength": 900000000}]"#;
    assert_refused_cheaply("its buffers claim more than", || load_members(huge_buffer));

    for uri in ["https://example.invalid/a.bin", "//example.invalid/a.bin"] {
        let remote =
            format!(r#""nodes": [{{}}], "buffers": [{{"byteLength": 4, "uri": "{uri}"}}]"#);
        assert_refused_cheaply("not a path relative", || load_members(&remote));
    }
}

#[test]
fn a_buffer_must_be_a_regular_file_and_textures_and_materials_are_not_needed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gltf");
    let load = |members: &str| {
        let json = format!(r#"{{"asset": {{"version": "2.0"}}, {members}}}"#);
        std::fs::write(&path, json).unwrap();
        Level::load(&path)
    };

    std::fs::create_dir(folder.path().join("folder.bin")).unwrap();
    let error = load(r#""buffers": [{"byteLength": 4, "uri": "folder.bin"}]"#).unwrap_err();
    assert!(error.cause().contains("is not a regular file"));

    let extensions = r#"[
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_texture_basisu",
        "KHR_texture_transform",
        "EXT_texture_webp"
    ]"#;
    let missing_texture = format!(
        r#""extensionsUsed": {extensions},
        "extensionsRequired": {extensions},
        "images": [{{"uri": "gone.png"}}],
        "textures": [{{"source": 0}}]"#
    );
    load(&missing_texture).unwrap();
}

#[test]
fn an_obj_in_centimetres_on_its_side_gets_hints_and_is_put_right() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Ünï level.OBJ");
    let obj = "\u{feff}# Made by hand\r\n\
        mtllib gone.mtl\r\n\
        v 0 0 0 1 0 0\r\n\
        v 2000 0 0\r\n\
        v 2000 1500 0\r\n\
        v 0 1500 300\r\n\
        usemtl\r\n\
        f 1/9 2//3 \\\r\n\
        3 -1 # a quad\r\n\
        l 1 2\r\n";
    std::fs::write(&path, obj).unwrap();

    let hints = Level::load(&path).unwrap().hints();
    assert_eq!(hints.len(), 2, "{hints:?}");
    assert!(hints[0].contains("centimetres"), "{hints:?}");
    assert!(hints[1].contains("on its side"), "{hints:?}");

    let level = Level::load_in(&path, z_up_units(0.01)).unwrap();
    assert_eq!(level.triangles().len(), 2);
    assert!(level.vertices()[3].distance(Vec3::new(0.0, 3.0, -15.0)) < 1e-4);
    assert!(level.hints().is_empty());
}

#[test]
fn other_units_move_a_level_s_cameras_with_its_shapes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../demo-app/assets/studio.glb");
    let eye_in = |level: Level| sample_first_camera(&level, 0.3).pose.position;
    let plain = eye_in(Level::load(path).unwrap());
    let converted = eye_in(Level::load_in(path, z_up_units(2.0)).unwrap());
    assert!(converted.distance(2.0 * Vec3::new(plain.x, plain.z, -plain.y)) < 1e-3);
}

#[test]
fn other_units_convert_a_lens_and_leave_an_anchor_upright() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.gltf");
    let json = r#"{
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 15}}],
        "nodes": [
            {"camera": 0},
            {"name": "Start", "translation": [0, 100, 0], "extras": {"cam": "anchor"}}
        ]
    }"#;
    std::fs::write(&path, json).unwrap();

    let level = Level::load_in(path, z_up_units(0.01)).unwrap();
    let lens = sample_first_camera(&level, 0.0).lens;
    assert!((lens.near - 0.15).abs() < 1e-6);

    let mut rig = default_rig();
    level
        .add_markup_to(&mut rig, "level", &stock_registry())
        .unwrap();
    let start = rig.anchor("Start").unwrap();
    let error = start.up().distance(Vec3::Y)
        + start.forward().distance(Vec3::NEG_Z)
        + start.position.distance(Vec3::NEG_Z);
    assert!(error < 1e-5);
}

#[track_caller]
fn assert_obj_refused_at(line: &str, obj: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.obj");
    std::fs::write(&path, obj).unwrap();
    let error = Level::load(path).unwrap_err().to_string();
    assert!(error.contains(line), "{error}");
}

#[test]
fn a_broken_obj_is_refused_with_its_line() {
    assert_obj_refused_at("line 3", "v 0 0 0\r\n# one\r\nv 1 x 0\r\n");
    assert_obj_refused_at("line 4", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9");
}
