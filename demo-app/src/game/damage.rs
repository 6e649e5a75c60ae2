//! Damage, from three components: [`Damage`], [`Health`] and [`Breaks`]. Nothing here knows what a
//! barrel or a bullet is, so barrels chain by themselves.

use camera_kit::glam::Vec3;
use hecs::Entity;
use rapier3d::prelude::{Ball, Pose, QueryFilter, RigidBodyHandle};

use super::sim::{STEP, Sim, owner_of};

/// Metres.
const BLAST_RADIUS: f32 = 3.6;
const BLAST_DAMAGE: f32 = 60.0;
/// Seconds. The fuse lets a chain of blasts be seen and felt one by one.
const BLAST_FUSE: f32 = 0.15;
/// Metres a second that a blast gives to what is loose.
const BLAST_THROW_SPEED: f32 = 7.0;
/// The ratio of a throw's added upward speed to its outward speed.
const BLAST_LIFT: f32 = 0.7;

/// Seconds that a flash takes to fade.
const FLASH_TIME: f32 = 0.35;
/// Metres across the flash of a blast, and of something that breaks.
const BLAST_FLASH_SIZE: f32 = 1.3 * BLAST_RADIUS;
const BREAK_FLASH_SIZE: f32 = 1.2;

/// Hurts whatever is within its radius and in its sight, once, and is gone.
#[derive(Clone, Copy)]
pub struct Damage {
    at: Vec3,
    radius: f32,
    amount: f32,
    /// Who dealt it, and is spared.
    source: Option<Entity>,
    /// Seconds before it goes off, for a blast.
    fuse: Option<f32>,
}

impl Damage {
    pub fn blow(at: Vec3, radius: f32, amount: f32, source: Entity) -> Self {
        Self {
            at,
            radius,
            amount,
            source: Some(source),
            fuse: None,
        }
    }

    fn blast(at: Vec3) -> Self {
        Self {
            at,
            radius: BLAST_RADIUS,
            amount: BLAST_DAMAGE,
            source: None,
            fuse: Some(BLAST_FUSE),
        }
    }

    fn is_blast(&self) -> bool {
        self.fuse.is_some()
    }
}

/// How much more damage an entity can take.
#[derive(Clone, Copy)]
pub struct Health {
    pub left: f32,
    pub max: f32,
}

impl Health {
    pub fn new(max: f32) -> Self {
        Self { left: max, max }
    }
}

/// What happens to an entity when its health runs out.
#[derive(Clone, Copy, PartialEq)]
pub enum Breaks {
    Vanishing,
    Exploding,
}

/// Marks an entity that was hurt in this step.
pub struct Hurt;

/// A streak or a burst of light that fades.
#[derive(Clone, Copy)]
pub struct Flash {
    pub from: Vec3,
    pub to: Vec3,
    /// From 1 when new to 0 when gone.
    pub life: f32,
    /// Metres across the burst at the streak's end.
    pub burst_size: f32,
}

impl Flash {
    pub fn streak(from: Vec3, to: Vec3, burst_size: f32) -> Self {
        Self {
            from,
            to,
            life: 1.0,
            burst_size,
        }
    }

    pub fn burst(at: Vec3, size: f32) -> Self {
        Self::streak(at, at, size)
    }
}

/// Something that a [`Damage`] reaches.
struct Victim {
    entity: Entity,
    body: RigidBodyHandle,
    centre: Vec3,
}

pub fn step(sim: &mut Sim) {
    clear_hurt_marks(sim);
    fade_flashes(sim);
    for damage in take_due_damage(sim) {
        deal(sim, damage);
    }
}

fn clear_hurt_marks(sim: &mut Sim) {
    let marked = sim.entities.query_mut::<Entity>().with::<&Hurt>();
    let marked: Vec<_> = marked.into_iter().collect();
    for entity in marked {
        let _ = sim.entities.remove_one::<Hurt>(entity);
    }
}

fn fade_flashes(sim: &mut Sim) {
    let mut faded = Vec::new();
    for (entity, flash) in sim.entities.query_mut::<(Entity, &mut Flash)>() {
        flash.life -= STEP / FLASH_TIME;
        if flash.life <= 0.0 {
            faded.push(entity);
        }
    }
    for entity in faded {
        sim.despawn(entity);
    }
}

/// Burns the fuses down, and removes and returns the damage that goes off in this step.
fn take_due_damage(sim: &mut Sim) -> Vec<Damage> {
    let mut due = Vec::new();
    let mut spent = Vec::new();
    for (entity, damage) in sim.entities.query_mut::<(Entity, &mut Damage)>() {
        if let Some(fuse) = &mut damage.fuse {
            *fuse -= STEP;
            if *fuse > 0.0 {
                continue;
            }
        }
        due.push(*damage);
        spent.push(entity);
    }
    for entity in spent {
        sim.despawn(entity);
    }
    due
}

fn deal(sim: &mut Sim, damage: Damage) {
    if damage.is_blast() {
        sim.entities
            .spawn((Flash::burst(damage.at, BLAST_FLASH_SIZE),));
        sim.blasts.push(damage.at);
        sim.tally.add("blasts");
    }
    for victim in find_victims(sim, damage) {
        sim.add(victim.entity, (Hurt,));
        if damage.is_blast() {
            throw(sim, &victim, damage.at);
        }
        wound(sim, &victim, damage.amount);
    }
}

fn find_victims(sim: &Sim, damage: Damage) -> Vec<Victim> {
    let pose = Pose::from_translation(damage.at);
    let reach = Ball::new(damage.radius);
    let mut victims = Vec::new();
    for (_, collider) in sim
        .physics
        .intersect_shape(pose, &reach, QueryFilter::new())
    {
        let Some(entity) = owner_of(collider) else {
            continue;
        };
        let Some(body) = collider.parent() else {
            continue;
        };
        let centre = collider.compute_aabb().center();
        if Some(entity) != damage.source && sim.is_in_sight(damage.at, centre) {
            victims.push(Victim {
                entity,
                body,
                centre,
            });
        }
    }
    victims
}

fn throw(sim: &mut Sim, victim: &Victim, blast: Vec3) {
    let outward = (victim.centre - blast).normalize_or_zero();
    let velocity = (outward + Vec3::Y * BLAST_LIFT) * BLAST_THROW_SPEED;
    let body = &mut sim.physics.bodies[victim.body];
    body.apply_impulse(velocity * body.mass(), true);
}

fn wound(sim: &mut Sim, victim: &Victim, amount: f32) {
    let found = sim
        .entities
        .query_one_mut::<(&mut Health, Option<&Breaks>)>(victim.entity);
    let Ok((health, breaks)) = found else {
        return;
    };
    health.left -= amount;
    if health.left <= 0.0
        && let Some(&breaks) = breaks
    {
        sim.despawn(victim.entity);
        sim.tally.add("broken");
        sim.entities
            .spawn((Flash::burst(victim.centre, BREAK_FLASH_SIZE),));
        if breaks == Breaks::Exploding {
            sim.entities.spawn((Damage::blast(victim.centre),));
        }
    }
}
