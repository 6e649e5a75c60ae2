//! Everything that egui draws: the display over the game, the menu and the editor.

mod hud;
mod input;
mod menu;
mod widgets;

use std::time::Instant;

use camera_kit::Viewport;
use camera_kit::glam::{self, UVec2};
use egui::{
    Context, Id, LayerId, Order, OutputCommand, Pos2, RawInput, Rect, Ui, UiBuilder, Vec2,
    ViewportId, vec2,
};
use sdl2::clipboard::ClipboardUtil;
use sdl2::event::Event;

use crate::game::{Player, level};
use crate::options::Options;
use crate::render::{Overlay, Stereo};
use crate::session::Session;
use input::Input;
pub use menu::Choice;
use menu::Menu;

/// The height in points that the interface is laid out for. A taller picture, as on a dense screen,
/// scales it up.
const LAYOUT_HEIGHT: f32 = 720.0;
/// It scales by whole multiples of this ratio.
const SCALE_STEP: f32 = 0.5;

pub struct Interface {
    pub menu: Menu,
    pub editing: bool,
    pub show_help: bool,
    pub warned_of_edits: bool,
    context: Context,
    input: Input,
    clipboard: ClipboardUtil,
    /// The whole window, in points.
    screen: Rect,
    pixels_per_point: f32,
    started: Instant,
    /// Each piece of text in the last frame.
    #[cfg(test)]
    pub texts: Vec<DrawnText>,
}

impl Interface {
    pub fn new(options: &Options, clipboard: ClipboardUtil) -> Self {
        let context = Context::default();
        context.set_theme(egui::Theme::Dark);
        context.global_style_mut(|style| {
            style.animation_time = 0.0;
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200);
        });
        Self {
            menu: Menu::new(options.starts_at_menu(), options.stereo),
            editing: options.editor || options.track.is_some(),
            show_help: !options.no_help,
            warned_of_edits: false,
            context,
            input: Input::default(),
            clipboard,
            screen: Rect::ZERO,
            pixels_per_point: 1.0,
            started: Instant::now(),
            #[cfg(test)]
            texts: Vec::new(),
        }
    }

    /// `size` is the window's as the mouse measures it. A mouse that is `captured` is the game's
    /// alone.
    pub fn read(&mut self, events: &[Event], size: glam::Vec2, pixels: UVec2, captured: bool) {
        let size = to_egui(size);
        self.fit_to(size, to_egui(pixels.as_vec2()));

        let screen = self.screen.size();
        let stereo = self.menu.stereo;
        let to_points = |mouse: Vec2| (fraction_of_copy(mouse / size, stereo) * screen).to_pos2();
        let takes_all_keys = self.menu.is_open || self.context.text_edit_focused();
        for event in events {
            self.input.read_keys(event, takes_all_keys);
            self.input.read_clipboard_keys(event, &self.clipboard);
            if !captured {
                self.input.read_pointer(event, to_points);
            }
            if self.menu.is_open {
                self.input.read_gamepad(event);
            }
        }
    }

    fn fit_to(&mut self, size: Vec2, pixels: Vec2) {
        let for_density = pixels.x / size.x;
        let for_height = (pixels.y / SCALE_STEP / LAYOUT_HEIGHT).floor() * SCALE_STEP;
        self.pixels_per_point = for_density.max(for_height).max(1.0);
        self.screen = Rect::from_min_size(Pos2::ZERO, pixels / self.pixels_per_point);
    }

    /// Whether the keyboard is going into a field or a shortcut.
    pub fn is_typing(&self) -> bool {
        self.context.text_edit_focused() || (self.editing && self.input.modifiers.command)
    }

    pub fn has_pointer(&self) -> bool {
        self.context.is_pointer_over_egui() || self.context.egui_is_using_pointer()
    }

    /// A rectangle in points, as a part of the window.
    pub fn viewport_of(&self, area: Rect) -> Viewport {
        Viewport {
            corner: to_glam(area.min.to_vec2() / self.screen.size()),
            size: to_glam(area.size() / self.screen.size()),
        }
    }

    /// A part of the window, as a rectangle in points.
    fn area_of(&self, viewport: Viewport) -> Rect {
        let corner = to_egui(viewport.corner) * self.screen.size();
        let size = to_egui(viewport.size) * self.screen.size();
        Rect::from_min_size(corner.to_pos2(), size)
    }

    /// Returns what to paint, and what was chosen in the menu.
    pub fn show(&mut self, session: &mut Session, has_gamepad: bool) -> (Overlay, Option<Choice>) {
        let context = self.context.clone();
        let mut choice = None;
        // egui may lay a frame out more than once.
        let output = context.run_ui(self.take_input(), |ui| {
            let chosen = self.lay_out(ui, session, has_gamepad);
            choice = choice.or(chosen);
        });
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                // There is nothing to do about a clipboard that refuses it.
                let _ = self.clipboard.set_clipboard_text(text);
            }
        }
        #[cfg(test)]
        {
            self.texts = DrawnText::all_in(&output);
        }
        let overlay = Overlay {
            meshes: context.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        };
        (overlay, choice)
    }

    fn take_input(&mut self) -> RawInput {
        let mut input = RawInput {
            screen_rect: Some(self.screen),
            events: std::mem::take(&mut self.input.events),
            time: Some(self.started.elapsed().as_secs_f64()),
            ..RawInput::default()
        };
        let window = input.viewports.entry(ViewportId::ROOT).or_default();
        window.native_pixels_per_point = Some(self.pixels_per_point);
        input
    }

    fn lay_out(&mut self, ui: &mut Ui, session: &mut Session, has_gamepad: bool) -> Option<Choice> {
        let painter = ui.painter().clone();
        for (index, player) in session.game.players.iter().enumerate() {
            if index > 0 || !self.editing {
                let area = self.area_of(player.viewport);
                hud::player(&painter, area, &session.game.sim, player);
                hud::cameras(&painter, area, player);
            }
        }

        let mut free_area = self.area_of(session.game.players[0].viewport);
        if self.editing {
            free_area = self.show_editor(ui, free_area, session);
            // The editor shows the blend stack itself, and an audition is of another view.
            if session.editor.audition().is_none() {
                let painter = painter.with_clip_rect(free_area);
                hud::player(
                    &painter,
                    free_area,
                    &session.game.sim,
                    &session.game.players[0],
                );
            }
        } else if self.show_help {
            let controls = hud::controls_of(&session.game.players[0], session.scene.help);
            hud::help(ui, free_area, controls, has_gamepad);
        }
        if let Some(caption) = session.game.caption() {
            hud::caption(&painter, free_area, &caption);
        }
        if !session.editor.has_unsaved_edits() {
            self.warned_of_edits = false;
        }
        let warnings = self.warnings(session);
        if !warnings.is_empty() {
            let over_help = LayerId::new(Order::Foreground, Id::unique("warnings"));
            hud::warning(
                &painter.with_layer_id(over_help),
                free_area,
                &warnings.join("\n"),
            );
        }

        if !self.menu.is_open {
            return None;
        }
        self.menu.show(ui, session.scene, session.files.has_level())
    }

    /// Shows the editor in the first player's `area`. Returns where the picture then goes.
    fn show_editor(&self, ui: &mut Ui, area: Rect, session: &mut Session) -> Rect {
        let game = &mut session.game;
        let mut show = |ui: &mut Ui| {
            let cameras = &mut game.players[0].filming.cameras;
            let describe = |id| level::describe(&game.sim, id);
            let edited = session.editor.show(ui, cameras, &describe);
            if edited {
                copy_first_rig_to_others(&mut game.players);
            }
            session.editor.picture().unwrap_or(area)
        };
        if area == self.screen {
            show(ui)
        } else {
            ui.scope_builder(UiBuilder::new().max_rect(area), show)
                .inner
        }
    }

    fn warnings(&self, session: &Session) -> Vec<String> {
        let mut warnings = Vec::new();
        for error in session.files.errors() {
            warnings.push(format!("{error}\nThe last good version is still running."));
        }
        if self.warned_of_edits {
            warnings.push("There are unsaved edits. Save them, or quit again to drop them.".into());
        }
        warnings.extend(session.recording_note.clone());
        warnings
    }
}

