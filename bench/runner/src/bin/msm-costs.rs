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

const SMALLEST_LOG: u32 = 8;
const DEFAULT_LOG: u32 = 20;
const LARGEST_LOG: u32 = 24;

/// The length of the special lists.
const SPECIAL_TERMS: usize = 4096;

/// Each list is timed until it has had this many terms in all, and at least once.
const TERMS_TO_TIME: usize = 1 << 17;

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

/// The least microseconds for each term of each list, on one thread. The lists take turns.
fn microseconds_per_term(lists: &[&[Term]]) -> Vec<f64> {
    let mut least = vec![f64::INFINITY; lists.len()];
    for round in 0..TERMS_TO_TIME >> SMALLEST_LOG {
        for (terms, least) in
            lists.iter().zip(&mut least).filter(|(terms, _)| round * terms.len() < TERMS_TO_TIME)
        {
            let start = Instant::now();
            black_box(multi_scalar_product(&mut Team::alone(), terms));
            *least = least.min(start.elapsed().as_secs_f64() * 1e6 / terms.len() as f64);
        }
    }
    least
}

/// The peak of the heap during an MSM, over the size of its terms.
fn memory_over_input(terms: &[Term], threads: usize) -> Result<f64> {
    let before = BYTES_IN_USE.load(Relaxed);
    PEAK_BYTES.store(before, Relaxed);
    black_box(multi_scalar_product(&mut Team::new(threads)?, terms));
    Ok((PEAK_BYTES.load(Relaxed) - before) as f64 / size_of_val(terms) as f64)
}

fn main() -> Result<()> {
    let argument = std::env::args().nth(1).map(|word| word.parse());
    let largest = argument.transpose().context("the argument must be a number")?.unwrap_or(DEFAULT_LOG);
    let allowed = SPECIAL_TERMS.ilog2()..=LARGEST_LOG;
    ensure!(allowed.contains(&largest), "the argument must be from {} to {}", allowed.start(), allowed.end());
    Backend::from_env()?;
    println!("On {}. Memory is the peak of the heap over the size of the input.", Backend::active());

    let terms = random_terms(1 << largest);
    let lists: Vec<_> = (SMALLEST_LOG..=largest).step_by(2).map(|log| &terms[..1 << log]).collect();
    println!("\n     terms  µs for each  memory  on two threads");
    for (list, time) in lists.iter().zip(microseconds_per_term(&lists)) {
        let (alone, on_two) = (memory_over_input(list, 1)?, memory_over_input(list, 2)?);
        println!("{:>10}  {time:>11.2}  {alone:>6.2}  {on_two:>14.2}", list.len());
    }

    let lists = SPECIALS.map(|(_, term)| Vec::from_iter((0..SPECIAL_TERMS).map(|i| term(&terms, i))));
    let times = microseconds_per_term(&lists.each_ref().map(Vec::as_slice));
    println!("\nThe time of {SPECIAL_TERMS} terms, over that of random ones:");
    for ((name, _), time) in SPECIALS.iter().zip(&times).skip(1) {
        println!("{name:>22}  {:.2}", time / times[0]);
    }
    Ok(())
}
