//! Splits a command line, which DOS passes on as it was typed.

use alloc::vec::Vec;

/// Blanks separate arguments, except between double quotes. There, two quotes stand for one.
///
/// A backslash is never special, because paths are full of them.
pub fn split(line: &[u8]) -> Vec<Vec<u8>> {
    let (mut arguments, mut current, mut is_quoted) = (Vec::new(), None::<Vec<u8>>, false);
    let mut bytes = line.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        if matches!(byte, b' ' | b'\t') && !is_quoted {
            arguments.extend(current.take());
            continue;
        }
        let argument = current.get_or_insert_default();
        if byte != b'"' || is_quoted && bytes.next_if_eq(&b'"').is_some() {
            argument.push(byte);
        } else {
            is_quoted = !is_quoted;
        }
    }
    arguments.extend(current);
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_blanks_and_backslashes_mean_nothing() {
        for (line, expected) in [
            ("", &[][..]),
            ("  a\t /b  ", &["a", "/b"]),
            (r#""a b" c"d e"f"#, &["a b", "cd ef"]),
            (r#""" "say ""hi""" x"#, &["", r#"say "hi""#, "x"]),
            (r#""C:\MY\" \\"#, &[r"C:\MY\", r"\\"]),
            (r#""never closed"#, &["never closed"]),
        ] {
            assert!(split(line.as_bytes()).iter().eq(expected.iter().map(|it| it.as_bytes())), "{line}");
        }
    }
}
