//! Damaged files are reported, and never cause a panic.

mod common;

use common::*;
use ne_linker::read::{NeFile, Problem, ReadError};
use ne_linker::{DosOptions, Stub, link_dos, link_windows};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

const NE: usize = 0x80;

#[test]
fn other_files_are_named_for_what_they_are() {
    let image = full_program().image;
    assert_eq!(NeFile::parse(b"").unwrap_err(), ReadError::NotExecutable);
    assert_eq!(NeFile::parse(&image[..NE]).unwrap_err(), ReadError::NotNe);
    assert_eq!(NeFile::parse(&image[..NE + 9]).unwrap_err().to_string(), "the file ends within the NE header");
    let whole = image.len() - 15;
    assert!((0..whole).all(|length| NeFile::parse(&image[..length]).is_err()));
}

#[test]
fn the_check_finds_what_windows_would_refuse_or_hang_on() {
    let image = full_program().image;
    let file = NeFile::parse(&image).unwrap();
    let code = &file.segments[0];
    let records = code.file_offset + code.data.len() + 2;
    let find = |text: &[u8]| image.windows(text.len()).position(|window| window == text).unwrap();
    for (at, bytes, expected) in [
        (NE + 2, &[3][..], Problem::OldLinker(3)),
        (NE + 0xD, &[0x20], Problem::LinkErrors),
        (NE + 0xE, &[9], Problem::BadDataSegment(9)),
        (NE + 0x10, &[0, 0xF0], Problem::DataOverflow(0x1_0000 + 28)),
        (NE + 0x16, &[2], Problem::BadEntryPoint),
        (records + 4, &[7], Problem::BadTarget(1, 0x1B)),
        (records + 2 * 8 + 6, &[0xFF, 1], Problem::AbsentImport("KERNEL.511".into())),
        (code.file_offset + 2, &[2, 0], Problem::BadChain(1, 2)),
        (find(b"MAIN"), b"m", Problem::LowerCaseResource("mAIN".into())),
    ] {
        let mut damaged = image.clone();
        damaged[at..at + bytes.len()].copy_from_slice(bytes);
        assert_eq!(NeFile::parse(&damaged).unwrap().check(), [expected]);
    }
}

#[test]
fn the_check_finds_faults_in_the_ways_into_moveable_code() {
    let image = segmented_program().image;
    let file = NeFile::parse(&image).unwrap();
    let first_record = file.segments[0].file_offset + file.segments[0].data.len() + 2;
    let table_end = usize::from(file.header.entry_table + file.header.entry_table_size);
    let first_entry = NE + usize::from(file.header.entry_table) + 2;
    for (at, bytes, expected) in [
        (NE + 0x30, &[0][..], Problem::MoveableEntryCount(5)),
        (NE + 0x30, &[0, 0x40], Problem::TableOverflow(table_end + 5 * 7 + 0x4000 * 5 + 157)),
        (first_entry + 3, &[9], Problem::BadEntry(1)),
        (first_entry + 4, &[0, 1], Problem::BadEntry(1)),
        (first_record + 4, &[2], Problem::BypassedEntry(1, 2)),
        (first_record + 6, &[99], Problem::BadTarget(1, 2)),
    ] {
        let mut damaged = image.clone();
        damaged[at..at + bytes.len()].copy_from_slice(bytes);
        assert_eq!(NeFile::parse(&damaged).unwrap().check(), [expected]);
    }
}

#[test]
fn a_name_table_that_setup_has_removed_is_empty() {
    let mut image = full_program().image;
    image[NE + 0x2C..][..4].copy_from_slice(&2u32.to_le_bytes());
    assert!(NeFile::parse(&image).unwrap().nonresident_names.is_empty());
}

#[test]
fn segments_that_share_their_bytes_cannot_multiply_a_file() {
    let mut image = full_program().image;
    let table = image.len() - NE;
    image[NE + 0x1C..][..2].copy_from_slice(&8000u16.to_le_bytes());
    image[NE + 0x22..][..2].copy_from_slice(&(table as u16).to_le_bytes());
    image.extend([1, 0, 0, 0xF0, 0, 0, 0, 0].repeat(8000));
    assert_eq!(NeFile::parse(&image).unwrap_err(), ReadError::OutOfRange("the total size of segments"));
}

fn damage() -> impl Strategy<Value = Vec<(Index, u8)>> {
    prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), 0..4u8, Just(0xFF)]), 1..5)
}

fn damaged(mut bytes: Vec<u8>, damage: &[(Index, u8)]) -> Vec<u8> {
    for (index, byte) in damage {
        *index.get_mut(&mut bytes) = *byte;
    }
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(103), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_ne_file_is_described_or_refused(damage in damage()) {
        let image = damaged(full_program().image, &damage);
        if let Ok(file) = NeFile::parse(&image) {
            prop_assert!(file.to_string().chars().all(|character| character == '\n' || !character.is_control()));
            prop_assert!(file.check().len() < image.len());
        }
    }

    #[test]
    fn a_damaged_object_gives_a_readable_file_or_is_refused(damage in damage()) {
        let (mut object, module, resources) = full_input();
        object.bytes = damaged(object.bytes, &damage);
        let objects = [object];
        if let Ok(linked) = link_windows(&objects, &module, &resources) {
            prop_assert_eq!(NeFile::parse(&linked.image).unwrap().check(), []);
        }
        prop_assert!(link_dos(&objects, &DosOptions::default()).map_or(true, |linked| linked.image.starts_with(b"MZ")));
    }

    #[test]
    fn a_damaged_object_with_segments_gives_a_readable_file_or_is_refused(damage in damage()) {
        let (mut object, module) = segmented_input();
        object.bytes = damaged(object.bytes, &damage);
        if let Ok(linked) = link_windows(&[object], &module, &[]) {
            prop_assert_eq!(NeFile::parse(&linked.image).unwrap().check(), []);
        }
    }

    #[test]
    fn a_damaged_stub_gives_a_readable_file_or_is_refused(damage in damage()) {
        let (object, mut module, resources) = full_input();
        module.stub = Stub::Custom(damaged(full_program().image[..NE].to_vec(), &damage));
        if let Ok(linked) = link_windows(&[object], &module, &resources) {
            prop_assert_eq!(NeFile::parse(&linked.image).unwrap().check(), []);
        }
    }
}
