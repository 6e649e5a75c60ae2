//! Shooting at the reticle.

use camera_kit::Aim;
use camera_kit::glam::Vec3;
use hecs::Entity;

use super::Target;

/// The streak that a shot leaves.
#[derive(Clone, Copy)]
pub struct Tracer {
    pub from: Vec3,
    pub to: Vec3,
    /// From 1 when fired to 0 when gone.
    pub life: f32,
    /// Metres across the flash at its end.
    pub burst: f32,
}

/// Shoots from the muzzle at what the reticle is on. Returns whether that hit a target.
pub fn fire(entities: &mut hecs::World, aim: &Aim) -> bool {
    let to = aim.blocked.map_or(aim.point, |hit| aim.muzzle.move_towards(aim.point, hit.distance));
    entities.spawn((Tracer { from: aim.muzzle, to, life: 1.0, burst: 0.15 },));
    let struck = aim.blocked.or(aim.hit).and_then(|hit| Entity::from_bits(hit.id));
    struck.and_then(|entity| entities.get::<&mut Target>(entity).ok()).map(|mut target| target.stunned = 0.6).is_some()
}

pub fn age(entities: &mut hecs::World, dt: f32) {
    /// Seconds.
    const LIFETIME: f32 = 0.3;
    let mut gone = Vec::new();
    for (entity, tracer) in entities.query_mut::<(Entity, &mut Tracer)>() {
        tracer.life -= dt / LIFETIME;
        gone.extend((tracer.life <= 0.0).then_some(entity));
    }
    for entity in gone {
        let _ = entities.despawn(entity);
    }
}
