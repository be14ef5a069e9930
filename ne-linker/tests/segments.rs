//! Modules with several code segments.

mod common;

use common::*;
use ne_linker::read::{NeFile, Target};
use ne_linker::*;

fn moveable(mut module: ModuleInfo) -> ModuleInfo {
    module.code.moveable = true;
    module
}

fn link(pieces: &[Piece], module: &ModuleInfo) -> Result<Linked, LinkError> {
    link_windows(&[object("a.o", pieces)], module, &[])
}

fn link_for_dos(pieces: &[Piece]) -> Result<Linked, LinkError> {
    link_dos(&[object("a.o", pieces)], &DosOptions::default())
}

/// `_start` and `count - 1` other functions. Each calls the next, and the last calls `_start`.
fn ring(count: usize, segment: impl Fn(usize) -> String) -> Vec<Piece> {
    let name = |index: usize| if index.is_multiple_of(count) { "_start".to_owned() } else { format!("f{index}") };
    (0..count).map(|index| function_in(&segment(index), &name(index)).call_far(&name(index + 1))).collect()
}

#[test]
fn the_map_and_the_dump_show_every_segment() {
    let linked = segmented_program();
    let file = NeFile::parse(&linked.image).unwrap();
    assert_eq!(file.to_string(), include_str!("expected/segments.txt"));
    assert_eq!(file.check(), []);
    assert_eq!(linked.map, include_str!("expected/segments.map"));
    let segments: Vec<_> = linked.segments.iter().map(|it| (it.number, it.name.as_str(), it.size)).collect();
    assert_eq!(
        segments,
        [(1, "_TEXT", 16), (2, "DIALOGS", 18), (3, "PLAY", 14), (4, "DIALOGS#2", 1), (5, "DGROUP", 5144)]
    );
    let functions: Vec<_> = linked.functions.iter().map(|item| item.name.as_str()).collect();
    assert_eq!(functions, ["About", "_start", "play", "Help", "save"]);
    assert_eq!(linked.warnings, []);
}

#[test]
fn a_far_pointer_to_moveable_code_goes_through_the_one_entry_for_its_place() {
    let image = segmented_program().image;
    let file = NeFile::parse(&image).unwrap();
    let ordinal = |segment: u8, offset: u16| {
        let entries: Vec<_> = file.entries.iter().filter(|it| (it.segment, it.offset) == (segment, offset)).collect();
        assert!(entries.len() == 1 && entries[0].moveable, "{entries:?}");
        Target::Moveable(entries[0].ordinal)
    };
    let target = |segment: usize, site: u16| {
        file.segments[segment - 1].relocations.iter().find(|it| it.offset == site).unwrap().target.clone()
    };
    assert_eq!([target(1, 2), ordinal(2, 0)], [Target::Moveable(2), Target::Moveable(2)], "an export's own entry");
    assert_eq!(target(2, 6), ordinal(2, 16), "from its own segment");
    assert_eq!(target(3, 4), ordinal(2, 16), "from another segment");
    assert_eq!([target(5, 16), target(5, 20)], [ordinal(2, 16), ordinal(2, 17)], "from data, with an addend");
    assert_eq!(target(3, 11), Target::Fixed { segment: 1, offset: 0 }, "to fixed code");
    assert_eq!(file.header.moveable_entry_count, 5);
}

#[test]
fn another_segment_calls_the_imports_of_a_fixed_main_segment_through_gates() {
    let records = |filler: usize, module: &ModuleInfo| {
        let pieces = [
            function("_start").call_far("USER.1").call_far("f").bytes(&vec![0x90; filler]),
            function_in("LATE", "f").call_far("USER.1").call_far("USER.5").call_far("USER.1"),
        ];
        let image = link(&pieces, module).unwrap().image;
        let file = NeFile::parse(&image).unwrap();
        assert_eq!(file.check(), []);
        let imports = |at: usize| {
            file.segments[at].relocations.iter().filter(|it| matches!(it.target, Target::Import { .. })).count()
        };
        let gate = usize::from(word(file.segments[1].data, 1));
        let has_gate = gate > 10 && file.segments[0].data.get(gate) == Some(&0xEA);
        (imports(0), imports(1), has_gate && word(file.segments[1].data, 11) == gate as u16)
    };
    let module = ModuleInfo::program("A");
    assert_eq!(records(0, &module), (1, 1, true));
    assert_eq!(records(65_520 - 16, &module), (1, 1, true), "with just the room");
    assert_eq!(records(65_520 - 15, &module), (1, 2, false), "without it");
    assert_eq!(records(0, &moveable(module)), (1, 2, false));
}

