//! The world of triangles, held to trying every triangle in turn.

use std::collections::BTreeMap;

use camera_collision::triangle;
use camera_collision::triangle_world::{TriangleMesh, TriangleWorld};
use camera_core::glam::{Quat, Vec3};
use camera_core::{Filter, Hit, Pose, Surface, Sweep, World};
use fastrand::Rng;

use crate::scenery::point;

/// Metres. The world turns the sweep into a mesh's space, and the search here turns the mesh.
const TOLERANCE: f32 = 1e-3;
const SURFACES: [Surface; 3] = [Surface::Solid, Surface::SeeThrough, Surface::CameraBlocker];

struct Thing {
    faces: Vec<[Vec3; 3]>,
    surface: Surface,
    pose: Pose,
}

/// What a world should hold, by id.
#[derive(Default)]
struct Model(BTreeMap<u64, Thing>);

impl Model {
    fn faces(&self, filter: &Filter) -> Vec<(u64, [[f32; 3]; 3])> {
        let mut faces = Vec::new();
        for (&id, thing) in &self.0 {
            if filter.accepts(id, thing.surface) {
                let placed =
                    |face: &[Vec3; 3]| face.map(|corner| thing.pose.to_world(corner).into());
                faces.extend(thing.faces.iter().map(|face| (id, placed(face))));
            }
        }
        faces
    }

    fn first_touch(&self, sweep: &Sweep, filter: &Filter) -> Option<(u64, triangle::Touch)> {
        let Sweep {
            origin,
            direction,
            distance,
            radius,
            ..
        } = *sweep;
        let touches = self.faces(filter).into_iter().filter_map(|(id, face)| {
            Some((
                id,
                triangle::sweep(face, origin.into(), direction.into(), distance, radius)?,
            ))
        });
        touches.min_by(|(_, a), (_, b)| a.distance.total_cmp(&b.distance))
    }

