//! The strip over the picture: which handles to use, what to draw, and what to show.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{DragValue, Label, PopupCloseBehavior, RichText, Ui};

use crate::desk::Desk;
use crate::drawing::{Drawing, Figure};
use crate::gizmos::{Gizmos, RAIL_PARTS, Tool};
use crate::style::SELECTED;

pub(crate) fn tools(ui: &mut Ui, desk: &mut Desk, gizmos: &mut Gizmos) {
    if let Some(drawing) = &mut desk.work.drawing {
        if is_finished(ui, drawing) {
            desk.work.drawing = None;
        }
        return;
    }
    for (name, tool) in [
        ("Move", Tool::Move),
        ("Turn", Tool::Turn),
        ("Size", Tool::Size),
    ] {
        ui.selectable_value(&mut gizmos.tool, tool, name)
            .on_hover_text("The handles on the selected camera, rail or zone");
    }
    ui.separator();

    ui.weak("Draw");
    let mut figures = vec![
        (
            "Box",
            "A zone, from one corner on the ground to the opposite",
            Figure::Box,
        ),
        (
            "Sphere",
            "A zone, from its centre to its edge",
            Figure::Sphere,
        ),
    ];
    if RAIL_PARTS
        .iter()
        .all(|part| desk.registry.part(part).is_ok())
    {
        figures.push((
            "Rail",
            "A new camera that rides a rail, and watches the player",
            Figure::Rail,
        ));
    }
    for (name, doc, figure) in figures {
        if ui.button(name).on_hover_text(doc).clicked() {
            desk.work.drawing = Some(Drawing::new(figure));
            desk.work.audition = None;
        }
    }
    ui.separator();

    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Show")
        .config(stays_open)
        .ui(ui, |ui| gizmos.switches(ui));
}

/// Says what to do, in place of the tools.
fn is_finished(ui: &mut Ui, drawing: &mut Drawing) -> bool {
    let (button, advice) = match drawing.figure {
        Figure::Box => (
            "Cancel",
            "Drag on the ground, from one corner to the opposite.",
        ),
        Figure::Sphere => ("Cancel", "Drag on the ground, from the centre to the edge."),
        _ => ("Done", "Click on the ground under each point."),
    };
    let is_finished = ui.button(button).clicked();
    if !drawing.is_of_zone() {
        let lift = DragValue::new(&mut drawing.lift)
            .speed(0.02)
            .range(-100.0..=100.0);
        ui.add(lift.prefix("height ").suffix(" m"));
    }
    ui.add(Label::new(RichText::new(advice).color(SELECTED)).truncate());
    is_finished
}
