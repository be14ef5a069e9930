//! Programs that keep their common code in a library.

mod common;

use common::*;
use ne_linker::read::{NeFile, Target};
use ne_linker::*;

/// Two programs whose own statics differ in size. Both call `common` and `rare`, which use `COUNT` and `WORD`.
fn pieces() -> Vec<Piece> {
    vec![
        function_in("0/_TEXT", "one").load("LONG").load("COUNT").load("WORD").call_far("common").call_far("rare"),
        function_in("1/_TEXT", "two").load("SHORT").load("COUNT").load("WORD").call_far("common").call_far("rare"),
        function("common").bytes(&[0xFC]).load("COUNT").load("WORD").bytes(&[0xCB]),
        function_in("RARE", "rare").load("__segment_number").bytes(&[0xCB]),
        piece(".data", "LONG", &[1; 40]),
        piece(".data", "SHORT", &[2; 2]),
        piece(".rodata", "WORD", b"word"),
        piece(".bss", "COUNT", &[0; 2]),
    ]
}

fn link_as(pieces: &[Piece], modules: &[ModuleInfo; 2]) -> Result<LinkedTogether, LinkError> {
    let mut library = ModuleInfo::library("Both");
    library.code.discardable = true;
    let members = [0, 1].map(|at| Member { start: ["one", "two"][at], module: &modules[at], resources: &[] });
    link_together(&[object("a.o", pieces)], &library, &members)
}

fn link(pieces: &[Piece]) -> Result<LinkedTogether, LinkError> {
    link_as(pieces, &["One", "Two"].map(ModuleInfo::program))
}

#[test]
fn the_library_finds_its_statics_at_the_same_place_in_every_program() {
    let linked = link(&pieces()).unwrap();
    let library = NeFile::parse(&linked.library.image).unwrap();
    assert!(library.is_library() && library.segments.iter().all(|segment| !segment.is_data()));
    assert_eq!(library.check(), []);
    let (code, rare) = (library.segments[0].data, &library.segments[1]);
    assert!(!library.segments[0].is_moveable() && rare.is_moveable());
    assert_eq!(word(rare.data, 2), 1002, "the number that a panic there shows");

    for (program, own) in linked.programs.iter().zip([1, 2]) {
        let file = NeFile::parse(&program.image).unwrap();
        assert_eq!(file.check(), []);
        let (start, data) = (&file.segments[0].data[1..], file.segments[1].data);
        let at = |site| usize::from(word(start, site));
        let (common, gate) = (&code[at(10)..], &code[at(15)..]);
        assert_eq!([common[0], gate[0]], [0xFC, 0xEA], "moveable code is reached through a far jump");
        assert_eq!([word(common, 2), word(common, 5)], [word(start, 4), word(start, 7)]);
        assert_eq!(data[at(1)], own);
        assert!(at(7) >= data.len(), "the program's file does not hold the library's constants");
        let copy = library.segments[2].data;
        assert_eq!((word(copy, 14), word(copy, 17)), (word(start, 7), 4), "where they go, and how many");
        assert_eq!(&copy[word(copy, 11).into()..], b"word");

        let imports = file.segments.iter().flat_map(|it| &it.relocations).filter_map(|it| match &it.target {
            Target::Import { module, entry } if module == "BOTH" => Some(entry.clone()),
            _ => None,
        });
        assert_eq!(Vec::from_iter(imports), vec![EntryName::Ordinal(1); 2], "one for the calls, one for the checksum");
    }
}

#[test]
fn the_checksum_follows_the_library_and_not_one_program() {
    let checksum = |pieces: &[Piece]| {
        let linked = link(pieces).unwrap();
        let library = NeFile::parse(&linked.library.image).unwrap();
        let held = &library.segments[0].data[library.entries[0].offset.into()..];
        for program in &linked.programs {
            let file = NeFile::parse(&program.image).unwrap();
            let guard = &file.segments[0].data[file.header.entry_offset.into()..];
            assert_eq!([word(guard, 9), word(guard, 16)], [word(held, 2), word(held, 4)]);
        }
        [word(held, 2), word(held, 4)]
    };
    let changed = |at: usize| {
        let mut pieces = pieces();
        pieces[at] = pieces[at].clone().bytes(&[0x90, 0x90]);
        checksum(&pieces)
    };
    let first = checksum(&pieces());
    assert_eq!(changed(1), first, "a program's own code");
    assert_ne!(changed(3), first, "the library's code");
    assert_ne!(changed(4), first, "a static that moves those of the library");
}

#[test]
fn what_cannot_be_shared_is_refused() {
    let refusal = |result: Result<LinkedTogether, LinkError>| result.unwrap_err().to_string();
    let with_common = |common: Piece| {
        let mut pieces = pieces();
        pieces[2] = common;
        refusal(link(&pieces))
    };
    assert!(with_common(function("common").call_far("one")).contains("it lies in a segment of one program"));
    assert!(with_common(function("common").refer(R_386_32, "WORD", 0)).contains("cannot hold the segment of one"));
    assert!(refusal(link_as(&pieces(), &["One", "both"].map(ModuleInfo::program))).contains("are called both"));
    let mut modules = ["One", "Two"].map(ModuleInfo::program);
    modules[1].exports.push(Export::new("two"));
    assert!(refusal(link_as(&pieces(), &modules)).contains("Two has exports"));
}

#[test]
fn the_strings_that_all_programs_have_go_to_the_library() {
    let block = |number, texts: [&str; 2]| {
        let texts =
            texts.into_iter().chain([""; 14]).flat_map(|text| [text.len() as u8].into_iter().chain(text.bytes()));
        Resource::new(ResourceId::STRINGS, ResourceId::Number(number), texts.collect())
    };
    let menu = Resource::new(ResourceId::MENU, ResourceId::Number(1), vec![0; 16]);
    let resources = [
        vec![block(1, ["same", "one"]), block(2, ["all", "alike"]), menu.clone()],
        vec![block(2, ["all", "alike"]), block(1, ["same", "two"]), block(3, ["only", ""]), menu.clone()],
    ];
    let modules = ["One", "Two"].map(ModuleInfo::program);
    let members =
        [0, 1].map(|at| Member { start: ["one", "two"][at], module: &modules[at], resources: &resources[at] });
    let linked = link_together(&[object("a.o", &pieces())], &ModuleInfo::library("Both"), &members).unwrap();
    let expected = [
        (&linked.library, vec![block(1, ["same", ""]), block(2, ["all", "alike"])]),
        (&linked.programs[0], vec![block(1, ["", "one"]), menu.clone()]),
        (&linked.programs[1], vec![block(1, ["", "two"]), block(3, ["only", ""]), menu]),
    ];
    for (module, wanted) in expected {
        let found = NeFile::parse(&module.image).unwrap().resources;
        assert_eq!(found.len(), wanted.len());
        assert!(
            found.iter().zip(&wanted).all(|(it, wanted)| it.name == wanted.name && it.data.starts_with(&wanted.data))
        );
    }
}
