//! The operands of machine instructions.

use super::{Register, RegisterSet};
use crate::symbols::SymbolId;
use crate::word::{Base, Half, Size};

/// A number, or an address that is fixed later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Constant {
    pub base: Option<Base>,
    pub offset: u16,
}

impl Constant {
    pub fn is_in_frame(self) -> bool {
        self.base.is_some_and(Base::is_in_frame)
    }
}

/// In encoding order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
pub enum Segment {
    #[strum(serialize = "es")]
    Extra,
    #[strum(serialize = "cs")]
    Code,
    #[strum(serialize = "ss")]
    Stack,
    #[strum(serialize = "ds")]
    Data,
}

/// A displacement in the frame brings BP with it. SS equals DS, so that changes no segment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    /// With two registers, the first is BX.
    pub registers: [Option<Register>; 2],
    pub displacement: Constant,
    /// In the segment that ES names.
    pub far: bool,
    pub volatile: bool,
}

impl Memory {
    pub fn at(base: Base, offset: u16) -> Memory {
        Memory { displacement: Constant { base: Some(base), offset }, ..Memory::default() }
    }

    pub fn through(register: Register, offset: u16) -> Memory {
        Memory { registers: [Some(register), None], displacement: Constant { base: None, offset }, ..Memory::default() }
    }

    pub fn plus(mut self, bytes: u16) -> Memory {
        self.displacement.offset = self.displacement.offset.wrapping_add(bytes);
        self
    }

    pub fn has_registers(self) -> bool {
        self.registers[0].is_some()
    }

    /// The real registers that can stand at this place of `registers`.
    pub fn allowed(self, place: usize) -> RegisterSet {
        match (place, self.registers[1]) {
            (0, Some(_)) => RegisterSet::of(&[super::BX]),
            (0, None) if !self.displacement.is_in_frame() => RegisterSet::POINTERS,
            _ => RegisterSet::INDEXES,
        }
    }

    /// Whether no pointer can reach it.
    pub fn is_private(self) -> bool {
        matches!(self.displacement.base, Some(Base::Spill(_) | Base::Arguments))
    }

    /// Whether two accesses could touch the same byte, given that their registers hold still between them.
    pub fn may_overlap(self, size: Size, other: Memory, other_size: Size) -> bool {
        let (mine, theirs) = (self.displacement, other.displacement);
        if self.registers == other.registers && mine.base == theirs.base && !self.far && !other.far {
            return theirs.offset.wrapping_sub(mine.offset) < size.bytes()
                || mine.offset.wrapping_sub(theirs.offset) < other_size.bytes();
        }
        let is_named = |memory: Memory| !memory.has_registers() && !memory.far && memory.displacement.base.is_some();
        !(self.is_private() || other.is_private() || is_named(self) && is_named(other))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Operand {
    #[default]
    None,
    Register(Register),
    /// Of a virtual register.
    Half(Register, Half),
    Immediate(Constant),
    Memory(Memory),
    Segment(Segment),
}

impl Operand {
    pub fn number(number: u16) -> Operand {
        Operand::Immediate(Constant { base: None, offset: number })
    }

    pub fn symbol(symbol: SymbolId) -> Operand {
        Operand::Immediate(Constant { base: Some(Base::Symbol(symbol)), offset: 0 })
    }

    pub fn as_number(self) -> Option<u16> {
        if let Operand::Immediate(Constant { base: None, offset }) = self { Some(offset) } else { None }
    }

    pub fn as_symbol(self) -> Option<SymbolId> {
        if let Operand::Immediate(Constant { base: Some(Base::Symbol(symbol)), .. }) = self {
            Some(symbol)
        } else {
            None
        }
    }

    /// The symbol that it stands for, or counts its address from.
    pub fn symbol_mut(&mut self) -> Option<&mut SymbolId> {
        match self {
            Operand::Immediate(Constant { base: Some(Base::Symbol(symbol)), .. })
            | Operand::Memory(Memory { displacement: Constant { base: Some(Base::Symbol(symbol)), .. }, .. }) => {
                Some(symbol)
            }
            _ => None,
        }
    }

    pub fn register(self) -> Option<Register> {
        if let Operand::Register(register) = self { Some(register) } else { None }
    }

    pub fn memory(self) -> Option<Memory> {
        if let Operand::Memory(memory) = self { Some(memory) } else { None }
    }

    /// One byte of a word operand.
    pub fn half(self, half: Half) -> Option<Operand> {
        match self {
            Operand::Register(register) if register.is_virtual() => Some(Operand::Half(register, half)),
            Operand::Register(register) if register.has_halves() => Some(register.half(half).into()),
            Operand::Memory(memory) => Some(memory.plus(half as u16).into()),
            _ => Some(Operand::number(self.as_number()?.to_le_bytes()[half as usize].into())),
        }
    }

    /// Every register that it names.
    pub fn registers(self) -> impl Iterator<Item = Register> {
        let registers = match self {
            Operand::Register(register) | Operand::Half(register, _) => [Some(register), None],
            Operand::Memory(memory) => memory.registers,
            _ => [None, None],
        };
        registers.into_iter().flatten()
    }

    pub fn registers_mut(&mut self) -> impl Iterator<Item = &mut Register> {
        let registers = match self {
            Operand::Register(register) | Operand::Half(register, _) => [Some(register), None],
            Operand::Memory(memory) => memory.registers.each_mut().map(Option::as_mut),
            _ => [None, None],
        };
        registers.into_iter().flatten()
    }

    /// After allocation.
    pub fn units(self) -> RegisterSet {
        let units = |register: Option<Register>| register.map_or(RegisterSet::NONE, Register::units);
        match self {
            Operand::Register(register) | Operand::Half(register, _) => register.units(),
            Operand::Memory(Memory { registers: [first, second], .. }) => units(first) | units(second),
            _ => RegisterSet::NONE,
        }
    }
}

impl From<Register> for Operand {
    fn from(register: Register) -> Operand {
        Operand::Register(register)
    }
}

impl From<Memory> for Operand {
    fn from(memory: Memory) -> Operand {
        Operand::Memory(memory)
    }
}

impl From<Segment> for Operand {
    fn from(segment: Segment) -> Operand {
        Operand::Segment(segment)
    }
}
