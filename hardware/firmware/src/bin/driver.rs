//! The program of the processor in `dual` that has the core.

#![no_std]
#![no_main]

codesign_firmware::program!(codesign_firmware::fp2_core::run_driver, stack: 4096);
