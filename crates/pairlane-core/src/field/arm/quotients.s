// [r0] = two results as from divide.s. [r1] has the addresses of the dividends, and [r2] is the modulus.

mov r3, r2
enter r2, r3
vld1.32 {{d28, d29}}, [sp]
movw r2, #({minus_inverse} & 0xffff)
movt r2, #({minus_inverse} >> 16)
vdup.32 d30, r2
ldm r1, {{r2, r3}}
add r1, r0, #4 * {limbs}
.set .Lcolumn, 0
.irp found, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .if \found < {limbs}
        vld1.32 {{d20[0]}}, [r2]!
        vld1.32 {{d20[1]}}, [r3]!
        scan \found
        vaddw.u32 q12, q12, d20

        // The limb of q that clears this column.
        vshl.i64 q11, q13, #16
        vadd.i64 q11, q11, q12
        vmovn.i64 d20, q11
        vmul.i32 d\found, d20, d30
        vmlal.u32 q12, d\found, d28
        vmlal.u32 q13, d\found, d29
        carry 0
    .endif
.endr
finish
leave
bx lr
