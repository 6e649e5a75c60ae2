//! Reads and writes what C points at. `name` is always the argument's or the field's, for messages.

use std::ffi::{CStr, c_char};
use std::{mem, ptr, slice};

use crate::status::{CK_ERROR_NULL, CK_ERROR_SIZE, Failure, Outcome};

/// Bytes. No struct of ours will grow this large, so a larger `size` was never set.
const LARGEST_STRUCT: usize = 1024;
/// Bytes of the `size` itself.
const SIZE_FIELD: usize = size_of::<u32>();

/// A struct that later versions may add fields to.
///
/// # Safety
///
/// It starts with `size: u32`, and any bytes are a valid value of it.
pub(crate) unsafe trait Growing: Copy {
    /// With every field at its default, which is zero.
    fn zeroed() -> Self {
        // SAFETY: any bytes are valid.
        unsafe { mem::zeroed() }
    }
}

fn check_not_null<T>(name: &str, pointer: *const T) -> Outcome {
    if pointer.is_null() {
        return Err(Failure::new(CK_ERROR_NULL, format!("`{name}` is null")));
    }
    Ok(())
}

/// The bytes that the caller's struct has.
unsafe fn size_at<T: Growing>(name: &str, pointer: *const T) -> Outcome<usize> {
    check_not_null(name, pointer)?;
    let size = pointer.cast::<u32>().read_unaligned() as usize;
    if size <= SIZE_FIELD || size > LARGEST_STRUCT || !size.is_multiple_of(SIZE_FIELD) {
        let message = format!("the `size` of `{name}` is {size}; set it with sizeof");
        return Err(Failure::new(CK_ERROR_SIZE, message));
    }
    Ok(size)
}

/// A struct from an older header gets zero for the fields that it lacks. One from a newer header must leave its
/// further fields at zero.
pub(crate) unsafe fn read_sized<T: Growing>(name: &str, pointer: *const T) -> Outcome<T> {
    let size = size_at(name, pointer)?;
    let known = size.min(size_of::<T>());
    let further = slice::from_raw_parts(pointer.cast::<u8>().add(known), size - known);
    if further.iter().any(|byte| *byte != 0) {
        let message = format!("`{name}` uses fields from a newer version of the library");
        return Err(Failure::new(CK_ERROR_SIZE, message));
    }
    let mut value = T::zeroed();
    ptr::copy_nonoverlapping(pointer.cast::<u8>(), (&raw mut value).cast(), known);
    Ok(value)
}

/// Null stands for a struct of zeros.
pub(crate) unsafe fn read_sized_or_default<T: Growing>(
    name: &str,
    pointer: *const T,
) -> Outcome<T> {
    if pointer.is_null() {
        return Ok(T::zeroed());
    }
    read_sized(name, pointer)
}

/// Visits an array of such structs. The first one's `size` is the stride, and all must have that.
pub(crate) unsafe fn for_each_sized<T: Growing>(
    name: &str,
    first: *const T,
    count: u32,
    mut visit: impl FnMut(T) -> Outcome,
) -> Outcome {
    for index in 0..count as usize {
        let stride = size_at(name, first)?;
        let item = first.byte_add(index * stride);
        if size_at(name, item)? != stride {
            return Err(Failure::new(
                CK_ERROR_SIZE,
                format!("the items of `{name}` differ in `size`"),
            ));
        }
        visit(read_sized(name, item)?)?;
    }
    Ok(())
}

/// The caller's struct, to be filled in. It is checked first, so that a call which is refused has had no effect.
pub(crate) struct Output<T> {
    pointer: *mut T,
    size: usize,
}

impl<T: Growing> Output<T> {
    pub(crate) unsafe fn new(name: &str, pointer: *mut T) -> Outcome<Self> {
        let size = size_at(name, pointer)?;
        Ok(Self { pointer, size })
    }

    /// Fills the fields that both sides know, apart from `size`.
    pub(crate) unsafe fn fill(self, value: T) {
        let known = self.size.min(size_of::<T>());
        let from = (&raw const value).cast::<u8>().add(SIZE_FIELD);
        let to = self.pointer.cast::<u8>().add(SIZE_FIELD);
        ptr::copy_nonoverlapping(from, to, known - SIZE_FIELD);
    }
}

pub(crate) unsafe fn read<T: Copy>(name: &str, pointer: *const T) -> Outcome<T> {
    check_not_null(name, pointer)?;
    Ok(pointer.read_unaligned())
}

/// `make` runs only if there is somewhere to put its value.
pub(crate) unsafe fn write<T>(
    name: &str,
    pointer: *mut T,
    make: impl FnOnce() -> Outcome<T>,
) -> Outcome {
    check_not_null(name, pointer)?;
    pointer.write_unaligned(make()?);
    Ok(())
}

/// An empty array may be null.
pub(crate) unsafe fn array<'a, T>(name: &str, first: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_not_null(name, first)?;
    if !first.is_aligned() {
        return Err(Failure::invalid(format!("`{name}` isn't aligned")));
    }
    Ok(slice::from_raw_parts(first, count))
}

pub(crate) unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Outcome<&'a str> {
    check_not_null(name, pointer)?;
    let text = CStr::from_ptr(pointer).to_str();
    text.map_err(|_| Failure::invalid(format!("`{name}` isn't UTF-8")))
}
