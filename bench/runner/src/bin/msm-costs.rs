//! How the time and the memory of an MSM in G1 of BLS12-381 grow, and what special terms cost.
//!
//! This is a program of its own, since counting allocations would slow the other benchmarks.

use anyhow::{Context, Result, ensure};
use pairlane::bls12_381::{G1Affine, Scalar};
use pairlane::{Backend, FixedBase, Team, multi_scalar_product};
use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

type Term = (G1Affine, Scalar);

/// Makes term i of a special list from the random ones.
type Special = fn(&[Term], usize) -> Term;

const MEBIBYTE: f64 = (1 << 20) as f64;

const SMALLEST_LOG: u32 = 8;
const DEFAULT_LOG: u32 = 20;
const LARGEST_LOG: u32 = 24;

/// The length of the special lists.
const SPECIAL_TERMS: usize = 4096;

/// The fewest terms that are timed for each list, over all its runs.
const TERMS_TO_TIME: usize = 1 << 18;

const SPECIALS: [(&str, Special); 8] = [
    ("random terms", |terms, i| terms[i]),
    ("equal points", |terms, i| (terms[0].0, terms[i].1)),
    ("equal scalars", |terms, i| (terms[i].0, terms[0].1)),
    ("equal terms", |terms, _| terms[0]),
    ("pairs of equal terms", |terms, i| terms[i / 2]),
    ("pairs that cancel", |terms, i| {
        (if i % 2 == 0 { terms[i / 2].0 } else { -terms[i / 2].0 }, terms[i / 2].1)
    }),
    ("half infinity", |terms, i| (if i % 2 == 0 { G1Affine::identity() } else { terms[i].0 }, terms[i].1)),
    ("half zeros", |terms, i| (terms[i].0, if i % 2 == 0 { Scalar::ZERO } else { terms[i].1 })),
];

static BYTES_IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: both functions pass their arguments to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK_BYTES.fetch_max(BYTES_IN_USE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: the caller's contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's contract is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn random_terms(count: usize) -> Vec<Term> {
    let mut stream = std::iter::successors(Some(Scalar::from(u64::MAX)), |&k| Some(k * k + k)).skip(3);
    let logarithms: Vec<_> = stream.by_ref().take(count).collect();
    let table = FixedBase::new(&G1Affine::generator(), 16 << 20);
    table.multiply_each_vartime(&mut Team::default(), &logarithms).into_iter().zip(stream).collect()
}

/// The mean microseconds for each term of each list, on one thread.
///
/// All lists get the same number of terms, in runs that are spread evenly, so a slow spell touches all alike.
fn microseconds_per_term(lists: &[&[Term]]) -> Vec<f64> {
    let total = lists.iter().map(|terms| 2 * terms.len()).fold(TERMS_TO_TIME, usize::max);
    let mut means = vec![0.0; lists.len()];
    for position in (0..total).step_by(1 << SMALLEST_LOG) {
        for (terms, mean) in lists.iter().zip(&mut means).filter(|(terms, _)| position % terms.len() == 0) {
            let start = Instant::now();
            black_box(multi_scalar_product(&mut Team::alone(), terms));
            *mean += start.elapsed().as_secs_f64() * 1e6 / total as f64;
        }
    }
    means
}

/// The peak of the heap during an MSM, in MiB.
fn peak_mebibytes(terms: &[Term], threads: usize) -> Result<f64> {
    // A team tests its address space when it starts a worker, and that must not count.
    let mut team = Team::new(threads)?;
    team.warm_up::<pairlane::Bls12_381>();
    let before = BYTES_IN_USE.load(Relaxed);
    PEAK_BYTES.store(before, Relaxed);
    black_box(multi_scalar_product(&mut team, terms));
    Ok((PEAK_BYTES.load(Relaxed) - before) as f64 / MEBIBYTE)
}

fn main() -> Result<()> {
    let argument = std::env::args().nth(1).map(|word| word.parse());
    let largest = argument.transpose().context("the argument must be a number")?.unwrap_or(DEFAULT_LOG);
    let allowed = SPECIAL_TERMS.ilog2()..=LARGEST_LOG;
    ensure!(allowed.contains(&largest), "the argument must be from {} to {}", allowed.start(), allowed.end());
    Backend::from_env()?;
    println!(
        "On {}. Sizes are in MiB, and those of the heap are its peak beyond the input.",
        Backend::active()
    );

    let terms = random_terms(1 << largest);
    let lists: Vec<_> = (SMALLEST_LOG..=largest).step_by(2).map(|log| &terms[..1 << log]).collect();
    println!("\n     terms  µs for each    input     heap  on two threads");
    for (list, time) in lists.iter().zip(microseconds_per_term(&lists)) {
        let (alone, on_two) = (peak_mebibytes(list, 1)?, peak_mebibytes(list, 2)?);
        let input = size_of_val(*list) as f64 / MEBIBYTE;
        println!("{:>10}  {time:>11.2}  {input:>7.2}  {alone:>7.2}  {on_two:>14.2}", list.len());
    }

    let lists = SPECIALS.map(|(_, term)| Vec::from_iter((0..SPECIAL_TERMS).map(|i| term(&terms, i))));
    let times = microseconds_per_term(&lists.each_ref().map(Vec::as_slice));
    println!("\nThe time of {SPECIAL_TERMS} terms, over that of random ones:");
    for ((name, _), time) in SPECIALS.iter().zip(&times).skip(1) {
        println!("{name:>22}  {:.2}", time / times[0]);
    }
    Ok(())
}
