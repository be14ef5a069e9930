//! What a module's `target datalayout` decides: the width of its pointers, and how its types are aligned.
//!
//! The reader works out every size and offset, and makes the padding of constants explicit. So what it returns can be
//! laid out by [`Type::size`] and [`Type::members`], whatever the target.

use crate::types::MOST_ALIGN;
use crate::{Type, Value, ValueKind};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Layout {
    /// Pointers have 16 bits. A module that does not say has this.
    #[default]
    Near,
    /// Pointers have 32 bits, and types are aligned to up to four bytes.
    Far,
}

impl Layout {
    pub fn named(datalayout: &str) -> Layout {
        if datalayout.split('-').any(|part| part.starts_with("p:32:")) { Layout::Far } else { Layout::Near }
    }

    pub fn pointer(self) -> Type {
        if self == Layout::Far { Type::FarPointer } else { Type::Pointer }
    }

    fn most_align(self) -> u32 {
        if self == Layout::Far { 4 } else { MOST_ALIGN }
    }

    pub fn size(self, ty: &Type) -> u32 {
        ty.size_aligned_up_to(self.most_align())
    }

    pub fn align(self, ty: &Type) -> u32 {
        ty.align_up_to(self.most_align())
    }

    /// The offset and type of a field.
    pub fn field(self, ty: &Type, index: usize) -> Option<(u32, &Type)> {
        ty.extents(self.most_align()).nth(index).map(|(extent, field)| (extent.start, field))
    }

    /// Whether a value of this type has padding inside it that [`Type::members`] does not know of.
    pub fn pads(self, ty: &Type) -> bool {
        let moves_fields = || !ty.extents(self.most_align()).eq(ty.extents(MOST_ALIGN));
        match ty {
            _ if self == Layout::Near || ty.bits().is_some() => false,
            _ if self.size(ty) != ty.size() => true,
            Type::Array(_, element) => self.pads(element),
            Type::Struct { fields, .. } => moves_fields() || fields.iter().any(|field| self.pads(field)),
            _ => false,
        }
    }

    /// The same bytes, with the padding as members of a packed structure.
    pub fn padded(self, value: Value) -> Value {
        let size = self.size(&value.ty);
        match value.kind {
            _ if !self.pads(&value.ty) => value,
            ValueKind::Aggregate(members) => {
                let (mut fields, mut end) = (Vec::new(), 0);
                for ((extent, _), member) in value.ty.extents(self.most_align()).zip(members) {
                    let member = self.padded(member);
                    fields.push(zeros(extent.start.saturating_sub(end)));
                    end = extent.start.saturating_add(member.ty.size());
                    fields.push(member);
                }
                fields.push(zeros(size.saturating_sub(end)));
                let ty = Type::Struct { packed: true, fields: fields.iter().map(|it| it.ty.clone()).collect() };
                Value { ty, kind: ValueKind::Aggregate(fields) }
            }
            kind => Value { kind, ..zeros(size) },
        }
    }
}

fn zeros(bytes: u32) -> Value {
    Value { ty: Type::Array(bytes, Type::Int(8).into()), kind: ValueKind::Zero }
}
