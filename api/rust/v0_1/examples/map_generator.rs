//! A map generator that asks before it places, and so never writes a defect.
//!
//! ```sh
//! cargo run --example map_generator > village.json && underfoot check village.json
//! ```

use std::error::Error;

use serde_json::{Value, json};
use underfoot::map::iron::{MapFile, Settings};
use underfoot::map::{Body, MapWorld, WorldPoint};

/// How far a body may stand from where the plan wants it, in metres.
const LEEWAY: f64 = 6.0;

fn main() -> Result<(), Box<dyn Error>> {
    // First the land. Underfoot builds from it the same ground that the game will.
    let mut file = json!({
        "grid": {"width": 120, "height": 120},
        "coord_system": "world",
        "terrain": [{"type": "hill", "x": 28, "z": -24, "radius": 16, "height": 3}],
        "rivers": [{"start": [-30, -60], "end": [-18, 60], "width": 4}],
        "roads": [{"start": [-15, 8], "end": [58, 2]}],
    });
    let settings = Settings::default();
    let mut map = MapFile::parse("village", &file.to_string(), &settings)?.into_map();

    // Then a plan that knows nothing of the land: rings of houses, tents and trees.
    let wishes = |count: u32, radius: f64| {
        (0..count).map(move |step| {
            let (sine, cosine) =
                libm::sincos(std::f64::consts::TAU * f64::from(step) / f64::from(count));
            WorldPoint::new(radius * cosine, radius * sine)
        })
    };
    let footprints = &settings.footprints;
    let homes = wishes(30, 14.0).map(|wish| footprints.structure("home", wish, 0.0));
    file["structures"] = homes.filter_map(|home| place(&mut map, home)).collect();
    let tents = wishes(30, 24.0).map(|wish| footprints.prop("tent", wish, 1.0, 0.0));
    let trees = wishes(60, 32.0).map(|wish| footprints.prop("olive_tree", wish, 1.0, 0.0));
    file["world_props"] = tents.chain(trees).filter_map(|prop| place(&mut map, prop)).collect();

    let text = serde_json::to_string_pretty(&file)?;
    let written = MapFile::parse("village", &text, &settings)?.into_map();
    assert_eq!(written.defects(), []);
    eprintln!("placed {} of 120 bodies, with no defect", written.bodies().len());
    println!("{text}");
    Ok(())
}

/// Stands a body at the nearest legal place, if there is one, and gives its entry in the file.
fn place(map: &mut MapWorld, body: Body) -> Option<Value> {
    let place = map.nearest_place(&body, LEEWAY)?;
    let entry = json!({"type": body.name(), "x": place.x, "z": place.z});
    map.add_body(body.at(place));
    Some(entry)
}
