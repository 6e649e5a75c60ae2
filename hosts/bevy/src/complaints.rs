//! Warnings of what is still wrong once things have had time to load.
//!
//! A request may name a camera whose file is on its way, and a screen may be spawned before its player.

use std::time::Duration;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::plugin::Step;

/// How long something must stay wrong to be logged.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Resource, Default)]
pub(crate) struct Complaints(HashMap<String, Complaint>);

#[derive(Default)]
struct Complaint {
    /// The entity that its text names.
    about: Option<Entity>,
    age: Duration,
    is_renewed: bool,
    is_logged: bool,
}

impl Complaints {
    /// Says what is wrong in this frame. It is logged once, if it lasts.
    pub(crate) fn add(&mut self, text: String) {
        self.0.entry(text).or_default().is_renewed = true;
    }

    /// The same, for text that names an entity by its id. The log adds its `Name`.
    pub(crate) fn add_about(&mut self, entity: Entity, text: String) {
        let complaint = self.0.entry(text).or_default();
        complaint.about = Some(entity);
        complaint.is_renewed = true;
    }
}

pub(crate) fn set_up(app: &mut App) {
    app.init_resource::<Complaints>()
        .add_systems(PostUpdate, log_lasting.in_set(Step::Show));
}

fn log_lasting(time: Res<Time<Real>>, names: Query<&Name>, mut complaints: ResMut<Complaints>) {
    complaints.0.retain(|text, complaint| {
        if !std::mem::take(&mut complaint.is_renewed) {
            return false;
        }
        complaint.age += time.delta();
        if complaint.age >= PATIENCE && !complaint.is_logged {
            match complaint
                .about
                .and_then(|entity| Some((entity, names.get(entity).ok()?)))
            {
                Some((entity, name)) => warn!("{text} ({entity} is `{name}`)"),
                None => warn!("{text}"),
            }
            complaint.is_logged = true;
        }
        true
    });
}
