//! Shader programs.

use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

use anyhow::{Result, ensure};
use camera_kit::glam::{Mat4, Vec4};

use super::target::Target;

const COMMON_SOURCE: &str = include_str!("../shaders/common.glsl");
/// The most of a compiler's messages that are shown.
const LOG_BYTES: usize = 2048;

/// What [`Program::set`] can set. Shaders declare all their uniforms as one of these.
pub enum Uniform<'a> {
    Vector(Vec4),
    Matrix(Mat4),
    /// A sampler of a target's colour, on a texture unit.
    ColourTexture(u32, &'a Target),
    /// The same, of its depth.
    DepthTexture(u32, &'a Target),
}

pub struct Program(u32);

impl Program {
    /// Compiles a source that has both stages, chosen by `#ifdef VERTEX`.
    pub fn new(source: &str) -> Result<Self> {
        // SAFETY: a context is current.
        let program = Self(unsafe { gl::CreateProgram() });
        let vertex_log = program.add_stage(gl::VERTEX_SHADER, "#define VERTEX", source)?;
        let fragment_log = program.add_stage(gl::FRAGMENT_SHADER, "", source)?;
        let log = if vertex_log.is_empty() {
            fragment_log
        } else {
            vertex_log
        };
        ensure!(program.link(), "a shader didn't build: {log}");
        Ok(program)
    }

    /// Returns the compiler's messages.
    fn add_stage(&self, kind: u32, define: &str, source: &str) -> Result<String> {
        let source = CString::new(format!(
            "#version 330 core\n{define}\n{COMMON_SOURCE}{source}"
        ))?;
        let mut log = [0u8; LOG_BYTES];
        // SAFETY: a context is current, the source ends in NUL, and the log's length is given.
        unsafe {
            let shader = gl::CreateShader(kind);
            gl::ShaderSource(shader, 1, &source.as_ptr(), null());
            gl::CompileShader(shader);
            gl::GetShaderInfoLog(
                shader,
                LOG_BYTES as i32,
                null_mut(),
                log.as_mut_ptr().cast(),
            );
            gl::AttachShader(self.0, shader);
            gl::DeleteShader(shader);
        }
        Ok(CStr::from_bytes_until_nul(&log)?.to_string_lossy().into())
    }

    /// Returns whether it succeeded.
    fn link(&self) -> bool {
        let mut status = 0;
        // SAFETY: a context is current, and one integer is written.
        unsafe {
            gl::LinkProgram(self.0);
            gl::GetProgramiv(self.0, gl::LINK_STATUS, &mut status);
        }
        status != 0
    }

    /// Selects the program, and sets uniforms.
    pub fn set(&self, uniforms: &[(&CStr, Uniform)]) {
        // SAFETY: a context is current, names end in NUL, and a matrix has the 16 numbers that are
        // read.
        unsafe {
            gl::UseProgram(self.0);
            for (name, value) in uniforms {
                let location = gl::GetUniformLocation(self.0, name.as_ptr());
                match *value {
                    Uniform::Vector(v) => gl::Uniform4f(location, v.x, v.y, v.z, v.w),
                    Uniform::Matrix(matrix) => {
                        gl::UniformMatrix4fv(location, 1, gl::FALSE, matrix.as_ref().as_ptr());
                    }
                    Uniform::ColourTexture(unit, target) => {
                        set_sampler(location, unit, target.colour);
                    }
                    Uniform::DepthTexture(unit, target) => {
                        set_sampler(location, unit, target.depth);
                    }
                }
            }
        }
    }
}

fn set_sampler(location: i32, unit: u32, texture: u32) {
    // SAFETY: a context is current.
    unsafe {
        gl::ActiveTexture(gl::TEXTURE0 + unit);
        gl::BindTexture(gl::TEXTURE_2D, texture);
        gl::Uniform1i(location, unit as i32);
    }
}
