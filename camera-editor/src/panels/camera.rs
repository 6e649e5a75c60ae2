//! The selected camera: its parts, and every setting under the part that it belongs to.

use camera_kit::parts::{PartType, Stage};
use camera_kit::{Manager, RigCamera, Setting, Value};
use egui::collapsing_header::CollapsingState;
use egui::{Align, Button, Label, Layout, RichText, Sense, TextEdit, Ui};

use super::driven::is_running;
use super::scrolled;
use super::sections::{Section, sections};
use super::setting_row::SettingRow;
use crate::desk::Desk;
use crate::edits::{Kind, plans};
use crate::placement;
use crate::preview::Preview;
use crate::widgets::{Entry, Picker};

/// Points beside the search, for the list of parts to add.
const ADD_PART_WIDTH: f32 = 96.0;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, name: &str, preview: &mut Preview) {
    let Ok(camera) = desk.rig().camera(name).cloned() else {
        return;
    };
    ui.horizontal(|ui| view_buttons(ui, desk, &camera, &mut preview.enabled));
    let search = ui.horizontal(|ui| {
        let search = search_field(ui);
        add_part_menu(ui, desk, &camera);
        search
    });

    let previewing = preview.picture().map(|(cameras, _)| cameras);
    let panel = CameraPanel {
        camera: &camera,
        previewing: previewing.filter(|_| !is_running(desk.cameras, name)),
        search: search.inner.to_lowercase(),
    };
    scrolled(ui, |ui| {
        let camera_type = camera.camera_type();
        if panel.search.is_empty() {
            if !camera_type.is_list() {
                ui.weak(camera_type.doc());
            }
            panel.section(ui, desk, &Section::of_common(camera_type), true);
        }
        for section in sections(camera_type) {
            panel.section(ui, desk, &section, false);
        }
    });
}

fn view_buttons(ui: &mut Ui, desk: &mut Desk, camera: &RigCamera, is_previewed: &mut bool) {
    let look = ui.toggle_value(&mut desk.work.is_looking_through, "Look through");
    if look
        .on_hover_text("Has the game film with the selected camera")
        .changed()
    {
        desk.work.selection.choose(Kind::Camera, camera.name());
    }
    ui.toggle_value(is_previewed, "Preview")
        .on_hover_text("Shows the selected camera in a corner of the picture");

    let has_place = placement::has_position(camera.settings());
    let align = ui
        .add_enabled(has_place, Button::new("Align to view"))
        .on_hover_text("Gives it the position and the angles of the view")
        .on_disabled_hover_text("It has no `position`: its body decides where it is");
    if align.clicked() {
        let values = desk.placing(camera.settings(), desk.view);
        desk.set(camera.name(), values);
    }
}

fn search_field(ui: &mut Ui) -> String {
    let id = ui.make_persistent_id("setting search");
    let mut search = ui
        .data(|data| data.get_temp::<String>(id))
        .unwrap_or_default();
    let width = ui.available_width() - ADD_PART_WIDTH - ui.spacing().item_spacing.x;
    let field = TextEdit::singleline(&mut search).hint_text("Find a setting");
    ui.add_sized([width, ui.spacing().interact_size.y], field);
    ui.data_mut(|data| data.insert_temp(id, search.clone()));
    search
}

fn add_part_menu(ui: &mut Ui, desk: &mut Desk, camera: &RigCamera) {
    let name = camera.name();
    let camera_type = camera.camera_type();
    let menu = ui.add_enabled_ui(!Kind::Camera.is_from_level(desk.rig(), name), |ui| {
        Picker::new("Add part").show(ui, "add part", || {
            let is_new = |part: &&PartType| {
                camera_type
                    .parts()
                    .iter()
                    .all(|has| has.name() != part.name())
            };
            // One whole camera decides its own heading and body.
            let fits = |part: &&PartType| {
                camera_type.is_made_of_parts()
                    || !matches!(part.stage(), Stage::Heading | Stage::Body)
            };
            let entry = |part: &PartType| {
                Entry::new(part.name(), part.stage().to_string()).with_tooltip(part.doc())
            };
            desk.registry
                .parts()
                .filter(is_new)
                .filter(fits)
                .map(entry)
                .collect()
        })
    });
    menu.response.on_disabled_hover_text(
        "Its parts come with the level. Change them there, or duplicate it.",
    );
    if let Some(part) = menu.inner {
        desk.work.selection.choose(Kind::Camera, name);
        if desk.attempt(plans::add_part(desk.rig(), desk.registry, name, &part)) {
            ui.data_mut(|data| data.insert_temp(just_added(), part));
        }
    }
}

