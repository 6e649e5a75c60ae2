//! Worlds and shapes for the tests to sweep.

use camera_core::glam::Vec3;
use fastrand::Rng;
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;

pub fn world_of(colliders: impl IntoIterator<Item = ColliderBuilder>) -> PhysicsWorld {
    let mut physics = PhysicsWorld::new();
    for collider in colliders {
        physics.colliders.insert(collider);
    }
    physics.step();
    physics
}

/// A point within `reach` of the origin on each axis.
pub fn point(random: &mut Rng, reach: f32) -> Vec3 {
    (Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0) * reach
}

pub fn placed_at_random(shape: ColliderBuilder, random: &mut Rng, reach: f32) -> ColliderBuilder {
    let translation = point(random, reach);
    let rotation = point(random, 2.0);
    shape.translation(translation).rotation(rotation)
}

/// One of each kind of shape, a metre or two across.
pub fn every_shape(random: &mut Rng) -> Vec<ColliderBuilder> {
    let cloud: Vec<_> = (0..12).map(|_| point(random, 1.5)).collect();
    let parts = vec![
        (Pose::translation(1.0, 0.0, 0.0), SharedShape::ball(0.5)),
        (
            Pose::rotation(Vec3::ONE),
            SharedShape::cuboid(0.2, 1.0, 0.4),
        ),
    ];
    vec![
        ColliderBuilder::ball(1.0),
        ColliderBuilder::cuboid(1.0, 0.02, 1.5),
        ColliderBuilder::round_cuboid(0.5, 0.5, 1.0, 0.2),
        ColliderBuilder::capsule_x(1.0, 0.3),
        ColliderBuilder::cylinder(1.0, 0.6),
        ColliderBuilder::cone(1.0, 0.8),
        ColliderBuilder::segment(Vec3::NEG_ONE, Vec3::ONE),
        ColliderBuilder::triangle(cloud[0], cloud[1], cloud[2]),
        ColliderBuilder::convex_hull(&cloud).unwrap(),
        ColliderBuilder::trimesh(
            cloud.clone(),
            vec![[0, 1, 2], [2, 3, 4], [5, 6, 7], [8, 9, 10], [9, 10, 11]],
        )
        .unwrap(),
        ColliderBuilder::polyline(cloud, None),
        ColliderBuilder::compound(parts),
        ColliderBuilder::heightfield(
            Array2::new(5, 5, (0..25).map(|_| random.f32()).collect()),
            Vec3::new(4.0, 1.0, 4.0),
        ),
        ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)),
        ColliderBuilder::voxels(
            Vec3::splat(0.7),
            &[[0, 0, 0], [1, 0, 0], [0, 1, 0], [-1, 0, -1]].map(Into::into),
        ),
    ]
}
