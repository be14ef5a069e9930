//! Other programs read our files as we do. A test whose program is not installed is reported as ignored.
//!
//! To compare the reader with winedump on the files of your own Windows 1.03 disks, put their folder in `WIN16_STOCK`.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{full_program, segmented_program};
use libtest_mimic::{Arguments, Trial};
use ne_linker::read::{NeFile, Relocation, Target};
use ne_linker::{Linked, ResourceId, read};

fn main() {
    let is_installed = |program: &str| Command::new(program).arg("--help").output().is_ok();
    let stock = std::env::var_os("WIN16_STOCK").map(PathBuf::from);
    let has_stock = stock.is_some();
    let ours = |program: &str, name: &str, link: fn() -> Linked, test: fn(&Path)| {
        let trial = Trial::test(name, move || {
            let folder = tempfile::tempdir()?;
            let path = folder.path().join("GAME.EXE");
            fs::write(&path, link().image)?;
            test(&path);
            Ok(())
        });
        trial.with_ignored_flag(!is_installed(program))
    };
    let trials = vec![
        ours("winedump", "winedump_agrees_on_our_program", full_program, agree_with_winedump),
        ours("winedump", "winedump_agrees_on_our_moveable_code", segmented_program, agree_with_winedump),
        ours("wrestool", "wrestool_extracts_our_resources", full_program, wrestool_extracts_resources),
        ours("file", "file_knows_our_program", full_program, file_knows_it),
        Trial::test("winedump_agrees_on_the_files_in_WIN16_STOCK", move || {
            let count = agree_on_folder(&stock.ok_or("WIN16_STOCK is not set")?);
            println!("{count} NE files agree");
            if count > 0 { Ok(()) } else { Err("there is no NE file in WIN16_STOCK".into()) }
        })
        .with_ignored_flag(!has_stock || !is_installed("winedump")),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn run(program: &str, arguments: &[&str], file: &Path) -> Vec<u8> {
    let output = Command::new(program).args(arguments).arg(file).output().unwrap();
    assert!(output.status.success(), "{program} failed on {}", file.display());
    output.stdout
}

fn wrestool_extracts_resources(path: &Path) {
    let list = String::from_utf8(run("wrestool", &["-l"], path)).unwrap();
    assert_eq!(list.lines().count(), 3, "{list}");
    assert!(run("wrestool", &["-x", "--raw", "--type=4", "--name=MAIN"], path).starts_with(b"\x80\x01\x00Go\0"));
    assert!(run("wrestool", &["-x", "--raw", "--type=4", "--name=2"], path).starts_with(b"\x80\x02\x00Stop\0"));
}

fn file_knows_it(path: &Path) {
    let description = String::from_utf8(run("file", &["-b"], path)).unwrap();
    assert!(description.contains("NE") && description.contains("Windows"), "{description}");
}

fn agree_on_folder(folder: &Path) -> usize {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let count = |path: PathBuf| {
        if path.is_dir() {
            return agree_on_folder(&path);
        }
        if let Err(read::ReadError::NotExecutable | read::ReadError::NotNe) = NeFile::parse(&fs::read(&path).unwrap()) {
            return 0;
        }
        agree_with_winedump(&path);
        1
    };
    paths.map(count).sum()
}

/// Every fact that we read must be a line of winedump's output, in the same order.
fn agree_with_winedump(path: &Path) {
    let bytes = fs::read(path).unwrap();
    let file = NeFile::parse(&bytes).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let output: String = run("winedump", &["dump", "-x"], path).into_iter().map(char::from).collect();
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_hex_dump =
        |line: &str| line.split_once(':').is_some_and(|(start, _)| start.len() == 8 && start.starts_with("00"));
    let theirs: Vec<String> = output.lines().map(words).filter(|line| !is_hex_dump(line)).collect();
    let mut rest = theirs.iter();
    for fact in in_winedump_words(&file) {
        let (start, end) = fact.split_once('\0').unwrap_or((&fact, ""));
        let (start, is_whole) = (words(start), !fact.contains('\0'));
        let matches =
            |line: &String| if is_whole { *line == start } else { line.starts_with(&start) && line.ends_with(end) };
        assert!(rest.any(matches), "{}: winedump does not say {fact:?}", path.display());
    }
    let count = |marks: &[&str]| theirs.iter().filter(|line| marks.iter().any(|mark| line.contains(mark))).count();
    assert_eq!(count(&[" length "]), file.resources.len(), "{}", path.display());
    let relocations: usize = file.segments.iter().map(|segment| segment.relocations.len()).sum();
    let kinds = [": ptr32 ", ": sel ", ": off16 ", ": byte "];
    assert_eq!(count(&kinds), relocations, "{}", path.display());
    assert_eq!(file.check(), [], "{}", path.display());
}

/// A zero in a line stands for any text.
fn in_winedump_words(file: &NeFile) -> Vec<String> {
    let header = &file.header;
    let mut lines = vec![
        format!("Linker version: {}.{}", header.linker_version, header.linker_revision),
        format!("Flags: {:04x}", header.flags),
        format!("Auto data segment: {:x}", header.data_segment),
        format!("Heap size: {} bytes", header.heap_size),
        format!("Stack size: {} bytes", header.stack_size),
        format!("Entry point: {:x}:{:04x}", header.entry_segment, header.entry_offset),
        format!("Number of segments: {}", file.segments.len()),
        format!("Number of modrefs: {}", file.modules.len()),
        format!("Exe type: {:x}", header.target_os),
        format!("Expected version: {}.{}", header.expected_version >> 8, header.expected_version & 0xFF),
    ];
    let names = file.resident_names.iter().chain(&file.nonresident_names);
    lines.extend(names.map(|name| format!("{}: {}", name.ordinal, name.text)));
    for resource in &file.resources {
        let kind = if let ResourceId::Name(kind) = &resource.kind { kind } else { "" };
        lines.push(format!("{} {kind}\0flags {:04x} length {:04x}", resource.name, resource.flags, resource.length));
    }
    for entry in &file.entries {
        let memory = if entry.moveable { "MOVABLE" } else { "FIXED" };
        lines.push(match entry.segment {
            0xFE => format!("{} CONST {:04x}\0", entry.ordinal, entry.offset),
            segment => format!("{} {memory} {segment}:{:04x}\0", entry.ordinal, entry.offset),
        });
    }
    for segment in &file.segments {
        lines.push(format!("File offset: {:08x}", segment.file_offset));
        lines.push(format!("Length: {:08x}", segment.data.len() as u16));
        lines.push(format!("Flags: {:08x}\0", segment.flags));
        lines.push(format!("Alloc size: {:08x}", segment.allocation as u16));
        lines.extend((1..).zip(&segment.relocations).map(|(number, it)| relocation_line(file, number, it)));
    }
    lines
}

fn relocation_line(file: &NeFile, number: usize, relocation: &Relocation) -> String {
    let site = ["byte", "", "sel", "ptr32", "", "off16"][usize::from(relocation.site_kind)];
    let add = if relocation.additive { " add" } else { "" };
    let target = match &relocation.target {
        Target::Fixed { segment, offset } => format!("{segment}:{offset:04x}"),
        Target::Moveable(ordinal) => format!("{}.{ordinal}", file.name()),
        Target::Import { module, entry } => format!("{module}.{entry}"),
        Target::System(_) => "\0".to_owned(),
    };
    format!("{number}: {site}{add} = {target}")
}
