//! What the linker writes, and what it refuses.

mod common;

use common::*;
use ne_linker::read::NeFile;
use ne_linker::*;

fn link(pieces: &[Piece]) -> Result<Linked, LinkError> {
    link_windows(&[object("a.o", pieces)], &ModuleInfo::program("A"), &[])
}

fn refusal(pieces: &[Piece]) -> String {
    link(pieces).unwrap_err().to_string()
}

#[test]
fn a_program_has_the_shape_that_windows_1_loads() {
    let linked = full_program();
    let file = NeFile::parse(&linked.image).unwrap();
    assert_eq!(file.to_string(), include_str!("expected/program.txt"));
    assert_eq!(file.check(), []);
    assert_eq!(linked.map, include_str!("expected/program.map"));
    assert_eq!(linked, full_program());
}

#[test]
fn references_get_their_addresses() {
    let start = function("_start").call("helper").bytes(&[0xB8]).refer(R_386_16, "WORDS", -1);
    let mut words = piece(".data", "WORDS", &[]).refer(R_386_16, "helper", 0).refer(R_386_16, "BYTE", 0);
    words.alignment = 2;
    let helper = function("helper").load("ZEROS").load("__bss_start").load("__bss_end").call("_start");
    let image = link(&[start, helper, piece(".rodata", "BYTE", &[9]), words, piece(".bss", "ZEROS", &[0; 3])]);
    let image = image.unwrap().image;
    let file = NeFile::parse(&image).unwrap();
    let code = [0xCC, 0xE8, 3, 0, 0xB8, 17, 0, 0xB8, 22, 0, 0xB8, 22, 0, 0xB8, 26, 0, 0xE8, 0xEE, 0xFF];
    assert_eq!(file.segments[0].data, code);
    assert_eq!(file.segments[1].data, [0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9, 0, 7, 0, 16, 0]);
    assert_eq!(file.segments[1].allocation, 26);
}

#[test]
fn the_constants_end_before_the_first_variable() {
    let start = function("_start").load("VARIABLE").load("CONSTANT").load("__rodata_end");
    let image = link(&[start, piece(".data", "VARIABLE", &[1]), piece(".rodata", "CONSTANT", &[2; 3])]).unwrap().image;
    assert_eq!(NeFile::parse(&image).unwrap().segments[0].data, [0xCC, 0xB8, 19, 0, 0xB8, 16, 0, 0xB8, 19, 0]);
}

#[test]
fn the_sites_of_one_import_form_one_chain() {
    let image = link(&[function("_start").call_far("USER.1").call_far("USER.MESSAGEBOX")]).unwrap().image;
    let file = NeFile::parse(&image).unwrap();
    assert_eq!(file.segments[0].data, [0xCC, 0x9A, 7, 0, 0, 0, 0x9A, 0xFF, 0xFF, 0, 0]);
    assert_eq!(file.segments[0].relocations.len(), 1);
}

#[test]
fn unreachable_sections_are_dropped_with_their_faults() {
    let start = function("_start").bytes(&[0xC3]);
    let dead = function("dead").call("missing").call_far("USER.420");
    assert_eq!(link(&[start.clone(), dead, piece(".data", "DEAD", &[1; 70_000])]), link(&[start]));
}

#[test]
fn binding_decides_between_definitions() {
    let start = object("start.o", &[function("_start").call("f")]);
    let define = |name: &str, byte: u8, change: fn(&mut Piece)| {
        let mut definition = function("f").bytes(&[byte]);
        change(&mut definition);
        object(name, &[definition])
    };
    let (strong, weak) = (define("strong.o", 1, |_| {}), define("weak.o", 2, |it| it.weak = true));
    let local = define("local.o", 3, |it| it.scope = object::SymbolScope::Compilation);
    let chosen = |others: &[&Object]| {
        let objects: Vec<_> = [&start].iter().chain(others).map(|&object| object.clone()).collect();
        let image = link_windows(&objects, &ModuleInfo::program("A"), &[]).map_err(|error| error.to_string())?.image;
        Ok::<_, String>(NeFile::parse(&image).unwrap().segments[0].data[4..].to_vec())
    };
    assert_eq!(chosen(&[&weak, &strong]), Ok(vec![1]));
    assert_eq!(chosen(&[&strong, &weak]), Ok(vec![1]));
    assert_eq!(chosen(&[&local, &weak]), Ok(vec![2]));
    assert_eq!(chosen(&[&local]), Err("undefined symbol `f`\n  used by `_start` in start.o".into()));
    assert_eq!(chosen(&[&strong, &strong]), Err("`f` is defined twice, in strong.o and in strong.o".into()));
}

