// [r0] = [r1]², and two limbs of zero above it. Each product of two different limbs is computed once.

// The products of the strip's limbs with each other, in columns of growing width, and then with all later limbs.
.macro strip
    open_strip r12
    .set .Lbelow, 1
    .irp limb, r5, r6, r7
        .if .Lbelow < .Lwidth
            .if .Lstart == 0
                mov r0, #0
            .else
                ldr r0, [lr, #4 * (2 * .Lstart + .Lbelow)]
            .endif
            column .Lbelow, r0, \limb
            str r0, [lr, #4 * (2 * .Lstart + .Lbelow)]
        .endif
        .set .Lbelow, .Lbelow + 1
    .endr
    columns .Lwidth, (.Lstart + .Lwidth), .Lstart, .Lstart, (.Lstart == 0)
.endm

push {{r4-r11, lr}}
mov lr, r0
mov r12, r1
strips

// Twice that, plus the squares of the limbs. The bits that the doubling shifts out start each square,
// which has room for them: (2^32 − 1)² + 2^32 + 1 < 2^64.
mov r6, #0
str r6, [lr]
cmn r6, #0
.set .Lstart, 0
.rept {limbs}
    ldr r2, [r12, #4 * .Lstart]
    ldrd r0, r1, [lr, #8 * .Lstart]
    lsr r7, r0, #31
    umlal r6, r7, r2, r2
    adcs r4, r6, r0, lsl #1
    adcs r5, r7, r1, lsl #1
    lsr r6, r1, #31
    strd r4, r5, [lr, #8 * .Lstart]
    .set .Lstart, .Lstart + 1
.endr
mov r7, #0
strd r6, r7, [lr, #8 * {limbs}]
pop {{r4-r11, pc}}
