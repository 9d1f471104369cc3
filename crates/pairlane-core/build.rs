//! Sets `cfg(umaal)`, since stable Rust does not tell the versions of 32-bit ARM apart.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(umaal)");
    let target = std::env::var("TARGET").expect("Cargo sets it");
    // ARMv6 lacks MOVW, and the Cortex-M3 (`thumbv7m`) lacks UMAAL.
    if ["armv7", "thumbv7a", "thumbv7em", "thumbv7neon"].iter().any(|family| target.starts_with(family)) {
        println!("cargo::rustc-cfg=umaal");
    }
}
