//! The audit: what is misplaced on a map.
//!
//! [`contact`] measures a body against its neighbours, roads and water, and [`audit`] turns those
//! measures and the ground under it into [`defect`]s. [`report`] words them as diagnostics, with the
//! [`warnings`]. A new class of defect is a variant of `Class`, a measure in `contact` or `audit`,
//! a sentence in `report`, and a colour in `draw`.

mod audit;
pub(crate) mod contact;
pub(crate) mod defect;
mod report;
#[cfg(test)]
mod tests;
mod warnings;
