//! Draws what moves by fixed steps between its last two steps.
//!
//! The in-between transform is there only from the start of the plugin's systems until transforms have been
//! propagated. So it is drawn and filmed, while the game and its physics only ever see the stepped `Transform`.

use bevy::prelude::*;
use camera_kit::Motion;

use super::Filmed;
use crate::WorldScale;
use crate::plugin::Step;
use crate::space::Places;

/// Draws an entity that is moved in `FixedUpdate` with no stutter, up to one step behind.
///
/// Everyone [`Filmed`] has it, and so do their ancestors and what they are [`Riding`](crate::Riding). Add it to anything
/// else that moves by fixed steps. It stands aside if something else moves the entity between steps, such as the game's
/// own interpolation.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component, Default, Debug, Clone)]
pub struct FixedStepSmoothing {
    /// Off, the entity is drawn where it is.
    pub enabled: bool,
    #[reflect(ignore, clone)]
    before: Option<Sample>,
    #[reflect(ignore, clone)]
    after: Option<Sample>,
    /// The entity's own transform, while the one to draw stands in for it.
    #[reflect(ignore, clone)]
    set_aside: Option<Transform>,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    transform: Transform,
    parent: Option<Entity>,
}

impl Default for FixedStepSmoothing {
    fn default() -> Self {
        Self {
            enabled: true,
            ..Self::OFF
        }
    }
}

impl FixedStepSmoothing {
    /// For an entity that must be drawn where it is.
    pub const OFF: Self = Self {
        enabled: false,
        before: None,
        after: None,
        set_aside: None,
    };

    /// Call it in the step that teleports the entity, which is then not drawn on the way. A jump of over 10 m needs no call.
    pub fn skip_step(&mut self) {
        self.before = None;
    }

    /// The transform to draw, `fraction` of the way through the last step. `is_jump` judges a step's translation.
    fn between(
        &self,
        now: Transform,
        fraction: f32,
        is_jump: impl Fn(Vec3) -> bool,
    ) -> Option<Transform> {
        let (before, after) = self.before.zip(self.after).filter(|_| self.enabled)?;
        let from = before.transform;
        let to = after.transform;
        if before.parent != after.parent || is_jump(to.translation - from.translation) {
            return None;
        }
        let mut drawn = now;
        if now.translation == to.translation && from.translation != to.translation {
            drawn.translation = from.translation.lerp(to.translation, fraction);
        }
        if now.rotation == to.rotation && from.rotation != to.rotation {
            drawn.rotation = from.rotation.slerp(to.rotation, fraction);
        }
        (drawn != now).then_some(drawn)
    }
}

/// Where an entity is for physics, which is ahead of where it is drawn.
pub(super) fn stepped_place(
    entity: Entity,
    places: &Places,
    smoothings: &Query<&FixedStepSmoothing>,
) -> GlobalTransform {
    places.compose(entity, None, |node, drawn| {
        let smoothing = smoothings.get(node).ok();
        smoothing.and_then(|it| it.set_aside).unwrap_or(drawn)
    })
}

pub(super) fn set_up(app: &mut App) {
    // Other kinds of interpolation put the stepped transform back in `FixedFirst`.
    app.register_type::<FixedStepSmoothing>()
        .add_systems(FixedPreUpdate, note_start)
        .add_systems(FixedLast, note_end)
        .add_systems(
            PostUpdate,
            (
                (spread_to_carriers, stand_in).in_set(Step::Smooth),
                put_back.after(TransformSystems::Propagate),
            ),
        );
}

type Sampled<'a> = (
    &'a mut FixedStepSmoothing,
    &'a Transform,
    Option<&'a ChildOf>,
);

fn sample(transform: &Transform, child_of: Option<&ChildOf>) -> Option<Sample> {
    Some(Sample {
        transform: *transform,
        parent: child_of.map(ChildOf::parent),
    })
}

fn note_start(mut entities: Query<Sampled>) {
    for (mut smoothing, transform, child_of) in &mut entities {
        smoothing.before = sample(transform, child_of);
    }
}

fn note_end(mut entities: Query<Sampled>) {
    for (mut smoothing, transform, child_of) in &mut entities {
        smoothing.after = sample(transform, child_of);
    }
}

fn spread_to_carriers(
    mut commands: Commands,
    subjects: Query<(Entity, &FixedStepSmoothing, Option<&super::Riding>), With<Filmed>>,
    parents: Query<&ChildOf>,
    unsmoothed: Query<(), (With<Transform>, Without<FixedStepSmoothing>)>,
) {
    for (subject, _, riding) in subjects.iter().filter(|(_, own, _)| own.enabled) {
        let platform = riding.map(super::Riding::platform);
        let starts = [subject].into_iter().chain(platform);
        for carrier in starts.flat_map(|start| parents.iter_ancestors(start).chain([start])) {
            if unsmoothed.contains(carrier) {
                commands
                    .entity(carrier)
                    .try_insert(FixedStepSmoothing::default());
            }
        }
    }
}

fn stand_in(
    time: Res<Time<Fixed>>,
    scale: Res<WorldScale>,
    mut entities: Query<(&mut FixedStepSmoothing, &mut Transform)>,
) {
    let step_time = time.timestep().as_secs_f32();
    let is_jump = |step| Motion::is_teleport(scale.to_metres(step).length(), step_time);
    for (mut smoothing, mut transform) in &mut entities {
        if let Some(drawn) = smoothing.between(*transform, time.overstep_fraction(), is_jump) {
            smoothing.set_aside = Some(std::mem::replace(&mut *transform, drawn));
        }
    }
}

fn put_back(mut entities: Query<(&mut FixedStepSmoothing, &mut Transform)>) {
    for (mut smoothing, mut transform) in &mut entities {
        if let Some(own) = smoothing.set_aside.take() {
            *transform = own;
        }
    }
}
