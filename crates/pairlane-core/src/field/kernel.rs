//! The one operation that a word back end supplies, and its portable forms.

use crate::array::Array;

/// A way to multiply by one word. A value is proof that the CPU can run it.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// Computes `sum` + `a`·`word`. Returns its lowest word and leaves the others in `sum`.
    fn row<L: Array<u64>>(self, sum: &mut L, a: &L, word: u64) -> u64;

    /// [`Self::row`] for a `sum` that is zero.
    #[inline(always)]
    fn first_row<L: Array<u64>>(self, sum: &mut L, a: &L, word: u64) -> u64 {
        self.row(sum, a, word)
    }
}

/// Evaluates the body with `$kernel` as the best word kernel that the active back end allows.
#[macro_export]
macro_rules! with_kernel {
    (|$kernel:ident| $body:expr) => {
        match $crate::backend::Backend::active() {
            #[cfg(target_arch = "x86_64")]
            backend
                if backend != $crate::backend::Backend::Portable
                    && let Some($kernel) = $crate::field::Adx::detect() =>
            {
                $body
            }
            _ => {
                let $kernel = $crate::field::Portable;
                $body
            }
        }
    };
}
pub use with_kernel;

/// Plain Rust, on the target's own word size.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn row<L: Array<u64>>(self, sum: &mut L, a: &L, word: u64) -> u64 {
        if usize::BITS < 64 {
            return Portable32.row(sum, a, word);
        }
        let (lowest, mut carry) = a[0].carrying_mul(word, sum[0]);
        for i in 1..L::LEN {
            (sum[i - 1], carry) = a[i].carrying_mul_add(word, sum[i], carry);
        }
        sum[L::LEN - 1] = carry;
        lowest
    }
}

/// Plain Rust on 32-bit words, where a 128-bit product would be a library call that may branch.
#[derive(Clone, Copy, Debug)]
pub struct Portable32;

impl Kernel for Portable32 {
    #[inline(always)]
    fn row<L: Array<u64>>(self, sum: &mut L, a: &L, word: u64) -> u64 {
        let low = half_row(sum, a, word as u32);
        join(low, half_row(sum, a, (word >> 32) as u32))
    }
}

/// A row for a 32-bit multiplier, which shifts `sum` by half a word.
#[inline(always)]
fn half_row<L: Array<u64>>(sum: &mut L, a: &L, multiplier: u32) -> u32 {
    let (lowest, mut carry) = (a[0] as u32).carrying_mul(multiplier, sum[0] as u32);
    for i in 0..L::LEN {
        let (low, mut high) =
            ((a[i] >> 32) as u32).carrying_mul_add(multiplier, (sum[i] >> 32) as u32, carry);
        if i + 1 < L::LEN {
            (high, carry) = (a[i + 1] as u32).carrying_mul_add(multiplier, sum[i + 1] as u32, high);
        }
        sum[i] = join(low, high);
    }
    lowest
}

#[inline(always)]
fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}
