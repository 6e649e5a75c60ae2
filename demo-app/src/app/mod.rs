//! The main loop.

#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use camera_kit::Viewport;
use camera_kit::glam::UVec2;
use sdl2::controller::Button;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Scancode;

use crate::controls::Controls;
use crate::devices::{Devices, InputFocus, Pointer};
use crate::options::Options;
use crate::render::{Preview, Renderer, Views};
use crate::session::Session;
use crate::stills::Stills;
use crate::ui::{Choice, Interface};
use crate::window::Window;

/// Seconds in each frame of a script.
const AUTOPLAY_STEP: f32 = 1.0 / 60.0;
/// Seconds. After a longer frame, as when a scene loads, the game doesn't try to catch up.
const LONGEST_FRAME: f32 = 0.1;
/// The frames that a headless run draws to get its screenshot. Each panel is laid out from its size
/// in the frame before, and stereo reads a depth back.
const LEAD_IN_FRAMES: u32 = 4;

pub struct App {
    options: Options,
    session: Session,
    interface: Interface,
    devices: Devices,
    stills: Option<Stills>,
    /// Counts from 1.
    frame: u32,
    last_frame: Instant,
    focused: bool,
    quitting: bool,
    // The renderer must be dropped while the window's context is still there.
    renderer: Renderer,
    window: Window,
}

impl App {
    pub fn new(options: Options) -> Result<Self> {
        let session = Session::new(&options)?;
        let stills = Stills::new(&options)?;
        let window = Window::open(options.window_size(), options.is_headless())?;
        Ok(Self {
            renderer: Renderer::new(window.window.subsystem())?,
            devices: Devices::new(&window.sdl, options.players.into())?,
            interface: Interface::new(&options, window.window.subsystem().clipboard()),
            stills,
            frame: 0,
            last_frame: Instant::now(),
            focused: true,
            quitting: false,
            session,
            window,
            options,
        })
    }

    pub fn run(mut self) -> Result<()> {
        while self.run_frame()? {}
        print!("{}", self.session.game.summary());
        if let Some(judge) = &self.session.judge {
            print!("{judge}");
        }
        Ok(())
    }

    /// Returns whether there is to be another.
    fn run_frame(&mut self) -> Result<bool> {
        self.frame += 1;
        let dt = self.tick();
        let events = self.devices.poll();
        let pixels = self.window.pixels();
        let controls = self.read_input(&events, pixels);
        self.update(controls, dt, pixels)?;
        self.present(pixels)?;
        Ok(!self.is_last_frame())
    }

    /// Returns the seconds that this frame lasts.
    fn tick(&mut self) -> f32 {
        let now = Instant::now();
        let elapsed = now - self.last_frame;
        self.last_frame = now;
        if self.options.autoplay {
            AUTOPLAY_STEP
        } else {
            elapsed.as_secs_f32().min(LONGEST_FRAME)
        }
    }

    fn is_last_frame(&self) -> bool {
        self.quitting || self.options.frames == Some(self.frame)
    }

    /// Gives the events to the program, the interface and the game. Returns each player's controls.
    fn read_input(&mut self, events: &[Event], pixels: UVec2) -> Vec<Controls> {
        let typing = self.interface.is_typing();
        for event in events {
            self.read_command(event, typing);
        }
        let focus = self.input_focus();
        let captured = focus.pointer == Pointer::Captured;
        self.window.capture_mouse(captured);
        let size = self.window.size();
        self.interface.read(events, size, pixels, captured);
        self.devices
            .controls(events, focus, size, self.first_viewport())
    }

    /// The part of the window that has the first player's picture.
    fn first_viewport(&self) -> Viewport {
        match self.session.editor.picture() {
            Some(area) if self.interface.editing => self.interface.viewport_of(area),
            _ => self.session.game.players[0].viewport,
        }
    }

    /// Acts on what is meant for the program and not the game.
    fn read_command(&mut self, event: &Event, typing: bool) {
        match *event {
            Event::Quit { .. } => self.ask_to_quit(),
            Event::KeyDown {
                scancode: Some(key),
                repeat: false,
                ..
            } => self.read_command_key(key, typing),
            Event::ControllerButtonDown {
                button: Button::Start,
                ..
            } => self.interface.menu.toggle(),
            Event::Window {
                window_id,
                win_event,
                ..
            } => match win_event {
                WindowEvent::FocusGained => self.focused = window_id == self.window.window.id(),
                WindowEvent::FocusLost => self.focused = false,
                _ => {}
            },
            _ => {}
        }
    }

