//! Ways to combine new pixels with old ones. A set bit is white.

use win16_sys as sys;

/// How [`Dc::blit`](super::Dc::blit) combines the source, the destination and the brush.
///
/// A monochrome source is first coloured: black becomes the destination's text colour, and white its background colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Rop(pub(super) u32);

impl Rop {
    /// `source`
    pub const COPY: Self = Self(sys::SRCCOPY);
    /// `!source`
    pub const NOT_COPY: Self = Self(sys::NOTSRCCOPY);
    /// `source & destination`
    pub const AND: Self = Self(sys::SRCAND);
    /// `source | destination`
    pub const OR: Self = Self(sys::SRCPAINT);
    /// `source ^ destination`
    pub const XOR: Self = Self(sys::SRCINVERT);
    /// `!source & destination`
    pub const NOT_AND: Self = Self(0x0022_0326);
    /// `!source | destination`
    pub const NOT_OR: Self = Self(sys::MERGEPAINT);
    /// `source & !destination`
    pub const ERASE: Self = Self(sys::SRCERASE);
    /// `source & brush`
    pub const AND_BRUSH: Self = Self(sys::MERGECOPY);
    /// The brush where the source is black; the rest is kept.
    pub const BRUSH_WHERE_BLACK: Self = Self(0x00B8_074A);
    /// The brush where the source is white; the rest is kept.
    pub const BRUSH_WHERE_WHITE: Self = Self(0x00E2_0746);
}

/// How [`Dc::pattern`](super::Dc::pattern) combines the brush and the destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct PatternOp(pub(super) u32);

impl PatternOp {
    /// `brush`
    pub const COPY: Self = Self(sys::PATCOPY);
    /// `brush ^ destination`
    pub const XOR: Self = Self(sys::PATINVERT);
    /// `brush & destination`
    pub const AND: Self = Self(0x00A0_00C9);
    /// `brush | destination`
    pub const OR: Self = Self(0x00FA_0089);
    /// `!destination`
    pub const INVERT: Self = Self(sys::DSTINVERT);
    /// All black.
    pub const BLACK: Self = Self(sys::BLACKNESS);
    /// All white.
    pub const WHITE: Self = Self(sys::WHITENESS);

    pub(super) const ALL: [Self; 7] =
        [Self::COPY, Self::XOR, Self::AND, Self::OR, Self::INVERT, Self::BLACK, Self::WHITE];
}

/// How lines and shapes combine with the destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
#[non_exhaustive]
pub enum Mix {
    /// `pen`
    Copy = sys::R2_COPYPEN,
    /// `pen ^ destination`
    Xor = sys::R2_XORPEN,
    /// `pen & destination`
    And = sys::R2_MASKPEN,
    /// `pen | destination`
    Or = sys::R2_MERGEPEN,
    /// `!destination`
    Invert = sys::R2_NOT,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The third byte of a code is its truth table: its result for these three inputs.
    const BRUSH: u8 = 0xF0;
    const SOURCE: u8 = 0xCC;
    const OLD: u8 = 0xAA;

    #[test]
    fn each_code_has_the_truth_table_of_its_name() {
        for (code, table) in [
            (Rop::COPY.0, SOURCE),
            (Rop::NOT_COPY.0, !SOURCE),
            (Rop::AND.0, SOURCE & OLD),
            (Rop::OR.0, SOURCE | OLD),
            (Rop::XOR.0, SOURCE ^ OLD),
            (Rop::NOT_AND.0, !SOURCE & OLD),
            (Rop::NOT_OR.0, !SOURCE | OLD),
            (Rop::ERASE.0, SOURCE & !OLD),
            (Rop::AND_BRUSH.0, SOURCE & BRUSH),
            (Rop::BRUSH_WHERE_BLACK.0, !SOURCE & BRUSH | SOURCE & OLD),
            (Rop::BRUSH_WHERE_WHITE.0, SOURCE & BRUSH | !SOURCE & OLD),
            (PatternOp::COPY.0, BRUSH),
            (PatternOp::XOR.0, BRUSH ^ OLD),
            (PatternOp::AND.0, BRUSH & OLD),
            (PatternOp::OR.0, BRUSH | OLD),
            (PatternOp::INVERT.0, !OLD),
        ] {
            assert_eq!(code >> 16, table.into(), "{code:#010X}");
        }
    }
}
