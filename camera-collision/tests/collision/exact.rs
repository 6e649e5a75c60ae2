//! Sweeps against meshes, singly and in batches, held to a slow search in double precision.

use std::collections::HashSet;

use camera_collision::rapier_0_36::RapierWorld;
use camera_core::glam::{DVec3, Vec3};
use camera_core::{Hit, Probe, Sweep};
use fastrand::Rng;
use rapier3d::prelude::ColliderBuilder;

use crate::scenery::{every_shape, placed_at_random, point, world_of};

/// Metres.
const TOLERANCE: f64 = 2e-5;

type Face = [DVec3; 3];

fn distance_to_edge(from: DVec3, to: DVec3, point: DVec3) -> f64 {
    let edge = to - from;
    let fraction = (point - from).dot(edge) / edge.length_squared().max(1e-300);
    point.distance(from.lerp(to, fraction.clamp(0.0, 1.0)))
}

fn distance_to_face([a, b, c]: Face, point: DVec3) -> f64 {
    let normal = (b - a).cross(c - a);
    let edges = [[a, b], [b, c], [c, a]];
    let is_over_face = edges
        .iter()
        .all(|[from, to]| (to - from).cross(point - from).dot(normal) > 0.0);
    if is_over_face {
        return (point - a).dot(normal.normalize()).abs();
    }
    least(edges.map(|[from, to]| distance_to_edge(from, to, point)))
}

fn least(distances: impl IntoIterator<Item = f64>) -> f64 {
    distances.into_iter().fold(f64::MAX, f64::min)
}

fn centre_after(sweep: &Sweep, distance: f64) -> DVec3 {
    sweep.origin.as_dvec3() + sweep.direction.as_dvec3() * distance
}

/// The least distance over the first `length` metres, by ternary search. The distance to a triangle
/// has one minimum along a line.
fn closest_pass(face: Face, sweep: &Sweep, length: f64) -> f64 {
    let distance_after = |along: f64| distance_to_face(face, centre_after(sweep, along));
    let mut low = 0.0;
    let mut high = length;
    for _ in 0..60 {
        let third = (high - low) / 3.0;
        if distance_after(low + third) < distance_after(high - third) {
            high -= third;
        } else {
            low += third;
        }
    }
    distance_after(low)
}

fn awkward_triangle(random: &mut Rng, centre: Vec3) -> [Vec3; 3] {
    let a = point(random, 2.0);
    let b = point(random, 2.0);
    let c = point(random, 2.0);
    let corners = match random.u8(..6) {
        // A sliver.
        0 => [a, b, a.lerp(b, random.f32()) + c * 1e-5],
        // No area.
        1 => [a, b, b],
        // Kilometres wide.
        2 => [a + b * 3e3, a + c * 3e3, a - (b + c) * 3e3],
        // Level.
        3 => [a, b.with_y(a.y), c.with_y(a.y)],
        // Tiny.
        4 => [a, a + b * 0.01, a + c * 0.01],
        _ => [a, b, c],
    };
    corners.map(|corner| centre + corner)
}

fn awkward_sweep(random: &mut Rng, centre: Vec3, [a, b, c]: [Vec3; 3]) -> Sweep {
    let radius = [0.0, 0.01, 0.2, 0.2, 0.6][random.usize(..5)];
    let direction = point(random, 1.0).normalize();
    let grazing_distance = radius + 2e-4 * (random.f32() - 0.5);
    let kind = random.u8(..7);

    let is_huge = a.distance(centre) > 9.0;
    if is_huge || radius == 0.0 {
        return Sweep::new(centre + point(random, 3.0), direction, 6.0, radius);
    }
    let grazing = |place: Vec3, direction: Vec3, aside: Vec3| {
        let origin = place + aside * grazing_distance - direction;
        Sweep::new(origin, direction, 3.0, radius)
    };
    match kind {
        // It grazes a corner.
        0 => grazing(a, direction, direction.any_orthonormal_vector()),
        // It grazes an edge.
        1 => {
            let aside = direction.cross(b - a).normalize_or_zero();
            grazing(a.lerp(b, random.f32()), direction, aside)
        }
        // It grazes the face.
        2 => {
            let normal = (b - a).cross(c - a);
            let along_face = direction.reject_from(normal).normalize_or(direction);
            let on_face = a.lerp(b, 0.3).lerp(c, 0.3);
            grazing(on_face, along_face, normal.normalize_or_zero())
        }
        // It starts in or near overlap with an edge.
        3 => {
            let origin = a.lerp(b, random.f32()) + point(random, radius);
            Sweep::new(origin, direction, random.f32(), radius)
        }
        // It runs along an axis.
        4 => {
            let origin = centre + point(random, 2.0);
            let axis = Vec3::AXES[random.usize(..3)];
            Sweep::new(origin, axis, 2.0 * random.f32(), radius)
        }
        // It has no length.
        5 => Sweep::new(centre + point(random, 2.0), direction, 0.0, radius),
        // It runs down the line of an edge.
        _ => {
            let along_edge = (b - a).normalize_or(direction);
            Sweep::new(a - along_edge, along_edge, 5.0, radius)
        }
    }
}

