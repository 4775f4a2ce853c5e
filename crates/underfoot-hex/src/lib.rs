//! Exact routes and movement on huge hex maps.
