//! How the RC of the Windows 1.03 SDK reads numbers, styles, names and escapes, where that is not C's way.
//!
//! The compiler compares its own reading with these, to warn of a difference, and takes these where it has none.

use ne_format::ResourceId;

use crate::limits;
use crate::tokens::Tokens;

/// An operand's value, which has wrapped round at 32 bits, and the count of the terms that made it.
#[derive(Clone, Copy)]
pub struct Operand {
    pub value: u32,
    pub terms: usize,
}

/// The value of the decimal digits at the start of `text`, as digits of `radix`, and their count.
fn leading_digits(text: &str, radix: u32) -> (u32, usize) {
    let digits = text.chars().map_while(|digit| digit.to_digit(radix.max(10)));
    digits.fold((0, 0), |(value, count), digit| (value.wrapping_mul(radix).wrapping_add(digit), count + 1))
}

/// A `-` belongs to the digits that touch it. With none, it is 0.
fn literal(tokens: &mut Tokens) -> Option<u32> {
    let is_negative = tokens.take_if("-");
    let token = tokens.peek();
    if is_negative && (token.follows_space || !token.is_number()) {
        return Some(0);
    }
    let text = token.is_number().then(|| token.text.strip_suffix(['l', 'L']).unwrap_or(&token.text))?;
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'o', ..] => (&text[2..], 8),
        _ => (text, 10),
    };
    let (value, _) = Some(leading_digits(digits, radix)).filter(|&(_, count)| count == digits.len())?;
    tokens.take();
    Some(if is_negative { value.wrapping_neg() } else { value })
}

/// Parentheses mean nothing, and need not match.
fn skip_parentheses(tokens: &mut Tokens) -> Option<()> {
    let mut depth = 0;
    while tokens.peek().is("(") || tokens.peek().is(")") {
        depth += usize::from(tokens.take().is("("));
    }
    (depth <= limits::NESTING).then_some(())
}

fn term(tokens: &mut Tokens) -> Option<u32> {
    skip_parentheses(tokens)?;
    let value = literal(tokens)?;
    while tokens.take_if(")") {}
    Some(value)
}

/// Reads terms joined by `+` and `|`, strictly from left to right.
pub fn number(tokens: &mut Tokens) -> Option<Operand> {
    let mut operand = Operand { value: term(tokens)?, terms: 1 };
    loop {
        operand.value = if tokens.take_if("+") {
            operand.value.wrapping_add(term(tokens)?)
        } else if tokens.take_if("|") {
            operand.value | term(tokens)?
        } else {
            return Some(operand);
        };
        operand.terms += 1;
    }
}

/// Reads `count` numbers, and returns the last.
pub fn numbers(tokens: &mut Tokens, count: usize) -> Option<Operand> {
    (0..count).try_fold(None, |_, _| {
        while tokens.take_if(",") {}
        number(tokens).map(Some)
    })?
}

/// Adds each number to `style`, or takes it out after `NOT`. Parentheses and `|` mean nothing.
pub fn style(tokens: &mut Tokens, mut style: u32) -> Option<u32> {
    let mut removes = false;
    loop {
        skip_parentheses(tokens)?;
        if tokens.take_if("NOT") {
            removes = !removes;
        } else if !(tokens.take_if("|") || tokens.take_if("||")) {
            let Some(bits) = literal(tokens) else { return Some(style) };
            style = if std::mem::take(&mut removes) { style & !bits } else { style | bits };
        }
    }
}

/// Reads a name or a type: all up to the next space. It is a number if it starts with digits that are not 0.
pub fn name(tokens: &mut Tokens) -> ResourceId {
    let mut text = tokens.take().text.to_string();
    while !tokens.peek().follows_space && text.len() <= limits::COUNTED_TEXT {
        text.push_str(&tokens.take().text);
    }
    match leading_digits(&text, 10).0 as u16 {
        0 => ResourceId::Name(text),
        number => ResourceId::Number(number),
    }
}

/// The byte, if any, that the text after a `\` stands for, and the length of that text.
pub fn escape(text: &str) -> (Option<u8>, usize) {
    match text.chars().next().map(|first| first.to_ascii_lowercase()) {
        Some('a') => (Some(8), 1),
        Some('t') => (Some(b'\t'), 1),
        Some('\\') => (Some(b'\\'), 1),
        Some('0'..='9') => {
            let (value, count) = leading_digits(text, 8);
            (Some(value as u8), count)
        }
        other => (None, other.map_or(0, char::len_utf8)),
    }
}
