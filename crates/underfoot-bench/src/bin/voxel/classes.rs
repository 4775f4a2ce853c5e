//! The same queries for the other classes and for a digger, with the memory that their data takes.

use std::time::Duration;

use underfoot_bench::{Table, median, show, timed};
use underfoot_voxel::{Class, DigProfile, Extent, Navigator, Profile};

use crate::Suite;

pub(crate) fn table(suite: &Suite) -> Table {
    let plain = |class: Class| Profile::new(class.name(), class);
    let mut digger = Profile::new("a walker that digs", Class::Walker);
    digger.dig = Some(DigProfile::new(2.0, 1.0));
    let profiles = [Class::WalkerSmall, Class::Walker, Class::WalkerLarge, Class::Flyer].map(plain);

    let mut table =
        Table::new(&["profile", "found", "first pass", "median after", "worst after", "data"]);
    for profile in profiles.into_iter().chain([digger]) {
        let (mut found, mut first, mut later, mut bytes) = (0, Duration::ZERO, Vec::new(), 0);
        for (name, terrain) in &suite.worlds {
            let mut navigator = Navigator::new();
            let queries =
                || suite.queries.iter().filter(|it| it.world == *name && it.band != "cave");
            let mut ask = |from, to| {
                timed(|| navigator.route(terrain, &profile, from, to, Extent::Unlimited).found())
            };
            for (route, time) in queries().map(|query| ask(query.from, query.to)) {
                found += usize::from(route.is_some());
                first += time;
            }
            later.extend(queries().map(|query| ask(query.from, query.to).1));
            bytes = navigator.bytes().max(bytes);
        }
        table.row([
            profile.id.clone(),
            format!("{found} of {}", later.len()),
            show(first),
            show(median(later.iter().copied())),
            show(later.into_iter().max().unwrap_or_default()),
            format!("{:.0} MB", bytes as f64 / 1e6),
        ]);
    }
    table
}
