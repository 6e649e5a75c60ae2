//! Shapes that are far larger than the sphere.

use camera_collision::rapier_0_36::RapierWorld;
use camera_core::glam::{IVec3, Vec3};
use camera_core::{Filter, Probe, Surface, Sweep, World};
use fastrand::Rng;
use rapier3d::prelude::ColliderBuilder;

use crate::scenery::{point, world_of};

const RADIUS: f32 = 0.2;

fn push_at(world: &RapierWorld, centre: Vec3) -> Vec3 {
    world
        .overlap(centre, RADIUS, &Filter::new(&[Surface::Solid], &[]))
        .map_or(Vec3::ZERO, |overlap| overlap.push_out)
}

/// Shapes of each kind, so many metres across, whose tops are flat at a height of 0.
fn floors(half: f32) -> Vec<ColliderBuilder> {
    let corners: Vec<_> = (0..8u8)
        .map(|corner| [1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }))
        // parry would flatten a hull that is very thin for its width.
        .map(|[x, y, z]: [f32; 3]| {
            Vec3::new(x * half, if y > 0.0 { 1.0 } else { -half / 10.0 }, z * half)
        })
        .collect();
    let top_at_one = [
        ColliderBuilder::convex_hull(&corners).unwrap(),
        ColliderBuilder::cuboid(half, 1.0, half),
        ColliderBuilder::cylinder(1.0, half),
        ColliderBuilder::round_cuboid(half, 0.5, half, 0.5),
        ColliderBuilder::round_cylinder(0.5, half, 0.5),
    ];
    let mut floors = top_at_one
        .map(|shape| shape.translation(Vec3::NEG_Y))
        .to_vec();
    let rounded_hull = ColliderBuilder::round_convex_hull(&corners, 0.5).unwrap();
    floors.push(rounded_hull.translation(Vec3::NEG_Y * 1.5));
    floors
}

#[test]
fn a_sphere_a_hair_above_a_wide_floor_is_pushed_up_and_a_sweep_stops_on_it() {
    let mut random = Rng::with_seed(1);
    for (half, floor) in [25.0, 5e3]
        .into_iter()
        .flat_map(|half| floors(half).into_iter().map(move |floor| (half, floor)))
    {
        let kind = floor.shape.shape_type();
        let physics = world_of([floor]);
        let world = RapierWorld::new(physics.query_pipeline());
        let probe = Probe::new(&world, &[]);
        for _ in 0..300 {
            let centre = point(&mut random, half / 2.0).with_y(1e-3);
            let push = push_at(&world, centre);
            assert!(
                push.distance(Vec3::Y * (RADIUS - 1e-3)) < 1e-4,
                "{kind:?} at {centre}: {push}"
            );

            let direction = point(&mut random, 1.0).with_y(-0.5).normalize();
            let sweep = Sweep::new(centre.with_y(2.0), direction, 10.0, RADIUS);
            let stop = sweep.at(probe.sweep(&sweep).unwrap().distance);
            assert!((stop.y - RADIUS).abs() < 1e-3, "{kind:?}: {stop}");
        }
    }
}

#[test]
fn a_sweep_stops_on_a_planet() {
    const PLANET: f32 = 6.4e6;
    let mut random = Rng::with_seed(2);
    for planet in [
        ColliderBuilder::ball(PLANET),
        ColliderBuilder::capsule_x(1e3, PLANET),
    ] {
        let physics = world_of([planet.translation(Vec3::NEG_Y * PLANET)]);
        let world = RapierWorld::new(physics.query_pipeline());
        for _ in 0..300 {
            let from = point(&mut random, 5.0).with_y(1.0 + random.f32());
            let direction = point(&mut random, 1.0).with_y(-0.5).normalize();
            let sweep = Sweep::new(from, direction, 10.0, RADIUS);
            let stop = sweep.at(Probe::new(&world, &[]).sweep(&sweep).unwrap().distance);
            assert!((stop.y - RADIUS).abs() < 1e-3, "{stop}");
        }
    }
}

#[test]
fn a_sphere_in_voxels_is_pushed_clear_of_them_all() {
    let slab: Vec<_> = (0..20 * 20 * 4)
        .map(|index| IVec3::new(index % 20 - 10, -1 - index / 400, index / 20 % 20 - 10))
        .collect();
    let physics = world_of([ColliderBuilder::voxels(Vec3::splat(0.5), &slab)]);
    let world = RapierWorld::new(physics.query_pipeline());
    let mut random = Rng::with_seed(3);
    for _ in 0..500 {
        let centre = point(&mut random, 3.0).with_y(0.15 - random.f32());
        let pushed = centre + push_at(&world, centre);
        assert!(
            pushed.distance(centre.with_y(RADIUS)) < 1e-4,
            "{centre}: {pushed}"
        );
    }
}
