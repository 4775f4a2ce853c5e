//! Turns errors and panics into codes, and keeps each thread's last one.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{self, AssertUnwindSafe};

use underfoot_engine::CallError;

pub(crate) const NOT_OPENED: i32 = 1;

#[derive(Default)]
struct LastError {
    message: CString,
    field: CString,
}

thread_local! {
    static LAST_ERROR: RefCell<LastError> = RefCell::default();
}

/// Runs the body of an exported function, and gives its code.
pub(crate) fn guard(body: impl FnOnce() -> Result<(), CallError>) -> i32 {
    let outcome = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause");
        Err(CallError::new(CallError::INTERNAL, format!("Underfoot panicked: {cause}")))
    });
    let Err(error) = outcome else { return 0 };
    let (message, field) = (c_text(&error.message), c_text(error.field().unwrap_or("")));
    // A thread that is ending has no storage left.
    let _ = LAST_ERROR.try_with(|last| last.replace(LastError { message, field }));
    error.code
}

/// A message may quote a zero byte, which would end it.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text).or_else(|_| CString::new(text.replace('\0', "\\0"))).unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C" fn underfoot_error_message() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().message.as_ptr()).unwrap_or(c"".as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn underfoot_error_field() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().field.as_ptr()).unwrap_or(c"".as_ptr())
}
