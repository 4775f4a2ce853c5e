//! The engine's errors as the exceptions in `_errors.py`.

use pyo3::prelude::*;
use underfoot_engine as engine;

use crate::json;

pyo3::import_exception!(underfoot._errors, CallError);
pyo3::import_exception!(underfoot._errors, LoadError);

pub(crate) fn refused(py: Python<'_>, error: &engine::CallError) -> PyErr {
    match json::convert(py, &error.data) {
        Ok(data) => CallError::new_err((error.message.clone(), error.code, data.unbind())),
        Err(failure) => failure,
    }
}

pub(crate) fn not_opened(py: Python<'_>, error: &engine::LoadError) -> PyErr {
    match json::convert(py, &error.diagnostics()) {
        Ok(diagnostics) => LoadError::new_err((error.to_string(), diagnostics.unbind())),
        Err(failure) => failure,
    }
}
