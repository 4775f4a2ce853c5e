//! What the viewer asks a server to draw.

use underfoot_fuzz as fuzz;

use crate::folder::Folder;
use crate::harness::{Server, text};

/// Each sample is a route under `/viewer/`, a space, and its body.
fn fuzz_pictures(kind: &str, view: &str, query: &str) {
    let folder = Folder::new(kind);
    let server = Server::start(text(folder.path()), &[]);
    let route = server.call("route", query.parse().unwrap());
    let samples = [
        format!(r#"tile {{"at": [0, 0], "scale": 16, "density": 1, "view": {view}}}"#),
        format!(r#"place {{"at": [3.5, 9], "view": {view}}}"#),
        format!("route {route}"),
        format!(r#"triangles {{"min": [0, 0], "max": [8, 8], "view": {view}}}"#),
    ];
    let mut client = server.client();
    fuzz::text(&samples, 60, |input| {
        let Some((name @ ("tile" | "place" | "route" | "triangles"), body)) = input.split_once(' ')
        else {
            return false;
        };
        let answer = client.http(&format!("POST /viewer/{name}"), &[], body).unwrap();
        assert!(!answer.body.contains("-32603") && !answer.body.contains("-32002"), "{answer:?}");
        !answer.body.contains("-32602")
    });
}

#[test]
#[cfg(feature = "hex")]
fn fuzz_hex_pictures() {
    let query = r#"{"from": [0, 0], "to": [22, 10], "profile": "reds"}"#;
    fuzz_pictures("hex", r#"{"profile": "reds", "from": [0, 0]}"#, query);
}

#[test]
#[cfg(feature = "voxel")]
fn fuzz_voxel_pictures() {
    let view = r#"{"profile": "meadow:boar", "from": [3, 3, 9], "options": {"height": "4"}}"#;
    fuzz_pictures(
        "voxel",
        view,
        r#"{"from": [3, 3, 9], "to": [5, 3, 9], "profile": "meadow:boar"}"#,
    );
}

#[test]
#[cfg(feature = "map")]
fn fuzz_map_pictures() {
    fuzz_pictures("map", r#"{"from": [30, 74]}"#, r#"{"from": [30, 74], "to": [104, 30]}"#);
}

#[test]
fn fuzz_space_pictures() {
    fuzz_pictures("space", r#"{"layers": ["bodies"]}"#, r#"{"from": [0.5, 0.5], "to": [3, 2]}"#);
}
