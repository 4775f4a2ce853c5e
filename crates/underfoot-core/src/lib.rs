//! The traits, diagnostics and drawing that every Underfoot world shares.
