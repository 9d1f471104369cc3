//! Coarse tasks, which each thread takes from a common queue when it is free.

use crate::Worker;
use crate::sync::{Role, spin};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// The messages each way in one job of the first worker, which is the only one that streams.
pub const STREAM_SLOTS: usize = 256;

/// The threads that help the caller.
pub enum Pool {
    /// Its own.
    Workers(Vec<Worker>),
    /// Those of whichever pool of rayon's is current. They take only whole tasks.
    #[cfg(feature = "rayon")]
    Rayon,
}

struct Queue<I, O, F> {
    inputs: Vec<I>,
    outputs: Vec<OnceLock<O>>,
    next: AtomicUsize,
    task: F,
}

impl<I, O, F: Fn(&I) -> O> Queue<I, O, F> {
    /// Runs a task that no thread has begun, if there is one.
    fn run_next(&self) -> bool {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        self.inputs.get(index).map(|input| self.outputs[index].set((self.task)(input))).is_some()
    }
}

/// Under a limit on memory, a small allocation could fail before a stack does, and that would abort the process.
fn has_address_space() -> bool {
    const ROOM: usize = 64 << 20;
    let mut untouched = Vec::<u8>::new();
    std::hint::black_box(&mut untouched).try_reserve_exact(ROOM).is_ok()
}

impl Pool {
    /// Starts that many workers. If the system refuses one, half are let go, or the process would be left at its limit.
    pub fn spawn(workers: usize) -> Self {
        let spawn =
            |i: usize| Worker::spawn(format!("pairlane-{}", i + 1), if i == 0 { STREAM_SLOTS } else { 1 });
        let mut started: Vec<_> =
            (0..workers).take_while(|_| has_address_space()).map_while(|i| spawn(i).ok()).collect();
        if started.len() < workers {
            started.truncate(started.len() / 2);
        }
        Self::Workers(started)
    }

    /// The number of threads, with the caller. For rayon, this may start its global pool.
    pub fn threads(&self) -> usize {
        match self {
            Self::Workers(workers) => 1 + workers.len(),
            #[cfg(feature = "rayon")]
            Self::Rayon => rayon::current_num_threads(),
        }
    }

    /// Those that take jobs. Only the first may send more than one message in a job.
    pub fn workers(&mut self) -> &mut [Worker] {
        match self {
            Self::Workers(workers) => workers,
            #[cfg(feature = "rayon")]
            Self::Rayon => &mut [],
        }
    }

    /// The result of a pure task for each input. Tasks should take about equally long, and far longer than a wake-up.
    pub fn map<I, O, F>(&mut self, inputs: Vec<I>, task: F) -> Vec<O>
    where
        I: Send + Sync + 'static,
        O: Clone + Send + Sync + 'static,
        F: Fn(&I) -> O + Send + Sync + 'static,
    {
        #[cfg(feature = "rayon")]
        if let Self::Rayon = self {
            use rayon::prelude::*;
            return inputs.par_iter().map(task).collect();
        }
        // This also keeps the clock out of WebAssembly, which has none.
        if self.workers().is_empty() {
            return inputs.iter().map(task).collect();
        }
        let (count, start) = (inputs.len(), Instant::now());
        let outputs = inputs.iter().map(|_| OnceLock::new()).collect();
        // The caller keeps the first task, and learns from it how long one takes.
        let queue = Arc::new(Queue { inputs, outputs, next: AtomicUsize::new(1), task });
        let mut absent: Vec<_> = self.workers().iter_mut().take(count.saturating_sub(1)).collect();
        let mut invite = || {
            absent.retain_mut(|worker| {
                let queue = Arc::clone(&queue);
                worker.start::<u8>(Duration::ZERO, move |_| while queue.run_next() {}).is_none()
            });
        };
        invite();
        let first = queue.inputs.first().map(&queue.task);
        let patience = start.elapsed();
        loop {
            invite();
            if !queue.run_next() {
                break;
            }
        }
        // Every task has begun, so all should end within the time of one.
        let deadline = Instant::now() + patience;
        let rest = queue.inputs.iter().zip(&queue.outputs).skip(1).map(|(input, output)| {
            let patience = deadline.saturating_duration_since(Instant::now());
            spin(Role::Caller, patience, || output.get().cloned()).unwrap_or_else(|| (queue.task)(input))
        });
        first.into_iter().chain(rest).collect()
    }
}
