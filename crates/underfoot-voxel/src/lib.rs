//! Creatures that plan and walk routes through voxel worlds.
