//! Prime fields on machine words: the representation that every back end reads and writes.

#[cfg(target_arch = "x86_64")]
mod adx;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod element;
mod invert;
mod kernel;
pub mod limbs;
pub mod sqrt;
mod wide;

#[cfg(target_arch = "x86_64")]
pub use adx::Adx;
#[cfg(target_arch = "x86_64")]
pub use avx2::Octet;
pub use element::{Element, Modulus, are_equal};

pub use kernel::{Kernel, Portable, Portable32, with_kernel};
pub use wide::{Signed, Wide};
