//! The five designs behind one interface.

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;
use codesign::{Kind, System};

#[derive(Clone, Copy)]
pub enum Design {
    WithProcessors(Kind),
    Sequencer,
}

impl Design {
    pub const ALL: [Self; 5] = [
        Self::WithProcessors(Kind::Software),
        Self::WithProcessors(Kind::Montgomery),
        Self::WithProcessors(Kind::Karatsuba),
        Self::WithProcessors(Kind::Dual),
        Self::Sequencer,
    ];

    pub fn name(self) -> &'static str {
        if let Self::WithProcessors(kind) = self { kind.name() } else { "sequencer" }
    }

    /// The paper's curve comes first.
    pub fn curves(self) -> Vec<&'static str> {
        match self {
            Self::WithProcessors(_) => codesign::Curve::ALL.map(codesign::Curve::name).into(),
            Self::Sequencer => sequencer::Curve::ALL.map(sequencer::Curve::name).into(),
        }
    }

    pub fn check_curve(self, curve: &str) -> Result<()> {
        ensure!(
            self.curves().contains(&curve),
            "{} runs {}, and not {curve}",
            self.name(),
            self.curves().join(", ")
        );
        Ok(())
    }
}

impl ValueEnum for Design {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

/// A running simulation of one design, for one curve.
pub struct Machine {
    pub hardware: eda::Design,
    simulator: Simulator,
}

enum Simulator {
    WithProcessors(codesign::Simulator),
    Sequencer(sequencer::Simulator),
}

pub struct Outcome {
    /// The twelve big-endian coefficients.
    pub value: Vec<u8>,
    pub cycles: u64,
}

impl Machine {
    pub fn start(design: Design, curve: &str) -> Result<Self> {
        let unknown = || format!("{} does not run {curve}", design.name());
        Ok(match design {
            Design::WithProcessors(kind) => {
                let curve = codesign::Curve::ALL.into_iter().find(|known| known.name() == curve);
                let system = System::build(kind, curve.with_context(unknown)?)?;
                Self {
                    hardware: system.design().clone(),
                    simulator: Simulator::WithProcessors(system.simulator()?),
                }
            }
            Design::Sequencer => {
                let simulator =
                    sequencer::Simulator::new(sequencer::Curve::from_name(curve).with_context(unknown)?)?;
                Self { hardware: sequencer::design(), simulator: Simulator::Sequencer(simulator) }
            }
        })
    }

    /// A point is its big-endian coordinates, or none at infinity.
    pub fn pair(&mut self, p: Option<&[u8]>, q: Option<&[u8]>) -> Result<Outcome> {
        Ok(match &mut self.simulator {
            Simulator::WithProcessors(simulator) => {
                let codesign::Pairing { value, cycles, .. } = simulator.pair(p, q)?;
                Outcome { value, cycles }
            }
            Simulator::Sequencer(simulator) => {
                let sequencer::Outcome { coefficients, cycles } = simulator.pair(p, q)?;
                Outcome { value: coefficients.concat(), cycles }
            }
        })
    }
}
