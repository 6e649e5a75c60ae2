//! Tells cameras how a subject's platform moves.

use bevy::prelude::*;
use camera_kit::{Motion, Subject};

use crate::WorldScale;
use crate::space::Places;

/// On a subject: the lift, ship or train that carries it, which may or may not be its parent. Cameras ride along with
/// no lag and turn with it, and its walls can't pass over the eye however fast it goes.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component, Debug, Clone)]
pub struct Riding {
    #[entities]
    platform: Entity,
    #[reflect(ignore, clone)]
    last_place: Option<GlobalTransform>,
    /// Bevy's units a second, where the subject is.
    #[reflect(ignore, clone)]
    velocity: Vec3,
    /// Radians a second, anticlockwise about the platform's own up.
    #[reflect(ignore, clone)]
    turn_rate: f32,
}

impl Riding {
    /// On this entity. It takes a frame to find the speed, so insert it once and not in every frame.
    pub fn new(platform: Entity) -> Self {
        Self {
            platform,
            last_place: None,
            velocity: Vec3::ZERO,
            turn_rate: 0.0,
        }
    }

    /// The entity that carries the subject.
    pub fn platform(&self) -> Entity {
        self.platform
    }

    pub(super) fn carry(&self, subject: &mut Subject, scale: WorldScale) {
        subject.platform_velocity = scale.to_metres(self.velocity);
        subject.platform_turn_rate = self.turn_rate;
    }
}

pub(super) fn follow_platforms(
    time: Res<Time>,
    scale: Res<WorldScale>,
    places: Places,
    mut riders: Query<(Entity, &mut Riding)>,
) {
    let dt = time.delta_secs();
    for (rider, mut riding) in &mut riders {
        let place = places
            .has(riding.platform)
            .then(|| places.of(riding.platform));
        let last_place = std::mem::replace(&mut riding.last_place, place);
        let Some((place, last_place)) = place.zip(last_place) else {
            riding.velocity = Vec3::ZERO;
            riding.turn_rate = 0.0;
            continue;
        };
        // Where the point of the platform that is now under the rider was in the last frame.
        let here = places.of(rider).translation();
        let on_platform = place.affine().inverse().transform_point3(here);
        let step = here - last_place.transform_point(on_platform);
        let metres = scale.to_metres(step).length();
        if dt > 0.0 && metres.is_finite() && !Motion::is_teleport(metres, dt) {
            let turn = last_place.rotation().inverse() * place.rotation();
            // The same rotation, the short way round.
            let turn = if turn.w < 0.0 { -turn } else { turn };
            riding.velocity = step / dt;
            riding.turn_rate = turn.to_scaled_axis().y / dt;
        }
    }
}
