//! Minecraft's file formats and blocks, on Underfoot's voxel world.
