// [r0] = [r1]·[r2], and two limbs of zero above it.

.macro strip
    ldr r0, [sp]
    open_strip r0
    columns .Lwidth, 0, .Lstart, .Lstart, (.Lstart == 0)
.endm

push {{r1, r4-r11, lr}}
mov lr, r0
mov r12, r2
strips
mov r0, #0
mov r1, #0
strd r0, r1, [lr, #8 * {limbs}]
pop {{r1, r4-r11, pc}}
