//! The instruction set and the register map, as SystemVerilog.

use crate::isa::{self, Call, Instruction, Opcode};
use pairlane_sequencer::map::{self, State};

const SIZES: [(&str, u32); 8] = [
    ("DigitBits", isa::DIGIT_BITS),
    ("LaneBits", isa::LANE_BITS),
    ("RegisterBits", isa::REGISTER_BITS),
    ("ArgumentSlotBits", isa::ARGUMENT_SLOT_BITS),
    ("CodeAddressBits", isa::CODE_ADDRESS_BITS),
    ("ArgumentAddressBits", isa::ARGUMENT_ADDRESS_BITS),
    ("CallAddressBits", isa::CALL_ADDRESS_BITS),
    ("BusAddressBits", map::ADDRESS_BITS),
];

const ADDRESSES: [(&str, u32); 12] = [
    ("Identity", map::IDENTITY),
    ("Width", map::WIDTH),
    ("State", map::STATE),
    ("Cycles", map::CYCLES),
    ("Clear", map::CLEAR),
    ("Start", map::START),
    ("Store", map::STORE),
    ("Fetch", map::FETCH),
    ("Data", map::DATA),
    ("Calls", map::CALLS),
    ("Arguments", map::ARGUMENTS),
    ("Code", map::CODE),
];

/// The text of `sequencer_pkg.sv`.
pub fn package() -> String {
    let address =
        |(name, offset)| format!("  localparam logic [BusAddressBits-1:0] Address{name} = 'h{offset:04x};\n");
    let sections = [
        SIZES.map(|(name, bits)| format!("  localparam int {name} = {bits};\n")).concat(),
        enumeration("opcode_e", &Opcode::ALL.map(|opcode| format!("Op{opcode:?} = {}", opcode as u32))),
        structure("instruction_t", Instruction::FIELDS),
        structure("call_t", Call::FIELDS),
        enumeration("state_e", &State::ALL.map(|state| format!("State{state:?} = {}", state as u32))),
        format!("  localparam logic [31:0] Identity = 'h{:08x};\n", map::IDENTITY_VALUE),
        ADDRESSES.map(address).concat(),
    ];
    format!(
        "// Generated from scheduler/src/isa.rs and driver/src/map.rs by `cargo run -p sequencer -- package`.\n\
         package sequencer_pkg;\n{}endpackage\n",
        sections.join("\n")
    )
}

fn enumeration(name: &str, members: &[String]) -> String {
    format!("  typedef enum logic [2:0] {{\n    {}\n  }} {name};\n", members.join(",\n    "))
}

fn structure(name: &str, fields: &[(&str, u32)]) -> String {
    let members: String =
        fields.iter().rev().map(|(field, bits)| format!("    logic [{}:0] {field};\n", bits - 1)).collect();
    format!("  typedef struct packed {{\n{members}  }} {name};\n")
}

#[test]
fn the_committed_package_is_current() {
    assert_eq!(include_str!("../../rtl/sequencer/sequencer_pkg.sv"), package());
}
