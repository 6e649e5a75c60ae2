//! Memory for JavaScript to put its arguments in. It is not part of the header.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ptr;

/// Enough for every struct of the interface.
const ALIGNMENT: usize = 8;

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), ALIGNMENT).ok()
}

/// Zeroed bytes, or null if there is no room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn allocate(bytes: usize) -> *mut u8 {
    layout(bytes).map_or(ptr::null_mut(), |layout| alloc_zeroed(layout))
}

/// Frees what `allocate` gave for so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn release(pointer: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes) {
        dealloc(pointer, layout);
    }
}
