//! The way to the port.

use crate::map;

/// Accesses of 32 bits to the port, which reach it in order. Offsets are in bytes, aligned, and below 64 KiB.
pub trait Bus {
    /// Reads a word.
    fn read(&mut self, offset: u32) -> u32;

    /// Writes a word.
    fn write(&mut self, offset: u32, value: u32);
}

impl<B: Bus + ?Sized> Bus for &mut B {
    fn read(&mut self, offset: u32) -> u32 {
        B::read(self, offset)
    }

    fn write(&mut self, offset: u32, value: u32) {
        B::write(self, offset, value);
    }
}

/// A port in the processor's address space, as on a Zynq.
///
/// An access panics if its offset is unaligned or outside the port.
#[derive(Debug)]
pub struct Mmio(*mut u32);

impl Mmio {
    /// The port at `base`.
    ///
    /// # Safety
    /// `base` must be aligned, and for as long as the value lives, 64 KiB from there must be valid for volatile
    /// reads and writes from any thread. Map them as device memory, so that accesses keep their order.
    pub const unsafe fn new(base: *mut u32) -> Self {
        Self(base)
    }

    fn word(&self, offset: u32) -> *mut u32 {
        assert!(offset.is_multiple_of(4) && offset >> map::ADDRESS_BITS == 0, "no word is at {offset:#x}");
        self.0.wrapping_add(offset as usize / 4)
    }
}

// SAFETY: the caller of `new` vouches for every thread.
unsafe impl Send for Mmio {}

impl Bus for Mmio {
    fn read(&mut self, offset: u32) -> u32 {
        // SAFETY: the word is within the range that the caller of `new` vouches for.
        unsafe { self.word(offset).read_volatile() }
    }

    fn write(&mut self, offset: u32, value: u32) {
        // SAFETY: as for `read`.
        unsafe { self.word(offset).write_volatile(value) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: usize = 1 << (map::ADDRESS_BITS - 2);

    #[test]
    fn offsets_count_bytes() {
        let mut memory = [7; WORDS];
        // SAFETY: the array has the port's size, and outlives the bus.
        let mut bus = unsafe { Mmio::new(memory.as_mut_ptr()) };
        bus.write(0xfffc, 9);
        assert_eq!((bus.read(0xfff8), bus.read(0xfffc)), (7, 9));
        assert_eq!(memory[WORDS - 1], 9);
    }

    #[test]
    #[should_panic = "no word is at 0x10000"]
    fn refuses_an_offset_outside_the_port() {
        let mut memory = [0; WORDS];
        // SAFETY: as above.
        unsafe { Mmio::new(memory.as_mut_ptr()) }.read(0x1_0000);
    }
}
