//! The three things that cameras can collide with, behind one trait.

use avian3d::prelude as avian;
use bevy::ecs::system::RunSystemOnce;
use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::prelude::*;
use bevy_camera_kit::{CameraKitPlugin, Physics};
use bevy_rapier3d::prelude as rapier;

/// Makes a test on each engine of each function that is generic over one.
macro_rules! on_each_engine {
    ($($test:ident),* $(,)?) => {
        on_each_engine!(@one on_avian, Avian, $($test),*);
        on_each_engine!(@one on_rapier, Rapier, $($test),*);
        on_each_engine!(@one on_meshes, Meshes, $($test),*);
    };
    (@one $module:ident, $engine:ident, $($test:ident),*) => {
        mod $module {
            $(#[test]
            fn $test() {
                super::$test::<bevy_camera_kit::$engine>();
            })*
        }
    };
}

/// On the boxes that the judge's rays meet, with their size.
#[derive(Component)]
pub struct Wall(pub Vec3);

/// From and to.
pub type Line = [Vec3; 2];

pub trait Engine: Physics + Sized {
    fn add_plugins(app: &mut App, cameras: CameraKitPlugin<Self>);

    /// Makes an entity a box that the game moves by its transform.
    fn add_box(entity: &mut EntityWorldMut, size: Vec3);

    /// The same for a child of such an entity.
    fn add_part(entity: &mut EntityWorldMut, size: Vec3);

    /// The first [`Wall`] on each line, by the engine's own rays.
    fn walls_on(world: &mut World, lines: Vec<Line>) -> Vec<Option<Entity>>;
}

fn ray_of([from, to]: Line) -> (Vec3, Dir3, f32) {
    let (direction, length) = Dir3::new_and_length(to - from).unwrap_or((Dir3::X, 0.0));
    (from, direction, length)
}

impl Engine for bevy_camera_kit::Avian {
    fn add_plugins(app: &mut App, cameras: CameraKitPlugin<Self>) {
        app.add_plugins((cameras, avian::PhysicsPlugins::default()));
    }

    fn add_box(entity: &mut EntityWorldMut, size: Vec3) {
        Self::add_part(entity.insert(avian::RigidBody::Kinematic), size);
    }

    fn add_part(entity: &mut EntityWorldMut, size: Vec3) {
        entity.insert(avian::Collider::cuboid(size.x, size.y, size.z));
    }

    fn walls_on(world: &mut World, lines: Vec<Line>) -> Vec<Option<Entity>> {
        let cast = move |space: avian::SpatialQuery, walls: Query<&Wall>| {
            let is_wall = |entity| walls.contains(entity);
            let first_on = |line: &Line| {
                let (from, way, length) = ray_of(*line);
                let hit = space.cast_ray_predicate(from, way, length, true, &default(), &is_wall);
                Some(hit?.entity)
            };
            lines.iter().map(first_on).collect::<Vec<_>>()
        };
        world.run_system_once(cast).unwrap()
    }
}

impl Engine for bevy_camera_kit::Rapier {
    fn add_plugins(app: &mut App, cameras: CameraKitPlugin<Self>) {
        let physics = rapier::RapierPhysicsPlugin::<rapier::NoUserData>::default();
        app.add_plugins((cameras, physics));
    }

    fn add_box(entity: &mut EntityWorldMut, size: Vec3) {
        Self::add_part(
            entity.insert(rapier::RigidBody::KinematicPositionBased),
            size,
        );
    }

    fn add_part(entity: &mut EntityWorldMut, size: Vec3) {
        let half = size / 2.0;
        entity.insert(rapier::Collider::cuboid(half.x, half.y, half.z));
    }

    fn walls_on(world: &mut World, lines: Vec<Line>) -> Vec<Option<Entity>> {
        let cast = move |context: rapier::ReadRapierContext, walls: Query<&Wall>| {
            let context = context.single().unwrap();
            let is_wall = |entity| walls.contains(entity);
            let first_on = |line: &Line| {
                let (from, way, length) = ray_of(*line);
                let filter = rapier::QueryFilter::new().predicate(&is_wall);
                Some(context.cast_ray(from, *way, length, true, filter)?.0)
            };
            lines.iter().map(first_on).collect::<Vec<_>>()
        };
        world.run_system_once(cast).unwrap()
    }
}

impl Engine for bevy_camera_kit::Meshes {
    fn add_plugins(app: &mut App, cameras: CameraKitPlugin<Self>) {
        app.add_plugins(cameras);
    }

    fn add_box(entity: &mut EntityWorldMut, size: Vec3) {
        let mesh = entity
            .resource_mut::<Assets<Mesh>>()
            .add(Cuboid::from_size(size));
        entity.insert((Mesh3d(mesh), Visibility::default()));
    }

    fn add_part(entity: &mut EntityWorldMut, size: Vec3) {
        Self::add_box(entity, size);
    }

    /// Bevy's ray against each box, where that is drawn.
    fn walls_on(world: &mut World, lines: Vec<Line>) -> Vec<Option<Entity>> {
        let mut walls = world.query::<(Entity, &Wall, &GlobalTransform)>();
        let mut first_on = |line: Line| {
            let is_met = |Wall(size): &Wall, place: &GlobalTransform| {
                let local = line.map(|end| place.affine().inverse().transform_point3(end));
                let (from, way, length) = ray_of(local);
                let bounds = Aabb3d::new(Vec3::ZERO, *size / 2.0);
                let ray = RayCast3d::new(from, way, length);
                ray.aabb_intersection_at(&bounds).is_some()
            };
            let mut all = walls.iter(world);
            Some(all.find(|(_, wall, place)| is_met(wall, place))?.0)
        };
        lines.into_iter().map(&mut first_on).collect()
    }
}