#[test]
fn bad_references_are_refused_by_name() {
    let start = || function("_start");
    let data = || piece(".data", "D", &[0]);
    for (pieces, expected) in [
        (vec![start().call_far("USER.420")], "Windows 1.03 does not export `USER.420`, which `_start` uses"),
        (vec![start().call_far("KERNEL.WinExec")], "Windows 1.03 does not export `KERNEL.WinExec`"),
        (vec![start().call_far("USER.AnsiUpper")], "there it is `KERNEL.AnsiUpper`"),
        (vec![start().call_far("SHELL.22")], "list it under IMPORTS"),
        (vec![start().call("_ZN1a1b17h0123456789abcdefE")], "undefined symbol `a::b`\n  used by `_start` in a.o"),
        (vec![start().load("__heap_start")], "undefined symbol `__heap_start`"),
        (vec![start().call("USER.1")], "it has no near address"),
        (vec![start().refer(R_386_32, "USER.1", 2)], "nothing can be added"),
        (vec![start().call("D"), data()], "cannot reach from one segment to another"),
        (vec![start().call_far("D"), data()], "instances share their code"),
        (vec![start().refer(object::elf::R_386_PC8, "D", 0), data()], "a.o is not a usable 8086 object"),
        (vec![start().call_far("USER.1").back_up().refer(R_386_16, "_start", 0)], "overlaps another"),
        (vec![start().bytes(&[0x40]).run_on_into("D"), data()], "it must come next"),
        (vec![start()], "no entry point"),
        (vec![function("main").bytes(&[0xC3])], "no entry point"),
    ] {
        assert!(refusal(&pieces).contains(expected), "{}", refusal(&pieces));
    }
}

