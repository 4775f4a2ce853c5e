//! The module `underfoot._native`, which the Python files beside it wrap.

mod engine;
mod errors;
mod json;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::engine::Engine;

    /// Runs the `underfoot` command, and gives its exit code.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| underfoot_cli::run(arguments))
    }
}
