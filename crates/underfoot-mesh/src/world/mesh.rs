//! One profile's mesh under one set of edits, and the recent ones that a world keeps.
//!
//! A mesh is a cache: it follows from the level, the profile and the edits. A missing one is made from
//! the latest, by baking only the tiles under the volumes in which the two differ.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use underfoot_core::sim::StateHash;
use underfoot_core::vector::Vector;

use super::snapping::Snapper;
use crate::bake::body::Volume;
use crate::bake::leaps::{Finder, Leap};
use crate::bake::{Baker, map_tiles};
use crate::groups::Groups;
use crate::lattice::{CELL, Point};
use crate::nav::{Ground, Passage, Reach, Site, Tile};
use crate::route::explain::Inquiry;
use crate::route::{End, Memory, Obstruction, Route, Router};
use crate::rules::Link;

/// How many meshes of one profile are kept.
const KEPT: usize = 6;

/// What a mesh is made of, beside the level and the profile.
#[derive(Debug, Default)]
pub(crate) struct Recipe<'a> {
    pub volumes: Vec<Volume>,
    pub links: Vec<(u64, &'a Link)>,
}

#[derive(Debug)]
pub(crate) struct Mesh {
    pub baker: Arc<Baker>,
    pub ground: Ground,
    pub passages: Vec<Passage>,
    pub reach: Reach,
    volumes: Vec<Volume>,
    /// For each tile, the volumes that touch it, and the leaps that start in it.
    sorted: Groups<u32>,
    leaps: Vec<Arc<[Leap]>>,
    router: OnceLock<Router>,
    /// What parts one island from another.
    obstructions: Mutex<FxHashMap<[u32; 2], Option<Obstruction>>>,
}

impl Mesh {
    /// Bakes every tile, unless `tiles` has them as they are under these volumes.
    pub(crate) fn new(
        baker: Arc<Baker>,
        recipe: Recipe<'_>,
        tiles: Option<Vec<Arc<Tile>>>,
    ) -> Self {
        let (sorted, all) = (
            baker.sort_volumes(&recipe.volumes),
            (0..baker.bins.grid.len() as u32).collect::<Vec<_>>(),
        );
        let tiles = tiles.unwrap_or_else(|| baker.bake(&all, &recipe.volumes, &sorted));
        let leaps = if baker.finds_leaps() { vec![Arc::default(); all.len()] } else { Vec::new() };
        Self::assemble(baker, recipe, sorted, (tiles, leaps), &all)
    }

    fn edited(&self, recipe: Recipe<'_>) -> Self {
        let (baker, grid) = (&self.baker, &self.ground.grid);
        let sorted = baker.sort_volumes(&recipe.volumes);
        let differs = |&tile: &u32| {
            let old = self.sorted.get(tile).iter().map(|&it| &self.volumes[it as usize]);
            old.ne(sorted.get(tile).iter().map(|&it| &recipe.volumes[it as usize]))
        };
        let changed: Vec<_> = (0..grid.len() as u32).filter(differs).collect();
        let mut tiles = self.ground.tiles.clone();
        for (&index, tile) in changed.iter().zip(baker.bake(&changed, &recipe.volumes, &sorted)) {
            tiles[index as usize] = tile;
        }
        let reach = (baker.longest_leap() + baker.body.margin + 2) * CELL;
        let around = |[low, high]: [Point; 2]| {
            grid.tiles_in(low - Point::new(reach, reach), high + Point::new(reach, reach))
        };
        let mut near: Vec<_> = changed
            .iter()
            .filter(|_| baker.finds_leaps())
            .flat_map(|&tile| around(grid.corners(tile)))
            .collect();
        near.sort_unstable();
        near.dedup();
        Self::assemble(Arc::clone(baker), recipe, sorted, (tiles, self.leaps.clone()), &near)
    }

