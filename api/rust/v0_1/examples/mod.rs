//! The example programs, unchanged.

mod facts;
mod hex_game_loop;
mod lockstep_rollback;
mod map_generator;
mod space_game_loop;
mod voxel_game_loop;
mod voxel_own_chunks;
