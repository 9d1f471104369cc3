//! A QEMU plugin. When the guest ends, it prints a line to standard error for each block of instructions:
//! `block`, how often it ran, and its instructions, all separated by tabs.
//!
//! Debian ships no header for plugins, so the interface of QEMU 7.2 is declared here.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::io::Write;
use std::ptr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

type Id = u64;
type Handle = *mut c_void;

unsafe extern "C" {
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: Id, callback: unsafe extern "C" fn(Id, Handle));
    fn qemu_plugin_register_atexit_cb(id: Id, callback: extern "C" fn(Id, Handle), data: Handle);
    fn qemu_plugin_register_vcpu_tb_exec_cb(
        block: Handle,
        callback: extern "C" fn(c_uint, &AtomicU64),
        flags: c_int,
        runs: &'static AtomicU64,
    );
    fn qemu_plugin_tb_n_insns(block: Handle) -> usize;
    fn qemu_plugin_tb_get_insn(block: Handle, index: usize) -> Handle;
    fn qemu_plugin_insn_disas(instruction: Handle) -> *const c_char;
}

/// The version of the interface.
#[unsafe(export_name = "qemu_plugin_version")]
pub static VERSION: c_int = 1;

static BLOCKS: Mutex<Vec<(&AtomicU64, String)>> = Mutex::new(Vec::new());

/// # Safety
/// Only QEMU may call it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qemu_plugin_install(
    id: Id,
    _info: Handle,
    _count: c_int,
    _options: Handle,
) -> c_int {
    // SAFETY: the id is QEMU's.
    unsafe {
        qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
        qemu_plugin_register_atexit_cb(id, ended, ptr::null_mut());
    }
    0
}

unsafe extern "C" fn translated(_: Id, block: Handle) {
    let runs = Box::leak(Box::new(AtomicU64::new(0)));
    // SAFETY: the block is valid during this call. Each text is a new C string, which is never freed.
    let instructions: Vec<_> = unsafe {
        qemu_plugin_register_vcpu_tb_exec_cb(block, entered, 0, runs);
        let text = |i| CStr::from_ptr(qemu_plugin_insn_disas(qemu_plugin_tb_get_insn(block, i)));
        (0..qemu_plugin_tb_n_insns(block)).map(|i| text(i).to_string_lossy().replace('\t', " ")).collect()
    };
    BLOCKS.lock().expect("a panic here aborts").push((runs, instructions.join("\t")));
}

extern "C" fn entered(_cpu: c_uint, runs: &AtomicU64) {
    runs.fetch_add(1, Ordering::Relaxed);
}

extern "C" fn ended(_: Id, _: Handle) {
    let blocks = BLOCKS.lock().expect("a panic here aborts");
    let line =
        |(runs, text): &(&AtomicU64, String)| format!("block\t{}\t{text}\n", runs.load(Ordering::Relaxed));
    std::io::stderr().write_all(blocks.iter().map(line).collect::<String>().as_bytes()).expect("it is open");
}
