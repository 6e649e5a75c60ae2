//! Characters that run, jump and crouch.

use std::collections::VecDeque;

use camera_kit::glam::Vec3;
use camera_kit::{Horizon, Role, Subject, TrackRow, wrap_angle};
use hecs::Entity;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::*;

use super::influence::Asleep;
use super::sim::{GRAVITY, STEP, STEPS_KEPT, Sim, id_of};
use super::swing::Swinger;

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
const GROUND_GRIP: f32 = 40.0;
const AIR_GRIP: f32 = 12.0;
/// Radians a second.
const TURN_RATE: f32 = 12.0;

/// What a character tries to do.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    /// A level direction, at most 1 long.
    pub walk: Vec3,
    /// The yaw to face. Otherwise it faces the way that it walks.
    pub face: Option<f32>,
    pub jump: bool,
    pub sprint: bool,
    pub crouch: bool,
    /// It holds on to a ledge, or pulls itself up from one.
    pub hangs: bool,
    pub climbs: bool,
    pub gesture: Gesture,
}

/// What its arms do.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Gesture {
    #[default]
    None,
    Aim,
    /// A share of the way through a blow, which lands at a half.
    Strike(f32),
    /// Seconds into a line.
    Speak(f32),
    Reach,
}

impl Intent {
    /// Standing, and facing along a direction.
    pub fn facing(way: Vec3) -> Self {
        Self {
            face: Some(Horizon::default().angles_toward(way).yaw),
            ..Self::default()
        }
    }
}

pub struct Character {
    pub intent: Intent,
    pub now: Subject,
    pub coat: [f32; 3],
    /// Metres that it has walked, which drives its legs.
    pub stride: f32,
    /// Its height as drawn, which eases into a crouch.
    pub posture: f32,
    /// Its state after each of the latest steps, newest first.
    past: VecDeque<Subject>,
    velocity: Vec3,
    yaw: f32,
    body: RigidBodyHandle,
}

pub fn capsule(height: f32) -> SharedShape {
    SharedShape::capsule(Vec3::Y * RADIUS, Vec3::Y * (height - RADIUS), RADIUS)
}

pub fn spawn(sim: &mut Sim, feet: Vec3, role: Role, coat: [f32; 3]) -> Entity {
    let body = RigidBodyBuilder::kinematic_position_based().translation(feet);
    let entity = sim.spawn_body(body, ColliderBuilder::new(capsule(STANDING)));
    let now = Subject::new(id_of(entity), feet)
        .with_role(role)
        .with_size(STANDING, RADIUS);
    let ((intent, velocity, stride, yaw), past) = (Default::default(), [now].into());
    let body = sim.body_of(entity).unwrap_or_default();
    sim.add(
        entity,
        (Character {
            intent,
            now,
            coat,
            stride,
            posture: STANDING,
            past,
            velocity,
            yaw,
            body,
        },),
    );
    entity
}

/// Before physics: moves those that no force moves.
pub fn walk(sim: &mut Sim) {
    for character in sim
        .entities
        .query_mut::<&mut Character>()
        .without::<&Swinger>()
        .without::<&Asleep>()
    {
        character.crouch(&mut sim.physics);
        character.travel(&mut sim.physics);
    }
}

/// After physics: turns everyone, and notes where they are.
pub fn settle(sim: &mut Sim) {
    for character in sim.entities.query_mut::<&mut Character>() {
        character.turn();
        let step = character
            .now
            .velocity
            .unwrap_or_default()
            .with_y(0.0)
            .length()
            * STEP;
        character.stride += step.min(SPRINT_SPEED * STEP);
        character.past.push_front(character.now);
        character.past.truncate(STEPS_KEPT);
    }
}

/// What a history that is newest first holds a fractional number of steps back, mixed by `lerp`.
pub fn steps_ago<T: Copy>(past: &VecDeque<T>, steps: f32, lerp: impl Fn(&T, &T, f32) -> T) -> T {
    let [newer, older] =
        [0, 1].map(|further| &past[(steps as usize + further).min(past.len() - 1)]);
    lerp(older, newer, 1.0 - steps.fract())
}

impl Character {
    pub fn steps_ago(&self, steps: f32) -> Subject {
        steps_ago(&self.past, steps, Subject::lerp)
    }

    pub fn teleport(&mut self, feet: Vec3, physics: &mut PhysicsWorld) {
        (self.now.feet, self.past[0].feet, self.velocity) = (feet, feet, Vec3::ZERO);
        physics.bodies[self.body].set_translation(feet, true);
        physics.bodies[self.body].set_linvel(Vec3::ZERO, true);
    }

