//! The ground that is built here, against the dumps of it: the game's own at 4c0caf7, and the
//! reconstructions of the later game's.

#![cfg(feature = "standard-of-iron")]

use std::path::{Path, PathBuf};

use underfoot_map::iron::{Edition, MapFile, Settings, read_dump};
use underfoot_map::{Cell, Cover, LoadError};

/// How many cells differ in each way.
#[derive(Debug, Default)]
struct Differences {
    worst_metres: f32,
    ramp: usize,
    water: usize,
    walkable: usize,
    forest: usize,
}

fn compare(map: &Path, dump: &Path, edition: Edition) -> Result<Differences, LoadError> {
    let mut settings = Settings::default();
    settings.edition = edition;
    let map = MapFile::open(map, &settings)?.into_map();
    let (frame, dump) = (map.frame(), read_dump(dump, map.frame())?);
    let rows = 0..frame.height() as i32;
    let cells = rows.flat_map(|z| (0..frame.width() as i32).map(move |x| Cell::new(x, z)));
    let mut found = Differences::default();
    for (ours, theirs) in cells.filter_map(|cell| map.surface().ground(cell).zip(dump.ground(cell)))
    {
        let metres = (ours.height - theirs.height).abs();
        found.worst_metres = found.worst_metres.max(metres);
        found.ramp += usize::from(ours.ramp != theirs.ramp);
        found.water += usize::from(ours.water != theirs.water);
        found.walkable += usize::from(ours.walkable != theirs.walkable);
        // A bank or a ford hides the forest under it.
        let is_hidden = matches!(ours.cover, Cover::Bank | Cover::Ford);
        let [ours, theirs] = [ours, theirs].map(|ground| ground.cover == Cover::Forest);
        found.forest += usize::from(ours != theirs && !is_hidden);
    }
    Ok(found)
}

#[test]
#[ignore = "needs the recorded maps under $SHARED"]
fn every_map_has_the_ground_that_its_edition_builds() {
    let shared = PathBuf::from(std::env::var_os("SHARED").unwrap()).join("maps");
    let mut all = Vec::new();
    for (folder, edition) in
        [("surface", Edition::Commit4c0caf7), ("later/surface", Edition::Current)]
    {
        for dump in shared.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = dump.file_name().unwrap().to_str().unwrap().replace("terrain.gz", "json");
            let places = ["later", "real", "generated"].map(|home| shared.join(home).join(&name));
            let map = places.into_iter().find(|path| path.exists()).unwrap();
            let found = compare(&map, &dump, edition).unwrap();
            println!("{edition:?}, {name}: {found:?}");
            all.push(found);
        }
    }
    assert!(!all.is_empty());
    for found in all {
        // A cell whose middle is on the very edge of a river may go the other way.
        assert!(found.worst_metres < 0.001 && found.water <= 1, "{found:?}");
        assert_eq!([found.ramp, found.walkable, found.forest], [0; 3]);
    }
}
