//! Finds the blocks of a trace that differ only in their inputs, and makes each a call of the same body.

use crate::trace::{Kind, Trace, Value};
use std::collections::HashMap;
use std::ops::Range;

/// So many equal blocks in a row become one, in which each hides the latency of the next.
const UNROLLING: usize = 4;

/// The most products of a block that is unrolled. A larger one has enough to do by itself.
const SMALL_BLOCK: usize = 20;

/// An input of a body's step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Step(usize),
    Argument(usize),
    /// An index into [`Trace::constants`].
    Constant(usize),
}

pub struct Body {
    pub steps: Vec<(Kind, [Input; 2])>,
    pub arguments: usize,
    /// The steps that some caller needs.
    pub results: Vec<usize>,
}

pub struct Call {
    pub body: usize,
    /// Its part of the trace.
    pub steps: Range<usize>,
    pub arguments: Vec<Value>,
}

/// A block's steps, with `None` for each input from outside.
type Shape = Vec<(Kind, [Option<usize>; 2])>;

/// The shape of a block, and the values that are left out of it.
fn shape(trace: &Trace, block: &Range<usize>) -> (Shape, Vec<Value>) {
    let mut outside = Vec::new();
    let mut local = |value| match value {
        Value::Step(i) if block.contains(&i) => Some(i - block.start),
        _ => {
            outside.push(value);
            None
        }
    };
    let steps = trace.steps[block.clone()].iter().map(|&(kind, inputs)| (kind, inputs.map(&mut local)));
    (steps.collect(), outside)
}

fn unrolled_blocks(trace: &Trace) -> Vec<Range<usize>> {
    let starts = [0].iter().chain(&trace.block_ends);
    let blocks =
        starts.zip(&trace.block_ends).map(|(&start, &end)| (start..end, shape(trace, &(start..end)).0));
    let blocks: Vec<_> = blocks.collect();
    let is_small = |shape: &Shape| shape.iter().filter(|step| step.0 == Kind::Product).count() <= SMALL_BLOCK;
    let rows = blocks.chunk_by(|x, y| x.1 == y.1 && is_small(&x.1) && !trace.run_ends.contains(&x.0.end));
    let mut unrolled = Vec::new();
    for row in rows {
        let (groups, rest) = row.as_chunks::<UNROLLING>();
        unrolled.extend(groups.iter().map(|[first, .., last]| first.0.start..last.0.end));
        unrolled.extend(rest.iter().map(|block| block.0.clone()));
    }
    unrolled
}

/// The bodies, and the calls that make up the trace.
pub fn share(trace: &Trace) -> (Vec<Body>, Vec<Call>) {
    let mut is_needed: Vec<_> = (0..trace.steps.len()).map(|i| trace.kept.contains_key(&i)).collect();
    let (mut shapes, mut calls) = (Vec::<Shape>::new(), Vec::new());
    for steps in unrolled_blocks(trace) {
        let (shape, arguments) = shape(trace, &steps);
        for &value in &arguments {
            if let Value::Step(i) = value {
                is_needed[i] = true;
            }
        }
        let body = shapes.iter().position(|known| *known == shape).unwrap_or_else(|| {
            shapes.push(shape);
            shapes.len() - 1
        });
        calls.push(Call { body, steps, arguments });
    }
    let bodies = shapes.iter().enumerate().map(|(index, shape)| {
        body(shape, &mut calls.iter_mut().filter(|call| call.body == index).collect::<Vec<_>>(), &is_needed)
    });
    (bodies.collect(), calls)
}

/// Inputs that are equal in every call become one argument, or a constant if they never change. The calls
/// come with a value for each input, and leave with one for each argument.
fn body(shape: &Shape, calls: &mut [&mut Call], is_needed: &[bool]) -> Body {
    let outside: Vec<_> = calls.iter_mut().map(|call| std::mem::take(&mut call.arguments)).collect();
    let (mut arguments, mut position) = (HashMap::new(), 0..);
    let mut next_input = || {
        let position = position.next().expect("the range is endless");
        let values: Vec<Value> = outside.iter().map(|values| values[position]).collect();
        match values[0] {
            first @ Value::Constant(i) if values.iter().all(|&value| value == first) => Input::Constant(i),
            _ => {
                let count = arguments.len();
                Input::Argument(*arguments.entry(values).or_insert_with_key(|values| {
                    calls.iter_mut().zip(values).for_each(|(call, &value)| call.arguments.push(value));
                    count
                }))
            }
        }
    };
    let steps = shape
        .iter()
        .map(|&(kind, inputs)| (kind, inputs.map(|i| i.map_or_else(&mut next_input, Input::Step))));
    let steps = steps.collect();
    let results = (0..shape.len()).filter(|i| calls.iter().any(|call| is_needed[call.steps.start + i]));
    Body { steps, arguments: arguments.len(), results: results.collect() }
}

#[test]
fn a_body_is_as_general_as_its_calls_need() {
    let (mut trace, x, constant) = (Trace::default(), Value::Register(0), Value::Constant(5));
    let mut block = |inputs| {
        let sum = trace.push(Kind::Sum, inputs);
        let product = trace.push(Kind::Product, [sum, constant]);
        trace.end_block();
        product
    };
    let first = block([x, x]);
    block([first, Value::ZERO]);

    let (bodies, calls) = share(&trace);
    let [Body { steps, arguments: 2, results }] = &bodies[..] else { panic!("one body has two arguments") };
    assert_eq!(steps[1], (Kind::Product, [Input::Step(0), Input::Constant(5)]));
    assert_eq!(results, &[1]);
    assert_eq!([&calls[0].arguments, &calls[1].arguments], [&[x, x], &[first, Value::ZERO]]);
}
