/* The image includes the stack and the zeroed data, so its length is the memory that the program needs.
   The stack lies below all but the reset code: an overflow leaves the memory, which is a fault. */
ENTRY(reset)

SECTIONS
{
    .reset 0 : { KEEP(*(.reset)) }
    .text : { *(.text .text.*) }
    .data : { *(.rodata .rodata.* .srodata .srodata.* .data .data.* .sdata .sdata.* .sbss .sbss.* .bss .bss.*) }
    /DISCARD/ : { *(.eh_frame) }
}
