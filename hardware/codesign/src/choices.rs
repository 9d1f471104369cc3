//! The designs and the curves.

/// A design.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One processor alone.
    Software,
    /// One processor and the Montgomery core.
    Montgomery,
    /// One processor and the Fp2 core.
    Karatsuba,
    /// Two processors and the Fp2 core.
    Dual,
}

impl Kind {
    /// From the slowest to the fastest.
    pub const ALL: [Self; 4] = [Self::Software, Self::Montgomery, Self::Karatsuba, Self::Dual];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Software => "software",
            Self::Montgomery => "montgomery",
            Self::Karatsuba => "karatsuba",
            Self::Dual => "dual",
        }
    }

    /// The firmware of each processor, the main one first.
    pub(crate) fn programs(self) -> Vec<&'static str> {
        if self == Self::Dual { vec!["driver", "helper"] } else { vec![self.name()] }
    }

    /// How many Montgomery multipliers its core has.
    pub(crate) fn multipliers(self) -> u64 {
        match self {
            Self::Software => 0,
            Self::Montgomery => 1,
            Self::Karatsuba | Self::Dual => 2,
        }
    }
}

/// A curve that has firmware.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    /// The paper's curve.
    Bn254Beuchat,
    /// Ethereum's BN254.
    Bn254,
    /// BLS12-381.
    Bls12_381,
}

impl Curve {
    /// Every design serves all of these.
    pub const ALL: [Self; 3] = [Self::Bn254Beuchat, Self::Bn254, Self::Bls12_381];

    /// Its name on the command line, and that of the firmware's feature.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bn254Beuchat => "bn254-beuchat",
            Self::Bn254 => "bn254",
            Self::Bls12_381 => "bls12-381",
        }
    }

    /// The length of an element of Fp.
    pub fn element_bytes(self) -> usize {
        if self == Self::Bls12_381 { 48 } else { 32 }
    }
}
