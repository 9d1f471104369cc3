//! The register ports of `codesign_processor.sv`. An access waits until the device is ready.

use crate::curve::{Base, Fp, Limbs};
use core::ptr::with_exposed_provenance_mut;
use pairlane_core::field::{Modulus, limbs};

/// The main processor's port to the host.
pub const HOST: Port = Port(0);
/// Its port to the core.
pub const CORE: Port = Port(1);
/// Its port to the helper's FIFOs.
pub const HELPER: Port = Port(2);
/// The helper's port to their other ends.
pub const DRIVER: Port = Port(0);

/// The instruction codes of `codesign_pkg.sv`.
#[derive(Clone, Copy)]
pub enum Opcode {
    Modulus = 1,
    Inverse,
    Factor,
    Multiply,
    Scale,
    Add,
    Subtract,
    Times,
    Write,
    Read,
    Beta,
}

impl Opcode {
    /// The instruction with these fields, each below 512.
    #[inline(always)]
    pub fn with(self, d: u32, a: u32, b: u32) -> u32 {
        (self as u32) << 28 | d << 18 | a << 9 | b
    }

    /// The instruction that has no fields.
    #[inline(always)]
    pub fn alone(self) -> u32 {
        self.with(0, 0, 0)
    }
}

enum Register {
    Instruction,
    DataIn,
    DataOut,
}

#[derive(Clone, Copy)]
pub struct Port(usize);

impl Port {
    #[inline(always)]
    fn address(self, register: Register) -> *mut u32 {
        with_exposed_provenance_mut(0xffff_f800 + 16 * self.0 + 4 * register as usize)
    }

    #[inline(always)]
    pub fn instruct(self, instruction: u32) {
        // SAFETY: no Rust object lies there, and a missing port stops the processor.
        unsafe { self.address(Register::Instruction).write_volatile(instruction) }
    }

    #[inline(always)]
    pub fn write(self, word: u32) {
        // SAFETY: as in `instruct`.
        unsafe { self.address(Register::DataIn).write_volatile(word) }
    }

    #[inline(always)]
    pub fn read(self) -> u32 {
        // SAFETY: as in `instruct`.
        unsafe { self.address(Register::DataOut).read_volatile() }
    }

    #[inline(always)]
    pub fn write_limbs(self, limbs: &Limbs) {
        for &limb in limbs {
            self.write(limb as u32);
            self.write((limb >> 32) as u32);
        }
    }

    #[inline(always)]
    pub fn read_limbs(self) -> Limbs {
        let mut limbs = Limbs::default();
        for limb in &mut limbs {
            *limb = u64::from(self.read()) | u64::from(self.read()) << 32;
        }
        limbs
    }

    /// Reads an element in Montgomery form.
    #[inline(always)]
    pub fn read_element(self) -> Fp {
        Fp::from_form(limbs::to_int(&self.read_limbs()))
    }
}

/// Loads p and −1/p into either core. Its R is the library's, as both have the same number of bits.
pub fn load_modulus() {
    CORE.write_limbs(Base::limbs());
    CORE.instruct(Opcode::Modulus.alone());
    CORE.write_limbs(&[Base::RING.minus_inverse; _]);
    CORE.instruct(Opcode::Inverse.alone());
}
