//! Turns the game's entities into things to draw.

use std::f32::consts::{FRAC_PI_2, TAU};

use camera_kit::glam::{Quat, Vec3};
use camera_kit::{Pose, Subject, smoothstep};
use hecs::Entity;

use super::figure;
use super::model::Shape::{Ball, Cone, Cube, Cylinder};
use super::model::{Model, Pattern, Shape};
use crate::game::Game;
use crate::game::bolts::Bolt;
use crate::game::character::Character;
use crate::game::damage::Flash;
use crate::game::enemies::{Enemy, EnemyState};
use crate::game::level::{Block, Finish, Form};
use crate::game::portals::{self, Portal};
use crate::game::props::{Prop, PropKind, Switch};
use crate::game::sim::id_of;
use crate::game::stance::{DEATH_TIME, Stance};
use crate::game::swing::{self, Rope};
use crate::palette::Colour;

const IRON: Colour = [0.16, 0.18, 0.22];
const FIRE: Colour = [1.0, 0.72, 0.25];
const FIREBALL: Colour = [1.0, 0.45, 0.12];
const FIREBALL_CORE: Colour = [1.0, 0.9, 0.5];
const LOCK_BEAM: Colour = [0.4, 0.85, 1.0];
const BOLT: Colour = [1.0, 0.3, 0.25];
const PORTAL_ENTRY: Colour = [0.25, 0.6, 1.0];
const PORTAL_EXIT: Colour = [1.0, 0.55, 0.15];
const BARREL: Colour = [0.82, 0.20, 0.14];
const CRATE: Colour = [0.66, 0.48, 0.28];
const GATE: Colour = [0.62, 0.44, 0.26];
const SWITCH_ON: Colour = [0.3, 0.9, 0.4];
const SWITCH_OFF: Colour = [1.0, 0.35, 0.2];
const HEADLIGHT: Colour = [1.0, 0.95, 0.8];
const TAIL_LIGHT: Colour = [0.9, 0.1, 0.08];

/// The world as it was `steps_back` steps ago, which may be a fraction of one.
pub fn models(game: &Game, steps_back: f32) -> Vec<Model> {
    let entities = &game.sim.entities;
    let mut models = Vec::new();
    for (entity, block) in &mut entities.query::<(Entity, &Block)>() {
        models.push(block_model(id_of(entity), block));
    }
    for (entity, prop, switch) in &mut entities.query::<(Entity, &Prop, Option<&Switch>)>() {
        let placed = PlacedProp {
            id: id_of(entity),
            pose: prop.steps_ago(steps_back),
        };
        let is_on = switch.is_some_and(|switch| switch.on);
        placed.add_to(&mut models, prop.kind, is_on);
    }
    for (entity, character, enemy) in &mut entities.query::<(Entity, &Character, Option<&Enemy>)>()
    {
        let subject = character.steps_ago(steps_back);
        let fallen = fraction_fallen(game, entity);
        let glow = enemy.map_or(0.0, stun_glow);
        figure::add(&mut models, character, &subject, fallen, glow);
        if let Some(rope) = swing::rope_of(&game.sim, entity) {
            models.push(rope_model(&subject, rope));
        }
    }
    for player in &game.players {
        if let Some(lock) = player.targeting.lock() {
            models.push(Model::beam(lock.from, lock.to, 0.012, LOCK_BEAM).with_glow(1.5));
        }
    }
    for bolt in &mut entities.query::<&Bolt>() {
        models.extend(bolt_model(bolt, steps_back));
    }
    for portal in &mut entities.query::<&Portal>() {
        add_hoop(&mut models, portal.entry, PORTAL_ENTRY);
        add_hoop(&mut models, portal.exit, PORTAL_EXIT);
    }
    for flash in &mut entities.query::<&Flash>() {
        add_flash(&mut models, flash);
    }
    models
}

fn block_model(id: u64, block: &Block) -> Model {
    let shape = match block.form {
        Form::Box => Cube,
        Form::Cylinder => Cylinder,
        Form::Cone => Cone,
        Form::Ball => Ball,
    };
    let mut model = Model::new(shape, block.centre, block.size, block.colour);
    model.id = id;
    match block.finish {
        Finish::Stone => model.with_pattern(Pattern::Grid),
        Finish::Windows => model.with_pattern(Pattern::Windows),
        Finish::Marked => model.with_pattern(Pattern::Stripes).with_glow(0.5),
        Finish::Plain | Finish::Foliage | Finish::Backdrop => model,
    }
}

/// How far a character has fallen over, which only a dead player does.
fn fraction_fallen(game: &Game, entity: Entity) -> f32 {
    /// Seconds.
    const FALL_TIME: f32 = 0.5;

    if let Some(player) = game.players.iter().find(|player| player.entity == entity)
        && let Stance::Dead { time_left } = player.stance
    {
        smoothstep(0.0, FALL_TIME, DEATH_TIME - time_left)
    } else {
        0.0
    }
}

fn stun_glow(enemy: &Enemy) -> f32 {
    const GLOW_PER_SECOND_LEFT: f32 = 4.0;

    match enemy.state {
        EnemyState::Stunned => GLOW_PER_SECOND_LEFT * enemy.seconds_left,
        _ => 0.0,
    }
}

