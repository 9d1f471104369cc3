//! Turns a body into the machine's operations.
//!
//! Each value carries a bound on its size. Arguments are taken to be within p, and results are brought back within
//! it, so checking each body once covers every call and every input.

use crate::field::{Field, power_of_two};
use crate::isa::{self, Action, DIGIT_BITS, MAX_SHIFT, Opcode};
use crate::share::{Body, Input};
use crate::trace::Kind;
use anyhow::{Result, ensure};
use num_bigint::{BigInt, Sign};

/// With this many bits between p and the multiplier's width, elements may outgrow p within a body.
const AMPLE_BITS: u64 = 16;

/// The bits by which they may then grow.
const GROWTH_BITS: u32 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The result of the operation with this index.
    Operation(usize),
    Argument(usize),
    Constant(BigInt),
}

const ZERO: Source = Source::Constant(BigInt::ZERO);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    pub action: Action,
    pub sources: [Source; 2],
}

impl Operation {
    /// The operations whose results it reads.
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        self.sources.iter().filter_map(|source| match source {
            Source::Operation(i) => Some(*i),
            _ => None,
        })
    }
}

pub struct Lowered {
    /// Each comes after those that it reads.
    pub operations: Vec<Operation>,
    /// For each of the body's results, an operation of its own.
    pub results: Vec<usize>,
}

/// A multiple that has not been computed. Most factors end as the sign or the shift of a later addition.
#[derive(Clone)]
struct Term(i64, Source);

struct Lowering<'a> {
    field: &'a Field,
    operations: Vec<Operation>,
    bounds: Vec<BigInt>,
}

pub fn lower(body: &Body, constants: &[BigInt], field: &Field) -> Result<Lowered> {
    let mut is_needed: Vec<_> = (0..body.steps.len()).map(|i| body.results.contains(&i)).collect();
    for (i, (_, inputs)) in body.steps.iter().enumerate().rev() {
        for input in inputs {
            if let Input::Step(j) = *input {
                is_needed[j] |= is_needed[i];
            }
        }
    }

    let is_ample = u64::from(field.width.min(field.radix_bits())) >= field.p.bits() + AMPLE_BITS;
    let loose_limit = &field.p << if is_ample { GROWTH_BITS } else { 0 };
    let mut code = Lowering { field, operations: Vec::new(), bounds: Vec::new() };
    let (mut terms, mut results) = (Vec::<Term>::new(), Vec::new());
    for (i, (kind, inputs)) in body.steps.iter().enumerate() {
        let [x, y] = inputs.map(|input| match input {
            Input::Step(j) => terms[j].clone(),
            Input::Argument(j) => Term(1, Source::Argument(j)),
            Input::Constant(j) => Term(1, Source::Constant(constants[j].clone())),
        });
        let is_result = body.results.contains(&i);
        let term = match *kind {
            _ if !is_needed[i] => Term(1, ZERO),
            Kind::Sum => code.sum(x, y),
            Kind::Multiple(factor) => Term(x.0 * i64::from(factor), x.1),
            Kind::Product => code.product(x, y)?,
            Kind::Reduced => {
                let integer = code.reduced(x);
                Term(1, code.shrunk(integer, if is_result { &field.p } else { &loose_limit }))
            }
            Kind::Canonical => code.canonical(x),
        };
        if is_result {
            results.push(code.result(term.clone(), &results)?);
        }
        terms.push(term);
    }
    let limit = power_of_two(isa::digits(field.width) * DIGIT_BITS - 1);
    ensure!(code.bounds.iter().all(|bound| *bound < limit), "a sum might overflow its register");
    Ok(Lowered { operations: code.operations, results })
}

