//! One order for several agents.

use underfoot_core::Outcome;
use underfoot_voxel::{Order, Player, TargetId};

use crate::arena::Arena;

#[test]
fn a_group_follows_from_no_farther_off_than_one_alone() {
    let mut arena = Arena::new([100, 4], |_, _| 1);
    arena.world.set_players(&[Player::at([90.5, 1.0, 1.5]).with_id(1)]).unwrap();
    let ids = [[1, 0], [1, 1], [1, 2], [80, 1]].map(|at| arena.spawn(at));
    let mut found = |order: Order| -> Vec<bool> {
        let outcomes = arena.world.assign_group(&ids, &order.into(), &mut arena.scratch).unwrap();
        outcomes.values().map(|it| matches!(it, Outcome::Found(_))).collect()
    };
    let order = Order::pursue(TargetId::Player(1));
    assert_eq!(found(order), [false, false, false, true]);
    assert_eq!(found(order.unlimited()), [true; 4]);
}
