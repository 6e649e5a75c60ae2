//! Vertices on the graphics card.

use std::mem::offset_of;

/// The inputs that `shaders/common.glsl` declares.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    /// A normal or a colour, as the shader takes it.
    pub extra: [f32; 4],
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
        let bytes = size_of_val(vertices) as isize;
        // SAFETY: a context is current, and the slice is read for its own size.
        unsafe {
            gl::GenVertexArrays(1, &mut mesh.array);
            gl::GenBuffers(1, &mut mesh.buffer);
            gl::BindVertexArray(mesh.array);
            gl::BindBuffer(gl::ARRAY_BUFFER, mesh.buffer);
            gl::BufferData(
                gl::ARRAY_BUFFER,
                bytes,
                vertices.as_ptr().cast(),
                gl::STATIC_DRAW,
            );
        }
        describe_attribute(0, 3, offset_of!(Vertex, position));
        describe_attribute(1, 4, offset_of!(Vertex, extra));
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

/// Says where in each vertex of the bound buffer a shader's input is.
fn describe_attribute(location: u32, floats: i32, offset: usize) {
    let stride = size_of::<Vertex>() as i32;
    // SAFETY: a context is current, and with a buffer bound, the pointer is an offset into it.
    unsafe {
        gl::EnableVertexAttribArray(location);
        gl::VertexAttribPointer(
            location,
            floats,
            gl::FLOAT,
            gl::FALSE,
            stride,
            offset as *const _,
        );
    }
}
