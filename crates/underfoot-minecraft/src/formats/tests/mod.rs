//! Each format is written here as the game and its tools write it, and read back.

mod saved_games;
mod upgrades;

use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use underfoot_fuzz as fuzz;
use underfoot_voxel::Cell;

use super::*;

/// A tag's type and payload.
#[derive(Clone)]
struct Nbt(u8, Vec<u8>);

fn int(number: i32) -> Nbt {
    Nbt(3, number.to_be_bytes().into())
}

fn text(text: &str) -> Nbt {
    Nbt(8, [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat())
}

fn bytes(bytes: &[u8]) -> Nbt {
    Nbt(7, [&int(bytes.len() as i32).1, bytes].concat())
}

fn longs(longs: &[u64]) -> Nbt {
    let payload = longs.iter().flat_map(|long| long.to_be_bytes());
    Nbt(12, int(longs.len() as i32).1.into_iter().chain(payload).collect())
}

fn list(items: impl IntoIterator<Item = Nbt>) -> Nbt {
    let items: Vec<_> = items.into_iter().collect();
    let head = [items[0].0].into_iter().chain(int(items.len() as i32).1);
    Nbt(9, head.chain(items.into_iter().flat_map(|item| item.1)).collect())
}

fn compound<const N: usize>(tags: [(&str, Nbt); N]) -> Nbt {
    let named = |(name, Nbt(kind, payload))| [vec![kind], text(name).1, payload].concat();
    Nbt(10, tags.into_iter().flat_map(named).chain([0]).collect())
}

fn document(root: &Nbt) -> Vec<u8> {
    [&[10, 0, 0], &root.1[..]].concat()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn lz4(bytes: &[u8]) -> Vec<u8> {
    let packed = lz4_flex::block::compress(bytes);
    let numbers = [packed.len() as u32, bytes.len() as u32, compression::lz4_checksum(bytes)];
    let end = [&b"LZ4Block\x10"[..], &[0; 12]].concat();
    [b"LZ4Block\x20".into(), numbers.map(u32::to_le_bytes).concat(), packed, end].concat()
}

fn states(names: &[&str]) -> Nbt {
    list(names.iter().map(|name| compound([("Name", text(name))])))
}

fn open(bytes: &[u8]) -> Result<Reading, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    read(file.path(), crate::blocks()).map_err(|error| error.to_string())
}

/// The blocks in some cells, parted by spaces, with `?` for an unloaded one.
fn blocks_at(reading: &Reading, cells: &[[i32; 3]]) -> String {
    let block = |&cell| reading.terrain.block(Cell::from(cell)).map_or("?", |block| block.text());
    cells.iter().map(block).collect::<Vec<_>>().join(" ").replace("minecraft:", "")
}

fn sponge(side: i32) -> Nbt {
    let palette = compound([("minecraft:air", int(0)), ("minecraft:snow[layers=3]", int(200))]);
    let blocks = compound([("Palette", palette), ("Data", bytes(&[0, 200, 1]))]);
    let [width, height, length] = [int(2 * side), int(side), int(side)];
    let tags = [
        ("Version", int(3)),
        ("Width", width),
        ("Height", height),
        ("Length", length),
        ("Blocks", blocks),
    ];
    compound([("Schematic", compound(tags))])
}

fn numbered() -> Nbt {
    let [width, height, length] = [("Width", int(2)), ("Height", int(1)), ("Length", int(1))];
    let [ids, data] = [("Blocks", bytes(&[5, 1])), ("Data", bytes(&[2, 0]))];
    compound([width, height, length, ids, data, ("AddBlocks", bytes(&[0x10]))])
}

fn litematic() -> Nbt {
    let vector = |x, y, z| compound([("x", int(x)), ("y", int(y)), ("z", int(z))]);
    let region = |position, size, name, cells| {
        compound([
            ("Position", position),
            ("Size", size),
            ("BlockStatePalette", states(&["minecraft:air", name])),
            ("BlockStates", longs(&[cells])),
        ])
    };
    let backward = region(vector(5, 0, 0), vector(-3, 1, 1), "minecraft:sand", 0b01_00_01);
    let forward = region(vector(5, 0, 0), vector(2, 1, 1), "minecraft:clay", 0b01_00);
    compound([("Regions", compound([("a", backward), ("b", forward)]))])
}

fn structure() -> Nbt {
    let slab = [("Name", text("oak_slab")), ("Properties", compound([("type", text("top"))]))];
    let block = compound([("pos", list([1, 0, 2].map(int))), ("state", int(0))]);
    let palettes = list([list([compound(slab)])]);
    compound([
        ("size", list([2, 1, 3].map(int))),
        ("palettes", palettes),
        ("blocks", list([block])),
    ])
}

/// Two uses of a model of two voxels: one as it is, and one turned and raised.
fn vox() -> Vec<u8> {
    let ints = |numbers: &[i32]| numbers.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let text = |text: &str| [ints(&[text.len() as i32]), text.into()].concat();
    let chunk = |name: &str, it: Vec<u8>| [name.into(), ints(&[it.len() as i32, 0]), it].concat();
    let turned = [ints(&[2, 0, 1, -1, 0, 1, 2]), ["_r", "17", "_t", "0 0 1"].map(text).concat()];
    let chunks = [
        chunk("SIZE", ints(&[2, 1, 1])),
        chunk("XYZI", [ints(&[2]), vec![0, 0, 0, 7, 1, 0, 0, 9]].concat()),
        chunk("nGRP", ints(&[0, 0, 2, 1, 2])),
        chunk("nSHP", ints(&[1, 0, 1, 0, 0])),
        chunk("nTRN", turned.concat()),
    ]
    .concat();
    [b"VOX \x96\0\0\0MAIN".into(), ints(&[0, chunks.len() as i32]), chunks].concat()
}

/// A chunk of one section, at y = 16, whose cell 12 is the last of 17 blocks.
fn chunk(x: i32, status: &str, data_version: i32) -> Vec<u8> {
    let mut names = ["minecraft:stone"; 17];
    names[16] = "minecraft:sand";
    // Five bits to an index, so the thirteenth straddles two longs, or starts the second.
    let mut data = vec![0; if data_version < 2529 { 320 } else { 342 }];
    data[1] = if data_version < 2529 { 1 } else { 16 };
    let (palette, data, y) = (states(&names), longs(&data), ("Y", int(1)));
    let body = |sections| {
        compound([("xPos", int(x)), ("zPos", int(0)), ("Status", text(status)), sections])
    };
    let version = ("DataVersion", int(data_version));
    document(&if data_version < 2860 {
        let section = compound([y, ("Palette", palette), ("BlockStates", data)]);
        compound([version, ("Level", body(("Sections", list([section]))))])
    } else {
        let section =
            compound([y, ("block_states", compound([("palette", palette), ("data", data)]))]);
        let Nbt(kind, body) = body(("sections", list([section])));
        Nbt(kind, [compound([version]).1.split_last().unwrap().1, &body[..]].concat())
    })
}

fn numbered_chunk() -> Vec<u8> {
    let section = [("Y", int(2)), ("Blocks", bytes(&[3; 4096])), ("Data", bytes(&[0x20; 2048]))];
    let level = [("xPos", int(-1)), ("zPos", int(0)), ("Sections", list([compound(section)]))];
    document(&compound([("Level", compound(level))]))
}

fn region(chunks: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![0; 8192];
    for (slot, (method, packed)) in chunks.iter().enumerate() {
        let entry = (file.len() as u32 / 4096) << 8 | 1;
        file[4 * slot..][..4].copy_from_slice(&entry.to_be_bytes());
        file.extend([int(packed.len() as i32 + 1).1, vec![*method], packed.clone()].concat());
        file.resize(file.len().next_multiple_of(4096), 0);
    }
    file
}

#[test]
fn a_sponge_schematic_is_read_packed_or_not_and_gets_headroom() {
    let plain = document(&sponge(1));
    for file in [gzip(&plain), plain] {
        let cells = [[0, 0, 0], [1, 0, 0], [1, 8, 0], [1, 9, 0], [2, 0, 0]];
        assert_eq!(blocks_at(&open(&file).unwrap(), &cells), "air snow[layers=3] air ? ?");
    }
}

#[test]
fn a_numbered_schematic_takes_high_bits_from_its_third_array() {
    let reading = open(&document(&numbered())).unwrap();
    assert_eq!(blocks_at(&reading, &[[0, 0, 0], [1, 0, 0]]), "birch_planks numbered:257");
}

#[test]
fn the_regions_of_a_litematic_may_run_backward_and_overlap() {
    let row = [0, 1, 2, 3, 4].map(|x| [x, 0, 0]);
    assert_eq!(blocks_at(&open(&document(&litematic())).unwrap(), &row), "sand air sand clay ?");
}

#[test]
fn a_structure_is_air_where_it_lists_nothing() {
    let reading = open(&document(&structure())).unwrap();
    assert_eq!(blocks_at(&reading, &[[1, 0, 2], [0, 0, 0]]), "oak_slab[type=top] air");
}

#[test]
fn a_vox_scene_places_its_models_with_y_up() {
    let cells = [[0, 0, 0], [1, 0, 0], [0, 1, 1], [0, 1, 0], [1, 1, 0]];
    assert_eq!(blocks_at(&open(&vox()).unwrap(), &cells), "vox:7 vox:9 vox:7 vox:9 air");
}

#[test]
fn a_voxel_outside_its_models_size_is_left_out_with_a_warning() {
    let mut file = vox();
    let at = file.windows(4).position(|it| it == [1, 0, 0, 9]).unwrap();
    file[at + 2] = 200;
    let reading = open(&file).unwrap();
    assert_eq!(blocks_at(&reading, &[[0, 1, 1], [0, 1, 0]]), "vox:7 air");
    assert!(reading.diagnostics[0].message.starts_with("2 voxel(s)"));
}

#[test]
fn chunks_are_read_in_every_layout_and_compression() {
    let file = region(&[
        (1, gzip(&chunk(0, "postprocessed", 1631))),
        (2, zlib(&chunk(1, "full", 2586))),
        (3, chunk(2, "full", 3337)),
        (4, lz4(&chunk(3, "minecraft:full", 3953))),
        (2, zlib(&chunk(4, "minecraft:carvers", 3953))),
    ]);
    let reading = open(&file).unwrap();
    let cells = [0, 1, 2, 3, 4].map(|chunk| [16 * chunk + 12, 16, 0]);
    assert_eq!(blocks_at(&reading, &cells), "sand sand sand sand ?");
    assert_eq!(blocks_at(&reading, &[[11, 16, 0], [0, 255, 0], [0, 256, 0]]), "stone air ?");
    let ends = [-65, -64, 319, 320].map(|y| [48, y, 0]);
    assert_eq!(blocks_at(&reading, &ends), "? air air ?");
    assert_eq!(reading.diagnostics, []);
}

#[test]
fn a_chunk_of_numbered_blocks_is_read() {
    let file = region(&[(3, numbered_chunk())]);
    let cells = [[-16, 32, 0], [-15, 32, 0], [-16, 31, 0]];
    assert_eq!(blocks_at(&open(&file).unwrap(), &cells), "dirt podzol[snowy=false] air");
}

#[test]
fn a_damaged_chunk_is_reported_and_the_rest_loads() {
    let sound = |x| (2, zlib(&chunk(x, "full", 3953)));
    let file = region(&[sound(0), (2, zlib(&vec![0; 9 << 20])), (2, vec![1, 2, 3]), sound(3)]);
    let reading = open(&file).unwrap();
    assert_eq!(blocks_at(&reading, &[0, 16, 32, 48].map(|x| [x, 16, 0])), "stone ? ? stone");
    let [bomb, garbage] = &reading.diagnostics[..] else { panic!("{:?}", reading.diagnostics) };
    assert!(bomb.message.contains("chunk 1,0") && bomb.message.contains("limit"), "{bomb}");
    assert!(garbage.message.contains("chunk 2,0"), "{garbage}");
}

#[test]
fn a_stored_chunk_has_the_limit_too_and_one_that_slots_share_a_lower_one() {
    let bomb = (2, zlib(&vec![0; 3 << 20]));
    let mut file = region(&[(3, chunk(0, "full", 3953)), bomb, (3, vec![0; (64 << 20) + 1])]);
    file.copy_within(4..8, 12);
    let reading = open(&file).unwrap();
    let [shared, large, _] = &reading.diagnostics[..] else { panic!("{:?}", reading.diagnostics) };
    assert!(large.message.contains("limit of 64 MiB"), "{large}");
    assert!(shared.message.contains("limit of 2 MiB"), "{shared}");
}

#[test]
fn a_saved_game_is_read_within_an_area_and_with_its_outsize_chunks() {
    let game = tempfile::tempdir().unwrap();
    let write = |name, bytes: Vec<u8>| std::fs::write(game.path().join(name), bytes).unwrap();
    std::fs::create_dir(game.path().join("region")).unwrap();
    write("region/r.0.0.mca", region(&[(3, chunk(0, "full", 3953))]));
    write("region/r.1.0.mca", region(&[(128 + 2, Vec::new())]));
    write("region/c.32.0.mcc", zlib(&chunk(32, "full", 3953)));
    write("region/r.2.0.mca", Vec::new());
    let cells = [[0, 16, 0], [512, 16, 0]];
    assert_eq!(blocks_at(&read(game.path(), crate::blocks()).unwrap(), &cells), "stone stone");
    let east = read_area(game.path(), crate::blocks(), Area::between([600, 9], [500, 0]));
    assert_eq!(blocks_at(&east.unwrap(), &cells), "? stone");
}

/// Reads a folder of regions, and gives the first block of chunks 0 and 1 and the diagnostics.
fn read_files(files: &[(&str, &[u8])]) -> (String, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let reading = read(folder.path(), crate::blocks()).unwrap();
    let classes = reading.diagnostics.iter().map(|it| it.class.to_owned());
    (blocks_at(&reading, &[[0, 16, 0], [16, 16, 0]]), classes.collect())
}

/// As [`chunk`], with `glass` for its stone.
fn glass_chunk(x: i32) -> Vec<u8> {
    let mut bytes = chunk(x, "full", 3953);
    while let Some(at) = bytes.windows(5).position(|it| it == b"stone") {
        bytes[at..][..5].copy_from_slice(b"glass");
    }
    bytes
}

#[test]
fn no_stray_file_replaces_a_region_or_adds_to_it() {
    let own = region(&[(3, chunk(0, "full", 3953))]);
    let old = region(&[(3, glass_chunk(0)), (3, glass_chunk(1))]);
    let strays = ["r.0.0.old.mca", "r.0.0 (1).mca", "r.00.0.mca", "backup.mca", "zzz.mca"];
    for name in strays.into_iter().chain(["r.0.0.mcr.mca"]) {
        let read = read_files(&[("r.0.0.mca", &own), (name, &old)]);
        assert_eq!(read, ("stone ?".to_owned(), vec!["stray_region".to_owned()]), "{name}");
    }
    let unnamed = read_files(&[("a.mca", &own), ("b.mca", &old)]);
    assert_eq!(unnamed, ("stone glass".to_owned(), vec!["copied_chunks".to_owned()]));
}

#[test]
fn in_a_file_with_the_games_name_a_chunk_lies_where_its_slot_says() {
    let file = region(&[(3, glass_chunk(1)), (3, chunk(70, "full", 3953))]);
    assert_eq!(read_files(&[("r.0.0.mca", &file)]), ("glass stone".to_owned(), Vec::new()));
}

#[test]
fn a_chunk_that_fails_its_checksum_is_damaged_in_every_compression() {
    let (sound, other) = (chunk(1, "full", 3953), glass_chunk(1));
    let with_checksum_of_other = |pack: fn(&[u8]) -> Vec<u8>, at: fn(usize) -> usize| {
        let (mut bytes, other) = (pack(&sound), pack(&other));
        let start = at(bytes.len());
        bytes[start..][..4].copy_from_slice(&other[at(other.len())..][..4]);
        bytes
    };
    for damaged in [
        (1, with_checksum_of_other(gzip, |length| length - 8)),
        (2, with_checksum_of_other(zlib, |length| length - 4)),
        (4, with_checksum_of_other(lz4, |_| 17)),
    ] {
        let read = read_files(&[("r.0.0.mca", &region(&[(3, chunk(0, "full", 3953)), damaged]))]);
        assert_eq!(read, ("stone ?".to_owned(), vec!["damaged_chunk".to_owned()]));
    }
}

#[test]
fn absurd_files_get_an_error_that_names_the_cause() {
    let nested = [vec![10, 0, 0, 9, 0, 0], [9, 0, 0, 0, 1].repeat(200_000)].concat();
    let endless_list = vec![10, 0, 0, 9, 0, 0, 10, 0x7f, 0xff, 0xff, 0xff, 0];
    let bomb = [gzip(&[10, 0, 0]), gzip(&vec![0; 1 << 20]).repeat(300)].concat();
    let faults = [
        (nested, "nested more than 512 deep"),
        (endless_list, "cut short"),
        (vec![b'#'; (64 << 20) + 1], "larger than the limit of 64 MiB"),
        (bomb, "limit of 256 MiB"),
        (document(&sponge(30_000)), "the size is 60000 × 30000 × 30000"),
        (document(&sponge(2)), "fewer blocks than the size needs"),
        (gzip(&document(&litematic()))[..90].to_vec(), "cut short"),
    ];
    for (file, cause) in faults {
        let error = open(&file).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_cut_building_is_never_taken_as_whole() {
    for file in buildings().into_iter().chain([vox()]) {
        let parse = if file.starts_with(vox::MAGIC) { vox::read } else { read_nbt };
        assert!((0..file.len()).all(|length| parse(&file[..length]).is_err()));
    }
}

fn buildings() -> Vec<Vec<u8>> {
    let java = [sponge(1), numbered(), litematic(), structure(), upgrades::old_structure()];
    java.iter().map(document).chain([upgrades::mcstructure()]).collect()
}

/// Whether a building was read, and so makes a terrain.
fn is_built(volume: Result<Volume, Fault>, table: &BlockTable) -> bool {
    let Ok(volume) = volume else { return false };
    assert_eq!(volume.cells.len(), volume.size.iter().product::<usize>());
    // A few bytes can ask for a hundred million cells of air, which would be all that a run tried.
    volume.cells.len() < 1 << 16 && build(&volume, table.clone()).is_ok()
}

#[test]
fn fuzz_schematics_and_structures() {
    let (table, samples) = (crate::blocks(), [&buildings()[..], &[gzip(&buildings()[0])]].concat());
    fuzz::bytes(&samples, 5000, |bytes| is_built(read_nbt(bytes), &table));
}

#[test]
fn fuzz_vox() {
    let table = crate::blocks();
    fuzz::bytes(&[vox()], 2000, |bytes| is_built(vox::read(bytes), &table));
}

fn is_whole_region(bytes: &[u8], table: &BlockTable) -> bool {
    let file = tempfile::Builder::new().suffix(".mca").tempfile().unwrap();
    std::fs::write(&file, bytes).unwrap();
    read(file.path(), table.clone()).is_ok_and(|reading| reading.diagnostics.is_empty())
}

#[test]
fn fuzz_chunks_inside_their_compression() {
    let table = crate::blocks();
    let named = [1631, 2586, 3953].map(|version| chunk(0, "full", version));
    let samples = [&named[..], &[numbered_chunk(), saved_games::first_chunk(&[])]].concat();
    fuzz::bytes(&samples, 1000, |chunk| is_whole_region(&region(&[(2, zlib(chunk))]), &table));
}

#[test]
fn fuzz_regions() {
    // Most of a region is padding, so the input is the first two entries and the first sector.
    let (table, plain) = (crate::blocks(), chunk(0, "full", 3953));
    let samples = [(1, gzip(&plain)), (2, zlib(&plain)), (4, lz4(&plain))].map(|chunk| {
        let (length, file) = (5 + chunk.1.len(), region(&[chunk]));
        [&file[..8], &file[8192..][..length]].concat()
    });
    fuzz::bytes(&samples, 1000, |bytes| {
        let (entries, sector) = bytes.split_at(bytes.len().min(8));
        is_whole_region(&[entries, &[0; 8184], sector].concat(), &table)
    });
}
