//! A jointed character.

use std::f32::consts::PI;

use camera_kit::glam::{Quat, Vec3};
use camera_kit::{Horizon, Subject};

use super::models::{Model, Shape};
use crate::game::character::{Character, Gesture};

const SKIN: [f32; 3] = [0.92, 0.74, 0.60];
const DARK: [f32; 3] = [0.19, 0.21, 0.28];
const LEATHER: [f32; 3] = [0.33, 0.22, 0.15];

/// Parts in the character's own space, where -Z is ahead.
struct Figure<'a> {
    models: &'a mut Vec<Model>,
    like: Model,
}

impl Figure<'_> {
    fn part(&mut self, shape: Shape, centre: Vec3, tilt: f32, size: [f32; 3], colour: [f32; 3]) {
        let (position, rotation) = (
            self.like.position + self.like.rotation * centre,
            self.like.rotation * Quat::from_rotation_x(tilt),
        );
        self.models.push(Model {
            shape,
            position,
            rotation,
            size: size.into(),
            colour,
            ..self.like
        });
    }

    /// Hangs a limb from a ball joint, swung forward by `angle`, and returns its far end.
    fn limb(
        &mut self,
        joint: Vec3,
        angle: f32,
        [width, length, depth]: [f32; 3],
        colour: [f32; 3],
    ) -> Vec3 {
        let end = joint + Quat::from_rotation_x(angle) * Vec3::NEG_Y * length;
        self.part(Shape::Ball, joint, angle, [width, depth, depth], colour);
        self.part(
            Shape::Cylinder,
            joint.midpoint(end),
            angle,
            [width, length, depth],
            colour,
        );
        end
    }

    fn head(&mut self, neck: Vec3, hair: [f32; 3], mouth: f32) {
        let centre = neck + Vec3::Y * 0.17;
        self.part(
            Shape::Cylinder,
            neck + Vec3::Y * 0.05,
            0.0,
            [0.09, 0.1, 0.09],
            SKIN,
        );
        self.part(Shape::Ball, centre, 0.0, [0.21, 0.25, 0.22], SKIN);
        self.part(
            Shape::Ball,
            centre + Vec3::new(0.0, 0.035, 0.022),
            0.5,
            [0.225, 0.21, 0.235],
            hair,
        );
        self.part(
            Shape::Ball,
            centre + Vec3::new(0.0, -0.015, -0.11),
            0.0,
            [0.032, 0.045, 0.04],
            SKIN,
        );
        self.part(
            Shape::Ball,
            centre + Vec3::new(0.0, -0.06, -0.092),
            0.0,
            [0.05, 0.008 + 0.022 * mouth, 0.016],
            LEATHER,
        );
        for side in [-1.0, 1.0] {
            self.part(
                Shape::Ball,
                centre + Vec3::new(0.042 * side, 0.015, -0.096),
                0.0,
                [0.022, 0.028, 0.016],
                DARK,
            );
        }
    }
}

/// `fallen` runs from 0, upright, to 1, flat on its face.
pub fn add(
    models: &mut Vec<Model>,
    character: &Character,
    subject: &Subject,
    fallen: f32,
    glow: f32,
) {
    let turn = Quat::from_rotation_y(Horizon::default().angles_toward(subject.facing).yaw)
        * Quat::from_rotation_x(-1.5 * fallen);
    let like = Model {
        rotation: turn,
        id: subject.id,
        glow,
        ..Model::new(Shape::Ball, subject.feet, Vec3::ONE, SKIN)
    };
    let (mut figure, coat, gesture) = (
        Figure { models, like },
        character.coat,
        character.intent.gesture,
    );
    let crouch = ((1.8 - character.posture) / 0.9).clamp(0.0, 1.0);
    let pace = (subject.velocity.unwrap_or_default().with_y(0.0).length() / 5.0)
        .min(1.0)
        .sqrt();
    let phase = if subject.grounded == Some(false) {
        1.0
    } else {
        character.stride * 2.4
    };

    let hips = Vec3::new(
        0.0,
        0.94 - 0.66 * crouch - 0.04 * pace * phase.sin().abs(),
        0.22 * crouch,
    );
    let lean = -0.14 * pace - 0.85 * crouch;
    let chest = figure.limb(hips, PI + lean, [0.33, 0.46, 0.22], coat);
    figure.part(
        Shape::Cylinder,
        hips + Vec3::Y * 0.03,
        lean,
        [0.345, 0.06, 0.235],
        LEATHER,
    );
    figure.part(Shape::Ball, chest, lean, [0.42, 0.2, 0.23], coat);
    let talking = if let Gesture::Speak(time) = gesture {
        time
    } else {
        0.0
    };
    figure.head(
        chest + Vec3::Y * 0.08,
        coat.map(|part| 0.12 + 0.22 * (1.0 - part))
            .map(|part| part * 0.8),
        (11.0 * talking).sin().abs(),
    );
    for side in [-1.0f32, 1.0] {
        let swing = side * phase.sin() * pace * (0.75 - 0.5 * crouch);
        let bend = pace * (0.55 + 0.5 * side * phase.cos()) * (1.0 - crouch);
        let knee = figure.limb(
            hips + Vec3::X * 0.085 * side,
            swing + 0.3 * bend + 1.5 * crouch,
            [0.15, 0.45, 0.16],
            DARK,
        );
        let shin = swing - bend - 1.1 * crouch;
        let ankle = figure.limb(knee, shin, [0.125, 0.43, 0.13], DARK);
        figure.part(
            Shape::Ball,
            ankle + Quat::from_rotation_x(shin) * Vec3::NEG_Z * 0.05,
            shin,
            [0.13, 0.12, 0.27],
            LEATHER,
        );

        let (upper, lower) = match gesture {
            Gesture::Reach => (2.8, 2.9),
            Gesture::Strike(phase) if side > 0.0 => (
                1.6 * (1.0 - (2.0 * phase - 1.0).abs()).max(0.0).powi(2),
                1.6,
            ),
            Gesture::Strike(_) => (0.5, 2.2),
            Gesture::Aim if side > 0.0 => (1.3, 1.57),
            Gesture::Speak(time) if side > 0.0 => (
                0.15,
                0.15 + (1.3 + 0.35 * (2.3 * time).sin()) * (3.0 * time).min(1.0),
            ),
            _ => (-swing, 0.15 + pace - swing + crouch),
        };
        let elbow = figure.limb(
            chest + Vec3::X * 0.215 * side,
            upper,
            [0.11, 0.28, 0.115],
            coat,
        );
        let hand = figure.limb(elbow, lower, [0.095, 0.24, 0.1], coat);
        figure.part(Shape::Ball, hand, lower, [0.085, 0.13, 0.095], SKIN);
        if gesture == Gesture::Aim && side > 0.0 {
            figure.limb(hand + Vec3::Y * 0.04, lower, [0.05, 0.24, 0.07], DARK);
        }
    }
}
