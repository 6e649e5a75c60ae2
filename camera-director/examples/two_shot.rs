//! The solver alone: a view that puts two heads at given places on the screen.

use camera_core::glam::{Vec2, Vec3};
use camera_core::{EmptyWorld, Lens, Probe, Subject};
use camera_director::{Constraints, Staging};

fn main() {
    let (speaker, listener) = (
        Subject::new(1, [0.0, 0.0, 0.0]),
        Subject::new(2, [0.0, 0.0, -2.0]),
    );
    let mut staging = Staging::new(speaker, Lens::default());
    staging.target = Some(listener);
    let mut wanted = Constraints::default();
    (wanted.position, wanted.target_x) = (Some(Vec2::new(0.33, 0.33)), Some(-0.33));
    wanted.line_angle = Some(60f32.to_radians());

    let view = staging.solve(&wanted, &Probe::new(&EmptyWorld, &[])).view;
    let [a, b] = [speaker, listener].map(|actor| {
        view.world_to_screen(actor.head_or_default(Vec3::Y))
            .unwrap_or_default()
    });
    println!(
        "from {:.2}, the heads are at {a:.2} and {b:.2}",
        view.pose.position
    );
    assert!((a.x - 0.33).abs() < 0.01 && (b.x + 0.33).abs() < 0.01);
}
