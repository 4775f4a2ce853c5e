//! One unit's state.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::{Row, Shared};

use super::pace::Pace;
use super::path::{Path, Timing};
use crate::board::{Class, Square};
use crate::order::Order;

/// What a unit is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Task {
    #[default]
    Idle,
    /// It walks a path of its own, to its `post` if it has one, or else to its order's goal.
    Going,
    /// It follows its group's field.
    InGroup,
    /// Its order has no route. It tries again after an edit.
    Stuck,
    /// It is where it should be from the unit that it follows or flees.
    Watching,
    /// It has given way, and is going back to its `post`.
    Returning,
    /// It is leaving a dead end for its `post`, so that another unit can go in.
    Leaving,
}

/// What a unit found in the last tick that it cannot deal with by stepping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Trouble {
    #[default]
    None,
    /// The resting friend in its way has nowhere to give way to.
    Cornered,
    /// Its group's field takes it no further, and it needs a path of its own.
    EndOfField,
    /// Its group's field does not reach it.
    CutOff,
}

/// It is stored as it is, so a new field needs a default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Unit {
    pub(super) at: Square,
    /// The place that it last stepped from.
    pub(super) behind: Square,
    /// The place that it will step to; `at` if there is none.
    pub(super) next: Square,
    /// The effort of that step.
    pub(super) effort: i64,
    /// The effort that it has gained toward it. Below zero, it has given way and owes for that step.
    pub(super) progress: i64,
    pub(super) class: Class,
    pub(super) task: Task,
    pub(super) order: Option<Shared<Order>>,
    pub(super) group: u64,
    pub(super) post: Option<Square>,
    pub(super) path: Option<Shared<Path>>,
    pub(super) timing: Timing,
    /// The index of `next` in the path.
    pub(super) index: u32,
    /// The world's revision when its way was worked out.
    pub(super) planned: u64,
    /// The unit that it follows or flees, and where that was then.
    pub(super) watched: Option<u64>,
    pub(super) aim: Square,
    /// The lower goes first. It is the tick after its order, so the oldest order has the way.
    pub(super) rank: u64,
    /// For how many ticks it has been ready to step, and has not.
    pub(super) waited: u32,
    /// It stops trying to reach a post of its own choosing once this runs out.
    pub(super) patience: u8,
    pub(super) trouble: Trouble,
    /// Whether its routes go round enemies that stand still, since one has stopped it.
    pub(super) is_wary: bool,
    /// Whether it has reported reaching the unit that it follows, or getting away.
    pub(super) has_reported: bool,
}

canonical!(enum Task);
canonical!(enum Trouble);
canonical!(Unit {
    at,
    behind,
    next,
    effort,
    progress,
    class,
    task,
    order,
    group,
    post,
    path,
    timing,
    index,
    planned,
    watched,
    aim,
    rank,
    waited,
    patience,
    trouble,
    is_wary,
    has_reported,
});

impl Row for Unit {
    #[inline]
    fn is_active(&self) -> bool {
        self.task != Task::Idle || self.path.is_some() || self.progress < 0
    }
}

impl Unit {
    /// A step that pushes others takes one of this, and a turn that fails takes [`Self::SETBACK`].
    pub(super) const PATIENCE: u8 = 240;
    pub(super) const SETBACK: u8 = 20;

    pub(super) fn new(at: Square, class: Class) -> Self {
        Self { at, behind: at, next: at, class, ..Self::default() }
    }

    #[inline]
    pub(super) fn is_booked(&self) -> bool {
        self.timing != Timing::Free
    }

    /// Whether it has no order, and is not on an errand for a unit that has.
    #[inline]
    pub(super) fn is_resting(&self) -> bool {
        matches!(self.task, Task::Idle | Task::Returning)
    }

    #[inline]
    pub(super) fn has_next(&self) -> bool {
        self.next != self.at
    }

    /// Drops its order and its path. It still owes what it owed.
    pub(super) fn rest(&mut self) {
        let (behind, effort, progress) = (self.behind, self.effort, self.progress.min(0));
        *self = Self { behind, effort, progress, ..Self::new(self.at, self.class) };
    }

    /// Drops its order, and sets out on an errand of its own.
    pub(super) fn head_for(&mut self, task: Task, post: Square, patience: u8) {
        self.rest();
        (self.task, self.post, self.patience) = (task, Some(post), patience);
    }

    pub(super) fn drop_path(&mut self) {
        (self.path, self.timing, self.index, self.next) = (None, Timing::Free, 0, self.at);
    }

    /// Takes a path that starts where it is.
    pub(super) fn take_path(&mut self, path: Path, pace: &Pace) {
        (self.path, self.index) = (Some(Shared::new(path)), 1);
        self.face_path(pace);
    }

    /// Works out its next step along its path. Says whether that step is allowed, or there is none.
    #[inline]
    pub(super) fn face_path(&mut self, pace: &Pace) -> bool {
        let next = self.path.as_ref().and_then(|path| path.get(self.index as usize));
        self.face(next, pace) || next.is_none()
    }

    /// Makes a step its next one, if it is allowed.
    #[inline]
    pub(super) fn face(&mut self, next: Option<Square>, pace: &Pace) -> bool {
        let step = next.and_then(|next| Some((next, pace.effort(self.at, next)?)));
        (self.next, self.effort) = step.unwrap_or((self.at, self.effort));
        step.is_some()
    }

    #[inline]
    pub(super) fn is_at_end_of_path(&self) -> bool {
        self.path.as_ref().is_some_and(|path| self.index as usize >= path.len())
    }

    /// Ends its task at the end of its way. Says whether that is an arrival to report.
    pub(super) fn finish(&mut self) -> bool {
        if self.timing == Timing::Evading {
            self.drop_path();
            self.progress = 0;
            return false;
        }
        let is_news = self.order.is_some() && !self.has_reported || self.task == Task::InGroup;
        if self.watched.is_some() {
            self.drop_path();
            (self.task, self.has_reported, self.waited) = (Task::Watching, true, 0);
        } else {
            self.rest();
        }
        is_news
    }
}
