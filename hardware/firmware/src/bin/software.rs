//! The program of `software`: the library's portable back end.

#![no_std]
#![no_main]

use codesign_firmware::{Chosen, ELEMENT_BYTES, host, program};
use pairlane_core::arithmetic::Words;
use pairlane_core::field::Portable;

program!(main, stack: 576 * ELEMENT_BYTES);

fn main() -> ! {
    host::serve(|points| host::pairing(Words::<Chosen, _>::new(Portable), points))
}
