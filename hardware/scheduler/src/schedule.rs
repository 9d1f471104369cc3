//! Gives each operation its cycle.
//!
//! In a cycle, one operation starts and one writes its result, and the multiplier works on one row. A list scheduler
//! runs forwards and backwards in turn, each time taking first what ended last in the pass before.

use crate::lower::Operation;
use std::collections::HashSet;

const ROUNDS: u32 = 60;

/// The priorities of a pass are blurred by up to so many cycles, which gets the search out of a rut.
const BLUR: u32 = 6;

struct Task {
    rows: u32,
    latency: u32,
    /// The tasks that wait for this one.
    followers: Vec<usize>,
}

/// The cycle in which each operation starts.
pub fn schedule(operations: &[Operation]) -> Vec<u32> {
    let tasks = |followers: &dyn Fn(usize) -> Vec<usize>| -> Vec<Task> {
        let actions = operations.iter().map(|operation| operation.action).enumerate();
        actions
            .map(|(i, action)| Task {
                rows: action.rows(),
                latency: action.latency(),
                followers: followers(i),
            })
            .collect()
    };
    let readers =
        |i| (i..operations.len()).filter(|&j| operations[j].inputs().any(|input| input == i)).collect();
    let (forwards, backwards) = (tasks(&readers), tasks(&|i| operations[i].inputs().collect()));

    let mut noise = 1u32;
    let mut blurred = |ends: &[u32]| -> Vec<u32> {
        let blur = |end| {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            end + (noise >> 16) % BLUR
        };
        ends.iter().map(blur).collect()
    };
    let mut ends: Vec<u32> = (0..operations.len() as u32).collect();
    let passes = (0..ROUNDS).map(|_| {
        let mirrored = pass(&backwards, &blurred(&ends));
        ends = pass(&forwards, &blurred(&mirrored));
        ends.clone()
    });
    let best = passes.min_by_key(|ends| ends.iter().copied().max()).expect("there is a round");
    best.iter().zip(&forwards).map(|(end, task)| end - task.latency).collect()
}

/// When each task ends. The multiplier is the scarcest, so a product starts whenever it can.
fn pass(tasks: &[Task], priorities: &[u32]) -> Vec<u32> {
    let mut awaited = vec![0; tasks.len()];
    tasks.iter().flat_map(|task| &task.followers).for_each(|&i| awaited[i] += 1);
    let mut ready: Vec<usize> = (0..tasks.len()).filter(|&i| awaited[i] == 0).collect();
    let (mut earliest, mut ends) = (vec![0; tasks.len()], vec![0; tasks.len()]);
    let (mut writes, mut multiplier_free, mut cycle) = (HashSet::new(), 0, 0);
    while !ready.is_empty() {
        let can_start = |&i: &usize| {
            earliest[i] <= cycle
                && (tasks[i].rows == 0 || multiplier_free <= cycle)
                && !writes.contains(&(cycle + tasks[i].latency))
        };
        let choice =
            ready.iter().copied().filter(can_start).max_by_key(|&i| (tasks[i].rows > 0, priorities[i]));
        if let Some(i) = choice {
            ready.retain(|&other| other != i);
            ends[i] = cycle + tasks[i].latency;
            writes.insert(ends[i]);
            multiplier_free = multiplier_free.max(cycle + tasks[i].rows);
            for &follower in &tasks[i].followers {
                earliest[follower] = earliest[follower].max(ends[i]);
                awaited[follower] -= 1;
                if awaited[follower] == 0 {
                    ready.push(follower);
                }
            }
        }
        cycle += 1;
    }
    ends
}
