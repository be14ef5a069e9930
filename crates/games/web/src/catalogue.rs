//! The texts of one game in one language.

use alloc::string::String;
use alloc::vec::Vec;
use texts::{Message, Piece, TextId};

include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// The picture and `texts` pass bytes around, and names are in Latin-1. So any other character goes as two bytes: one
/// from here on, which is a control, and one with its top bit set. Together they give its place in [`Catalogue::wide`].
const FIRST_LEAD: u8 = 0x10;

pub struct Entry {
    number: u16,
    pub key: &'static str,
    pub text: &'static str,
}

pub struct Catalogue {
    pub tag: &'static str,
    /// In the order of the English files.
    pub entries: Vec<Entry>,
    wide: Vec<char>,
}

pub fn tags() -> impl Iterator<Item = &'static str> {
    LANGUAGES.iter().map(|&(tag, _)| tag)
}

/// Our language for one that a browser names, such as `en-GB` or `zh-Hant-HK`.
pub fn tag_for(wanted: &str) -> Option<&'static str> {
    let wanted = wanted.to_ascii_lowercase();
    let has = |names: &[&str]| wanted.split('-').any(|part| names.contains(&part));
    let is_traditional = has(&["zh"]) && has(&["hant", "tw", "hk", "mo"]) && !has(&["hans"]);
    let exact = if is_traditional { "zh-tw" } else { &wanted };
    tags().find(|&tag| tag == exact).or_else(|| tags().find(|&tag| wanted.split('-').next() == Some(tag)))
}

pub fn from_latin_1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

pub fn to_latin_1(text: &str) -> Option<Vec<u8>> {
    text.chars().map(|character| u8::try_from(character).ok()).collect()
}

impl Catalogue {
    /// The English texts, and over them those that the language has. A later text replaces an earlier one of its key.
    pub fn new(tag: &'static str, game: &str) -> Self {
        let mut entries = Vec::<Entry>::new();
        let sources = LANGUAGES.iter().filter(|language| language.0 == "en" || language.0 == tag);
        for record in sources.flat_map(|language| language.1.split('\0')) {
            let [folder, number, key, text] = Vec::from_iter(record.splitn(4, '\t'))[..] else { continue };
            match entries.iter_mut().find(|entry| entry.key == key) {
                _ if folder != "texts" && folder != game => {}
                Some(earlier) => earlier.text = text,
                None => entries.push(Entry { number: number.parse().unwrap_or(0), key, text }),
            }
        }
        let mut wide = Vec::new();
        for character in entries.iter().flat_map(|entry| entry.text.chars()).filter(|&it| it > 'ÿ') {
            if !wide.contains(&character) {
                wide.push(character);
            }
        }
        Self { tag, entries, wide }
    }

    pub fn by_key(&self, key: &str) -> Option<String> {
        self.entries.iter().find(|entry| entry.key == key).map(|entry| entry.text.into())
    }

    pub fn template(&self, id: TextId) -> Vec<u8> {
        let entry = self.entries.iter().find(|entry| entry.number == id.number());
        let mut bytes = Vec::new();
        for character in entry.map_or("", |entry| entry.text).chars() {
            match self.wide.iter().position(|&wide| wide == character) {
                Some(place) => bytes.extend([FIRST_LEAD + (place / 128) as u8, place as u8 | 128]),
                None => bytes.push(character as u8),
            }
        }
        bytes
    }

    /// The characters of a template that has been filled.
    pub fn decode(&self, mut bytes: &[u8]) -> String {
        let mut text = String::new();
        loop {
            let (character, rest) = match *bytes {
                [lead @ FIRST_LEAD..b' ', trail @ 128..=255, ref rest @ ..] => {
                    let place = usize::from(lead - FIRST_LEAD) * 128 + usize::from(trail - 128);
                    (self.wide.get(place).copied().unwrap_or('?'), rest)
                }
                [byte, ref rest @ ..] => (byte.into(), rest),
                [] => return text,
            };
            text.push(character);
            bytes = rest;
        }
    }

    pub fn say<'a>(&self, message: impl Into<Message<'a>>) -> String {
        self.compose(&message.into())
    }

    fn compose(&self, message: &Message) -> String {
        let mut bytes = Vec::new();
        message.fill(&self.template(message.text()), &mut |piece| match piece {
            Piece::Byte(byte) => bytes.push(byte),
            Piece::Text(inner) => bytes.extend(self.template(inner)),
        });
        self.decode(bytes.trim_ascii_end())
    }
}
