//! A jointed character. Lengths are in metres. Angles are in radians, and swing a limb forward from
//! hanging straight down.

use std::f32::consts::PI;

use camera_kit::Subject;
use camera_kit::glam::{Quat, Vec3};

use super::model::Shape::{Ball, Cylinder};
use super::model::{Model, Shape};
use crate::game::character::{
    CROUCHING_HEIGHT, Character, Gesture, RUN_SPEED, STANDING_HEIGHT, yaw_toward,
};
use crate::palette::Colour;

const SKIN: Colour = [0.92, 0.74, 0.60];
const DARK: Colour = [0.19, 0.21, 0.28];
const LEATHER: Colour = [0.33, 0.22, 0.15];

// The sign of X on each side.
const LEFT: f32 = -1.0;
const RIGHT: f32 = 1.0;

/// Radians of the run cycle for each metre walked.
const STRIDE_RATE: f32 = 2.4;
/// The point in that cycle that is held in the air, with the legs apart.
const AIRBORNE_PHASE: f32 = 1.0;
/// Radians that a fallen character has tipped forward by.
const FALLEN_PITCH: f32 = 1.5;
/// Radians a second of the mouth's cycle.
const TALK_RATE: f32 = 11.0;

/// `fallen` runs from 0, upright, to 1, flat on its face.
pub fn add(
    models: &mut Vec<Model>,
    character: &Character,
    subject: &Subject,
    fallen: f32,
    glow: f32,
) {
    let turn = Quat::from_rotation_y(yaw_toward(subject.facing));
    let tip = Quat::from_rotation_x(-FALLEN_PITCH * fallen);
    let mut figure = Figure {
        models,
        id: subject.id,
        feet: subject.feet,
        rotation: turn * tip,
        glow,
        coat: character.coat,
        motion: Motion::of(character, subject),
    };
    let hips = figure.motion.hips();
    let chest = figure.torso(hips);
    figure.head(chest + Vec3::Y * 0.08);
    for side in [LEFT, RIGHT] {
        figure.leg(hips, side);
        figure.arm(chest, side);
    }
}

/// What the joints' angles are worked out from.
#[derive(Clone, Copy)]
struct Motion {
    /// The weight of the crouched pose.
    crouch: f32,
    /// The weight of the run cycle.
    run: f32,
    /// Radians through the run cycle.
    phase: f32,
    gesture: Gesture,
}

struct ArmAngles {
    upper: f32,
    lower: f32,
}

impl Motion {
    fn of(character: &Character, subject: &Subject) -> Self {
        let lowered = STANDING_HEIGHT - character.drawn_height;
        let speed = subject.velocity.unwrap_or_default().with_y(0.0).length();
        let phase = if subject.grounded == Some(false) {
            AIRBORNE_PHASE
        } else {
            character.distance_walked * STRIDE_RATE
        };
        Self {
            crouch: (lowered / (STANDING_HEIGHT - CROUCHING_HEIGHT)).clamp(0.0, 1.0),
            run: (speed / RUN_SPEED).min(1.0).sqrt(),
            phase,
            gesture: character.intent.gesture,
        }
    }

    fn hips(self) -> Vec3 {
        let bob = 0.04 * self.run * self.phase.sin().abs();
        Vec3::new(0.0, 0.94 - 0.66 * self.crouch - bob, 0.22 * self.crouch)
    }

    fn leg_swing(self, side: f32) -> f32 {
        side * self.phase.sin() * self.run * (0.75 - 0.5 * self.crouch)
    }

    fn knee_bend(self, side: f32) -> f32 {
        self.run * (0.55 + 0.5 * side * self.phase.cos()) * (1.0 - self.crouch)
    }

    /// As a fraction of wide open.
    fn mouth_opening(self) -> f32 {
        match self.gesture {
            Gesture::Speak(time) => (TALK_RATE * time).sin().abs(),
            _ => 0.0,
        }
    }

    fn arm_angles(self, side: f32) -> ArmAngles {
        let angles = |upper, lower| ArmAngles { upper, lower };
        match self.gesture {
            Gesture::Reach => angles(2.8, 2.9),
            Gesture::Strike(phase) if side == RIGHT => {
                // The arm is furthest out halfway through.
                let extension = (1.0 - (2.0 * phase - 1.0).abs()).max(0.0);
                angles(1.6 * extension.powi(2), 1.6)
            }
            // The other arm guards.
            Gesture::Strike(_) => angles(0.5, 2.2),
            Gesture::Aim if side == RIGHT => angles(1.3, 1.57),
            Gesture::Speak(time) if side == RIGHT => {
                let wave = 1.3 + 0.35 * (2.3 * time).sin();
                let raised = (3.0 * time).min(1.0);
                angles(0.15, 0.15 + wave * raised)
            }
            _ => {
                let swing = self.leg_swing(side);
                angles(-swing, 0.15 + self.run - swing + self.crouch)
            }
        }
    }
}

