//! Appends the fields that file tables are made of.

use crate::LinkError;

pub trait Table {
    fn words(&mut self, words: &[u16]);
    fn pad_to(&mut self, multiple: usize);
    /// Appends a length byte and `text` in Latin-1; `what` names the text in errors.
    fn counted_text(&mut self, text: &str, what: &str) -> Result<(), LinkError>;
    /// Appends a name as Windows looks it up: counted, and in upper case.
    fn name(&mut self, name: &str, what: &str) -> Result<(), LinkError>;
}

impl Table for Vec<u8> {
    fn words(&mut self, words: &[u16]) {
        self.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    }

    fn pad_to(&mut self, multiple: usize) {
        self.resize(self.len().next_multiple_of(multiple), 0);
    }

    fn counted_text(&mut self, text: &str, what: &str) -> Result<(), LinkError> {
        let bytes: Option<Vec<u8>> = text.chars().map(|character| u8::try_from(character).ok()).collect();
        let Some(bytes) = bytes.filter(|bytes| (1..=255).contains(&bytes.len())) else {
            return Err(LinkError::BadModule(format!("the {what} `{text}` must be 1 to 255 characters of Latin-1")));
        };
        self.push(bytes.len() as u8);
        self.extend(bytes);
        Ok(())
    }

    fn name(&mut self, name: &str, what: &str) -> Result<(), LinkError> {
        self.counted_text(&name.to_ascii_uppercase(), what)
    }
}

/// A count or an offset as a word; `what` names the things that push it too far.
pub fn word(value: usize, what: &'static str) -> Result<u16, LinkError> {
    u16::try_from(value).map_err(|_| LinkError::TooMany(what))
}
