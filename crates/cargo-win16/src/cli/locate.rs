//! `cargo win16 where`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use debug_file::{Address, DebugFile};

use super::selection::{Selection, only_program};

const MAX_SIZE: usize = 256 << 20;

#[derive(clap::Args)]
pub struct Where {
    /// Such as 1A2B or 2:1A2B, or the whole message that has it
    #[arg(required = true, value_name = "ADDRESS")]
    words: Vec<String>,
    /// The line tables of the build that failed [default: those of the last build]
    #[arg(long, value_name = "NAME.DBG", conflicts_with_all = ["package", "bin", "manifest_path"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

impl Where {
    /// It builds nothing, since the sources may have changed.
    pub fn execute(self) -> Result<()> {
        let message = self.words.join(" ");
        let address = parse(&message).with_context(|| format!("{message:?} has no address such as 1A2B or 2:1A2B"))?;
        let path = self.file.clone().map_or_else(|| self.last_build(), Ok)?;
        let unusable = || format!("cannot read {}", path.display());
        let bytes = source_text::read_limited(&path, MAX_SIZE).with_context(unusable)?;
        let file = DebugFile::parse(&bytes).with_context(unusable)?;
        let numbers = Vec::from_iter(file.segments().map(|(segment, _)| segment.number.to_string()));
        ensure!(
            numbers.contains(&address.segment.to_string()),
            "{} has no segment {}, only {}. Name the .DBG file of the build or the library that failed with --file",
            path.display(),
            address.segment,
            numbers.join(", ")
        );
        let text = debugger::describe(&file, address);
        super::win16::print(text.with_context(|| format!("{} has no code at {address}", path.display()))?.as_bytes())
    }

    fn last_build(&self) -> Result<PathBuf> {
        let programs = self.selection.programs()?;
        let program = only_program(&programs)?;
        let path = program.target_dir().join("win16").join(format!("{}.DBG", program.dos_name()?));
        ensure!(
            path.exists(),
            "there is no {}. Name the .DBG file of the build that failed with --file",
            path.display()
        );
        Ok(path)
    }
}

/// It may stand alone, or in the message of a Windows or DOS program.
fn parse(message: &str) -> Option<Address> {
    let words = Vec::from_iter(message.split_whitespace().map(|word| word.trim_matches([';', ',', '.'])));
    let after = |mark: &str| words.windows(2).find(|pair| pair[0].eq_ignore_ascii_case(mark)).map(|pair| pair[1]);
    let word = after("offset").or(after("at")).or(words.first().copied().filter(|_| words.len() == 1))?;
    let (segment, offset) = word.split_once(':').unwrap_or((after("segment").unwrap_or("1"), word));
    Some(Address {
        segment: segment.parse().ok()?,
        offset: u16::from_str_radix(offset.trim_start_matches("0x"), 16).ok()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_found_in_every_message_that_has_one() {
        for (message, address) in [
            ("1a2b", Some("1:1A2B")),
            (" 0x1A2B\r\n", Some("1:1A2B")),
            ("12:00FF", Some("12:00FF")),
            ("Panic at 01C4", Some("1:01C4")),
            ("Stack overflow at 1001:0ABC.", Some("1001:0ABC")),
            ("panicked at code offset 0017; the map file names the function", Some("1:0017")),
            ("stack overflow at code offset 0017 of segment 3; the map file names the function", Some("3:0017")),
            ("12345", None),
            ("A:1234", None),
            ("bad face", None),
            ("", None),
        ] {
            assert_eq!(parse(message).map(|it| it.to_string()).as_deref(), address, "{message}");
        }
    }
}
