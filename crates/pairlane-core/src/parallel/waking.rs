//! Whether a short call should wake a worker.
//!
//! The system call takes from one to tens of microseconds of the caller's time, and the worker comes in time only for the
//! final exponentiation.

use std::time::{Duration, Instant};

/// A call that starts this soon after the last is part of a series, through which a worker would stay awake.
const SERIES: Duration = Duration::from_micros(150);

/// A wake-up pays if it takes less than this part of a final exponentiation.
const SAVING: f64 = 0.1;

/// The weight of a new sample.
const SAMPLE: f64 = 0.5;

/// What is left of the cost after a call that woke nobody, so that it is measured again.
const FADING: f64 = 0.99;

#[derive(Default)]
pub(super) struct Waking {
    /// A moving average, in microseconds.
    cost: f64,
    last_end: Option<Instant>,
}

impl Waking {
    /// Runs `wake` if that pays, for a final exponentiation of so many microseconds.
    pub(super) fn if_worthwhile(&mut self, exponentiation: f64, wake: impl FnOnce()) {
        let start = Instant::now();
        if self.cost < SAVING * exponentiation || self.last_end.is_some_and(|end| start - end < SERIES) {
            wake();
            // A longer one was interrupted.
            let sample = (start.elapsed().as_secs_f64() * 1e6).min(exponentiation);
            self.cost += SAMPLE * (sample - self.cost);
        } else {
            self.cost *= FADING;
        }
    }

    pub(super) fn end_call(&mut self) {
        self.last_end = Some(Instant::now());
    }
}

#[test]
fn a_dear_wake_up_is_for_a_series_or_a_retry() {
    let wakes = |waking: &mut Waking| {
        let mut has_woken = false;
        waking.if_worthwhile(100.0, || has_woken = true);
        has_woken
    };
    assert!(wakes(&mut Waking::default()));
    assert!(wakes(&mut Waking { cost: 30.0, last_end: Some(Instant::now() + Duration::from_secs(3600)) }));
    let mut dear = Waking { cost: 30.0, last_end: None };
    assert_eq!((0..200).position(|_| wakes(&mut dear)), Some(110));
}
