//! Layouts, wrapping, costs by vehicle, edges, turns and sight.

mod calls;
mod model;
mod properties;
mod suite;
