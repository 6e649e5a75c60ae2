//! What a directed frame costs, in rapier shape casts in the same room.

#[path = "../tests/kit/director/scenes.rs"]
mod scenes;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/kit/support/stage.rs"]
mod support;

use std::hint::black_box;
use std::time::Instant;

use camera_kit::director::{Director, Screenplay};
use camera_kit::glam::Vec3;
use camera_kit::{Error, Frame, Horizon, Manager};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, Pose};

fn main() -> Result<(), Error> {
    let (mut frames, mut casting) = (Vec::new(), 0.0);
    for seed in 0..150 {
        let ((stage, moments), mut cameras) =
            (scenes::scene(seed), Manager::new(camera_kit::default_rig()));
        let (mut director, world) = (
            Director::new(Screenplay::default(), &cameras)?,
            stage.world(),
        );
        for moment in &moments {
            let (start, frame) = (Instant::now(), Frame::new(moment.dt, &moment.actors));
            moment.cue.map(|cue| director.cue(cue)).transpose()?;
            director
                .direct(&frame, &world, &cameras)
                .map(|request| cameras.request(request))
                .transpose()?;
            black_box(cameras.update(&frame, &world));
            frames.push(start.elapsed().as_secs_f64());
        }
        // A spring arm's cast for each of those frames: a 0.2 m ball, 4 m back and a little up from the head.
        let (start, queries) = (Instant::now(), stage.queries());
        for (i, moment) in moments.iter().enumerate() {
            let head =
                Pose::from_translation(moment.actors[moment.subject].head_or_default(Vec3::Y));
            let back = (Horizon::default().heading(0.02 * i as f32) + Vec3::Y * 0.25).normalize();
            black_box(queries.cast_shape(
                &head,
                back,
                &Ball::new(0.2),
                ShapeCastOptions::with_max_time_of_impact(4.0),
            ));
        }
        casting += start.elapsed().as_secs_f64();
    }
    frames.sort_by(f64::total_cmp);
    let (cast, mean) = (
        casting / frames.len() as f64,
        frames.iter().sum::<f64>() / frames.len() as f64,
    );
    println!("directed_frame_microseconds {:.1}", 1e6 * mean);
    println!(
        "directed_p99_vs_cast_shape {:.1}",
        frames[frames.len() * 99 / 100] / cast
    );
    println!("directed_frame_vs_cast_shape {:.1}", mean / cast);
    Ok(())
}
