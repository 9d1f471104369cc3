//! A model of a vector unit, whose lanes track ranges of values in place of computing.
//!
//! A vector of the model holds either real words from the tables, or a tag: a bit pattern that no table contains.
//! Between kernels, a tag stands for an unknown value within the range of its kind (stored, digit, residue or wrap
//! count). Inside a kernel, a tag may also name a `Node`, which records how a value was computed.
//!
//! For a curve with no proof of its own, the model ignores signs and the entries of tables, and lets a multiple of a
//! sum stand for any smaller one. It also lifts every factor and every sum. Every bound then grows with b, −β and ξ,
//! so the largest of those cover all others.

use super::form::{Form, Range};
use super::rules::{Lane, Rules, Sum};
use pairlane_core::mask::Mask;
use pairlane_core::rns::{Accumulator, Format, Geometry, Half, Lanes, Moduli};
use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::marker::PhantomData;

const STORED: u64 = 0x7ff9;
const RESIDUE: u64 = 0x7ffa;
const DIGIT: u64 = 0x7ffb;
const WRAPS: u64 = 0x7ffc;
const NODE: u64 = 0x7ffd;

#[derive(Clone, Default)]
struct Node {
    /// The value, as a polynomial in stored values.
    form: Form,
    /// For a sum, what is known of each lane that is not padding, and whether `form` also describes the lanes.
    lanes: Vec<(usize, Lane, Sum)>,
    is_opaque: bool,
    is_lifted: bool,
}

#[derive(Default)]
struct State {
    nodes: Vec<Node>,
    symbols: u64,
    heaviest_sum: i128,
}

thread_local!(static STATE: RefCell<State> = RefCell::default());

/// The greatest weight of any sum that was reduced since [`Model::start`].
pub fn heaviest_sum() -> i128 {
    STATE.with_borrow(|state| state.heaviest_sum)
}

#[derive(Clone, Copy)]
pub struct Model<R, const WIDTH: usize> {
    geometry: Geometry,
    covers_smaller: bool,
    rules: PhantomData<R>,
}

type Sums<const WIDTH: usize> = Accumulator<[u64; WIDTH]>;

impl<R: Rules, const WIDTH: usize> Model<R, WIDTH> {
    pub fn start(geometry: Geometry, covers_smaller: bool) -> Self {
        STATE.with_borrow_mut(|state| state.heaviest_sum = 0);
        Self { geometry, covers_smaller, rules: PhantomData }
    }

    fn fresh(tag: u64) -> [u64; WIDTH] {
        STATE.with_borrow_mut(|state| {
            state.symbols += 1;
            [tag << 48 | state.symbols; WIDTH]
        })
    }

    fn keep(node: Node) -> [u64; WIDTH] {
        STATE.with_borrow_mut(|state| {
            state.nodes.push(node);
            [NODE << 48 | (state.nodes.len() as u64 - 1); WIDTH]
        })
    }

    fn node(vector: [u64; WIDTH]) -> Node {
        assert_eq!(vector[0] >> 48, NODE);
        STATE.with_borrow(|state| state.nodes[vector[0] as u32 as usize].clone())
    }

    /// The values of one lane of a vector that is no node.
    fn range(self, vector: [u64; WIDTH], lane: usize) -> Range {
        match vector[lane] >> 48 {
            STORED | RESIDUE => R::stored(self.geometry.bits),
            DIGIT => R::digits(self.geometry.bits),
            WRAPS => R::wraps(self.geometry.count, self.geometry.bits),
            NODE => panic!("a reduction is given a value with no invariant"),
            _ if self.covers_smaller => R::stored(self.geometry.bits),
            _ => Range::exactly(R::decode(vector[lane])),
        }
    }

    /// An operand as a linear form in stored values. Vectors with equal words are taken to be the same value.
    fn form(self, vector: [u64; WIDTH]) -> Form {
        if vector[0] >> 48 == NODE {
            return Self::node(vector).form;
        }
        assert!((0..WIDTH).all(|lane| R::stored(self.geometry.bits).contains(self.range(vector, lane))));
        let mut hasher = DefaultHasher::new();
        vector.hash(&mut hasher);
        Form::symbol(hasher.finish())
    }

    fn signed(self, factor: i128) -> i128 {
        if self.covers_smaller { factor.abs() } else { factor }
    }

    /// The values of an operand.
    fn values(self, form: &Form) -> Range {
        let range = form.range(R::stored(self.geometry.bits));
        if self.covers_smaller { Range::around_zero(range.size()) } else { range }
    }

    fn linear(self, terms: &[(i128, [u64; WIDTH])]) -> [u64; WIDTH] {
        let form = terms
            .iter()
            .fold(Form::default(), |sum, &(factor, x)| sum.plus(self.signed(factor), &self.form(x)));
        // Sums on the way to an operand must be exact too.
        assert!(self.values(&form).size() <= 1 << 53, "an operand is too large");
        Self::keep(Node { form, ..Node::default() })
    }

