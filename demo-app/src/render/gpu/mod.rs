//! Owners of OpenGL objects. All of the game's `unsafe` is in this folder.
//!
//! Every call needs a current OpenGL 3.3 context with its functions loaded, which `app` keeps for
//! longer than the renderer. That is the safety argument wherever a block says no more than "a
//! context is current".
#![allow(unsafe_code)]

mod mesh;
mod program;
mod readback;
mod target;

pub use mesh::{Mesh, Vertex};
pub use program::{Program, Uniform};
pub use readback::Readback;
pub use target::Target;

/// Loads OpenGL's functions, for this module and for egui's painter.
pub fn load(video: &sdl2::VideoSubsystem) -> egui_glow::glow::Context {
    let address_of = |name: &str| video.gl_get_proc_address(name).cast();
    gl::load_with(address_of);
    // SAFETY: a context is current, and SDL gives its functions.
    unsafe { egui_glow::glow::Context::from_loader_function(address_of) }
}

/// How what is drawn meets what is there.
#[derive(Clone, Copy)]
pub enum Layering {
    /// The nearest wins.
    Solid,
    /// The latest is blended on top.
    Over,
}

impl Layering {
    pub fn select(self) {
        // SAFETY: a context is current.
        unsafe {
            match self {
                Self::Solid => {
                    gl::Enable(gl::DEPTH_TEST);
                    gl::Disable(gl::BLEND);
                }
                Self::Over => {
                    gl::Enable(gl::BLEND);
                    gl::Disable(gl::DEPTH_TEST);
                }
            }
            gl::BlendFunc(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA);
        }
    }
}

/// The colour channels that drawing writes to.
#[derive(Clone, Copy)]
pub enum Channels {
    All,
    Red,
    Cyan,
}

impl Channels {
    pub fn select(self) {
        // SAFETY: a context is current.
        unsafe {
            match self {
                Self::All => gl::ColorMask(gl::TRUE, gl::TRUE, gl::TRUE, gl::TRUE),
                Self::Red => gl::ColorMask(gl::TRUE, gl::FALSE, gl::FALSE, gl::TRUE),
                Self::Cyan => gl::ColorMask(gl::FALSE, gl::TRUE, gl::TRUE, gl::TRUE),
            }
        }
    }
}
