//! Faults in a world's design, which do not keep it from running.

use underfoot_core::Diagnostic;
use underfoot_core::collections::UnionFind;

use crate::board::{Area, Board, Breach, Class, Square, WALL};
use crate::cell::Cell;
use crate::route::Scratch;
use crate::route::regions::Regions;
use crate::tiles::Tiles;
use crate::world::GridWorld;

pub(crate) fn check(world: &GridWorld, scratch: &mut Scratch) -> Vec<Diagnostic> {
    // Buildings come and go, so only what terrain does is a fault.
    let board = |profile| Board::new(&world.ground, Class { profile, ..Class::default() });
    let profiles = 0..world.rules().profiles.len() as u16;
    let boards: Vec<_> = profiles.map(|it| board(it).breaching(Breach::Buildings)).collect();
    let is_usable = |square| boards.iter().any(|it| it.square_weight(square) != WALL);
    let is_closed = |cell| !is_usable(world.frame().square(cell));
    let on = |cell| match world.terrain(cell) {
        Some(id) => {
            format!("on `{}`, which no profile can cross", world.rules().terrains[id.index()].name)
        }
        None => "off the map".to_owned(),
    };

    let mut found = world.map().notes.clone();
    for (id, building) in world.buildings().filter(|(_, building)| building.gate.is_some()) {
        if !world.ground.footprint(building).into_iter().flat_map(Area::squares).any(is_usable) {
            let fault =
                Diagnostic::error("gate_blocked", format!("gate {id} is {}", on(building.at)));
            let fault = fault.remedy("open the ground under it".to_owned());
            found.push(fault.at(<[i32; 2]>::from(building.at)).detail("building", id));
        }
    }
    for (id, portal) in world.portals() {
        for end in [portal.from, portal.to].into_iter().filter(|&end| is_closed(end)) {
            let fault = Diagnostic::error(
                "portal_blocked",
                format!("an end of portal {id} is {}", on(end)),
            );
            found.push(fault.at(<[i32; 2]>::from(end)).detail("portal", id));
        }
    }
    for (name, &cell) in world.map().places().iter().filter(|(_, cell)| is_closed(**cell)) {
        let message = format!("the place `{name:.80}` is {}", on(cell));
        found.push(Diagnostic::warning("place_blocked", message).at(<[i32; 2]>::from(cell)));
    }
    for (profile, board) in world.rules().profiles.iter().zip(&boards) {
        let mut places =
            world.frame().squares().squares().take_while(|_| !scratch.interrupt.is_raised());
        if !places.any(|place| board.is_open(place)) {
            let message = format!("profile `{:.80}` fits nowhere on the map", profile.name);
            found.push(Diagnostic::warning("no_room", message));
        }
    }
    found.extend(cut_off(world, &boards[0]));
    found
}

/// The named places, and the open ground, that the first profile cannot reach from the largest area.
fn cut_off(world: &GridWorld, board: &Board) -> Vec<Diagnostic> {
    let (frame, name) = (world.frame(), &world.rules().profiles[0].name);
    let is_open = |Cell { x, z }| board.is_open(Square::new(x, z));
    let regions =
        Regions::new(&Tiles::from_fn(frame.width as usize, frame.height as usize, is_open));
    let region = |square: Square| regions.of(Cell::new(square.x, square.y));
    let mut areas = UnionFind::new(regions.all().len());
    for (from, to) in board.links().iter().filter_map(|it| region(it.from).zip(region(it.to))) {
        areas.join(from as u32, to as u32);
    }
    let (areas, mut sizes) = (areas.into_roots(), vec![0; regions.all().len()]);
    for (region, &area) in regions.all().iter().zip(&areas) {
        sizes[area as usize] += region.size;
    }
    let mut by_size: Vec<_> = (0..sizes.len()).filter(|&area| sizes[area] > 0).collect();
    by_size.sort_by_key(|&area| std::cmp::Reverse(sizes[area]));
    let [main, second, ..] = by_size[..] else { return Vec::new() };

    let cells: usize = by_size[1..].iter().map(|&area| sizes[area]).sum();
    let Cell { x, z } = regions.all()[second].first_cell;
    let at = frame.cell(Square::new(x, z));
    let message = format!(
        "`{name:.80}` cannot reach some open ground from the largest area. Cells: {cells}; areas: {}; the largest is at {at}",
        by_size.len() - 1
    );
    let mut found = vec![
        Diagnostic::warning("cut_off", message).at(<[i32; 2]>::from(at)).detail("cells", cells),
    ];
    for (place, &cell) in world.map().places() {
        if region(frame.square(cell)).is_some_and(|region| areas[region] as usize != main) {
            let message =
                format!("`{name:.80}` cannot reach the place `{place:.80}` from the largest area");
            found.push(Diagnostic::warning("place_cut_off", message).at(<[i32; 2]>::from(cell)));
        }
    }
    found
}
