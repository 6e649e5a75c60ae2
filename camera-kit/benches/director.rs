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

use scenes::Scene;

const SCENES: u64 = 150;

fn main() -> Result<(), Error> {
    let mut frame_seconds = Vec::new();
    let mut total_cast_seconds = 0.0;
    for seed in 0..SCENES {
        let scene = scenes::scene(seed);
        frame_seconds.extend(time_directed_frames(&scene)?);
        total_cast_seconds += time_casts(&scene);
    }

    frame_seconds.sort_by(f64::total_cmp);
    let frames = frame_seconds.len();
    let mean_cast = total_cast_seconds / frames as f64;
    let mean_frame = frame_seconds.iter().sum::<f64>() / frames as f64;
    let p99_frame = frame_seconds[frames * 99 / 100];
    println!("directed_frame_microseconds {:.1}", 1e6 * mean_frame);
    println!("directed_p99_vs_cast_shape {:.1}", p99_frame / mean_cast);
    println!("directed_frame_vs_cast_shape {:.1}", mean_frame / mean_cast);
    Ok(())
}

/// The seconds that the director and the manager together take for each frame of a scene.
fn time_directed_frames(scene: &Scene) -> Result<Vec<f64>, Error> {
    let mut cameras = Manager::new(camera_kit::default_rig());
    let mut director = Director::new(Screenplay::default(), &cameras)?;
    let world = scene.stage.world();

    let mut seconds = Vec::with_capacity(scene.moments.len());
    for moment in &scene.moments {
        let start = Instant::now();
        let frame = Frame::new(moment.dt, &moment.actors);
        if let Some(cue) = moment.cue {
            director.cue(cue)?;
        }
        if let Some(request) = director.direct(&frame, &world, &cameras) {
            cameras.request(request)?;
        }
        black_box(cameras.update(&frame, &world));
        seconds.push(start.elapsed().as_secs_f64());
    }
    Ok(seconds)
}

/// The seconds that a spring arm's casts take in all, at one for each frame of a scene. Each is a
/// 0.2 m ball, cast 4 m back and a little up from the subject's head.
fn time_casts(scene: &Scene) -> f64 {
    let start = Instant::now();
    let queries = scene.stage.queries();
    for (frame, moment) in scene.moments.iter().enumerate() {
        let head = Pose::from_translation(moment.head(moment.subject));
        let heading = Horizon::default().heading(0.02 * frame as f32);
        let back = (heading + Vec3::Y * 0.25).normalize();
        let options = ShapeCastOptions::with_max_time_of_impact(4.0);
        black_box(queries.cast_shape(&head, back, &Ball::new(0.2), options));
    }
    start.elapsed().as_secs_f64()
}