#[test]
fn the_veneers_of_a_segment_that_is_loaded_on_call_share_one_entry() {
    let image = |mut module: ModuleInfo, suffix: &str, count: usize, bytes: usize| {
        module.segments = [("_TEXT".to_owned(), SegmentOptions::default())].into();
        (module.code.moveable, module.code.preload) = (true, false);
        let names = Vec::from_iter((0..count).map(|index| format!("f{index}{suffix}")));
        let mut pieces = vec![names.iter().fold(function("_start"), |start, name| start.call_far(name))];
        pieces.extend(names.iter().map(|name| function_in("LATE", name).bytes(&vec![0xCB; bytes])));
        link(&pieces, &module).unwrap().image
    };
    let entries = |image: Vec<u8>| NeFile::parse(&image).unwrap().entries.len();
    let program = || ModuleInfo::program("A");
    assert_eq!(entries(image(program(), ".far", 3, 2)), 3, "too few");
    assert_eq!(entries(image(program(), "", 4, 2)), 4, "no veneers");
    assert_eq!(entries(image(ModuleInfo::library("A"), ".far", 4, 2)), 4, "no DS of its own");
    assert_eq!(entries(image(program(), ".far", 4, 16_378)), 4, "no room");

    let image = image(program(), ".far", 4, 2);
    let file = NeFile::parse(&image).unwrap();
    assert_eq!(file.check(), []);
    assert_eq!(Vec::from_iter(file.entries.iter().map(|it| (it.segment, it.offset))), [(2, 9)]);
    let code = file.segments[0].data;
    let veneer_after_gate = |call: usize| word(code, usize::from(word(code, 2 + 5 * call)) + 3);
    assert_eq!([0, 1, 2, 3].map(veneer_after_gate), [1, 3, 5, 7]);
}

#[test]
fn a_segment_that_keeps_nothing_does_not_exist() {
    let mut module = ModuleInfo::program("A");
    module.segments = ["_TEXT", "DEAD", "LATE"].map(|name| (name.to_owned(), module.code)).into();
    let pieces = [
        function("unused").bytes(&[0xC3]),
        function_in("DEAD", "dead").bytes(&[0xC3]),
        function_in("LATE#2", "empty"),
        function_in("MAIN", "_start").call_far("empty"),
    ];
    let linked = link(&pieces, &module).unwrap();
    assert_eq!(linked.warnings, ["DEAD", "_TEXT"].map(|name| Warning::EmptySegment(name.to_owned())));
    let file = NeFile::parse(&linked.image).unwrap();
    assert_eq!(file.segments.iter().map(|segment| segment.allocation).collect::<Vec<_>>(), [1, 5, 16]);
    assert_eq!((file.header.entry_segment, file.header.entry_offset, file.header.data_segment), (2, 0, 3));
}

#[test]
fn near_references_give_offsets_and_segment_numbers() {
    let pieces = [
        function("_start").load("__segment_number").load("TABLE"),
        function_in("B", "b").load("__segment_number").call("c"),
        function_in("B", "c").bytes(&[0xC3]),
        piece(".rodata", "TABLE", &[]).refer(R_386_16, "b", 3).refer(R_386_16, "__segment_number", 0),
    ];
    let image = link(&pieces, &moveable(ModuleInfo::program("A"))).unwrap().image;
    let file = NeFile::parse(&image).unwrap();
    assert_eq!(file.segments[0].data, [0xCC, 0xB8, 1, 0, 0xB8, 16, 0]);
    assert_eq!(file.segments[1].data, [0xB8, 2, 0, 0xE8, 0, 0, 0xC3]);
    assert_eq!(file.segments[2].data[16..], [3, 0, 3, 0]);
    assert_eq!(file.entries, []);
}

#[test]
fn data_stays_fixed() {
    let mut module = moveable(ModuleInfo::program("A"));
    (module.data.moveable, module.data.discardable) = (true, true);
    let linked = link(&[function("_start").bytes(&[0xC3])], &module).unwrap();
    assert_eq!(NeFile::parse(&linked.image).unwrap().segments[1].flags, 0x41);
    assert_eq!(linked.segments[1].options, SegmentOptions::default());
}

