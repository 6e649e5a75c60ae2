//! Reading a depth back without waiting for the graphics card.

use std::ptr::{null, null_mut};

use super::target::Target;

const DEPTH_BYTES: isize = size_of::<f32>() as isize;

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
        // SAFETY: a context is current, and with a pack buffer bound, the null pointer is an offset
        // into that buffer.
        let fence = unsafe {
            gl::GenBuffers(1, &mut buffer);
            gl::BindBuffer(gl::PIXEL_PACK_BUFFER, buffer);
            gl::BufferData(gl::PIXEL_PACK_BUFFER, DEPTH_BYTES, null(), gl::STREAM_READ);
            gl::ReadPixels(0, 0, 1, 1, gl::DEPTH_COMPONENT, gl::FLOAT, null_mut());
            gl::BindBuffer(gl::PIXEL_PACK_BUFFER, 0);
            gl::FenceSync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0)
        };
        Self { buffer, fence }
    }

    /// The depth from 0 to 1, if it has arrived.
    pub fn poll(&self) -> Option<f32> {
        // SAFETY: a context is current, and the fence lives as long as `self`.
        let status = unsafe { gl::ClientWaitSync(self.fence, gl::SYNC_FLUSH_COMMANDS_BIT, 0) };
        if !matches!(status, gl::ALREADY_SIGNALED | gl::CONDITION_SATISFIED) {
            return None;
        }
        let mut depth = 0f32;
        let destination = (&raw mut depth).cast();
        // SAFETY: a context is current, and exactly one `f32` is copied.
        unsafe {
            gl::BindBuffer(gl::COPY_READ_BUFFER, self.buffer);
            gl::GetBufferSubData(gl::COPY_READ_BUFFER, 0, DEPTH_BYTES, destination);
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
