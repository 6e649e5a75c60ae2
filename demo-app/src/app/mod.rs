//! The main loop.

pub mod session;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::time::Instant;

use anyhow::{Context, Result};
use camera_kit::glam::Vec2;
use sdl2::controller::Button;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Scancode;

use crate::Options;
use crate::devices::{Claim, Devices, Pointer};
use crate::render::{Renderer, Views};
use crate::scenes::Gait;
use crate::stills::Stills;
use crate::ui::{Choice, Interface};
use crate::window::Window;
use session::Session;

const AUTOPLAY_STEP: f32 = 1.0 / 60.0;
/// Seconds. After a longer frame, as when a scene loads, the game doesn't try to catch up.
const LONGEST_FRAME: f32 = 0.1;

pub struct App {
    options: Options,
    session: Session,
    interface: Interface,
    devices: Devices,
    stills: Stills,
    frame: u32,
    last_frame: Instant,
    focused: bool,
    // The renderer must be dropped while the window's context is still there.
    renderer: Renderer,
    window: Window,
}

impl App {
    pub fn new(options: Options) -> Result<Self> {
        let session = Session::new(&options)?;
        options.stills.iter().try_for_each(|folder| {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("{}: can't be made", folder.display()))
        })?;
        let window = Window::open([options.size[0], options.size[1]], is_unwatched(&options))?;
        Ok(Self {
            renderer: Renderer::new(window.window.subsystem())?,
            devices: Devices::new(&window.sdl, options.players.into())?,
            interface: Interface::new(&options),
            stills: Stills::default(),
            frame: 0,
            last_frame: Instant::now(),
            focused: true,
            session,
            window,
            options,
        })
    }

    pub fn run(mut self) -> Result<()> {
        while self.run_frame()? {}
        print!("{}", self.session.game.summary());
        Ok(())
    }

    /// Returns whether there is to be another.
    fn run_frame(&mut self) -> Result<bool> {
        self.frame += 1;
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now())
            .elapsed()
            .as_secs_f32();
        let (events, pixels) = (self.devices.poll(), self.window.pixels());
        let mut quits = self.read_commands(&events);
        let claim = self.claim();
        self.window
            .capture_mouse(claim.pointer == Pointer::Captured);
        self.interface.read(
            &events,
            self.window.size(),
            pixels,
            claim.pointer == Pointer::Captured,
        );
        let controls = self
            .devices
            .controls(&events, claim, Vec2::from(self.window.size()));

        self.session.reload();
        self.session.apply_comfort(&self.interface.menu);
        let waits = self.interface.menu.is_open || !(self.focused || self.options.autoplay);
        let dt = if self.options.autoplay {
            AUTOPLAY_STEP
        } else {
            elapsed.min(LONGEST_FRAME)
        };
        self.session.advance(
            controls,
            (!waits).then_some(dt),
            pixels[0] as f32 / pixels[1] as f32,
            self.interface.editing,
        )?;

        // A script that stops by itself has no watcher, so only what is saved is drawn, with a few frames before the
        // last for stereo to read a depth back and for the interface to settle.
        let left = self
            .options
            .frames
            .map_or(u32::MAX, |frames| frames - self.frame);
        let mut paths = self.stills.due(
            &self.options,
            self.frame,
            quits || left == 0,
            &self.session.game.players[0].filming.cameras,
        );
        let lead_in = if self.options.stereo.is_some() || self.interface.editing {
            4
        } else {
            2
        };
        if !is_unwatched(&self.options)
            || !paths.is_empty()
            || (left < lead_in && self.options.screenshot.is_some())
        {
            match self.draw(pixels)? {
                Some(Choice::Play(scene)) => self.session.switch_to(scene),
                Some(Choice::Quit) => {
                    quits = self.may_quit();
                    paths.extend(self.options.screenshot.clone().filter(|_| quits));
                }
                None => {}
            }
        }
        for path in paths {
            std::fs::write(&path, self.renderer.screenshot()?)
                .with_context(|| format!("{}: can't be written", path.display()))?;
        }
        if !is_unwatched(&self.options) {
            self.window.window.gl_swap_window();
        }
        Ok(!quits && left > 0)
    }

    /// Acts on what is meant for the program and not the game. Returns whether to quit.
    fn read_commands(&mut self, events: &[Event]) -> bool {
        let (mut quits, typing) = (false, self.interface.is_typing());
        for event in events {
            let interface = &mut self.interface;
            match *event {
                Event::Quit { .. } => quits |= self.may_quit(),
                Event::KeyDown {
                    scancode: Some(key),
                    repeat: false,
                    ..
                } => match key {
                    Scancode::Escape if !typing => interface.menu.toggle(),
                    Scancode::F1 => interface.editing ^= true,
                    Scancode::F9 => self.session.toggle_recording(),
                    Scancode::H if !typing => interface.show_help ^= true,
                    _ => {}
                },
                Event::ControllerButtonDown {
                    button: Button::Start,
                    ..
                } => interface.menu.toggle(),
                Event::Window {
                    window_id,
                    win_event: change @ (WindowEvent::FocusLost | WindowEvent::FocusGained),
                    ..
                } => {
                    self.focused =
                        change == WindowEvent::FocusGained && window_id == self.window.window.id();
                }
                _ => {}
            }
        }
        quits
    }

    /// The first try with unsaved edits only opens the editor and says so.
    fn may_quit(&mut self) -> bool {
        let warns = self.session.editor.has_unsaved_edits()
            && !std::mem::replace(&mut self.interface.warned_of_edits, true);
        if warns {
            (self.interface.editing, self.interface.menu.is_open) = (true, false);
        }
        !warns
    }

    fn claim(&self) -> Claim {
        let interface = &self.interface;
        let elsewhere = interface.menu.is_open || !self.focused || self.options.autoplay;
        let pointer = match self.session.game.scene.gait {
            _ if elsewhere || (interface.editing && interface.has_pointer()) => Pointer::Elsewhere,
            _ if interface.editing => Pointer::Free { clicks: false },
            Gait::Commanding => Pointer::Free { clicks: true },
            _ => Pointer::Captured,
        };
        Claim {
            keyboard: !(elsewhere || interface.is_typing()),
            pointer,
        }
    }

    fn draw(&mut self, pixels: [u32; 2]) -> Result<Option<Choice>> {
        let (output, choice) = self
            .interface
            .show(&mut self.session, self.devices.has_gamepad());
        if let Some(level) = self.session.new_level.take() {
            self.renderer.set_level(level.as_ref());
        }
        let Session { game, editor, .. } = &mut self.session;
        let views = Views {
            stereo: self.interface.menu.stereo,
            steps_back: game.steps_back(editor.seconds_ago()),
            scrubbed: (editor.seconds_ago() > 0.0)
                .then(|| editor.view(&game.players[0].filming.cameras)),
            preview: editor
                .preview()
                .map(|(cameras, place)| (cameras, self.interface.viewport_of(place))),
        };
        self.renderer.draw(game, pixels, &views, output)?;
        Ok(choice)
    }
}

fn is_unwatched(options: &Options) -> bool {
    options.autoplay && options.frames.is_some()
}
