//! The cameras' events, as messages.

use bevy::prelude::*;
use camera_kit::Event;

use crate::Cameras;
use crate::plugin::Step;
use crate::zones::ZoneList;

/// Something that happened to a screen's cameras: a cut, a blend, a zone or the end of a cut-scene.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CameraMessage {
    /// The entity that has the [`Cameras`].
    pub screen: Entity,
    /// What happened. Its names compare with text, as in `name == "follow"`.
    pub event: Event,
    /// If a [`CameraZone`](crate::CameraZone) began or ended, its entity.
    pub zone: Option<Entity>,
}

pub(crate) fn set_up(app: &mut App) {
    app.add_message::<CameraMessage>()
        .add_systems(PostUpdate, write_messages.in_set(Step::Show));
}

fn write_messages(
    screens: Query<(Entity, &Cameras)>,
    zones: Res<ZoneList>,
    mut messages: MessageWriter<CameraMessage>,
) {
    for (screen, cameras) in &screens {
        for &event in cameras.manager.events() {
            let zone = match event {
                Event::ZoneBegan(name) | Event::ZoneEnded(name) => zones.entity_named(name),
                _ => None,
            };
            messages.write(CameraMessage {
                screen,
                event,
                zone,
            });
        }
    }
}