    fn read_command_key(&mut self, key: Scancode, typing: bool) {
        let interface = &mut self.interface;
        match key {
            Scancode::Escape if !typing => interface.menu.toggle(),
            Scancode::F1 => interface.editing = !interface.editing,
            Scancode::F9 => self.session.toggle_recording(),
            Scancode::H if !typing => interface.show_help = !interface.show_help,
            _ => {}
        }
    }

    /// The first try with unsaved edits only opens the editor and says so.
    fn ask_to_quit(&mut self) {
        if self.session.editor.has_unsaved_edits() && !self.interface.warned_of_edits {
            self.interface.warned_of_edits = true;
            self.interface.editing = true;
            self.interface.menu.is_open = false;
        } else {
            self.quitting = true;
        }
    }

    fn input_focus(&self) -> InputFocus {
        let interface = &self.interface;
        if interface.menu.is_open || !self.focused || self.options.autoplay {
            return InputFocus {
                keyboard: false,
                pointer: Pointer::Elsewhere,
            };
        }
        let pointer = if interface.editing && interface.has_pointer() {
            Pointer::Elsewhere
        } else if interface.editing {
            Pointer::Free { clicks: false }
        } else if self.session.game.players[0].points_with_cursor() {
            Pointer::Free { clicks: true }
        } else {
            Pointer::Captured
        };
        InputFocus {
            keyboard: !interface.is_typing(),
            pointer,
        }
    }

    fn update(&mut self, controls: Vec<Controls>, dt: f32, pixels: UVec2) -> Result<()> {
        self.session.reload();
        self.session.apply_comfort(&self.interface.menu.comfort());
        let is_unattended = !self.focused && !self.options.autoplay;
        let waits = self.interface.menu.is_open || is_unattended;
        let dt = if waits { None } else { Some(dt) };
        let aspect = pixels.x as f32 / pixels.y as f32;
        self.session
            .advance(controls, dt, aspect, self.interface.editing)
    }

    /// Draws the frame, saves it if that is due, and shows it. A headless run draws only what it
    /// needs for the pictures that it saves.
    fn present(&mut self, pixels: UVec2) -> Result<()> {
        let is_watched = !self.options.is_headless();
        let still = match &mut self.stills {
            Some(stills) => stills.due(self.frame, self.session.cameras()),
            None => None,
        };
        if is_watched || still.is_some() || self.is_near_screenshot() {
            match self.draw(pixels)? {
                Some(Choice::Play(scene)) => self.session.switch_to(scene),
                Some(Choice::Quit) => self.ask_to_quit(),
                None => {}
            }
        }
        if let Some(path) = &still {
            self.save_picture(path)?;
        }
        if let Some(path) = &self.options.screenshot
            && self.is_last_frame()
        {
            self.save_picture(path)?;
        }
        if is_watched {
            self.window.window.gl_swap_window();
        }
        Ok(())
    }

    fn is_near_screenshot(&self) -> bool {
        let ends_soon = self
            .options
            .frames
            .is_some_and(|frames| frames - self.frame < LEAD_IN_FRAMES);
        self.options.screenshot.is_some() && (self.quitting || ends_soon)
    }

    /// Returns what was chosen in the menu.
    fn draw(&mut self, pixels: UVec2) -> Result<Option<Choice>> {
        let has_gamepad = self.devices.has_gamepad();
        let (overlay, choice) = self.interface.show(&mut self.session, has_gamepad);
        if let Some(change) = self.session.level_change.take() {
            self.renderer.set_level(change.level.as_ref());
        }

        let editor = &self.session.editor;
        let mut views = Views {
            stereo: self.interface.menu.stereo,
            steps_back: self.session.game.steps_back(editor.seconds_ago()),
            first_viewport: self.first_viewport(),
            first_view: editor.view(self.session.cameras()),
            audition: editor.audition(),
            preview: None,
        };
        if let Some((cameras, area)) = editor.preview() {
            let viewport = self.interface.viewport_of(area);
            views.preview = Some(Preview { cameras, viewport });
        }
        self.renderer
            .draw(&mut self.session.game, pixels, &views, overlay)?;
        Ok(choice)
    }

    fn save_picture(&self, path: &Path) -> Result<()> {
        std::fs::write(path, self.renderer.screenshot()?)
            .with_context(|| format!("{}: can't be written", path.display()))
    }
}
