//! The command line.

/// What the switches ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    /// `/seed=N` makes the computer's choices repeat.
    pub(crate) seed: Option<u16>,
    /// `/com1` or `/com2` opens a link on that port.
    pub(crate) port: Option<u8>,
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
            assert_eq!(Options::parse(line.as_bytes()), Some(Options { seed, port }), "{line}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for line in ["/seed=", "/seed=65536", "/seed=-1", "/seed=1 2", "/seed", "game.sav", "/com3", "/com11", "/com"] {
            assert_eq!(Options::parse(line.as_bytes()), None, "{line}");
        }
    }
}