fn assert_nothing_is_passed_through(faces: &[Face], sweep: &Sweep, hit: Option<Hit>) {
    let free_length = match hit {
        Some(hit) if f64::from(hit.distance) <= 2.0 * TOLERANCE => return,
        Some(hit) => f64::from(hit.distance) - TOLERANCE,
        None => f64::from(sweep.distance),
    };
    let passes = faces
        .iter()
        .map(|face| closest_pass(*face, sweep, free_length));
    assert!(
        least(passes) > (f64::from(sweep.radius) - TOLERANCE).max(1e-8),
        "it passed through: {sweep:?} {hit:?} {faces:?}"
    );
}

fn assert_hit_is_on_a_face(faces: &[Face], sweep: &Sweep, hit: Hit) {
    let distance_to_mesh = |point| least(faces.iter().map(|face| distance_to_face(*face, point)));
    let radius = f64::from(sweep.radius);
    let centre = centre_after(sweep, f64::from(hit.distance));
    assert!(
        distance_to_mesh(centre) < radius + TOLERANCE,
        "it stopped at nothing: {sweep:?} {hit:?} {faces:?}"
    );
    let contact = centre - hit.normal.as_dvec3() * radius;
    assert!(
        hit.started_inside || distance_to_mesh(contact) < 2.0 * TOLERANCE,
        "its normal is off: {sweep:?} {hit:?} {faces:?}"
    );
}

fn mesh_of(faces: &[[Vec3; 3]]) -> ColliderBuilder {
    let indices = (0..faces.len() as u32)
        .map(|face| [3 * face, 3 * face + 1, 3 * face + 2])
        .collect();
    ColliderBuilder::trimesh(faces.concat(), indices).unwrap()
}

#[test]
fn grazes_slivers_huge_triangles_and_starts_in_overlap_agree_with_an_exact_search() {
    let mut random = Rng::with_seed(1);
    let mut misses = 0;
    let mut touches = 0;
    let mut overlaps = 0;
    for case in 0..600 {
        let from_origin = if case % 3 == 0 { 5e3 } else { 1.0 };
        let centre = point(&mut random, from_origin);
        let faces: Vec<_> = (0..random.u32(1..6))
            .map(|_| awkward_triangle(&mut random, centre))
            .collect();
        let exact_faces: Vec<Face> = faces
            .iter()
            .map(|face| face.map(|corner| corner.as_dvec3()))
            .collect();
        let physics = world_of([mesh_of(&faces)]);
        let world = RapierWorld::new(physics.query_pipeline());
        let probe = Probe::new(&world, &[]);

        let mut hits = [None; 45];
        let sweeps: Vec<_> = (0..random.usize(1..=hits.len()))
            .map(|index| awkward_sweep(&mut random, centre, faces[index % faces.len()]))
            .collect();
        probe.sweep_batch(&sweeps, &mut hits);

        for (sweep, hit) in sweeps.iter().zip(hits) {
            assert_nothing_is_passed_through(&exact_faces, sweep, hit);
            if let Some(hit) = hit {
                assert_hit_is_on_a_face(&exact_faces, sweep, hit);
            }
            assert_eq!(
                probe.sweep(sweep).map(|hit| hit.distance),
                hit.map(|hit| hit.distance),
                "{sweep:?}"
            );
            match hit {
                None => misses += 1,
                Some(hit) if hit.started_inside => overlaps += 1,
                Some(_) => touches += 1,
            }
        }
    }
    assert!(
        misses > 1500 && touches > 1500 && overlaps > 1500,
        "{misses} misses, {touches} touches and {overlaps} overlaps"
    );
}

#[test]
fn a_batch_among_turned_shapes_of_every_kind_gives_what_single_sweeps_do() {
    let mut random = Rng::with_seed(2);
    let bounded_shapes = every_shape(&mut random)
        .into_iter()
        .filter(|builder| builder.shape.as_halfspace().is_none());
    let physics = world_of(bounded_shapes.map(|shape| placed_at_random(shape, &mut random, 4.0)));
    let world = RapierWorld::new(physics.query_pipeline());
    let probe = Probe::new(&world, &[]);

    let distance_of = |hit: Option<Hit>| hit.map_or(-1.0, |hit| hit.distance);
    let mut touched = HashSet::new();
    for _ in 0..300 {
        let from = point(&mut random, 6.0);
        let mut hits = [None; 23];
        let sweeps =
            hits.map(|_| Sweep::between(from, point(&mut random, 5.0), 0.3 * random.f32()));
        probe.sweep_batch(&sweeps, &mut hits);
        for (sweep, hit) in sweeps.iter().zip(hits) {
            let single = distance_of(probe.sweep(sweep));
            let batched = distance_of(hit);
            assert!(
                (single - batched).abs() < 1e-4,
                "{sweep:?}: {single} and {batched}"
            );
            touched.extend(hit.map(|hit| hit.id));
        }
    }
    assert_eq!(touched.len(), physics.colliders.len());
}
