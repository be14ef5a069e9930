//! The command line.

/// What the switches ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    /// `/seed=N` makes the computer's choices repeat.
    pub(crate) seed: Option<u16>,
    /// `/com1` or `/com2` opens a link on that port. 0 is neither.
    pub(crate) port: u8,
}

impl Options {
    /// `None` if the command line holds anything else.
    pub(crate) fn parse(mut line: &[u8]) -> Option<Self> {
        let mut options = Self::default();
        loop {
            line = match line {
                [] => return Some(options),
                [..=b' ', rest @ ..] => rest,
                [b'/', b'c' | b'C', b'o' | b'O', b'm' | b'M', digit @ (b'1' | b'2'), rest @ ..] => {
                    options.port = digit - b'0';
                    rest
                }
                [b'/', b's' | b'S', b'e' | b'E', b'e' | b'E', b'd' | b'D', b'=', rest @ ..] => {
                    let (mut digits, mut seed) = (rest, None::<u16>);
                    while let [digit @ b'0'..=b'9', rest @ ..] = digits {
                        seed = Some(seed.unwrap_or(0).checked_mul(10)?.checked_add((digit - b'0').into())?);
                        digits = rest;
                    }
                    options.seed = Some(seed?);
                    digits
                }
                _ => return None,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_switch_is_optional() {
        for (line, seed, port) in [
            (" ", None, 0),
            ("/seed=0", Some(0), 0),
            (" /SEED=65535\r", Some(65535), 0),
            ("/com1", None, 1),
            ("/COM2 /seed=7", Some(7), 2),
            ("/seed=7/com1", Some(7), 1),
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
