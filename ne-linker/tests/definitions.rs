//! What the linker refuses in a `.def` file is traced to its line there.

use def::{Definition, Diagnostic};
use ne_linker::{Item, LinkError, Warning, link_windows};

fn parse(text: &str) -> Definition {
    def::parse("hello.def".as_ref(), text.as_bytes()).unwrap()
}

fn place(located: &Diagnostic) -> (Option<usize>, &str) {
    (located.line(), located.marked_text())
}

#[test]
fn a_segment_with_no_code() {
    let definition = parse("LIBRARY\nSEGMENTS\n  Dialogs DISCARDABLE");
    let warnings = link_windows(&[], &definition.module, &[]).unwrap().warnings;
    let located = definition.locate(&warnings[0]).unwrap();
    assert_eq!(place(&located), (Some(3), "Dialogs"));
    assert_eq!(located.message(), "the segment DIALOGS is left out, because it holds no code");
    assert_eq!(definition.locate(&Warning::SmallStack(1)), None);
}

#[test]
fn a_missing_export() {
    let definition = parse("LIBRARY\nEXPORTS\n  About = about_box");
    let error = link_windows(&[], &definition.module, &[]).unwrap_err();
    assert_eq!(place(&definition.locate(&error).unwrap()), (Some(3), "About = about_box"));
    assert_eq!(definition.locate(&LinkError::NoEntryPoint), None);
}

#[test]
fn a_heap_that_does_not_fit() {
    let definition = parse("LIBRARY\nHEAPSIZE 65535");
    let error = link_windows(&[], &definition.module, &[]).unwrap_err();
    let LinkError::DataOverflow { size, limit, largest } = &error else { panic!("{error}") };
    assert_eq!(largest[0].name, Item::HEAP);
    let located = definition.locate(&error).unwrap();
    assert_eq!(located.line(), Some(2));
    assert_eq!(located.remedy().unwrap(), format!("write at most {}", 65535 - (size - limit)));
}

#[test]
fn a_stub_that_is_no_program() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("short.exe"), "MZ").unwrap();
    let definition = def::parse(&folder.path().join("hello.def"), b"LIBRARY\nSTUB 'SHORT.EXE'").unwrap();
    let error = link_windows(&[], &definition.module, &[]).unwrap_err();
    assert_eq!(place(&definition.locate(&error).unwrap()), (Some(2), "'SHORT.EXE'"));
}
