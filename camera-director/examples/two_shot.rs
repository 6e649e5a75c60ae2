//! The solver alone: a view that puts two heads at given places on the screen.

use camera_core::glam::{Vec2, Vec3};
use camera_core::{EmptyWorld, Lens, Probe, Subject};
use camera_director::{Constraints, Staging};

/// The screen runs from -1 to 1, so this is where the rule of thirds puts a head.
const THIRD: f32 = 0.33;

fn main() {
    let speaker = Subject::new(1, [0.0, 0.0, 0.0]);
    let listener = Subject::new(2, [0.0, 0.0, -2.0]);
    let mut staging = Staging::new(speaker, Lens::default());
    staging.target = Some(listener);

    let mut wanted = Constraints::default();
    wanted.position = Some(Vec2::new(THIRD, THIRD));
    wanted.target_x = Some(-THIRD);
    wanted.line_angle = Some(60f32.to_radians());

    let view = staging.solve(&wanted, &Probe::new(&EmptyWorld, &[])).view;

    let head_on_screen = |actor: Subject| {
        let head = actor.head_or_default(Vec3::Y);
        view.world_to_screen(head).unwrap_or_default()
    };
    let speaker_at = head_on_screen(speaker);
    let listener_at = head_on_screen(listener);
    let eye = view.pose.position;
    println!("from {eye:.2}, the heads are at {speaker_at:.2} and {listener_at:.2}");
    assert!((speaker_at.x - THIRD).abs() < 0.01);
    assert!((listener_at.x + THIRD).abs() < 0.01);
}
