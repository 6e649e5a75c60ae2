//! Sweeps against meshes, singly and in batches, held to a slow search in double precision.

use camera_collision::rapier_0_36::RapierWorld;
use camera_core::glam::{DVec3, Vec3};
use camera_core::{Hit, Probe, Sweep};
use fastrand::Rng;
use rapier3d::prelude::ColliderBuilder;

use crate::{point, shapes, world_of};

/// Metres.
const TOLERANCE: f64 = 2e-5;

fn distance_to([a, b, c]: [DVec3; 3], point: DVec3) -> f64 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if edges
        .iter()
        .all(|(from, to)| (to - from).cross(point - from).dot(normal) > 0.0)
    {
        return (point - a).dot(normal.normalize()).abs();
    }
    let to_edge = |(from, to): (DVec3, DVec3)| {
        let along = (point - from).dot(to - from) / (to - from).length_squared().max(1e-300);
        point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    edges.into_iter().map(to_edge).fold(f64::MAX, f64::min)
}

/// The least distance over the first `length` metres. The distance to a triangle has one minimum along a line.
fn closest_pass(face: [DVec3; 3], sweep: &Sweep, length: f64) -> f64 {
    let at = |along: f64| {
        distance_to(
            face,
            sweep.origin.as_dvec3() + sweep.direction.as_dvec3() * along,
        )
    };
    let (low, _) = (0..60).fold((0.0, length), |(low, high), _| {
        let third = (high - low) / 3.0;
        if at(low + third) < at(high - third) {
            (low, high - third)
        } else {
            (low + third, high)
        }
    });
    at(low)
}

fn triangle(random: &mut Rng, centre: Vec3) -> [Vec3; 3] {
    let [a, b, c] = [(); 3].map(|()| point(random, 2.0));
    let corners = match random.u8(..6) {
        0 => [a, b, a.lerp(b, random.f32()) + c * 1e-5],
        1 => [a, b, b],
        2 => [a + b * 3e3, a + c * 3e3, a - (b + c) * 3e3],
        3 => [a, b.with_y(a.y), c.with_y(a.y)],
        4 => [a, a + b * 0.01, a + c * 0.01],
        _ => [a, b, c],
    };
    corners.map(|corner| centre + corner)
}

fn sweep_near(random: &mut Rng, centre: Vec3, [a, b, c]: [Vec3; 3]) -> Sweep {
    let radius = [0.0, 0.01, 0.2, 0.2, 0.6][random.usize(..5)];
    let (way, graze) = (
        point(random, 1.0).normalize(),
        radius + 2e-4 * (random.f32() - 0.5),
    );
    let along_face = way.reject_from((b - a).cross(c - a)).normalize_or(way);
    let past = |place: Vec3, way: Vec3, aside: Vec3| {
        Sweep::new(place + aside * graze - way, way, 3.0, radius)
    };
    match random.u8(..7) {
        _ if a.distance(centre) > 9.0 || radius == 0.0 => {
            Sweep::new(centre + point(random, 3.0), way, 6.0, radius)
        }
        0 => past(a, way, way.any_orthonormal_vector()),
        1 => past(
            a.lerp(b, random.f32()),
            way,
            way.cross(b - a).normalize_or_zero(),
        ),
        2 => past(
            a.lerp(b, 0.3).lerp(c, 0.3),
            along_face,
            (b - a).cross(c - a).normalize_or_zero(),
        ),
        3 => Sweep::new(
            a.lerp(b, random.f32()) + point(random, radius),
            way,
            random.f32(),
            radius,
        ),
        4 => Sweep::new(
            centre + point(random, 2.0),
            Vec3::AXES[random.usize(..3)],
            2.0 * random.f32(),
            radius,
        ),
        5 => Sweep::new(centre + point(random, 2.0), way, 0.0, radius),
        _ => Sweep::new(
            a - (b - a).normalize_or(way),
            (b - a).normalize_or(way),
            5.0,
            radius,
        ),
    }
}