/// Where the name of a new part is kept, until its section has been opened and scrolled to.
fn just_added() -> egui::Id {
    egui::Id::unique("part just added")
}

struct CameraPanel<'a> {
    camera: &'a RigCamera,
    /// The preview's manager, if the camera runs only there.
    previewing: Option<&'a Manager>,
    /// In lower case.
    search: String,
}

impl CameraPanel<'_> {
    fn section(&self, ui: &mut Ui, desk: &mut Desk, section: &Section, starts_open: bool) {
        let rows = self.matching_settings(section);
        let is_searching = !self.search.is_empty();
        if rows.is_empty() && is_searching {
            return;
        }
        // A search opens every section, and leaves them as they were afterwards.
        let id = ui.make_persistent_id((&section.title, is_searching));
        let mut state =
            CollapsingState::load_with_default_open(ui.ctx(), id, starts_open || is_searching);
        let added = ui.data(|data| data.get_temp::<String>(just_added()));
        let is_new = section
            .part
            .as_ref()
            .is_some_and(|part| added.as_deref() == Some(part.name()));
        if is_new {
            ui.data_mut(|data| data.remove::<String>(just_added()));
            ui.scroll_to_cursor(Some(Align::Center));
            state.set_open(true);
        }

        let mut is_clicked = false;
        let mut header = state.show_header(ui, |ui| is_clicked = self.header(ui, desk, section));
        if is_clicked {
            header.toggle();
        }
        header.body_unindented(|ui| {
            if rows.is_empty() {
                ui.weak("It has no settings of its own.");
            }
            for (setting, value) in rows {
                let row = SettingRow {
                    camera: self.camera,
                    setting,
                    value,
                    previewing: self.previewing,
                };
                ui.push_id((id, self.camera.name(), setting.name()), |ui| {
                    row.show(ui, desk);
                });
            }
        });
    }

    /// Returns whether the title was clicked.
    fn header(&self, ui: &mut Ui, desk: &mut Desk, section: &Section) -> bool {
        let title = Label::new(RichText::new(&section.title).strong()).selectable(false);
        let title = ui.add(title.sense(Sense::click()));
        let Some(part) = &section.part else {
            return title.clicked();
        };
        let name = self.camera.name();
        if part.stage() != Stage::Body && !Kind::Camera.is_from_level(desk.rig(), name) {
            let remove = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.small_button("×")
            });
            if remove.inner.on_hover_text("Remove this part").clicked() {
                desk.work.selection.choose(Kind::Camera, name);
                desk.attempt(plans::remove_part(
                    desk.rig(),
                    desk.registry,
                    name,
                    part.name(),
                ));
            }
        }
        title.on_hover_text(part.doc()).clicked()
    }

    fn matching_settings(&self, section: &Section) -> Vec<(&Setting, &Value)> {
        let settings = self.camera.settings();
        let found =
            |name: &&str| Some((settings.declaration(*name).ok()?, settings.get(*name).ok()?));
        let matches = |(setting, _): &(&Setting, &Value)| {
            let alias = setting.alias().unwrap_or_default();
            let text = format!("{} {alias} {}", setting.name(), setting.doc());
            text.to_lowercase().contains(&self.search)
        };
        section
            .settings
            .iter()
            .filter_map(found)
            .filter(matches)
            .collect()
    }
}
