//! What each statement means, and what is said about each mistake.

use std::fs;
use std::path::Path;

use def::{Definition, Diagnostic};
use ne_format::{DataInstances, EntryName, Export, Import, ModuleInfo, Stub};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FULL: &str = include_str!("full.def");

fn parse(text: impl AsRef<[u8]>) -> Result<Definition, Diagnostic> {
    def::parse(Path::new("nowhere/hello.def"), text.as_ref())
}

#[test]
fn every_setting_reaches_the_linker() {
    let mut expected = ModuleInfo::program("Game");
    expected.description = Some("It's a game; été".into());
    (expected.heap_size, expected.stack_size) = (512, 8192);
    (expected.code.preload, expected.data.preload) = (false, false);
    let mut dialogs = expected.code;
    (dialogs.moveable, dialogs.discardable) = (true, true);
    expected.segments.insert("DIALOGS".into(), dialogs);
    expected.exports =
        vec![Export::new("WndProc"), Export::new("About").with_ordinal(2), Export::new("Data").with_ordinal(3)];
    (expected.exports[1].symbol, expected.exports[1].resident_name) = ("about_box".into(), true);
    expected.imports =
        vec![Import::new("Board", EntryName::Name("Draw".into())), Import::new("USER", EntryName::Ordinal(104))];
    (expected.imports[0].symbol, expected.imports[1].symbol) = (Some("Draw".into()), Some("beep".into()));
    let definition = parse(FULL).unwrap();
    assert_eq!((definition.module, definition.warnings), (expected, vec![]));
}

#[test]
fn a_segment_takes_what_its_line_does_not_say_from_code() {
    for (code, line, expected) in [
        ("", "", "PRELOAD FIXED"),
        ("", "DISCARDABLE", "PRELOAD MOVEABLE DISCARDABLE"),
        ("FIXED LOADONCALL", "CLASS 'CODE' DISCARDABLE", "LOADONCALL MOVEABLE DISCARDABLE"),
        ("MOVABLE", "LOADONCALL", "LOADONCALL MOVEABLE"),
        ("LOADONCALL MOVEABLE DISCARDABLE", "", "LOADONCALL MOVEABLE DISCARDABLE"),
        ("LOADONCALL MOVEABLE DISCARDABLE", "PRELOAD MOVEABLE", "PRELOAD MOVEABLE DISCARDABLE"),
        ("MOVEABLE DISCARDABLE", "FIXED", "PRELOAD FIXED"),
        ("DISCARDABLE", "NONDISCARDABLE", "PRELOAD MOVEABLE"),
    ] {
        for name in ["Init", "_text"] {
            let (code, segments) = (format!("CODE {code}\n"), format!("SEGMENTS {name} {line}\n"));
            for text in [format!("{code}{segments}"), format!("{segments}{code}")] {
                let Definition { module, warnings, .. } = parse(&text).unwrap();
                assert_eq!(
                    (module.segments[&name.to_uppercase()].to_string(), warnings),
                    (expected.into(), vec![]),
                    "{text}"
                );
                assert_eq!(module.code_options("OTHER"), parse(&code).unwrap().module.code, "{text}");
            }
        }
    }
}

#[test]
fn moveable_data_is_accepted_and_stays_put() {
    for text in ["DATA PRELOAD MOVEABLE MULTIPLE", "SEGMENTS _DATA MOVEABLE"] {
        let definition = parse(text).unwrap();
        assert_eq!((definition.module, definition.warnings), (ModuleInfo::program("hello"), vec![]));
    }
}

#[test]
fn the_file_names_a_module_that_has_no_name() {
    assert_eq!(parse("").unwrap().module, ModuleInfo::program("hello"));
    assert_eq!(parse("LIBRARY\nCODE FIXED").unwrap().module, ModuleInfo::library("hello"));
    assert_eq!(parse("NAME data").unwrap().module.name, "data");
    assert!(def::parse(Path::new("游戏.def"), b"").unwrap_err().remedy().unwrap().contains("NAME Hello"));
}

#[test]
fn a_name_that_is_not_the_file_s_gets_a_warning() {
    let warning = parse("; A copy\nNAME hello").unwrap().name_warning("two").unwrap();
    assert_eq!((warning.line(), warning.marked_text()), (Some(2), "hello"));
    assert!(warning.message().starts_with("NAME is HELLO, but the file is TWO.EXE"), "{warning}");
    for text in ["NAME Hello", "NAME", ""] {
        assert_eq!(parse(text).unwrap().name_warning("hello"), None);
    }
}

