//! The program of the other processor in `dual`.

#![no_std]
#![no_main]

codesign_firmware::program!(codesign_firmware::fp2_core::run_helper, stack: 4096);
