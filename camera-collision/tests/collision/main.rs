//! The rapier world, held to parry's own distances. The resolvers are tested with whole cameras, in `camera-kit`.

mod exact;

use camera_collision::rapier_0_36::RapierWorld;
use camera_core::glam::Vec3;
use camera_core::{Probe, Surface, Sweep};
use fastrand::Rng;
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;

fn world_of(colliders: impl IntoIterator<Item = ColliderBuilder>) -> PhysicsWorld {
    let mut physics = PhysicsWorld::new();
    for collider in colliders {
        physics.colliders.insert(collider);
    }
    physics.step();
    physics
}

fn point(random: &mut Rng, reach: f32) -> Vec3 {
    (Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0) * reach
}

fn shapes(random: &mut Rng) -> Vec<ColliderBuilder> {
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

#[test]
fn a_sweep_stops_where_the_sphere_first_touches_any_shape() {
    const TOLERANCE: f32 = 0.004;
    let mut random = Rng::with_seed(1);
    for shape in shapes(&mut random) {
        let physics = world_of([shape
            .translation(point(&mut random, 0.5))
            .rotation(point(&mut random, 2.0))]);
        let (_, collider) = physics.colliders.iter().next().unwrap();
        let gap = |centre: Vec3, radius: f32| {
            collider
                .shape()
                .distance_to_point(collider.position(), centre, true)
                - radius
        };
        let (world, kind) = (
            RapierWorld::new(physics.query_pipeline()),
            collider.shape().shape_type(),
        );
        let (probe, mut hits) = (Probe::new(&world, &[]), 0);
        for _ in 0..400 {
            let sweep = Sweep::between(
                point(&mut random, 3.0),
                point(&mut random, 2.0),
                0.05 + 0.4 * random.f32(),
            );
            let hit = probe.sweep(&sweep);
            if hit.is_some_and(|hit| hit.started_inside) {
                assert!(
                    gap(sweep.origin, sweep.radius) < TOLERANCE,
                    "{kind:?} {sweep:?}"
                );
                let freed = probe.push_out(sweep.origin, sweep.radius);
                assert!(
                    freed.is_none_or(|freed| gap(freed, sweep.radius) > -TOLERANCE),
                    "{kind:?} {sweep:?}"
                );
                continue;
            }
            let free = hit.map_or(sweep.distance, |hit| hit.distance);
            assert!(
                (0..=40).all(|i| gap(sweep.at(free * i as f32 / 40.0), sweep.radius) > -TOLERANCE),
                "{kind:?} {sweep:?}"
            );
            if let Some(hit) = hit {
                assert!(
                    gap(sweep.at(free), sweep.radius) < TOLERANCE,
                    "{kind:?} {sweep:?}"
                );
                assert!(
                    gap(sweep.at(free) - hit.normal * 0.03, sweep.radius) < -0.02,
                    "{kind:?} {sweep:?}"
                );
                hits += 1;
            }
        }
        assert!(hits > 10, "{kind:?} was hit only {hits} times");
    }
}

#[test]
fn rays_and_spheres_meet_huge_thin_and_empty_triangles_from_both_sides() {
    let corners = [
        [-9e3, 0.0, -9e3],
        [9e3, 0.0, -9e3],
        [9e3, 0.0, 9e3],
        [-9e3, 0.0, 9e3],
        [0.0, 5.0, 0.0],
        [0.0, 6.0, 0.0],
    ];
    let mesh = ColliderBuilder::trimesh(
        corners.map(Vec3::from).into(),
        vec![[0, 1, 2], [0, 2, 3], [4, 5, 5], [4, 4, 4]],
    );
    let physics = world_of([mesh.unwrap()]);
    let world = RapierWorld::new(physics.query_pipeline());
    let distance = |from: [f32; 3], to: [f32; 3], radius| {
        Probe::new(&world, &[])
            .sweep(&Sweep::between(from, to, radius))
            .map(|hit| hit.distance)
    };
    // These run along the seam between the two halves of the floor.
    assert_eq!(distance([7.0, 2.0, 7.0], [7.0, -2.0, 7.0], 0.0), Some(2.0));
    assert_eq!(
        distance([7.0, -2.0, 7.0], [7.0, 2.0, 7.0], 0.25),
        Some(1.75)
    );
    assert_eq!(distance([7.0, 0.251, 7.0], [-70.0, 0.251, 9.0], 0.25), None);
    assert_eq!(
        distance([2.0, 5.5, 0.0], [-2.0, 5.5, 0.0], 0.25),
        Some(1.75)
    );
}

#[test]
fn sensors_the_subject_and_filtered_groups_are_ignored_and_groups_give_the_surface() {
    let ball = |x: u8| {
        ColliderBuilder::ball(0.4)
            .translation(Vec3::X * f32::from(x))
            .user_data(x.into())
    };
    let only = |group: Group| InteractionGroups::all().with_memberships(group);
    let physics = world_of([
        ball(1).sensor(true),
        ball(2),
        ball(3).collision_groups(only(Group::GROUP_9)),
        ball(4).collision_groups(only(Group::GROUP_2)),
        ball(5).collision_groups(only(Group::GROUP_3)),
        ball(6),
    ]);
    let queries = physics
        .query_pipeline_with_filter(InteractionGroups::all().with_filter(!Group::GROUP_9).into());
    let world = RapierWorld::new(queries)
        .with_see_through(Group::GROUP_2)
        .with_camera_blockers(Group::GROUP_3);
    let first = |probe: Probe| {
        probe
            .sweep(&Sweep::between(Vec3::ZERO, Vec3::X * 9.0, 0.1))
            .map(|hit| (hit.id, hit.surface))
    };
    let probe = Probe::new(&world, &[2]);
    assert_eq!(first(probe), Some((5, Surface::CameraBlocker)));
    assert_eq!(
        first(probe.meeting(&[Surface::SeeThrough])),
        Some((4, Surface::SeeThrough))
    );
    assert_eq!(
        first(probe.meeting(&[Surface::Solid])),
        Some((6, Surface::Solid))
    );
    assert_eq!(probe.push_out(Vec3::X * 2.1, 0.1), Some(Vec3::X * 2.1));
}

#[test]
fn a_moving_body_is_met_where_it_now_is_under_its_bodys_id() {
    let mut physics = PhysicsWorld::new();
    let body = RigidBodyBuilder::kinematic_velocity_based()
        .linvel(Vec3::X * 6.0)
        .user_data(42);
    physics.insert(body, ColliderBuilder::cuboid(0.5, 0.5, 0.5));
    let nameless = physics.colliders.insert(ColliderBuilder::ball(1.0));
    for _ in 0..60 {
        physics.step();
    }
    let world = RapierWorld::new(physics.query_pipeline());
    let sweep = Sweep::between(Vec3::X * 10.0, Vec3::ZERO, 0.5);
    let hit = Probe::new(&world, &[]).sweep(&sweep).unwrap();
    assert!(hit.id == 42 && (hit.distance - 3.0).abs() < 1e-3, "{hit:?}");
    assert_eq!(
        Probe::new(&world, &[42, 0, u64::MAX])
            .sweep(&sweep)
            .map(|hit| hit.id),
        world.id_of(nameless)
    );
}

#[test]
fn a_long_ray_over_terrain_meets_the_far_hill_and_not_the_ground_under_it() {
    let heights = (0..200 * 200)
        .map(|i| if i % 200 > 180 { 30.0 } else { 0.0 })
        .collect();
    let physics = world_of([ColliderBuilder::heightfield(
        Array2::new(200, 200, heights),
        Vec3::new(199.0, 1.0, 199.0),
    )]);
    let (world, sweep) = (
        RapierWorld::new(physics.query_pipeline()),
        Sweep::new([-90.0, 1.0, -90.0], Vec3::new(0.6, 0.0, 0.8), 1e3, 0.0),
    );
    let (_, expected) = physics
        .cast_ray(
            &Ray::new(sweep.origin, sweep.direction),
            1e3,
            true,
            Default::default(),
        )
        .unwrap();
    assert!(
        expected > 200.0
            && (Probe::new(&world, &[]).sweep(&sweep).unwrap().distance - expected).abs() < 1e-3
    );
}
