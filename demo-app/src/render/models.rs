//! Turns the game's entities into things to draw.

use camera_kit::glam::{Mat4, Quat, Vec3};
use camera_kit::{Pose, smoothstep};
use hecs::Entity;

use super::figure;
use crate::game::Game;
use crate::game::character::Character;
use crate::game::damage::Flash;
use crate::game::enemies::{Enemy, Mind};
use crate::game::level::{Block, Finish, Form};
use crate::game::props::{Look, Prop, Switch};
use crate::game::sim::id_of;
use crate::game::stance::{DEATH_TIME, Stance};
use crate::game::swing::Swinger;

const IRON: [f32; 3] = [0.16, 0.18, 0.22];
const FIRE: [f32; 3] = [1.0, 0.72, 0.25];

#[derive(Clone, Copy)]
pub enum Shape {
    Cube,
    Cylinder,
    Cone,
    Ball,
    Level,
}

/// What is drawn on a surface. The shader knows these by number.
#[derive(Clone, Copy)]
pub enum Pattern {
    None,
    Grid,
    Windows,
    Stripes,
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
    pub pattern: Pattern,
    pub glow: f32,
    /// The share of its pixels that are drawn.
    pub solidity: f32,
}

impl Model {
    pub fn new(shape: Shape, position: Vec3, size: Vec3, colour: [f32; 3]) -> Self {
        Self {
            shape,
            position,
            rotation: Quat::IDENTITY,
            size,
            colour,
            id: 0,
            pattern: Pattern::None,
            glow: 0.0,
            solidity: 1.0,
        }
    }

    fn beam(from: Vec3, to: Vec3, width: f32, colour: [f32; 3], glow: f32) -> Self {
        let (span, length) = (to - from).normalize_and_length();
        let beam = Self::new(
            Shape::Cylinder,
            from.midpoint(to),
            Vec3::splat(width.max(1e-3)).with_y(length.max(1e-3)),
            colour,
        );
        Self {
            rotation: Quat::from_rotation_arc(Vec3::Y, span),
            glow,
            ..beam
        }
    }

    /// Subtracting the eye before anything else keeps far-off levels steady.
    pub fn matrix(&self, eye: Vec3) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.size, self.rotation, self.position - eye)
    }

    /// Of a sphere about its position that holds it.
    pub fn radius(&self) -> f32 {
        if matches!(self.shape, Shape::Level) {
            f32::MAX
        } else {
            self.size.length() / 2.0
        }
    }
}

/// The world as it was `steps_back` steps ago, which may be a part of one.
pub fn gather(game: &Game, steps_back: f32) -> Vec<Model> {
    let entities = &game.sim.entities;
    let mut models: Vec<_> = entities
        .query::<(Entity, &Block)>()
        .iter()
        .map(|(entity, block)| Model {
            id: id_of(entity),
            ..scenery(block)
        })
        .collect();
    for (entity, prop, switch) in &mut entities.query::<(Entity, &Prop, Option<&Switch>)>() {
        add_prop(
            &mut models,
            id_of(entity),
            prop.look,
            prop.steps_ago(steps_back),
            switch.is_some_and(|switch| switch.on),
        );
    }
    for (entity, character, enemy, swinger) in
        &mut entities.query::<(Entity, &Character, Option<&Enemy>, Option<&Swinger>)>()
    {
        let fallen = match game
            .players
            .iter()
            .find(|player| player.entity == entity)
            .map(|player| player.stance)
        {
            Some(Stance::Dead { time_left }) => smoothstep(0.0, 0.5, DEATH_TIME - time_left),
            _ => 0.0,
        };
        let glow = if let Some(Enemy {
            mind: Mind::Stunned(left),
            ..
        }) = enemy
        {
            4.0 * left
        } else {
            0.0
        };
        let subject = character.steps_ago(steps_back);
        figure::add(&mut models, character, &subject, fallen, glow);
        let hand = subject.feet
            + Vec3::Y * 1.95
            + subject.facing * 0.15
            + subject.facing.cross(Vec3::Y) * 0.2;
        models.extend(
            swinger
                .and_then(|swinger| swinger.rope)
                .map(|rope| Model::beam(hand, rope.anchor, 0.04, IRON, 0.0)),
        );
    }
    let locks = game
        .players
        .iter()
        .filter_map(|player| player.targeting.lock());
    models.extend(locks.map(|lock| Model::beam(lock.from, lock.to, 0.012, [0.4, 0.85, 1.0], 1.5)));
    for flash in &mut entities.query::<&Flash>() {
        let ball = |share: f32, colour| {
            Model::new(
                Shape::Ball,
                flash.to,
                Vec3::splat(share * flash.burst * (1.1 - flash.life.powi(3))),
                colour,
            )
        };
        let burst = [ball(1.0, [1.0, 0.45, 0.12]), ball(0.7, [1.0, 0.9, 0.5])].map(|ball| Model {
            glow: 2.0,
            solidity: (1.6 * flash.life).min(1.0),
            ..ball
        });
        models.extend(
            [Model::beam(
                flash.from,
                flash.to,
                0.03 * flash.life,
                FIRE,
                2.0,
            )]
            .into_iter()
            .chain(burst),
        );
    }
    models
}

