//! How much stack a call takes.

use core::arch::asm;

/// More than any call here needs, and less than the boards have.
const PAINTED_WORDS: usize = 32 * 1024;
const PAINT: u32 = 0x5eed_c0de;

/// The result of `work`, and the bytes from here down to the deepest that it wrote.
#[inline(never)]
pub fn measure<T>(work: fn() -> T) -> (T, usize) {
    let top: *mut u32;
    // SAFETY: the words below the stack pointer are free, since no interrupt is enabled.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) top);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) top);
        for depth in 1..=PAINTED_WORDS {
            top.sub(depth).write_volatile(PAINT);
        }
        let result = core::hint::black_box(work)();
        let mut depth = PAINTED_WORDS;
        while depth > 0 && top.sub(depth).read_volatile() == PAINT {
            depth -= 1;
        }
        (result, 4 * depth)
    }
}
