//! The real driver and the scheduler's programs against the RTL.

mod faults;
mod pairings;
mod vectors;

#[test]
fn the_rtl_is_clean_at_every_width() {
    for width in [288, 384, 480] {
        sequencer::design_of_width(width).lint().unwrap();
    }
}
