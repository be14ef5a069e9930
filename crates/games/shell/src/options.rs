//! The command line.

/// The error for a command line that is neither empty nor a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Usage;

/// The number in `/seed=N`, which makes the computer's choices repeat, if the command line has one.
pub(crate) fn seed(command_line: &[u8]) -> Result<Option<u16>, Usage> {
    const SWITCH: &[u8] = b"/seed=";
    let line = command_line.trim_ascii();
    if line.is_empty() {
        return Ok(None);
    }
    match line.split_at_checked(SWITCH.len()) {
        Some((switch, digits @ [_, ..])) if switch.eq_ignore_ascii_case(SWITCH) => {
            let append = |number: u16, &digit: &u8| {
                digit.is_ascii_digit().then_some(number)?.checked_mul(10)?.checked_add(u16::from(digit - b'0'))
            };
            digits.iter().try_fold(0, append).map(Some).ok_or(Usage)
        }
        _ => Err(Usage),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_is_optional() {
        assert_eq!(seed(b" "), Ok(None));
        assert_eq!(seed(b"/seed=0"), Ok(Some(0)));
        assert_eq!(seed(b" /SEED=65535\r"), Ok(Some(65535)));
    }

    #[test]
    fn anything_else_is_refused() {
        for line in ["/seed=", "/seed=65536", "/seed=-1", "/seed=1 2", "/seed", "game.sav"] {
            assert_eq!(seed(line.as_bytes()), Err(Usage), "{line}");
        }
    }
}
