//! The program of `karatsuba`.

#![no_std]
#![no_main]

codesign_firmware::program!(codesign_firmware::fp2_core::run_alone, stack: 4096);
