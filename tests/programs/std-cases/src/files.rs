use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};

use crate::{Scratch, kind};

#[test]
fn every_byte_comes_back_from_a_file_larger_than_a_segment() {
    let scratch = Scratch::new("BIG");
    let (path, block) = (scratch.path("A.BIN"), Vec::from_iter((0..=255).cycle().take(1000)));
    let mut writer = BufWriter::new(File::create(&path).unwrap());
    (0..100).for_each(|_| writer.write_all(&block).unwrap());
    drop(writer);
    assert_eq!(fs::copy(&path, scratch.path("B.BIN")).unwrap(), 100_000);

    let (mut reader, mut found) = (BufReader::new(File::open(scratch.path("B.BIN")).unwrap()), [0; 1000]);
    for _ in 0..100 {
        reader.read_exact(&mut found).unwrap();
        assert!(found[..] == block);
    }
    assert!(reader.fill_buf().unwrap().is_empty());
    assert_eq!(reader.seek(SeekFrom::Current(-1)).unwrap(), 99_999);
}

#[test]
fn seeking_counts_from_three_places_and_gaps_hold_zeros() {
    let scratch = Scratch::new("SEE");
    // Whatever takes its place on the disk starts with these bytes.
    fs::remove_file(scratch.file("OLD", &"x".repeat(9000))).unwrap();
    let path = scratch.file("A", "abcdef");
    let mut file = File::options().read(true).write(true).open(&path).unwrap();
    assert_eq!([SeekFrom::End(-2), SeekFrom::Current(-3)].map(|to| file.seek(to).unwrap()), [4, 1]);
    assert_eq!(kind(file.seek(SeekFrom::Current(-2))), ErrorKind::InvalidInput);
    file.write_all(b"B").unwrap();
    file.seek(SeekFrom::Start(5000)).unwrap();
    file.write_all(b"!").unwrap();
    assert!(fs::read(&path).unwrap() == [&b"aBcdef"[..], &[0; 4994], b"!"].concat());

    file.set_len(2).unwrap();
    file.set_len(4).unwrap();
    assert_eq!((file.stream_position().unwrap(), file.metadata().unwrap().len()), (5001, 4));
    assert_eq!(fs::read(&path).unwrap(), b"aB\0\0");
}

#[test]
fn each_way_of_opening_does_what_it_says() {
    let scratch = Scratch::new("OPE");
    let (path, missing) = (scratch.file("A", "one"), scratch.path("B"));
    let mut appending = File::options().append(true).open(&path).unwrap();
    appending.rewind().unwrap();
    appending.write_all(b"+").unwrap();
    assert!(appending.read(&mut [0]).is_err());
    File::options().write(true).create(true).truncate(false).open(&path).unwrap().write_all(b"O").unwrap();
    assert!(File::open(&path).unwrap().write(b"x").is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "One+");

    assert_eq!(kind(File::create_new(&path)), ErrorKind::AlreadyExists);
    assert_eq!(kind(File::options().write(true).truncate(true).open(&missing)), ErrorKind::NotFound);
    assert_eq!(kind(File::options().open(&path)), ErrorKind::InvalidInput);
    File::options().write(true).truncate(true).open(&path).unwrap();
    File::options().append(true).create(true).open(&missing).unwrap().write_all(b"new").unwrap();
    assert_eq!([path, missing].map(|path| fs::read_to_string(path).unwrap()), ["", "new"]);
}

#[test]
fn an_open_file_can_be_read_renamed_and_removed() {
    let scratch = Scratch::new("USE");
    let (old, new) = (scratch.path("OLD"), scratch.file("NEW", "to be replaced"));
    let mut file = File::create(&old).unwrap();
    file.write_all(b"one").unwrap();
    assert_eq!(fs::metadata(&old).unwrap().len(), 3);
    let mut reader = File::open(&old).unwrap();
    file.try_clone().unwrap().write_all(b" two").unwrap();
    fs::rename(&old, &new).unwrap();
    file.write_all(b" three").unwrap();
    file.sync_all().unwrap();
    assert_eq!(std::io::read_to_string(&mut reader).unwrap(), "one two three");
    assert_eq!((old.exists(), fs::read_to_string(&new).unwrap()), (false, "one two three".into()));

    fs::remove_file(&new).unwrap();
    scratch.file("NEW", "another");
    _ = file.write_all(b"for the old one");
    drop(file);
    assert_eq!(fs::read_to_string(&new).unwrap(), "another");
}

#[test]
fn a_missing_file_or_folder_is_not_found() {
    let scratch = Scratch::new("MIS");
    let there = scratch.file("THERE", "kept");
    let (missing, deep) = (scratch.path("NONE"), scratch.path("NONE/A.TXT"));
    for path in [&missing, &deep] {
        let kinds = [
            kind(File::open(path)),
            kind(fs::metadata(path)),
            kind(fs::remove_file(path)),
            kind(fs::remove_dir(path)),
            kind(fs::read_dir(path)),
            kind(fs::canonicalize(path)),
            kind(fs::rename(path, &there)),
        ];
        assert_eq!(kinds, [ErrorKind::NotFound; 7]);
    }
    let kinds = [
        kind(File::create(&deep)),
        kind(File::create_new(&deep)),
        kind(fs::create_dir(&deep)),
        kind(fs::rename(&there, &deep)),
        kind(File::open("")),
    ];
    assert_eq!(kinds, [ErrorKind::NotFound; 5]);
    fs::rename(&there, &there).unwrap();
    assert_eq!(fs::read_to_string(there).unwrap(), "kept");
}
