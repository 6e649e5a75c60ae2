//! Our worlds. Here the rapier world is held to parry's own distances. The guard and the boom have unit tests beside
//! them, and are tested with whole cameras in `camera-kit`.

mod exact;
mod large;
mod scenery;
mod triangles;

use camera_collision::rapier_0_36::RapierWorld;
use camera_core::glam::Vec3;
use camera_core::{Hit, Probe, Surface, Sweep};
use fastrand::Rng;
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;

use scenery::{every_shape, placed_at_random, point, world_of};

/// Holds the answer to a sweep to parry's distances from the world's only collider.
fn check_against_parry(probe: &Probe, collider: &Collider, sweep: &Sweep, hit: Option<Hit>) {
    /// Metres.
    const TOLERANCE: f32 = 0.004;
    let shape = collider.shape();
    let kind = shape.shape_type();
    // parry iterates on a rounded box, and can end 5 mm out. On the plain box inside it, it is exact.
    let (core, border) = match shape.as_round_cuboid() {
        Some(round) => (&round.inner_shape as &dyn Shape, round.border_radius),
        None => (shape, 0.0),
    };
    let gap =
        |centre| core.distance_to_point(collider.position(), centre, true) - border - sweep.radius;

    if hit.is_some_and(|hit| hit.started_inside) {
        assert!(gap(sweep.origin) < TOLERANCE, "{kind:?} {sweep:?}");
        if let Some(freed) = probe.push_out(sweep.origin, sweep.radius) {
            assert!(gap(freed) > -TOLERANCE, "{kind:?} {sweep:?}");
        }
        return;
    }
    let free_length = hit.map_or(sweep.distance, |hit| hit.distance);
    for step in 0..=40 {
        let on_the_way = sweep.at(free_length * step as f32 / 40.0);
        assert!(gap(on_the_way) > -TOLERANCE, "{kind:?} {sweep:?}");
    }
    if let Some(hit) = hit {
        let stop = sweep.at(hit.distance);
        assert!(gap(stop) < TOLERANCE, "{kind:?} {sweep:?}");
        let pushed_in = stop - hit.normal * 0.03;
        assert!(gap(pushed_in) < -0.02, "{kind:?} {sweep:?}");
    }
}

#[test]
fn a_sweep_stops_where_the_sphere_first_touches_any_shape() {
    let mut random = Rng::with_seed(1);
    for shape in every_shape(&mut random) {
        let physics = world_of([placed_at_random(shape, &mut random, 0.5)]);
        let (_, collider) = physics.colliders.iter().next().unwrap();
        let world = RapierWorld::new(physics.query_pipeline());
        let probe = Probe::new(&world, &[]);
        let mut hits = 0;
        for _ in 0..400 {
            let from = point(&mut random, 3.0);
            let to = point(&mut random, 2.0);
            let sweep = Sweep::between(from, to, 0.05 + 0.4 * random.f32());
            let hit = probe.sweep(&sweep);
            check_against_parry(&probe, collider, &sweep, hit);
            if hit.is_some_and(|hit| !hit.started_inside) {
                hits += 1;
            }
        }
        let kind = collider.shape().shape_type();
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
    // Two halves of a floor, a triangle that is a line, and one that is a point.
    let faces = vec![[0, 1, 2], [0, 2, 3], [4, 5, 5], [4, 4, 4]];
    let mesh = ColliderBuilder::trimesh(corners.map(Vec3::from).into(), faces);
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
    let all_but_group_9 = InteractionGroups::all().with_filter(!Group::GROUP_9);
    let queries = physics.query_pipeline_with_filter(all_but_group_9.into());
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
    assert_eq!(hit.id, 42);
    assert!((hit.distance - 3.0).abs() < 1e-3, "{hit:?}");

    let behind_it = Probe::new(&world, &[42, 0, u64::MAX]).sweep(&sweep);
    assert_eq!(behind_it.map(|hit| hit.id), world.id_of(nameless));
}

#[test]
fn a_long_ray_over_terrain_meets_the_far_hill_and_not_the_ground_under_it() {
    let heights = (0..200 * 200)
        .map(|cell| if cell % 200 > 180 { 30.0 } else { 0.0 })
        .collect();
    let size = Vec3::new(199.0, 1.0, 199.0);
    let terrain = ColliderBuilder::heightfield(Array2::new(200, 200, heights), size);
    let physics = world_of([terrain]);
    let world = RapierWorld::new(physics.query_pipeline());

    let sweep = Sweep::new([-90.0, 1.0, -90.0], Vec3::new(0.6, 0.0, 0.8), 1e3, 0.0);
    let ray = Ray::new(sweep.origin, sweep.direction);
    let (_, expected) = physics
        .cast_ray(&ray, 1e3, true, Default::default())
        .unwrap();
    assert!(expected > 200.0);
    let hit = Probe::new(&world, &[]).sweep(&sweep).unwrap();
    assert!((hit.distance - expected).abs() < 1e-3);
}

#[test]
fn fine_voxels_stop_a_sweep_where_the_same_boxes_do() {
    const SIZE: f32 = 0.05;
    let mut random = Rng::with_seed(2);
    let mut cells = Vec::new();
    let mut boxes = Vec::new();
    for _ in 0..12 {
        let low = (point(&mut random, 2.0) / SIZE).as_ivec3();
        let size = IVector::from_array([(); 3].map(|()| random.i32(1..14)));
        for number in 0..size.element_product() {
            let within = IVector::new(number, number / size.x, number / (size.x * size.y)) % size;
            cells.push(low + within);
        }
        let half = size.as_vec3() * SIZE / 2.0;
        let cuboid = ColliderBuilder::cuboid(half.x, half.y, half.z);
        boxes.push(cuboid.translation(low.as_vec3() * SIZE + half));
    }
    let voxels = world_of([ColliderBuilder::voxels(Vec3::splat(SIZE), &cells)]);
    let boxes = world_of(boxes);
    let distance = |physics: &PhysicsWorld, sweep: &Sweep| {
        let world = RapierWorld::new(physics.query_pipeline());
        Probe::new(&world, &[]).sweep(sweep).map(|hit| hit.distance)
    };

    let mut hits = 0;
    for _ in 0..1000 {
        let radius = 0.3 * random.f32();
        let sweep = Sweep::between(point(&mut random, 5.0), point(&mut random, 2.0), radius);
        let expected = distance(&boxes, &sweep);
        let found = distance(&voxels, &sweep);
        let error = (found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs();
        assert!(error < 0.005, "{sweep:?}: {found:?}, not {expected:?}");
        hits += usize::from(expected.is_some());
    }
    assert!(hits > 100, "{hits}");
}
