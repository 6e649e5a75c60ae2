//! Movement by forces, and the grapple.

use camera_kit::Ray;
use camera_kit::glam::Vec3;
use hecs::Entity;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, CoefficientCombineRule, Collider, Pose, QueryFilter, RigidBodyType};

use super::character::{Character, MovedByForces};
use super::level::{Block, Finish};
use super::sim::{Body, STEP, Sim, owner_of};

// Metres a second squared.
const GROUND_THRUST: f32 = 60.0;
const AIR_THRUST: f32 = 14.0;
/// Per second: how quickly the ground takes away any velocity that isn't asked for.
const GROUND_DRAG: f32 = 10.0;

// Metres a second.
const JUMP_SPEED: f32 = 9.0;
/// Rising faster than this, a swinger has left the ground, however near that still is.
const TAKE_OFF_SPEED: f32 = 1.0;

// Metres.
const GRAPPLE_RANGE: f32 = 36.0;
/// How far a grapple shot may miss by, since it is aimed in mid-air.
const GRAPPLE_TOLERANCE: f32 = 1.5;
/// The line of sight is tested to this far short of the surface, which would otherwise block it.
const SIGHT_STANDOFF: f32 = 0.1;

/// The fastest that a swinger may go over the ground. Speed is earned by staying in the air, and
/// lost by dawdling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeedCap(pub f32);

impl SpeedCap {
    // Metres a second.
    pub const MIN: f32 = 10.0;
    const MAX: f32 = 40.0;
    // Metres a second squared.
    const RISE_RATE: f32 = 2.0;
    const FALL_RATE: f32 = 5.0;
    /// The fraction of the cap that counts as near it.
    const NEAR: f32 = 0.9;

    pub fn after(self, speed: f32, airborne: bool, dt: f32) -> Self {
        let rate = if speed < Self::NEAR * self.0 {
            -Self::FALL_RATE
        } else if airborne {
            Self::RISE_RATE
        } else {
            0.0
        };
        Self((self.0 + rate * dt).clamp(Self::MIN, Self::MAX))
    }
}

/// A damped spring that is slack over the middle of its first length.
#[derive(Clone, Copy, Debug)]
pub struct Rope {
    pub anchor: Vec3,
    pub first_length: f32,
}

impl Rope {
    /// The fractions of the first length between which it is slack.
    const SLACK_FROM: f32 = 0.25;
    const SLACK_TO: f32 = 0.8;
    /// Acceleration for each metre of stretch.
    const STIFFNESS: f32 = 18.0;
    /// Acceleration for each metre a second of stretching.
    const DAMPING: f32 = 4.0;

    /// The acceleration of someone at its end.
    pub fn pull(&self, at: Vec3, velocity: Vec3) -> Vec3 {
        let (inward, length) = (self.anchor - at).normalize_and_length();
        let shortest = Self::SLACK_FROM * self.first_length;
        let longest = Self::SLACK_TO * self.first_length;
        let stretch = length - length.clamp(shortest, longest);
        if stretch == 0.0 {
            return Vec3::ZERO;
        }
        inward * (Self::STIFFNESS * stretch - Self::DAMPING * velocity.dot(inward))
    }
}

pub struct Swinger {
    pub cap: SpeedCap,
    pub rope: Option<Rope>,
}

impl Swinger {
    fn acceleration(&self, character: &Character, velocity: Vec3) -> Vec3 {
        // Two keys at once push no harder than one.
        let walk = character.intent.walk.clamp_length_max(1.0);
        let own = if character.is_grounded() {
            walk * GROUND_THRUST - self.unwanted_velocity(walk, velocity) * GROUND_DRAG
        } else {
            walk * AIR_THRUST
        };
        let pull = match self.rope {
            Some(rope) => rope.pull(character.subject.core(Vec3::Y), velocity),
            None => Vec3::ZERO,
        };
        own + pull
    }

