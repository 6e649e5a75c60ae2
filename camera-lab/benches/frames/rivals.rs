//! What is timed: our manager, and what a game might use in its place.

use std::hint::black_box;

use camera_kit::glam::Vec3;
use camera_kit::{Manager, RenderCamera, Rig, Sweep, World};
use dolly::prelude::{Arm, CameraRig, Position, Smooth, YawPitch};
use rapier3d::prelude::QueryPipeline;

use crate::course::Moment;
use crate::race::Runner;
use crate::sweeps::through_rapier;

/// A manager for each of `players`, each a different way along the moments.
pub fn managers<'a>(
    rig: &Rig,
    players: usize,
    moments: &'a [Moment],
    world: &'a dyn World,
) -> Runner<'a> {
    let mut rounds = vec![vec![Manager::new(rig.clone()); players]; crate::race::ROUNDS + 1];
    Box::new(move |frames| {
        let finished = rounds.pop_if(|_| frames.start == 0);
        // Freeing it is no part of a frame.
        std::mem::forget(finished);
        for frame in frames {
            for (player, cameras) in rounds.last_mut().into_iter().flatten().enumerate() {
                black_box(
                    moments[(frame + player * moments.len() / players) % moments.len()]
                        .play(cameras, world),
                );
            }
        }
    })
}

/// One cast of a 0.2 m ball, 4 m back from the head along the direction that our camera had.
pub fn spring_arm<'a>(
    moments: &'a [Moment],
    views: &'a [RenderCamera],
    queries: QueryPipeline<'a>,
) -> Runner<'a> {
    let mut length = 4.0f32;
    Box::new(move |frames| {
        for (moment, view) in moments[frames.clone()].iter().zip(&views[frames]) {
            let arm = Sweep::new(
                moment.subject[0].feet + Vec3::Y * 1.55,
                -view.pose.forward(),
                4.0,
                0.2,
            );
            length = through_rapier(&queries, &arm).min(length + (4.0 - length) * moment.dt / 0.4);
            black_box(arm.at(length));
        }
    })
}

/// A smoothed point to turn about, angles from the stick, and an arm.
pub fn dolly(moments: &[Moment]) -> Runner<'_> {
    let chain = CameraRig::builder()
        .with(Position::new([0.0; 3]))
        .with(Smooth::new_position(0.5));
    let mut rig: CameraRig = chain
        .with(YawPitch::new())
        .with(Arm::new([0.0, 0.0, 4.0]))
        .build();
    Box::new(move |frames| {
        for moment in &moments[frames] {
            let turn = moment.stick * 180.0 * moment.dt;
            rig.driver_mut::<Position>().position =
                (moment.subject[0].feet + Vec3::Y * 1.55).to_array().into();
            rig.driver_mut::<YawPitch>()
                .rotate_yaw_pitch(-turn.x, turn.y);
            black_box(rig.update(moment.dt));
        }
    })
}
