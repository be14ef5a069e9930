//! Data outside DGROUP.

mod common;

use common::*;
use ne_linker::read::{NeFile, Target};
use ne_linker::*;

/// A program that uses each of these statics, and loads `__single_instance` first.
fn program(statics: &[(&str, Piece)]) -> Object {
    let start = function("_start").load("__single_instance");
    let start = statics.iter().fold(start, |start, (name, _)| start.load(name));
    object("a.o", &Vec::from_iter([start].into_iter().chain(statics.iter().map(|(_, piece)| piece.clone()))))
}

fn filled<'a>(section: &str, name: &'a str, byte: u8, size: usize) -> (&'a str, Piece) {
    (name, piece(section, name, &vec![byte; size]))
}

fn link(statics: &[(&str, Piece)]) -> Result<Linked, LinkError> {
    link_windows(&[program(statics)], &ModuleInfo::program("A"), &[])
}

#[test]
fn statics_are_packed_by_kind_into_as_few_segments_as_hold_them() {
    let pointer = ("POINTER", piece(".rodata", "POINTER", &[]).refer(R_386_32, "C", 5));
    let linked = link(&[
        filled(".rodata@far", "A", 1, 30_000),
        filled(".rodata@far", "B", 2, 40_000),
        filled(".rodata@far", "C", 3, 25_520),
        filled(".bss@far", "D", 0, 100),
        filled(".data@far", "E", 4, 10),
        pointer,
    ])
    .unwrap();
    let far = Vec::from_iter(linked.segments[1..5].iter().map(|it| (it.name.as_str(), it.size)));
    assert_eq!(far, [("FAR_CONST", 65_520), ("FAR_CONST#2", 30_000), ("FAR_DATA", 10), ("FAR_BSS", 100)]);
    let file = NeFile::parse(&linked.image).unwrap();
    assert_eq!((file.check(), file.header.data_segment), (Vec::new(), 6));
    assert_eq!(file.segments[1].data[39_999..40_001], [2, 3]);
    let data = &file.segments[5];
    assert_eq!((word(data.data, 16), &data.relocations[0].target), (40_005, &Target::Fixed { segment: 2, offset: 0 }));
}

#[test]
fn instances_share_only_constants_that_do_not_point_into_dgroup() {
    let is_single = |statics: &[(&str, Piece)]| {
        let image = link(statics).unwrap().image;
        let code = NeFile::parse(&image).unwrap().segments[0].data.to_vec();
        word(&code, code.iter().position(|&byte| byte == 0xB8).unwrap() + 1)
    };
    let pointing_to =
        |section| [("A", piece(".rodata@far", "A", &[]).refer(R_386_32, "B", 0)), filled(section, "B", 1, 2)];
    assert_eq!(is_single(&[filled(".data", "A", 1, 2)]), 0);
    assert_eq!(is_single(&pointing_to(".rodata@far")), 0);
    assert_eq!(is_single(&pointing_to(".rodata")), 1);
    assert_eq!(is_single(&[filled(".data@far", "A", 1, 2)]), 1);
    assert_eq!(is_single(&[filled(".bss@far", "A", 0, 2)]), 1);
}

#[test]
fn a_dos_program_keeps_its_far_zeros_out_of_the_file_and_asks_for_their_memory() {
    let mut options = DosOptions::default();
    (options.stack_size, options.whole_data_segment) = (1024, false);
    let image = link_dos(&[program(&[filled(".bss@far", "A", 0, 48_000)])], &options).unwrap().image;
    assert!(image.len() < 200, "{}", image.len());
    let [least, most] = [0x0A, 0x0C].map(|at| usize::from(word(&image, at)) * 16);
    assert_eq!([least, most], [48_000 + 1024; 2]);
}

#[test]
fn a_static_that_no_segment_holds_is_named() {
    let error = link(&[filled(".rodata@far", "HUGE", 1, 65_521)]).unwrap_err().to_string();
    assert!(error.contains("FAR_CONST") && error.contains("HUGE"), "{error}");
}
