//! What runs before `main`, and after a panic.

use core::arch::asm;

/// Makes `$main` the program, with a stack of that many bytes.
#[macro_export]
macro_rules! program {
    ($main:path, stack: $bytes:expr) => {
        // Traps go to an address that has no memory, which the hardware reports as a fault.
        core::arch::global_asm!(
            ".section .reset, \"ax\"",
            ".global reset",
            "reset:",
            "    li t0, -4",
            "    csrw mtvec, t0",
            "    la sp, 1f",
            "    tail {main}",
            "    .balign 16",
            "    .skip {bytes}",
            "1:",
            main = sym $main,
            bytes = const usize::next_multiple_of($bytes, 16),
        );
    };
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: the instruction traps, and the trap never returns.
    unsafe { asm!("unimp", options(noreturn)) }
}