#[test]
fn what_cannot_cross_or_fit_a_segment_is_refused() {
    let start = || function("_start");
    let other = |size: usize| function_in("Big#2", "f").bytes(&vec![0x90; size]);
    let module = moveable(ModuleInfo::program("A"));
    assert!(link(&[start().call_far("f"), other(65_520)], &module).is_ok());
    for (pieces, expected) in [
        ([start().call_far("f"), other(65_521)], "the code of BIG#2 takes 65521 bytes, and its segment holds 65520"),
        ([start().call("f"), other(1)], "cannot reach from one segment to another"),
        ([start().refer(R_386_32, "f", -1), other(1)], "cannot lead outside its segment"),
        ([start().call_far("__segment_number"), other(1)], "no far address"),
        ([start().call("__segment_number"), other(1)], "no relative address"),
    ] {
        let message = link(&pieces, &module).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_windows_module_has_at_most_254_segments() {
    let pieces = |count| ring(count, |index| format!("S{index}"));
    for module in [ModuleInfo::program("A"), moveable(ModuleInfo::program("A"))] {
        let image = link(&pieces(253), &module).unwrap().image;
        let file = NeFile::parse(&image).unwrap();
        assert_eq!((file.header.data_segment, file.check()), (254, vec![]));
        assert_eq!(link(&pieces(254), &module), Err(LinkError::TooManySegments { count: 255, limit: 254 }));
    }
}

#[test]
fn the_tables_limit_the_entries_into_moveable_code() {
    let link = |count| link(&ring(count, |index| format!("S{}", index / 1000)), &moveable(ModuleInfo::program("A")));
    let image = link(5900).unwrap().image;
    let file = NeFile::parse(&image).unwrap();
    assert_eq!((file.entries.len(), file.header.moveable_entry_count, file.check()), (5900, 5900, vec![]));
    // These would fit in the file, but not once the loader has made each entry 11 bytes long.
    let message = link(6000).unwrap_err().to_string();
    assert!(message.contains("entries into moveable code"), "{message}");
}

#[test]
fn a_segment_has_no_more_relocations_than_the_loader_can_read() {
    let link = |count: u16| {
        let mut module = ModuleInfo::program("A");
        module.imports = (1..=count).map(|ordinal| Import::new("L", EntryName::Ordinal(ordinal))).collect();
        link(&[(1..=count).fold(function("_start"), |start, ordinal| start.call_far(&format!("L.{ordinal}")))], &module)
    };
    assert!(link(8191).is_ok());
    assert_eq!(link(8192), Err(LinkError::TooMany("targets of far pointers in one segment")));
}

#[test]
fn a_dos_program_may_have_thousands_of_segments() {
    const COUNT: usize = 5000;
    // `_start` is in the second segment.
    let pieces = ring(COUNT, |index| if index == 1 { "_TEXT".to_owned() } else { format!("S#{index}") });
    let linked = link_for_dos(&pieces).unwrap();
    assert_eq!(linked.segments.len(), COUNT + 1);
    let file = &linked.image;
    let header = |index: usize| usize::from(word(file, 2 * index));
    let (count, header_size, ss, ip, cs, table) = (header(3), header(4), header(7), header(10), header(11), header(12));
    assert_eq!((count, ss, cs, ip), (COUNT, COUNT, 1, 0));

    // Load it as DOS would, and follow the calls.
    const BASE: u16 = 0x1234;
    let mut memory = [&vec![0; 16 * usize::from(BASE)], &file[16 * header_size..]].concat();
    let far = |bytes: &[u8], at: usize| usize::from(word(bytes, at)) + 16 * usize::from(word(bytes, at + 2));
    for index in 0..count {
        let site = 16 * usize::from(BASE) + far(file, table + 4 * index);
        let segment = word(&memory, site) + BASE;
        memory[site..site + 2].copy_from_slice(&segment.to_le_bytes());
    }
    let start = 16 * (usize::from(BASE) + cs) + ip;
    let calls = std::iter::successors(Some(start), |&at| (memory[at] == 0x9A).then(|| far(&memory, at + 1)));
    assert_eq!(calls.skip(1).take(COUNT).position(|at| at == start), Some(COUNT - 1));
}

#[test]
fn a_dos_program_must_fit_in_640_kb() {
    let pieces = |count| -> Vec<_> {
        ring(count, |index| format!("S{index}")).into_iter().map(|piece| piece.bytes(&[0x90; 65_000])).collect()
    };
    assert!(link_for_dos(&pieces(9)).is_ok());
    for count in [10, 20] {
        assert_eq!(
            link_for_dos(&pieces(count)),
            Err(LinkError::DosMemoryOverflow { size: 256 + count * 65_008 + 65_536 })
        );
    }
}
