//! The viewer's files, built into the binary.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

macro_rules! assets {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../viewer/", $name)))),*]
    };
}

const ASSETS: &[(&str, &str)] = assets![
    "icon.svg",
    "index.html",
    "src/agent-layer.js",
    "src/agents.js",
    "src/clock.js",
    "src/connection.js",
    "src/cursor.js",
    "src/dom.js",
    "src/events.js",
    "src/findings.js",
    "src/legend.js",
    "src/link.js",
    "src/main.js",
    "src/overlay.js",
    "src/route.js",
    "src/scene/marks.js",
    "src/scene/orbit.js",
    "src/scene/patches.js",
    "src/scene/scene.js",
    "src/scene/switch.js",
    "src/slice.js",
    "src/throttle.js",
    "src/tiles.js",
    "src/tools.js",
    "src/trip.js",
    "src/view.js",
    "src/viewport.js",
    "src/watch.js",
    "src/worlds/grid-flow.js",
    "src/worlds/grid.js",
    "src/worlds/hex-plane.js",
    "src/worlds/hex-turn.js",
    "src/worlds/hex.js",
    "src/worlds/index.js",
    "src/worlds/map.js",
    "src/worlds/mesh.js",
    "src/worlds/space.js",
    "src/worlds/trails.js",
    "src/worlds/voxel.js",
    "src/worlds/world.js",
    "vendor/leaflet/LICENSE",
    "vendor/leaflet/leaflet.css",
    "vendor/leaflet/leaflet.js",
    "vendor/three/LICENSE",
    "vendor/three/three.js",
    "viewer.css",
];

/// The page runs its own scripts alone, talks to this server alone, and may not be framed: a click
/// in it can change the world.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; \
                      form-action 'none'; frame-ancestors 'none'";

pub(super) async fn serve(Path(name): Path<String>) -> Response {
    find(&name)
}

pub(super) fn find(name: &str) -> Response {
    let Some((_, text)) = ASSETS.iter().find(|(known, _)| *known == name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let media_type = match name.rsplit_once('.') {
        Some((_, "html")) => "text/html; charset=utf-8",
        Some((_, "js")) => "text/javascript; charset=utf-8",
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "svg")) => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The page's address may hold the token.
        (header::REFERRER_POLICY, "strict-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, *text).into_response()
}
