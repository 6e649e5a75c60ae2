//! All that a game does to host the editor. It has no window, and counts what an egui painter would be given.

use camera_editor::{Editor, egui};
use camera_kit::{EmptyWorld, Error, Frame, Manager, Subject};

fn main() -> Result<(), Error> {
    let mut cameras = Manager::new(camera_kit::default_rig());
    let (mut editor, context) = (
        Editor::new("rig.toml", camera_kit::stock_registry()),
        egui::Context::default(),
    );
    for _ in 0..3 {
        let subjects = [Subject::new(1, [0.0; 3])];
        let frame = Frame::new(editor.time_step(1.0 / 60.0).unwrap_or(0.0), &subjects);
        cameras.request("follow")?;
        cameras.update(&frame, &EmptyWorld);
        editor.record(&cameras, &frame, &EmptyWorld);

        let mut output = context.run_ui(egui::RawInput::default(), |ui| {
            editor.show(ui, &mut cameras, &|id| format!("collider {id}"));
        });
        println!(
            "draw the game from {:.2}, then {} shapes",
            editor.view(&cameras).pose.position,
            output.shapes.len()
        );
        assert!(!output.shapes.is_empty());
        output.textures_delta.clear();
    }
    Ok(())
}
