//! Characters that run, jump and crouch.

use std::collections::VecDeque;

use camera_kit::glam::Vec3;
use camera_kit::{Horizon, Role, Subject, wrap_angle};
use hecs::Entity;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::*;

use super::{SEE_THROUGH, id_of};

pub const STANDING: f32 = 1.8;
const CROUCHING: f32 = 0.9;
pub const RADIUS: f32 = 0.35;
/// Metres a second.
const RUN_SPEED: f32 = 5.0;
const SPRINT_SPEED: f32 = 8.0;
const CAREFUL_SPEED: f32 = 2.5;
const JUMP_SPEED: f32 = 6.5;
const CLIMB_SPEED: f32 = 9.5;
/// Metres a second squared.
const GRAVITY: f32 = 20.0;
const GROUND_GRIP: f32 = 40.0;
const AIR_GRIP: f32 = 12.0;
/// Radians a second.
const TURN_RATE: f32 = 12.0;
/// As much as the `replay` camera keeps.
const STEPS_KEPT: usize = 1200;

/// What a character tries to do.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    /// A level direction, at most 1 long.
    pub walk: Vec3,
    /// The yaw to face while aiming. Otherwise it faces the way that it walks.
    pub face: Option<f32>,
    pub jump: bool,
    pub sprint: bool,
    pub crouch: bool,
    /// It holds on to a ledge, or pulls itself up from one.
    pub hangs: bool,
    pub climbs: bool,
}

pub struct Character {
    pub intent: Intent,
    /// Its state after the last step but one, and after the last.
    pub before: Subject,
    pub now: Subject,
    /// Metres that it has walked, which drives its legs.
    pub stride: f32,
    /// Its height as drawn, which eases into a crouch.
    pub posture: f32,
    /// Its latest states, newest first, for replays.
    past: VecDeque<Subject>,
    velocity: Vec3,
    yaw: f32,
    body: RigidBodyHandle,
    collider: ColliderHandle,
}

pub fn capsule(height: f32) -> SharedShape {
    SharedShape::capsule(Vec3::Y * RADIUS, Vec3::Y * (height - RADIUS), RADIUS)
}

pub fn spawn(entities: &mut hecs::World, physics: &mut PhysicsWorld, feet: Vec3, role: Role) -> Entity {
    let entity = entities.reserve_entity();
    let groups = InteractionGroups::all().with_memberships(SEE_THROUGH);
    let (body, collider) = physics.insert(
        RigidBodyBuilder::kinematic_position_based().translation(feet),
        ColliderBuilder::new(capsule(STANDING)).collision_groups(groups).user_data(id_of(entity).into()),
    );
    let now = Subject::new(id_of(entity), feet).with_role(role).with_size(STANDING, RADIUS);
    let (intent, velocity) = Default::default();
    entities.spawn_at(
        entity,
        (Character {
            intent,
            before: now,
            now,
            stride: 0.0,
            posture: STANDING,
            past: VecDeque::new(),
            velocity,
            yaw: 0.0,
            body,
            collider,
        },),
    );
    entity
}

pub fn step(entities: &mut hecs::World, physics: &mut PhysicsWorld, dt: f32) {
    for character in entities.query_mut::<&mut Character>() {
        character.before = character.now;
        character.crouch(physics, dt);
        character.travel(physics, dt);
        character.turn(dt);
        character.past.push_front(character.now);
        character.past.truncate(STEPS_KEPT);
    }
}

impl Character {
    pub fn steps_ago(&self, steps: f32) -> Option<Subject> {
        Some(self.past.get(steps as usize)?.lerp(self.past.get(steps as usize + 1)?, steps.fract()))
    }

    pub fn teleport(&mut self, feet: Vec3) {
        (self.now.feet, self.before.feet, self.velocity) = (feet, feet, Vec3::ZERO);
    }

