//! Unlimited routes for a walker, with navigation data warm and cold.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use underfoot_bench::{Scorecard, Table, median, ratio, show, timed};
use underfoot_voxel::{Extent, MoveAbilities, Navigator, Route};

use crate::{Fallible, Query, Suite, peers, walker};

/// How often all the queries are asked in turn. Each one's best time counts.
const ROUNDS: usize = 9;

/// A search that takes longer than this is timed in the first round only.
const SLOW: Duration = Duration::from_millis(20);

struct Sample<'a> {
    query: &'a Query,
    route: Option<Route>,
    mineflayer: Duration,
    timed_out: bool,
    astar: Duration,
    /// Like the other times, the best of three in a row.
    warm: Duration,
    /// The best when all the other queries came between, and pushed its data out of the CPU's cache.
    in_turn: Duration,
    cold: Duration,
}

pub(crate) fn report(suite: &Suite, scores: &mut Scorecard) -> Fallible<()> {
    let samples = measure(suite)?;
    let mut bands: Vec<_> = suite.queries.iter().map(|query| query.band.as_str()).collect();
    bands.sort_by_key(|band| {
        band.split('-').next().and_then(|it| it.parse().ok()).unwrap_or(u32::MAX)
    });
    bands.dedup();

    let mut table = Table::new(&[
        "band",
        "found",
        "nodes",
        "warm",
        "in turn",
        "cold",
        "mineflayer",
        "÷ warm",
        "plain A*",
        "÷ warm",
    ]);
    for band in bands {
        let of_band = || samples.iter().filter(|sample| sample.query.band == band);
        let middle = |time: fn(&Sample) -> Duration| median(of_band().map(time));
        let (warm, mineflayer, astar) =
            (middle(|it| it.warm), middle(|it| it.mineflayer), middle(|it| it.astar));
        let mut nodes: Vec<_> = of_band().filter_map(|it| Some(it.route.as_ref()?.nodes)).collect();
        nodes.sort_unstable();
        scores.faster(format!("warm {band} routes, against mineflayer"), mineflayer, warm, 1000.0);
        scores.faster(format!("warm {band} routes, against plain A\\*"), astar, warm, 20.0);
        table.row([
            band.to_owned(),
            format!("{} of {}", nodes.len(), of_band().count()),
            nodes.get(nodes.len() / 2).map(ToString::to_string).unwrap_or_default(),
            show(warm),
            show(middle(|it| it.in_turn)),
            show(middle(|it| it.cold)),
            show(mineflayer),
            ratio(mineflayer, warm),
            show(astar),
            ratio(astar, warm),
        ]);
    }
    println!("{table}");

    let mut table = Table::new(&["total", "cold", "mineflayer", "÷ cold", "plain A*", "÷ cold"]);
    for (name, with_timeouts) in [("all queries", true), ("those that mineflayer ends", false)] {
        let counted = || samples.iter().filter(|sample| with_timeouts || !sample.timed_out);
        let total = |time: fn(&Sample) -> Duration| counted().map(time).sum();
        let cold = total(|it| it.cold);
        let peers = [total(|it| it.mineflayer), total(|it| it.astar)];
        if with_timeouts {
            scores.faster("all routes from cold, against mineflayer", peers[0], cold, 50.0);
        }
        let peers = peers.into_iter().flat_map(|peer| [show(peer), ratio(peer, cold)]);
        table.row([format!("{name} ({})", counted().count()), show(cold)].into_iter().chain(peers));
    }
    println!("{table}");
    Ok(())
}

fn measure(suite: &Suite) -> Fallible<Vec<Sample<'_>>> {
    let (profile, answers) = (walker(), peers::mineflayer(&suite.file)?);
    let abilities = MoveAbilities::new(&profile);
    let plan = |navigator: &mut Navigator, query: &Query| {
        let terrain = &suite.worlds[&query.world];
        navigator.route(terrain, &profile, query.from, query.to, Extent::Unlimited).found()
    };
    let peer =
        |it: &Query| peers::plain_astar(&suite.worlds[&it.world], &abilities, it.from, it.to);

    let mut samples = Vec::new();
    for (query, answer) in suite.queries.iter().zip(answers) {
        let (route, cold) = timed(|| plan(&mut Navigator::new(), query));
        let (cost, astar) = timed(|| peer(query));
        if cost != route.as_ref().map(|route| route.cost) {
            return Err(
                format!("from {} to {}, plain A* costs {cost:?}", query.from, query.to).into()
            );
        }
        let mineflayer = Duration::from_secs_f64(answer.seconds);
        let (timed_out, warm, in_turn) =
            (answer.outcome == "timeout", Duration::MAX, Duration::MAX);
        samples.push(Sample { query, route, mineflayer, timed_out, astar, warm, in_turn, cold });
    }

    let mut navigators = BTreeMap::<_, Navigator>::new();
    for _ in 0..ROUNDS {
        for Sample { query, astar, cold, .. } in &mut samples {
            improve(astar, || peer(query));
            improve(cold, || plan(&mut Navigator::new(), query));
        }
        for is_first_pass in [true, false] {
            for Sample { query, warm, in_turn, .. } in &mut samples {
                let navigator = navigators.entry(&query.world).or_default();
                *in_turn = wall_time(|| plan(navigator, query)).min(*in_turn);
                for _ in (0..2).filter(|_| !is_first_pass) {
                    *warm = wall_time(|| plan(navigator, query)).min(*warm);
                }
            }
        }
    }
    Ok(samples)
}

/// Runs `work` three times in a row, unless it is slow, and keeps the best time.
fn improve<T>(best: &mut Duration, mut work: impl FnMut() -> T) {
    for _ in 0..if *best < SLOW { 3 } else { 0 } {
        *best = wall_time(&mut work).min(*best);
    }
}

/// Times by the wall clock, since reading the thread's CPU time takes as long as a short route.
fn wall_time<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    drop(black_box(work()));
    started.elapsed()
}
