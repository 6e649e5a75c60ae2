//! The menu: scenes, options and controls.

use camera_editor::edit_setting;
use camera_kit::{Manager, Settings, Value};
use egui::{Align2, Button, Grid, RichText, Ui, vec2};

use super::hud::{ACCENT, help_rows};
use crate::controls::Help;
use crate::render::Stereo;
use crate::scenes::{self, Scene};

/// Metres between the eyes at first. Less than a person's, because the camera comes very close to things.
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
const STEREO: [(&str, Option<Stereo>); 4] = [
    ("Off", None),
    ("Side by side", Some(Stereo::SideBySide)),
    ("Top and bottom", Some(Stereo::TopBottom)),
    ("Red and cyan", Some(Stereo::Anaglyph)),
];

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

fn usual_comfort() -> Settings {
    with(
        Manager::default().comfort().clone(),
        [("interocular", INTEROCULAR.into())],
    )
}

fn with(
    mut settings: Settings,
    changes: impl IntoIterator<Item = (&'static str, Value)>,
) -> Settings {
    changes.into_iter().for_each(|(setting, value)| {
        settings
            .set(setting, value)
            .expect("it is a comfort setting, in range")
    });
    settings
}

impl Menu {
    pub fn new(is_open: bool, stereo: Option<Stereo>) -> Self {
        Self {
            is_open,
            stereo,
            comfort: usual_comfort(),
            page: Page::Scenes,
        }
    }

    pub fn toggle(&mut self) {
        self.is_open ^= true;
    }

    /// The player's options, as the cameras should have them.
    pub fn comfort(&self) -> Settings {
        with(
            self.comfort.clone(),
            self.stereo.is_none().then(|| ("interocular", 0.0.into())),
        )
    }

    pub fn show(&mut self, ui: &Ui, playing: &Scene, has_level: bool) -> Option<Choice> {
        let mut choice = None;
        let window = egui::Window::new("menu")
            .title_bar(false)
            .resizable(false)
            .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0));
        window
            .frame(egui::Frame::window(ui.style()).inner_margin(18))
            .show(ui.ctx(), |ui| {
                ui.set_min_size(vec2(560.0, 380.0));
                ui.horizontal(|ui| {
                    ui.label(RichText::new("camera-kit").size(22.0).color(ACCENT));
                    ui.add_space(16.0);
                    for (page, name) in [
                        (Page::Scenes, "Scenes"),
                        (Page::Options, "Options"),
                        (Page::Controls, "Controls"),
                    ] {
                        ui.selectable_value(&mut self.page, page, RichText::new(name).size(16.0));
                    }
                    ui.add_space(60.0);
                    self.is_open &= !ui.button(RichText::new("Resume").size(16.0)).clicked();
                    choice = ui
                        .button(RichText::new("Quit").size(16.0))
                        .clicked()
                        .then_some(Choice::Quit);
                });
                ui.separator();
                match self.page {
                    Page::Scenes => {
                        choice = choice
                            .take()
                            .or(scene_list(ui, playing, has_level).map(Choice::Play))
                    }
                    Page::Options => self.options(ui),
                    Page::Controls => {
                        help_rows(ui, playing.help.iter().chain(&Help::FURTHER), &[0, 1, 2])
                    }
                }
            });
        self.is_open &= !matches!(choice, Some(Choice::Play(_)));
        choice
    }

    fn options(&mut self, ui: &mut Ui) {
        Grid::new("options")
            .min_col_width(150.0)
            .spacing([12.0, 7.0])
            .show(ui, |ui| {
                for (setting, value) in self.comfort.clone().iter() {
                    ui.label(setting.name().replace('_', " "))
                        .on_hover_text(setting.doc());
                    self.comfort = with(
                        self.comfort.clone(),
                        edit_setting(ui, setting, value).map(|value| (setting.name(), value)),
                    );
                    ui.end_row();
                }
                ui.label("stereo");
                ui.horizontal(|ui| {
                    STEREO.into_iter().for_each(|(name, mode)| {
                        drop(ui.radio_value(&mut self.stereo, mode, name))
                    });
                });
                ui.end_row();
            });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.button("Gentle, for motion sickness").clicked() {
                self.comfort = with(self.comfort.clone(), GENTLE);
            }
            if ui.button("Reset").clicked() {
                self.comfort = usual_comfort();
            }
        });
    }
}

fn scene_list(ui: &mut Ui, playing: &Scene, has_level: bool) -> Option<&'static Scene> {
    let mut chosen = None;
    Grid::new("scenes").spacing([14.0, 6.0]).show(ui, |ui| {
        for scene in has_level
            .then_some(&scenes::OWN_LEVEL)
            .into_iter()
            .chain(scenes::ALL)
        {
            let is_playing = scene.name == playing.name;
            let button = ui.add_sized(
                [120.0, 30.0],
                Button::new(RichText::new(scene.name).size(16.0)).selected(is_playing),
            );
            // The arrow keys and a gamepad need somewhere to start from.
            if is_playing && ui.memory(|memory| memory.focused().is_none()) {
                button.request_focus();
            }
            chosen = chosen.or(button.clicked().then_some(scene));
            ui.label(RichText::new(scene.about).size(14.0));
            ui.end_row();
        }
    });
    chosen
}
