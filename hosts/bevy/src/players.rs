//! Gives each screen a player of its own.

use bevy::prelude::*;
use camera_kit::Role;

use crate::Cameras;
use crate::plugin::Step;
use crate::spawn_order::SpawnOrder;
use crate::subjects::{Subjects, entity_of};

/// On a camera: the [`Filmed`](crate::Filmed) entity that is its player, whatever its role.
///
/// Without it, or once that entity has been despawned, screens take players in the order in which both were spawned, and keep them. A screen that finds none
/// free shares the first.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Debug, Clone)]
pub struct Films(#[entities] pub Entity);

pub(crate) fn set_up(app: &mut App) {
    app.register_type::<Films>()
        .add_systems(PostUpdate, pair.in_set(Step::Pair));
}

/// A screen, and whether it has a player to itself in this frame.
struct Seat {
    order: SpawnOrder,
    screen: Entity,
    is_filled: bool,
}

fn pair(
    subjects: Res<Subjects>,
    existing: Query<()>,
    mut screens: Query<(Entity, &mut Cameras, Option<&Films>, &SpawnOrder)>,
    mut seats: Local<Vec<Seat>>,
    mut free: Local<Vec<Entity>>,
) {
    let all = subjects.all.iter();
    let players = all.filter(|subject| subject.role == Role::Player);
    free.clear();
    free.extend(players.filter_map(|subject| entity_of(subject.id)));
    let first_player = free.first().copied();

    seats.clear();
    for (screen, mut cameras, films, &order) in &mut screens {
        let films = films.filter(|Films(chosen)| existing.contains(*chosen));
        if let Some(&Films(chosen)) = films {
            cameras.player = Some(chosen);
            take(&mut free, chosen);
        }
        seats.push(Seat {
            order,
            screen,
            is_filled: films.is_some(),
        });
    }
    seats.sort_unstable_by_key(|seat| seat.order);

    // All keep whom they have before any takes someone new.
    for seat in seats.iter_mut().filter(|seat| !seat.is_filled) {
        if let Ok((_, cameras, ..)) = screens.get(seat.screen) {
            seat.is_filled = cameras.player.is_some_and(|own| take(&mut free, own));
        }
    }
    let mut free = free.iter().copied();
    for seat in seats.iter().filter(|seat| !seat.is_filled) {
        if let Ok((_, mut cameras, ..)) = screens.get_mut(seat.screen) {
            // A screen whose player has gone waits for the next, and doesn't jump to another screen's.
            cameras.player = free.next().or(cameras.player).or(first_player);
        }
    }
}

/// Returns whether the player was free.
fn take(free: &mut Vec<Entity>, player: Entity) -> bool {
    let count = free.len();
    free.retain(|other| *other != player);
    free.len() < count
}
