//! A deterministic world-and-movement engine for game servers.
