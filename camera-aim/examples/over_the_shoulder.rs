//! The `aim` camera with no manager: the game calls it directly.

use camera_core::{
    Angles, Context, DebugShapes, EmptyWorld, Error, Frame, Probe, Registry, Subject,
};

fn main() -> Result<(), Error> {
    let mut registry = Registry::default();
    camera_aim::register(&mut registry)?;
    let (mut camera, mut settings) = (
        registry.get("aim")?.create(),
        registry.get("aim")?.settings().clone(),
    );
    settings.set("left_shoulder", true)?;

    let (subjects, mut debug) = ([Subject::new(1, [0.0; 3])], DebugShapes::default());
    let frame = Frame::new(1.0 / 60.0, &subjects);
    let mut cx = Context::new(
        &frame,
        subjects[0],
        &settings,
        Probe::new(&EmptyWorld, &[1]),
        &mut debug,
    );
    camera.activate(&cx, None);
    cx.steering.turn = Angles::from_degrees(0.0, 10.0);
    let shot = camera.update(&mut cx);
    println!(
        "the eye is at {:.2}, looking along {:.2}",
        shot.pose.position,
        shot.pose.forward()
    );
    assert!(shot.pose.position.x < 0.0 && shot.pose.forward().y > 0.0);
    Ok(())
}
