//! Real threads that panic, stall or idle.

#![cfg(not(loom))]

use pairlane_threads::{Pool, Worker};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::Duration;

const PATIENT: Duration = Duration::MAX;

fn worker() -> Worker {
    Worker::spawn("worker".into(), 2).unwrap()
}

#[test]
fn a_panic_ends_the_wait_and_the_worker_carries_on() {
    let mut worker = worker();
    assert_eq!(worker.start::<u8>(PATIENT, |_| panic!("on purpose")).unwrap().receive(), None);
    assert!(worker.await_free(PATIENT));
    assert_eq!(worker.start(PATIENT, |link| link.send(&[&[7u8]])).unwrap().receive(), Some(&[7][..]));
}

#[test]
fn a_stalled_worker_is_left_behind_and_not_asked_again() {
    let (mut worker, gate) = (worker(), Arc::new(Barrier::new(2)));
    let shared = Arc::clone(&gate);
    let stalled = worker.start(Duration::from_millis(1), move |link| {
        shared.wait();
        link.send(&[&[1u8]]);
    });
    assert_eq!(stalled.unwrap().receive(), None);
    assert!(worker.start::<u8>(PATIENT, |_| {}).is_none());
    gate.wait();
    assert!(worker.await_free(PATIENT));
    assert_eq!(worker.start(PATIENT, |link| link.send(&[&[2u8]])).unwrap().receive(), Some(&[2][..]));
}

#[test]
fn an_idle_worker_falls_asleep_and_still_answers() {
    let mut worker = worker();
    for round in 0..3u8 {
        assert_eq!(
            worker.start(PATIENT, move |link| link.send(&[&[round]])).unwrap().receive(),
            Some(&[round][..])
        );
        while !(worker.is_free() && worker.is_asleep()) {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

#[test]
fn a_message_that_does_not_fit_is_refused() {
    let mut worker = worker();
    assert_eq!(worker.start(PATIENT, |link| link.send(&[&[0u8; 3073]])).unwrap().receive(), None);
}

#[test]
fn a_map_keeps_the_order_at_every_size() {
    for workers in [0, 1, 5] {
        let mut pool = Pool::spawn(workers);
        for count in [0, 1, 2, 3, 100] {
            let expected: Vec<_> = (0..count).map(|i| i * i).collect();
            assert_eq!(pool.map((0..count).collect(), |i: &u32| i * i), expected);
        }
    }
}

/// Maps on a pool whose worker takes a task, and then does `fault` in place of finishing it.
fn map_with_fault(pool: &mut Pool, fault: impl Fn() + Send + Sync + 'static) {
    let (caller, taken) = (thread::current().id(), Barrier::new(2));
    let task = move |&i: &u32| {
        let is_caller = thread::current().id() == caller;
        if i == u32::from(!is_caller) {
            taken.wait();
        }
        if !is_caller {
            fault();
        }
        i + 10
    };
    assert_eq!(pool.map(vec![0, 1, 2], task), [10, 11, 12]);
}

#[test]
fn a_map_redoes_the_task_of_a_worker_that_panics() {
    map_with_fault(&mut Pool::spawn(1), || panic!("on purpose"));
}

#[test]
fn a_map_redoes_the_task_of_a_worker_that_stalls() {
    let (mut pool, gate) = (Pool::spawn(1), Arc::new(Barrier::new(2)));
    let shared = Arc::clone(&gate);
    map_with_fault(&mut pool, move || _ = shared.wait());
    gate.wait();
}
