//! The menu: scenes, options and controls.

use camera_editor::edit_setting;
use camera_kit::{Manager, Settings, Value};
use egui::{Align2, Button, Grid, RichText, Ui, Vec2, vec2};

use super::widgets::{ACCENT, help_table};
use crate::help::Help;
use crate::render::Stereo;
use crate::scenes::{self, Scene};

/// Metres between the eyes at first. Less than a person's, because the camera comes very close to
/// things.
const INTEROCULAR: f32 = 0.04;
/// The options of a player who gets motion sick.
const GENTLE: [(&str, Value); 6] = [
    ("shake_scale", Value::Number(0.0)),
    ("bob_scale", Value::Number(0.0)),
    ("roll_scale", Value::Number(0.0)),
    ("field_of_view", Value::Number(75.0)),
    ("assists", Value::Flag(false)),
    ("blends_as_cuts", Value::Flag(true)),
];

#[derive(Clone, Copy)]
pub enum Choice {
    Play(&'static Scene),
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Scenes,
    Options,
    Controls,
}

pub struct Menu {
    pub is_open: bool,
    pub stereo: Option<Stereo>,
    comfort: Settings,
    page: Page,
}

impl Menu {
    pub fn new(is_open: bool, stereo: Option<Stereo>) -> Self {
        Self {
            is_open,
            stereo,
            comfort: default_comfort(),
            page: Page::Scenes,
        }
    }

    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
    }

    /// The player's options, as the cameras should have them.
    pub fn comfort(&self) -> Settings {
        let mut comfort = self.comfort.clone();
        if self.stereo.is_none() {
            set_comfort(&mut comfort, "interocular", Value::Number(0.0));
        }
        comfort
    }

    /// `has_level` says whether a level was given on the command line.
    pub fn show(&mut self, ui: &Ui, playing: &Scene, has_level: bool) -> Option<Choice> {
        /// Points of the screen that the frame takes, and that are left around it.
        const MARGINS: Vec2 = Vec2::splat(50.0);

        let window = egui::Window::new("menu")
            .title_bar(false)
            .resizable(false)
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
            .frame(egui::Frame::window(ui.style()).inner_margin(18));
        let mut quits = false;
        let mut chosen_scene = None;
        window.show(ui.ctx(), |ui| {
            let size = vec2(560.0, 500.0).min(ui.ctx().content_rect().size() - MARGINS);
            ui.set_min_size(size);
            ui.set_max_height(size.y);
            quits = ui.horizontal(|ui| self.top_bar(ui)).inner;
            ui.separator();
            egui::ScrollArea::vertical().show(ui, |ui| match self.page {
                Page::Scenes => chosen_scene = scene_list(ui, playing, has_level),
                Page::Options => self.options(ui),
                Page::Controls => help_table(ui, playing.help.iter().chain(&Help::IN_MENU), true),
            });
        });
        if quits {
            return Some(Choice::Quit);
        }
        let scene = chosen_scene?;
        self.is_open = false;
        Some(Choice::Play(scene))
    }

    /// Returns whether Quit was clicked.
    fn top_bar(&mut self, ui: &mut Ui) -> bool {
        ui.label(RichText::new("camera-kit").size(22.0).color(ACCENT));
        ui.add_space(16.0);
        ui.selectable_value(&mut self.page, Page::Scenes, large("Scenes"));
        ui.selectable_value(&mut self.page, Page::Options, large("Options"));
        ui.selectable_value(&mut self.page, Page::Controls, large("Controls"));
        ui.add_space(60.0);
        if ui.button(large("Resume")).clicked() {
            self.is_open = false;
        }
        ui.button(large("Quit")).clicked()
    }

    fn options(&mut self, ui: &mut Ui) {
        let grid = Grid::new("options")
            .min_col_width(150.0)
            .spacing([12.0, 7.0]);
        grid.show(ui, |ui| {
            self.comfort_rows(ui);
            self.stereo_row(ui);
        });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.button("Gentle, for motion sickness").clicked() {
                for (setting, value) in GENTLE {
                    set_comfort(&mut self.comfort, setting, value);
                }
            }
            if ui.button("Reset").clicked() {
                self.comfort = default_comfort();
            }
        });
    }

    fn comfort_rows(&mut self, ui: &mut Ui) {
        for (setting, value) in self.comfort.clone().iter() {
            let label = ui.label(setting.name().replace('_', " "));
            label.on_hover_text(setting.doc());
            if let Some(edited) = edit_setting(ui, setting, value) {
                set_comfort(&mut self.comfort, setting.name(), edited);
            }
            ui.end_row();
        }
    }

    fn stereo_row(&mut self, ui: &mut Ui) {
        ui.label("stereo");
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.stereo, None, "Off");
            ui.radio_value(&mut self.stereo, Some(Stereo::SideBySide), "Side by side");
            ui.radio_value(&mut self.stereo, Some(Stereo::TopBottom), "Top and bottom");
            ui.radio_value(&mut self.stereo, Some(Stereo::Anaglyph), "Red and cyan");
        });
        ui.end_row();
    }
}

fn default_comfort() -> Settings {
    let mut comfort = Manager::default().comfort().clone();
    set_comfort(&mut comfort, "interocular", Value::Number(INTEROCULAR));
    comfort
}

fn set_comfort(comfort: &mut Settings, setting: &str, value: Value) {
    comfort
        .set(setting, value)
        .expect("it is a comfort setting, in range");
}

fn large(text: &str) -> RichText {
    RichText::new(text).size(16.0)
}

/// Returns the scene that was clicked.
fn scene_list(ui: &mut Ui, playing: &Scene, has_level: bool) -> Option<&'static Scene> {
    let mut listed = scenes::ALL.to_vec();
    if has_level {
        listed.insert(0, &scenes::OWN_LEVEL);
    }
    let mut chosen = None;
    Grid::new("scenes").spacing([14.0, 6.0]).show(ui, |ui| {
        for scene in listed {
            let is_playing = scene.name == playing.name;
            let button = Button::new(large(scene.name)).selected(is_playing);
            let button = ui.add_sized([120.0, 30.0], button);
            // The arrow keys and a gamepad need somewhere to start from.
            if is_playing && ui.memory(|memory| memory.focused().is_none()) {
                button.request_focus();
            }
            if button.gained_focus() {
                button.scroll_to_me(None);
            }
            if button.clicked() {
                chosen.get_or_insert(scene);
            }
            ui.label(RichText::new(scene.about).size(14.0));
            ui.end_row();
        }
    });
    chosen
}
