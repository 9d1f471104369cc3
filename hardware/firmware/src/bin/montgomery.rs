//! The program of `montgomery`.

#![no_std]
#![no_main]

use codesign_firmware::montgomery_core::MontgomeryCore;
use codesign_firmware::{ELEMENT_BYTES, host, program};

program!(main, stack: 480 * ELEMENT_BYTES);

fn main() -> ! {
    let core = MontgomeryCore::set_up();
    host::serve(|points| host::pairing(core, points))
}
