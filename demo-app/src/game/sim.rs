//! The entities and the physics, which every system works on.

use std::collections::BTreeMap;
use std::fmt;

use camera_kit::glam::Vec3;
use camera_kit::rapier_0_36::RapierWorld;
use hecs::{DynamicBundle, Entity};
use rapier3d::prelude::*;

/// Seconds in a step of physics.
pub const STEP: f32 = 1.0 / 60.0;
/// Metres a second squared. Twice the Earth's, as in most games, or jumps would float.
pub const GRAVITY: f32 = 20.0;
/// The collision group of everything that the camera passes through.
pub const SEE_THROUGH: Group = Group::GROUP_2;

pub struct Sim {
    pub entities: hecs::World,
    pub physics: PhysicsWorld,
    pub random: fastrand::Rng,
    pub tally: Tally,
    /// Where things have blown up since the cameras were last told.
    pub blasts: Vec<Vec3>,
    /// A point on the surface of the level's water, if it has any.
    pub water: Option<Vec3>,
}

/// How often things have happened, for scripts to check.
#[derive(Clone, Debug, Default)]
pub struct Tally(BTreeMap<&'static str, u32>);

impl Tally {
    pub fn add(&mut self, what: &'static str) {
        *self.0.entry(what).or_default() += 1;
    }

    /// Keeps the highest value that it has been given.
    pub fn raise_to(&mut self, what: &'static str, value: u32) {
        self.0.insert(what, value.max(self.of(what)));
    }

    pub fn of(&self, what: &str) -> u32 {
        self.0.get(what).copied().unwrap_or(0)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut pairs = Vec::new();
        for (what, count) in &self.0 {
            pairs.push(format!("{what}={count}"));
        }
        formatter.write_str(&pairs.join(" "))
    }
}

/// An entity's rigid body.
#[derive(Clone, Copy)]
pub struct Body(pub RigidBodyHandle);

/// An entity's id for the cameras, which is also its collider's `user_data`.
pub fn id_of(entity: Entity) -> u64 {
    entity.to_bits().get()
}

/// The entity that a collider belongs to.
pub fn owner_of(collider: &Collider) -> Option<Entity> {
    Entity::from_bits(collider.user_data as u64)
}

pub fn rapier_pose(pose: camera_kit::Pose) -> Pose {
    Pose::from_parts(pose.position, pose.rotation)
}

impl Sim {
    pub fn new() -> Self {
        let mut physics = PhysicsWorld::new();
        physics.integration_parameters.dt = STEP;
        physics.gravity = Vec3::NEG_Y * GRAVITY;
        Self {
            entities: hecs::World::new(),
            physics,
            random: fastrand::Rng::with_seed(1),
            tally: Tally::default(),
            blasts: Vec::new(),
            water: None,
        }
    }

    /// The physics, as the cameras query it.
    pub fn camera_world(&self) -> RapierWorld<'_> {
        RapierWorld::new(self.physics.query_pipeline()).with_see_through(SEE_THROUGH)
    }

    /// Spawns an entity with a body, which cameras pass through.
    pub fn spawn_body(&mut self, body: RigidBodyBuilder, collider: ColliderBuilder) -> Entity {
        let entity = self.entities.spawn(());
        let collider = collider
            .collision_groups(InteractionGroups::all().with_memberships(SEE_THROUGH))
            .user_data(id_of(entity).into());
        let (body, _) = self.physics.insert(body, collider);
        self.add(entity, (Body(body),));
        entity
    }

    /// Gives components to an entity, if it is still there.
    pub fn add(&mut self, entity: Entity, components: impl DynamicBundle) {
        let _ = self.entities.insert(entity, components);
    }

    pub fn despawn(&mut self, entity: Entity) {
        if let Some(body) = self.body_of(entity) {
            self.physics.remove_body(body);
        }
        let _ = self.entities.despawn(entity);
    }

    pub fn body_of(&self, entity: Entity) -> Option<RigidBodyHandle> {
        self.entities.get::<&Body>(entity).ok().map(|body| body.0)
    }

    /// Whether no scenery is between two points.
    pub fn is_in_sight(&self, from: Vec3, to: Vec3) -> bool {
        let is_scenery = |_, collider: &Collider| collider.parent().is_none();
        let filter = QueryFilter::new().predicate(&is_scenery);
        let ray = Ray::new(from, to - from);
        self.physics.cast_ray(&ray, 1.0, true, filter).is_none()
    }
}
