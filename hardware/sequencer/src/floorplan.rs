//! Where the multipliers and the registers go on an LFE5U-85F.
//!
//! Left alone, nextpnr strings the multipliers of all lanes along the same rows, and then cannot route them.

use eda::Group;

/// Where each group of four multipliers, or of four block RAMs, starts along its row.
const COLUMNS: [usize; 13] = [4, 13, 22, 31, 40, 49, 58, 69, 78, 87, 96, 105, 114];

/// For each limb of each lane, the first of its two groups, and their row. Lanes run from left to right.
const LIMBS: [[(usize, usize); 4]; 4] = [
    [(0, 10), (2, 10), (0, 34), (2, 34)],
    [(4, 10), (4, 34), (2, 58), (4, 58)],
    [(6, 58), (8, 58), (6, 34), (6, 10)],
    [(8, 34), (10, 34), (8, 10), (10, 10)],
];

/// The block RAMs of one copy of the registers, and how many of them hold only fraction.
const RAMS: usize = 23;
const FRACTION_RAMS: usize = 11;

/// The floorplan of [`design`](crate::design), for [`eda::Design::clock_rate`].
pub fn floorplan() -> Vec<Group> {
    let multipliers = (0..16).map(|i| {
        let (first, y) = LIMBS[i / 4][i % 4];
        let sites = COLUMNS[first..first + 2]
            .iter()
            .map(|x| [0, 1, 4, 5].map(|k| format!("X{}/Y{y}/MULT18_{k}", x + k)));
        let name = format!("gen_lane[{}].u_lane.gen_column[{}]", i / 4, i % 4);
        Group { kind: "MULT18X18D", name, sites: sites.flatten().collect() }
    });
    // Integer parts lie below the lanes and fractions below those. Every third site stays free, to leave room for wires.
    let registers = (0..2 * RAMS).map(|i| {
        let (y, position) = if i < 2 * FRACTION_RAMS { (82, i) } else { (70, i - 2 * FRACTION_RAMS) };
        let (group, k) = (2 + 3 * position / 8, 3 * position / 2 % 4);
        let name = format!("gen_operand[{}].u_registers.words.0.{}$", i % 2, i / 2);
        Group { kind: "DP16KD", name, sites: vec![format!("X{}/Y{y}/EBR{k}", COLUMNS[group] + 2 * k)] }
    });
    multipliers.chain(registers).collect()
}
