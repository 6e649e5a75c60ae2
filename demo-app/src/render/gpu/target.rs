//! Pictures to draw into.

use std::ptr::null;

use anyhow::{Result, ensure};
use camera_kit::glam::{IVec2, UVec2};

/// The name that OpenGL has for the window's own framebuffer.
const WINDOW_FRAMEBUFFER: u32 = 0;

/// One of the two textures of a target.
struct Attachment {
    point: u32,
    internal_format: u32,
    format: u32,
}

const COLOUR: Attachment = Attachment {
    point: gl::COLOR_ATTACHMENT0,
    internal_format: gl::RGBA8,
    format: gl::RGBA,
};
const DEPTH: Attachment = Attachment {
    point: gl::DEPTH_ATTACHMENT,
    internal_format: gl::DEPTH_COMPONENT24,
    format: gl::DEPTH_COMPONENT,
};

impl Attachment {
    /// Makes a texture, attaches it to the bound framebuffer, and returns its name.
    fn create(&self, size: UVec2, samples: i32) -> u32 {
        let IVec2 {
            x: width,
            y: height,
        } = size.as_ivec2();
        let kind = if samples > 1 {
            gl::TEXTURE_2D_MULTISAMPLE
        } else {
            gl::TEXTURE_2D
        };
        let mut texture = 0;
        // SAFETY: a context is current, one name is written, and no pixels are passed.
        unsafe {
            gl::GenTextures(1, &mut texture);
            gl::BindTexture(kind, texture);
            if samples > 1 {
                gl::TexImage2DMultisample(
                    kind,
                    samples,
                    self.internal_format,
                    width,
                    height,
                    gl::TRUE,
                );
            } else {
                gl::TexImage2D(
                    kind,
                    0,
                    self.internal_format as i32,
                    width,
                    height,
                    0,
                    self.format,
                    gl::UNSIGNED_BYTE,
                    null(),
                );
                gl::TexParameteri(kind, gl::TEXTURE_MIN_FILTER, gl::LINEAR as i32);
                gl::TexParameteri(kind, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE as i32);
                gl::TexParameteri(kind, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE as i32);
            }
            gl::FramebufferTexture2D(gl::FRAMEBUFFER, self.point, kind, texture, 0);
        }
        texture
    }
}

/// A picture to draw into, with depth.
pub struct Target {
    framebuffer: u32,
    pub(super) colour: u32,
    pub(super) depth: u32,
    pub size: UVec2,
}

impl Target {
    pub fn new(size: UVec2) -> Result<Self> {
        Self::multisampled(size, 1)
    }

    /// With more than one sample it smooths edges, but can only be copied from.
    pub fn multisampled(size: UVec2, samples: i32) -> Result<Self> {
        let mut max_samples = 1;
        let mut framebuffer = 0;
        // SAFETY: a context is current, and each pointer has one integer written to it.
        unsafe {
            gl::GetIntegerv(gl::MAX_DEPTH_TEXTURE_SAMPLES, &mut max_samples);
            gl::GenFramebuffers(1, &mut framebuffer);
            gl::BindFramebuffer(gl::FRAMEBUFFER, framebuffer);
        }
        let samples = samples.min(max_samples);
        let target = Self {
            framebuffer,
            colour: COLOUR.create(size, samples),
            depth: DEPTH.create(size, samples),
            size,
        };
        // SAFETY: a context is current.
        let status = unsafe { gl::CheckFramebufferStatus(gl::FRAMEBUFFER) };
        ensure!(
            status == gl::FRAMEBUFFER_COMPLETE,
            "OpenGL refused a {} by {} picture",
            size.x,
            size.y
        );
        Ok(target)
    }

    /// A square target whose depth is sampled by comparison.
    pub fn for_shadows(pixels: u32) -> Result<Self> {
        let target = Self::new(UVec2::splat(pixels))?;
        let mode = gl::COMPARE_REF_TO_TEXTURE as i32;
        // SAFETY: a context is current.
        unsafe {
            gl::BindTexture(gl::TEXTURE_2D, target.depth);
            gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_COMPARE_MODE, mode);
        }
        Ok(target)
    }

    /// Directs drawing to it.
    pub fn select(&self) {
        // SAFETY: a context is current.
        unsafe {
            gl::BindFramebuffer(gl::FRAMEBUFFER, self.framebuffer);
            gl::Viewport(0, 0, self.size.x as i32, self.size.y as i32);
        }
    }

    /// Selects it, and empties it.
    pub fn clear(&self) {
        self.select();
        // SAFETY: a context is current.
        unsafe { gl::Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT) }
    }

    /// Copies its colour and depth to a target of the same size.
    pub fn copy_to(&self, other: &Self) {
        self.blit(
            other.framebuffer,
            gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT,
        );
    }

    pub fn copy_to_window(&self) {
        self.blit(WINDOW_FRAMEBUFFER, gl::COLOR_BUFFER_BIT);
    }

    fn blit(&self, destination: u32, buffers: u32) {
        let IVec2 { x, y } = self.size.as_ivec2();
        // SAFETY: a context is current.
        unsafe {
            gl::BindFramebuffer(gl::READ_FRAMEBUFFER, self.framebuffer);
            gl::BindFramebuffer(gl::DRAW_FRAMEBUFFER, destination);
            gl::BlitFramebuffer(0, 0, x, y, 0, 0, x, y, buffers, gl::NEAREST);
        }
    }

    /// Its red, green and blue bytes, from the top row down.
    pub fn pixels(&self) -> Vec<u8> {
        let IVec2 { x, y } = self.size.as_ivec2();
        let row_bytes = 3 * x as usize;
        let mut bytes = vec![0u8; row_bytes * y as usize];
        let buffer = bytes.as_mut_ptr().cast();
        self.select();
        // SAFETY: a context is current, and with rows packed tightly the buffer is exactly as large
        // as the picture.
        unsafe {
            gl::PixelStorei(gl::PACK_ALIGNMENT, 1);
            gl::ReadPixels(0, 0, x, y, gl::RGB, gl::UNSIGNED_BYTE, buffer);
        }
        // OpenGL gives the bottom row first.
        bytes.rchunks(row_bytes).flatten().copied().collect()
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: a context is current, and each pointer has one name read from it.
        unsafe {
            gl::DeleteFramebuffers(1, &self.framebuffer);
            gl::DeleteTextures(1, &self.colour);
            gl::DeleteTextures(1, &self.depth);
        }
    }
}
