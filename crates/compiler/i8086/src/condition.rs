//! The 8086's jump conditions.

/// In the order of their encodings. Parity is never used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Condition {
    Overflow = 0,
    NoOverflow = 1,
    Below = 2,
    AboveOrEqual = 3,
    Equal = 4,
    NotEqual = 5,
    BelowOrEqual = 6,
    Above = 7,
    Negative = 8,
    NotNegative = 9,
    Less = 12,
    GreaterOrEqual = 13,
    LessOrEqual = 14,
    Greater = 15,
}

use Condition::*;

impl Condition {
    pub fn negated(self) -> Condition {
        match self {
            Overflow => NoOverflow,
            NoOverflow => Overflow,
            Below => AboveOrEqual,
            AboveOrEqual => Below,
            Equal => NotEqual,
            NotEqual => Equal,
            BelowOrEqual => Above,
            Above => BelowOrEqual,
            Negative => NotNegative,
            NotNegative => Negative,
            Less => GreaterOrEqual,
            GreaterOrEqual => Less,
            LessOrEqual => Greater,
            Greater => LessOrEqual,
        }
    }

    /// The same comparison with its operands exchanged, if it is one.
    pub fn swapped(self) -> Option<Condition> {
        Some(match self {
            Equal | NotEqual => self,
            Below => Above,
            Above => Below,
            BelowOrEqual => AboveOrEqual,
            AboveOrEqual => BelowOrEqual,
            Less => Greater,
            Greater => Less,
            LessOrEqual => GreaterOrEqual,
            GreaterOrEqual => LessOrEqual,
            Overflow | NoOverflow | Negative | NotNegative => return None,
        })
    }

    pub fn unsigned(self) -> Condition {
        match self {
            Less => Below,
            GreaterOrEqual => AboveOrEqual,
            LessOrEqual => BelowOrEqual,
            Greater => Above,
            other => other,
        }
    }

    pub fn is_signed(self) -> bool {
        self != self.unsigned()
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Equal | NotEqual)
    }

    /// Whether the zero and sign flags alone decide it.
    pub fn reads_only_result(self) -> bool {
        matches!(self, Equal | NotEqual | Negative | NotNegative)
    }

    pub fn holds(self, carry: bool, zero: bool, sign: bool, overflow: bool) -> bool {
        match self {
            Overflow => overflow,
            Below => carry,
            Equal => zero,
            BelowOrEqual => carry || zero,
            Negative => sign,
            Less => sign != overflow,
            LessOrEqual => zero || sign != overflow,
            _ => !self.negated().holds(carry, zero, sign, overflow),
        }
    }

    /// The letters after `j` in a mnemonic.
    pub fn suffix(self) -> &'static str {
        ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"][self as usize]
    }
}
