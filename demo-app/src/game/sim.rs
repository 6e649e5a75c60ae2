//! The entities and the physics, which every system works on.

use camera_kit::glam::Vec3;
use camera_kit::rapier_0_36::RapierWorld;
use hecs::{DynamicBundle, Entity};
use rapier3d::prelude::*;

/// Seconds in a step of physics.
pub const STEP: f32 = 1.0 / 60.0;
/// Metres a second squared. Twice the Earth's, as in most games, or jumps would float.
pub const GRAVITY: f32 = 20.0;
/// Steps of the past that are kept: as many as the `replay` camera keeps.
pub const STEPS_KEPT: usize = 1200;
/// The collision group of everything that the camera passes through.
pub const SEE_THROUGH: Group = Group::GROUP_2;

pub struct Sim {
    pub entities: hecs::World,
    pub physics: PhysicsWorld,
    pub random: fastrand::Rng,
    pub tally: Tally,
    /// Where things have blown up since the cameras were last told.
    pub blasts: Vec<Vec3>,
}

/// How often things have happened, for scripts to check.
#[derive(Clone, Debug, Default)]
pub struct Tally(std::collections::BTreeMap<&'static str, u32>);

impl Tally {
    pub fn add(&mut self, what: &'static str) {
        *self.0.entry(what).or_default() += 1;
    }

    pub fn at_least(&mut self, what: &'static str, count: u32) {
        self.0.insert(what, count.max(self.of(what)));
    }

    pub fn of(&self, what: &str) -> u32 {
        self.0.get(what).copied().unwrap_or(0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(what, count)| (*what, *count))
    }
}

/// An entity's rigid body.
#[derive(Clone, Copy)]
pub struct Body(pub RigidBodyHandle);

/// An entity's id for the cameras, which is also its collider's `user_data`.
pub fn id_of(entity: Entity) -> u64 {
    entity.to_bits().get()
}

impl Sim {
    pub fn new() -> Self {
        let mut physics = PhysicsWorld::new();
        (physics.integration_parameters.dt, physics.gravity) = (STEP, Vec3::NEG_Y * GRAVITY);
        let (entities, tally, blasts) = Default::default();
        Self {
            entities,
            physics,
            random: fastrand::Rng::with_seed(1),
            tally,
            blasts,
        }
    }

    pub fn camera_world(&self) -> RapierWorld<'_> {
        RapierWorld::new(self.physics.query_pipeline()).with_see_through(SEE_THROUGH)
    }

    /// Spawns an entity with a body, which cameras pass through.
    pub fn spawn_body(&mut self, body: RigidBodyBuilder, collider: ColliderBuilder) -> Entity {
        let entity = self.entities.spawn(());
        let groups = InteractionGroups::all().with_memberships(SEE_THROUGH);
        let (body, _) = self.physics.insert(
            body,
            collider
                .collision_groups(groups)
                .user_data(id_of(entity).into()),
        );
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

    /// The entity that a collider belongs to.
    pub fn owner(collider: &Collider) -> Option<Entity> {
        Entity::from_bits(collider.user_data as u64)
    }

    /// What a thing that stops cameras is, in words.
    pub fn describe(&self, id: u64) -> String {
        let Some(entity) =
            Entity::from_bits(id).and_then(|entity| self.entities.entity(entity).ok())
        else {
            return "the level".into();
        };
        entity
            .get::<&super::level::Block>()
            .map_or("a gate".into(), |block| {
                format!("the block at {:.1}", block.centre)
            })
    }

    /// Whether no scenery is between two points.
    pub fn is_in_sight(&self, from: Vec3, to: Vec3) -> bool {
        let is_scenery = |_, collider: &Collider| collider.parent().is_none();
        self.physics
            .cast_ray(
                &Ray::new(from, to - from),
                1.0,
                true,
                QueryFilter::new().predicate(&is_scenery),
            )
            .is_none()
    }
}
