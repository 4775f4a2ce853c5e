//! Taurion's files, waypoint codec and methods, on Underfoot's hex world.
