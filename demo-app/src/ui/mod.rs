//! Everything that egui draws: the display over the game, the menu and the editor.

mod hud;
mod input;
mod menu;

use std::time::Instant;

use camera_kit::Viewport;
use egui::{Context, Pos2, RawInput, Rect, Ui, UiBuilder, Vec2, ViewportId, vec2};
use sdl2::event::Event;

use crate::Options;
use crate::app::session::Session;
use crate::render::{Overlay, Stereo};
use input::Input;
pub use menu::{Choice, Menu};

/// The height in points that the interface is laid out for. A taller picture, as on a dense screen, scales it up.
const HEIGHT: f32 = 720.0;

pub struct Interface {
    pub menu: Menu,
    pub editing: bool,
    pub show_help: bool,
    pub warned_of_edits: bool,
    context: Context,
    input: Input,
    screen: Rect,
    pixels_per_point: f32,
    started: Instant,
    /// Each piece of text in the last frame, and where it was.
    #[cfg(test)]
    pub words: Vec<(String, Rect)>,
}

impl Interface {
    pub fn new(options: &Options) -> Self {
        let context = Context::default();
        context.set_theme(egui::Theme::Dark);
        context.global_style_mut(|style| {
            style.animation_time = 0.0;
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200);
        });
        let at_the_menu = options.scene.is_none()
            && options.level.is_none()
            && !options.autoplay
            && !options.editor;
        Self {
            menu: Menu::new(at_the_menu, options.stereo),
            editing: options.editor || options.track.is_some(),
            show_help: !options.no_help,
            warned_of_edits: false,
            context,
            input: Input::default(),
            screen: Rect::ZERO,
            pixels_per_point: 1.0,
            started: Instant::now(),
            #[cfg(test)]
            words: Vec::new(),
        }
    }

    /// `size` is the window's as the mouse measures it. A mouse that is `captured` is the game's alone.
    pub fn read(&mut self, events: &[Event], size: [f32; 2], pixels: [u32; 2], captured: bool) {
        let pixels = vec2(pixels[0] as f32, pixels[1] as f32);
        self.pixels_per_point = (pixels.x / size[0])
            .max((2.0 * pixels.y / HEIGHT).floor() / 2.0)
            .max(1.0);
        self.screen = Rect::from_min_size(Pos2::ZERO, pixels / self.pixels_per_point);
        // In split stereo each half of the window has the whole interface.
        let copies = match self.menu.stereo {
            Some(Stereo::SideBySide) => vec2(2.0, 1.0),
            Some(Stereo::TopBottom) => vec2(1.0, 2.0),
            _ => Vec2::ONE,
        };
        let (screen, all_keys) = (
            self.screen.size(),
            self.menu.is_open || self.context.text_edit_focused(),
        );
        let place = |mouse: Vec2| {
            let share = mouse / Vec2::from(size) * copies;
            let copy = share.floor().clamp(Vec2::ZERO, copies - Vec2::ONE);
            ((share - copy) * screen).to_pos2()
        };
        for event in events {
            self.input.read_keys(event, all_keys);
            if !captured {
                self.input.read_pointer(event, place);
            }
            if self.menu.is_open {
                self.input.read_gamepad(event);
            }
        }
    }

    /// Whether the keyboard is going into a field or a shortcut.
    pub fn is_typing(&self) -> bool {
        self.context.text_edit_focused() || (self.editing && self.input.modifiers.command)
    }

    pub fn has_pointer(&self) -> bool {
        self.context.is_pointer_over_egui() || self.context.egui_is_using_pointer()
    }

    /// A rectangle in points, as a part of the window.
    pub fn viewport_of(&self, place: Rect) -> Viewport {
        let [corner, size] = [place.min.to_vec2(), place.size()]
            .map(|points| <[f32; 2]>::from(points / self.screen.size()).into());
        Viewport { corner, size }
    }

    pub fn show(&mut self, session: &mut Session, gamepad: bool) -> (Overlay, Option<Choice>) {
        let (events, time) = (
            std::mem::take(&mut self.input.events),
            Some(self.started.elapsed().as_secs_f64()),
        );
        let mut input = RawInput {
            screen_rect: Some(self.screen),
            events,
            time,
            ..RawInput::default()
        };
        input
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .native_pixels_per_point = Some(self.pixels_per_point);
        let (context, mut choice) = (self.context.clone(), None);
        let output = context.run_ui(input, |ui| {
            choice = choice.take().or(self.lay_out(ui, session, gamepad))
        });
        #[cfg(test)]
        {
            let words = |shape: &egui::Shape| {
                if let egui::Shape::Text(text) = shape {
                    Some((text.galley.text().into(), shape.visual_bounding_rect()))
                } else {
                    None
                }
            };
            self.words = output
                .shapes
                .iter()
                .filter_map(|clipped| words(&clipped.shape))
                .collect();
        }
        let meshes = context.tessellate(output.shapes, output.pixels_per_point);
        (
            Overlay {
                meshes,
                textures: output.textures_delta,
                pixels_per_point: output.pixels_per_point,
            },
            choice,
        )
    }

    fn lay_out(&mut self, ui: &mut Ui, session: &mut Session, gamepad: bool) -> Option<Choice> {
        let Session {
            game,
            editor,
            files,
            recording_note,
            ..
        } = session;
        let (screen, painter) = (self.screen, ui.painter().clone());
        let area_of = |Viewport { corner, size }| {
            Rect::from_min_size(
                (vec2(corner.x, corner.y) * screen.size()).to_pos2(),
                vec2(size.x, size.y) * screen.size(),
            )
        };
        for (index, player) in game.players.iter().enumerate() {
            hud::player(&painter, area_of(player.viewport), game, player);
            if index > 0 || !self.editing {
                hud::cameras(&painter, area_of(player.viewport), player);
            }
        }
        let mut open = area_of(game.players[0].viewport);
        if self.editing {
            let (sim, cameras, mut edited) =
                (&game.sim, &mut game.players[0].filming.cameras, false);
            let mut show = |ui: &mut Ui| {
                edited = editor.show(ui, cameras, &|id| sim.describe(id));
                ui.available_rect_before_wrap()
            };
            open = if open == screen {
                show(ui)
            } else {
                ui.scope_builder(UiBuilder::new().max_rect(open), show)
                    .inner
            };
            if edited && let [first, others @ ..] = &mut game.players[..] {
                for other in others {
                    other
                        .filming
                        .cameras
                        .edit_rig(|rig| rig.clone_from(first.filming.cameras.rig()));
                }
            }
        } else if self.show_help {
            hud::help(ui, open, game, gamepad);
        }
        game.caption()
            .into_iter()
            .for_each(|caption| hud::caption(&painter, open, &caption));
        self.warned_of_edits &= editor.has_unsaved_edits();
        let unsaved = self
            .warned_of_edits
            .then(|| "There are unsaved edits. Save them, or quit again to drop them.".into());
        let warnings: Vec<_> = files
            .errors()
            .map(|error| format!("{error}\nThe last good version is still running."))
            .chain(unsaved)
            .chain(recording_note.clone())
            .collect();
        if !warnings.is_empty() {
            hud::warning(&painter, open, &warnings.join("\n"));
        }
        self.menu
            .is_open
            .then(|| self.menu.show(ui, game.scene, files.has_level()))
            .flatten()
    }
}
