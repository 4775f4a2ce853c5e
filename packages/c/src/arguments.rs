//! Reads the caller's pointers. A null one is an error that names the argument.

use std::ffi::{CStr, c_char};

use underfoot_engine::CallError;

pub(crate) fn required<T>(name: &str, value: Option<T>) -> Result<T, CallError> {
    value.ok_or_else(|| CallError::invalid(name, "it must not be NULL"))
}

/// # Safety
///
/// `start` is null, or points at text that ends in a zero byte and lasts for `'a`.
pub(crate) unsafe fn optional_text<'a>(
    name: &str,
    start: *const c_char,
) -> Result<Option<&'a str>, CallError> {
    // SAFETY: it is not null, so it is text.
    let text = (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_str());
    text.transpose().map_err(|cause| CallError::invalid(name, format!("it is not UTF-8: {cause}")))
}

/// # Safety
///
/// As for [`optional_text`].
pub(crate) unsafe fn text<'a>(name: &str, start: *const c_char) -> Result<&'a str, CallError> {
    // SAFETY: the terms are the same.
    required(name, unsafe { optional_text(name, start) }?)
}

/// # Safety
///
/// `start` is null, or points at `count` items that last for `'a`.
pub(crate) unsafe fn items<'a, T>(
    name: &str,
    start: *const T,
    count: usize,
) -> Result<&'a [T], CallError> {
    if count == 0 {
        return Ok(&[]);
    }
    required(name, (!start.is_null()).then_some(()))?;
    if count > isize::MAX.unsigned_abs() / size_of::<T>() {
        return Err(CallError::invalid(name, format!("no array has {count} items")));
    }
    // SAFETY: it is not null, so it points at so many items.
    Ok(unsafe { std::slice::from_raw_parts(start, count) })
}
