//! Loads, stores, copies and fills.

use llvm_text::{Goal, Type};

use super::{Legalizer, Parts, Result, shape};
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
    pub(super) fn load_part(&mut self, address: Operand, offset: u16, size: Size, volatile: bool) -> Operand {
        let address = Address::new(address, offset);
        self.build.access(MemoryAccess { address, stored: None, segment: None, volatile }, &[size])[0]
    }

    pub(super) fn store_part(&mut self, address: Operand, offset: u16, part: Operand, volatile: bool) {
        let address = Address::new(address, offset);
        self.build.access(MemoryAccess { address, stored: Some(part), segment: None, volatile }, &[]);
    }

    pub(super) fn load(&mut self, ty: &Type, address: Operand, volatile: bool) -> Result<Parts> {
        let load = |piece: Piece| {
            let part = self.load_part(address, piece.offset, piece.stored, volatile);
            if piece.held == Size::Word { self.build.widen(part, false) } else { part }
        };
        Ok(pieces(ty, 0)?.into_iter().map(load).collect())
    }

    pub(super) fn store(&mut self, ty: &Type, parts: &[Operand], address: Operand, volatile: bool) -> Result<()> {
        for (piece, &part) in pieces(ty, 0)?.into_iter().zip(parts) {
            let part = if piece.stored == Size::Byte { self.build.low_byte(part) } else { part };
            self.store_part(address, piece.offset, part, volatile);
        }
        Ok(())
    }

    /// Up to this length, plain moves beat a string instruction or a call.
    fn is_short(&self, length: u16) -> bool {
        length <= if self.source.goal == Goal::Speed { 8 } else { 4 }
    }

    pub(super) fn copy(&mut self, to: Operand, from: Operand, length: Operand, may_overlap: bool) -> Result<()> {
        let (bulk, count) = match length.number() {
            Some(length) if self.is_short(length) => {
                let mut pending = Vec::new();
                for (at, size) in units(length) {
                    pending.push((at, self.load_part(from, at, size, false)));
                    if !may_overlap || at + 2 >= length {
                        pending.drain(..).for_each(|(at, part)| self.store_part(to, at, part, false));
                    }
                }
                return Ok(());
            }
            _ if may_overlap => return self.helper("move_bytes", vec![to, from, length]),
            _ if self.source.goal != Goal::Speed => return self.helper("copy_bytes", vec![to, from, length]),
            Some(length) if length % 2 == 0 => (Bulk::Copy(Size::Word), Operand::Word(length / 2)),
            _ => (Bulk::CopyPairs, length),
        };
        self.build.emit(Op::Bulk(bulk), vec![to, from, count], &[]);
        Ok(())
    }

    pub(super) fn fill(&mut self, to: Operand, byte: Operand, length: Operand) -> Result<()> {
        let word = self.build.pack(byte, byte);
        let (bulk, count) = match length.number() {
            Some(length) if self.is_short(length) => {
                for (at, size) in units(length) {
                    self.store_part(to, at, if size == Size::Byte { byte } else { word }, false);
                }
                return Ok(());
            }
            _ if self.source.goal != Goal::Speed => return self.helper("fill_bytes", vec![to, byte, length]),
            Some(length) if length % 2 == 0 => (Bulk::Fill(Size::Word), Operand::Word(length / 2)),
            _ => (Bulk::FillPairs, length),
        };
        self.build.emit(Op::Bulk(bulk), vec![to, word, count], &[]);
        Ok(())
    }

    pub(super) fn copy_down(&mut self, to: Operand, from: Operand, length: Operand) {
        let last = self.build.alu_with(Alu::Sub, length, 1);
        let (to, from) = (self.build.alu(Alu::Add, to, last), self.build.alu(Alu::Add, from, last));
        self.build.emit(Op::Bulk(Bulk::CopyDown), vec![to, from, length], &[]);
    }
}
