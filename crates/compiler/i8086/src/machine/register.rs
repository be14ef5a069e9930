//! Registers, real and virtual, and sets of real ones.

use std::fmt;

use index_vec::{Idx, IndexVec};

use crate::word::{Half, Size};

/// 0 to 7 are the word registers and 8 to 15 the byte registers, each in encoding order. The rest are virtual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(u32);

impl Idx for Register {
    fn from_usize(number: usize) -> Register {
        Register(number as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Something for each register of a function, real and virtual.
pub type PerRegister<T> = IndexVec<Register, T>;

pub const AX: Register = Register(0);
pub const CX: Register = Register(1);
pub const DX: Register = Register(2);
pub const BX: Register = Register(3);
pub const SP: Register = Register(4);
pub const BP: Register = Register(5);
pub const SI: Register = Register(6);
pub const DI: Register = Register(7);
pub const AL: Register = Register(8);
pub const CL: Register = Register(9);
pub const AH: Register = Register(12);

pub const REAL_REGISTERS: usize = 16;

impl Register {
    pub fn is_virtual(self) -> bool {
        self.index() >= REAL_REGISTERS
    }

    /// Of a real register.
    pub fn size(self) -> Size {
        if self.0 < 8 { Size::Word } else { Size::Byte }
    }

    pub fn real_name(self) -> &'static str {
        ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di", "al", "cl", "dl", "bl", "ah", "ch", "dh", "bh"][self.index()]
    }

    pub fn encoding(self) -> u8 {
        self.0 as u8 & 7
    }

    pub fn has_halves(self) -> bool {
        self.0 < 4
    }

    pub fn half(self, half: Half) -> Register {
        debug_assert!(self.has_halves());
        Register(self.0 + 8 + 4 * half as u32)
    }

    /// The word register that a real register is, or is a half of.
    pub fn whole(self) -> Register {
        if self.0 < 8 { self } else { Register(self.0 & 3) }
    }

    /// The word register itself, or its low half.
    pub fn sized(self, size: Size) -> Register {
        if size == Size::Byte { self.half(Half::Low) } else { self }
    }

    /// What is to `new` as this register is to `old`: the whole of it, or the same half.
    pub fn counterpart(self, old: Register, new: Register) -> Option<Register> {
        let mut halves = [Half::Low, Half::High].into_iter().filter(|_| old.has_halves() && new.has_halves());
        (self == old).then_some(new).or_else(|| Some(new.half(halves.find(|&half| old.half(half) == self)?)))
    }

    /// The smallest registers that make it up.
    pub fn units(self) -> RegisterSet {
        if self.has_halves() { RegisterSet(0x1100 << self.0) } else { RegisterSet(1 << self.0) }
    }

    /// Every register that shares a bit with it.
    pub fn overlapping(self) -> RegisterSet {
        self.units() | RegisterSet::of(&[self, self.whole()])
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_virtual() { write!(f, "v{}", self.0) } else { f.write_str(self.real_name()) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RegisterSet(u16);

impl RegisterSet {
    pub const NONE: RegisterSet = RegisterSet(0);
    /// BP is never among them: a system that moves code follows it from frame to frame.
    pub const WORDS: RegisterSet = RegisterSet::of(&[AX, CX, DX, BX, SI, DI]);
    pub const BYTES: RegisterSet = RegisterSet(0xFF00);
    pub const LOW_BYTES: RegisterSet = RegisterSet(0x0F00);
    pub const WITH_HALVES: RegisterSet = RegisterSet::of(&[AX, CX, DX, BX]);
    pub const POINTERS: RegisterSet = RegisterSet::of(&[BX, SI, DI]);
    /// Also the registers that every function preserves.
    pub const INDEXES: RegisterSet = RegisterSet::of(&[SI, DI]);

    pub const fn of(registers: &[Register]) -> RegisterSet {
        match registers {
            [] => RegisterSet(0),
            [first, rest @ ..] => RegisterSet(1 << first.0 | RegisterSet::of(rest).0),
        }
    }

    pub fn all(size: Size) -> RegisterSet {
        if size == Size::Byte { RegisterSet::BYTES } else { RegisterSet::WORDS }
    }

    pub fn contains(self, register: Register) -> bool {
        self.0 >> register.0 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn intersects(self, other: RegisterSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Register> {
        let rest = std::iter::successors(Some(self.0), |&bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0).map(|bits| Register(bits.trailing_zeros()))
    }

    pub fn units(self) -> RegisterSet {
        RegisterSet((self.0 & !0xF) | ((self.0 & 0xF) * 0x1100))
    }
}

impl FromIterator<Register> for RegisterSet {
    fn from_iter<T: IntoIterator<Item = Register>>(registers: T) -> Self {
        RegisterSet(registers.into_iter().fold(0, |bits, register| bits | 1 << register.0))
    }
}

impl std::ops::BitOr for RegisterSet {
    type Output = RegisterSet;
    fn bitor(self, other: RegisterSet) -> RegisterSet {
        RegisterSet(self.0 | other.0)
    }
}

impl std::ops::BitAnd for RegisterSet {
    type Output = RegisterSet;
    fn bitand(self, other: RegisterSet) -> RegisterSet {
        RegisterSet(self.0 & other.0)
    }
}

impl std::ops::Sub for RegisterSet {
    type Output = RegisterSet;
    fn sub(self, other: RegisterSet) -> RegisterSet {
        RegisterSet(self.0 & !other.0)
    }
}
