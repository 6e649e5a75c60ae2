//! Marks what is in a camera's way.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use camera_kit::Fade;

use crate::Cameras;
use crate::plugin::Step;
use crate::subjects::entity_of;

/// On something see-through for as long as it hides the player, and on the player while the eye is close.
///
/// The plugin adds and removes it, and the game draws it. It is on the entity that has the collider or the mesh, or
/// if that is part of someone [`Filmed`](crate::Filmed), on them.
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
        self.screens.push((screen, fade));
    }
}

pub(crate) fn set_up(app: &mut App) {
    app.register_type::<Faded>()
        .add_systems(PostUpdate, mark.in_set(Step::Show));
}

fn mark(
    mut commands: Commands,
    screens: Query<(Entity, &Cameras)>,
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
            match marked.get_mut(entity) {
                Ok((_, mut faded)) => faded.add(screen, fade),
                Err(_) => new.entry(entity).or_default().add(screen, fade),
            }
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
