//! Bad and oversized maps.

use underfoot_core::Files;

use super::{layer, open, read, tmx};

#[track_caller]
fn check_refused(text: &str, expected: &str) {
    let error = open(&[("map.tmx", text)]).unwrap_err().to_string();
    assert!(error.contains(expected), "{error}");
}

#[test]
fn a_fault_is_named_with_its_place() {
    let short = tmx([2, 2], "", &format!("\n{}", layer("sea", "1,2,3")));
    check_refused(
        &short,
        "map.tmx:2:19: the layer `sea` cannot be read: it has 3 tiles for 4 cells",
    );
    check_refused(&tmx([1, 1], "", &layer("sea", "1,2")), "more tiles than its 1 cells");
    check_refused(&tmx([1, 1], "", &layer("sea", "x")), "`x` is not a tile id");
    check_refused(&tmx([1, 1], "width='wide'", ""), "`width` is `wide`");
    check_refused(&tmx([1, 1], "orientation='round'", ""), "the orientation is `round`");
    check_refused("<map>\n<layer>", "map.tmx:2:1: the file ends inside <layer>");
    check_refused("{\n\"width\": 1,,}", "map.tmx:2:12: this is not valid JSON");
    check_refused("<tileset/>", "this is not a Tiled map");
}

#[test]
fn what_is_too_large_is_refused_before_it_is_made() {
    check_refused(&tmx([100_000, 100_000], "", ""), "spans 100000 x 100000 cells");
    let chunk =
        |at, side| format!("<chunk x='{at}' y='{at}' width='{side}' height='{side}'>1</chunk>");
    let infinite = |chunks: String| tmx([1, 1], "infinite='1'", &layer("far", &chunks));
    check_refused(&infinite(chunk(0, 1) + &chunk(9000, 1)), "spans 9001 x 9001 cells");
    check_refused(&infinite(chunk(0, 90_000)), "more than 512 MiB");
    check_refused(&infinite(chunk(i32::MAX, 1)), "further than");
    check_refused(&tmx([1, 1], "", &"<group>".repeat(100_000)), "nested more than 64 deep");
    check_refused(&format!("{}1{}", "{\"a\":".repeat(100), "}".repeat(100)), "nested more than 64");
    let vast = "<objectgroup name='walls'><object width='1e300' height='9'/></objectgroup>";
    check_refused(&tmx([1, 1], "", vast), "too many or too large");
}

#[test]
fn a_tileset_must_be_a_local_file_and_is_never_quoted() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("notes.json"), r#"{"private": "words"}"#).unwrap();
    std::fs::write(folder.path().join("notes.txt"), "private words").unwrap();
    for (source, expected) in [
        ("notes.json", "this is not a Tiled tileset"),
        ("notes.txt", "this is not a Tiled tileset"),
        ("map.tmx", "this is not a Tiled tileset"),
        (".", "there is no file `.`"),
        ("gone.tsx", "there is no file `gone.tsx`"),
    ] {
        let path = folder.path().join("map.tmx");
        let text = tmx([1, 1], "", &format!("<tileset firstgid='1' source='{source}'/>"));
        std::fs::write(&path, text).unwrap();
        let error = format!("{:?}", read(&Files::disk(), path.to_str().unwrap()).unwrap_err());
        assert!(error.contains(expected) && !error.contains("private"), "{error}");
    }
    // These files are in memory, so a name that got past the guard would still reach nothing.
    for source in ["\\\\host\\share\\a.tsx", "ftp://host/a.tsx"] {
        let text = tmx([1, 1], "", &format!("<tileset firstgid='1' source='{source}'/>"));
        check_refused(&text, "is on a network");
    }
}
