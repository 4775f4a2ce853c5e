//! The ground that is built here, against the game's own dumps of it.

#![cfg(feature = "standard-of-iron")]

use std::path::{Path, PathBuf};

use underfoot_map::iron::{MapFile, Settings, read_dump};
use underfoot_map::{Cell, LoadError};

/// How many cells differ in each way.
#[derive(Debug, Default)]
struct Differences {
    over_a_centimetre: usize,
    worst_metres: f32,
    ramp: usize,
    water: usize,
    walkable: usize,
}

fn compare(map: &Path, dump: &Path) -> Result<Differences, LoadError> {
    let map = MapFile::open(map, &Settings::default())?.into_map();
    let (frame, dump) = (map.frame(), read_dump(dump, map.frame())?);
    let rows = 0..frame.height() as i32;
    let cells = rows.flat_map(|z| (0..frame.width() as i32).map(move |x| Cell::new(x, z)));
    let mut found = Differences::default();
    for (ours, theirs) in cells.filter_map(|cell| map.surface().ground(cell).zip(dump.ground(cell)))
    {
        let metres = (ours.height - theirs.height).abs();
        found.worst_metres = found.worst_metres.max(metres);
        found.over_a_centimetre += usize::from(metres > 0.01);
        found.ramp += usize::from(ours.ramp != theirs.ramp);
        found.water += usize::from(ours.water != theirs.water);
        found.walkable += usize::from(ours.walkable != theirs.walkable);
    }
    Ok(found)
}

#[test]
#[ignore = "needs the recorded maps under $SHARED"]
fn every_map_has_the_ground_that_the_game_builds() {
    let folder = PathBuf::from(std::env::var_os("SHARED").unwrap()).join("maps");
    let entries =
        ["real", "generated"].into_iter().flat_map(|name| folder.join(name).read_dir().unwrap());
    let maps: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!maps.is_empty());
    for map in maps {
        let dump =
            folder.join("surface").join(map.file_name().unwrap()).with_extension("terrain.gz");
        let found = compare(&map, &dump).unwrap();
        println!("{}: {found:?}", map.display());
        // Erosion turns on near ties, so a cell or two may go the other way.
        assert!(found.over_a_centimetre <= 2 && found.worst_metres < 0.02);
        assert!(found.ramp == 0 && found.water <= 5);
    }
}
