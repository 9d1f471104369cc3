//! Links for the board that QEMU emulates. For a real one, change its `memory.x`.

fn main() {
    let architecture = std::env::var("CARGO_CFG_TARGET_ARCH").expect("Cargo sets it");
    // `cargo xtask cross` links its own program with this script too.
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/firmware/boards");
    println!("cargo::rerun-if-changed={}", folder.display());
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "none") {
        println!("cargo::rustc-link-search={}", folder.join(&architecture).display());
        // The script of cortex-m-rt includes the memory map itself.
        if architecture == "riscv32" {
            println!("cargo::rustc-link-arg=-Tmemory.x");
        }
        println!("cargo::rustc-link-arg=-Tlink.x");
    }
}
