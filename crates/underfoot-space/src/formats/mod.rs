//! Reads users' files into [`Settings`](crate::Settings).
//!
//! A new format is a file here, with a case in `open`.

mod manifest;
mod open;
#[cfg(feature = "galactic-empire")]
pub(crate) mod option_file;
mod validator;
