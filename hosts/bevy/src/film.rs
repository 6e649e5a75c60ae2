//! Runs one frame of each screen's manager.

use bevy::prelude::*;
use camera_kit::{Fault, Frame, Role, Subject};

use crate::complaints::Complaints;
use crate::plugin::Step;
use crate::space::to_kit;
use crate::split_screen::WindowPart;
use crate::subjects::{Subjects, entity_of};
use crate::view::aspect_of;
use crate::{CameraWorld, Cameras, Physics, WorldScale};

type Screen<'a> = (
    &'a mut Cameras,
    &'a Projection,
    Option<&'a Camera>,
    Option<&'a WindowPart>,
);

pub(crate) fn set_up<P: Physics>(app: &mut App) {
    let systems = (film::<P>, report_faults).chain();
    app.add_systems(PostUpdate, systems.in_set(Step::Film));
}

fn film<P: Physics>(
    time: Res<Time>,
    real_time: Res<Time<Real>>,
    scale: Res<WorldScale>,
    world: CameraWorld<P>,
    subjects: Res<Subjects>,
    mut screens: Query<Screen>,
    mut own_subjects: Local<Vec<Subject>>,
) {
    let world = world.get();
    for (mut cameras, projection, camera, window_part) in &mut screens {
        own_subjects.clone_from(&subjects.all);
        put_player_first(&mut own_subjects, cameras.player);

        let aspect = aspect_of(camera, projection).unwrap_or(cameras.manager.view().lens.aspect);
        let mut frame = Frame::new(time.delta_secs(), &own_subjects)
            .with_real_dt(real_time.delta_secs())
            .with_aspect(aspect)
            .with_up(to_kit(cameras.up))
            .with_mode(cameras.mode)
            .with_look(std::mem::take(&mut cameras.look));
        frame.water = cameras.water.map(|point| scale.to_metres(point));
        if let Some(&WindowPart(Some(part))) = window_part {
            let window_aspect = aspect * part.size.y / part.size.x;
            frame = frame.with_viewport(part, window_aspect);
        }
        cameras.manager.update(&frame, &world);
    }
}

/// A manager follows the first subject in the player's role. If this screen's is missing, no other may take its place.
fn put_player_first(subjects: &mut [Subject], player: Option<Entity>) {
    let id = player.map(Entity::to_bits);
    if let Some(index) = subjects.iter().position(|subject| Some(subject.id) == id) {
        subjects[..=index].rotate_right(1);
        subjects[0].role = Role::Player;
        return;
    }
    for subject in subjects {
        if subject.role == Role::Player {
            subject.role = Role::Actor;
        }
    }
}

fn report_faults(screens: Query<(Entity, &Cameras)>, mut complaints: ResMut<Complaints>) {
    for (screen, cameras) in &screens {
        let name_of = |id: u64| entity_of(id).map_or(id.to_string(), |entity| entity.to_string());
        let cause = match cameras.manager.fault() {
            None => continue,
            Some(Fault::NoPlayer) => {
                "it has nobody to follow; give the player `FilmedPlayer`".into()
            }
            // A player who has died is no mistake.
            Some(Fault::MissingSubject(id)) if entity_of(id) == cameras.player => continue,
            Some(Fault::MissingSubject(id)) => {
                format!("entity {} is asked for, and has no `Filmed`", name_of(id))
            }
            Some(Fault::BadSubject(id)) => {
                format!(
                    "entity {} has a place or a size that is out of range",
                    name_of(id)
                )
            }
            Some(fault) => fault.to_string(),
        };
        complaints.add_about(screen, format!("camera {screen}: {cause}"));
    }
}
