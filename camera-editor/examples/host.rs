//! All that a game does to host the editor. It has no window, and counts what an egui painter would be given.

use camera_editor::{Editor, egui};
use camera_kit::{EmptyWorld, Error, Frame, Manager, Subject};

fn main() -> Result<(), Error> {
    let mut cameras = Manager::new(camera_kit::default_rig());
    let mut editor = Editor::new("rig.toml", camera_kit::stock_registry());
    let context = egui::Context::default();
    for _ in 0..3 {
        let subjects = [Subject::new(1, [0.0; 3])];
        let dt = editor.time_step(1.0 / 60.0).unwrap_or(0.0);
        let frame = Frame::new(dt, &subjects);
        cameras.request("follow")?;
        cameras.update(&frame, &EmptyWorld);
        editor.record(&cameras, &frame, &EmptyWorld);

        let mut output = context.run_ui(egui::RawInput::default(), |ui| {
            editor.show(ui, &mut cameras, &|id| format!("collider {id}"));
        });
        let eye = editor.view(&cameras).pose.position;
        let shapes = output.shapes.len();
        println!("draw the game from {eye:.2}, then {shapes} shapes");
        assert!(!output.shapes.is_empty());
        output.textures_delta.clear();
    }
    Ok(())
}
