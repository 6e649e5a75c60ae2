//! Targeting alone, with the game's own camera.

use camera_core::glam::{Vec2, Vec3};
use camera_core::{EmptyWorld, Lens, Pose, RenderCamera};
use targeting::{Candidate, Situation, Targeting};

fn main() {
    let view = RenderCamera::new(
        Pose::looking_at([0.0, 2.0, 4.0], [0.0, 1.5, 0.0], Vec3::Y),
        Lens::default(),
    );
    let enemies = [
        Candidate::new(7, [-1.0, 1.2, -5.0]),
        Candidate::new(8, [3.0, 1.2, -9.0]),
    ];
    let mut targeting = Targeting::default();
    targeting.activate();

    let mut locked = Vec::new();
    // The nearer enemy is taken first, and a flick to the right moves on to the other.
    for stick in [Vec2::ZERO, Vec2::X] {
        let situation =
            Situation::new(1.0 / 60.0, view, [0.0, 1.5, 0.0], &enemies).with_stick(stick);
        targeting.update(&situation, &EmptyWorld);
        println!("{:?}", targeting.events());
        if let Some(lock) = targeting.lock() {
            locked.push(lock.id);
        }
    }
    assert_eq!(locked, [7, 8]);
}
