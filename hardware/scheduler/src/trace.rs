//! A whole program as one straight list of steps, cut into blocks.

use num_bigint::BigInt;
use std::collections::HashMap;

/// An element or a sum of products. The machine holds both alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The result of the step with this index.
    Step(usize),
    /// The entry of [`Trace::constants`] with this index.
    Constant(usize),
    /// What this register holds when a run starts.
    Register(u32),
}

impl Value {
    pub const ZERO: Self = Self::Constant(0);
}

/// What a step makes of its inputs x and y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// x + y.
    Sum,
    /// A multiple of x.
    Multiple(i32),
    /// x·y/R, which has a fraction.
    Product,
    /// A small integer that is congruent to x.
    Reduced,
    /// The integer in [0, p) that is congruent to an x in (−p, p).
    Canonical,
}

#[derive(Default)]
pub struct Trace {
    pub steps: Vec<(Kind, [Value; 2])>,
    /// The integers that are loaded with the program. The first is 0.
    pub constants: Vec<BigInt>,
    /// The index of the step after each block.
    pub block_ends: Vec<usize>,
    /// The same for each run.
    pub run_ends: Vec<usize>,
    /// The steps whose results outlive their run, with the register of each.
    pub kept: HashMap<usize, u32>,
}

impl Trace {
    pub fn push(&mut self, kind: Kind, inputs: [Value; 2]) -> Value {
        self.steps.push((kind, inputs));
        Value::Step(self.steps.len() - 1)
    }

    pub fn end_block(&mut self) {
        if self.steps.len() > self.block_ends.last().copied().unwrap_or(0) {
            self.block_ends.push(self.steps.len());
        }
    }
}
