//! Rows with MUL and UMULH, each half in one chain of carries.

use super::{Compiled, Kernel, Portable};
use crate::array::Array;
use core::arch::asm;

/// The kernel for AArch64.
#[derive(Clone, Copy, Debug)]
pub struct Aarch64;

/// Both rows for one length. Each `(a, p, t, next)` names the registers of a limb, of its product, of its part of
/// the sum and of the part above. No addition follows its multiplication closely, which cores that run in order need.
macro_rules! rows {
    ($row:ident, $first_row:ident, $(($a:ident, $p:ident, $t:ident, $next:ident)),+; $top:ident) => {
        #[inline(always)]
        fn $row(sum: &mut [u64], a: &[u64], word: u64) -> u64 {
            let (&mut [$(mut $t),+], &[$($a),+]) = (&mut *sum, a) else { unreachable!() };
            let $top: u64;
            // SAFETY: it only computes in registers.
            unsafe {
                asm!(
                    $(rows!(@line "mul" $p $a word),)+
                    $(rows!(@line rows!(@add $a); $t $t $p), rows!(@line "umulh" $p $a word),)+
                    concat!("cset {", stringify!($top), "}, cs"),
                    $(rows!(@line rows!(@add $a); $next $next $p),)+
                    $($t = inout(reg) $t, $a = in(reg) $a, $p = out(reg) _,)+
                    $top = out(reg) $top, word = in(reg) word, options(pure, nomem, nostack),
                );
            }
            sum.copy_from_slice(&[$($next),+]);
            [$($t),+][0]
        }

        #[inline(always)]
        fn $first_row(sum: &mut [u64], a: &[u64], word: u64) -> u64 {
            let &[$($a),+] = a else { unreachable!() };
            $(let $t: u64;)+
            let $top: u64;
            // SAFETY: as above.
            unsafe {
                asm!(
                    $(rows!(@line "mul" $t $a word), rows!(@line "umulh" $p $a word),)+
                    concat!("mov {", stringify!($top), "}, xzr"),
                    $(rows!(@line rows!(@add $a); $next $next $p),)+
                    $($t = out(reg) $t, $a = in(reg) $a, $p = out(reg) _,)+
                    $top = out(reg) $top, word = in(reg) word, options(pure, nomem, nostack),
                );
            }
            sum.copy_from_slice(&[$($next),+]);
            [$($t),+][0]
        }
    };
    (@add a0) => { "adds" };
    (@add $later:ident) => { "adcs" };
    (@line $operation:literal $result:ident $x:ident $y:ident) => { rows!(@line $operation; $result $x $y) };
    (@line $operation:expr; $result:ident $x:ident $y:ident) => {
        concat!($operation, " {", stringify!($result), "}, {", stringify!($x), "}, {", stringify!($y), "}")
    };
}

rows!(row_4, first_row_4, (a0, p0, t0, t1), (a1, p1, t1, t2), (a2, p2, t2, t3), (a3, p3, t3, t4); t4);
rows!(row_5, first_row_5, (a0, p0, t0, t1), (a1, p1, t1, t2), (a2, p2, t2, t3), (a3, p3, t3, t4), (a4, p4, t4, t5); t5);
rows!(
    row_6, first_row_6, (a0, p0, t0, t1), (a1, p1, t1, t2), (a2, p2, t2, t3), (a3, p3, t3, t4), (a4, p4, t4, t5),
    (a5, p5, t5, t6); t6
);
rows!(
    row_7, first_row_7, (a0, p0, t0, t1), (a1, p1, t1, t2), (a2, p2, t2, t3), (a3, p3, t3, t4), (a4, p4, t4, t5),
    (a5, p5, t5, t6), (a6, p6, t6, t7); t7
);
rows!(
    row_8, first_row_8, (a0, p0, t0, t1), (a1, p1, t1, t2), (a2, p2, t2, t3), (a3, p3, t3, t4), (a4, p4, t4, t5),
    (a5, p5, t5, t6), (a6, p6, t6, t7), (a7, p7, t7, t8); t8
);

impl Kernel for Aarch64 {
    type Adder = Compiled;

    #[inline(always)]
    fn row<L: Array<u64>>(self, sum: &mut L, a: &L, word: u64) -> u64 {
        match const { L::LEN } {
            4 => row_4(sum.as_mut(), a.as_ref(), word),
            5 => row_5(sum.as_mut(), a.as_ref(), word),
            6 => row_6(sum.as_mut(), a.as_ref(), word),
            7 => row_7(sum.as_mut(), a.as_ref(), word),
            8 => row_8(sum.as_mut(), a.as_ref(), word),
            _ => Portable.row(sum, a, word),
        }
    }

    #[inline(always)]
    fn first_row<L: Array<u64>>(self, sum: &mut L, a: &L, word: u64) -> u64 {
        match const { L::LEN } {
            4 => first_row_4(sum.as_mut(), a.as_ref(), word),
            5 => first_row_5(sum.as_mut(), a.as_ref(), word),
            6 => first_row_6(sum.as_mut(), a.as_ref(), word),
            7 => first_row_7(sum.as_mut(), a.as_ref(), word),
            8 => first_row_8(sum.as_mut(), a.as_ref(), word),
            _ => Portable.row(sum, a, word),
        }
    }
}
