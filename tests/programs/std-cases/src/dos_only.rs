//! Where DOS has its own answers.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::ErrorKind::*;
use std::io::{self, IsTerminal, Seek, SeekFrom, Write};
use std::path::{self, Component, Path, PathBuf, Prefix};
use std::time::{Duration, UNIX_EPOCH};
use std::{env, net, process, thread};

use dos::cpu::{self, Registers};

use crate::{Scratch, kind};

#[test]
fn paths_have_drives_and_backslashes() {
    let path = Path::new(r"c:\DOS/A.TXT");
    assert!(matches!(path.components().next(), Some(Component::Prefix(it)) if it.kind() == Prefix::Disk(b'C')));
    assert_eq!((path.parent(), path.extension()), (Some(Path::new(r"C:\DOS")), Some(OsStr::new("TXT"))));
    assert_eq!([path, Path::new("C:A"), Path::new(r"\A")].map(Path::is_absolute), [true, false, false]);
    let joined = ["B", r"\B", "A:B"].map(|other| Path::new(r"C:\A").join(other).into_os_string());
    assert_eq!(joined, [r"C:\A\B", r"C:\B", "A:B"]);
    assert_eq!(path::absolute("C:./a/b").unwrap().as_os_str(), r"C:\WORK\a\b");
}

#[test]
fn a_name_is_never_cut_short() {
    let scratch = Scratch::new("CUT");
    let kept = scratch.file("LONGNAME.JSO", "kept");
    for name in ["longname1.jso", "longname.json", "longname.jso.bak", "*.jso", "long name", "café", ".jso"] {
        let path = scratch.path(name);
        let kinds = [
            kind(File::open(&path)),
            kind(File::create(&path)),
            kind(fs::metadata(&path)),
            kind(fs::remove_file(&path)),
            kind(fs::create_dir(&path)),
            kind(fs::rename(&kept, &path)),
            kind(env::set_current_dir(&path)),
        ];
        assert_eq!(kinds, [InvalidFilename; 7], "{name}");
    }
    assert_eq!(fs::read_to_string(scratch.path("LongName.jso")).unwrap(), "kept");
    assert_eq!(fs::read_dir(&scratch.0).unwrap().count(), 1);
}

