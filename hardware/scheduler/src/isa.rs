//! The instruction set. The RTL's package is generated from this.

/// The bits that the multiplier takes from b in one cycle.
pub const DIGIT_BITS: u32 = 68;
/// The bits of a that one lane of the multiplier takes.
pub const LANE_BITS: u32 = 96;
/// The bits of a register's number.
pub const REGISTER_BITS: u32 = 9;
/// The bits of an argument's place in its frame.
pub const ARGUMENT_SLOT_BITS: u32 = 6;
/// The bits of an instruction's address.
pub const CODE_ADDRESS_BITS: u32 = 12;
/// The bits of an argument's address.
pub const ARGUMENT_ADDRESS_BITS: u32 = 12;
/// The bits of a call's address.
pub const CALL_ADDRESS_BITS: u32 = 10;

/// The operand that stands for a frame's first argument. Those below it are registers.
pub const FIRST_ARGUMENT: u32 = (1 << REGISTER_BITS) - (1 << ARGUMENT_SLOT_BITS);
/// The most bits by which a linear operation shifts b.
pub const MAX_SHIFT: u32 = 3;
/// The cycles from the last instruction of a body to the first of the next, without a pause.
pub const CALL_CYCLES: u32 = 3;
/// The cycles of a run besides those of its bodies.
pub const RUN_CYCLES: u32 = 5;

/// What an instruction writes to d. No code is 0, so that empty memory is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    /// a + b·2^`amount`.
    Add = 1,
    /// a − b·2^`amount`.
    Sub,
    /// [`Self::Add`] if a is negative, and otherwise [`Self::Sub`].
    Shrink,
    /// [`Self::Add`] if a is negative, and otherwise a.
    Lift,
    /// a times n = `amount` + 1 digits of b's integer part from digit `first` on, over 2^(68n).
    Mul,
    /// The same with digits of b's fraction.
    MulFraction,
}

impl Opcode {
    pub const ALL: [Self; 6] = [Self::Add, Self::Sub, Self::Shrink, Self::Lift, Self::Mul, Self::MulFraction];
}

/// What an instruction does, without its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub opcode: Opcode,
    pub amount: u32,
    pub first: u32,
}

impl Action {
    /// The cycles for which it holds the multiplier.
    pub fn rows(self) -> u32 {
        if matches!(self.opcode, Opcode::Mul | Opcode::MulFraction) { self.amount + 1 } else { 0 }
    }

    /// The cycles until an instruction may read its result. It writes in the last of them.
    ///
    /// With four rows the two differ by a multiple of 4. So a product writes in the cycle that the start of a later
    /// one leaves free, and the two cost linear operations only one slot.
    pub fn latency(self) -> u32 {
        if self.rows() == 0 { 6 } else { 14 + self.rows() }
    }
}

/// Declares a word's fields from bit 0 up, each with its width.
macro_rules! word {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $bits:expr,)+ }) => {
        $(#[$doc])*
        pub struct $name {
            $($(#[$field_doc])* pub $field: u32,)+
        }

        impl $name {
            pub const FIELDS: &[(&str, u32)] = &[$((stringify!($field), $bits)),+];

            pub fn encode(&self) -> u64 {
                let fields = [$(self.$field),+].into_iter().zip(Self::FIELDS).rev();
                fields.fold(0, |word, (value, (name, bits))| {
                    assert!(value >> bits == 0, "{value} does not fit the field {name}");
                    word << bits | u64::from(value)
                })
            }
        }
    };
}

word! {
    /// A word of the memory of code.
    Instruction {
        d: REGISTER_BITS,
        a: REGISTER_BITS,
        b: REGISTER_BITS,
        /// The idle cycles that follow.
        pause: 5,
        opcode: 3,
        amount: 3,
        first: 3,
        /// Whether it ends its body.
        last: 1,
    }
}

word! {
    /// A word of the memory of calls.
    Call {
        /// The address of its first instruction.
        body: CODE_ADDRESS_BITS,
        /// The address of its first argument.
        frame: ARGUMENT_ADDRESS_BITS,
        /// Whether it ends the run.
        last: 1,
    }
}

/// The digits of a register on each side of its point, for a value of the parameter `Width`.
pub fn digits(width: u32) -> u32 {
    (width + 4).div_ceil(DIGIT_BITS)
}
