// [r0] = ([r1] + q·[r2])/R, for the q below R that makes it exact. Each strip finds its limbs of q, and shifts
// the sum down by as many.

.macro strip
    // Each limb of q clears one of the sum, so lr is 0 again after each column. r7 has −1/m until it is needed.
    ldm lr, {{r8-r11}}
    ldm r12, {{r0-r3}}
    mov lr, #0
    movw r7, #({minus_inverse} & 0xffff)
    movt r7, #({minus_inverse} >> 16)
    .set .Lfound, 0
    .irp quotient, r4, r5, r6, r7
        .if .Lfound < .Lwidth
            mul \quotient, r8, r7
            column .Lwidth, lr, \quotient, r0, r1, r2, r3
        .endif
        .set .Lfound, .Lfound + 1
    .endr
    ldr lr, [sp]
    columns .Lwidth, .Lwidth, 0, (-.Lwidth), 0
.endm

push {{r0, r4-r11, lr}}
mov lr, r0
mov r12, r2
.rept {limbs} / 4
    ldm r1!, {{r4-r7}}
    stm r0!, {{r4-r7}}
.endr
.if {limbs} % 4
    ldm r1, {{r4, r5}}
    stm r0, {{r4, r5}}
.endif
strips
pop {{r0, r4-r11, pc}}