    /// Puts it where a track has it, as if it had taken a step.
    pub fn place(&mut self, row: &TrackRow, physics: &mut PhysicsWorld) {
        (self.yaw, self.now.facing) = (row.facing, Horizon::default().heading(row.facing));
        self.past.push_front(self.now);
        self.past.truncate(STEPS_KEPT);
        self.teleport(row.feet, physics);
    }

    /// Whether there is something right under feet that are at `feet`.
    pub fn has_footing(&self, physics: &PhysicsWorld, feet: Vec3) -> bool {
        let under_foot = Pose::from_translation(feet + Vec3::Y * 0.1);
        self.others(physics)
            .intersect_shape(under_foot, &Ball::new(0.9 * RADIUS))
            .next()
            .is_some()
    }

    fn others<'a>(&self, physics: &'a PhysicsWorld) -> QueryPipeline<'a> {
        physics.query_pipeline_with_filter(
            QueryFilter::new()
                .exclude_rigid_body(self.body)
                .exclude_sensors(),
        )
    }

    fn crouch(&mut self, physics: &mut PhysicsWorld) {
        let headroom = || {
            let lifted = Pose::from_translation(self.now.feet + Vec3::Y * 0.05);
            self.others(physics)
                .intersect_shape(lifted, capsule(STANDING).as_ref())
                .next()
                .is_none()
        };
        let stands = !self.intent.crouch && (self.now.height == STANDING || headroom());
        let height = if stands { STANDING } else { CROUCHING };
        if height != self.now.height {
            let collider = physics.bodies[self.body].colliders()[0];
            physics.colliders[collider].set_shape(capsule(height));
            self.now.height = height;
        }
        self.posture += (height - self.posture).clamp(-8.0 * STEP, 8.0 * STEP);
    }

    fn travel(&mut self, physics: &mut PhysicsWorld) {
        let grounded = self.now.grounded == Some(true);
        let speed = match self.intent {
            intent if intent.face.is_some() || self.now.height < STANDING => CAREFUL_SPEED,
            intent if intent.sprint => SPRINT_SPEED,
            _ => RUN_SPEED,
        };
        let grip = if grounded || self.intent.hangs {
            GROUND_GRIP
        } else {
            AIR_GRIP
        };
        let rising = match self.intent {
            Intent { hangs: true, .. } => 0.0,
            Intent { climbs: true, .. } => CLIMB_SPEED,
            Intent { jump: true, .. } if grounded => JUMP_SPEED,
            _ => self.velocity.y - GRAVITY * STEP,
        };
        self.velocity = self
            .velocity
            .with_y(0.0)
            .move_towards(self.intent.walk * speed, grip * STEP)
            .with_y(rising);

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
        let shape = physics.colliders[physics.bodies[self.body].colliders()[0]].shape();
        let pose = Pose::from_translation(self.now.feet);
        let moved = controller.move_shape(
            STEP,
            &self.others(physics),
            shape,
            &pose,
            self.velocity * STEP,
            |_| {},
        );
        self.now.feet += moved.translation;
        // The controller also counts brushing a wall as ground, which would let a character cling to it.
        let landed = moved.grounded && rising <= 0.0 && self.has_footing(physics, self.now.feet);
        let bumped_head = rising > 0.0 && moved.translation.y < 0.5 * rising * STEP;
        if landed || bumped_head {
            self.velocity.y = 0.0;
        }
        (self.now.grounded, self.now.velocity) = (Some(landed), Some(moved.translation / STEP));
        physics.bodies[self.body].set_next_kinematic_translation(self.now.feet);
    }

    fn turn(&mut self) {
        let horizon = Horizon::default();
        let walking =
            (self.intent.walk != Vec3::ZERO).then(|| horizon.angles_toward(self.intent.walk).yaw);
        let wanted = self.intent.face.or(walking).unwrap_or(self.yaw);
        self.yaw += wrap_angle(wanted - self.yaw).clamp(-TURN_RATE * STEP, TURN_RATE * STEP);
        self.now.facing = horizon.heading(self.yaw);
        let hand = self.now.facing * 0.25 + self.now.facing.cross(Vec3::Y) * 0.2;
        self.now.muzzle = Some(self.now.feet + Vec3::Y * (0.76 * self.now.height) + hand);
    }
}
