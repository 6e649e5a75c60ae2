//! Characters that run, jump and crouch.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::{Horizon, Role, Subject, TrackRow, wrap_angle};
use hecs::Entity;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::*;

use super::history::History;
use super::influence::Asleep;
use super::sim::{GRAVITY, STEP, Sim, id_of};
use crate::palette::Colour;

// Metres.
pub const STANDING_HEIGHT: f32 = 1.8;
pub const CROUCHING_HEIGHT: f32 = 0.9;
const RADIUS: f32 = 0.35;
/// A gap under the feet, so that the capsule doesn't overlap the floor.
pub const FLOOR_GAP: f32 = 0.05;

// Metres a second.
pub const RUN_SPEED: f32 = 5.0;
const SPRINT_SPEED: f32 = 8.0;
/// While crouching, or facing a given way.
const CAREFUL_SPEED: f32 = 2.5;
const JUMP_SPEED: f32 = 6.5;
/// Enough to get from hanging to the top of the ledge.
const CLIMB_SPEED: f32 = 9.5;
/// How fast the drawn height follows the real one.
const CROUCH_SPEED: f32 = 8.0;

// Metres a second squared.
const GROUND_ACCELERATION: f32 = 40.0;
const AIR_ACCELERATION: f32 = 12.0;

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
    /// Hold on to a ledge.
    pub hang: bool,
    /// Pull up from a ledge, or leap as high.
    pub climb: bool,
    pub gesture: Gesture,
}

/// What a character's arms do.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Gesture {
    #[default]
    None,
    Aim,
    /// A fraction of the way through a blow, which lands at a half.
    Strike(f32),
    /// Seconds into a line.
    Speak(f32),
    Reach,
}

impl Intent {
    /// Standing, and facing along a direction.
    pub fn facing(direction: Vec3) -> Self {
        Self {
            face: Some(yaw_toward(direction)),
            ..Self::default()
        }
    }

    pub fn walking(walk: Vec3) -> Self {
        Self {
            walk,
            ..Self::default()
        }
    }

    pub fn with_gesture(self, gesture: Gesture) -> Self {
        Self { gesture, ..self }
    }
}

pub struct Character {
    pub intent: Intent,
    /// Its state after the latest step, as the cameras know it.
    pub subject: Subject,
    pub coat: Colour,
    /// Metres, which drive its legs.
    pub distance_walked: f32,
    /// Eases into a crouch, while the real height changes at once.
    pub drawn_height: f32,
    history: History<Subject>,
    /// What it tries to move at. The subject's velocity is what the level allowed.
    velocity: Vec3,
    yaw: f32,
    body: RigidBodyHandle,
}

/// Marks a character whose body is dynamic, so that [`walk`] leaves it alone.
pub struct MovedByForces;

pub fn yaw_toward(direction: Vec3) -> f32 {
    Horizon::default().angles_toward(direction).yaw
}

/// A character's shape, with its origin at the feet.
pub fn capsule(height: f32) -> SharedShape {
    SharedShape::capsule(Vec3::Y * RADIUS, Vec3::Y * (height - RADIUS), RADIUS)
}

pub fn spawn(sim: &mut Sim, feet: Vec3, role: Role, coat: Colour) -> Entity {
    let body = RigidBodyBuilder::kinematic_position_based().translation(feet);
    let entity = sim.spawn_body(body, ColliderBuilder::new(capsule(STANDING_HEIGHT)));
    let subject = Subject::new(id_of(entity), feet)
        .with_role(role)
        .with_size(STANDING_HEIGHT, RADIUS);
    let character = Character {
        intent: Intent::default(),
        subject,
        coat,
        distance_walked: 0.0,
        drawn_height: STANDING_HEIGHT,
        history: History::new(subject),
        velocity: Vec3::ZERO,
        yaw: 0.0,
        body: sim.body_of(entity).unwrap_or_default(),
    };
    sim.add(entity, (character,));
    entity
}

/// Where an entity's feet are, if it is a character and is still there.
pub fn feet_of(sim: &Sim, entity: Entity) -> Option<Vec3> {
    let character = sim.entities.get::<&Character>(entity).ok()?;
    Some(character.subject.feet)
}

