//! Sweeps and overlaps against every kind of collider, checked by the engine's own nearest points.

use avian3d::prelude as avian;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_camera_kit::camera_kit::{Filter, Surface, Sweep, World as _};
use bevy_camera_kit::{Avian, CameraKitPlugin, CameraWorld, Rapier, WorldScale};
use bevy_rapier3d::prelude as rapier;

use crate::engines::Engine;
use crate::game::{Game, headless_app};

/// Metres. It is what cameras need of a world.
const TOLERANCE: f32 = 2e-3;
const SWEEPS: usize = 60;
const CENTRE: Vec3 = Vec3::new(3.0, 1.0, -2.0);
const CORNERS: [Vec3; 5] = [
    Vec3::new(-1.5, -1.0, -1.0),
    Vec3::new(1.5, -1.0, -1.0),
    Vec3::new(0.0, -1.0, 1.5),
    Vec3::new(0.0, 1.5, 0.0),
    Vec3::new(1.0, 0.5, 1.0),
];
const TRIANGLES: [[u32; 3]; 3] = [[0, 1, 2], [0, 1, 3], [1, 2, 4]];
const VOXELS: [IVec3; 3] = [IVec3::ZERO, IVec3::NEG_X, IVec3::NEG_ONE];

fn random_vector(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|_| random.f32() * 2.0 - 1.0))
}

/// `distance` is the metres from a point to the collider, and 0 inside it.
fn check<E: Engine>(name: &str, collider: impl Bundle, distance: fn(&mut World, Vec3) -> f32) {
    let mut app = headless_app(None);
    E::add_plugins(&mut app, CameraKitPlugin::default());
    let mut game = Game::start(app);
    let turned = Quat::from_euler(EulerRot::YXZ, 0.7, 0.3, -0.2);
    game.spawn((
        collider,
        Transform::from_translation(CENTRE).with_rotation(turned),
    ));
    game.run(0.1);

    let mut random = fastrand::Rng::with_seed(7);
    let mut hits = 0;
    for _ in 0..SWEEPS {
        let from = CENTRE + random_vector(&mut random).normalize() * 6.0;
        let to = CENTRE + random_vector(&mut random) * 2.0;
        let radius = 0.05 + 0.6 * random.f32();
        let sweep = Sweep::between(from.to_array(), to.to_array(), radius);
        let ask = move |world: CameraWorld<E>| {
            let filter = Filter::new(&[Surface::Solid], &[]);
            let hit = world.get().sweep(&sweep, &filter);
            let end = sweep.at(hit.map_or(sweep.distance, |hit| hit.distance));
            (hit, end, world.get().overlap(end, 2.0 * radius, &filter))
        };
        let (hit, end, overlap) = game.world().run_system_once(ask).unwrap();
        let end = WorldScale::default().to_units(end);
        let mut gap_at = |point| distance(game.world(), point) - radius;
        if hit.is_some_and(|hit| hit.started_inside) {
            assert!(gap_at(from) < TOLERANCE, "{name}: {sweep:?}");
            continue;
        }
        for step in 0..=10_u8 {
            let gap = gap_at(from.lerp(end, f32::from(step) / 10.0));
            assert!(gap > -TOLERANCE, "{name}: {sweep:?} went {gap} in");
        }
        if let Some(hit) = hit {
            hits += 1;
            assert!(gap_at(end).abs() < TOLERANCE, "{name}: {sweep:?}");
            let on_surface = end - Vec3::from(hit.normal.to_array()) * radius;
            assert!(gap_at(on_surface) + radius < TOLERANCE, "{name}: {hit:?}");
            let push_out = overlap.unwrap().push_out;
            assert!(
                push_out.distance(hit.normal * radius) < 0.01,
                "{name}: {hit:?}"
            );
        }
    }
    assert!((5..SWEEPS).contains(&hits), "{name}: {hits} hits");
}