    fn primes(m: Moduli<[u64; WIDTH]>) -> impl Iterator<Item = (usize, Lane)> {
        let lanes = (0..WIDTH)
            .map(move |i| (i, Lane { constants: m.constants.map(|vector| vector[i]), bits: m.bits }));
        lanes.filter(|(_, lane)| lane.constants[0] != 0)
    }

    fn empty(m: Moduli<[u64; WIDTH]>, is_row: bool) -> Node {
        let lanes = Self::primes(m).map(|(i, lane)| (i, lane, Sum::empty(is_row))).collect();
        Node { lanes, is_opaque: is_row, ..Node::default() }
    }

    /// Applies `step` to each lane of a sum, and checks the result.
    fn update(self, mut node: Node, step: impl Fn(usize, Lane, Sum) -> Sum) -> Sums<WIDTH> {
        let weight = (!node.is_opaque).then(|| node.form.weight());
        for (i, lane, sum) in &mut node.lanes {
            let next = step(*i, *lane, *sum);
            let ignores_signs = self.covers_smaller && !next.is_row;
            *sum = R::check(*lane, if ignores_signs { next.of_either_sign() } else { next }, weight);
        }
        let handle = Self::keep(node);
        Accumulator { high: handle, low: handle }
    }

    fn extend(self, mut sum: Node, a: [u64; WIDTH], b: [u64; WIDTH]) -> Sums<WIDTH> {
        sum.form = sum.form.plus_product(&self.form(a), &self.form(b));
        let [a, b] = [a, b].map(|operand| {
            let is_lifted = self.covers_smaller || operand[0] >> 48 == NODE && Self::node(operand).is_lifted;
            let values = self.values(&self.form(operand));
            move |lane| if is_lifted { R::lifted(lane, values) } else { values }
        });
        self.update(sum, |_, lane, sum| R::plus(lane, sum, a(lane), b(lane)))
    }

    fn extend_row(self, sum: Node, digit: [u64; WIDTH], entry: [u64; WIDTH]) -> Sums<WIDTH> {
        self.update(sum, |i, lane, sum| R::plus(lane, sum, self.range(digit, i), self.range(entry, i)))
    }

    fn combine(self, mut a: Node, factor: i128, b: &Node) -> Sums<WIDTH> {
        assert!(!a.is_lifted && !b.is_lifted, "a sum is lifted only for its digit");
        (a.form, a.is_opaque) = (a.form.plus(self.signed(factor), &b.form), a.is_opaque || b.is_opaque);
        self.update(a, |i, _, sum| sum.plus(factor, b.lanes[i].2))
    }

    fn finish(self, sum: Sums<WIDTH>, tag: u64) -> [u64; WIDTH] {
        let (node, result) = (Self::node(sum.high), Self::fresh(tag));
        for (i, lane, sum) in node.lanes {
            let range = match tag {
                RESIDUE => R::residue(lane, sum),
                _ if node.is_lifted || self.covers_smaller => R::digit(lane, R::lifted_sum(lane, sum)),
                _ => R::digit(lane, sum),
            };
            assert!(self.range(result, i).contains(range), "a residue is too large");
        }
        STATE.with_borrow_mut(|state| state.heaviest_sum = state.heaviest_sum.max(node.form.weight()));
        result
    }
}

impl<R: Rules, const WIDTH: usize> Lanes for Model<R, WIDTH> {
    type Vector = [u64; WIDTH];
    const WIDTH: usize = WIDTH;
    const FORMAT: Format = R::FORMAT;

    fn kernel<O: ?Sized, I>(self, out: &mut O, input: I, body: impl FnOnce(&mut O, I)) {
        STATE.with_borrow_mut(|state| state.nodes.clear());
        body(out, input);
    }

    /// Not inlined, so that each step is compiled once and not into every stage.
    fn step<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    /// The real code uses this only for values that are no larger than a digit of an import.
    fn splat(self, _: u64) -> Self::Vector {
        assert!(
            R::stored(self.geometry.bits).contains(Range { min: 0, max: 1 << self.geometry.import_bits() })
        );
        Self::fresh(STORED)
    }

    fn gather(self, _: impl Fn(usize) -> u64) -> Self::Vector {
        self.splat(0)
    }

    fn broadcast(self, vectors: &[Self::Vector], lane: usize) -> Self::Vector {
        [vectors[lane / WIDTH][lane % WIDTH]; WIDTH]
    }

    /// An export adds the prime to each residue, and needs the result to be positive.
    fn extract(self, vectors: &[Self::Vector], lane: usize) -> i64 {
        assert!(self.range(vectors[lane / WIDTH], lane % WIDTH).min > -(3 << (self.geometry.bits - 2)));
        0
    }

