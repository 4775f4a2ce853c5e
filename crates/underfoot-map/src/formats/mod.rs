//! Users' files to the model and back. A new file format is a module here, which `kind/` opens.
//!
//! Moving AI's files hold bare grids, so `underfoot-grid` reads them.

#[cfg(feature = "standard-of-iron")]
pub(crate) mod iron;
