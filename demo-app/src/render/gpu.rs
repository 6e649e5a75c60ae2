//! Owners of OpenGL objects. All of the game's `unsafe` is here.
//!
//! Every call needs a current OpenGL 3.3 context with its functions loaded, which `app` keeps for longer than the
//! renderer. That is the safety argument wherever a block says no more than "a context is current".
#![allow(unsafe_code)]

use std::ffi::{CStr, CString};
use std::ptr::null;

use anyhow::{Result, ensure};
use camera_kit::glam::{Mat4, Vec4};

/// A position, and four numbers whose meaning is the shader's.
pub type Vertex = [f32; 7];

/// What [`Program::set`] can set. Shaders declare all their uniforms as one of these, or as a sampler.
pub enum Uniform<'a> {
    Vector(Vec4),
    Matrix(Mat4),
    /// A target's colour, on a texture unit.
    Colour(u32, &'a Target),
    /// Its depth.
    Depth(u32, &'a Target),
}

/// Loads OpenGL's functions, for this module and for egui's painter.
pub fn load(video: &sdl2::VideoSubsystem) -> egui_glow::glow::Context {
    gl::load_with(|name| video.gl_get_proc_address(name).cast());
    // SAFETY: a context is current, and SDL gives its functions.
    unsafe {
        egui_glow::glow::Context::from_loader_function(|name| {
            video.gl_get_proc_address(name).cast()
        })
    }
}

pub struct Program(u32);

impl Program {
    /// Compiles a source that has both stages, chosen by `#ifdef VERTEX`.
    pub fn new(source: &str) -> Result<Self> {
        let stage = |define: &str| {
            CString::new(format!(
                "#version 330 core\n{define}\n{}{source}",
                include_str!("shaders/common.glsl")
            ))
        };
        let stages = [
            (gl::VERTEX_SHADER, stage("#define VERTEX")?),
            (gl::FRAGMENT_SHADER, stage("")?),
        ];
        let (mut linked, mut log) = (0, [0u8; 2048]);
        // SAFETY: a context is current, the sources end in NUL, and the log's length is given.
        let program = unsafe {
            let program = gl::CreateProgram();
            for (kind, source) in &stages {
                let shader = gl::CreateShader(*kind);
                gl::ShaderSource(shader, 1, &source.as_ptr(), null());
                gl::CompileShader(shader);
                if log[0] == 0 {
                    gl::GetShaderInfoLog(
                        shader,
                        log.len() as i32,
                        std::ptr::null_mut(),
                        log.as_mut_ptr().cast(),
                    );
                }
                gl::AttachShader(program, shader);
                gl::DeleteShader(shader);
            }
            gl::LinkProgram(program);
            gl::GetProgramiv(program, gl::LINK_STATUS, &mut linked);
            program
        };
        ensure!(
            linked != 0,
            "a shader didn't build: {}",
            CStr::from_bytes_until_nul(&log)?.to_string_lossy()
        );
        Ok(Self(program))
    }

    /// Selects the program, and sets uniforms.
    pub fn set(&self, uniforms: &[(&CStr, Uniform)]) {
        // SAFETY: a context is current, names end in NUL, and the matrix has the 16 numbers that are read.
        unsafe {
            gl::UseProgram(self.0);
            for (name, value) in uniforms {
                let location = gl::GetUniformLocation(self.0, name.as_ptr());
                let sampler = |unit: u32, texture: u32| {
                    gl::ActiveTexture(gl::TEXTURE0 + unit);
                    gl::BindTexture(gl::TEXTURE_2D, texture);
                    gl::Uniform1i(location, unit as i32);
                };
                match value {
                    Uniform::Vector(v) => gl::Uniform4f(location, v.x, v.y, v.z, v.w),
                    Uniform::Matrix(m) => {
                        gl::UniformMatrix4fv(location, 1, gl::FALSE, m.as_ref().as_ptr())
                    }
                    Uniform::Colour(unit, target) => sampler(*unit, target.textures[0]),
                    Uniform::Depth(unit, target) => sampler(*unit, target.textures[1]),
                }
            }
        }
    }
}

pub struct Mesh {
    array: u32,
    buffer: u32,
    count: i32,
}

impl Mesh {
    pub fn new(vertices: &[Vertex]) -> Self {
        let mut mesh = Self {
            array: 0,
            buffer: 0,
            count: vertices.len() as i32,
        };
        let stride = size_of::<Vertex>() as i32;
        // SAFETY: a context is current, and the slice is read for its own size.
        unsafe {
            gl::GenVertexArrays(1, &mut mesh.array);
            gl::GenBuffers(1, &mut mesh.buffer);
            gl::BindVertexArray(mesh.array);
            gl::BindBuffer(gl::ARRAY_BUFFER, mesh.buffer);
            gl::BufferData(
                gl::ARRAY_BUFFER,
                size_of_val(vertices) as isize,
                vertices.as_ptr().cast(),
                gl::STATIC_DRAW,
            );
            for (index, count, offset) in [(0, 3, 0), (1, 4, 3 * size_of::<f32>())] {
                gl::EnableVertexAttribArray(index);
                gl::VertexAttribPointer(
                    index,
                    count,
                    gl::FLOAT,
                    gl::FALSE,
                    stride,
                    offset as *const _,
                );
            }
        }
        mesh
    }

    pub fn draw_triangles(&self) {
        self.draw(gl::TRIANGLES);
    }

    pub fn draw_lines(&self) {
        self.draw(gl::LINES);
    }

    fn draw(&self, mode: u32) {
        // SAFETY: a context is current, and the buffer holds `count` vertices.
        unsafe {
            gl::BindVertexArray(self.array);
            gl::DrawArrays(mode, 0, self.count);
        }
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        // SAFETY: a context is current.
        unsafe {
            gl::DeleteBuffers(1, &self.buffer);
            gl::DeleteVertexArrays(1, &self.array);
        }
    }
}

/// How what is drawn meets what is there.
#[derive(Clone, Copy, PartialEq)]
pub enum Layering {
    /// The nearest wins.
    Solid,
    /// The latest is blended on top.
    Over,
}

impl Layering {
    pub fn select(self) {
        let [on, off] = if self == Self::Solid {
            [gl::DEPTH_TEST, gl::BLEND]
        } else {
            [gl::BLEND, gl::DEPTH_TEST]
        };
        // SAFETY: a context is current.
        unsafe {
            gl::Enable(on);
            gl::Disable(off);
            gl::BlendFunc(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA);
        }
    }
}

/// A picture to draw into, with depth.
pub struct Target {
    framebuffer: u32,
    /// Colour and depth.
    textures: [u32; 2],
    pub size: [u32; 2],
}

impl Target {
    /// With more than one sample it smooths edges, but can only be copied from.
    pub fn new(size: [u32; 2], samples: i32) -> Result<Self> {
        let mut target = Self {
            framebuffer: 0,
            textures: [0; 2],
            size,
        };
        let [width, height] = size.map(|pixels| pixels as i32);
        let layers = [
            (gl::COLOR_ATTACHMENT0, gl::RGBA8, gl::RGBA),
            (
                gl::DEPTH_ATTACHMENT,
                gl::DEPTH_COMPONENT24,
                gl::DEPTH_COMPONENT,
            ),
        ];
        // SAFETY: a context is current, there is room for two names, and no pixels are passed.
        let status = unsafe {
            let mut most = 1;
            gl::GetIntegerv(gl::MAX_DEPTH_TEXTURE_SAMPLES, &mut most);
            let samples = samples.min(most);
            let kind = if samples > 1 {
                gl::TEXTURE_2D_MULTISAMPLE
            } else {
                gl::TEXTURE_2D
            };
            gl::GenFramebuffers(1, &mut target.framebuffer);
            gl::BindFramebuffer(gl::FRAMEBUFFER, target.framebuffer);
            gl::GenTextures(2, target.textures.as_mut_ptr());
            for (texture, (attachment, stored, format)) in target.textures.into_iter().zip(layers) {
                gl::BindTexture(kind, texture);
                if samples > 1 {
                    gl::TexImage2DMultisample(kind, samples, stored, width, height, gl::TRUE);
                } else {
                    gl::TexImage2D(
                        kind,
                        0,
                        stored as i32,
                        width,
                        height,
                        0,
                        format,
                        gl::UNSIGNED_BYTE,
                        null(),
                    );
                    gl::TexParameteri(kind, gl::TEXTURE_MIN_FILTER, gl::LINEAR as i32);
                    gl::TexParameteri(kind, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE as i32);
                    gl::TexParameteri(kind, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE as i32);
                }
                gl::FramebufferTexture2D(gl::FRAMEBUFFER, attachment, kind, texture, 0);
            }
            gl::CheckFramebufferStatus(gl::FRAMEBUFFER)
        };
        ensure!(
            status == gl::FRAMEBUFFER_COMPLETE,
            "OpenGL refused a {width} by {height} picture"
        );
        Ok(target)
    }

    /// A target whose depth is sampled by comparison, for shadows.
    pub fn for_shadows(pixels: u32) -> Result<Self> {
        let target = Self::new([pixels; 2], 1)?;
        // SAFETY: a context is current.
        unsafe {
            gl::BindTexture(gl::TEXTURE_2D, target.textures[1]);
            gl::TexParameteri(
                gl::TEXTURE_2D,
                gl::TEXTURE_COMPARE_MODE,
                gl::COMPARE_REF_TO_TEXTURE as i32,
            );
        }
        Ok(target)
    }

    /// Directs drawing to it.
    pub fn select(&self) {
        // SAFETY: a context is current.
        unsafe {
            gl::BindFramebuffer(gl::FRAMEBUFFER, self.framebuffer);
            gl::Viewport(0, 0, self.size[0] as i32, self.size[1] as i32);
        }
    }

    /// Selects it, and empties it.
    pub fn clear(&self) {
        self.select();
        // SAFETY: a context is current.
        unsafe { gl::Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT) }
    }

    /// Copies it to a target of the same size, or its colour to the window.
    pub fn copy_to(&self, other: Option<&Self>) {
        let [width, height] = self.size.map(|pixels| pixels as i32);
        let layers = gl::COLOR_BUFFER_BIT | other.map_or(0, |_| gl::DEPTH_BUFFER_BIT);
        // SAFETY: a context is current.
        unsafe {
            gl::BindFramebuffer(gl::READ_FRAMEBUFFER, self.framebuffer);
            gl::BindFramebuffer(
                gl::DRAW_FRAMEBUFFER,
                other.map_or(0, |other| other.framebuffer),
            );
            gl::BlitFramebuffer(
                0,
                0,
                width,
                height,
                0,
                0,
                width,
                height,
                layers,
                gl::NEAREST,
            );
        }
    }

    /// Its red, green and blue bytes, from the top row down.
    pub fn pixels(&self) -> Vec<u8> {
        let [width, height] = self.size.map(|pixels| pixels as usize);
        let mut bytes = vec![0u8; 3 * width * height];
        self.select();
        // SAFETY: a context is current, and with rows packed tightly the buffer is exactly as large as the picture.
        unsafe {
            gl::PixelStorei(gl::PACK_ALIGNMENT, 1);
            gl::ReadPixels(
                0,
                0,
                width as i32,
                height as i32,
                gl::RGB,
                gl::UNSIGNED_BYTE,
                bytes.as_mut_ptr().cast(),
            );
        }
        bytes.rchunks(3 * width).flatten().copied().collect()
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: a context is current, and there are two names.
        unsafe {
            gl::DeleteFramebuffers(1, &self.framebuffer);
            gl::DeleteTextures(2, self.textures.as_ptr());
        }
    }
}

