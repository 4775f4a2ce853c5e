//! What a map is made of, whatever game or file it came from.
//!
//! A [`surface`] carries [`feature`]s, [`crossing`]s and [`body`]s. [`rules`] and [`class`] say what
//! counts as misplaced. [`coordinates`], [`geometry`] and the spatial index in [`buckets`] serve them
//! all. Nothing here imports from the rest of the crate.

pub(crate) mod body;
pub(crate) mod buckets;
pub(crate) mod class;
pub(crate) mod coordinates;
pub(crate) mod crossing;
pub(crate) mod feature;
pub(crate) mod geometry;
pub(crate) mod rules;
pub(crate) mod surface;