fn check(faces: &[[DVec3; 3]], sweep: &Sweep, hit: Option<Hit>) {
    let (radius, free) = (
        f64::from(sweep.radius),
        f64::from(hit.map_or(sweep.distance, |hit| hit.distance)),
    );
    let least = |length: f64| {
        faces
            .iter()
            .map(|face| closest_pass(*face, sweep, length))
            .fold(f64::MAX, f64::min)
    };
    if free > 2.0 * TOLERANCE || hit.is_none() {
        let before = if hit.is_some() {
            free - TOLERANCE
        } else {
            free
        };
        assert!(
            least(before) > (radius - TOLERANCE).max(1e-8),
            "it passed through: {sweep:?} {hit:?} {faces:?}"
        );
    }
    if let Some(hit) = hit {
        let centre = sweep.origin.as_dvec3() + sweep.direction.as_dvec3() * free;
        let foot = centre - hit.normal.as_dvec3() * radius;
        let nearest = |point| {
            faces
                .iter()
                .map(|face| distance_to(*face, point))
                .fold(f64::MAX, f64::min)
        };
        assert!(
            nearest(centre) < radius + TOLERANCE,
            "it stopped at nothing: {sweep:?} {hit:?} {faces:?}"
        );
        assert!(
            hit.started_inside || nearest(foot) < 2.0 * TOLERANCE,
            "its normal is off: {sweep:?} {hit:?} {faces:?}"
        );
    }
}

#[test]
fn grazes_slivers_huge_triangles_and_starts_in_overlap_agree_with_an_exact_search() {
    let (mut random, mut counts) = (Rng::with_seed(1), [0; 3]);
    for case in 0..600 {
        let centre = point(&mut random, if case % 3 == 0 { 5e3 } else { 1.0 });
        let faces: Vec<_> = (0..random.u32(1..6))
            .map(|_| triangle(&mut random, centre))
            .collect();
        let indices = (0..faces.len() as u32)
            .map(|i| [3 * i, 3 * i + 1, 3 * i + 2])
            .collect();
        let physics = world_of([ColliderBuilder::trimesh(faces.concat(), indices).unwrap()]);
        let (world, mut hits) = (RapierWorld::new(physics.query_pipeline()), [None; 45]);
        let sweeps: Vec<_> = (0..random.usize(1..=hits.len()))
            .map(|i| sweep_near(&mut random, centre, faces[i % faces.len()]))
            .collect();
        let (probe, faces): (_, Vec<_>) = (
            Probe::new(&world, &[]),
            faces
                .iter()
                .map(|face| face.map(|corner| corner.as_dvec3()))
                .collect(),
        );
        probe.sweep_batch(&sweeps, &mut hits);
        for (sweep, hit) in sweeps.iter().zip(hits) {
            check(&faces, sweep, hit);
            assert_eq!(
                probe.sweep(sweep).map(|hit| hit.distance),
                hit.map(|hit| hit.distance),
                "{sweep:?}"
            );
            counts[hit.map_or(0, |hit| 1 + usize::from(hit.started_inside))] += 1;
        }
    }
    assert!(
        counts.iter().all(|count| *count > 1500),
        "misses, hits and overlaps: {counts:?}"
    );
}

#[test]
fn a_batch_among_turned_shapes_of_every_kind_gives_what_single_sweeps_do() {
    let mut random = Rng::with_seed(2);
    let solids = shapes(&mut random)
        .into_iter()
        .filter(|builder| builder.shape.as_halfspace().is_none());
    let physics = world_of(solids.map(|shape| {
        shape
            .translation(point(&mut random, 4.0))
            .rotation(point(&mut random, 2.0))
    }));
    let (world, mut touched) = (
        RapierWorld::new(physics.query_pipeline()),
        std::collections::HashSet::new(),
    );
    for _ in 0..300 {
        let (probe, from, mut hits) =
            (Probe::new(&world, &[]), point(&mut random, 6.0), [None; 23]);
        let sweeps =
            hits.map(|_| Sweep::between(from, point(&mut random, 5.0), 0.3 * random.f32()));
        probe.sweep_batch(&sweeps, &mut hits);
        for (sweep, hit) in sweeps.iter().zip(hits) {
            let [single, batched] =
                [probe.sweep(sweep), hit].map(|hit| hit.map_or(-1.0, |hit| hit.distance));
            assert!(
                (single - batched).abs() < 1e-4,
                "{sweep:?}: {single} and {batched}"
            );
            touched.extend(hit.map(|hit| hit.id));
        }
    }
    assert_eq!(touched.len(), physics.colliders.len());
}
