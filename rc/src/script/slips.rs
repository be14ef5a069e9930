//! Slips that Microsoft's RC reads past: a word that touches a number, and parentheses around what is no number.

use super::Compiler;
use crate::lexer::{Kind, Token};
use crate::limits;

/// The keywords that may stand within a statement.
const KEYWORDS: &str = "BEGIN END MENUITEM POPUP SEPARATOR CHECKED GRAYED INACTIVE MENUBREAK MENUBARBREAK ASCII VIRTKEY \
                        NOINVERT SHIFT CONTROL STYLE CAPTION MENU CLASS CTEXT RTEXT ICON PUSHBUTTON DEFPUSHBUTTON \
                        CHECKBOX RADIOBUTTON GROUPBOX EDITTEXT LTEXT LISTBOX";

fn is_keyword(text: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(text))
}

/// Makes two tokens of `1CHECKED`. They still touch, so a name or a file name stays whole.
pub fn split_after_number(token: Token) -> impl Iterator<Item = Token> {
    let digits = token.text.bytes().take_while(u8::is_ascii_digit).count();
    let (number, word) = token.text.split_at(digits);
    let second = (digits > 0 && is_keyword(word)).then(|| Token {
        text: word.into(),
        follows_space: false,
        starts_line: false,
        ..token.clone()
    });
    let first = if second.is_some() { Token { text: number.into(), ..token } } else { token };
    [first].into_iter().chain(second)
}

impl Compiler<'_, '_> {
    /// Call it after a number.
    pub(super) fn check_space(&mut self) {
        let next = self.tokens.peek();
        if !next.follows_space && is_keyword(&next.text) {
            self.files.warn(next.span, "this keyword touches the number before it", "put a space between them");
        }
    }

    /// Takes parentheses and commas, if a string or a keyword follows them.
    pub(super) fn skip_stray_parentheses(&mut self) {
        let start = self.tokens.peek().span;
        let is_stray = |at: &usize| ["(", ")", ","].iter().any(|sign| self.tokens.look(*at).is(sign));
        let count = (0..limits::NESTING).take_while(is_stray).count();
        let next = self.tokens.look(count);
        let is_closing = !(0..count).any(|at| self.tokens.look(at).is("("));
        let is_before_word = next.kind == Kind::String || is_keyword(&next.text) || next.is("{") || next.is("}");
        if count > 0 && (is_before_word || is_closing) {
            self.tokens.go_to(self.tokens.position() + count);
            self.files.warn(start, "this parenthesis holds no number, and is ignored", "remove it");
        }
    }
}
