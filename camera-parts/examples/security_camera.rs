//! A camera from three parts, run with no manager: it stays in a corner, and keeps the subject on
//! a third of the screen.

use camera_core::{
    CameraType, Context, DebugShapes, EmptyWorld, Error, Frame, Probe, RenderCamera, Subject,
};

fn main() -> Result<(), Error> {
    let parts = [
        camera_parts::subject(),
        camera_parts::placed(),
        camera_parts::composer(),
    ];
    let security = CameraType::list_of(parts)?;
    let mut settings = security.settings().clone();
    settings.set("position", [4.0, 3.0, -6.0])?;
    settings.set("screen_position", [0.33, 0.0])?;

    let subjects = [Subject::new(1, [0.0, 0.0, 0.0])];
    let frame = Frame::new(0.0, &subjects);
    let mut shapes = DebugShapes::default();
    let probe = Probe::new(&EmptyWorld, &[]);
    let mut cx = Context::new(&frame, subjects[0], &settings, probe, &mut shapes);

    let mut camera = security.create();
    camera.activate(&cx, None);
    let shot = camera.update(&mut cx);
    let view = RenderCamera::new(shot.pose, shot.lens);
    println!(
        "the subject is at {:?}",
        view.world_to_screen([0.0, 1.55, 0.0])
    );
    Ok(())
}
