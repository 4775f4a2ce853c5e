//! A voxel world's methods, with their parameters and results.
//!
//! A new method is registered in `reads` if it changes nothing, and otherwise in `writes`. Results
//! that several methods share go in `answers`.

mod answers;
mod chunks;
mod goals;
mod loads;
pub(crate) mod lookup;
pub(crate) mod place;
mod reads;
mod surroundings;
mod writes;
