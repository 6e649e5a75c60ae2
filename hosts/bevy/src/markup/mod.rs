//! Cameras, zones and cut-scenes that are marked up in a glTF file.
//!
//! `scene` notices markup in a scene that Bevy has spawned, `read` reads its file again with our own reader, and this
//! module keeps each screen's rig in step.

mod read;
mod scene;

use bevy::asset::AssetPath;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use crate::Cameras;
use crate::complaints::Complaints;
use crate::plugin::Step;
use crate::rig::CameraRegistry;
use read::Reading;

/// A glTF file's markup, which is in every screen's rig for as long as this component is there. It stands where its
/// entity does; if that moves, it follows once the entity has come to rest.
///
/// The plugin adds it to a `WorldAssetRoot` whose scene has markup. Spawn it yourself for a file that isn't drawn.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Transform, Reading)]
#[non_exhaustive]
pub struct CameraMarkup {
    /// The file, with a label such as `#Scene1` for a scene that isn't its default one.
    pub file: AssetPath<'static>,
    /// Each thing is named `PREFIX/NAME`. The second copy of a scene gets its entity's `Name`, or else its id.
    pub prefix: Option<String>,
}

impl CameraMarkup {
    /// Of a file among the assets.
    pub fn new(file: impl Into<AssetPath<'static>>) -> Self {
        Self {
            file: file.into(),
            prefix: None,
        }
    }
}

/// What one screen's rig has, by the entity of each [`CameraMarkup`].
#[derive(Clone, Debug, Default)]
pub(crate) struct LoadedMarkup(EntityHashMap<Attempt>);

#[derive(Clone, Debug)]
struct Attempt {
    reading_revision: u64,
    /// Markup that was refused is tried again when this changes, since what it names may have come.
    rig_revision: u64,
    refusal: Option<String>,
}

pub(crate) fn set_up(app: &mut App) {
    let systems = (read::read.run_if(resource_exists::<AssetServer>), load).chain();
    app.register_type::<CameraMarkup>()
        .add_systems(PostUpdate, systems.in_set(Step::LoadMarkup))
        .add_observer(scene::adopt)
        .add_observer(scene::disown);
}

fn piece_of(entity: Entity) -> String {
    format!("markup {entity}")
}

fn load(
    levels: Query<(Entity, &CameraMarkup, &Reading)>,
    registry: Res<CameraRegistry>,
    mut screens: Query<&mut Cameras>,
    mut complaints: ResMut<Complaints>,
) {
    for mut cameras in &mut screens {
        let Cameras {
            manager, loaded, ..
        } = &mut *cameras;
        let attempts = &mut loaded.markup.0;
        // What has gone goes first, since the next level may have the same names.
        for (entity, _) in attempts.extract_if(|entity, _| !levels.contains(*entity)) {
            // It fails for markup that was never taken in.
            _ = manager.edit_rig(|rig| rig.unload_piece(&piece_of(entity)));
            loaded.revision += 1;
        }

        for (entity, markup, reading) in &levels {
            let Some(level) = &reading.level else {
                continue;
            };
            let is_current = attempts.get(&entity).is_some_and(|last| {
                let may_now_fit = last.refusal.is_some() && last.rig_revision != loaded.revision;
                last.reading_revision == reading.revision && !may_now_fit
            });
            if is_current {
                continue;
            }
            let added =
                manager.edit_rig(|rig| level.add_markup_to(rig, &piece_of(entity), &registry.0));
            loaded.revision += u64::from(added.is_ok());
            let attempt = Attempt {
                reading_revision: reading.revision,
                rig_revision: loaded.revision,
                refusal: added.err().map(|error| format!("{}: {error}", markup.file)),
            };
            attempts.insert(entity, attempt);
        }
        for refusal in attempts.values().filter_map(|last| last.refusal.clone()) {
            complaints.add(refusal);
        }
    }
}
