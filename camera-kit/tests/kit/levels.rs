use camera_kit::glam::Vec3;
use camera_kit::{FileError, Level};

/// Loads a file of one mesh, whose vertices are the corners of a unit square and whose indices are 0, 1 and 9.
fn load(nodes: &str, primitive: &str) -> Result<Level, FileError> {
    let folder = tempfile::tempdir().unwrap();
    let corners = [0f32, 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.].into_iter().flat_map(f32::to_le_bytes);
    std::fs::write(folder.path().join("a square.bin"), corners.chain([0, 1, 9]).collect::<Vec<_>>()).unwrap();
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
    let nodes =
        r#"{"translation": [10, 0, 0], "scale": [-2, 2, 2], "children": [1]}, {"translation": [1, 0, 3], "mesh": 0}"#;
    let level = load(nodes, r#""mode": 5"#).unwrap();
    assert_eq!(level.vertices(), [[8.0, 0.0, 6.0], [6.0, 0.0, 6.0], [8.0, 2.0, 6.0], [6.0, 2.0, 6.0]].map(Vec3::from));
    let normals = level.triangles().iter().map(|triangle| {
        let [a, b, c] = triangle.map(|i| level.vertices()[i as usize]);
        (b - a).cross(c - a).normalize()
    });
    assert_eq!(normals.collect::<Vec<_>>(), [Vec3::Z; 2]);
}

#[test]
fn a_broken_level_is_refused_with_the_file_and_the_cause() {
    let cases = [
        (load(r#"{"mesh": 0, "name": "Floor"}"#, r#""indices": 1"#), "node 0 (`Floor`): mesh 0, primitive 0"),
        (load(r#"{"mesh": 0, "scale": [1e30, 1, 1]}"#, r#""mode": 5"#), "not finite"),
        (load(r#"{"mesh": 4}"#, r#""mode": 5"#), "mesh"),
        (load(r#"{"mesh": 0, "children": [0]}"#, r#""mode": 5"#), "node"),
        (load("{", ""), "JSON"),
    ];
    for (result, cause) in cases {
        let error = result.unwrap_err();
        assert!(error.path().unwrap().ends_with("level.gltf") && error.cause().contains(cause), "{error}");
    }
    assert!(Level::load("no such level.glb").unwrap_err().to_string().starts_with("no such level.glb: can't be read"));
}
