//! Gives each value its register, and lays out the memories.
//!
//! From 0 up, the registers hold the operands, the constants, and the values that pass between calls. A body's own
//! values go from the top down.

use crate::field::{Field, power_of_two};
use crate::isa::{self, FIRST_ARGUMENT, Instruction};
use crate::lower::{Lowered, Source, lower};
use crate::pairing::FIRST_FREE;
use crate::schedule::schedule;
use crate::share::{Body, Call, share};
use crate::trace::{Trace, Value};
use anyhow::{Result, ensure};
use num_bigint::BigInt;
use pairlane_sequencer::image::{Entry, Header, checksum};
use pairlane_sequencer::map;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// All that a sequencer needs for one curve.
pub struct Program {
    header: Header,
    memories: Memories,
}

#[derive(Default)]
struct Memories {
    code: Vec<u64>,
    calls: Vec<u32>,
    arguments: Vec<u32>,
    /// The registers from [`FIRST_FREE`] on.
    constants: Vec<BigInt>,
}

impl Program {
    /// The bytes for the driver.
    pub fn image(&self) -> Vec<u8> {
        let Memories { code, calls, arguments, constants } = &self.memories;
        let mut words = self.header.words().to_vec();
        let mut run =
            |offset: u32, values: &[u32]| words.extend([offset, values.len() as u32].iter().chain(values));
        run(map::CODE, &code.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect::<Vec<_>>());
        run(map::CALLS, calls);
        run(map::ARGUMENTS, arguments);
        for (constant, register) in constants.iter().zip(FIRST_FREE..) {
            // Adding a higher power of 2 gives the two's complement, and keeps its leading zeros.
            let length = self.header.data_words;
            run(map::DATA, &(constant + power_of_two(32 * length + 1)).to_u32_digits().1[..length as usize]);
            run(map::STORE, &[register]);
        }
        let mut bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    /// The cycles for which the device is busy with a product of so many pairings.
    pub fn cycles(&self, pairs: u64) -> u64 {
        let Header { begin, absorb, finish, .. } = self.header;
        u64::from(begin.cycles) + pairs * u64::from(absorb.cycles) + u64::from(finish.cycles)
    }

    /// The words that it takes of each memory, by name.
    pub fn sizes(&self) -> [(&'static str, usize); 3] {
        let Memories { code, calls, arguments, .. } = &self.memories;
        [("instructions", code.len()), ("calls", calls.len()), ("arguments", arguments.len())]
    }
}

/// A body in the memory of code.
struct Routine {
    address: u32,
    cycles: u32,
    /// How many registers it takes for itself.
    scratch: u32,
}

pub fn link(trace: &Trace, field: &Field) -> Result<Program> {
    let (bodies, calls) = share(trace);
    let (mut memories, mut routines) = (Memories::default(), Vec::new());
    for body in &bodies {
        ensure!(body.arguments + body.results.len() <= 1 << isa::ARGUMENT_SLOT_BITS, "a frame is too long");
        routines.push(memories.assemble(&lower(body, &trace.constants, field)?, body.arguments));
    }
    let scratch = routines.iter().map(|routine| routine.scratch).max().unwrap_or(0);
    let frames = memories.frames(trace, &bodies, &calls);
    ensure!(frames.iter().flatten().all(|register| register + scratch < FIRST_ARGUMENT), "too few registers");

    let (mut entries, mut entry) = (Vec::new(), Entry { call: 0, cycles: isa::RUN_CYCLES });
    for (call, frame) in calls.iter().zip(&frames) {
        let (routine, is_last) = (&routines[call.body], trace.run_ends.contains(&call.steps.end));
        let frame = place(&mut memories.arguments, frame);
        ensure!(memories.code.len() <= 1 << isa::CODE_ADDRESS_BITS, "the program has too many instructions");
        ensure!(
            memories.arguments.len() <= 1 << isa::ARGUMENT_ADDRESS_BITS,
            "the program has too many arguments"
        );
        memories.calls.push(isa::Call { body: routine.address, frame, last: is_last.into() }.encode() as u32);
        entry.cycles += routine.cycles;
        if is_last {
            entries.push(entry);
            entry = Entry { call: memories.calls.len() as u32, cycles: isa::RUN_CYCLES };
        }
    }
    ensure!(memories.calls.len() <= 1 << isa::CALL_ADDRESS_BITS, "the program has too many calls");

    let [begin, absorb, finish] = entries.try_into().expect("a product has three runs");
    let data_words = (isa::digits(field.width) * isa::DIGIT_BITS).div_ceil(32);
    let element_bytes = field.p.bits().div_ceil(8) as u32;
    let header = Header { width: field.width, data_words, element_bytes, begin, absorb, finish };
    Ok(Program { header, memories })
}

/// The address of `part`, which is added to the memory unless it is there.
fn place<T: Clone + PartialEq>(memory: &mut Vec<T>, part: &[T]) -> u32 {
    let address = (0..memory.len()).find(|&i| memory[i..].starts_with(part)).unwrap_or_else(|| {
        memory.extend_from_slice(part);
        memory.len() - part.len()
    });
    address as u32
}

/// Numbers from 0 up.
#[derive(Default)]
struct Pool {
    returned: BTreeSet<u32>,
    rows: Vec<Range<u32>>,
    size: u32,
}

impl Pool {
    fn take(&mut self) -> u32 {
        self.returned.pop_first().unwrap_or_else(|| {
            self.size += 1;
            self.size - 1
        })
    }

    /// `count` numbers in a row, which are only ever taken together. So calls often repeat a frame.
    fn take_row(&mut self, count: u32) -> Range<u32> {
        let is_free =
            |row: &Range<u32>| row.len() == count as usize && row.clone().all(|i| self.returned.contains(&i));
        let row = self.rows.iter().find(|row| is_free(row)).cloned().unwrap_or_else(|| {
            self.size += count;
            self.rows.push(self.size - count..self.size);
            self.size - count..self.size
        });
        self.returned.retain(|i| !row.contains(i));
        row
    }
}

impl Memories {
    fn constant(&mut self, value: &BigInt) -> u32 {
        FIRST_FREE + place(&mut self.constants, std::slice::from_ref(value))
    }

    /// A frame has the body's `arguments`, and then its results.
    fn assemble(&mut self, Lowered { operations, results }: &Lowered, arguments: usize) -> Routine {
        let starts = schedule(operations);
        let mut order: Vec<usize> = (0..operations.len()).collect();
        order.sort_by_key(|&i| starts[i]);
        let cycles = order.iter().map(|&i| starts[i] + operations[i].action.latency()).max().unwrap_or(0);
        let last_readers: HashMap<usize, usize> =
            order.iter().flat_map(|&i| operations[i].inputs().map(move |input| (input, i))).collect();

        let address = self.code.len() as u32;
        let (mut pool, mut targets) = (Pool::default(), vec![0; operations.len()]);
        for (position, &i) in order.iter().enumerate() {
            let [a, b] = operations[i].sources.each_ref().map(|source| match source {
                Source::Operation(input) => targets[*input],
                Source::Argument(slot) => FIRST_ARGUMENT + *slot as u32,
                Source::Constant(value) => self.constant(value),
            });
            let ended =
                operations[i].inputs().filter(|input| last_readers[input] == i && !results.contains(input));
            pool.returned.extend(ended.map(|input| FIRST_ARGUMENT - 1 - targets[input]));
            targets[i] = match results.iter().position(|&result| result == i) {
                Some(slot) => FIRST_ARGUMENT + (arguments + slot) as u32,
                None => (FIRST_ARGUMENT - 1).saturating_sub(pool.take()),
            };
            let (pause, last) = match order.get(position + 1) {
                Some(&next) => (starts[next] - starts[i] - 1, 0),
                None => (cycles - starts[i] - isa::CALL_CYCLES, 1),
            };
            let isa::Action { opcode, amount, first } = operations[i].action;
            let opcode = opcode as u32;
            self.code.push(Instruction { d: targets[i], a, b, pause, opcode, amount, first, last }.encode());
        }
        Routine { address, cycles, scratch: pool.size }
    }

    /// The registers of each call. No result shares one with an argument, so a body may write at any time.
    fn frames(&mut self, trace: &Trace, bodies: &[Body], calls: &[Call]) -> Vec<Vec<u32>> {
        let (mut registers, mut last_readers) = (HashMap::new(), HashMap::new());
        for (index, call) in calls.iter().enumerate() {
            for &value in &call.arguments {
                last_readers.insert(value, index);
                match value {
                    Value::Constant(i) => registers.insert(value, self.constant(&trace.constants[i])),
                    Value::Register(register) => registers.insert(value, register),
                    Value::Step(_) => None,
                };
            }
        }
        let (first, mut pool) = (FIRST_FREE + self.constants.len() as u32, Pool::default());
        let frame = |(index, call): (usize, &Call)| {
            let (mut values, results) = (call.arguments.clone(), &bodies[call.body].results);
            let steps = results.iter().map(|i| call.steps.start + i);
            let count = steps.clone().filter(|step| !trace.kept.contains_key(step)).count();
            let mut fresh = pool.take_row(count as u32).map(|i| first + i);
            for step in steps {
                let register = trace.kept.get(&step).copied().or_else(|| fresh.next());
                registers.insert(Value::Step(step), register.expect("the row has one for each"));
                values.push(Value::Step(step));
            }
            let ended =
                values.iter().filter(|value| last_readers.get(value).is_none_or(|&last| last == index));
            pool.returned.extend(ended.filter_map(|value| registers[value].checked_sub(first)));
            values.iter().map(|value| registers[value]).collect()
        };
        calls.iter().enumerate().map(frame).collect()
    }
}
