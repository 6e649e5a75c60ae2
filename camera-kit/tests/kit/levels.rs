use camera_kit::glam::Vec3;
use camera_kit::{FileError, Level, Units};

/// Loads a file of one mesh, whose vertices are the corners of a unit square and whose indices are 0, 1 and 9.
fn load(nodes: &str, primitive: &str) -> Result<Level, FileError> {
    let folder = tempfile::tempdir().unwrap();
    let corners = [0f32, 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.]
        .into_iter()
        .flat_map(f32::to_le_bytes);
    std::fs::write(
        folder.path().join("a square.bin"),
        corners.chain([0, 1, 9]).collect::<Vec<_>>(),
    )
    .unwrap();
    let json = format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{nodes}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, {primitive}}}]}}],
        "accessors": [
            {{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}},
            {{"bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 48}}, {{"buffer": 0, "byteOffset": 48, "byteLength": 3}}],
        "buffers": [{{"uri": "a%20square.bin", "byteLength": 51}}]}}"#
    );
    std::fs::write(folder.path().join("level.gltf"), json).unwrap();
    Level::load(folder.path().join("level.gltf"))
}

#[test]
fn nodes_place_their_meshes_and_mirroring_keeps_the_front() {
    let nodes = r#"{"translation": [10, 0, 0], "scale": [-2, 2, 2], "children": [1]}, {"translation": [1, 0, 3], "mesh": 0}"#;
    let level = load(nodes, r#""mode": 5"#).unwrap();
    assert_eq!(
        level.vertices(),
        [
            [8.0, 0.0, 6.0],
            [6.0, 0.0, 6.0],
            [8.0, 2.0, 6.0],
            [6.0, 2.0, 6.0]
        ]
        .map(Vec3::from)
    );
    let normals = level.triangles().iter().map(|triangle| {
        let [a, b, c] = triangle.map(|i| level.vertices()[i as usize]);
        (b - a).cross(c - a).normalize()
    });
    assert_eq!(normals.collect::<Vec<_>>(), [Vec3::Z; 2]);
}

#[test]
fn a_broken_level_is_refused_with_the_file_and_the_cause() {
    let cases = [
        (
            load(r#"{"mesh": 0, "name": "Floor"}"#, r#""indices": 1"#),
            "node 0 (`Floor`): mesh 0, primitive 0",
        ),
        (
            load(r#"{"mesh": 0, "scale": [1e30, 1, 1]}"#, r#""mode": 5"#),
            "not finite",
        ),
        (load(r#"{"mesh": 4}"#, r#""mode": 5"#), "mesh"),
        (
            load(r#"{"mesh": 0, "children": [0]}"#, r#""mode": 5"#),
            "node",
        ),
        (load("{", ""), "JSON"),
    ];
    for (result, cause) in cases {
        let error = result.unwrap_err();
        assert!(
            error.path().unwrap().ends_with("level.gltf") && error.cause().contains(cause),
            "{error}"
        );
    }
    assert!(
        Level::load("no such level.glb")
            .unwrap_err()
            .to_string()
            .starts_with("no such level.glb: can't be read")
    );
}

#[test]
fn a_level_that_asks_too_much_is_refused_before_anything_large_is_allocated() {
    let deep: String = (1..300)
        .map(|child| format!(r#"{{"children": [{child}]}}, "#))
        .chain(["{}".into()])
        .collect();
    let nested = format!(
        r#"{{"extras": {}{}}}"#,
        "[".repeat(100_000),
        "]".repeat(100_000)
    );
    let plain = |rest: &str| {
        Level::from_bytes(
            format!(r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], {rest}}}"#)
                .as_bytes(),
        )
    };
    let mesh = r#""meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]"#;
    let zeros = |count: u64| {
        format!(
            r#""accessors": [{{"componentType": 5126, "count": {count}, "type": "VEC3", "min": [0, 0, 0], "max": [0, 0, 0]}}]"#
        )
    };
    let copies = r#""extensionsUsed": ["EXT_mesh_gpu_instancing"], "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}}]"#;
    let buffer = |uri: &str| {
        plain(&format!(
            r#""nodes": [{{}}], "buffers": [{{"byteLength": 4, "uri": "{uri}"}}]"#
        ))
    };
    type Load<'a> = &'a dyn Fn() -> Result<Level, FileError>;
    let cases: [(Load, &str); 7] = [
        (&|| load(&deep, r#""mode": 5"#), "200 levels of nodes"),
        (&|| load(&nested, r#""mode": 5"#), "200 levels of nesting"),
        (
            &|| {
                plain(&format!(
                    r#""nodes": [{{"mesh": 0}}], {mesh}, {}"#,
                    zeros(50_000_000)
                ))
            },
            "accessor 0 claims 50000000",
        ),
        (
            &|| plain(&format!("{copies}, {mesh}, {}", zeros(30_000))),
            "more than 20000000 triangles",
        ),
        (
            &|| plain(r#""nodes": [{}], "buffers": [{"byteLength": 900000000}]"#),
            "its buffers claim more than",
        ),
        (
            &|| buffer("https://example.invalid/a.bin"),
            "not a path relative",
        ),
        (&|| buffer("//example.invalid/a.bin"), "not a path relative"),
    ];
    for (case, cause) in cases {
        let counted = allocation_counter::measure(|| {
            let error = case().unwrap_err();
            assert!(error.cause().contains(cause), "{error}");
        });
        assert!(
            counted.bytes_max < 2_000_000,
            "{cause}: {}",
            counted.bytes_max
        );
    }
}

#[test]
fn a_buffer_must_be_a_regular_file_and_textures_and_materials_are_not_needed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("folder.bin")).unwrap();
    let load = |rest: &str| {
        std::fs::write(
            folder.path().join("a.gltf"),
            format!(r#"{{"asset": {{"version": "2.0"}}, {rest}}}"#),
        )
        .unwrap();
        Level::load(folder.path().join("a.gltf"))
    };
    assert!(
        load(r#""buffers": [{"byteLength": 4, "uri": "folder.bin"}]"#)
            .unwrap_err()
            .cause()
            .contains("is not a regular file")
    );
    let needs = r#"["KHR_materials_pbrSpecularGlossiness", "KHR_texture_basisu", "KHR_texture_transform", "EXT_texture_webp"]"#;
    load(&format!(r#""extensionsUsed": {needs}, "extensionsRequired": {needs}, "images": [{{"uri": "gone.png"}}], "textures": [{{"source": 0}}]"#)).unwrap();
}

#[test]
fn an_obj_in_centimetres_on_its_side_gets_hints_and_is_put_right() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Ünï level.OBJ");
    let obj = "\u{feff}# Made by hand\r\nmtllib gone.mtl\r\nv 0 0 0 1 0 0\r\nv 2000 0 0\r\nv 2000 1500 0\r\nv 0 1500 300\r\nusemtl\r\nf 1/9 2//3 \\\r\n3 -1 # a quad\r\nl 1 2\r\n";
    std::fs::write(&path, obj).unwrap();
    let hints = Level::load(&path).unwrap().hints();
    assert!(
        hints.len() == 2 && hints[0].contains("centimetres") && hints[1].contains("on its side"),
        "{hints:?}"
    );
    let mut units = Units::default();
    (units.scale, units.z_up) = (0.01, true);
    let level = Level::load_in(&path, units).unwrap();
    assert!(
        level.triangles().len() == 2
            && level.vertices()[3].distance(Vec3::new(0.0, 3.0, -15.0)) < 1e-4
            && level.hints().is_empty()
    );
}

#[test]
fn other_units_move_a_level_s_cameras_with_its_shapes() {
    let (path, mut units) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/../demo-app/assets/studio.glb"),
        Units::default(),
    );
    (units.scale, units.z_up) = (2.0, true);
    let eye = |level: Level| {
        level
            .cameras()
            .next()
            .unwrap()
            .1
            .sample(0.3, Default::default())
            .pose
            .position
    };
    let (plain, turned) = (
        eye(Level::load(path).unwrap()),
        eye(Level::load_in(path, units).unwrap()),
    );
    assert!(turned.distance(2.0 * Vec3::new(plain.x, plain.z, -plain.y)) < 1e-3);
}

#[test]
fn other_units_convert_a_lens_and_leave_an_anchor_upright() {
    let (folder, mut units, mut rig) = (
        tempfile::tempdir().unwrap(),
        Units::default(),
        camera_kit::default_rig(),
    );
    let text = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 15}}],
        "nodes": [{"camera": 0}, {"name": "Start", "translation": [0, 100, 0], "extras": {"cam": "anchor"}}]}"#;
    std::fs::write(folder.path().join("level.gltf"), text).unwrap();
    (units.scale, units.z_up) = (0.01, true);
    let level = Level::load_in(folder.path().join("level.gltf"), units).unwrap();
    assert!(
        (level
            .cameras()
            .next()
            .unwrap()
            .1
            .sample(0.0, Default::default())
            .lens
            .near
            - 0.15)
            .abs()
            < 1e-6
    );
    level
        .add_markup_to(&mut rig, "level", &camera_kit::stock_registry())
        .unwrap();
    let start = rig.anchor("Start").unwrap();
    assert!(
        start.up().distance(Vec3::Y)
            + start.forward().distance(Vec3::NEG_Z)
            + start.position.distance(Vec3::NEG_Z)
            < 1e-5
    );
}

#[test]
fn a_broken_obj_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    for (text, place) in [
        ("v 0 0 0\r\n# one\r\nv 1 x 0\r\n", "line 3"),
        ("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9", "line 4"),
    ] {
        std::fs::write(folder.path().join("level.obj"), text).unwrap();
        assert!(
            Level::load(folder.path().join("level.obj"))
                .unwrap_err()
                .to_string()
                .contains(place),
            "{text}"
        );
    }
}
