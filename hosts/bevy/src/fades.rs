//! Marks what is in a camera's way.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use camera_kit::Fade;

use crate::plugin::Step;
use crate::subjects::entity_of;
use crate::{CameraSurface, Cameras};

/// On something see-through for as long as it hides the player, and on the player while the eye is close.
///
/// The plugin adds and removes it, and the game draws it. It is on the entity that has the collider, or if that is
/// part of someone [`Filmed`](crate::Filmed) on them, and on every mesh among that entity's descendants. A collider
/// that has no mesh stands for its parent, if the parent has the [`CameraSurface`].
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default, Debug, Clone)]
pub struct Faded {
    /// Above 0 and up to 1, on the screen where it is most faded.
    pub amount: f32,
    #[reflect(ignore, clone)]
    screens: Vec<(Entity, Fade)>,
}

impl Faded {
    /// The opacity to draw it with, in a game that leaves faded things an opacity of `faded`. What is close to the eye
    /// goes on to 0. With several screens, it is the least.
    pub fn opacity(&self, faded: f32) -> f32 {
        let on_each = self.screens.iter().map(|(_, fade)| fade.opacity(faded));
        on_each.fold(1.0, f32::min)
    }

    /// How it is faded for one camera, if it is.
    pub fn on_screen(&self, screen: Entity) -> Option<Fade> {
        let (_, fade) = self.screens.iter().find(|(known, _)| *known == screen)?;
        Some(*fade)
    }

    fn add(&mut self, screen: Entity, fade: Fade) {
        self.amount = self.amount.max(fade.amount);
        // A mesh may have several colliders.
        match self.screens.iter_mut().find(|(known, _)| *known == screen) {
            Some((_, known)) if known.amount >= fade.amount => {}
            Some((_, known)) => *known = fade,
            None => self.screens.push((screen, fade)),
        }
    }
}

pub(crate) fn set_up(app: &mut App) {
    app.register_type::<Faded>()
        .add_systems(PostUpdate, mark.in_set(Step::Show));
}

/// Finds what is drawn for a collider.
#[derive(SystemParam)]
struct Models<'w, 's> {
    nodes: Query<'w, 's, (Option<&'static Children>, Has<Mesh3d>), Without<Cameras>>,
    unmarked: Query<'w, 's, &'static ChildOf, Without<CameraSurface>>,
    marked: Query<'w, 's, (), With<CameraSurface>>,
}

impl Models<'_, '_> {
    /// Visits the entity and its meshes.
    fn for_each_part(&self, entity: Entity, visit: &mut impl FnMut(Entity)) {
        visit(entity);
        if self.for_each_mesh(entity, visit) {
            return;
        }
        if let Ok(&ChildOf(parent)) = self.unmarked.get(entity)
            && self.marked.contains(parent)
        {
            self.for_each_mesh(parent, visit);
        }
    }

    /// Returns whether there were any. What a camera carries is left out.
    fn for_each_mesh(&self, entity: Entity, visit: &mut impl FnMut(Entity)) -> bool {
        let Ok((children, has_mesh)) = self.nodes.get(entity) else {
            return false;
        };
        if has_mesh {
            visit(entity);
        }
        let mut has_any = has_mesh;
        for child in children.into_iter().flatten() {
            has_any |= self.for_each_mesh(*child, visit);
        }
        has_any
    }
}

fn mark(
    mut commands: Commands,
    screens: Query<(Entity, &Cameras)>,
    models: Models,
    mut marked: Query<(Entity, &mut Faded)>,
    mut new: Local<EntityHashMap<Faded>>,
) {
    for (_, mut faded) in &mut marked {
        faded.amount = 0.0;
        faded.screens.clear();
    }
    for (screen, cameras) in &screens {
        for fade in cameras.manager.fades() {
            let Some(entity) = entity_of(fade.id) else {
                continue;
            };
            models.for_each_part(entity, &mut |part| match marked.get_mut(part) {
                Ok((_, mut faded)) => faded.add(screen, fade),
                Err(_) => new.entry(part).or_default().add(screen, fade),
            });
        }
    }

    for (entity, faded) in &marked {
        if faded.screens.is_empty() {
            commands.entity(entity).try_remove::<Faded>();
        }
    }
    for (entity, faded) in new.drain() {
        // Something that has been despawned still fades back in.
        if let Ok(mut entity) = commands.get_entity(entity) {
            entity.try_insert(faded);
        }
    }
}
