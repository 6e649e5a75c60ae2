//! Finds what names a camera, a zone, a sequence or a shake.

use camera_kit::director::Screenplay;
use camera_kit::parts::{Ability, InputSettings, Names};
use camera_kit::{Name, Rig};

use super::camera_spec::INPUTS;
use super::item::{Content, Item, Kind};

/// The cameras, sequences and zones that name a thing, with what each holds.
pub(super) fn users_of(rig: &Rig, kind: Kind, name: &str) -> Vec<(Item, Content)> {
    let mut users = Vec::new();
    for user_kind in [Kind::Camera, Kind::Sequence, Kind::Zone] {
        for user in user_kind.names(rig) {
            let item = user_kind.item(user);
            if (user_kind, user) != (kind, name)
                && let Some(content) = item.read(rig)
                && names(&content, kind, name)
            {
                users.push((item, content));
            }
        }
    }
    users
}

/// The first of the director's states that has a camera among its shots.
pub(super) fn state_that_films_with<'a>(rig: &'a Rig, camera: &str) -> Option<&'a str> {
    let mut states = rig.attached::<Screenplay>()?.states().iter();
    let state = states.find(|state| state.shots.iter().any(|shot| shot == camera))?;
    Some(&state.name)
}

fn names(content: &Content, kind: Kind, name: &str) -> bool {
    // Nothing has an empty name, so this changes whatever has the real one.
    with_name_changed(content.clone(), kind, name, "") != *content
}

/// `content`, naming `to` wherever it named `from`.
pub(super) fn with_name_changed(mut content: Content, kind: Kind, from: &str, to: &str) -> Content {
    let change = |name: &mut Name| {
        if *name == from {
            *name = to.into();
        }
    };
    match (&mut content, kind) {
        (Content::Camera(spec), Kind::Camera) if spec.camera_type.can(Ability::UsesCameras) => {
            let inputs = spec.settings.read::<InputSettings>().cameras;
            let renamed = inputs
                .iter()
                .map(|name| if name == from { to } else { name });
            // Any list of names fits, if the camera has the setting.
            let _ = spec.settings.set(INPUTS, Names::new(renamed));
        }
        (Content::Sequence(sequence), Kind::Camera) => {
            for (request, _) in &mut sequence.shots {
                change(&mut request.camera);
            }
        }
        (Content::Zone(zone), Kind::Camera) => {
            if let Some(request) = &mut zone.request {
                change(&mut request.camera);
            }
            for overridden in &mut zone.overrides {
                change(&mut overridden.camera);
            }
        }
        (Content::Zone(zone), Kind::Shake) => zone.shake.iter_mut().for_each(change),
        (Content::Zone(zone), Kind::Sequence) => zone.sequence.iter_mut().for_each(change),
        (Content::Zone(zone), Kind::Zone) => zone.stops.iter_mut().for_each(change),
        _ => {}
    }
    content
}