/// Adds parts in the character's own space, where -Z is ahead.
struct Figure<'a> {
    models: &'a mut Vec<Model>,
    id: u64,
    feet: Vec3,
    rotation: Quat,
    glow: f32,
    coat: Colour,
    motion: Motion,
}

impl Figure<'_> {
    fn part(&mut self, shape: Shape, centre: Vec3, tilt: f32, size: [f32; 3], colour: Colour) {
        let position = self.feet + self.rotation * centre;
        self.models.push(Model {
            id: self.id,
            rotation: self.rotation * Quat::from_rotation_x(tilt),
            glow: self.glow,
            ..Model::new(shape, position, size.into(), colour)
        });
    }

    /// Hangs a limb from a ball joint, swung forward by `angle`, and returns its far end.
    fn limb(&mut self, joint: Vec3, angle: f32, size: [f32; 3], colour: Colour) -> Vec3 {
        let [width, length, depth] = size;
        let end = joint + Quat::from_rotation_x(angle) * Vec3::NEG_Y * length;
        self.part(Ball, joint, angle, [width, depth, depth], colour);
        self.part(Cylinder, joint.midpoint(end), angle, size, colour);
        end
    }

    /// Returns where the chest is.
    fn torso(&mut self, hips: Vec3) -> Vec3 {
        let lean = -0.14 * self.motion.run - 0.85 * self.motion.crouch;
        let chest = self.limb(hips, PI + lean, [0.33, 0.46, 0.22], self.coat);
        let belt = hips + Vec3::Y * 0.03;
        self.part(Cylinder, belt, lean, [0.345, 0.06, 0.235], LEATHER);
        self.part(Ball, chest, lean, [0.42, 0.2, 0.23], self.coat);
        chest
    }

    fn head(&mut self, collar: Vec3) {
        let neck = collar + Vec3::Y * 0.05;
        self.part(Cylinder, neck, 0.0, [0.09, 0.1, 0.09], SKIN);
        let skull = collar + Vec3::Y * 0.17;
        self.part(Ball, skull, 0.0, [0.21, 0.25, 0.22], SKIN);

        // A dark complement of the coat, so that each character's differs.
        let hair_colour = self
            .coat
            .map(|channel| (0.12 + 0.22 * (1.0 - channel)) * 0.8);
        let hair = skull + Vec3::new(0.0, 0.035, 0.022);
        self.part(Ball, hair, 0.5, [0.225, 0.21, 0.235], hair_colour);

        let nose = skull + Vec3::new(0.0, -0.015, -0.11);
        self.part(Ball, nose, 0.0, [0.032, 0.045, 0.04], SKIN);
        let mouth = skull + Vec3::new(0.0, -0.06, -0.092);
        let mouth_height = 0.008 + 0.022 * self.motion.mouth_opening();
        self.part(Ball, mouth, 0.0, [0.05, mouth_height, 0.016], LEATHER);
        for side in [LEFT, RIGHT] {
            let eye = skull + Vec3::new(0.042 * side, 0.015, -0.096);
            self.part(Ball, eye, 0.0, [0.022, 0.028, 0.016], DARK);
        }
    }

    fn leg(&mut self, hips: Vec3, side: f32) {
        let swing = self.motion.leg_swing(side);
        let bend = self.motion.knee_bend(side);
        let thigh_angle = swing + 0.3 * bend + 1.5 * self.motion.crouch;
        let shin_angle = swing - bend - 1.1 * self.motion.crouch;

        let hip = hips + Vec3::X * 0.085 * side;
        let knee = self.limb(hip, thigh_angle, [0.15, 0.45, 0.16], DARK);
        let ankle = self.limb(knee, shin_angle, [0.125, 0.43, 0.13], DARK);
        let boot = ankle + Quat::from_rotation_x(shin_angle) * Vec3::NEG_Z * 0.05;
        self.part(Ball, boot, shin_angle, [0.13, 0.12, 0.27], LEATHER);
    }

    fn arm(&mut self, chest: Vec3, side: f32) {
        let ArmAngles { upper, lower } = self.motion.arm_angles(side);
        let shoulder = chest + Vec3::X * 0.215 * side;
        let elbow = self.limb(shoulder, upper, [0.11, 0.28, 0.115], self.coat);
        let hand = self.limb(elbow, lower, [0.095, 0.24, 0.1], self.coat);
        self.part(Ball, hand, lower, [0.085, 0.13, 0.095], SKIN);
        if self.motion.gesture == Gesture::Aim && side == RIGHT {
            let gadget = hand + Vec3::Y * 0.04;
            self.limb(gadget, lower, [0.05, 0.24, 0.07], DARK);
        }
    }
}
