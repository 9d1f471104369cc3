// [r0] = two products as from product.s. [r1] has the addresses of the first factors, and [r2] of the second.

ldm r2, {{r2, r3}}
enter r2, r3
ldm r1, {{r2, r3}}
.irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .if \i < {limbs}
        vld1.32 {{d\i[0]}}, [r2]!
        vld1.32 {{d\i[1]}}, [r3]!
    .endif
.endr
add r1, r0, #8 * {limbs} + 8
.set .Lcolumn, 0
.rept {limbs}
    scan (.Lcolumn + 1)
    carry 1
.endr
finish
vst1.32 {{d26}}, [r0]
vst1.32 {{d26}}, [r1]
leave
bx lr
