//! The manual's Rust blocks, as doctests. They are here because a published crate must not read
//! outside its folder.

macro_rules! pages {
    ($($name:ident),*) => {$(
        #[doc = include_str!(concat!("../../../docs/", stringify!($name), ".md"))]
        mod $name {}
    )*};
}

#[doc = include_str!("../../../README.md")]
mod readme {}

pages!(
    choosing, command, creatures, grid, hex, history, map, mesh, production, protocol, space,
    taurion, tiled, tutorial, voxel
);
