//! Limbs in lanes as [`ElementLanes`], for the scalar field and for long powers.

use super::bounded::{Bounds, Narrow};
use super::geometry::PARTS;
use super::{Layout, Unit};
use crate::field::{Element, ElementLanes, MAX_BUTTERFLIES, MAX_LANES};

/// The most that a butterfly adds to a node, or subtracts from it. A node also starts within these bounds.
const TERM: Bounds = Bounds { low: -4 * PARTS, high: 4 * PARTS, weight: 32 };

/// What holds for a node after so many butterflies.
const fn after(butterflies: u32) -> Bounds {
    let terms = 1 + butterflies as i64;
    Bounds { low: terms * TERM.low, high: terms * TERM.high, weight: terms * TERM.weight }
}

/// The arithmetic of one prime field, with one element in each lane.
#[derive(Clone, Copy)]
pub struct LimbElements<L: Layout>(L::Unit);

impl<L: Layout> LimbElements<L> {
    /// The arithmetic on this unit.
    pub fn new(unit: L::Unit) -> Self {
        Self(unit)
    }
}

impl<L: Layout> ElementLanes for LimbElements<L> {
    type Modulus = L::Modulus;
    type Factor = L::Limbs;
    type Value = Narrow<L>;
    type Node = L::Limbs;
    const WIDTH: usize = L::Unit::WIDTH;
    const SLOWDOWN: f32 = L::Unit::SLOWDOWN;

    #[inline(always)]
    fn vectorized<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.outline(body)
    }

    fn factor(self, elements: [&Element<L::Modulus>; MAX_LANES]) -> L::Limbs {
        kernel!(self.0, Narrow::<L>::import(self.0, |lane| elements[lane]))
    }

    fn export(self, factor: &L::Limbs, elements: &mut [Element<L::Modulus>; MAX_LANES]) {
        kernel!(self.0, Narrow::<L>::load(self.0, factor).export(|lane, element| elements[lane] = element));
    }

    fn multiply<const K: usize>(self, x: &mut [L::Limbs; K], y: &[L::Limbs; K]) {
        self.replace_each(
            x,
            #[inline(always)]
            |x, i| x * Narrow::load(self.0, &y[i]),
        );
    }

    fn square<const K: usize>(self, x: &mut [L::Limbs; K]) {
        self.replace_each(
            x,
            #[inline(always)]
            |x, _| x.squared(),
        );
    }

    #[inline(always)]
    fn load<'a>(self, element: impl Fn(usize) -> &'a Element<L::Modulus>) -> Narrow<L> {
        Narrow::unpacked::<false>(self.0, element)
    }

    #[inline(always)]
    fn store(self, value: Narrow<L>, store: impl FnMut(usize, Element<L::Modulus>)) {
        value.pack(store);
    }

    #[inline(always)]
    fn add(self, a: Narrow<L>, b: Narrow<L>) -> Narrow<L> {
        a + b
    }

    #[inline(always)]
    fn sub(self, a: Narrow<L>, b: Narrow<L>) -> Narrow<L> {
        a - b
    }

    #[inline(always)]
    fn scaled(self, values: [Narrow<L>; 2], factors: [&L::Limbs; 2]) -> [Narrow<L>; 2] {
        let factors = [Narrow::load(self.0, factors[0]), Narrow::load(self.0, factors[1])];
        let [first, second] = Narrow::both_products(values, factors);
        first.both_reduced(second)
    }

    #[inline(always)]
    fn node<'a>(self, element: impl Fn(usize) -> &'a Element<L::Modulus>) -> L::Limbs {
        self.load(element).checked_limbs(TERM)
    }

    #[inline(always)]
    fn value(self, node: &L::Limbs) -> Narrow<L> {
        Narrow::new(self.0, [*node], after(MAX_BUTTERFLIES))
    }

    #[inline(always)]
    fn butterflies(self, [[a, b], [c, d]]: [[&mut L::Limbs; 2]; 2], factors: Option<[&L::Limbs; 2]>) {
        // Each arm has its own bounds, which stay constants only if the arms do not join. The first is a function of its
        // own until it has been optimised, since inside a loop the compiler would copy each product.
        match factors {
            Some(factors) => vectorized!(self.0, {
                let [first, second] = self.scaled([self.input(b), self.input(d)], factors);
                self.add_and_subtract(a, b, first);
                self.add_and_subtract(c, d, second);
            }),
            None => {
                self.add_and_subtract(a, b, self.input(b).within(TERM.high));
                self.add_and_subtract(c, d, self.input(d).within(TERM.high));
            }
        }
    }
}

impl<L: Layout> LimbElements<L> {
    /// A node that has room for one more butterfly.
    #[inline(always)]
    fn input(self, node: &L::Limbs) -> Narrow<L> {
        Narrow::new(self.0, [*node], after(MAX_BUTTERFLIES - 1))
    }

    /// Sets (a, b) to (a + term, a − term). The checks show that neither adds more than [`TERM`] to the bounds of a.
    #[inline(always)]
    fn add_and_subtract(self, a: &mut L::Limbs, b: &mut L::Limbs, term: Narrow<L>) {
        let (top, term) = (self.input(a), Narrow::new(self.0, [term.checked_limbs(TERM)], TERM));
        let limit = after(MAX_BUTTERFLIES);
        (*a, *b) = ((top + term).checked_limbs(limit), (top - term).checked_limbs(limit));
    }

    /// Replaces each of one or two elements by a `product`, which gets the element and its index.
    #[inline(always)]
    fn replace_each<const K: usize>(
        self,
        x: &mut [L::Limbs; K],
        product: impl Fn(Narrow<L>, usize) -> super::bounded::Broad<L>,
    ) {
        const { assert!(K == 1 || K == 2) };
        kernel!(self.0, {
            let first = product(Narrow::load(self.0, &x[0]), 0);
            if const { K == 1 } {
                x[0] = first.reduced().stored();
            } else {
                let [first, second] = first.both_reduced(product(Narrow::load(self.0, &x[K - 1]), K - 1));
                (x[0], x[K - 1]) = (first.stored(), second.stored());
            }
        });
    }
}
