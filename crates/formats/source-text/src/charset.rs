//! The characters that Windows 1.03 can show.

use std::ops::Range;

use crate::{Diagnostic, Source};

/// A character that the fonts of Windows 1.03 lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unshowable(char);

/// The byte that shows `character`: Latin-1 with `‘` and `’`, but without `×` and `÷`. A tab is let through.
pub fn windows_byte(character: char) -> Result<u8, Unshowable> {
    match character {
        '×' | '÷' => Err(Unshowable(character)),
        '‘' => Ok(0x91),
        '’' => Ok(0x92),
        '\t' | ' '..='~' | '\u{91}' | '\u{92}' | '\u{A0}'..='ÿ' => Ok(character as u8),
        _ => Err(Unshowable(character)),
    }
}

impl Unshowable {
    /// The error for the character at `span`.
    pub fn diagnostic(self, source: &Source, span: Range<usize>) -> Diagnostic {
        source.diagnostic(span, self.message()).with_remedy(self.remedy())
    }

    /// What is wrong.
    pub fn message(self) -> String {
        let Self(character) = self;
        let what = match character {
            char::REPLACEMENT_CHARACTER => "this damaged character".to_owned(),
            _ if character.is_control() => format!("the character U+{:04X}", u32::from(character)),
            _ => format!("`{character}` (U+{:04X})", u32::from(character)),
        };
        format!("Windows 1.03 cannot show {what}")
    }

    /// What to write instead.
    pub fn remedy(self) -> &'static str {
        match self.0 {
            '“' | '”' | '\u{93}' | '\u{94}' => "use a straight quotation mark",
            '–' | '—' | '−' | '\u{96}' | '\u{97}' => "write `-`",
            '…' | '\u{85}' => "write three full stops",
            '×' => "write `x`",
            '÷' => "write `/`",
            '\u{300}'..='\u{36F}' => "write the letter and its accent as one character (Unicode form NFC)",
            _ => {
                "its fonts hold Western European letters only: use those, in a UTF-8 file, or draw the text in a bitmap"
            }
        }
    }
}
