// [r0] = [r1] + [r2] modulo m = [r3], where [r1] has a signed limb on top and the sum V is below 2^16·m in size.

// With ~m = R − 1 − m, one unsigned multiplier serves both signs of q: −q·m = q·~m + q − q·R.
.macro add_multiple limb, modulus
    eor \modulus, \modulus, r11
    umaal \limb, r1, \modulus, r10
.endm

push {{r3-r11, lr}}
add_or_subtract 0
ldr r9, [r1]
adc r9, r9, #0

// The 32 leading bits times the reciprocal are within 2^−13 of V/m, and q is the integer nearest to that.
ldr r3, [r0, #4 * ({shift} / 32 - {limbs})]
.if {shift} % 32
    lsr r3, r3, #({shift} % 32)
    .if {shift} / 32 + 1 == {limbs}
        orr r3, r3, r9, lsl #(32 - {shift} % 32)
    .else
        ldr r4, [r0, #4 * ({shift} / 32 + 1 - {limbs})]
        orr r3, r3, r4, lsl #(32 - {shift} % 32)
    .endif
.endif
movw r4, #({reciprocal} & 0xffff)
movt r4, #({reciprocal} >> 16)
smmul r10, r3, r4
add r10, r10, #1 << 12
asr r10, r10, #13

// V − q·m is between −m and m, so its top limb is its sign.
mvn r11, r10, asr #31
and r1, r10, r11
sub r9, r9, r1
rsb r10, r10, r1, lsl #1
rewind
pass add_multiple, r0
add r9, r9, r1
restore
pop {{r3-r11, pc}}

.purgem add_multiple