fn copy_first_rig_to_others(players: &mut [Player]) {
    let [first, others @ ..] = players else {
        return;
    };
    first.filming.forget_removed_cameras();
    let edited = first.filming.cameras.rig();
    for other in others {
        other.filming.cameras.edit_rig(|rig| rig.clone_from(edited));
        other.filming.forget_removed_cameras();
    }
}

/// In split stereo each half of the window has a copy of the whole interface. This turns a position
/// as a fraction of the window into one as a fraction of the copy that it is over.
fn fraction_of_copy(fraction_of_window: Vec2, stereo: Option<Stereo>) -> Vec2 {
    let copies = match stereo {
        Some(Stereo::SideBySide) => vec2(2.0, 1.0),
        Some(Stereo::TopBottom) => vec2(1.0, 2.0),
        _ => Vec2::ONE,
    };
    let in_copies = fraction_of_window * copies;
    let copy = in_copies.floor().clamp(Vec2::ZERO, copies - Vec2::ONE);
    in_copies - copy
}

fn to_egui(vector: glam::Vec2) -> Vec2 {
    vec2(vector.x, vector.y)
}

fn to_glam(vector: Vec2) -> glam::Vec2 {
    glam::Vec2::new(vector.x, vector.y)
}

/// Lets tests read the screen.
#[cfg(test)]
pub struct DrawnText {
    pub words: String,
    pub area: Rect,
}

#[cfg(test)]
impl DrawnText {
    fn all_in(output: &egui::FullOutput) -> Vec<Self> {
        let mut texts = Vec::new();
        for clipped in &output.shapes {
            if let egui::Shape::Text(text) = &clipped.shape {
                texts.push(Self {
                    words: text.galley.text().into(),
                    area: clipped.shape.visual_bounding_rect(),
                });
            }
        }
        texts
    }
}
