// [r0] = [r1] ± [r2], with the last carry dropped.

push {{r4-r8, lr}}
add_or_subtract {subtracts}
pop {{r4-r8, pc}}
