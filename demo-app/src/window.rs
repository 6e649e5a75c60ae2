//! The window, with its OpenGL context.

use anyhow::{Context, Result, anyhow, ensure};
use camera_kit::glam::{UVec2, Vec2};
use sdl2::VideoSubsystem;
use sdl2::video::{GLContext, GLProfile, SwapInterval};

pub struct Window {
    pub window: sdl2::video::Window,
    pub sdl: sdl2::Sdl,
    _context: GLContext,
}

impl Window {
    /// One that is `hidden` needs no display.
    pub fn open(size: UVec2, hidden: bool) -> Result<Self> {
        if is_linux_without_display() {
            // SDL gets there by itself, but only after Wayland has printed an error.
            sdl2::hint::set("SDL_VIDEODRIVER", "offscreen");
        }
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        let sdl = sdl2::init().map_err(|error| anyhow!("SDL didn't start: {error}"))?;
        let video = sdl
            .video()
            .map_err(|error| anyhow!("SDL has no video: {error}"))?;

        // SDL falls back to these without a word, and the game would then run unseen for ever.
        let is_invisible = ["offscreen", "dummy"].contains(&video.current_video_driver());
        ensure!(
            hidden || !is_invisible,
            "there is no display; to run without one, pass --autoplay --frames N \
             --screenshot OUT.png"
        );

        ask_for_opengl_3_3(&video);
        let mut builder = video.window("Camera demo", size.x, size.y);
        builder
            .opengl()
            .resizable()
            .allow_highdpi()
            .position_centered();
        if hidden {
            builder.hidden();
        }
        let window = builder.build().context("the window didn't open")?;
        let context = window
            .gl_create_context()
            .map_err(|error| anyhow!("OpenGL 3.3 is needed: {error}"))?;
        // Where there is no vertical sync the game just runs faster, which the cameras don't mind.
        let _ = video.gl_set_swap_interval(SwapInterval::VSync);
        Ok(Self {
            window,
            sdl,
            _context: context,
        })
    }

    pub fn pixels(&self) -> UVec2 {
        UVec2::from(self.window.drawable_size()).max(UVec2::ONE)
    }

    /// Its size as the mouse measures it, which on a dense screen may be less than its pixels.
    pub fn size(&self) -> Vec2 {
        UVec2::from(self.window.size()).max(UVec2::ONE).as_vec2()
    }

    pub fn capture_mouse(&self, captured: bool) {
        if self.sdl.mouse().relative_mouse_mode() != captured {
            self.sdl.mouse().set_relative_mouse_mode(captured);
        }
    }
}

fn is_linux_without_display() -> bool {
    let is_unset = |name| std::env::var_os(name).is_none();
    cfg!(target_os = "linux") && is_unset("DISPLAY") && is_unset("WAYLAND_DISPLAY")
}

fn ask_for_opengl_3_3(video: &VideoSubsystem) {
    let attributes = video.gl_attr();
    attributes.set_context_profile(GLProfile::Core);
    attributes.set_context_version(3, 3);
    attributes.set_context_flags().forward_compatible().set();
}