    fn deepest_push(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Vec3> {
        let faces = self.faces(filter).into_iter();
        let pushes = faces.filter_map(|(_, face)| triangle::overlap(face, centre.into(), radius));
        pushes
            .map(Vec3::from)
            .max_by(|a, b| a.length().total_cmp(&b.length()))
    }
}

fn mesh_of(faces: &[[Vec3; 3]]) -> TriangleMesh {
    let triangles = (0..faces.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
    TriangleMesh::new(faces.as_flattened().iter().copied(), triangles).unwrap()
}

fn random_pose(random: &mut Rng) -> Pose {
    if random.u8(..4) == 0 {
        return Pose::default();
    }
    Pose::new(
        point(random, 4.0),
        Quat::from_scaled_axis(point(random, 2.0)),
    )
}

fn change_at_random(world: &mut TriangleWorld, model: &mut Model, random: &mut Rng, ids: u64) {
    let id = random.u64(..ids);
    let pose = random_pose(random);
    let surface = SURFACES[random.usize(..3)];
    match (random.u8(..9), model.0.get_mut(&id)) {
        (0..=1, thing) => {
            assert_eq!(world.remove(id).is_some(), thing.is_some());
            model.0.remove(&id);
        }
        (2..=4, Some(thing)) => {
            world.set_pose(id, pose).unwrap();
            thing.pose = pose;
        }
        (5, Some(thing)) => {
            world.set_surface(id, surface).unwrap();
            thing.surface = surface;
        }
        (6, _) => {
            let offset = point(random, 0.3);
            world.shift_origin(offset).unwrap();
            for thing in model.0.values_mut() {
                thing.pose.position += offset;
            }
        }
        _ => {
            let faces: Vec<_> = (0..random.usize(..12))
                .map(|_| {
                    let centre = point(random, 2.0);
                    [(); 3].map(|()| centre + point(random, 1.0))
                })
                .collect();
            world.insert(id, mesh_of(&faces), surface, pose).unwrap();
            model.0.insert(
                id,
                Thing {
                    faces,
                    surface,
                    pose,
                },
            );
        }
    }
}

fn assert_same_touch(hit: Option<Hit>, expected: Option<(u64, triangle::Touch)>) {
    assert_eq!(hit.is_some(), expected.is_some(), "{hit:?} {expected:?}");
    if let Some((hit, (id, touch))) = hit.zip(expected) {
        assert!(
            (hit.distance - touch.distance).abs() < TOLERANCE,
            "{hit:?} {touch:?}"
        );
        // A sphere may start inside several.
        if !hit.started_inside {
            assert_eq!(hit.id, id);
            assert!(
                hit.normal.abs_diff_eq(touch.normal.into(), 0.02),
                "{hit:?} {touch:?}"
            );
        }
    }
}

#[test]
fn queries_see_each_mesh_as_it_is_added_moved_and_removed() {
    let filter = Filter::new(&[Surface::Solid, Surface::CameraBlocker], &[3]);
    let mut hits_seen = 0;
    // With few ids the world is often empty, or has one mesh.
    for ids in [1, 2, 3, 40] {
        let mut random = Rng::with_seed(ids);
        let mut world = TriangleWorld::new();
        let mut model = Model::default();
        for _ in 0..300 {
            change_at_random(&mut world, &mut model, &mut random, ids);
            assert!(world.ids().eq(model.0.keys().copied()));

            let sweeps = [(); 23].map(|()| {
                let from = point(&mut random, 5.0);
                let reach = [1.0, 8.0][random.usize(..2)];
                Sweep::between(
                    from,
                    from + point(&mut random, reach),
                    0.05 + 0.4 * random.f32(),
                )
            });
            let mut batch = [None; 23];
            world.sweep_batch(&sweeps, &filter, &mut batch);
            for (sweep, in_batch) in sweeps.iter().zip(batch) {
                let expected = model.first_touch(sweep, &filter);
                assert_same_touch(world.sweep(sweep, &filter), expected);
                assert_same_touch(in_batch, expected);
                hits_seen += usize::from(expected.is_some());

                let overlap = world.overlap(sweep.origin, sweep.radius, &filter);
                let push = overlap.map_or(Vec3::ZERO, |overlap| overlap.push_out);
                let expected = model.deepest_push(sweep.origin, sweep.radius, &filter);
                assert!(push.abs_diff_eq(expected.unwrap_or_default(), TOLERANCE));
            }
        }
    }
    assert!(hits_seen > 1000, "{hits_seen}");
}

#[test]
fn thousands_of_copies_of_one_triangle_are_swept_as_one() {
    let face = [Vec3::X, Vec3::Z, -Vec3::X - Vec3::Z];
    let mut world = TriangleWorld::new();
    world
        .insert(
            1,
            mesh_of(&vec![face; 5000]),
            Surface::Solid,
            Pose::default(),
        )
        .unwrap();
    let down = Sweep::between(Vec3::Y * 5.0, Vec3::NEG_Y, 0.5);
    let hit = world.sweep(&down, &Filter::new(&SURFACES, &[]));
    assert_eq!(hit.map(|hit| hit.distance), Some(4.5));
}

#[test]
fn bad_meshes_and_poses_are_refused_and_change_nothing() {
    let refusal = |vertices: [Vec3; 3], triangle| {
        TriangleMesh::new(vertices, [triangle])
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(Vec3::AXES, [0, 1, 3]).contains("has 3 vertices, but triangle 0 uses index 3"));
    assert!(refusal([Vec3::X, Vec3::NAN, Vec3::Z], [0, 1, 2]).contains("as vertex 1"));

    let mesh = mesh_of(&[Vec3::AXES]);
    let mut world = TriangleWorld::new();
    world
        .insert(7, mesh.clone(), Surface::Solid, Pose::default())
        .unwrap();
    let nowhere = Pose::new(Vec3::NAN, Quat::IDENTITY);
    assert!(world.insert(7, mesh, Surface::Solid, nowhere).is_err());
    assert!(world.set_pose(7, nowhere).is_err());
    assert!(world.shift_origin(Vec3::INFINITY).is_err());
    assert_eq!(world.pose(7), Some(Pose::default()));

    let missing = world.set_pose(8, Pose::default()).unwrap_err().to_string();
    assert!(
        missing.contains("mesh 8") && missing.contains("is not in the world"),
        "{missing}"
    );
}
