//! What is timed: our manager, and what a game might use in its place.

use std::hint::black_box;

use camera_kit::glam::Vec3;
use camera_kit::{Manager, RenderCamera, Rig, Sweep, World};
use dolly::prelude::{Arm, CameraRig, Position, Smooth, YawPitch};
use rapier3d::prelude::QueryPipeline;

use crate::course::FrameInput;
use crate::race::{ROUNDS, Runner};
use crate::sweeps::{Call, through_rapier, through_world};

// These lengths are in metres.
const PIVOT_HEIGHT: f32 = 1.55;
const ARM_LENGTH: f32 = 4.0;
const ARM_RADIUS: f32 = 0.2;
/// The damping time of the spring arm's return to full length, in seconds.
const ARM_RECOVERY_SECONDS: f32 = 0.4;
/// Degrees a second at full stick.
const TURN_RATE: f32 = 180.0;
/// Room for the hits of the largest batch of sweeps.
const MAX_BATCH: usize = 64;

/// A manager for each of `players`, each a different way along the inputs.
pub fn managers<'a>(
    rig: &Rig,
    players: usize,
    inputs: &'a [FrameInput],
    world: &'a dyn World,
) -> Runner<'a> {
    // Each round's managers are made beforehand, so that making them isn't timed. The last set is
    // the one in use, and there is a spare for the first round to discard.
    let mut sets = vec![vec![Manager::new(rig.clone()); players]; ROUNDS + 1];
    Box::new(move |frames| {
        if frames.start == 0 {
            // Freeing the old set is no part of a frame either.
            std::mem::forget(sets.pop());
        }
        let managers = sets.last_mut().expect("there is a set for each round");
        for frame in frames {
            for (player, cameras) in managers.iter_mut().enumerate() {
                let head_start = player * inputs.len() / players;
                let input = &inputs[(frame + head_start) % inputs.len()];
                black_box(input.play(cameras, world));
            }
        }
    })
}

/// One sphere cast a frame, back from the head along the direction that our camera had.
pub fn spring_arm<'a>(
    inputs: &'a [FrameInput],
    views: &'a [RenderCamera],
    queries: QueryPipeline<'a>,
) -> Runner<'a> {
    let mut length = ARM_LENGTH;
    Box::new(move |frames| {
        for (input, view) in inputs[frames.clone()].iter().zip(&views[frames]) {
            let arm = Sweep::new(pivot(input), -view.pose.forward(), ARM_LENGTH, ARM_RADIUS);
            let recovered = length + (ARM_LENGTH - length) * input.dt / ARM_RECOVERY_SECONDS;
            length = through_rapier(&queries, &arm).min(recovered);
            black_box(arm.at(length));
        }
    })
}

/// The `dolly` crate: a damped pivot, angles from the stick, and an arm.
pub fn dolly(inputs: &[FrameInput]) -> Runner<'_> {
    let mut rig: CameraRig = CameraRig::builder()
        .with(Position::new([0.0; 3]))
        .with(Smooth::new_position(0.5))
        .with(YawPitch::new())
        .with(Arm::new([0.0, 0.0, ARM_LENGTH]))
        .build();
    Box::new(move |frames| {
        for input in &inputs[frames] {
            let turn = input.stick * TURN_RATE * input.dt;
            rig.driver_mut::<Position>().position = pivot(input).to_array().into();
            rig.driver_mut::<YawPitch>()
                .rotate_yaw_pitch(-turn.x, turn.y);
            black_box(rig.update(input.dt));
        }
    })
}

/// Each frame's recorded calls, made through our `World`.
pub fn our_sweeps<'a>(calls: &'a [Vec<Call>], world: &'a dyn World) -> Runner<'a> {
    let mut hits = [None; MAX_BATCH];
    Box::new(move |frames| {
        for call in calls[frames].iter().flatten() {
            through_world(world, call, &mut hits);
        }
    })
}

/// The same sweeps, made one at a time with rapier's own shape cast.
pub fn rapier_sweeps<'a>(calls: &'a [Vec<Call>], queries: QueryPipeline<'a>) -> Runner<'a> {
    Box::new(move |frames| {
        for call in calls[frames].iter().flatten() {
            for sweep in call {
                through_rapier(&queries, sweep);
            }
        }
    })
}

fn pivot(input: &FrameInput) -> Vec3 {
    input.subject.feet + Vec3::Y * PIVOT_HEIGHT
}