    fn join(self, first: (Self::Vector, Half), second: (Self::Vector, Half)) -> Self::Vector {
        std::array::from_fn(|i| {
            let (vector, half) = if i < WIDTH / 2 { first } else { second };
            vector[half as usize * WIDTH / 2 + i % (WIDTH / 2)]
        })
    }

    fn select(self, _: Mask, if_true: Self::Vector, if_false: Self::Vector) -> Self::Vector {
        assert_eq!([if_true, if_false].map(|vector| self.form(vector).weight()), [1, 1]);
        Self::fresh(STORED)
    }

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.linear(&[(1, a), (1, b)])
    }

    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.linear(&[(1, a), (-1, b)])
    }

    fn negate(self, a: Self::Vector) -> Self::Vector {
        self.linear(&[(-1, a)])
    }

    fn times(self, a: Self::Vector, factor: u32) -> Self::Vector {
        self.linear(&[(factor.into(), a)])
    }

    fn opposite(self, m: Moduli<Self::Vector>, _: Self::Vector) -> Self::Vector {
        assert!(Self::primes(m).all(|(_, lane)| R::stored(m.bits).contains(R::opposite(lane))));
        Self::fresh(STORED)
    }

    fn lifted(self, _: Moduli<Self::Vector>, difference: Self::Vector) -> Self::Vector {
        Self::keep(Node { form: self.form(difference), is_lifted: true, ..Node::default() })
    }

    fn product(self, m: Moduli<Self::Vector>, a: Self::Vector, b: Self::Vector) -> Sums<WIDTH> {
        self.extend(Self::empty(m, false), a, b)
    }

    fn plus(
        self,
        _: Moduli<Self::Vector>,
        sum: Sums<WIDTH>,
        a: Self::Vector,
        b: Self::Vector,
    ) -> Sums<WIDTH> {
        self.extend(Self::node(sum.high), a, b)
    }

    fn add_sums(self, _: Moduli<Self::Vector>, a: Sums<WIDTH>, b: Sums<WIDTH>) -> Sums<WIDTH> {
        self.combine(Self::node(a.high), 1, &Self::node(b.high))
    }

    fn sub_sums(self, _: Moduli<Self::Vector>, a: Sums<WIDTH>, b: Sums<WIDTH>) -> Sums<WIDTH> {
        self.combine(Self::node(a.high), -1, &Self::node(b.high))
    }

    fn scale_sum(self, m: Moduli<Self::Vector>, sum: Sums<WIDTH>, factor: i32) -> Sums<WIDTH> {
        let mut node = Self::node(sum.high);
        if factor.unsigned_abs() <= m.direct_factor {
            return self.combine(Self::empty(m, false), factor.into(), &node);
        }
        let start = if self.covers_smaller {
            Node { form: Form::default(), ..node.clone() }
        } else {
            Self::empty(m, false)
        };
        node.is_opaque = true;
        for (_, lane, sum) in &mut node.lanes {
            *sum = R::from_digit(R::digit(*lane, R::lifted_sum(*lane, *sum)));
        }
        self.combine(start, factor.into(), &node)
    }

    fn lifted_sum(self, _: Moduli<Self::Vector>, difference: Sums<WIDTH>) -> Sums<WIDTH> {
        let handle = Self::keep(Node { is_lifted: true, ..Self::node(difference.high) });
        Accumulator { high: handle, low: handle }
    }

    fn digit(self, _: Moduli<Self::Vector>, sum: Sums<WIDTH>) -> Self::Vector {
        self.finish(sum, DIGIT)
    }

    fn row_product(self, m: Moduli<Self::Vector>, digit: Self::Vector, entry: Self::Vector) -> Sums<WIDTH> {
        self.extend_row(Self::empty(m, true), digit, entry)
    }

    fn plus_row(self, sum: Sums<WIDTH>, digit: Self::Vector, entry: Self::Vector) -> Sums<WIDTH> {
        self.extend_row(Self::node(sum.high), digit, entry)
    }

    fn wraps(self, _: Self::Vector, _: usize) -> Self::Vector {
        Self::fresh(WRAPS)
    }

    /// The total is exact, so its estimate is no worse than that of [`Self::wraps`].
    fn lane_wraps(self, _: Self::Vector, _: usize) -> Self::Vector {
        Self::fresh(WRAPS)
    }

    fn wraps_product(self, m: Moduli<Self::Vector>, wraps: Self::Vector, entry: Self::Vector) -> Sums<WIDTH> {
        let step = |i, lane, sum| R::plus_wraps(lane, sum, self.range(wraps, i), self.range(entry, i));
        self.update(Self::empty(m, true), step)
    }

    fn residue(self, _: Moduli<Self::Vector>, sum: Sums<WIDTH>) -> Self::Vector {
        self.finish(sum, RESIDUE)
    }
}
