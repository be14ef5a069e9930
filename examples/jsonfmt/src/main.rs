//! Checks JSON and writes it again, indented or compact. It holds one value at a time, so a file may have any size.
//!
//! Nothing here is special to DOS: `cargo run` builds it for the host, and `cargo win16 run` for the 8086.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::Arg::{Long, Short, Value};
use serde_json::{Deserializer, Serializer};
use serde_transcode::transcode;

const USAGE: &str = "usage: jsonfmt [-c | --compact] [FILE]";
/// Some editors start a file with it.
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

#[derive(Default)]
struct Options {
    is_compact: bool,
    /// Standard input is read if there is none.
    file: Option<PathBuf>,
}

fn read_options() -> Result<Options, lexopt::Error> {
    let (mut parser, mut options) = (lexopt::Parser::from_env(), Options::default());
    while let Some(argument) = parser.next()? {
        match argument {
            Short('c') | Long("compact") => options.is_compact = true,
            Value(path) if options.file.is_none() => options.file = Some(path.into()),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(options)
}

fn format(input: impl io::Read, mut output: impl Write, is_compact: bool) -> Result<(), Box<dyn Error>> {
    let mut input = BufReader::new(input);
    if input.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
        input.consume(BYTE_ORDER_MARK.len());
    }
    let mut reader = Deserializer::from_reader(input);
    if is_compact {
        transcode(&mut reader, &mut Serializer::new(&mut output))?;
    } else {
        transcode(&mut reader, &mut Serializer::pretty(&mut output))?;
    }
    reader.end()?;
    writeln!(output)?;
    Ok(output.flush()?)
}

fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let input: Box<dyn io::Read> = match &options.file {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    format(input, BufWriter::new(io::stdout()), options.is_compact)
}

fn main() -> ExitCode {
    let options = match read_options() {
        Ok(options) => options,
        Err(error) => {
            eprintln!("jsonfmt: {error}\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    let Err(error) = run(&options) else { return ExitCode::SUCCESS };
    eprintln!("jsonfmt: {}: {error}", options.file.unwrap_or("standard input".into()).display());
    ExitCode::FAILURE
}

#[cfg(test)]
mod tests {
    use super::*;

    fn formatted(input: &str, is_compact: bool) -> Result<String, String> {
        let mut output = Vec::new();
        format(input.as_bytes(), &mut output, is_compact).map_err(|error| error.to_string())?;
        Ok(String::from_utf8(output).unwrap())
    }

    #[test]
    fn keys_keep_their_order() {
        let input = "\u{FEFF}{ \"b\": [1, 2.5],\r\n \"a\": \"é\" }";
        assert_eq!(formatted(input, true).unwrap(), "{\"b\":[1,2.5],\"a\":\"é\"}\n");
        assert_eq!(formatted(input, false).unwrap(), "{\n  \"b\": [\n    1,\n    2.5\n  ],\n  \"a\": \"é\"\n}\n");
    }

    #[test]
    fn a_mistake_is_named_with_its_place() {
        assert_eq!(formatted("[1,\n2,]", true).unwrap_err(), "trailing comma at line 2 column 3");
        assert_eq!(formatted("1 2", true).unwrap_err(), "trailing characters at line 1 column 3");
    }
}
