//! Whom cameras film, as they will be drawn in this frame.

mod auto_size;
mod riding;
mod smoothing;

use bevy::prelude::*;
use bevy::reflect::{ReflectDeserialize, ReflectSerialize};
use camera_kit::{Role, Subject};
use serde::{Deserialize, Serialize};

use crate::plugin::Step;
use crate::space::{Places, rotation_to_kit, to_kit};
use crate::spawn_order::SpawnOrder;
use crate::{Cameras, Physics, WorldScale};
pub use auto_size::AutoSize;
pub use riding::Riding;
pub use smoothing::FixedStepSmoothing;

/// The player: [`Filmed`] in that role, and measured by [`AutoSize`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Filmed, AutoSize)]
pub struct FilmedPlayer;

/// Someone whom cameras may film. They face their transform's forward, and without [`AutoSize`] it is at their feet.
///
/// The subject's id, feet and facing are taken from the entity, and so is its `rotation` if it has one. The rest is
/// the game's to set, in metres.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug)]
#[reflect(opaque)]
#[reflect(Component, Default, Debug, Clone, Serialize, Deserialize)]
#[require(Transform, SpawnOrder, FixedStepSmoothing)]
pub struct Filmed(pub Subject);

impl Default for Filmed {
    fn default() -> Self {
        Self::new(Role::Player)
    }
}

impl Filmed {
    /// A 1.8 m character.
    pub fn new(role: Role) -> Self {
        Self(Subject::new(0, [0.0; 3]).with_role(role))
    }

    /// With another height and radius, in metres.
    #[must_use]
    pub fn with_size(self, height: f32, radius: f32) -> Self {
        Self(self.0.with_size(height, radius))
    }

    /// For a vehicle or a craft: cameras get the entity's pitch and roll too.
    #[must_use]
    pub fn with_whole_rotation(self) -> Self {
        Self(self.0.with_rotation(camera_kit::glam::Quat::IDENTITY))
    }

    /// Its cameras also pass through up to four other entities and their descendants, such as its mount.
    #[must_use]
    pub fn ignoring<const N: usize>(self, entities: [Entity; N]) -> Self {
        Self(self.0.ignoring(entities.map(Entity::to_bits)))
    }
}

/// This frame's.
#[derive(Resource, Default)]
pub(crate) struct Subjects {
    /// In the order in which they were spawned.
    pub all: Vec<Subject>,
    /// Those that weren't there in the last frame.
    pub just_added: Vec<Entity>,
    /// Those whose [`AutoSize`] has just found something to measure for the first time.
    pub just_measured: Vec<Entity>,
}

/// The entity that a subject's or a collider's id stands for. A game's own world may have other ids.
pub(crate) fn entity_of(id: u64) -> Option<Entity> {
    Entity::try_from_bits(id)
}

pub(crate) fn set_up<P: Physics>(app: &mut App) {
    let systems = (auto_size::measure::<P>, riding::follow_platforms, gather).chain();
    app.register_type::<AutoSize>()
        .register_type::<Filmed>()
        .register_type::<FilmedPlayer>()
        .register_type::<Riding>()
        .init_resource::<Subjects>()
        .add_systems(PostUpdate, systems.in_set(Step::Survey));
    smoothing::set_up(app);
}

type Candidate<'a> = (
    Entity,
    Ref<'a, Filmed>,
    &'a SpawnOrder,
    Option<&'a AutoSize>,
    Option<&'a Riding>,
);

fn gather(
    filmed: Query<Candidate, Without<Cameras>>,
    smoothings: Query<&FixedStepSmoothing>,
    screens: Query<(&Cameras, &SpawnOrder)>,
    places: Places,
    scale: Res<WorldScale>,
    mut subjects: ResMut<Subjects>,
    mut in_order: Local<Vec<(SpawnOrder, Subject)>>,
) {
    let first_screen = screens.iter().min_by_key(|(_, order)| **order);
    let up = first_screen.map_or(Vec3::Y, |(cameras, _)| cameras.up.normalize_or(Vec3::Y));

    subjects.just_added.clear();
    for (entity, given, &order, auto_size, riding) in &filmed {
        if given.is_added() {
            subjects.just_added.push(entity);
        }
        let Filmed(mut subject) = *given;
        let place = places.of(entity);
        subject.id = entity.to_bits();
        subject.feet = scale.to_metres(place.translation());
        subject = oriented(subject, &place);
        if let Some(auto_size) = auto_size {
            auto_size.fit(&mut subject, &place, up, *scale);
        }
        if let Some(riding) = riding {
            riding.carry(&mut subject, *scale);
        }
        let lead = smoothing::stepped_place(entity, &places, &smoothings).translation()
            - place.translation();
        subject.to_colliders += scale.to_metres(lead);
        in_order.push((order, subject));
    }
    in_order.sort_unstable_by_key(|(order, _)| *order);
    subjects.all.clear();
    subjects
        .all
        .extend(in_order.drain(..).map(|(_, subject)| subject));
}

/// An entity that is scaled to nothing, as when it pops in, has no direction and keeps the one that it was given.
fn oriented(subject: Subject, place: &GlobalTransform) -> Subject {
    if subject.rotation.is_some() {
        let rotation = rotation_to_kit(place.rotation());
        return if rotation.is_finite() {
            subject.with_rotation(rotation)
        } else {
            subject
        };
    }
    let forward = -Vec3::from(place.affine().z_axis);
    forward
        .try_normalize()
        .map_or(subject, |forward| subject.with_facing(to_kit(forward)))
}