/// Limits drawing to some of red, green and blue.
pub fn write_channels([red, green, blue]: [bool; 3]) {
    // SAFETY: a context is current.
    unsafe { gl::ColorMask(red.into(), green.into(), blue.into(), gl::TRUE) }
}

/// One depth on its way from the graphics card, which goes on drawing meanwhile.
pub struct Readback {
    buffer: u32,
    fence: gl::types::GLsync,
}

impl Readback {
    /// Starts to read the target's first pixel.
    pub fn of_depth(target: &Target) -> Self {
        let mut buffer = 0;
        target.select();
        // SAFETY: a context is current, and with a pack buffer bound, the null pointer is an offset into that buffer.
        let fence = unsafe {
            gl::GenBuffers(1, &mut buffer);
            gl::BindBuffer(gl::PIXEL_PACK_BUFFER, buffer);
            gl::BufferData(
                gl::PIXEL_PACK_BUFFER,
                size_of::<f32>() as isize,
                null(),
                gl::STREAM_READ,
            );
            gl::ReadPixels(
                0,
                0,
                1,
                1,
                gl::DEPTH_COMPONENT,
                gl::FLOAT,
                std::ptr::null_mut(),
            );
            gl::BindBuffer(gl::PIXEL_PACK_BUFFER, 0);
            gl::FenceSync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0)
        };
        Self { buffer, fence }
    }

    /// The depth from 0 to 1, if it has arrived.
    pub fn poll(&self) -> Option<f32> {
        let mut depth = 0f32;
        // SAFETY: a context is current, the fence lives as long as `self`, and exactly one `f32` is copied.
        unsafe {
            if ![gl::ALREADY_SIGNALED, gl::CONDITION_SATISFIED].contains(&gl::ClientWaitSync(
                self.fence,
                gl::SYNC_FLUSH_COMMANDS_BIT,
                0,
            )) {
                return None;
            }
            gl::BindBuffer(gl::COPY_READ_BUFFER, self.buffer);
            gl::GetBufferSubData(
                gl::COPY_READ_BUFFER,
                0,
                size_of::<f32>() as isize,
                (&raw mut depth).cast(),
            );
        }
        Some(depth)
    }
}

impl Drop for Readback {
    fn drop(&mut self) {
        // SAFETY: a context is current, and neither has been deleted.
        unsafe {
            gl::DeleteSync(self.fence);
            gl::DeleteBuffers(1, &self.buffer);
        }
    }
}