#[test]
fn the_current_folder_moves() {
    fs::create_dir("inner").unwrap();
    env::set_current_dir("inner/").unwrap();
    assert_eq!(env::current_dir().unwrap().as_os_str(), r"C:\WORK\INNER");
    assert_eq!(fs::canonicalize("../tests.exe").unwrap().as_os_str(), r"C:\WORK\TESTS.EXE");
    assert_eq!(kind(fs::remove_dir(".")), ResourceBusy);
    assert_eq!(
        ["none", "../tests.exe", r"Q:\"].map(|it| kind(env::set_current_dir(it))),
        [NotFound, NotADirectory, NotFound]
    );
    assert_eq!(kind(fs::rename("../tests.exe", r"Q:\A")), CrossesDevices);
    env::set_current_dir(r"\").unwrap();
    assert!(fs::read_dir(".").unwrap().any(|entry| entry.unwrap().file_name() == "WORK"));
}

#[test]
fn the_environment_is_read_in_any_case_and_can_change() {
    assert!(env::var("ComSpec").unwrap().ends_with("COMMAND.COM"));
    assert!(env::split_paths(&env::var_os("PATH").unwrap()).all(|folder| folder.is_dir()));
    // SAFETY: there is one thread.
    unsafe {
        env::set_var("TEMP", env::join_paths(["A:", "b=c"]).unwrap());
        env::remove_var("path");
    }
    assert_eq!((env::temp_dir(), env::var_os("PATH")), (PathBuf::from("A:;b=c"), None));
    assert!(env::vars().any(|(name, _)| name == "TEMP"));
    assert_eq!((env::consts::OS, env::consts::EXE_SUFFIX), ("dos", ".exe"));
    match env::current_exe() {
        Ok(path) => assert_eq!(path, Path::new(r"C:\WORK\TESTS.EXE")),
        Err(error) => assert_eq!(error.kind(), Unsupported),
    }
}

#[test]
fn threads_sockets_and_children_are_unsupported() {
    let kinds = [
        kind(thread::Builder::new().spawn(|| ())),
        kind(net::TcpListener::bind("127.0.0.1:0")),
        kind(process::Command::new("COMMAND").status()),
        kind(fs::hard_link("TESTS.EXE", "LINK")),
    ];
    assert_eq!(kinds, [Unsupported; 4]);
    assert_eq!(thread::available_parallelism().unwrap().get(), 1);
}

#[test]
fn devices_open_by_name() {
    let mut null = File::create("NUL").unwrap();
    null.write_all(b"gone").unwrap();
    assert!(null.is_terminal() && !io::stdout().is_terminal() && !File::open("TESTS.EXE").unwrap().is_terminal());
    assert_eq!(fs::read_dir(".").unwrap().count(), 1);
}

#[test]
fn handles_and_memory_run_out_with_errors() {
    let files = io::Result::<Vec<_>>::from_iter((0..30).map(|number| File::create(format!("F{number}"))));
    assert_eq!(files.unwrap_err().to_string(), "Too many open files (os error 4)");
    assert!(Vec::<u8>::new().try_reserve(usize::MAX.min(70_000)).is_err());
    fs::write("F0", "closed again").unwrap();
}

#[test]
#[ignore = "needs a real DOS"]
fn a_read_only_file_refuses_changes() {
    let set_read_only = |is_read_only| {
        let mut permissions = fs::metadata("A").unwrap().permissions();
        permissions.set_readonly(is_read_only);
        fs::set_permissions("A", permissions).unwrap();
    };
    fs::write("A", "kept").unwrap();
    set_read_only(true);
    fs::copy("A", "B").unwrap();
    let kinds = [kind(fs::write("A", "")), kind(fs::remove_file("B")), kind(File::options().append(true).open("A"))];
    assert_eq!(kinds, [PermissionDenied; 3]);
    assert_eq!(fs::read("B").unwrap(), b"kept");
    set_read_only(false);
    fs::remove_file("A").unwrap();
}

#[test]
#[ignore = "needs a real DOS"]
fn a_file_keeps_the_time_that_it_is_given() {
    let (mut file, time) = (File::create("A").unwrap(), UNIX_EPOCH + Duration::from_secs(525_311_998));
    file.write_all(b"a").unwrap();
    file.set_modified(time).unwrap();
    assert_eq!([file.metadata(), fs::metadata("A")].map(|found| found.unwrap().modified().unwrap()), [time; 2]);
    assert_eq!(kind(file.set_modified(UNIX_EPOCH)), InvalidInput);
}

#[test]
#[ignore = "needs a real DOS"]
fn a_folder_is_renamed_where_dos_can() {
    fs::create_dir("OLD").unwrap();
    fs::write("OLD/A", "a").unwrap();
    // Only DOS 2 lacks this.
    if env::current_exe().is_ok() {
        fs::rename("OLD", "NEW").unwrap();
        assert_eq!(fs::read("NEW/A").unwrap(), b"a");
    } else {
        assert_eq!(kind(fs::rename("OLD", "NEW")), Unsupported);
    }
}

#[test]
#[ignore = "needs a real DOS"]
fn a_full_disk_and_an_empty_drive_are_errors() {
    let (mut file, block) = (File::create("FILLER").unwrap(), vec![1; 30_000]);
    let error = (0..400).find_map(|_| file.write_all(&block).err()).unwrap();
    let mut far = File::create("FAR").unwrap();
    far.seek(SeekFrom::Start(1_000_000)).unwrap();
    assert_eq!((kind(far.write(b"a")), far.stream_position().unwrap()), (StorageFull, 1_000_000));
    fs::remove_file("FILLER").unwrap();
    assert_eq!(error.kind(), StorageFull);
    for error in [File::open(r"A:\A").unwrap_err(), fs::metadata("A:B").unwrap_err()] {
        assert_eq!(error.to_string(), "The drive is not ready (os error 21)");
    }
}

/// DOSBox's own screen returns the carriage unasked.
#[test]
#[ignore = "needs a real DOS"]
fn a_line_on_the_screen_starts_at_the_left() {
    const REDIRECT: u16 = 0x4600;
    let screen = dos::file::File::open_read_write(c"CON").unwrap();
    // SAFETY: the function takes two handles.
    unsafe { cpu::interrupt_21(&mut Registers { ax: REDIRECT, bx: screen.handle(), cx: 1, ..Registers::default() }) };
    // SAFETY: the BIOS keeps the cursor's column there.
    let column = || unsafe { cpu::far_load8(0x40, 0x50) };
    print!("first\nab");
    let before_flushing = column();
    io::stdout().flush().unwrap();
    assert_eq!((before_flushing, column(), io::stdout().is_terminal()), (0, 2, true));
}

#[test]
fn a_path_through_a_file_or_to_a_share_is_refused() {
    fs::write("PLAIN", "a").unwrap();
    assert_eq!([kind(File::create("PLAIN/B")), kind(File::open("PLAIN/B"))], [NotADirectory; 2]);
    assert_eq!(kind(File::create(r"\\SERVER\SHARE\A")), InvalidFilename);
}

#[test]
fn a_rename_that_fails_keeps_the_file_that_it_was_to_replace() {
    fs::write("KEPT", "kept").unwrap();
    assert!(fs::rename("NUL", "KEPT").is_err() && fs::rename("KEPT", "NUL").is_err());
    assert_eq!(fs::read("KEPT").unwrap(), b"kept");
    fs::write("OTHER", "other").unwrap();
    fs::rename("OTHER", "KEPT").unwrap();
    assert!(fs::read("KEPT").unwrap() == b"other" && !fs::exists("REPLACED.$$A").unwrap());
}
