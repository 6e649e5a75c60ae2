//! The selected sequence: the shot that is selected in its timeline, and how it ends.

use camera_kit::{Name, Request, Resume, Rig, Sequence, Setting, Unit, Value};
use egui::{Button, Ui};

use super::browser::USUAL_SHOT_TIME;
use super::choices::{entries, whole_name};
use super::scrolled;
use crate::desk::Desk;
use crate::edits::Kind;
use crate::style::heading;
use crate::widgets::{
    Picker, edit_optional_blend, labelled, rounded_to, seconds_row, value_row, word_menu,
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, name: &str) {
    let Ok(sequence) = desk.rig().sequence(name).cloned() else {
        return;
    };
    let is_from_level = Kind::Sequence.is_from_level(desk.rig(), name);
    if is_from_level {
        ui.weak("It comes with the level. Change it there, or duplicate it.");
    }
    let mut edited = sequence.clone();
    let mut shot = desk.work.selection.shot.min(sequence.shots.len() - 1);
    scrolled(ui, |ui| {
        if is_from_level {
            ui.disable();
        }
        let rig = desk.rig();
        if let Some(camera) =
            Picker::new("Add shot").show(ui, "add shot", || entries(rig, Kind::Camera))
        {
            shot += 1;
            edited
                .shots
                .insert(shot, (Request::new(&camera), USUAL_SHOT_TIME));
        }
        heading(ui, &format!("Shot {} of {}", shot + 1, edited.shots.len()));
        ui.push_id((name, shot), |ui| {
            edit_shot(ui, rig, &mut edited.shots[shot]);
        });
        ui.horizontal(|ui| reorder_or_remove(ui, &mut edited, &mut shot));

        heading(ui, "Back to the game");
        edit_optional_blend(ui, "blend_out", &mut edited.blend_out, "by the rules");
        edit_resume(ui, desk, &mut edited.resume);
    });
    desk.work.selection.shot = shot;
    if edited != sequence {
        desk.put_sequence(name, edited);
    }
}

fn edit_shot(ui: &mut Ui, rig: &Rig, (request, seconds): &mut (Request, f32)) {
    let picked = labelled(ui, "camera", "The camera that films it.", |ui| {
        let name = whole_name(rig, request.camera);
        Picker::new(&name).show(ui, "camera", || entries(rig, Kind::Camera))
    });
    if let Some(camera) = picked {
        request.camera = Name::new(&camera);
    }
    seconds_row(
        ui,
        "lasts",
        "From its start to that of the next shot. In a file it is `time`.",
        seconds,
    );
    edit_optional_blend(ui, "blend", &mut request.blend, "a cut");
}

fn reorder_or_remove(ui: &mut Ui, sequence: &mut Sequence, shot: &mut usize) {
    let last = sequence.shots.len() - 1;
    if ui.add_enabled(*shot > 0, Button::new("Earlier")).clicked() {
        sequence.shots.swap(*shot, *shot - 1);
        *shot -= 1;
    }
    if ui.add_enabled(*shot < last, Button::new("Later")).clicked() {
        sequence.shots.swap(*shot, *shot + 1);
        *shot += 1;
    }
    let remove = ui.add_enabled(last > 0, Button::new("Remove shot"));
    if remove
        .on_disabled_hover_text("A sequence needs a shot.")
        .clicked()
    {
        sequence.shots.remove(*shot);
        *shot = shot.saturating_sub(1);
    }
}

fn edit_resume(ui: &mut Ui, desk: &Desk, resume: &mut Resume) {
    /// Degrees.
    const STEP: f32 = 0.01;

    let angles = match *resume {
        Resume::Preferred(angles) => angles,
        _ => desk.cameras.angles(),
    };
    let degrees = [angles.yaw, angles.pitch].map(|radians| rounded_to(radians.to_degrees(), STEP));
    let preferred =
        |[yaw, pitch]: [f32; 2]| Resume::Preferred(camera_kit::Angles::from_degrees(yaw, pitch));
    let at_angles = if matches!(resume, Resume::Preferred(_)) {
        *resume
    } else {
        preferred(degrees)
    };
    let choices = [
        ("last_shot", Resume::LastShot),
        ("before", Resume::Before),
        ("at angles", at_angles),
    ];
    let doc = "Where the player's camera looks afterwards: as the last shot did, as it did before, or as given.";
    labelled(ui, "resume", doc, |ui| word_menu(ui, resume, &choices, ""));

    let setting = Setting::new(
        "angles",
        "Those of the player's camera afterwards.",
        [0.0, 0.0],
    )
    .with_range(Unit::Degrees, -360.0..=360.0)
    .with_axes(&["yaw", "pitch"]);
    if matches!(resume, Resume::Preferred(_))
        && let Some(Value::Pair(edited)) = value_row(ui, &setting, &degrees.into())
    {
        *resume = preferred(edited.to_array().map(|degrees| rounded_to(degrees, STEP)));
    }
}
