//! The rules that a whole profile must keep, however it was made.

use underfoot_core::Diagnostic;

use super::Profile;
use super::class::Class;
use super::constants::NODE_BUDGETS;

/// A broken rule, and the path of the field to blame, such as `body.width`.
pub(crate) type Finding = (String, Diagnostic);

impl Profile {
    /// Its errors and warnings. A world refuses a profile that has an error.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.findings().into_iter().map(|(_, diagnostic)| diagnostic).collect()
    }

    pub(crate) fn findings(&self) -> Vec<Finding> {
        let mut findings = self.classless_findings();
        findings.extend(self.oversize().chain(self.wrong_abilities()));
        let reasons = self.strictness().join(", and ");
        if !reasons.is_empty() {
            let message = format!("`{}` is stricter than its class: {reasons}", self.id);
            let remedy = "its reachability will be searched for; use the class's limits and a \
                          high malus to have it looked up";
            let warning = Diagnostic::warning("NAV100", message).remedy(remedy.to_owned());
            findings.push(("class".to_owned(), warning));
        }
        findings
    }

    /// The findings that stand whatever the class is.
    pub(crate) fn classless_findings(&self) -> Vec<Finding> {
        let mut findings: Vec<_> = self.bad_numbers().collect();
        if let Some(nodes) = self.search.max_nodes.filter(|nodes| !NODE_BUDGETS.contains(nodes)) {
            let message = format!("`max_nodes` is {nodes}, outside 16 to 4096");
            let remedy = "for a longer search, ask for an `unlimited` route";
            findings.push(error("NAV007", "search.max_nodes", message, remedy));
        }
        for kind in self.malus.keys().filter(|kind| !kind.fits()) {
            let message = format!("a malus on `{kind}` does nothing: no route enters such a cell");
            let warning = Diagnostic::warning("NAV101", message).remedy("remove it".to_owned());
            findings.push((format!("malus.{kind}"), warning));
        }
        findings
    }

    fn bad_numbers(&self) -> impl Iterator<Item = Finding> {
        let positive = [
            ("body.width", self.body.width),
            ("body.height", self.body.height),
            ("speed.walk", self.speed.walk),
            ("turn_rate_deg_per_s", self.turn_rate_deg_per_s),
            ("search.follow_range", f64::from(self.search.follow_range)),
        ];
        let not_negative = [
            ("speed.sprint", self.speed.sprint),
            ("speed.swim", self.speed.swim),
            ("speed.climb", self.speed.climb),
            ("step", self.step),
            ("jump", self.jump),
            ("arrive_radius", self.arrive_radius),
            ("dig.hardness_limit", self.dig.map_or(0.0, |dig| dig.hardness_limit)),
            ("dig.seconds_per_hardness", self.dig.map_or(0.0, |dig| dig.seconds_per_hardness)),
            ("flock.separation", self.flock.separation),
            ("flock.alignment", self.flock.alignment),
            ("flock.cohesion", self.flock.cohesion),
            ("flock.radius", self.flock.radius),
        ];
        let positive = positive.map(|(field, value)| (field, value, value > 0.0, "above 0"));
        let others = not_negative.map(|(field, value)| (field, value, value >= 0.0, "0 or more"));
        positive.into_iter().chain(others).filter_map(|(field, value, in_range, range)| {
            let refuse = || {
                let remedy = format!("write a number that is {range}");
                error("NAV003", field, format!("`{field}` is {value}"), &remedy)
            };
            (!in_range || !value.is_finite()).then(refuse)
        })
    }

    fn oversize(&self) -> impl Iterator<Item = Finding> {
        let class = self.class;
        let sizes = [
            ("body.width", self.body.width, class.width()),
            ("body.height", self.body.height, class.height()),
        ];
        let too_large = sizes.into_iter().filter(move |&(_, size, room)| !fits(class, size, room));
        too_large.map(move |(field, size, room)| {
            let bound = if class == Class::WalkerSmall { "under" } else { "at most" };
            let message = format!("`{field}` is {size}, but for `{class}` it is {bound} {room}");
            let remedy = match self.smallest_walker_class().filter(|_| class.walks()) {
                Some(larger) => format!("shrink the body, or use the class `{larger}`"),
                None => "shrink the body".to_owned(),
            };
            error("NAV002", field, message, &remedy)
        })
    }

    fn smallest_walker_class(&self) -> Option<Class> {
        Class::ALL.into_iter().filter(|class| class.walks()).find(|&class| {
            fits(class, self.body.width, class.width())
                && fits(class, self.body.height, class.height())
        })
    }

    fn wrong_abilities(&self) -> impl Iterator<Item = Finding> {
        let class = self.class;
        let flies = class.flies();
        let swimming = (class.only_swims() && !self.can_swim).then(|| {
            let message = format!("a `{class}` must be able to swim");
            error("NAV004", "can_swim", message, "remove `can_swim: false`")
        });
        let flying = (self.can_fly != flies).then(|| {
            let message = format!("`can_fly` must be {flies} for the class `{class}`");
            let remedy = format!("write `can_fly: {flies}`, or change the class");
            error("NAV005", "can_fly", message, &remedy)
        });
        let climbing = if !self.can_climb {
            None
        } else if !class.can_climb_and_leap() {
            let remedy = "use `manifold:walker` or `manifold:walker_small`, or remove `can_climb`";
            Some(error("NAV006", "can_climb", format!("a `{class}` cannot climb"), remedy))
        } else {
            let message = "it can climb, but has no climbing speed".to_owned();
            let remedy = "give `speed` a `climb` above 0";
            (self.speed.climb <= 0.0).then(|| error("NAV006", "can_climb", message, remedy))
        };
        [swimming, flying, climbing].into_iter().flatten()
    }
}

fn fits(class: Class, size: f64, room: i32) -> bool {
    if class == Class::WalkerSmall { size < f64::from(room) } else { size <= f64::from(room) }
}

fn error(code: &'static str, field: &str, message: String, remedy: &str) -> Finding {
    (field.to_owned(), Diagnostic::error(code, message).remedy(remedy.to_owned()))
}
