//! Each setting changes what it says that it does.

use std::sync::Arc;

use underfoot_crowd::{Avoidance, Crowd, CrowdState, Member, Settings, StripIndex, Vector};

/// Five bodies in a row along x, a metre apart.
fn row(settings: Settings) -> Crowd {
    let member = |id: u64| Member {
        id,
        position: Vector::new(id as f64, 0.0, 0.0),
        velocity: Vector::ZERO,
        direction: Vector::ZERO,
        state: CrowdState::default(),
        width: 0.6,
        height: 1.8,
        flock: None,
        is_under_way: false,
        yields: true,
    };
    let mut crowd = Crowd::new(settings);
    crowd.rebuild((0..5).map(member), 0.6);
    crowd
}

fn in_force(crowd: &Crowd) -> Avoidance {
    crowd.neighbours(0, Avoidance::Orca, 0.0, 0.0).avoidance
}

#[test]
fn orca_needs_four_others_within_its_range() {
    let within = |orca_range| in_force(&row(Settings { orca_range, ..Settings::default() }));
    assert_eq!([within(3.9), within(4.0)], [Avoidance::Separation, Avoidance::Orca]);
}

#[test]
fn orca_needs_an_observer_if_a_range_is_set() {
    let settings = Settings { orca_range: 4.0, observer_range: Some(10.0), ..Settings::default() };
    let mut crowd = row(settings);
    for (z, expected) in [(10.0, Avoidance::Orca), (10.1, Avoidance::Separation)] {
        let mut observers = StripIndex::default();
        observers.rebuild(1, |_| Vector::new(0.0, 0.0, z));
        crowd.set_observers(Arc::new(observers));
        assert_eq!(in_force(&crowd), expected);
    }
}

#[test]
fn a_longer_tick_allows_less_speed_toward_a_neighbour() {
    let allowed = |tick_seconds| {
        let crowd = row(Settings { tick_seconds, ..Settings::default() });
        let neighbours = crowd.neighbours(0, Avoidance::Separation, 0.0, 0.0);
        neighbours.keep_clear(Vector::new(5.0, 0.0, 0.0)).x
    };
    assert_eq!(allowed(0.01), 5.0);
    assert!((allowed(0.1) - 2.75).abs() < 1e-9);
}