    /// The leaps of the `stale` tiles are found anew.
    fn assemble(
        baker: Arc<Baker>,
        Recipe { volumes, links }: Recipe<'_>,
        sorted: Groups<u32>,
        (tiles, mut leaps): (Vec<Arc<Tile>>, Vec<Arc<[Leap]>>),
        stale: &[u32],
    ) -> Self {
        let (profile, grid) = (&baker.profile, Arc::clone(&baker.bins.grid));
        let ground = Ground::new(baker.frame, profile.height, grid, tiles);
        if baker.finds_leaps() {
            let finder = Finder { baker: &baker, ground: &ground, volumes: &volumes };
            for (&tile, found) in stale.iter().zip(map_tiles(stale, |_, tile| finder.find(tile))) {
                leaps[tile as usize] = found.into();
            }
        }
        let mut passages =
            Passage::of_leaps(&ground, leaps.iter().flat_map(|it| it.iter()), profile.speed);
        let snapper = Snapper { baker: &baker, ground: &ground, volumes: &volumes };
        for &(id, link) in &links {
            if let [Some(from), Some(to)] = [link.from, link.to].map(|end| snapper.snap(end.into()))
            {
                passages.extend(Passage::of_link(&ground, id, link, [from, to], profile.speed));
            }
        }
        let reach = Reach::new(&ground, &passages);
        Self {
            baker,
            ground,
            passages,
            reach,
            volumes,
            sorted,
            leaps,
            router: OnceLock::new(),
            obstructions: Mutex::default(),
        }
    }

    pub(crate) fn router(&self) -> &Router {
        self.router.get_or_init(|| Router::new(&self.ground, &self.passages))
    }

    /// Where a route from or to a place ends.
    pub(crate) fn end(&self, place: Vector) -> Option<End> {
        self.snapper().snap(place).map(|site| End::new(&self.ground, site, place))
    }

    pub(crate) fn snapper(&self) -> Snapper<'_> {
        Snapper { baker: &self.baker, ground: &self.ground, volumes: &self.volumes }
    }

    pub(crate) fn leads(&self, from: Site, to: Site) -> bool {
        self.reach.leads(self.ground.island(from), self.ground.island(to))
    }

    /// A cheapest route, with no `ticks` yet. There is no search if the ends are not joined.
    pub(crate) fn route(&self, from: End, to: End, memory: &mut Memory) -> Option<Route> {
        self.leads(from.site, to.site)
            .then(|| self.router().route(&self.ground, &self.passages, [from, to], memory))?
    }

    /// What is in the way from one place to another, if no route leads there and it can be told.
    pub(crate) fn explain(&self, from: Vector, to: Vector) -> Option<Obstruction> {
        if self.baker.is_ready_made() {
            return None;
        }
        let mut inquiry = Inquiry::new(&self.baker, &self.ground, (&self.volumes, &self.sorted));
        let Some(start) = self.snapper().snap(from) else { return inquiry.at(from) };
        let Some(goal) = self.snapper().snap(to) else { return inquiry.at(to) };
        if self.leads(start, goal) {
            return None;
        }
        let islands = [start, goal].map(|site| self.ground.island(site));
        let known = lock(&self.obstructions).get(&islands).copied();
        known.unwrap_or_else(|| {
            let found =
                inquiry.between([&self.reach.after(islands[0]), &self.reach.before(islands[1])]);
            lock(&self.obstructions).insert(islands, found);
            found
        })
    }
}

/// A profile's recent meshes, the latest first, each with the digest of its edits.
#[derive(Debug)]
pub(crate) struct Meshes(Mutex<Vec<(StateHash, Arc<Mesh>)>>);

impl Meshes {
    pub(crate) fn new(key: StateHash, first: Mesh) -> Self {
        Self(Mutex::new(vec![(key, Arc::new(first))]))
    }

    pub(crate) fn get<'a>(&self, key: StateHash, recipe: impl FnOnce() -> Recipe<'a>) -> Arc<Mesh> {
        let latest = {
            let mut kept = lock(&self.0);
            if let Some(index) = kept.iter().position(|it| it.0 == key) {
                kept[..=index].rotate_right(1);
                return Arc::clone(&kept[0].1);
            }
            Arc::clone(&kept[0].1)
        };
        // The lock is not held meanwhile: a bake may run another of the pool's jobs on this thread.
        let mesh = Arc::new(latest.edited(recipe()));
        let mut kept = lock(&self.0);
        kept.retain(|it| it.0 != key);
        kept.insert(0, (key, Arc::clone(&mesh)));
        kept.truncate(KEPT);
        mesh
    }
}

/// No panic can leave these caches half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