fn rope_model(subject: &Subject, rope: Rope) -> Model {
    let right = subject.facing.cross(Vec3::Y);
    let raised_hand = subject.feet + Vec3::Y * 1.95 + subject.facing * 0.15 + right * 0.2;
    Model::beam(raised_hand, rope.anchor, 0.04, IRON)
}

fn bolt_model(bolt: &Bolt, steps_back: f32) -> Option<Model> {
    let tip = bolt.steps_ago(steps_back)?;
    Some(Model::beam(tip - bolt.direction * 0.5, tip, 0.12, BOLT).with_glow(2.0))
}

fn add_hoop(models: &mut Vec<Model>, pose: Pose, colour: Colour) {
    const SIDES: u8 = 20;

    let corner = |index: u8| {
        let turn = Quat::from_rotation_z(TAU * f32::from(index) / f32::from(SIDES));
        pose.to_world(turn * Vec3::X * portals::RADIUS)
    };
    for index in 0..SIDES {
        models.push(Model::beam(corner(index), corner(index + 1), 0.08, colour).with_glow(1.2));
    }
}

/// A streak that thins, and at its end a ball that swells quickly and then fades.
fn add_flash(models: &mut Vec<Model>, flash: &Flash) {
    const GLOW: f32 = 2.0;

    let streak = Model::beam(flash.from, flash.to, 0.03 * flash.life, FIRE);
    models.push(streak.with_glow(GLOW));

    let swelling = 1.1 - flash.life.powi(3);
    let ball = |full_size: f32, colour: Colour| Model {
        glow: GLOW,
        opacity: (1.6 * flash.life).min(1.0),
        ..Model::new(Ball, flash.to, Vec3::splat(full_size * swelling), colour)
    };
    models.push(ball(flash.burst_size, FIREBALL));
    models.push(ball(0.7 * flash.burst_size, FIREBALL_CORE));
}

/// Makes parts in a prop's own space, where -Z is ahead.
struct PlacedProp {
    id: u64,
    pose: Pose,
}

impl PlacedProp {
    fn part(&self, shape: Shape, centre: [f32; 3], size: [f32; 3], colour: Colour) -> Model {
        Model {
            id: self.id,
            rotation: self.pose.rotation,
            ..Model::new(shape, self.pose.to_world(centre), size.into(), colour)
        }
    }

    fn add_to(&self, models: &mut Vec<Model>, kind: PropKind, is_on: bool) {
        match kind {
            PropKind::Barrel => self.add_barrel(models),
            PropKind::Crate => models.push(self.part(Cube, [0.0; 3], [0.8; 3], CRATE)),
            PropKind::Switch => {
                let colour = if is_on { SWITCH_ON } else { SWITCH_OFF };
                models.push(self.part(Ball, [0.0; 3], [0.9; 3], colour).with_glow(0.9));
            }
            PropKind::Gate { size } => {
                let gate = self.part(Cube, [0.0; 3], size.into(), GATE);
                models.push(gate.with_pattern(Pattern::Grid));
            }
            PropKind::Car { paint } => self.add_car(models, paint),
            PropKind::Plane { paint } => self.add_plane(models, paint),
        }
    }

    fn add_barrel(&self, models: &mut Vec<Model>) {
        let drum = self.part(Cylinder, [0.0; 3], [0.76, 1.0, 0.76], BARREL);
        let hoop = |y, colour| self.part(Cylinder, [0.0, y, 0.0], [0.78, 0.1, 0.78], colour);
        models.extend([drum, hoop(-0.42, IRON), hoop(0.0, FIRE), hoop(0.42, IRON)]);
    }

    fn add_plane(&self, models: &mut Vec<Model>, paint: Colour) {
        let fuselage = self.part(Ball, [0.0; 3], [0.9, 0.9, 4.2], paint);
        let canopy = self.part(Ball, [0.0, 0.35, -0.4], [0.55, 0.55, 1.3], IRON);
        let wing = self.part(Cube, [0.0, -0.1, -0.3], [5.0, 0.1, 1.1], HEADLIGHT);
        let tailplane = self.part(Cube, [0.0, 0.05, 1.7], [1.8, 0.06, 0.55], HEADLIGHT);
        let fin = self.part(Cube, [0.0, 0.45, 1.7], [0.06, 0.8, 0.55], TAIL_LIGHT);
        models.extend([fuselage, canopy, wing, tailplane, fin]);
    }

    fn add_car(&self, models: &mut Vec<Model>, paint: Colour) {
        let body = self.part(Cube, [0.0, 0.52, 0.0], [1.8, 0.55, 4.0], paint);
        let cabin = self.part(Cube, [0.0, 1.0, 0.25], [1.56, 0.42, 2.0], IRON);
        let roof = self.part(Cube, [0.0, 1.24, 0.28], [1.6, 0.07, 1.9], paint);
        models.extend([body, cabin, roof]);
        for end in [-1.0, 1.0] {
            let light = if end < 0.0 { HEADLIGHT } else { TAIL_LIGHT };
            for side in [-1.0, 1.0] {
                let hub = [0.82 * side, 0.34, 1.25 * end];
                let mut wheel = self.part(Cylinder, hub, [0.68, 0.26, 0.68], IRON);
                wheel.rotation *= Quat::from_rotation_z(FRAC_PI_2);
                let corner = [0.62 * side, 0.64, 2.0 * end];
                let lamp = self.part(Cube, corner, [0.38, 0.13, 0.04], light);
                models.extend([wheel, lamp.with_glow(0.8)]);
            }
        }
    }
}
