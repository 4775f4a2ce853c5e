//! The latest changes, which each subscriber reads at its own pace.

use std::collections::VecDeque;

use serde_json::json;
use underfoot_core::api::CallError;

use crate::code;
use crate::journal::Notification;

const MAX_NOTIFICATIONS: usize = 100_000;
const MAX_BYTES: usize = 64 << 20;

#[derive(Debug, Default)]
pub(crate) struct Feed {
    /// Their sequence numbers run without a gap, and end at `newest`.
    notifications: VecDeque<Notification>,
    newest: u64,
    bytes: usize,
}

impl Feed {
    /// Appends the notifications up to the state numbered `newest`, and drops duplicates.
    pub(crate) fn extend(&mut self, unpublished: Vec<Notification>, newest: u64) {
        for notification in unpublished {
            if notification.sequence <= self.newest {
                continue;
            }
            self.skip_to(notification.sequence - 1);
            while (self.notifications.len() >= MAX_NOTIFICATIONS || self.bytes > MAX_BYTES)
                && let Some(oldest) = self.notifications.pop_front()
            {
                self.bytes -= oldest.bytes();
            }
            self.newest = notification.sequence;
            self.bytes += notification.bytes();
            self.notifications.push_back(notification);
        }
        self.skip_to(newest);
    }

    fn skip_to(&mut self, sequence: u64) {
        if sequence > self.newest {
            *self = Self { newest: sequence, ..Self::default() };
        }
    }

    /// The notification of the change that follows `sequence`, if there has been one.
    pub(crate) fn after(&self, sequence: u64) -> Result<Option<Notification>, CallError> {
        let (oldest, newest) = (self.newest - self.notifications.len() as u64, self.newest);
        if !(oldest..=newest).contains(&sequence) {
            let message = format_args!(
                "after: {sequence} is not within {oldest} to {newest}; read the world anew"
            );
            let error = CallError::new(code::OUT_OF_BACKLOG, message);
            return Err(error.with_data(json!({"oldest": oldest, "newest": newest})));
        }
        Ok(self.notifications.get((sequence - oldest) as usize).cloned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extend(feed: &mut Feed, sequences: std::ops::RangeInclusive<u64>) {
        let notification =
            |sequence: u64| Notification { sequence, message: "".into(), params: None };
        feed.extend(sequences.clone().map(notification).collect(), *sequences.end());
    }

    fn next(feed: &Feed, sequence: u64) -> Option<u64> {
        feed.after(sequence).unwrap().map(|notification| notification.sequence)
    }

    #[test]
    fn a_repeat_is_dropped_and_a_gap_is_never_hidden() {
        let mut feed = Feed::default();
        extend(&mut feed, 1..=3);
        extend(&mut feed, 2..=4);
        assert_eq!(next(&feed, 3), Some(4));
        assert_eq!(next(&feed, 4), None);
        extend(&mut feed, 7..=8);
        assert!(feed.after(4).unwrap_err().message.contains("within 6 to 8"));
        assert!(feed.after(9).is_err());
    }

    #[test]
    fn the_backlog_is_bounded() {
        let mut feed = Feed::default();
        extend(&mut feed, 1..=MAX_NOTIFICATIONS as u64 + 5);
        assert!(feed.after(4).is_err());
        assert_eq!(next(&feed, 5), Some(6));
    }
}
