//! A store whose world is edited, after a stop or a crash.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Server, galaxy, printed, refusal, replayed_hash, text, underfoot};

/// A folder with a world and its store.
struct Site(TempDir);

impl Site {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        text(&self.0.path().join(name)).to_owned()
    }

    fn write(&self, name: &str, content: &str) -> String {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    fn resume(&self, world: &str) -> Server {
        Server::start(world, &["--data", &self.path("store")])
    }

    fn adopt(&self, world: &str) -> Server {
        Server::start(world, &["--data", &self.path("store"), "--adopt"])
    }

    fn refusal(&self, world: &str) -> String {
        refusal(world, &["--data", &self.path("store")])
    }
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

fn column(server: &Server, method: &str, list: &str, field: &str) -> Value {
    let mut answer = server.call(method, json!({}));
    answer[list].as_array_mut().unwrap().iter_mut().map(|row| row[field].take()).collect()
}

#[test]
fn worlds_that_differ_only_in_their_base_differ_in_fingerprint_and_hash() {
    let site = Site::new();
    let pairs = [
        ("space", "a.toml", ["kind = 'space'", "kind = 'space'\nrules = 'classic'"]),
        ("hex", "a.toml", ["kind = 'hex'\nsize = [8, 8]", "kind = 'hex'\nsize = [8, 9]"]),
        ("voxel", "a.scene", ["##\n##\n", "##\n#.\n"]),
        (
            "map",
            "a.json",
            [r#"{"grid":{"width":8,"height":8}}"#, r#"{"grid":{"width":8,"height":9}}"#],
        ),
    ];
    let is_built = |name| underfoot::engine::kinds::named(name, None).is_ok();
    for (kind, file, texts) in pairs.into_iter().filter(|(kind, ..)| is_built(*kind)) {
        let [first, second] = texts
            .map(|text| Server::start(&site.write(file, text), &[]).call("getworld", json!({})));
        assert_ne!(first["fingerprint"], second["fingerprint"], "{kind}");
        assert_ne!(first["hash"], second["hash"], "{kind}");
    }
}

#[test]
fn a_crashed_store_is_refused_untouched_until_it_is_adopted_with_every_call() {
    let site = Site::new();
    let (wide, narrow) = (galaxy(site.0.path(), 50), galaxy(site.0.path(), 5));
    let server = site.resume(&wide);
    assert!(site.refusal(&wide).contains("another process is using the store"));
    server.call("spawn", json!({"id": 1, "at": [1.5, 1.5]}));
    server.call("step", json!({"ticks": 9}));
    server.stop();
    let server = site.resume(&wide);
    server.call("step", json!({}));
    server.call("rewind", json!({"tick": 4}));
    server.call("spawn", json!({"id": 2, "at": [40.5, 1.5]}));
    server.call("goto", json!({"id": 1, "to": [30, 0]}));
    drop(server);

    let store = site.0.path().join("store");
    let crashed = contents(&store);
    assert!(site.refusal(&narrow).contains("has changed since it was stored, in its univmax"));
    assert!(contents(&store) == crashed);

    let server = site.adopt(&narrow);
    let log = server.log();
    assert!(log.contains("stranded=[2]") && log.contains(r#"sequence=6 method="goto""#), "{log}");
    assert_eq!(server.state()["tick"], 4);
    assert_eq!(column(&server, "getagents", "agents", "id"), json!([1, 2]));
    let hash = server.call("step", json!({}))["hash"].take();
    drop(server);
    assert_eq!(site.resume(&narrow).state()["hash"], hash);
    assert_eq!(replayed_hash(&narrow, text(&store)), hash);
    assert_eq!(printed(underfoot().args(["export", "--all", text(&store)])).lines().count(), 8);
}

#[test]
#[cfg(feature = "hex")]
fn edits_to_buildings_and_speeds_are_heeded_or_named() {
    let site = Site::new();
    let realm = |speed: u32, centres: &[[i32; 2]]| {
        let keeps = centres.iter().map(|at| format!("{{ type = 'keep', centre = {at:?} }}"));
        let manifest = format!(
            "kind = 'hex'
            vehicles = [{{ name = 'cart', speed = {speed} }}]
            building_types = [{{ name = 'keep', radius = 1, enter_radius = 3 }}]
            buildings = [{}]",
            keeps.collect::<Vec<_>>().join(", ")
        );
        site.write("realm.toml", &manifest)
    };
    let server = site.resume(&realm(1000, &[[9, 0], [9, 5], [9, 10]]));
    server.call("spawn", json!({"id": 1, "at": [0, 0]}));
    server.call("removebuilding", json!({"id": 2}));
    server.stop();
    let server = site.resume(&site.path("realm.toml"));
    server.call("step", json!({}));
    server.call("spawn", json!({"id": 2, "at": [-9, 0]}));
    drop(server);

    // The first is moved, and so is the one that a call removed. The last is new.
    let server = site.adopt(&realm(2500, &[[12, 0], [12, 5], [9, 10], [-9, 0]]));
    let centres = column(&server, "getbuildings", "buildings", "centre");
    assert_eq!(centres, json!([[12, 0], [9, 10], [-9, 0]]));
    assert_eq!(column(&server, "getagents", "agents", "speed"), json!([2500, 2500]));
    assert!(server.stop().contains("building 2 stays absent"));

    let server = site.adopt(&realm(2500, &[[12, 0]]));
    assert_eq!(column(&server, "getbuildings", "buildings", "id"), json!([1]));
}

#[cfg(feature = "voxel")]
mod profiles {
    use super::*;

    struct Meadow {
        site: Site,
        world: String,
        boar: String,
    }

    impl Meadow {
        const BOAR: &str = "meadow/meadow/data/locomotion/boar.ron";

        fn new() -> Self {
            let site = Site::new();
            let world = site.path("meadow");
            printed(underfoot().args(["init", "voxel", &world]));
            Self { boar: fs::read_to_string(site.path(Self::BOAR)).unwrap(), site, world }
        }

        /// Gives the boar's profile another id.
        fn rename_boar(&self, name: &str) {
            let archetypes = self.site.path("meadow/meadow/data/archetypes");
            let _ = fs::remove_dir_all(archetypes);
            self.site.write(Self::BOAR, &self.boar.replace(":boar", &format!(":{name}")));
        }
    }

    fn knows(server: &Server, name: &str) -> bool {
        server.call("getworld", json!({}))["profiles"].to_string().contains(name)
    }

    fn look_at_the_files(server: &Server) {
        let answer = server.client().http("POST /viewer/reload", &[], "{}").unwrap();
        assert_eq!(answer.status, 200, "{answer:?}");
    }

    #[test]
    fn a_reloaded_profile_outlives_a_rewind_and_a_crash() {
        let meadow = Meadow::new();
        let server = meadow.site.resume(&meadow.world);
        server.call("spawn", json!({"id": 1, "at": [3, 3, 9], "profile": "meadow:boar"}));
        server.call("goto", json!({"id": 1, "to": [31, 3, 10]}));
        server.call("step", json!({"ticks": 9}));
        for name in ["hog", "swine"] {
            meadow.rename_boar(name);
            look_at_the_files(&server);
        }
        server.call("rewind", json!({"tick": 5}));
        assert!(knows(&server, "swine"));
        let before = server.state();
        drop(server);

        let server = meadow.site.resume(&meadow.world);
        assert_eq!(server.state(), before);
        server.call("rewind", json!({"tick": 2}));
        assert!(knows(&server, "swine"));
        assert!(!server.stop().contains("differ from the files"));

        meadow.rename_boar("pig");
        assert!(meadow.site.refusal(&meadow.world).contains("in its profiles"));
        let server = meadow.site.adopt(&meadow.world);
        assert!(knows(&server, "pig") && server.log().contains("meadow:boar"), "{}", server.log());
    }

    #[test]
    fn a_start_says_when_the_profiles_in_force_are_not_those_in_the_files() {
        let meadow = Meadow::new();
        let server = meadow.site.resume(&meadow.world);
        server.call("loadprofiles", json!({"mods": []}));
        drop(server);
        assert!(meadow.site.resume(&meadow.world).log().contains("differ from the files"));
    }
}
