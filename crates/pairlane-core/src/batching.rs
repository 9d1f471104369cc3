//! Decides when it is faster to put one value in each vector lane than to process the values one at a time.

/// The size and the cost of a back end's batches.
#[derive(Clone, Copy, Debug)]
pub struct Batching {
    /// How many values a batch holds.
    pub width: usize,
    /// About how many times as long an operation takes on a batch as on one value.
    pub slowdown: f32,
}

impl Batching {
    /// Whether pairings are faster in lanes.
    pub const fn pays(self) -> bool {
        self.slowdown < self.width as f32
    }

    /// Whether the pairs of a product go into lanes. Their state then leaves the first-level cache and takes much of the
    /// stack, so a small gain is not enough.
    pub const fn pays_in_products(self) -> bool {
        self.slowdown < 0.9 * self.width as f32
    }

    /// How many of `count` unrelated values should go into lanes. Full batches always do. A last, partial batch does
    /// only if it is faster than processing its values one at a time.
    pub fn worth_lanes(self, count: usize) -> usize {
        match count % self.width {
            _ if self.width == 1 => 0,
            rest if rest as f32 > self.slowdown => count,
            rest => count - rest,
        }
    }
}
