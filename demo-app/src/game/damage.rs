//! Damage, from three properties. Nothing here knows what a barrel or a bullet is, so barrels chain by themselves.

use camera_kit::glam::Vec3;
use hecs::Entity;
use rapier3d::prelude::{Ball, Pose, QueryFilter};

use super::sim::{STEP, Sim};

/// Hurts whatever is within its radius and in its sight, once, and is gone.
#[derive(Clone, Copy)]
pub struct GivesDamage {
    pub at: Vec3,
    pub radius: f32,
    pub amount: f32,
    /// Who dealt it, and is spared.
    pub source: Option<Entity>,
    /// Seconds before it goes off, for a blast.
    pub fuse: Option<f32>,
}

impl GivesDamage {
    pub fn blow(at: Vec3, radius: f32, amount: f32, source: Entity) -> Self {
        Self {
            at,
            radius,
            amount,
            source: Some(source),
            fuse: None,
        }
    }

    /// The fuse lets a chain of them be seen and felt one by one.
    pub fn blast(at: Vec3) -> Self {
        Self {
            at,
            radius: 3.6,
            amount: 60.0,
            source: None,
            fuse: Some(0.15),
        }
    }
}

/// How much more it can take.
#[derive(Clone, Copy)]
pub struct Absorbs {
    pub left: f32,
    pub most: f32,
}

impl Absorbs {
    pub fn new(most: f32) -> Self {
        Self { left: most, most }
    }
}

/// What happens when it can take no more.
#[derive(Clone, Copy, PartialEq)]
pub enum Breaks {
    Vanishing,
    Exploding,
}

/// It was hurt in this step.
pub struct Hurt;

/// A streak or a burst of light that fades.
#[derive(Clone, Copy)]
pub struct Flash {
    pub from: Vec3,
    pub to: Vec3,
    /// From 1 when new to 0 when gone.
    pub life: f32,
    /// Metres across the burst at its end.
    pub burst: f32,
}

impl Flash {
    pub fn burst(at: Vec3, metres: f32) -> Self {
        Self {
            from: at,
            to: at,
            life: 1.0,
            burst: metres,
        }
    }
}

pub fn step(sim: &mut Sim) {
    /// Seconds.
    const FLASH_TIME: f32 = 0.35;
    let healed: Vec<_> = sim
        .entities
        .query_mut::<Entity>()
        .with::<&Hurt>()
        .into_iter()
        .collect();
    healed
        .into_iter()
        .for_each(|entity| drop(sim.entities.remove_one::<Hurt>(entity)));
    let (mut gone, mut due) = (Vec::new(), Vec::new());
    for (entity, flash) in sim.entities.query_mut::<(Entity, &mut Flash)>() {
        flash.life -= STEP / FLASH_TIME;
        gone.extend((flash.life <= 0.0).then_some(entity));
    }
    for (entity, damage) in sim.entities.query_mut::<(Entity, &mut GivesDamage)>() {
        damage.fuse = damage.fuse.map(|fuse| fuse - STEP);
        if damage.fuse.is_none_or(|fuse| fuse <= 0.0) {
            gone.push(entity);
            due.push(*damage);
        }
    }
    gone.into_iter().for_each(|entity| sim.despawn(entity));
    due.into_iter().for_each(|damage| deal(sim, damage));
}

fn deal(sim: &mut Sim, damage: GivesDamage) {
    /// Metres a second that a blast gives to what is loose.
    const THROW: f32 = 7.0;
    if damage.fuse.is_some() {
        sim.entities
            .spawn((Flash::burst(damage.at, 1.3 * damage.radius),));
        sim.blasts.push(damage.at);
        sim.tally.add("blasts");
    }
    let reach = Ball::new(damage.radius);
    let touched = sim.physics.intersect_shape(
        Pose::from_translation(damage.at),
        &reach,
        QueryFilter::new(),
    );
    let touched = touched.filter_map(|(_, collider)| {
        Some((
            Sim::owner(collider)?,
            collider.parent()?,
            collider.compute_aabb().center(),
        ))
    });
    let exposed = |(entity, _, centre): &(Entity, _, Vec3)| {
        Some(*entity) != damage.source && sim.is_in_sight(damage.at, *centre)
    };
    for (entity, body, centre) in touched.filter(exposed).collect::<Vec<_>>() {
        sim.add(entity, (Hurt,));
        let body = &mut sim.physics.bodies[body];
        if damage.fuse.is_some() {
            body.apply_impulse(
                ((centre - damage.at).normalize_or_zero() + Vec3::Y * 0.7) * THROW * body.mass(),
                true,
            );
        }
        let Ok((absorbs, breaks)) = sim
            .entities
            .query_one_mut::<(&mut Absorbs, Option<&Breaks>)>(entity)
        else {
            continue;
        };
        absorbs.left -= damage.amount;
        if let Some(breaks) = breaks.copied().filter(|_| absorbs.left <= 0.0) {
            sim.despawn(entity);
            sim.tally.add("broken");
            sim.entities.spawn((Flash::burst(centre, 1.2),));
            if breaks == Breaks::Exploding {
                sim.entities.spawn((GivesDamage::blast(centre),));
            }
        }
    }
}
