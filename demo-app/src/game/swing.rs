//! Movement by forces, and the grapple.

use camera_kit::Ray;
use camera_kit::glam::Vec3;
use hecs::Entity;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, CoefficientCombineRule, Collider, Pose, QueryFilter, RigidBodyType};

use super::character::Character;
use super::level::{Block, Finish};
use super::sim::{Body, STEP, Sim};

/// Metres a second squared.
const GROUND_THRUST: f32 = 60.0;
const AIR_THRUST: f32 = 14.0;
/// The share of the speed that isn't asked for which the ground takes away in a second.
const GROUND_DRAG: f32 = 10.0;
/// Metres a second.
const JUMP_SPEED: f32 = 9.0;
/// Metres.
const GRAPPLE_RANGE: f32 = 36.0;

/// The fastest that a swinger may go over the ground. Speed is earned by staying in the air, and lost by dawdling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeedCap(pub f32);

impl SpeedCap {
    /// Metres a second.
    pub const LEAST: f32 = 10.0;
    const MOST: f32 = 40.0;
    /// The share of the cap that counts as near it.
    const NEAR: f32 = 0.9;

    pub fn after(self, speed: f32, airborne: bool, dt: f32) -> Self {
        let rate = match (speed >= Self::NEAR * self.0, airborne) {
            (true, true) => 2.0,
            (true, false) => 0.0,
            (false, _) => -5.0,
        };
        Self((self.0 + rate * dt).clamp(Self::LEAST, Self::MOST))
    }
}

/// A damped spring that is slack over the middle of its first length.
#[derive(Clone, Copy, Debug)]
pub struct Rope {
    pub anchor: Vec3,
    pub first_length: f32,
}

impl Rope {
    const SLACK: [f32; 2] = [0.25, 0.8];
    /// For each metre of stretch, and each metre a second of stretching.
    const STIFFNESS: f32 = 18.0;
    const DAMPING: f32 = 4.0;

    /// The acceleration of someone at its end.
    pub fn pull(&self, at: Vec3, velocity: Vec3) -> Vec3 {
        let (inward, length) = (self.anchor - at).normalize_and_length();
        let stretch = length
            - length.clamp(
                Self::SLACK[0] * self.first_length,
                Self::SLACK[1] * self.first_length,
            );
        if stretch == 0.0 {
            Vec3::ZERO
        } else {
            inward * (Self::STIFFNESS * stretch - Self::DAMPING * velocity.dot(inward))
        }
    }
}

pub struct Swinger {
    pub cap: SpeedCap,
    pub rope: Option<Rope>,
}

/// Hands a character over to forces.
pub fn equip(sim: &mut Sim, entity: Entity) {
    let Some(body) = sim
        .body_of(entity)
        .map(|body| &mut sim.physics.bodies[body])
    else {
        return;
    };
    body.set_body_type(RigidBodyType::Dynamic, true);
    body.lock_rotations(true, true);
    body.enable_ccd(true);
    // Friction would stick it to walls.
    let collider = &mut sim.physics.colliders[body.colliders()[0]];
    collider.set_friction(0.0);
    collider.set_friction_combine_rule(CoefficientCombineRule::Min);
    sim.add(
        entity,
        (Swinger {
            cap: SpeedCap(SpeedCap::LEAST),
            rope: None,
        },),
    );
}

/// Where a grapple shot along the view would catch: on a marked surface, in range and in sight of the `hand`.
pub fn catch(sim: &Sim, view: Ray, hand: Vec3) -> Option<Vec3> {
    /// Metres by which a shot may miss, since it is aimed in mid-air.
    const FORGIVEN: f32 = 1.5;
    let is_marked = |_, collider: &Collider| {
        Sim::owner(collider)
            .and_then(|owner| sim.entities.get::<&Block>(owner).ok())
            .is_some_and(|block| block.finish == Finish::Marked)
    };
    let (start, options) = (
        Pose::from_translation(view.origin),
        ShapeCastOptions::with_max_time_of_impact(GRAPPLE_RANGE),
    );
    let (_, hit) = sim.physics.cast_shape(
        &start,
        view.direction,
        &Ball::new(FORGIVEN),
        options,
        QueryFilter::new().predicate(&is_marked),
    )?;
    let point = hit.witness1;
    (point.distance(hand) <= GRAPPLE_RANGE && sim.is_in_sight(hand, point.move_towards(hand, 0.1)))
        .then_some(point)
}

/// Before physics.
pub fn push(sim: &mut Sim) {
    for (Body(body), character, swinger) in sim
        .entities
        .query_mut::<(&Body, &Character, &mut Swinger)>()
    {
        let (body, grounded) = (
            &mut sim.physics.bodies[*body],
            character.now.grounded == Some(true),
        );
        // Two keys at once push no harder than one.
        let (velocity, wish) = (body.linvel(), character.intent.walk.clamp_length_max(1.0));
        let level = velocity.with_y(0.0);
        let mut acceleration = wish * if grounded { GROUND_THRUST } else { AIR_THRUST };
        if grounded {
            let kept = wish.normalize_or_zero()
                * level
                    .dot(wish.normalize_or_zero())
                    .clamp(0.0, wish.length() * swinger.cap.0);
            acceleration -= (level - kept) * GROUND_DRAG;
        }
        acceleration += swinger.rope.map_or(Vec3::ZERO, |rope| {
            rope.pull(character.now.core(Vec3::Y), velocity)
        });
        let jump = if grounded && character.intent.jump {
            Vec3::Y * (JUMP_SPEED - velocity.y)
        } else {
            Vec3::ZERO
        };
        body.apply_impulse((acceleration * STEP + jump) * body.mass(), true);

        let level = body.linvel().with_y(0.0).clamp_length_max(swinger.cap.0);
        body.set_linvel(level.with_y(body.linvel().y), true);
        swinger.cap = swinger.cap.after(level.length(), !grounded, STEP);
        sim.tally.at_least("top_speed", level.length() as u32);
    }
}

/// After physics.
pub fn settle(sim: &mut Sim) {
    for (Body(body), character) in sim
        .entities
        .query_mut::<(&Body, &mut Character)>()
        .with::<&Swinger>()
    {
        let (feet, velocity) = (
            sim.physics.bodies[*body].translation(),
            sim.physics.bodies[*body].linvel(),
        );
        character.now.grounded =
            Some(velocity.y < 1.0 && character.has_footing(&sim.physics, feet));
        (character.now.feet, character.now.velocity) = (feet, Some(velocity));
    }
}
