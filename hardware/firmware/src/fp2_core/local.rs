//! A processor's own variables. The library's operators have no argument that could carry them.

use core::cell::Cell;
use core::ops::Deref;

/// A cell that may be a static.
pub struct Local<T>(Cell<T>);

// SAFETY: each processor has a memory of its own, one thread and no interrupts.
unsafe impl<T> Sync for Local<T> {}

impl<T> Local<T> {
    pub const fn new(value: T) -> Self {
        Self(Cell::new(value))
    }
}

impl<T> Deref for Local<T> {
    type Target = Cell<T>;

    #[inline(always)]
    fn deref(&self) -> &Cell<T> {
        &self.0
    }
}
