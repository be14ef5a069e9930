//! Evaluates integer expressions, with C's operators and precedence.

use source_text::parse_number;

use crate::files::Span;
use crate::lexer::{Kind, Token, escape};
use crate::limits;
use crate::tokens::{Mistake, Tokens};

type Prefix = fn(i64) -> i64;
type Operation = fn(i64, i64) -> Option<i64>;

const UNARY: [(&str, Prefix); 4] = [("+", |a| a), ("-", i64::wrapping_neg), ("~", |a| !a), ("!", |a| (a == 0).into())];
const BIT_OR: u8 = 3;
const COMPARISONS_AND_SHIFTS: [u8; 3] = [6, 7, 8];
const BINARY: [(&str, u8, Operation); 18] = [
    ("||", 1, |a, b| Some((a != 0 || b != 0).into())),
    ("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("|", BIT_OR, |a, b| Some(a | b)),
    ("^", 4, |a, b| Some(a ^ b)),
    ("&", 5, |a, b| Some(a & b)),
    ("==", 6, |a, b| Some((a == b).into())),
    ("!=", 6, |a, b| Some((a != b).into())),
    ("<", 7, |a, b| Some((a < b).into())),
    (">", 7, |a, b| Some((a > b).into())),
    ("<=", 7, |a, b| Some((a <= b).into())),
    (">=", 7, |a, b| Some((a >= b).into())),
    ("<<", 8, |a, b| a.checked_mul(2i64.checked_pow(b.try_into().ok()?)?)),
    (">>", 8, |a, b| a.checked_shr(b.try_into().ok()?)),
    ("+", 9, i64::checked_add),
    ("-", 9, i64::checked_sub),
    ("*", 10, i64::checked_mul),
    ("/", 10, i64::checked_div),
    ("%", 10, i64::checked_rem),
];

/// The integer types of C and of `windows.h`, with their bits and whether they have a sign. A pointer is 32 bits.
const CASTS: [(&str, (u32, bool)); 11] = [
    ("BYTE", (8, false)),
    ("char", (8, true)),
    ("WORD", (16, false)),
    ("unsigned", (16, false)),
    ("BOOL", (16, true)),
    ("int", (16, true)),
    ("short", (16, true)),
    ("DWORD", (32, false)),
    ("LPSTR", (32, false)),
    ("LONG", (32, true)),
    ("long", (32, true)),
];

/// Names from later versions of Windows, with what to do on 1.03.
const LATER_NAMES: [(&str, &str); 9] = [
    ("BS_AUTORADIOBUTTON", "use BS_RADIOBUTTON, and call CheckRadioButton when it is clicked"),
    ("BS_OWNERDRAW", "use BS_USERBUTTON"),
    ("DS_MODALFRAME", "use WS_DLGFRAME"),
    ("DS_SETFONT", "remove it: every dialog uses the system font"),
    ("WS_OVERLAPPED", "use WS_TILED"),
    ("WS_OVERLAPPEDWINDOW", "use WS_TILEDWINDOW"),
    ("WS_THICKFRAME", "use WS_SIZEBOX"),
    ("SS_NOPREFIX", "remove it: `&` is always shown as it is"),
    ("ES_PASSWORD", "remove it: an edit control always shows its text"),
];

#[derive(Clone, Copy, Default)]
pub struct Value {
    pub number: i64,
    /// The bits that `NOT` takes out of a default style.
    pub removed: i64,
    /// Some operand had the suffix `L`.
    pub is_long: bool,
    /// Some operand or step did not fit in a signed word.
    pub was_wide: bool,
    /// Comparisons or shifts of one precedence followed each other, as in `a == b != c`.
    pub had_chain: bool,
}

impl Value {
    pub fn or(self, next: Self) -> Self {
        Self {
            number: self.number & !next.removed | next.number,
            removed: self.removed | next.removed,
            is_long: self.is_long || next.is_long,
            was_wide: self.was_wide || next.was_wide,
            had_chain: self.had_chain || next.had_chain,
        }
    }

    /// The value, which was written at `span`, as a signed or an unsigned word.
    pub fn word(self, span: Span) -> Result<u16, Mistake> {
        self.fit(16, span).map(|word| word as u16)
    }

    /// The same for a double word.
    pub fn long(self, span: Span) -> Result<u32, Mistake> {
        self.fit(32, span)
    }

    fn fit(self, bits: u32, span: Span) -> Result<u32, Mistake> {
        let (least, most) = (-1 << (bits - 1), (1 << bits) - 1);
        if !(least..=most).contains(&self.number) {
            let message = format!("{} does not fit in {bits} bits", self.number);
            return Err(Mistake::new(span, message, format!("use a number from {least} to {most}")));
        }
        Ok(self.number as u32)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Number,
    /// `-` is a sign, and so starts the next operand.
    Signed,
    /// An operator may only stand within parentheses.
    Operand,
    /// `NOT` is allowed.
    Style,
    /// An unknown name is 0.
    Condition,
}

/// Reads an expression; `what` names it in errors.
pub fn evaluate(tokens: &mut Tokens, context: Context, what: &str) -> Result<Value, Mistake> {
    let mut evaluator = Evaluator { tokens, context, what, depth: 0 };
    if context == Context::Operand { evaluator.unary(true) } else { evaluator.conditional(true) }
}

struct Evaluator<'a> {
    tokens: &'a mut Tokens,
    context: Context,
    what: &'a str,
    depth: usize,
}

/// In these, `matters` is false within an operand that `&&`, `||` or `?` passes over, where `1 / 0` is no error.
impl Evaluator<'_> {
    fn nested(&mut self, inner: impl FnOnce(&mut Self) -> Result<Value, Mistake>) -> Result<Value, Mistake> {
        if self.depth == limits::NESTING {
            let message = format!("this expression is nested past the limit of {}", limits::NESTING);
            return Err(Mistake::new(self.tokens.peek().span, message, "simplify it"));
        }
        self.depth += 1;
        let value = inner(self);
        self.depth -= 1;
        value
    }

    fn require(&mut self, sign: &str) -> Result<(), Mistake> {
        if self.tokens.take_if(sign) { Ok(()) } else { Err(self.tokens.expected(&format!("`{sign}`"), "add it")) }
    }

    fn conditional(&mut self, matters: bool) -> Result<Value, Mistake> {
        let condition = self.binary(0, matters)?;
        if !self.tokens.take_if("?") {
            return Ok(condition);
        }
        let holds = condition.number != 0;
        let then = self.nested(|this| this.conditional(matters && holds))?;
        self.require(":")?;
        let otherwise = self.nested(|this| this.conditional(matters && !holds))?;
        let chosen = if holds { then } else { otherwise };
        let Value { was_wide, had_chain, .. } = chosen.or(condition);
        Ok(Value { was_wide, had_chain, ..chosen })
    }

    fn binary(&mut self, above: u8, matters: bool) -> Result<Value, Mistake> {
        let (mut left, mut last_level) = (self.unary(matters)?, 0);
        while let Some((sign, level, operation)) =
            BINARY.into_iter().find(|&(sign, level, _)| level > above && self.tokens.peek().is(sign))
            && !(sign == "-" && self.context == Context::Signed)
        {
            let span = self.tokens.take().span;
            let is_decided = (sign == "&&" && left.number == 0) || (sign == "||" && left.number != 0);
            let right = self.binary(level, matters && !is_decided)?;
            let number = operation(left.number, right.number).or((!matters).then_some(0));
            let number = number.ok_or_else(|| {
                Mistake::new(span, format!("`{sign}` overflows or divides by zero"), "check its operands")
            })?;
            left = if level == BIT_OR { left.or(right) } else { Value { number, ..left.or(right) } };
            left.was_wide |= i16::try_from(left.number).is_err();
            left.had_chain |= level == last_level && COMPARISONS_AND_SHIFTS.contains(&level);
            last_level = level;
        }
        Ok(left)
    }

    /// Reads the rest of a cast such as `(unsigned long)`, if one stands after the parenthesis.
    fn cast(&mut self) -> Result<Option<(u32, bool)>, Mistake> {
        let mut cast = None;
        while self.context != Context::Condition
            && let Some((_, (bits, is_signed))) = CASTS.into_iter().find(|(name, _)| *name == &*self.tokens.peek().text)
        {
            self.tokens.take();
            cast = Some(match cast {
                None => (bits, is_signed),
                Some((earlier, was_signed)) => (if bits == 16 { earlier } else { bits }, is_signed && was_signed),
            });
        }
        cast.map(|cast| self.require(")").map(|()| cast)).transpose()
    }

    fn unary(&mut self, matters: bool) -> Result<Value, Mistake> {
        if self.tokens.take_if("(") {
            if let Some((bits, is_signed)) = self.cast()? {
                let value = self.nested(|this| this.unary(matters))?;
                let sign = if is_signed { 1 << (bits - 1) } else { 0 };
                let number = ((value.number & ((1 << bits) - 1)) ^ sign) - sign;
                return Ok(Value { number, is_long: bits == 32, ..value });
            }
            let value = self.nested(|this| this.conditional(matters))?;
            return self.require(")").map(|()| value);
        }
        if self.context == Context::Style && self.tokens.take_if("NOT") {
            return self.nested(|this| this.unary(matters)).map(|it| Value { number: 0, removed: it.number, ..it });
        }
        if let Some(operation) = self.tokens.take_from(&UNARY) {
            return self.nested(|this| this.unary(matters)).map(|it| Value { number: operation(it.number), ..it });
        }
        let value = self.literal(self.tokens.peek())?;
        self.tokens.take();
        Ok(value)
    }

    fn literal(&self, token: &Token) -> Result<Value, Mistake> {
        let text = &*token.text;
        if token.is_number() {
            let digits = text.trim_end_matches(['l', 'L', 'u', 'U']);
            let remedy = "write up to 32 bits, in decimal or in hexadecimal after `0x`";
            // In Microsoft's RC a leading zero means octal only to the preprocessor.
            let decimal = digits.parse().ok().filter(|_| self.context != Context::Condition);
            let number = decimal
                .or_else(|| u32::from_str_radix(digits.strip_prefix("0o")?, 8).ok())
                .or_else(|| parse_number(digits))
                .ok_or_else(|| Mistake::new(token.span, format!("`{text}` is not a number"), remedy))?;
            let (is_long, was_wide) = (text.contains(['l', 'L']), i16::try_from(number).is_err());
            return Ok(Value { number: number.into(), is_long, was_wide, ..Value::default() });
        }
        if token.kind == Kind::Character
            && let Some(byte) = match token.contents().as_bytes() {
                [ascii] => Some(*ascii),
                [b'\\', b'\\' | b'\'' | b'"' | b'n' | b'r' | b't' | b'0'..=b'7'] => {
                    escape(&token.contents()[1..]).map(|(byte, _)| byte)
                }
                _ => None,
            }
        {
            return Ok(Value { number: byte.into(), ..Value::default() });
        }
        if !token.is_identifier() {
            return Err(self.tokens.expected(self.what, "write a number, or a name that `#define` makes a number"));
        }
        if self.context == Context::Condition {
            return Ok(Value::default());
        }
        Err(match LATER_NAMES.into_iter().find(|&(name, _)| name == text) {
            Some((_, remedy)) => Mistake::new(token.span, format!("Windows 1.03 has no {text}"), remedy),
            None => Mistake::new(
                token.span,
                format!("expected {}, but `{text}` is not defined", self.what),
                format!("check the spelling and the letter case, or write `#define {text} <number>` above"),
            ),
        })
    }
}