impl Lowering<'_> {
    fn bound(&self, source: &Source) -> BigInt {
        match source {
            Source::Operation(i) => self.bounds[*i].clone(),
            Source::Argument(_) => self.field.p.clone(),
            Source::Constant(value) => BigInt::from_biguint(Sign::Plus, value.magnitude().clone()),
        }
    }

    fn push(&mut self, operation: Operation) -> usize {
        let ([a, b], action) = (operation.sources.each_ref().map(|x| self.bound(x)), operation.action);
        let step = &b << action.amount;
        self.bounds.push(match action.opcode {
            Opcode::Add | Opcode::Sub => a + step,
            Opcode::Shrink => (a - &step).max(step),
            Opcode::Lift => a.max(step),
            Opcode::Mul => ((a * b) >> (action.rows() * DIGIT_BITS)) + 1,
            // The digits are signed, so they stand for at most 1/2.
            Opcode::MulFraction => (a >> 1) + 1,
        });
        self.operations.push(operation);
        self.operations.len() - 1
    }

    /// An operation, which is not repeated if the body already has it.
    fn emit(&mut self, action: Action, sources: [Source; 2]) -> Source {
        let operation = Operation { action, sources };
        let known = self.operations.iter().position(|known| *known == operation);
        Source::Operation(known.unwrap_or_else(|| self.push(operation)))
    }

    /// a ± `factor`·b.
    fn plus_multiple(&mut self, a: Source, factor: i64, b: Source) -> Source {
        let shift = factor.trailing_zeros().min(MAX_SHIFT);
        let b = self.computed(Term(factor.abs() >> shift, b));
        self.emit(linear(if factor < 0 { Opcode::Sub } else { Opcode::Add }, shift), [a, b])
    }

    fn computed(&mut self, Term(factor, x): Term) -> Source {
        match factor {
            _ if x == ZERO => x,
            1 => x,
            _ if factor > 0 && factor % 2 == 1 => self.plus_multiple(x.clone(), factor - 1, x),
            _ => self.plus_multiple(ZERO, factor, x),
        }
    }

    fn sum(&mut self, x: Term, y: Term) -> Term {
        match (x, y) {
            (Term(_, zero), other) | (other, Term(_, zero)) if zero == ZERO => other,
            (Term(m, x), Term(n, y)) if x == y => Term(m + n, if m + n == 0 { ZERO } else { x }),
            (x, y) => {
                // Only b can be shifted, so a is the one with fewer factors of 2.
                let order = |term: &Term| (term.0.trailing_zeros(), term.0 < 0);
                let (Term(m, a), Term(n, b)) = if order(&x) <= order(&y) { (x, y) } else { (y, x) };
                let common = m.signum() * gcd(m.abs(), n.abs());
                let a = self.computed(Term(m / common, a));
                Term(common, self.plus_multiple(a, n / common, b))
            }
        }
    }

    fn product(&mut self, Term(m, x): Term, Term(n, y): Term) -> Result<Term> {
        if x == ZERO || y == ZERO {
            return Ok(Term(1, ZERO));
        }
        let (a, b) = if self.bound(&x) <= self.bound(&y) { (x, y) } else { (y, x) };
        let a = self.shrunk(a, &(power_of_two(self.field.width) - 1));
        ensure!(self.bound(&b) < power_of_two(self.field.radix_bits() - 1), "a factor might outgrow R/2");
        let action = Action { opcode: Opcode::Mul, amount: self.field.rows - 1, first: 0 };
        Ok(Term(m * n, self.emit(action, [a, b])))
    }

    /// `constant` times the lowest `rows` of the digits that a product leaves in the fraction of x.
    fn times_fraction(&mut self, constant: BigInt, x: &Source, rows: u32) -> Source {
        let first = isa::digits(self.field.width) - self.field.rows;
        let action = Action { opcode: Opcode::MulFraction, amount: rows - 1, first };
        self.emit(action, [Source::Constant(constant), x.clone()])
    }

    /// Montgomery's reduction: q = x/p mod 1 makes x − q·p an integer.
    fn reduced(&mut self, Term(factor, x): Term) -> Source {
        if x == ZERO {
            return x;
        }
        let (x, rows, inverse) =
            (self.computed(Term(factor.abs(), x)), self.field.rows, self.field.inverse());
        let quotient = if inverse.bits() <= self.field.width.into() {
            self.times_fraction(inverse, &x, rows)
        } else {
            // 1/p is wider than the multiplier, but its top digit meets only the lowest digit of x.
            let top = power_of_two((rows - 1) * DIGIT_BITS);
            let low = self.times_fraction(&inverse % &top, &x, rows);
            let high = self.times_fraction(inverse / top, &x, 1);
            self.plus_multiple(low, 1, high)
        };
        let multiple = self.times_fraction(self.field.p.clone(), &quotient, rows);
        if factor < 0 { self.plus_multiple(multiple, -1, x) } else { self.plus_multiple(x, -1, multiple) }
    }

    /// A congruent value within a `limit` of at least p. Each step about halves the bound.
    fn shrunk(&mut self, mut x: Source, limit: &BigInt) -> Source {
        while self.bound(&x) > *limit {
            let multiples = ((self.bound(&x) / &self.field.p) >> 1u32).max(1.into());
            x = self.emit(linear(Opcode::Shrink, 0), [x, Source::Constant(multiples * &self.field.p)]);
        }
        x
    }

    fn canonical(&mut self, x: Term) -> Term {
        let x = self.computed(x);
        Term(1, self.emit(linear(Opcode::Lift, 0), [x, Source::Constant(self.field.p.clone())]))
    }

    /// An operation that gives x, and is none of `taken`.
    fn result(&mut self, x: Term, taken: &[usize]) -> Result<usize> {
        let x = self.computed(x);
        ensure!(self.bound(&x) <= self.field.p, "a result might outgrow p");
        Ok(match x {
            Source::Operation(i) if !taken.contains(&i) => i,
            _ => self.push(Operation { action: linear(Opcode::Add, 0), sources: [x, ZERO] }),
        })
    }
}

fn linear(opcode: Opcode, shift: u32) -> Action {
    Action { opcode, amount: shift, first: 0 }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests;
