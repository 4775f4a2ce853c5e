//! The layouts of chunks and folders, and games that are too large to read at once.

use std::fs;

use tempfile::TempDir;
use underfoot_voxel::{Profiles, Simulation, VoxelWorld, World};

use super::*;

fn game(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn read_game(game: &TempDir) -> Reading {
    read(game.path(), crate::blocks()).unwrap()
}

/// The blocks in some cells of the only chunk of a region.
fn blocks_of(path: &str, record: (u8, Vec<u8>), cells: &[[i32; 3]]) -> String {
    blocks_at(&read_game(&game(&[(path, &region(&[record]))])), cells)
}

/// Sections with no version: one at y = 0, whose first cells have the indices 1, 2 and 0.
fn sections(palette: Nbt, bits: usize) -> (&'static str, Nbt) {
    let mut data = vec![0; 4096_usize.div_ceil(64 / bits)];
    data[0] = 2 << bits | 1;
    let blocks = compound([("palette", palette), ("data", longs(&data))]);
    ("sections", list([compound([("Y", int(0)), ("block_states", blocks)])]))
}

#[test]
fn every_form_of_palette_is_read_at_the_width_that_its_longs_give() {
    let slab = [("id", text("oak_slab")), ("properties", compound([("type", text("top"))]))];
    let mixed =
        list([compound([("", text("air"))]), compound([("", text("sand"))]), compound(slab)]);
    let bare = list(["air", "sand", "clay"].map(text));
    for (palette, bits, expected) in
        [(mixed, 4, "sand oak_slab[type=top] air"), (bare, 5, "sand clay air")]
    {
        let root = compound([("Level", compound([sections(palette, bits)]))]);
        let cells = [0, 1, 2].map(|x| [x, 0, 0]);
        assert_eq!(blocks_of("r.0.0.mca", (3, document(&root)), &cells), expected);
    }
}

#[test]
fn the_folder_gives_the_dimension_and_so_the_height() {
    let record = (3, document(&compound([sections(states(&["air", "sand", "clay"]), 4)])));
    let cells = [-64, 0, 255, 319].map(|y| [0, y, 0]);
    for (folder, expected) in [
        ("region", "air sand air air"),
        ("DIM-1/region", "? sand air ?"),
        ("dimensions/minecraft/the_end/region", "? sand air ?"),
    ] {
        assert_eq!(blocks_of(&format!("{folder}/r.0.0.mca"), record.clone(), &cells), expected);
    }
}

#[test]
fn a_chunk_that_was_finished_before_it_was_to_be_deepened_is_loaded() {
    let record = |target| {
        let retrogen = ("below_zero_retrogen", compound([("target_status", text(target))]));
        let sections = sections(states(&["air", "sand", "clay"]), 4);
        (3, document(&compound([("Status", text("empty")), retrogen, sections])))
    };
    let file = region(&["minecraft:spawn", "noise"].map(record));
    let reading = read_game(&game(&[("r.0.0.mca", &file)]));
    assert_eq!(blocks_at(&reading, &[[0, 0, 0], [16, 0, 0]]), "sand ?");
}

#[test]
fn a_chunk_whose_checksum_is_cut_off_is_sound() {
    let plain = chunk(0, "full", 3953);
    for (method, packed, lost) in [(2, zlib(&plain), 1), (2, zlib(&plain), 4), (1, gzip(&plain), 8)]
    {
        let record = (method, packed[..packed.len() - lost].to_vec());
        assert_eq!(blocks_of("r.0.0.mca", record, &[[0, 16, 0]]), "stone");
    }
}

/// A chunk of a `.mcr` file, with a fence in each of some cells.
pub(super) fn first_chunk(fences: &[[usize; 3]]) -> Vec<u8> {
    let mut ids = vec![0; 16 * 16 * 128];
    for [x, y, z] in fences {
        ids[(x * 16 + z) * 128 + y] = 85;
    }
    let (blocks, data) = (("Blocks", bytes(&ids)), ("Data", bytes(&[])));
    document(&compound([("Level", compound([("xPos", int(0)), ("zPos", int(0)), blocks, data]))]))
}

#[test]
fn the_oldest_regions_are_read_and_their_fences_join_across_files() {
    let mut west = region(&[(2, zlib(&first_chunk(&[[15, 70, 3]])))]);
    west[..128].rotate_left(4);
    let east = region(&[(2, zlib(&first_chunk(&[[0, 70, 3]])))]);
    let reading = read_game(&game(&[("region/r.-1.0.mcr", &west), ("region/r.0.0.mcr", &east)]));
    let fence = |east, west| format!("oak_fence[east={east},north=false,south=false,west={west}]");
    let expected = format!("{} {}", fence(true, false), fence(false, true));
    assert_eq!(blocks_at(&reading, &[[-1, 70, 3], [0, 70, 3]]), expected);
}

/// A region whose slots all point at one record.
fn filled(chunk: Vec<u8>) -> Vec<u8> {
    let mut file = region(&[(3, chunk)]);
    (1..1024).for_each(|slot| file.copy_within(..4, 4 * slot));
    file
}

fn large_game(east: &[u8]) -> TempDir {
    game(&[("region/r.0.0.mca", &filled(chunk(0, "full", 3953))), ("region/r.1.0.mca", east)])
}

fn world_of(game: &TempDir) -> VoxelWorld {
    VoxelWorld::new(read_game(game).terrain, Profiles::default())
}

#[test]
fn a_large_game_is_streamed_and_its_check_finds_the_damage() {
    let game = large_game(&region(&[(2, vec![1, 2, 3]), (3, glass_chunk(0))]));
    let reading = read_game(&game);
    assert!(reading.terrain.is_streamed() && reading.terrain.streamed_bytes() == 0);
    assert_eq!(blocks_at(&reading, &[496, 512, 528, 544].map(|x| [x, 16, 0])), "stone ? glass ?");
    let [damage] = &world_of(&game).check()[..] else { panic!("one chunk is damaged") };
    assert!(damage.message.contains("chunk 32,0"), "{damage}");

    let part = read_area(game.path(), crate::blocks(), Area::between([0, 0], [530, 511])).unwrap();
    assert!(part.terrain.is_streamed());
    assert_ne!(VoxelWorld::new(part.terrain, Profiles::default()).hash(), world_of(&game).hash());
}

#[test]
fn the_fingerprint_is_of_the_files_contents_wherever_they_lie() {
    let [stone, glass] = [chunk(0, "full", 3953), glass_chunk(0)].map(filled);
    let [one, copy, other] =
        [&stone, &stone, &glass].map(|it| world_of(&large_game(it)).fingerprint());
    assert!(one == copy && one != other);
}

#[test]
fn a_file_that_changes_is_noticed_even_if_it_keeps_its_length_and_time() {
    let (stone, far) = (filled(chunk(0, "full", 3953)), [600, 16, 0]);
    for keeps_time in [false, true] {
        let game = large_game(&stone);
        let (reading, path) = (read_game(&game), game.path().join("region/r.1.0.mca"));
        reading.terrain.set_memory_limit(0);
        assert_eq!(blocks_at(&reading, &[far, [600 - 128, 16, 0]]), "stone stone");

        let then = path.metadata().unwrap().modified().unwrap();
        fs::write(&path, filled(glass_chunk(0))).unwrap();
        let now = then + std::time::Duration::from_secs((!keeps_time).into());
        fs::File::options().write(true).open(&path).unwrap().set_modified(now).unwrap();
        let asked = if keeps_time { far } else { [900, 16, 90] };
        assert_eq!(blocks_at(&reading, &[asked]), "?");
        assert_eq!(reading.terrain.fault().unwrap().class, "changed_file");
    }
}
