use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::Scratch;

/// Each entry's name, with a file's length.
fn listing(folder: &Path) -> Vec<(String, Option<u64>)> {
    let row = |entry: fs::DirEntry| {
        assert_eq!(entry.path(), folder.join(entry.file_name()));
        let length = entry.file_type().unwrap().is_file().then(|| entry.metadata().unwrap().len());
        (entry.file_name().into_string().unwrap(), length)
    };
    let mut rows = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| row(entry.unwrap())));
    rows.sort();
    rows
}

#[test]
fn folders_nest_and_list_what_they_hold() {
    let scratch = Scratch::new("NES");
    fs::create_dir_all(scratch.path("A/B/C")).unwrap();
    fs::create_dir_all(scratch.path("A/B")).unwrap();
    scratch.file("A/12345678.TXT", "text");
    fs::rename(scratch.file("NOTE", "moved"), scratch.path("A/B/../NOTE")).unwrap();
    let expected = [("12345678.TXT".into(), Some(4)), ("B".into(), None), ("NOTE".into(), Some(5))];
    assert_eq!(listing(&scratch.path("A")), expected);
    assert_eq!(listing(&scratch.path("A/B/C/")), []);
    assert!(scratch.path("A/B/.").is_dir() && scratch.path("A/NOTE").is_file() && Path::new("/").is_dir());
}

#[test]
fn one_listing_does_not_disturb_another() {
    let scratch = Scratch::new("TWO");
    (0..20).for_each(|number| drop(scratch.file(&format!("F{number}"), "")));
    let counts = fs::read_dir(&scratch.0).unwrap().map(|_| fs::read_dir(&scratch.0).unwrap().count());
    assert_eq!(Vec::from_iter(counts), [20; 20]);
}

#[test]
fn a_new_file_has_the_time_of_day() {
    let scratch = Scratch::new("NOW");
    let modified = fs::metadata(scratch.file("A", "a")).unwrap().modified().unwrap();
    let distance = SystemTime::now().duration_since(modified).unwrap_or_else(|early| early.duration());
    assert!(distance < Duration::from_secs(120), "{distance:?}");
}

/// Other hosts have other answers.
#[cfg(any(target_os = "dos", target_os = "linux"))]
#[test]
fn a_file_for_a_folder_and_the_reverse_are_told_apart() {
    use std::io::ErrorKind::*;

    use crate::kind;

    let scratch = Scratch::new("KIN");
    let (file, folder) = (scratch.file("FILE", ""), scratch.path("FOLDER"));
    fs::create_dir(&folder).unwrap();
    scratch.file("FOLDER/INSIDE", "");
    assert_eq!([kind(fs::create_dir(&folder)), kind(fs::create_dir(&file))], [AlreadyExists; 2]);
    assert_eq!([kind(fs::read_dir(&file)), kind(fs::remove_dir(&file))], [NotADirectory; 2]);
    assert_eq!([kind(fs::read(&folder)), kind(fs::write(&folder, ""))], [IsADirectory; 2]);
    assert_eq!([kind(fs::remove_file(&folder)), kind(fs::rename(&file, &folder))], [IsADirectory; 2]);
    assert_eq!(kind(fs::remove_dir(&folder)), DirectoryNotEmpty);
}