    fn others<'a>(&self, physics: &'a PhysicsWorld) -> QueryPipeline<'a> {
        physics.query_pipeline_with_filter(QueryFilter::new().exclude_rigid_body(self.body).exclude_sensors())
    }

    fn crouch(&mut self, physics: &mut PhysicsWorld, dt: f32) {
        let headroom = || {
            let lifted = Pose::from_translation(self.now.feet + Vec3::Y * 0.05);
            self.others(physics).intersect_shape(lifted, capsule(STANDING).as_ref()).next().is_none()
        };
        let stands = !self.intent.crouch && (self.now.height == STANDING || headroom());
        let height = if stands { STANDING } else { CROUCHING };
        if height != self.now.height {
            physics.colliders[self.collider].set_shape(capsule(height));
            self.now.height = height;
        }
        self.posture += (height - self.posture).clamp(-8.0 * dt, 8.0 * dt);
    }

    fn travel(&mut self, physics: &mut PhysicsWorld, dt: f32) {
        let grounded = self.now.grounded == Some(true);
        let speed = match self.intent {
            intent if intent.face.is_some() || self.now.height < STANDING => CAREFUL_SPEED,
            intent if intent.sprint => SPRINT_SPEED,
            _ => RUN_SPEED,
        };
        let grip = if grounded || self.intent.hangs { GROUND_GRIP } else { AIR_GRIP };
        let rising = match self.intent {
            Intent { hangs: true, .. } => 0.0,
            Intent { climbs: true, .. } => CLIMB_SPEED,
            Intent { jump: true, .. } if grounded => JUMP_SPEED,
            _ => self.velocity.y - GRAVITY * dt,
        };
        self.velocity = self.velocity.with_y(0.0).move_towards(self.intent.walk * speed, grip * dt).with_y(rising);

        let autostep = CharacterAutostep {
            max_height: CharacterLength::Absolute(0.5),
            min_width: CharacterLength::Absolute(0.05),
            include_dynamic_bodies: false,
        };
        let controller = KinematicCharacterController {
            autostep: Some(autostep),
            max_slope_climb_angle: 55f32.to_radians(),
            min_slope_slide_angle: 55f32.to_radians(),
            ..Default::default()
        };
        let (shape, pose) = (physics.colliders[self.collider].shape(), Pose::from_translation(self.now.feet));
        let moved = controller.move_shape(dt, &self.others(physics), shape, &pose, self.velocity * dt, |_| {});
        // The controller also counts brushing a wall as ground, which would let a character cling to it.
        let under_foot = Pose::from_translation(self.now.feet + moved.translation + Vec3::Y * 0.1);
        let has_footing =
            || self.others(physics).intersect_shape(under_foot, &Ball::new(0.9 * RADIUS)).next().is_some();
        let landed = moved.grounded && rising <= 0.0 && has_footing();
        let bumped_head = rising > 0.0 && moved.translation.y < 0.5 * rising * dt;
        if landed || bumped_head {
            self.velocity.y = 0.0;
        }
        self.now.feet += moved.translation;
        (self.now.grounded, self.now.velocity) = (Some(landed), Some(moved.translation / dt));
        self.stride += moved.translation.with_y(0.0).length();
        physics.bodies[self.body].set_next_kinematic_translation(self.now.feet);
    }

    fn turn(&mut self, dt: f32) {
        let horizon = Horizon::default();
        let walking = (self.intent.walk != Vec3::ZERO).then(|| horizon.angles_toward(self.intent.walk).yaw);
        let wanted = self.intent.face.or(walking).unwrap_or(self.yaw);
        self.yaw += wrap_angle(wanted - self.yaw).clamp(-TURN_RATE * dt, TURN_RATE * dt);
        self.now.facing = horizon.heading(self.yaw);
        let hand = self.now.facing * 0.25 + self.now.facing.cross(Vec3::Y) * 0.2;
        self.now.muzzle = Some(self.now.feet + Vec3::Y * (0.76 * self.now.height) + hand);
    }
}