#[test]
fn avians_shapes() {
    use avian::Collider;
    fn distance(world: &mut World, point: Vec3) -> f32 {
        let mut all = world.query::<(&Collider, &avian::Position, &avian::Rotation)>();
        let (collider, position, rotation) = all.single(world).unwrap();
        collider.distance_to_point(*position, *rotation, point, true)
    }
    let heights = vec![
        vec![0.0, 0.5, 0.2],
        vec![0.7, 0.0, 0.4],
        vec![0.1, 0.9, 0.0],
    ];
    let parts = vec![
        (
            Vec3::X,
            Quat::from_rotation_z(0.5),
            Collider::cuboid(1.0, 2.0, 1.0),
        ),
        (-Vec3::X, Quat::IDENTITY, Collider::sphere(0.8)),
    ];
    let shapes = [
        ("sphere", Collider::sphere(1.2)),
        ("cuboid", Collider::cuboid(2.0, 1.0, 3.0)),
        ("capsule", Collider::capsule(0.6, 2.0)),
        ("cylinder", Collider::cylinder(1.0, 2.0)),
        ("cone", Collider::cone(1.2, 2.5)),
        (
            "triangle",
            Collider::triangle(CORNERS[0], CORNERS[1], CORNERS[3]),
        ),
        ("half space", Collider::half_space(Vec3::Y)),
        ("hull", Collider::convex_hull(CORNERS.into()).unwrap()),
        ("mesh", Collider::trimesh(CORNERS.into(), TRIANGLES.into())),
        ("compound", Collider::compound(parts)),
        (
            "terrain",
            Collider::heightfield(heights, Vec3::new(4.0, 1.0, 4.0)),
        ),
        ("voxels", Collider::voxels(Vec3::ONE, &VOXELS)),
    ];
    for (name, collider) in shapes {
        check::<Avian>(name, collider, distance);
    }
}

#[test]
fn rapiers_shapes() {
    use rapier::Collider;
    fn distance(world: &mut World, point: Vec3) -> f32 {
        let mut all = world.query::<(&Collider, &Transform)>();
        let (collider, place) = all.single(world).unwrap();
        collider.distance_to_point(place.translation, place.rotation, point, true)
    }
    let heights = vec![0.0, 0.5, 0.2, 0.7, 0.0, 0.4, 0.1, 0.9, 0.0];
    let parts = vec![
        (
            Vec3::X,
            Quat::from_rotation_z(0.5),
            Collider::cuboid(0.5, 1.0, 0.5),
        ),
        (-Vec3::X, Quat::IDENTITY, Collider::ball(0.8)),
    ];
    let shapes = [
        ("ball", Collider::ball(1.2)),
        ("cuboid", Collider::cuboid(1.0, 0.5, 1.5)),
        ("capsule", Collider::capsule_y(1.0, 0.6)),
        ("cylinder", Collider::cylinder(1.0, 1.0)),
        ("cone", Collider::cone(1.25, 1.2)),
        (
            "triangle",
            Collider::triangle(CORNERS[0], CORNERS[1], CORNERS[3]),
        ),
        ("half space", Collider::halfspace(Vec3::Y).unwrap()),
        ("hull", Collider::convex_hull(&CORNERS).unwrap()),
        (
            "mesh",
            Collider::trimesh(CORNERS.into(), TRIANGLES.into()).unwrap(),
        ),
        ("compound", Collider::compound(parts)),
        (
            "terrain",
            Collider::heightfield(heights, 3, 3, Vec3::new(4.0, 1.0, 4.0)),
        ),
        ("voxels", Collider::voxels(Vec3::ONE, &VOXELS)),
    ];
    for (name, collider) in shapes {
        check::<Rapier>(name, collider, distance);
    }
}

/// The engines find this one's nearest point by iterating, and are off by more than the tolerance.
#[test]
fn a_rounded_box() {
    fn distance(world: &mut World, point: Vec3) -> f32 {
        let mut all = world.query_filtered::<&Transform, With<Name>>();
        let place = all.single(world).unwrap();
        let local = place.rotation.inverse() * (point - place.translation);
        let on_box = Cuboid::new(2.0, 1.0, 1.0).closest_point(local);
        (local.distance(on_box) - 0.3).max(0.0)
    }
    let named = Name::new("rounded");
    let of_avian = avian::Collider::round_cuboid(2.0, 1.0, 1.0, 0.3);
    check::<Avian>("avian", (of_avian, named.clone()), distance);
    let of_rapier = rapier::Collider::round_cuboid(1.0, 0.5, 0.5, 0.3);
    check::<Rapier>("rapier", (of_rapier, named), distance);
}