/// Before physics: moves the characters that no force moves.
pub fn walk(sim: &mut Sim) {
    let characters = sim.entities.query_mut::<&mut Character>();
    for character in characters.without::<&MovedByForces>().without::<&Asleep>() {
        character.crouch_or_stand(&mut sim.physics);
        character.accelerate();
        character.move_and_slide(&mut sim.physics);
    }
}

/// Turns everyone, and records where they are.
pub fn after_physics(sim: &mut Sim) {
    for character in sim.entities.query_mut::<&mut Character>() {
        character.turn();
        character.place_muzzle();
        let velocity = character.subject.velocity.unwrap_or_default();
        let distance = velocity.with_y(0.0).length() * STEP;
        character.distance_walked += distance.min(SPRINT_SPEED * STEP);
        character.history.push(character.subject);
    }
}

impl Character {
    pub fn steps_ago(&self, steps: f32) -> Subject {
        self.history.steps_ago(steps, Subject::lerp)
    }

    pub fn is_grounded(&self) -> bool {
        self.subject.grounded == Some(true)
    }

    pub fn is_falling(&self) -> bool {
        !self.is_grounded() && self.subject.velocity.unwrap_or_default().y < 0.0
    }

    pub fn teleport(&mut self, feet: Vec3, physics: &mut PhysicsWorld) {
        self.put_at(feet, physics);
        self.velocity = Vec3::ZERO;
        physics.bodies[self.body].set_linvel(Vec3::ZERO, true);
    }

    /// Keeps its velocity.
    pub fn put_at(&mut self, feet: Vec3, physics: &mut PhysicsWorld) {
        self.subject.feet = feet;
        self.history.newest_mut().feet = feet;
        physics.bodies[self.body].set_translation(feet, true);
    }

    /// Turns its velocity and its facing at once. It stays upright.
    pub fn turn_by(&mut self, turn: Quat) {
        let righting = Quat::from_rotation_arc(turn * Vec3::Y, Vec3::Y);
        let facing = righting * turn * self.subject.facing;
        self.velocity = turn * self.velocity;
        self.yaw = yaw_toward(facing);
        self.subject.facing = facing;
        self.history.newest_mut().facing = facing;
    }

    /// Puts it where a track has it, as if it had taken a step.
    pub fn place(&mut self, row: &TrackRow, physics: &mut PhysicsWorld) {
        self.yaw = row.facing;
        self.subject.facing = Horizon::default().heading(row.facing);
        self.history.push(self.subject);
        self.teleport(row.feet, physics);
    }

    /// Whether there is something right under feet that are at `feet`.
    pub fn has_footing(&self, physics: &PhysicsWorld, feet: Vec3) -> bool {
        /// Metres. Narrower than the body, so that a wall beside it doesn't count.
        const PROBE_RADIUS: f32 = 0.9 * RADIUS;
        /// Metres from the feet up to the probe's centre.
        const PROBE_HEIGHT: f32 = 0.1;

        let centre = feet + Vec3::Y * PROBE_HEIGHT;
        self.overlaps_anything(physics, centre, &Ball::new(PROBE_RADIUS))
    }

    fn has_room_to_stand(&self, physics: &PhysicsWorld) -> bool {
        let lifted = self.subject.feet + Vec3::Y * FLOOR_GAP;
        !self.overlaps_anything(physics, lifted, capsule(STANDING_HEIGHT).as_ref())
    }

    fn overlaps_anything(&self, physics: &PhysicsWorld, position: Vec3, shape: &dyn Shape) -> bool {
        self.obstacles(physics)
            .intersect_shape(Pose::from_translation(position), shape)
            .next()
            .is_some()
    }