#[test]
fn comments_and_what_is_always_so_change_nothing() {
    let plain = parse("NAME A\nDESCRIPTION '/* a */ // b'\nEXPORTS B @1\nC").unwrap().module;
    assert_eq!(plain.description.as_deref(), Some("/* a */ // b"));
    for text in [
        "/* it's\n; */NAME/**/A// b\nDESCRIPTION '/* a */ // b' ; /*\nEXPORTS B/* c */@1 /*\n*/ C",
        "NAME A WINDOWAPI\nREALMODE\nDESCRIPTION '/* a */ // b'\nCODE IOPL NONCONFORMING\nEXPORTS B @1\nC",
        "NAME A\nDESCRIPTION '/* a */ // b'\nEXPORTS B @1\nC\nREALMODE",
    ] {
        let definition = parse(text).unwrap();
        assert_eq!((&definition.module, definition.warnings), (&plain, vec![]), "{text}");
    }
}

#[test]
fn a_word_of_later_linkers_can_still_be_exported() {
    let exports = parse("EXPORTS\nRealMode\nNoName\nPrivate").unwrap().module.exports;
    assert_eq!(exports, ["RealMode", "NoName", "Private"].map(Export::new));
}

#[test]
fn a_library_has_its_own_settings() {
    let module = parse("LIBRARY Mouse\nDATA NONE\nEXPORTS Inquire @1 NODATA Enable @2").unwrap().module;
    assert_eq!(module.data_instances, DataInstances::None);
    assert_eq!(module.exports.iter().map(|export| export.no_data).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn the_way_a_file_is_saved_does_not_matter() {
    let keywords = ["NAME", "STUB", "CODE", "DATA", "FIXED", "EXPORTS", "IMPORTS", "CLASS", "WINSTUB.EXE"];
    let ways: [Vec<u8>; 6] = [
        format!("\u{FEFF}{}\x1A", FULL.replace('\n', "\r\n").trim_end()).into(),
        format!("\u{FEFF}{FULL}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        FULL.replace("    ", "\t").into(),
        keywords.iter().fold(FULL.to_owned(), |text, word| text.replace(word, &word.to_lowercase())).into(),
        [b"; \xD7\xA2\xCA\xCD\x81\x5C\n", FULL.as_bytes()].concat(),
        format!("; 注释 'quoted\n{FULL}").into(),
    ];
    for bytes in ways {
        assert_eq!(parse(&bytes).unwrap().module, parse(FULL).unwrap().module, "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_setting_without_effect_gets_a_warning() {
    for (text, marked, reason) in [
        ("DATA MOVEABLE DISCARDABLE", "DISCARDABLE", "cannot be read from the file again"),
        ("CODE EXECUTEONLY", "EXECUTEONLY", "real mode"),
        ("DATA READONLY", "READONLY", "real mode"),
        ("DATA SHARED", "SHARED", "its own data"),
        ("CODE IMPURE", "IMPURE", "share all code"),
        ("DATA SINGLE", "SINGLE", "second instance"),
        ("SEGMENTS TABLES CLASS 'FAR_DATA' 100 MOVEABLE", "TABLES", "all data is linked into _DATA"),
        ("SEGMENTS _INIT CLASS 'FAR_CODE'", "'FAR_CODE'", "always CODE"),
        ("SEGMENTS _INIT PRELOAD\n_init FIXED", "_init", "listed twice"),
        ("SEGMENTS _TEXT 100", "100", "as large as its contents"),
        ("SEGMENTS _TEXT CLASS 'FAR'", "'FAR'", "always CODE"),
        ("STACKSIZE 0", "STACKSIZE", "gets 4096"),
        ("LIBRARY\nSTACKSIZE 100", "STACKSIZE", "caller's stack"),
        ("EXPORTS About 2", "2", "parameter words"),
        ("EXPORTS About NODATA", "NODATA", "only a library"),
        ("HEAPSIZE 512\x1Aleft 'over", "\x1A", "the rest is ignored"),
        ("PROTMODE", "PROTMODE", "real mode"),
        ("NAME A WINDOWCOMPAT", "WINDOWCOMPAT", "OS/2"),
        ("NAME A WINDOWAPI NEWFILES", "NEWFILES", "OS/2"),
        ("LIBRARY A INITINSTANCE", "INITINSTANCE", "once"),
        ("CODE CONFORMING", "CONFORMING", "real mode"),
        ("DATA NOIOPL", "NOIOPL", "real mode"),
        ("DATA HUGE", "HUGE", "65,520"),
        ("HEAPSIZE MAXVAL", "MAXVAL", "1024 bytes"),
        ("STUB NONE", "NONE", "standard stub"),
        ("EXPORTS A @1 NONAME", "NONAME", "keeps its name"),
        ("EXPORTS A PRIVATE", "PRIVATE", "import library"),
        ("EXETYPE WINDOWS 3.0", "3", "the version has no effect"),
    ] {
        let warnings = parse(text).unwrap().warnings;
        assert_eq!(warnings.iter().map(Diagnostic::marked_text).collect::<Vec<_>>(), [marked], "{text}");
        assert!(warnings[0].message().contains(reason), "{}", warnings[0]);
    }
}

#[test]
fn a_mistake_is_marked_on_its_line_with_a_remedy() {
    for (text, marked, message) in [
        ("NAME A\nHEAP 100", "HEAP", "expected a statement"),
        ("NAME A\nLIBRARY B", "LIBRARY", "given twice"),
        ("HEAPSIZE 1\nHEAPSIZE 2", "HEAPSIZE", "given twice"),
        ("HEAPSIZE 1\nLIBRARY B", "LIBRARY", "statements before it"),
        ("NAME 游戏", "游戏", "expected the module's name"),
        ("\nSTACKSIZE 65536", "65536", "expected the size of the stack"),
        ("STACKSIZE 4K", "4K", "expected the size of the stack"),
        ("STACKSIZE", "", "found the end of the file"),
        ("DESCRIPTION 'open", "'", "not closed"),
        ("DESCRIPTION Plain", "Plain", "in quotes"),
        ("DESCRIPTION 'é 二'", "二", "cannot show"),
        (&format!("DESCRIPTION '{}'", "x".repeat(256)), &format!("'{}'", "x".repeat(256)), "too long"),
        ("STUB 'OLD.EXE'", "'OLD.EXE'", "no such file"),
        ("CODE FIXED MOVEABLE", "MOVEABLE", "contradicts `FIXED`"),
        ("CODE FIXED DISCARDABLE", "DISCARDABLE", "contradicts `FIXED`"),
        ("SEGMENTS\nA discardable fixed", "discardable", "contradicts `fixed`"),
        ("CODE MULTIPLE", "MULTIPLE", "does not apply to code"),
        ("DATA PRELAOD", "PRELAOD", "expected a segment attribute"),
        ("DATA NONE", "NONE", "needs a data segment"),
        ("LIBRARY\nDATA MULTIPLE", "MULTIPLE", "only one data segment"),
        ("LIBRARY\nDATA NONE\nHEAPSIZE 16", "HEAPSIZE", "DATA NONE"),
        ("EXPORTS\nA\na", "a", "exported twice"),
        ("EXPORTS\nA @1\nB @1", "1", "`A` already has the ordinal 1"),
        ("EXPORTS A @0", "0", "expected an ordinal"),
        ("EXPORTS A @1 NODTA", "NODTA", "expected RESIDENTNAME or NODATA"),
        ("IMPORTS\nKERNEL.WinExec", "KERNEL.WinExec", "Windows 1.03 does not export"),
        ("IMPORTS A.f\nB.F", "F", "imported twice"),
        ("OLD 'A.EXE'", "OLD", "not supported"),
        ("NAME A /* open", "/*", "not closed"),
        ("EXETYPE OS2", "OS2", "expected `WINDOWS`"),
    ] {
        let error = parse(text).unwrap_err();
        assert_eq!((error.line(), error.marked_text()), (Some(text.lines().count()), marked), "{error}");
        assert!(error.message().contains(message) && error.remedy().is_some(), "{error}");
    }
}

#[test]
fn a_stub_that_exists_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let [path, stub] = ["a.def", "winstub.exe"].map(|name| folder.path().join(name));
    fs::write(&path, r"STUB '.\WINSTUB.EXE'").unwrap();
    assert_eq!(def::parse_file(&path).unwrap().module.stub, Stub::Standard);
    fs::write(&stub, "MZ").unwrap();
    let definition = def::parse_file(&path).unwrap();
    assert_eq!((&definition.module.stub, definition.files.len()), (&Stub::Custom(b"MZ".into()), 2));
}

#[test]
#[ignore = "needs the Windows 1.03 SDK: set WIN16_SDK to the folder of its files"]
fn the_samples_of_the_sdk_parse() {
    let mut pending = vec![std::path::PathBuf::from(std::env::var_os("WIN16_SDK").expect("WIN16_SDK is set"))];
    let mut count = 0;
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("def")) {
            let module = def::parse_file(&path).unwrap_or_else(|error| panic!("{error}")).module;
            assert!(!module.exports.is_empty() && module.description.is_some(), "{}", path.display());
            count += 1;
        }
    }
    assert_eq!(count, 14);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(103), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_is_parsed_or_refused_at_a_line(
        edits in prop::collection::vec((0..FULL.len(), 0..FULL.len(), 0..12usize, any::<Option<u8>>()), 1..6),
    ) {
        let mut bytes = FULL.as_bytes().to_vec();
        for (at, from, length, byte) in edits {
            let (at, copied) = (at.min(bytes.len()), FULL.bytes().skip(from).take(length));
            bytes.splice(at..bytes.len().min(at + from % 4), copied.chain(byte));
        }
        for diagnostic in parse(bytes).map_or_else(|error| vec![error], |definition| definition.warnings) {
            prop_assert!(diagnostic.to_string().contains("--> nowhere/hello.def:") && diagnostic.remedy().is_some());
        }
    }
}
