//! The command line.

use crate::language::Tag;

/// What the switches ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    /// `/seed=N` makes the computer's choices repeat.
    pub(crate) seed: Option<u16>,
    /// `/com1` or `/com2` opens a link on that port.
    pub(crate) port: Option<u8>,
    /// `/lang=TAG` sets the language for this run.
    pub(crate) language: Option<Tag>,
}

impl Options {
    /// `None` if the command line holds anything else.
    pub(crate) fn parse(mut line: &[u8]) -> Option<Self> {
        let mut options = Self::default();
        while let [first, rest @ ..] = line {
            line = if *first <= b' ' {
                rest
            } else if let Some([digit @ (b'1' | b'2'), rest @ ..]) = after_switch(line, b"/com") {
                options.port = Some(digit - b'0');
                rest
            } else if let Some((tag, rest)) = after_switch(line, b"/lang=").and_then(Tag::split) {
                options.language = Some(tag);
                rest
            } else {
                let (seed, rest) = number(after_switch(line, b"/seed=")?)?;
                options.seed = Some(seed);
                rest
            }
        }
        Some(options)
    }
}

/// What follows `switch`, if `line` starts with it in either case.
fn after_switch<'a>(line: &'a [u8], switch: &[u8]) -> Option<&'a [u8]> {
    let (start, rest) = line.split_at_checked(switch.len())?;
    start.iter().zip(switch).all(|(typed, wanted)| typed.to_ascii_lowercase() == *wanted).then_some(rest)
}

/// The decimal number that `text` starts with, and what follows it.
fn number(mut text: &[u8]) -> Option<(u16, &[u8])> {
    let mut value = None::<u16>;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        value = Some(value.unwrap_or(0).checked_mul(10)?.checked_add((digit - b'0').into())?);
        text = rest;
    }
    Some((value?, text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_switch_is_optional() {
        for (line, seed, port) in [
            (" ", None, None),
            ("/seed=0", Some(0), None),
            (" /SEED=65535\r", Some(65535), None),
            ("/com1", None, Some(1)),
            ("/COM2 /seed=7", Some(7), Some(2)),
            ("/seed=7/com1", Some(7), Some(1)),
        ] {
            assert_eq!(Options::parse(line.as_bytes()), Some(Options { seed, port, language: None }), "{line}");
        }
    }

    #[test]
    fn a_language_is_named_by_what_may_begin_the_name_of_its_file() {
        let language = |line: &str| Options::parse(line.as_bytes()).map(|options| options.language);
        assert_eq!(language("/lang=en"), Some(Some(Tag::ENGLISH)));
        assert_eq!(language("/LANG=zh-Tw/com1 "), Some(Tag::split(b"ZH-TW").map(|(tag, _)| tag)));
        for line in ["/lang", "/lang=", "/lang=zh.lng", r"/lang=..\zh", "/lang=a:zh", "/lang=*", "/lang=123456789"] {
            assert_eq!(language(line), None, "{line}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for line in ["/seed=", "/seed=65536", "/seed=-1", "/seed=1 2", "/seed", "game.sav", "/com3", "/com11", "/com"] {
            assert_eq!(Options::parse(line.as_bytes()), None, "{line}");
        }
    }
}
