//! The operations inside a stage, as instructions for the Fp2 core.

use super::local::Local;
use super::roles::Role;
use super::{CONSTANTS, Slot, TEMPORARIES, plan};
use crate::curve::Base;
use crate::eager::{Unit, Value};
use crate::port::Opcode;
use core::marker::PhantomData;
use pairlane_core::arithmetic::Fp2Product;
use pairlane_core::constant::Int;
use pairlane_core::field::Modulus;
use pairlane_core::tower::Fp2;

static NEXT_TEMPORARY: Local<Slot> = Local::new(0);

/// The instructions of a processor in the role `R`.
#[derive(Clone, Copy)]
pub struct Instructions<R>(PhantomData<R>);

impl<R: Role> Instructions<R> {
    /// Runs a stage with all temporaries free.
    #[inline(always)]
    pub fn with_temporaries<T>(stage: impl FnOnce() -> T) -> T {
        NEXT_TEMPORARY.set(TEMPORARIES.start);
        let result = stage();
        assert!(NEXT_TEMPORARY.get() <= TEMPORARIES.end);
        result
    }

    /// The first of `count` unused slots.
    #[inline(always)]
    pub fn temporaries(count: Slot) -> Slot {
        if R::IS_DRY { TEMPORARIES.start } else { NEXT_TEMPORARY.replace(NEXT_TEMPORARY.get() + count) }
    }

    #[inline(always)]
    pub fn copy(to: Slot, from: Slot) {
        R::issue(Opcode::Add.with(to, Self::ZERO, from));
    }

    #[inline(always)]
    fn to_temporaries(count: Slot, opcode: Opcode, a: u32, b: Slot) -> Slot {
        let d = Self::temporaries(count);
        R::issue(opcode.with(d, a, b));
        d
    }

    /// x^(p − 2), from the lowest bit up. With r as the result so far, (r + x·u)·x is both products of a step.
    pub fn inverse(x: Slot, one: Slot) -> Slot {
        const EXPONENT: &Int = &Base::RING.modulus.sub(Int::new(2));
        let result = Self::temporaries(3);
        let power = result + 1;
        Self::copy(result, one);
        Self::copy(power, x);
        for i in 0..const { EXPONENT.bits() } {
            let first = if EXPONENT.bit(i) { result } else { power };
            R::issue(Opcode::Factor.with(0, first, power));
            R::issue(Opcode::Scale.with(first, power, 0));
        }
        result
    }
}

impl<R: Role> Unit for Instructions<R> {
    type Element = Slot;
    /// The library's table begins with 0.
    const ZERO: Slot = CONSTANTS.start;
    const HAS_FP2_PRODUCT: bool = true;

    #[inline(always)]
    fn load(&x: &Slot) -> Slot {
        if R::IS_DRY {
            plan::note_use(x);
        }
        x
    }

    #[inline(always)]
    fn sum(&a: &Slot, &b: &Slot) -> Slot {
        Self::to_temporaries(1, Opcode::Add, a, b)
    }

    #[inline(always)]
    fn difference(&a: &Slot, &b: &Slot) -> Slot {
        Self::to_temporaries(1, Opcode::Subtract, a, b)
    }

    #[inline(always)]
    fn multiple(&a: &Slot, factor: u32) -> Slot {
        Self::to_temporaries(1, Opcode::Times, factor, a)
    }

    #[inline(always)]
    fn product(&a: &Slot, &b: &Slot) -> Slot {
        Self::fp2_product(Fp2Product::Scaled(&Fp2::new(Value(a), Value(Self::ZERO)), &Value(b))).re.0
    }

    #[inline(always)]
    fn fp2_product(product: Fp2Product<Value<Self>>) -> Fp2<Value<Self>> {
        let (factor, opcode, a, b) = match product {
            Fp2Product::General(x, y) => (x, Opcode::Multiply, y.re.0, y.im.0),
            Fp2Product::Square(x) => (x, Opcode::Multiply, x.re.0, x.im.0),
            Fp2Product::Scaled(x, y) => (x, Opcode::Scale, y.0, Self::ZERO),
        };
        R::issue(Opcode::Factor.with(0, factor.re.0, factor.im.0));
        let d = Self::to_temporaries(2, opcode, a, b);
        Fp2::new(Value(d), Value(d + 1))
    }
}
