//! Types, and their layout with no alignment above two bytes.
//!
//! A target with 32-bit pointers aligns to four bytes. Only the reader needs to know: see `layout.rs`.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

/// An LLVM type, with named structures resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// No value; also stands for `metadata`.
    Void,
    /// An integer of this many bits.
    Int(u32),
    /// An IEEE number of this many bits.
    Float(u32),
    /// A near pointer.
    Pointer,
    /// So many elements.
    Array(u32, Rc<Type>),
    /// So many lanes.
    Vector(u32, Rc<Type>),
    /// Fields in order.
    Struct {
        /// Whether fields follow each other with no padding.
        packed: bool,
        /// The types of the fields.
        fields: Rc<[Type]>,
    },
    /// A pointer of 32 bits: an offset, and above it a segment.
    FarPointer,
}

/// The largest alignment of any type, in bytes.
pub(crate) const MOST_ALIGN: u32 = 2;

impl Type {
    /// The width of an integer, float or pointer.
    pub fn bits(&self) -> Option<u32> {
        match self {
            Type::Int(bits) | Type::Float(bits) => Some(*bits),
            Type::Pointer => Some(16),
            Type::FarPointer => Some(32),
            _ => None,
        }
    }

    /// Whether it is a pointer, near or far.
    pub fn is_pointer(&self) -> bool {
        matches!(self, Type::Pointer | Type::FarPointer)
    }

    /// The alignment in bytes.
    pub fn align(&self) -> u32 {
        self.align_up_to(MOST_ALIGN)
    }

    /// The distance between two elements of an array of this type. Saturates rather than overflows.
    pub fn size(&self) -> u32 {
        self.size_aligned_up_to(MOST_ALIGN)
    }

    /// The byte offset and type of each field or element; nothing for a scalar.
    pub fn members(&self) -> impl Iterator<Item = (u32, &Type)> {
        self.extents(MOST_ALIGN).map(|(extent, member)| (extent.start, member))
    }

    pub(crate) fn align_up_to(&self, most: u32) -> u32 {
        match self {
            Type::Void | Type::Int(..=8) | Type::Struct { packed: true, .. } => 1,
            Type::Int(..=16) | Type::Float(16) => 2,
            Type::Array(_, element) => element.align_up_to(most),
            Type::Struct { fields, .. } => fields.iter().map(|field| field.align_up_to(most)).max().unwrap_or(1),
            _ => most,
        }
    }

    pub(crate) fn size_aligned_up_to(&self, most: u32) -> u32 {
        let unpadded = match self {
            Type::Array(count, element) | Type::Vector(count, element) => {
                count.saturating_mul(element.size_aligned_up_to(most))
            }
            Type::Struct { .. } => self.extents(most).last().map_or(0, |(extent, _)| extent.end),
            scalar => scalar.bits().unwrap_or(0).div_ceil(8),
        };
        round_up(unpadded, self.align_up_to(most))
    }

    /// Each member's size is worked out once: twice would double the time with each level of nesting.
    pub(crate) fn extents(&self, most_align: u32) -> impl Iterator<Item = (Range<u32>, &Type)> {
        let (fields, count, packed) = match self {
            Type::Struct { packed, fields } => (&fields[..], fields.len(), *packed),
            Type::Array(count, element) => (std::slice::from_ref(&**element), *count as usize, false),
            _ => (&[][..], 0, false),
        };
        fields.iter().cycle().take(count).scan(0, move |end: &mut u32, field| {
            let offset = if packed { *end } else { round_up(*end, field.align_up_to(most_align)) };
            *end = offset.saturating_add(field.size_aligned_up_to(most_align));
            Some((offset..*end, field))
        })
    }
}

fn round_up(size: u32, align: u32) -> u32 {
    size.checked_next_multiple_of(align).unwrap_or(u32::MAX)
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Void => write!(f, "void"),
            Type::Int(bits) => write!(f, "i{bits}"),
            Type::Float(bits) => write!(f, "f{bits}"),
            Type::Pointer | Type::FarPointer => write!(f, "ptr"),
            Type::Array(count, element) => write!(f, "[{count} x {element}]"),
            Type::Vector(count, element) => write!(f, "<{count} x {element}>"),
            Type::Struct { fields, .. } => {
                write!(f, "{{ {} }}", fields.iter().map(Type::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
