//! Turns the game's entities into things to draw.

use camera_kit::glam::{Mat4, Quat, Vec3};
use camera_kit::{Horizon, Role, Subject};
use hecs::Entity;

use crate::game::{Block, Character, Game, Stance, Target, Tracer, id_of};

#[derive(Clone, Copy)]
pub enum Shape {
    Cube,
    Cylinder,
    Level,
}

#[derive(Clone, Copy)]
pub struct Model {
    pub shape: Shape,
    pub position: Vec3,
    pub rotation: Quat,
    pub size: Vec3,
    pub colour: [f32; 3],
    /// Its id for fading.
    pub id: u64,
    pub grid: bool,
    pub glow: f32,
}

impl Model {
    pub fn new(shape: Shape, position: Vec3, size: Vec3, colour: [f32; 3]) -> Self {
        Self { shape, position, rotation: Quat::IDENTITY, size, colour, id: 0, grid: false, glow: 0.0 }
    }

    /// Subtracting the eye before anything else keeps far-off levels steady.
    pub fn matrix(&self, eye: Vec3) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.size, self.rotation, self.position - eye)
    }
}

pub fn gather(game: &Game) -> Vec<Model> {
    let mut models = Vec::new();
    for (entity, block) in &mut game.entities.query::<(Entity, &Block)>() {
        let model =
            Model::new(if block.round { Shape::Cylinder } else { Shape::Cube }, block.centre, block.size, block.colour);
        models.push(Model { id: id_of(entity), grid: !block.round, ..model });
    }
    for (entity, character, target) in &mut game.entities.query::<(Entity, &Character, Option<&Target>)>() {
        let stance =
            game.players.iter().find(|player| player.entity == entity).map_or(Stance::Free, |player| player.stance);
        models.extend(figure(
            character,
            stance,
            &game.shown(character),
            target.map_or(0.0, |target| 4.0 * target.stunned),
        ));
    }
    let beams = game.players.iter().filter_map(|player| player.targeting.lock());
    let beams = beams.map(|lock| Tracer { from: lock.from, to: lock.to, life: 0.6, burst: 0.0 });
    for tracer in game.entities.query::<&Tracer>().iter().copied().chain(beams) {
        let (span, colour) = (tracer.to - tracer.from, [1.0, 0.8, 0.3]);
        let size = Vec3::splat(0.02 * tracer.life).with_y(span.length().max(0.01));
        let streak = Model::new(Shape::Cylinder, tracer.from + span / 2.0, size, colour);
        models.push(Model {
            rotation: Quat::from_rotation_arc(Vec3::Y, span.normalize_or(Vec3::Y)),
            glow: 1.0,
            ..streak
        });
        models.push(Model {
            glow: 1.0,
            ..Model::new(Shape::Cube, tracer.to, Vec3::splat((tracer.burst * tracer.life).max(1e-3)), colour)
        });
    }
    models
}

/// A body of boxes that swing from their joints.
fn figure(character: &Character, stance: Stance, subject: &Subject, glow: f32) -> Vec<Model> {
    const SKIN: [f32; 3] = [0.92, 0.76, 0.62];
    const DARK: [f32; 3] = [0.17, 0.19, 0.25];
    let coat = if subject.role == Role::Player { [0.10, 0.50, 0.72] } else { [0.80, 0.22, 0.18] };
    let fallen = if let (Stance::Dead { time_left }, Stance::Dead { time_left: whole }) = (stance, Stance::DYING) {
        camera_kit::smoothstep(0.0, 0.5, whole - time_left)
    } else {
        0.0
    };
    let turn = Quat::from_rotation_y(Horizon::default().angles_toward(subject.facing).yaw)
        * Quat::from_rotation_x(-1.5 * fallen);
    let crouch = ((1.8 - character.posture) / 0.9).clamp(0.0, 1.0);
    let pace = (subject.velocity.unwrap_or_default().with_y(0.0).length() / 5.0).min(1.0).sqrt();
    let phase = if subject.grounded == Some(false) { 1.0 } else { character.stride * 2.4 };

    let mut models = Vec::new();
    // Hangs a box from `joint`, swung forward by `angle`, and returns its far end.
    let mut limb = |joint: Vec3, angle: f32, size: [f32; 3], colour: [f32; 3]| {
        let swing = Quat::from_rotation_x(angle);
        let end = joint + swing * Vec3::NEG_Y * size[1];
        let model = Model::new(Shape::Cube, subject.feet + turn * joint.midpoint(end), size.into(), colour);
        models.push(Model { rotation: turn * swing, id: subject.id, glow, ..model });
        end
    };
    let hips = Vec3::new(0.0, 0.92 - 0.66 * crouch, 0.22 * crouch);
    let neck = limb(hips, std::f32::consts::PI - 0.1 * pace - 0.85 * crouch, [0.38, 0.58, 0.22], coat);
    let crown = limb(neck + Vec3::Y * 0.02, std::f32::consts::PI, [0.2, 0.2, 0.21], SKIN);
    limb(crown + Vec3::new(0.0, 0.06, 0.01), 0.0, [0.22, 0.11, 0.23], DARK);
    for side in [-1.0f32, 1.0] {
        let swing = side * phase.sin() * pace * (0.75 - 0.5 * crouch);
        let bend = pace * (0.55 + 0.5 * side * phase.cos()) * (1.0 - crouch);
        let knee = limb(hips + Vec3::X * 0.1 * side, swing + 0.3 * bend + 1.5 * crouch, [0.16, 0.46, 0.17], DARK);
        limb(knee, swing - bend - 1.1 * crouch, [0.13, 0.46, 0.14], DARK);
        let aims = character.intent.face.is_some() && side > 0.0 && stance.can_act();
        let (upper, lower) = match stance.punch_phase() {
            Some((phase, _)) if side > 0.0 => (1.6 * (1.0 - (phase / 0.45 - 1.0).abs()).max(0.0).powi(2), 1.6),
            _ if character.intent.hangs => (2.8, 2.9),
            _ if aims => (1.3, 1.57),
            _ => (-swing, 0.15 + pace - swing + crouch),
        };
        let elbow = limb(neck + Vec3::new(0.25 * side, -0.04, 0.0), upper, [0.11, 0.3, 0.12], coat);
        let hand = limb(elbow, lower, [0.09, 0.27, 0.1], SKIN);
        if aims {
            limb(hand + Vec3::Y * 0.04, lower, [0.05, 0.2, 0.07], DARK);
        }
    }
    models
}