#[test]
fn an_overflow_lists_the_largest_items() {
    let code = |size: usize| [function("_start").call("big"), function("big").bytes(&vec![0x90; size])];
    assert!(link(&code(65_516)).is_ok());
    let expected = "the code of _TEXT takes 65521 bytes, and its segment holds 65520. The largest items:\n   65517  big\n       3  _start";
    assert!(refusal(&code(65_517)).starts_with(expected));

    let data = |size: usize| [function("_start").load("BIG"), piece(".bss", "BIG", &vec![0; size])];
    assert!(link(&data(60_384)).is_ok());
    let items = "   60385  BIG\n    4096  the stack\n    1024  the heap\nShrink";
    assert!(refusal(&data(60_385)).contains(items), "{}", refusal(&data(60_385)));

    let name = "alloc_1e0bcaae24d20a251bca09995319aa94";
    let message = refusal(&[function("_start").load(name), piece(".rodata", name, &b"Long text\n".repeat(6500))]);
    assert!(message.contains(r#"65000  the constant "Long text\nLong text\nLong text\nLo"..."#), "{message}");
}

#[test]
fn a_driver_has_no_data_segment_and_no_entry_point() {
    let names = ["Inquire", "Enable", "Disable"];
    let mut module = ModuleInfo::library("Mouse");
    module.exports = (1..).zip(names).map(|(ordinal, name)| Export::new(name).with_ordinal(ordinal)).collect();
    let objects = [object("mouse.o", &names.map(|name| function(name).bytes(&[0xCB])))];
    let image = link_windows(&objects, &module, &[]).unwrap().image;
    let file = NeFile::parse(&image).unwrap();
    let header = &file.header;
    assert_eq!((header.flags, header.data_segment, header.entry_segment, header.stack_segment), (0x8000, 0, 0, 0));
    assert_eq!(file.segments.iter().map(|segment| segment.flags).collect::<Vec<_>>(), [0x40]);
    let entries: Vec<_> = file.entries.iter().map(|it| (it.ordinal, it.flags, it.segment, it.offset)).collect();
    assert_eq!(entries, [(1, 1, 1, 0), (2, 1, 1, 1), (3, 1, 1, 2)]);
    assert_eq!((file.name(), file.check()), ("MOUSE", vec![]));
}

#[test]
fn a_library_with_statics_shares_them() {
    let mut module = ModuleInfo::library("L");
    module.exports = vec![Export::new("get"), Export::new("pure")];
    module.exports[1].no_data = true;
    module.stack_size = 100;
    let objects =
        [object("l.o", &[function("GET").load("N"), function("pure").bytes(&[0xCB]), piece(".data", "N", &[1])])];
    let linked = link_windows(&objects, &module, &[]).unwrap();
    let file = NeFile::parse(&linked.image).unwrap();
    assert_eq!((file.header.flags, file.header.data_segment, file.header.stack_size), (0x8001, 2, 0));
    assert_eq!([file.entries[0].flags, file.entries[1].flags], [3, 1]);
    assert_eq!(linked.warnings, [Warning::StackInLibrary]);
    module.data_instances = DataInstances::None;
    assert!(link_windows(&objects, &module, &[]).unwrap_err().to_string().contains("use DATA SINGLE"));
}

#[test]
fn ordinals_survive_long_runs_and_long_gaps() {
    let ordinals: Vec<u16> = (1..=300).chain([1000, 65_535]).collect();
    let mut module = ModuleInfo::library("L");
    for &ordinal in &ordinals {
        module.exports.push(Export::new(format!("E{ordinal}")).with_ordinal(ordinal));
        module.exports.last_mut().unwrap().symbol = "f".to_owned();
    }
    let image = link_windows(&[object("l.o", &[function("f").bytes(&[0xCB])])], &module, &[]).unwrap().image;
    assert_eq!(NeFile::parse(&image).unwrap().entries.iter().map(|entry| entry.ordinal).collect::<Vec<_>>(), ordinals);
}

#[test]
fn bad_settings_are_refused() {
    type Change = fn(&mut ModuleInfo, &mut Vec<Resource>);
    let cases: [(Change, &str); 9] = [
        (|module, _| module.exports.push(Export::new("Absent")), "cannot export `Absent`"),
        (|module, _| module.exports.push(Export::new("wndproc")), "already exported"),
        (|module, _| module.exports.push(Export::new("_start").with_ordinal(5)), "`About` already has the ordinal 5"),
        (|module, _| module.name = "游戏".into(), "the module name `游戏` must be"),
        (|module, _| module.stub = Stub::Custom(b"#!/bin/sh".to_vec()), "the stub is not a usable DOS EXE"),
        (|module, _| module.data_instances = DataInstances::None, "a program needs a data segment"),
        (|_, resources| resources[2].name = ResourceId::Name("MAIN".into()), "MENU MAIN is defined twice"),
        (|_, resources| resources[2].name = ResourceId::Number(0x8000), "above 32767"),
        (|_, resources| resources[2].data.clear(), "MENU 2 is empty"),
    ];
    for (change, expected) in cases {
        let (object, mut module, mut resources) = full_input();
        change(&mut module, &mut resources);
        let message = link_windows(&[object], &module, &resources).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn resources_past_a_megabyte_get_a_larger_alignment() {
    let (object, module, mut resources) = full_input();
    resources[1].data = vec![7; 1 << 20];
    let image = link_windows(&[object], &module, &resources).unwrap().image;
    let file = NeFile::parse(&image).unwrap();
    assert_eq!(file.header.alignment_shift, 5);
    assert!(file.resources[2].data == resources[1].data);
    assert!(file.resources[1].data.starts_with(&resources[2].data));
}

fn dos_program() -> Vec<u8> {
    let start = function("_start").load("__heap_start").call_far("N");
    let pieces = [start, piece(".data", "N", &[]).refer(R_386_32, "_start", 0)];
    link_dos(&[object("a.o", &pieces)], &DosOptions::default()).unwrap().image
}

#[test]
fn a_dos_program_owns_a_whole_data_segment() {
    let image = dos_program();
    let header: Vec<u16> = (1..18).map(|index| word(&image, 2 * index)).collect();
    let stack_top = 20 + 8192;
    assert_eq!(header, [84, 1, 2, 3, 4095, 4095, 1, stack_top, 0, 1, 0, 0x1C, 0, 7, 0, 18, 1]);
    assert_eq!([word(&image, 48 + 2), word(&image, 48 + 5), word(&image, 48 + 7)], [stack_top, 16, 1]);
    assert_eq!(image[48 + 16 + 16..], [1, 0, 0, 0]);

    let error = link_dos(&[object("a.o", &[function("_start").call_far("USER.1")])], &DosOptions::default());
    assert_eq!(error.unwrap_err().to_string(), "`_start` uses `USER.1`, but a DOS program cannot call Windows");
}

#[test]
fn a_custom_stub_keeps_its_program_and_relocations() {
    let (object, mut module, resources) = full_input();
    let stub = dos_program();
    module.stub = Stub::Custom(stub.clone());
    let image = link_windows(&[object], &module, &resources).unwrap().image;
    assert_eq!([word(&image, 2), word(&image, 8), word(&image, 0x18)], [80 + 36, 5, 0x40]);
    assert_eq!((&image[0xA..0x18], &image[0x40..0x48]), (&stub[0xA..0x18], &stub[0x1C..0x24]));
    assert_eq!(image[80..80 + 36], stub[48..]);
    assert_eq!(NeFile::parse(&image).unwrap().name(), "GAME");
}

#[test]
fn the_export_list_answers_both_ways() {
    assert_eq!(exports::by_name("user", "MessageBox").map(|export| export.ordinal), Some(1));
    assert_eq!(exports::by_ordinal("KERNEL", 91).map(|export| export.name), Some("INITTASK"));
    assert_eq!(exports::by_name("USER", "wsprintf"), None);
    assert!(exports::all().iter().all(|export| exports::by_ordinal(export.module, export.ordinal) == Some(export)));
}

#[test]
fn code_keeps_what_it_runs_on_into() {
    let next = || function("next").bytes(&[0xC3]);
    let start = || function("_start").call("other").run_on_into("next");
    let other = || function("other").bytes(&[0xC3]);
    let objects = [object("a.o", &[start(), next(), other()])];
    assert!(ne_linker::link_dos(&objects, &Default::default()).unwrap().map.contains("next"));
    assert!(refusal(&[start(), other(), next()]).contains("it must come next"));
}