    /// The part of the horizontal velocity that is across `walk`, against it or faster than it.
    fn unwanted_velocity(&self, walk: Vec3, velocity: Vec3) -> Vec3 {
        let horizontal = velocity.with_y(0.0);
        let direction = walk.normalize_or_zero();
        let top_speed = walk.length() * self.cap.0;
        let wanted = direction * horizontal.dot(direction).clamp(0.0, top_speed);
        horizontal - wanted
    }
}

/// Hands a character over to forces.
pub fn equip(sim: &mut Sim, entity: Entity) {
    let Some(body) = sim.body_of(entity) else {
        return;
    };
    let body = &mut sim.physics.bodies[body];
    body.set_body_type(RigidBodyType::Dynamic, true);
    body.lock_rotations(true, true);
    body.enable_ccd(true);

    // Friction would stick it to walls.
    let collider = &mut sim.physics.colliders[body.colliders()[0]];
    collider.set_friction(0.0);
    collider.set_friction_combine_rule(CoefficientCombineRule::Min);

    let swinger = Swinger {
        cap: SpeedCap(SpeedCap::MIN),
        rope: None,
    };
    sim.add(entity, (swinger, MovedByForces));
}

/// The rope that an entity is hanging on.
pub fn rope_of(sim: &Sim, entity: Entity) -> Option<Rope> {
    sim.entities.get::<&Swinger>(entity).ok()?.rope
}

/// Where a grapple shot along the view would catch: on a marked surface, in range and in sight of
/// the `hand`.
pub fn grapple_point(sim: &Sim, view: Ray, hand: Vec3) -> Option<Vec3> {
    let is_marked = |_, collider: &Collider| {
        let block = owner_of(collider).and_then(|owner| sim.entities.get::<&Block>(owner).ok());
        block.is_some_and(|block| block.finish == Finish::Marked)
    };
    let (_, hit) = sim.physics.cast_shape(
        &Pose::from_translation(view.origin),
        view.direction,
        &Ball::new(GRAPPLE_TOLERANCE),
        ShapeCastOptions::with_max_time_of_impact(GRAPPLE_RANGE),
        QueryFilter::new().predicate(&is_marked),
    )?;
    let point = hit.witness1;
    let in_range = point.distance(hand) <= GRAPPLE_RANGE;
    if in_range && sim.is_in_sight(hand, point.move_towards(hand, SIGHT_STANDOFF)) {
        Some(point)
    } else {
        None
    }
}

/// Before physics: applies each swinger's forces, and its speed cap.
pub fn push(sim: &mut Sim) {
    let swingers = sim
        .entities
        .query_mut::<(&Body, &Character, &mut Swinger)>();
    for (Body(body), character, swinger) in swingers {
        let body = &mut sim.physics.bodies[*body];
        let grounded = character.is_grounded();
        let acceleration = swinger.acceleration(character, body.linvel());
        let jump = if grounded && character.intent.jump {
            Vec3::Y * (JUMP_SPEED - body.linvel().y)
        } else {
            Vec3::ZERO
        };
        body.apply_impulse((acceleration * STEP + jump) * body.mass(), true);

        let horizontal = body.linvel().with_y(0.0).clamp_length_max(swinger.cap.0);
        body.set_linvel(horizontal.with_y(body.linvel().y), true);
        swinger.cap = swinger.cap.after(horizontal.length(), !grounded, STEP);
        sim.tally.raise_to("top_speed", horizontal.length() as u32);
    }
}

/// Tells each swinger's character where its body has gone.
pub fn after_physics(sim: &mut Sim) {
    let characters = sim.entities.query_mut::<(&Body, &mut Character)>();
    for (Body(body), character) in characters.with::<&Swinger>() {
        let body = &sim.physics.bodies[*body];
        let feet = body.translation();
        let velocity = body.linvel();
        let grounded = velocity.y < TAKE_OFF_SPEED && character.has_footing(&sim.physics, feet);
        character.subject.feet = feet;
        character.subject.velocity = Some(velocity);
        character.subject.grounded = Some(grounded);
    }
}
