//! Near and far pointers, and the arithmetic on them.
//!
//! A far pointer has two parts, its offset and its segment. No object crosses the end of its segment, so a step within
//! an object changes only the offset.

use llvm_text::{Definition, Value};

use super::{Legalizer, Parts, Result, constant, width};
use crate::flow::BlockId;
use crate::symbols::SymbolId;
use crate::word::{Alu, Base, Op, Operand, Shift, Size, ZERO};

#[derive(Clone, Copy)]
pub struct Pointer {
    pub offset: Operand,
    /// `None` for the data segment.
    pub segment: Option<Operand>,
}

impl Pointer {
    pub const fn near(offset: Operand) -> Pointer {
        Pointer { offset, segment: None }
    }

    pub fn of(parts: &[Operand]) -> Pointer {
        Pointer { offset: parts[0], segment: parts.get(1).copied() }
    }

    pub fn is_far(self) -> bool {
        self.segment.is_some()
    }
}

impl Legalizer<'_, '_> {
    pub(super) fn pointer(&mut self, value: &Value) -> Result<Pointer> {
        let (parts, bits) = (self.parts(value)?, width(&value.ty)?);
        Ok(Pointer::of(&self.resize(&parts, bits, bits.clamp(16, 32), false)))
    }

    pub(super) fn data_segment(&mut self) -> Operand {
        self.build.emit_one(Op::DataSegment, Vec::new(), Size::Word)
    }

    pub(super) fn segment(&mut self, pointer: Pointer) -> Operand {
        pointer.segment.unwrap_or_else(|| self.data_segment())
    }

    /// The upper word of a far pointer to the symbol. A function's pointer is the same word as in any other program,
    /// with zero above it.
    pub(super) fn segment_of(&mut self, symbol: SymbolId) -> Operand {
        if let Some(&segment) = self.segments.get(&symbol) {
            return segment;
        }
        match self.symbols.definition(symbol) {
            Definition::Function(_) => ZERO,
            _ if self.symbols.is_far(symbol) => {
                // Read once, at the entry, so that it is one value throughout.
                let pointer = Operand::Address(Base::Symbol(self.symbols.far_pointer_to(symbol)), 0);
                let current = std::mem::replace(&mut self.build.block, BlockId::ENTRY);
                let segment = self.load_part(Pointer::near(pointer), 2, Size::Word, false);
                self.build.block = current;
                *self.segments.entry(symbol).or_insert(segment)
            }
            _ => self.data_segment(),
        }
    }

    pub(super) fn offset(&mut self, base: &Value, offset: u16, scaled: &[(Value, u16)]) -> Result<Parts> {
        let Pointer { offset: mut address, segment } = self.pointer(base)?;
        for (index, stride) in scaled {
            let index = self.word(index, true)?;
            let distance = self.build.multiply(index, Operand::Word(*stride));
            address = self.build.alu(Alu::Add, address, distance);
        }
        Ok([self.build.alu_with(Alu::Add, address, offset)].into_iter().chain(segment).collect())
    }

    pub(super) fn wrapping_offset(&mut self, base: &Value, offset: u32, scaled: &[(Value, u32)]) -> Result<Parts> {
        let number = |number: u32| constant(32, |at| (number >> (16 * at)) as u16);
        let (base, bits) = (self.parts(base)?, width(&base.ty)?);
        let mut address = self.resize(&base, bits, 32, false);
        for (index, stride) in scaled {
            let parts = self.parts(index)?;
            let index = self.resize(&parts, width(&index.ty)?, 32, true);
            let distance = match stride.is_power_of_two() {
                true => self.shift(Shift::Left, &index, Operand::Word(stride.ilog2() as u16), 32)?,
                false => self.multiply(&index, &number(*stride), 32)?,
            };
            address = self.alu(Alu::Add, &address, &distance, 32);
        }
        Ok(self.alu(Alu::Add, &address, &number(offset), 32))
    }
}
