//! A view that trails a runner, from a spring and a lens alone. It ends up in the same place at any frame rate.

use camera_core::glam::Vec3;
use camera_core::{Lens, Pose, RenderCamera, Spring};

fn after_two_seconds(frames_a_second: u16) -> RenderCamera {
    let dt = 1.0 / f32::from(frames_a_second);
    let mut runner = Vec3::Y;
    let mut trailing = Spring::new(runner);
    for _ in 0..2 * frames_a_second {
        runner.x += 6.0 * dt;
        trailing.follow(runner, 0.2, dt);
    }
    let eye = trailing.value + Vec3::new(0.0, 1.0, 4.0);
    RenderCamera::new(
        Pose::looking_at(eye, runner, Vec3::Y),
        Lens::physical(35.0, 24.0),
    )
}

fn main() {
    let slow = after_two_seconds(30).pose.position;
    let fast = after_two_seconds(240).pose.position;
    println!("the eye is at {slow:.3} at 30 Hz, and at {fast:.3} at 240 Hz");
    assert!(slow.distance(fast) < 0.001);
}
