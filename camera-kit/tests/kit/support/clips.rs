//! Animation clips made in code.

use camera_kit::glam::Vec3;
use camera_kit::{Clip, KeyKind, Keys, Pose, Property};

/// A clip that moves through `points` at even times, always looking at `target`.
pub fn clip_through(points: &[[f32; 3]], seconds: f32, target: [f32; 3]) -> Clip {
    let last_index = (points.len() - 1) as f32;
    let mut times = Vec::new();
    let mut poses = Vec::new();
    for (index, point) in points.iter().enumerate() {
        times.push(seconds * index as f32 / last_index);
        poses.push(Pose::looking_at(*point, target, Vec3::Y));
    }
    clip_of_poses(&times, &poses)
}

/// A clip with one linear key for each pose.
pub fn clip_of_poses(times: &[f32], poses: &[Pose]) -> Clip {
    let positions: Vec<_> = poses.iter().map(|pose| pose.position.to_array()).collect();
    let rotations: Vec<_> = poses.iter().map(|pose| pose.rotation.to_array()).collect();
    let position_keys = Keys::new(KeyKind::Linear, times, &positions).unwrap();
    let rotation_keys = Keys::new(KeyKind::Linear, times, &rotations).unwrap();
    Clip::new([
        (Property::Translation(0), position_keys),
        (Property::Rotation(0), rotation_keys),
    ])
}