    fn obstacles<'a>(&self, physics: &'a PhysicsWorld) -> QueryPipeline<'a> {
        let filter = QueryFilter::new().exclude_rigid_body(self.body);
        physics.query_pipeline_with_filter(filter.exclude_sensors())
    }

    fn collider(&self, physics: &PhysicsWorld) -> ColliderHandle {
        physics.bodies[self.body].colliders()[0]
    }

    fn is_crouching(&self) -> bool {
        self.subject.height < STANDING_HEIGHT
    }

    fn crouch_or_stand(&mut self, physics: &mut PhysicsWorld) {
        let crouches =
            self.intent.crouch || (self.is_crouching() && !self.has_room_to_stand(physics));
        let height = if crouches {
            CROUCHING_HEIGHT
        } else {
            STANDING_HEIGHT
        };
        if height != self.subject.height {
            let collider = self.collider(physics);
            physics.colliders[collider].set_shape(capsule(height));
            self.subject.height = height;
        }
        let max_change = CROUCH_SPEED * STEP;
        self.drawn_height += (height - self.drawn_height).clamp(-max_change, max_change);
    }

    fn accelerate(&mut self) {
        let acceleration = if self.is_grounded() || self.intent.hang {
            GROUND_ACCELERATION
        } else {
            AIR_ACCELERATION
        };
        let goal = self.intent.walk * self.top_speed();
        let horizontal = self
            .velocity
            .with_y(0.0)
            .move_towards(goal, acceleration * STEP);
        self.velocity = horizontal.with_y(self.next_vertical_speed());
    }

    fn top_speed(&self) -> f32 {
        if self.intent.face.is_some() || self.is_crouching() {
            CAREFUL_SPEED
        } else if self.intent.sprint {
            SPRINT_SPEED
        } else {
            RUN_SPEED
        }
    }

    fn next_vertical_speed(&self) -> f32 {
        if self.intent.hang {
            0.0
        } else if self.intent.climb {
            CLIMB_SPEED
        } else if self.intent.jump && self.is_grounded() {
            JUMP_SPEED
        } else {
            self.velocity.y - GRAVITY * STEP
        }
    }

    fn move_and_slide(&mut self, physics: &mut PhysicsWorld) {
        /// Rising by less than this fraction of what was asked means that a ceiling is in the way.
        const BLOCKED_RISE: f32 = 0.5;

        let moved = controller().move_shape(
            STEP,
            &self.obstacles(physics),
            physics.colliders[self.collider(physics)].shape(),
            &Pose::from_translation(self.subject.feet),
            self.velocity * STEP,
            |_| {},
        );
        self.subject.feet += moved.translation;

        let rising = self.velocity.y > 0.0;
        // The controller also counts brushing a wall as ground, which would let a character cling
        // to it.
        let landed = moved.grounded && !rising && self.has_footing(physics, self.subject.feet);
        let bumped_head = rising && moved.translation.y < BLOCKED_RISE * self.velocity.y * STEP;
        if landed || bumped_head {
            self.velocity.y = 0.0;
        }
        self.subject.grounded = Some(landed);
        self.subject.velocity = Some(moved.translation / STEP);
        physics.bodies[self.body].set_next_kinematic_translation(self.subject.feet);
    }

    fn turn(&mut self) {
        let goal = match self.intent.face {
            Some(yaw) => yaw,
            None if self.intent.walk != Vec3::ZERO => yaw_toward(self.intent.walk),
            None => self.yaw,
        };
        let max_turn = TURN_RATE * STEP;
        self.yaw += wrap_angle(goal - self.yaw).clamp(-max_turn, max_turn);
        self.subject.facing = Horizon::default().heading(self.yaw);
    }

    /// Shots leave from the right hand.
    fn place_muzzle(&mut self) {
        /// A fraction of the character's height.
        const HAND_HEIGHT: f32 = 0.76;
        // Metres.
        const HAND_AHEAD: f32 = 0.25;
        const HAND_RIGHT: f32 = 0.2;

        let subject = &mut self.subject;
        let chest = subject.feet + Vec3::Y * (HAND_HEIGHT * subject.height);
        let right = subject.facing.cross(Vec3::Y);
        let to_hand = subject.facing * HAND_AHEAD + right * HAND_RIGHT;
        subject.muzzle = Some(chest + to_hand);
    }
}

fn controller() -> KinematicCharacterController {
    // Metres. A stair within these limits is climbed without a jump.
    const MAX_STAIR_HEIGHT: f32 = 0.5;
    const MIN_STAIR_DEPTH: f32 = 0.05;
    /// Radians. A character slides down anything steeper.
    const MAX_SLOPE: f32 = 55f32.to_radians();

    KinematicCharacterController {
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(MAX_STAIR_HEIGHT),
            min_width: CharacterLength::Absolute(MIN_STAIR_DEPTH),
            include_dynamic_bodies: false,
        }),
        max_slope_climb_angle: MAX_SLOPE,
        min_slope_slide_angle: MAX_SLOPE,
        ..Default::default()
    }
}
