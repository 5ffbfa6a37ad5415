//! The last hour of this node's render pool, for people who run no Prometheus.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use crms_pool::{Load, Stage};

use crate::{Permit, Service, may};

/// The length of one [`Interval`].
pub const STATUS_INTERVAL: Duration = Duration::from_secs(10);
const KEPT_INTERVALS: u64 = 360;

/// What the pool did in [`STATUS_INTERVAL`]. A time counts in the interval in which it ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interval {
    /// The jobs that ended.
    pub jobs: u64,
    /// The time that jobs spent in the queue, all together.
    pub waited: Duration,
    /// The time that jobs spent on a thread, all together.
    pub worked: Duration,
    /// The longest that one job spent on a thread.
    pub slowest: Duration,
}

/// How this node is doing.
#[derive(Debug)]
pub struct Status {
    /// When it started.
    pub started_at: SystemTime,
    /// The pool at this moment.
    pub load: Load,
    /// The oldest first. The last is still running.
    pub intervals: Vec<Interval>,
}

pub(crate) struct Intervals {
    started: (Instant, SystemTime),
    /// Those in which anything happened, by their number since the start.
    busy: Mutex<VecDeque<(u64, Interval)>>,
}

impl Intervals {
    pub fn new() -> Self {
        Self { started: (Instant::now(), SystemTime::now()), busy: Mutex::default() }
    }

    pub fn note(&self, stage: Stage, time: Duration) {
        self.note_in(self.current(), stage, time);
    }

    fn current(&self) -> u64 {
        self.started.0.elapsed().as_secs() / STATUS_INTERVAL.as_secs()
    }

    fn note_in(&self, number: u64, stage: Stage, time: Duration) {
        let mut intervals = self.busy.lock().unwrap_or_else(PoisonError::into_inner);
        if intervals.back().is_none_or(|&(last, _)| last < number) {
            intervals.retain(|&(kept, _)| kept + KEPT_INTERVALS > number);
            intervals.push_back((number, Interval::default()));
        }
        let Some((_, interval)) = intervals.back_mut() else { return };
        match stage {
            Stage::Queue => interval.waited += time,
            Stage::Worker => {
                interval.jobs += 1;
                interval.worked += time;
                interval.slowest = interval.slowest.max(time);
            }
        }
    }

    fn until(&self, last: u64) -> Vec<Interval> {
        let mut hour = vec![Interval::default(); KEPT_INTERVALS as usize];
        for &(number, interval) in &*self.busy.lock().unwrap_or_else(PoisonError::into_inner) {
            let index = (number + KEPT_INTERVALS - 1).checked_sub(last);
            if let Some(place) = index.and_then(|index| hour.get_mut(index as usize)) {
                *place = interval;
            }
        }
        hour
    }
}

impl Service {
    /// The load now, and over the last hour.
    pub fn status(&self, _: &Permit<may::ReadMetrics>) -> Status {
        let intervals = &self.monitor.metrics.intervals;
        Status {
            started_at: intervals.started.1,
            load: self.pool.load(),
            intervals: intervals.until(intervals.current()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_moves_back_as_time_passes_and_is_gone_after_an_hour() {
        let (intervals, second) = (Intervals::new(), Duration::from_secs(1));
        intervals.note_in(2, Stage::Queue, second);
        intervals.note_in(2, Stage::Worker, second * 3);
        intervals.note_in(2, Stage::Worker, second);
        let busy = Interval { jobs: 2, waited: second, worked: second * 4, slowest: second * 3 };
        let place = |last| intervals.until(last).iter().position(|interval| *interval == busy);
        assert_eq!([2, 5, 361, 362].map(place), [Some(359), Some(356), Some(0), None]);
    }
}
