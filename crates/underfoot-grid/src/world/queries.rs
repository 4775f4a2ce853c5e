//! Questions about areas: what can be reached, seen, or cut off.

use super::GridWorld;
use crate::board::{Board, Class, Layer, Square, UNITS};
use crate::cell::Cell;
use crate::mover::Mover;
use crate::refusal::Refusal;
use crate::route::{FlowField, Scratch, Until};
use crate::rules::TerrainId;

/// The most cells that one answer lists.
pub(crate) const MAX_CELLS_LISTED: usize = 1 << 22;
const MAX_SIGHT: u32 = 512;

impl GridWorld {
    /// The way to the nearest of some goals, from every cell. Goals that are closed are left out.
    pub fn flow_field(&self, goals: &[Cell], mover: &Mover, scratch: &mut Scratch) -> FlowField {
        let mut seeds: Vec<_> = goals.iter().map(|&goal| self.frame().square(goal)).collect();
        let class = self.ground.class(mover, seeds.first().copied().unwrap_or_default());
        let board = Board::new(&self.ground, class);
        seeds.retain(|&seed| board.is_open(seed));
        FlowField { field: scratch.sweeper.flood(&board, &seeds, Until::Exhausted).clone(), board }
    }

    /// Each cell whose cheapest route from a cell is within a budget, with that cost, by x and then y.
    pub fn reachable(
        &self,
        from: Cell,
        budget: f64,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Result<Vec<(Cell, f64)>, Refusal> {
        let from = self.frame().square(from);
        self.reachable_by(self.ground.class(mover, from), from, budget, scratch)
    }

    pub(crate) fn reachable_by(
        &self,
        class: Class,
        from: Square,
        budget: f64,
        scratch: &mut Scratch,
    ) -> Result<Vec<(Cell, f64)>, Refusal> {
        Refusal::unless_within("budget", budget, 0.0..=1e12)?;
        let (board, mut places) = (Board::new(&self.ground, class), Vec::new());
        // The search's units are rounded, so it goes a little further than the budget.
        let most = (budget * UNITS * 1.01) as u64;
        let seeds = Some(from).filter(|&from| board.is_open(from));
        let field = scratch.sweeper.flood(&board, seeds.as_slice(), Until::Cost(most));
        field.for_each(|place, cost| places.extend((cost <= most).then_some((cost, place))));
        if places.len() > MAX_CELLS_LISTED {
            let problem = "it reaches more than 4,194,304 cells, which is the most";
            return Err(Refusal::Conflict { field: "budget", problem });
        }
        places.sort_unstable();
        let (mut costs, mut reached) = (Layer::<f64>::new(self.frame()), Vec::new());
        for (_, place) in places.into_iter().take_while(|_| !scratch.interrupt.is_raised()) {
            let before = field.next(&board, place, place);
            let cost = before.map_or(0.0, |it| costs.get(it) + board.step_cost(it, place));
            costs.set(place, cost);
            reached.extend((cost <= budget + 1e-9).then(|| (self.frame().cell(place), cost)));
        }
        reached.sort_unstable_by_key(|(cell, _)| *cell);
        Ok(reached)
    }

    /// Which of some places a building on `cells` would cut off from the first place that they are
    /// joined to now. It is empty if the building would do no harm. Nothing is changed.
    pub fn would_block(
        &self,
        cells: &[Cell],
        places: &[Cell],
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Vec<Cell> {
        let frame = self.frame();
        let (mut left, mut cut_off): (Vec<_>, Vec<_>) =
            (places.iter().map(|&place| frame.square(place)).collect(), Vec::new());
        while let Some((&first, others)) =
            left.split_first().filter(|_| !scratch.interrupt.is_raised())
        {
            let class = self.ground.class(mover, first);
            let now = Board::new(&self.ground, class);
            let built = cells.iter().filter(|_| !self.ground.base.profile(class).over_buildings);
            let then = now.clone().avoiding(built.map(|&cell| frame.square(cell)));
            let (_, apart_then) = split_by_reach(&then, first, others, scratch);
            let (joined_now, apart_now) = split_by_reach(&now, first, &apart_then, scratch);
            cut_off.extend(joined_now.into_iter().map(|place| frame.cell(place)));
            left = apart_now;
        }
        cut_off
    }

    /// The first cell that blocks the line of sight between two, or `None` if nothing does.
    pub fn sight(&self, from: Cell, to: Cell) -> Result<Option<Cell>, Refusal> {
        let (from, to) = (self.ground.locate("from", from)?, self.ground.locate("to", to)?);
        Ok(self.ground.first_in_sight(from, to).map(|square| self.frame().cell(square)))
    }

    /// Each cell within a radius that [`Self::sight`] finds nothing in the way of, by x and then y.
    pub fn visible(
        &self,
        from: Cell,
        radius: u32,
        scratch: &mut Scratch,
    ) -> Result<Vec<Cell>, Refusal> {
        let (eye, frame) = (self.ground.locate("from", from)?, self.frame());
        let radius = if frame.width.max(frame.height) <= MAX_SIGHT {
            radius.min(2 * MAX_SIGHT)
        } else {
            Refusal::unless_within("radius", radius.into(), 0.0..=MAX_SIGHT.into())?;
            radius
        };
        let area = eye.body(1).grown(radius as i32).clipped(frame.squares());
        let seen =
            area.squares().take_while(|_| !scratch.interrupt.is_raised()).filter(|&square| {
                square.distance_squared(eye) <= i64::from(radius * radius)
                    && self.ground.terrain(square) != TerrainId::OFF_MAP
                    && self.ground.first_in_sight(eye, square).is_none()
            });
        let mut cells: Vec<_> = seen.map(|square| frame.cell(square)).collect();
        cells.sort_unstable();
        Ok(cells)
    }
}

/// The places that can be reached from one, and those that cannot.
fn split_by_reach(
    board: &Board,
    from: Square,
    places: &[Square],
    scratch: &mut Scratch,
) -> (Vec<Square>, Vec<Square>) {
    let open: Vec<_> = places.iter().copied().filter(|&place| board.is_open(place)).collect();
    if open.is_empty() || !board.is_open(from) {
        return (Vec::new(), places.to_vec());
    }
    let field = match open[..] {
        [only] => scratch.sweeper.search(board, &[from], only),
        _ => scratch.sweeper.flood(board, &[from], Until::Reached(&open)),
    };
    places.iter().partition(|&&place| field.cost(place).is_some())
}
