//! A few walkers where there is no room to pass.

use crate::arena::{Arena, Figures, scatter};

/// Sends each from one column to another, and runs until all have arrived.
fn check(name: &str, rows: &'static str, trips: &[[[i32; 2]; 2]]) -> Figures {
    let mut arena = Arena::drawn(rows);
    for &[from, to] in trips {
        arena.send(from, to);
    }
    let figures = arena.run(name, trips.len(), |_| {});
    for (at, [_, goal]) in arena.positions().iter().zip(trips) {
        assert!((at[0] - f64::from(goal[0])).abs() < 3.0, "{at:?} is not at {goal:?}");
    }
    figures
}

const BAY: &str = "
    ##############################
    #######.######################
    ..............................
    ##############################";

#[test]
fn two_pass_in_a_long_passage_by_its_bay_whichever_end_that_is_near() {
    for (name, trips) in [
        ("bay", [[[0, 2], [29, 2]], [[29, 2], [0, 2]]]),
        ("bay2", [[[29, 2], [0, 2]], [[0, 2], [29, 2]]]),
    ] {
        let figures = check(name, BAY, &trips);
        assert!(figures.closest >= 0.74 && figures.ticks < 700);
    }
}

#[test]
fn a_whole_queue_backs_out_of_a_passage() {
    let rows = "
        ....##########....
        ....##########....
        ..................
        ....##########....
        ....##########....";
    for count in [2, 3, 5, 8, 10] {
        let ends = scatter(count, [0, 0], [3, 5]).into_iter();
        let trips = ends.flat_map(|[x, z]| [[[x, z], [17 - x, z]], [[17 - x, z], [x, z]]]);
        let figures = check("bridge", rows, &trips.collect::<Vec<_>>());
        assert!(figures.closest >= 0.74 && figures.ticks < 900);
    }
}

#[test]
fn two_that_meet_on_steps_do_not_overlap() {
    let rows = "
        ...#####222
        ....1122222
        ...#####222";
    let figures = check("steps", rows, &[[[0, 1], [10, 1]], [[10, 1], [0, 1]]]);
    assert!(figures.closest >= 0.74 && figures.ticks < 700);
}

#[test]
fn two_squeeze_past_only_if_neither_has_anywhere_to_go() {
    let figures = check("squeeze", "............", &[[[0, 0], [11, 0]], [[11, 0], [0, 0]]]);
    assert!(figures.closest >= 0.5 && figures.ticks < 700);
}

#[test]
fn idle_agents_leave_a_passage_for_one_that_has_to_pass() {
    let mut arena = Arena::drawn(
        "...########.....
         ................
         ...########.....",
    );
    arena.send([0, 1], [15, 1]);
    for x in [4, 6, 7] {
        arena.spawn([x, 1]);
    }
    let figures = arena.run("idle", 1, |_| {});
    assert!(figures.closest >= 0.74 && figures.ticks < 250);
}
