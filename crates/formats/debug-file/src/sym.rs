//! Writes a `.SYM` file, as MAPSYM 3.10 does, for SYMDEB and the debugging KERNEL.
//!
//! A header is followed by one record for each segment, which starts a paragraph. That has the segment's symbols in
//! the order of their offsets, and then a table of where each lies in the record.

use std::collections::HashSet;

const PARAGRAPH: usize = 16;
const VERSION: [u8; 2] = [10, 3];
/// MAPSYM's own limit, which the readers' buffers keep to.
const LONGEST_NAME: usize = 31;
/// A record's offsets have 16 bits, and each symbol takes up to five bytes besides its name.
const MOST_SYMBOLS: usize = 0xFF00 / (LONGEST_NAME + 5);

/// A segment of code or data.
#[derive(Clone, Debug)]
pub struct Segment {
    /// Its number in a Windows program. In a DOS program, its distance from the start in paragraphs.
    pub value: u16,
    /// Its name.
    pub name: String,
    /// The offset and the path of each function or static. Only the first 1,813 are written.
    pub symbols: Vec<(u16, String)>,
}

/// The file for the module `name`, which is entered in the segment with the value `entry`.
pub fn write(name: &str, entry: u16, segments: &[Segment]) -> Vec<u8> {
    let segments = Vec::from_iter(segments.iter().filter(|segment| !segment.symbols.is_empty()));
    let header_size = PARAGRAPH + name.len().min(LONGEST_NAME);
    let first = header_size.div_ceil(PARAGRAPH);
    let (mut records, mut taken) = (Vec::new(), HashSet::new());
    for (place, segment) in (1..).zip(&segments) {
        let mut record = record(segment, &mut taken);
        let next = if place == segments.len() { first } else { first + (records.len() + record.len()) / PARAGRAPH };
        record[..2].copy_from_slice(&(next as u16).to_le_bytes());
        records.extend(record);
    }
    // There are no flags and no constants.
    let mut file = words(&[first + records.len() / PARAGRAPH, 0, entry.into(), 0, header_size, segments.len(), first]);
    file.push(LONGEST_NAME as u8);
    file.extend(counted(name));
    file.resize(first * PARAGRAPH, 0);
    [file, records, vec![0, 0], VERSION.into()].concat()
}

fn record(segment: &Segment, taken: &mut HashSet<String>) -> Vec<u8> {
    const NOT_LOADED: usize = 0xFF00;
    let mut symbols = Vec::from_iter(&segment.symbols);
    symbols.sort();
    symbols.truncate(MOST_SYMBOLS);
    let mut record = words(&[0, symbols.len(), 0, segment.value.into(), 0, 0, 0, 0, 0, NOT_LOADED]);
    record.extend(counted(&identifier(&segment.name)));
    let mut table = Vec::new();
    for (offset, path) in symbols {
        table.push(record.len());
        record.extend(offset.to_le_bytes());
        record.extend(counted(&unique_name(path, taken)));
    }
    let table_start = record.len() as u16;
    record[4..6].copy_from_slice(&table_start.to_le_bytes());
    record.extend(words(&table));
    record.resize(record.len().next_multiple_of(PARAGRAPH), 0);
    record
}

/// What can be typed in SYMDEB. The end of a path says the most.
fn identifier(path: &str) -> String {
    let parts = path.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').filter(|part| !part.is_empty());
    let whole = Vec::from_iter(parts).join("_");
    let end = &whole[whole.len().saturating_sub(LONGEST_NAME - 1)..];
    // It must not read as a number.
    let is_number = end.starts_with(|it: char| it.is_ascii_digit()) || end.chars().all(|it| it.is_ascii_hexdigit());
    if is_number { format!("_{end}") } else { end.into() }
}

/// SYMDEB ignores letter case.
fn unique_name(path: &str, taken: &mut HashSet<String>) -> String {
    let numbered = (2..).map(|number| identifier(&format!("{path} {number}")));
    let mut names = [identifier(path)].into_iter().chain(numbered);
    names.find(|name| taken.insert(name.to_ascii_uppercase())).expect("the numbers do not end")
}

fn words(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_le_bytes()).collect()
}

fn counted(name: &str) -> Vec<u8> {
    let name = &name.as_bytes()[..name.len().min(LONGEST_NAME)];
    [&[name.len() as u8], name].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_can_be_typed_and_differ() {
        let long = "core::ptr::drop_in_place<alloc::vec::Vec<u8>>";
        let paths = ["tool::main", "tool::Main", "<T as Add>::add", "face", long, long];
        let mut taken = HashSet::new();
        let names = paths.map(|path| unique_name(path, &mut taken));
        let shortened = ["drop_in_place_alloc_vec_Vec_u8", "op_in_place_alloc_vec_Vec_u8_2"];
        assert_eq!(
            (&names[..4], &names[4..]),
            (
                &["tool_main", "tool_Main_2", "T_as_Add_add", "_face"].map(String::from)[..],
                &shortened.map(String::from)[..]
            )
        );
    }

    #[test]
    fn a_small_file_has_the_layout_of_mapsym_s() {
        let text = Segment { value: 1, name: "_TEXT".into(), symbols: vec![(0x12, "two".into()), (1, "one".into())] };
        let expected: [&[u8]; 7] = [
            b"\x05\0\0\0\x01\0\0\0\x12\0\x01\0\x02\0\x1F\x02",
            b"HI\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
            b"\x02\0\x02\0\x26\0\x01\0\0\0\0\0\0\0\0\0\0\0\0\xFF\x05_TEXT",
            b"\x01\0\x03one\x12\0\x03two",
            b"\x1A\0\x20\0",
            &[0; 6],
            b"\0\0\x0A\x03",
        ];
        assert_eq!(write("HI", 1, &[text]), expected.concat());
    }
}
