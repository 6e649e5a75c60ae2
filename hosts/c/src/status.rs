//! Error codes and their messages.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use camera_kit::{Error, FileError};

/// `CK_OK`, or one of `CK_ERROR_`. `ck_last_error` then has the reason.
pub type CkStatus = i32;

/// It worked.
pub const CK_OK: CkStatus = 0;
/// A pointer is null.
pub const CK_ERROR_NULL: CkStatus = 1;
/// A handle is zero, has been destroyed, or is of another kind.
pub const CK_ERROR_HANDLE: CkStatus = 2;
/// A struct's `size` isn't set, or it uses fields that this version of the library lacks.
pub const CK_ERROR_SIZE: CkStatus = 3;
/// Nothing has this name.
pub const CK_ERROR_UNKNOWN_NAME: CkStatus = 4;
/// A value is out of range.
pub const CK_ERROR_INVALID: CkStatus = 5;
/// A rig, a level or a save can't be read. What was loaded before runs on.
pub const CK_ERROR_FILE: CkStatus = 6;
/// The object is in use by another thread, or by the call that this callback is for.
pub const CK_ERROR_BUSY: CkStatus = 7;
/// A bug in the library was caught. Destroy the object that was in use.
pub const CK_ERROR_PANIC: CkStatus = 8;
/// Something was wrong with the frame, such as a number that isn't finite. The view is filled in and can be drawn.
pub const CK_ERROR_FRAME: CkStatus = 9;

pub(crate) struct Failure {
    status: CkStatus,
    message: String,
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub(crate) fn new(status: CkStatus, message: impl Display) -> Self {
        Self {
            status,
            message: message.to_string(),
        }
    }

    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::new(CK_ERROR_INVALID, message)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Unknown { .. } => Self::new(CK_ERROR_UNKNOWN_NAME, error),
            _ => Self::invalid(error),
        }
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::new(CK_ERROR_FILE, error)
    }
}

/// The item that one of the header's constants stands for.
pub(crate) fn choose<T: Copy>(field: &str, code: u32, items: &[T]) -> Outcome<T> {
    let item = items.get(code as usize).copied();
    item.ok_or_else(|| {
        Failure::invalid(format!(
            "`{field}` must be under {}, not {code}",
            items.len()
        ))
    })
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
    static LAST_TEXT: RefCell<CString> = RefCell::default();
}

/// Runs the body of one of the header's functions, and lets no panic out of it.
pub(crate) fn call(body: impl FnOnce() -> Outcome) -> CkStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let literal = panic.downcast_ref::<&str>().copied();
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = literal.or(formatted).unwrap_or_default();
        Err(Failure::new(
            CK_ERROR_PANIC,
            format!("camera-kit has a bug: {cause}"),
        ))
    });
    let Err(failure) = outcome else {
        return CK_OK;
    };
    // A thread that is ending has nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&failure.message)));
    failure.status
}

/// Text for the caller, which lasts until this is next called on this thread.
pub(crate) fn lend(text: &str) -> *const c_char {
    LAST_TEXT.with_borrow_mut(|last| {
        *last = c_string(text);
        last.as_ptr()
    })
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Why the last call that failed on this thread did. It is never null, and lasts until another fails.
#[unsafe(no_mangle)]
pub extern "C" fn ck_last_error() -> *const c_char {
    let last = LAST_ERROR.try_with(|last| last.borrow().as_ptr());
    last.unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::handles::Table;

    #[test]
    fn a_panic_becomes_a_status_and_spoils_only_its_own_object() {
        let table = Table::new("number");
        let spoilt = table.insert(1);
        let sound = table.insert(2);
        assert_eq!(
            call(|| table.change(spoilt, |number| panic!("with {number}"))),
            CK_ERROR_PANIC
        );
        // SAFETY: it points at this thread's message.
        assert_eq!(
            unsafe { CStr::from_ptr(ck_last_error()) },
            c"camera-kit has a bug: with 1"
        );

        assert_eq!(call(|| table.read(spoilt, |_| Ok(()))), CK_ERROR_PANIC);
        assert_eq!(call(|| table.read(sound, |_| Ok(()))), CK_OK);
        assert_eq!(call(|| table.remove(spoilt)), CK_OK);
    }
}
