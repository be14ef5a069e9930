//! Loads, stores, copies and fills.

use llvm_text::{Goal, Type};

use super::scalars::is_scalar;
use super::{Legalizer, Parts, Pointer, Result, shape};
use crate::word::{Address, Alu, Bulk, MemoryAccess, Op, Operand, Size};

/// Where one part of a value lies in memory. The top word of an `i24` takes only a byte there.
struct Piece {
    offset: u16,
    stored: Size,
    held: Size,
}

fn pieces(ty: &Type, offset: u16) -> Result<Vec<Piece>> {
    let sizes = shape(ty)?;
    let Some(bits) = ty.bits() else {
        let members = ty.members().map(|(at, member)| pieces(member, offset + at as u16));
        return Ok(members.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect());
    };
    let piece = |(index, held): (usize, Size)| {
        let stored = if bits <= 16 * index as u32 + 8 { Size::Byte } else { Size::Word };
        Piece { offset: offset + 2 * index as u16, stored, held }
    };
    Ok(sizes.into_iter().enumerate().map(piece).collect())
}

/// Words, and a byte if one is left over.
fn units(length: u16) -> impl Iterator<Item = (u16, Size)> {
    (0..length).step_by(2).map(move |at| (at, if length - at == 1 { Size::Byte } else { Size::Word }))
}

impl Legalizer<'_, '_> {
    pub(super) fn load_part(&mut self, address: Pointer, offset: u16, size: Size, volatile: bool) -> Operand {
        let (segment, address) = (address.segment, Address::new(address.offset, offset));
        self.build.access(MemoryAccess { address, stored: None, segment, volatile }, &[size])[0]
    }

    pub(super) fn store_part(&mut self, address: Pointer, offset: u16, part: Operand, volatile: bool) {
        let (segment, address) = (address.segment, Address::new(address.offset, offset));
        self.build.access(MemoryAccess { address, stored: Some(part), segment, volatile }, &[]);
    }

    pub(super) fn load(&mut self, ty: &Type, address: Pointer, volatile: bool) -> Result<Parts> {
        let load = |piece: Piece| {
            let part = self.load_part(address, piece.offset, piece.stored, volatile);
            if piece.held == Size::Word { self.build.widen(part, false) } else { part }
        };
        Ok(pieces(ty, 0)?.into_iter().map(load).collect())
    }

    pub(super) fn store(&mut self, ty: &Type, parts: &[Operand], address: Pointer, volatile: bool) -> Result<()> {
        for (piece, &part) in pieces(ty, 0)?.into_iter().zip(parts) {
            let part = if piece.stored == Size::Byte { self.build.low_byte(part) } else { part };
            self.store_part(address, piece.offset, part, volatile);
        }
        Ok(())
    }

    /// Up to this length, plain moves beat a string instruction or a call.
    fn is_short(&self, length: u16) -> bool {
        let longest = match self.source.goal {
            Goal::Speed => 8,
            Goal::Size => 6,
            Goal::MinimumSize => 4,
        };
        length <= longest
    }

    /// Whether a copy or a fill does better to call its helper. One of whole words takes only a byte more than the call.
    fn prefers_call(&self, length: Operand) -> bool {
        match self.source.goal {
            Goal::Speed => false,
            Goal::Size => length.number().is_none_or(|length| length % 2 == 1),
            Goal::MinimumSize => true,
        }
    }

    pub(super) fn copy(&mut self, to: Pointer, from: Pointer, length: Operand, may_overlap: bool) -> Result<()> {
        let (bulk, count) = match length.number() {
            Some(length) if self.is_short(length) || is_scalar(to.offset) || is_scalar(from.offset) => {
                let mut pending = Vec::new();
                for (at, size) in units(length) {
                    pending.push((at, self.load_part(from, at, size, false)));
                    if !may_overlap || at + 2 >= length {
                        pending.drain(..).for_each(|(at, part)| self.store_part(to, at, part, false));
                    }
                }
                return Ok(());
            }
            _ if to.is_far() || from.is_far() => {
                let arguments = self.far_operands(to, from, length);
                return self.helper(if may_overlap { "move_far_bytes" } else { "copy_far_bytes" }, arguments);
            }
            _ if may_overlap => return self.helper("move_bytes", vec![to.offset, from.offset, length]),
            _ if self.prefers_call(length) => return self.helper("copy_bytes", vec![to.offset, from.offset, length]),
            Some(length) if length % 2 == 0 => (Bulk::Copy(Size::Word), Operand::Word(length / 2)),
            _ => (Bulk::CopyPairs, length),
        };
        self.build.emit(Op::Bulk(bulk), vec![to.offset, from.offset, count], &[]);
        Ok(())
    }

    pub(super) fn fill(&mut self, to: Pointer, byte: Operand, length: Operand) -> Result<()> {
        let word = self.build.pack(byte, byte);
        let (bulk, count) = match length.number() {
            Some(length) if self.is_short(length) || is_scalar(to.offset) => {
                for (at, size) in units(length) {
                    self.store_part(to, at, if size == Size::Byte { byte } else { word }, false);
                }
                return Ok(());
            }
            _ if let Some(segment) = to.segment => {
                return self.helper("fill_far_bytes", vec![to.offset, byte, segment, length]);
            }
            _ if self.prefers_call(length) => return self.helper("fill_bytes", vec![to.offset, byte, length]),
            Some(length) if length % 2 == 0 => (Bulk::Fill(Size::Word), Operand::Word(length / 2)),
            _ => (Bulk::FillPairs, length),
        };
        self.build.emit(Op::Bulk(bulk), vec![to.offset, word, count], &[]);
        Ok(())
    }

    /// As the far string instructions and their helpers take them.
    pub(super) fn far_operands(&mut self, to: Pointer, from: Pointer, length: Operand) -> Parts {
        vec![to.offset, from.offset, self.segment(to), self.segment(from), length]
    }

    /// Makes the operands of a copy upwards, which start with two offsets and end with a length, those of one downwards.
    pub(super) fn start_at_last_bytes(&mut self, mut operands: Parts) -> Parts {
        let last = self.build.alu_with(Alu::Sub, operands[operands.len() - 1], 1);
        (0..2).for_each(|at| operands[at] = self.build.alu(Alu::Add, operands[at], last));
        operands
    }
}
