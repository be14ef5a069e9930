//! ACCELERATORS. A row is a byte of flags, a key and an id.

use std::collections::BTreeMap;

use ne_format::res::Fields;

use super::Compiler;
use super::text::Text;
use crate::Result;
use crate::lexer::Kind;

const VIRTUAL_KEY: u8 = 0x01;
const NO_INVERT: u8 = 0x02;
const SHIFT: u8 = 0x04;
const CONTROL: u8 = 0x08;
const LAST: u8 = 0x80;
const OPTIONS: [(&str, u8); 5] =
    [("ASCII", 0), ("VIRTKEY", VIRTUAL_KEY), ("NOINVERT", NO_INVERT), ("SHIFT", SHIFT), ("CONTROL", CONTROL)];
const ROW: usize = 5;

enum Key {
    Text(Text),
    Code(u16),
}

impl Compiler<'_, '_> {
    pub(super) fn accelerators(&mut self) -> Result<Vec<u8>> {
        let mut table = Vec::new();
        let mut keys = BTreeMap::new();
        let begin = self.block(|this| {
            let start = this.tokens.peek().span;
            let (flags, key, id) = this.accelerator()?;
            if let Some(first) = keys.insert((flags & !NO_INVERT, key), start) {
                this.note_duplicate("accelerator key", start, first);
            }
            table.push(flags);
            table.words(&[key, id]);
            Ok(())
        })?;
        let Some(last) = table.len().checked_sub(ROW) else {
            return self.fail(begin, "an accelerator table cannot be empty", "add a key, or remove the table");
        };
        table[last] |= LAST;
        Ok(table)
    }

    fn accelerator(&mut self) -> Result<(u8, u16, u16)> {
        let span = self.tokens.peek().span;
        let is_text = self.tokens.peek().kind == Kind::String;
        let key = if is_text { Key::Text(self.text("a key")?) } else { Key::Code(self.word("a key")?.0) };
        let (id, _) = self.word("a command's id")?;
        let (mut flags, mut is_ascii) = (0, false);
        while let Some(flag) = self.tokens.take_from(&OPTIONS) {
            (flags, is_ascii) = (flags | flag, is_ascii || flag == 0);
            self.comma();
        }
        if self.tokens.peek().is("ALT") {
            let message = "Windows 1.03 ignores ALT in an accelerator: the key alone would send the command";
            return self.fail(self.tokens.peek().span, message, "use CONTROL, SHIFT or a function key");
        }
        let is_virtual = flags & VIRTUAL_KEY != 0;
        if is_virtual && is_ascii {
            self.files.warn(span, "this key is both VIRTKEY and ASCII, and VIRTKEY wins", "remove one of them");
        } else if !(is_virtual || is_ascii || is_text) {
            return self.fail(span, "this key needs VIRTKEY or ASCII", "write VIRTKEY for a `VK_` name");
        }
        let code = match key {
            Key::Code(code) => code,
            Key::Text(text) => self.key_code(&text, is_virtual)?,
        };
        Ok((flags, code, id))
    }

    fn key_code(&mut self, text: &Text, is_virtual: bool) -> Result<u16> {
        let remedy = match (text.bytes.as_slice(), is_virtual) {
            (&[key], false) => return Ok(key.into()),
            (&[key], true) if key.is_ascii_alphanumeric() => return Ok(key.to_ascii_uppercase().into()),
            (&[b'^', letter], false) if letter.is_ascii_alphabetic() => {
                return Ok((letter.to_ascii_uppercase() - b'@').into());
            }
            (&[first, second], false) if first != b'^' => {
                let message = "two characters make one double-byte key, which no Western keyboard has";
                self.files.warn(text.span, message, "write one character, or a `VK_` name with VIRTKEY");
                return Ok(u16::from_be_bytes([first, second]));
            }
            (_, true) => "with VIRTKEY, write one letter or digit, or a `VK_` name without quotes",
            (_, false) => "write one character, or \"^A\" to \"^Z\" for Ctrl with a letter",
        };
        self.fail(text.span, format!("{} is not a key", self.files.spelling(text.span)), remedy)
    }
}
