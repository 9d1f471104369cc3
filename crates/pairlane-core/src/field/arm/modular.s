// [r0] = [r1] ± [r2] modulo [r3].

push {{r3-r9, lr}}
add_or_subtract {subtracts}
mov r9, #0
.if !{subtracts}
    adc r9, r9, #0
    rewind
    cmp r0, #0
    pass sbcs, r0
.endif
sbc r9, r9, #0
restore
pop {{r3-r9, pc}}
