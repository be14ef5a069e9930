//! Lays out a table as `twoeat_core::table` reads it.

use crate::Solution;
use crate::dictionaries::{Spelling, compress};
use crate::groups::{Group, groups};
use crate::pairs::Dictionary;
use boardgame::files::table::{checksum, header_of_version};
use twoeat_core::Position;
use twoeat_core::table::{BLOCK, DICTIONARIES, DICTIONARY_LENGTH, GROUP_COUNT, VERSION, WING};

fn offset(offset: usize) -> u16 {
    u16::try_from(offset).expect("a table fits one segment")
}

/// The bytes of a group's order and its block addresses.
fn directory_length(group: &Group) -> usize {
    group.cells.len().div_ceil(2) + 2 * group.values.len().div_ceil(BLOCK.into())
}

/// Appends a block of one wing or two, and returns where its middle is.
fn push_block(bytes: &mut Vec<u8>, wings: &[Spelling]) -> usize {
    let none = Spelling::default();
    let (first, second) = (&wings[0], wings.get(1).unwrap_or(&none));
    bytes.extend(first.symbols.iter().rev());
    let middle = bytes.len();
    bytes.push(first.dictionary + 16 * second.dictionary);
    bytes.extend(&second.symbols);
    middle
}

impl Solution {
    /// The bytes of the table file.
    pub fn table(&self) -> Vec<u8> {
        let groups = groups(self);
        assert_eq!(groups.len(), GROUP_COUNT.into());
        let wings: Vec<_> = groups.iter().flat_map(|group| group.values.chunks(WING.into())).collect();
        let (dictionaries, spellings) = compress(&wings);

        let first_directory = usize::from(DICTIONARIES) + dictionaries.len() * usize::from(DICTIONARY_LENGTH);
        let first_block = first_directory + groups.iter().map(directory_length).sum::<usize>();
        let (mut index, mut directories, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
        let mut spellings = spellings.as_slice();
        for group in &groups {
            index.extend(group.own.to_le_bytes());
            index.extend(offset(first_directory + directories.len()).to_le_bytes());
            directories.extend(group.cells.chunks(2).map(|two| two[0] + 16 * two.get(1).unwrap_or(&0)));
            let wings = spellings.split_off(..group.values.len().div_ceil(WING.into())).expect("every wing was spelt");
            for wings in wings.chunks(2) {
                directories.extend(offset(first_block + push_block(&mut blocks, wings)).to_le_bytes());
            }
        }

        let end = (first_block + blocks.len()).next_multiple_of(2);
        let header = header_of_version::<Position>(VERSION, self.rules(), offset(end + 2)).to_vec();
        let dictionaries = dictionaries.iter().flat_map(Dictionary::bytes).flatten().collect();
        let mut table = [header, index, dictionaries, directories, blocks].concat();
        table.resize(end, 0);
        table.extend(checksum(&table.as_slice(), offset(end)).to_le_bytes());
        table
    }
}
