//! glTF animations, read as clips.

use camera_kit::glam::Vec3;
use camera_kit::*;
use serde_json::{Value as Json, json};

use crate::support::*;

/// The buffer that [`animated_camera`] reads.
fn keys() -> Vec<u8> {
    let times = [0f32, 2.0];
    // Each key is an in-tangent, a value and an out-tangent. x = t³.
    let first_cubic_key = [[0.0; 3], [0.0; 3], [0.0; 3]];
    let second_cubic_key = [[12.0, 0.0, 0.0], [8.0, 0.0, 0.0], [0.0; 3]];
    let steps = [[0.0, 1.0, 0.0], [0.0, 5.0, 0.0]];
    let fields_of_view = [0.5, 1.5];

    let mut numbers = times.to_vec();
    numbers.extend(first_cubic_key.as_flattened());
    numbers.extend(second_cubic_key.as_flattened());
    numbers.extend(steps.as_flattened());
    numbers.extend(fields_of_view);
    numbers.into_iter().flat_map(f32::to_le_bytes).collect()
}

fn accessor(first_number: u32, count: u32, kind: &str) -> Json {
    json!({
        "bufferView": 0,
        "byteOffset": 4 * first_number,
        "count": count,
        "type": kind,
        "componentType": 5126,
    })
}

/// A camera with cubic keys and an animated lens, under a parent that has step keys and a scale.
fn animated_camera() -> Json {
    let field_of_view = json!({
        "path": "pointer",
        "extensions": {"KHR_animation_pointer": {"pointer": "/cameras/0/perspective/yfov"}},
    });
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1], "scale": [2, 2, 2]}, {"camera": 0}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1.0, "znear": 0.3}}],
        "buffers": [{"uri": "keys.bin", "byteLength": 112}],
        "bufferViews": [{"buffer": 0, "byteLength": 112}],
        "accessors": [
            accessor(0, 2, "SCALAR"),
            accessor(2, 6, "VEC3"),
            accessor(20, 2, "VEC3"),
            accessor(26, 2, "SCALAR"),
        ],
        "animations": [{
            "samplers": [
                {"input": 0, "output": 1, "interpolation": "CUBICSPLINE"},
                {"input": 0, "output": 2, "interpolation": "STEP"},
                {"input": 0, "output": 3},
            ],
            "channels": [
                {"sampler": 0, "target": {"node": 1, "path": "translation"}},
                {"sampler": 1, "target": {"node": 0, "path": "translation"}},
                {"sampler": 2, "target": field_of_view},
            ],
        }],
    })
}

#[test]
fn gltf_keys_of_each_kind_and_lens_pointers_are_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clip.gltf");
    std::fs::write(folder.path().join("keys.bin"), keys()).unwrap();
    std::fs::write(&path, animated_camera().to_string()).unwrap();

    let level = Level::load(path).unwrap();
    let (_, clip) = level.cameras().next().unwrap();
    let sample = clip.sample(0.5, Lens::default());

    assert_eq!(clip.duration(), 2.0);
    assert_eq!(sample.pose.position, Vec3::new(0.25, 1.0, 0.0));
    assert_eq!(sample.lens.near, 0.3);
    assert_near(sample.lens.fov_y(), 0.75, 1e-6);
}