fn scenery(block: &Block) -> Model {
    let shape = match block.form {
        Form::Box => Shape::Cube,
        Form::Cylinder => Shape::Cylinder,
        Form::Cone => Shape::Cone,
        Form::Ball => Shape::Ball,
    };
    let (pattern, glow) = match block.finish {
        Finish::Stone => (Pattern::Grid, 0.0),
        Finish::Windows => (Pattern::Windows, 0.0),
        Finish::Marked => (Pattern::Stripes, 0.5),
        _ => (Pattern::None, 0.0),
    };
    Model {
        pattern,
        glow,
        ..Model::new(shape, block.centre, block.size, block.colour)
    }
}

fn add_prop(models: &mut Vec<Model>, id: u64, look: Look, pose: Pose, is_on: bool) {
    let part = |shape, centre: [f32; 3], size: [f32; 3], colour| Model {
        id,
        rotation: pose.rotation,
        ..Model::new(shape, pose.to_world(centre), size.into(), colour)
    };
    match look {
        Look::Barrel => {
            models.push(part(
                Shape::Cylinder,
                [0.0; 3],
                [0.76, 1.0, 0.76],
                [0.82, 0.20, 0.14],
            ));
            models.extend(
                [(-0.42, IRON), (0.0, FIRE), (0.42, IRON)].map(|(y, colour)| {
                    part(Shape::Cylinder, [0.0, y, 0.0], [0.78, 0.1, 0.78], colour)
                }),
            );
        }
        Look::Crate => models.push(part(Shape::Cube, [0.0; 3], [0.8; 3], [0.66, 0.48, 0.28])),
        Look::Switch => models.push(Model {
            glow: 0.9,
            ..part(
                Shape::Ball,
                [0.0; 3],
                [0.9; 3],
                if is_on {
                    [0.3, 0.9, 0.4]
                } else {
                    [1.0, 0.35, 0.2]
                },
            )
        }),
        Look::Gate { size } => models.push(Model {
            pattern: Pattern::Grid,
            ..part(Shape::Cube, [0.0; 3], size.into(), [0.62, 0.44, 0.26])
        }),
        Look::Car { paint } => {
            models.push(part(Shape::Cube, [0.0, 0.52, 0.0], [1.8, 0.55, 4.0], paint));
            models.push(part(Shape::Cube, [0.0, 1.0, 0.25], [1.56, 0.42, 2.0], IRON));
            models.push(part(
                Shape::Cube,
                [0.0, 1.24, 0.28],
                [1.6, 0.07, 1.9],
                paint,
            ));
            for (x, z) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
                let wheel = part(
                    Shape::Cylinder,
                    [0.82 * x, 0.34, 1.25 * z],
                    [0.68, 0.26, 0.68],
                    IRON,
                );
                models.push(Model {
                    rotation: pose.rotation * Quat::from_rotation_z(std::f32::consts::FRAC_PI_2),
                    ..wheel
                });
                let colour = if z < 0.0 {
                    [1.0, 0.95, 0.8]
                } else {
                    [0.9, 0.1, 0.08]
                };
                models.push(Model {
                    glow: 0.8,
                    ..part(
                        Shape::Cube,
                        [0.62 * x, 0.64, 2.0 * z],
                        [0.38, 0.13, 0.04],
                        colour,
                    )
                });
            }
        }
    }
}
