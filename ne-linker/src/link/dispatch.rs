//! Gives a segment that is loaded on call one entry for all its veneers, in place of one for each.
//!
//! Windows takes an XT 1 ms for each entry that a segment or DGROUP refers to, whenever it loads that. So a far pointer to
//! a veneer leads to a gate in `_TEXT`, which notes the veneer's offset and jumps to the segment's entry. That goes on to
//! the veneer. Windows sees the stack of an ordinary call.
//!
//! While it loads a segment, Windows may ask for a disk, and so call the program back. The notes are therefore a stack.

use std::collections::{BTreeMap, BTreeSet};

use ne_format::ModuleInfo;

use super::gates;
use super::input::{Definition, Input, Place, Reference, ReferenceKind, SymbolRef};

/// The end of the name of a function that is only called with DS at DGROUP.
const VENEER: &str = ".far";
/// A segment with fewer veneers is smaller with an entry for each.
const FEWEST_VENEERS: usize = 4;
/// The bytes of `_TEXT` that are left for whatever else the linker adds.
const SPARE: usize = 1024;

/// The bytes of the notes that are in use, and room for eight.
const NOTES: [u8; 18] = [0; _];
/// `call` the segment's departure, and the veneer's offset.
const GATE: [u8; 5] = [0xE8, 0xFE, 0xFF, 0, 0];

#[rustfmt::skip]
const DEPARTURE: [u8; 29] = [
    0x55, 0x89, 0xE5,       //  0  push bp; mov bp, sp
    0x87, 0x5E, 2,          //  3  xchg bx, [bp+2]
    0x2E, 0x8B, 0x2F,       //  6  mov bp, cs:[bx]
    0x8B, 0x1E, 0, 0,       //  9  mov bx, [NOTES]
    0x89, 0xAF, 2, 0,       // 13  mov [bx+NOTES+2], bp
    0x83, 0x06, 0, 0, 2,    // 17  add word [NOTES], 2
    0x5D, 0x5B,             // 22  pop bp; pop bx
    0xEA, 0, 0, 0, 0,       // 24  jmp far to the arrival
];

#[rustfmt::skip]
const ARRIVAL: [u8; 15] = [
    0x87, 0x1E, 0, 0,       //  0  xchg bx, [NOTES]
    0xFF, 0xB7, 0, 0,       //  4  push [bx+NOTES]
    0x4B, 0x4B,             //  8  dec bx; dec bx
    0x87, 0x1E, 0, 0,       // 10  xchg bx, [NOTES]
    0xC3,                   // 14  ret, to the veneer
];

/// Redirects the far pointers in the `kept` sections. `module` is a program, or the library that programs share.
pub fn share_entries(input: &mut Input, kept: &BTreeSet<usize>, module: &ModuleInfo) {
    // The references to each veneer of each segment.
    let mut segments = BTreeMap::<String, BTreeMap<usize, Vec<(usize, usize)>>>::new();
    for &index in kept {
        for (number, reference) in input.sections[index].references.iter().enumerate() {
            if let Some(veneer) = veneer_of(input, index, reference)
                && let Some(segment) = input.sections[veneer].code_segment()
            {
                segments.entry(segment).or_default().entry(veneer).or_default().push((index, number));
            }
        }
    }
    segments.retain(|name, veneers| {
        let options = module.code_options(name);
        let has_room = || gates::room_in(name, input, kept.iter().copied()) >= ARRIVAL.len();
        options.moveable && !options.preload && veneers.len() >= FEWEST_VENEERS && has_room()
    });
    let needed: usize = segments.values().map(|veneers| DEPARTURE.len() + GATE.len() * veneers.len()).sum();
    if gates::room(input, kept.iter().copied(), module) < needed + SPARE {
        return;
    }

    let notes = input.supply(".data", "(notes of the gates)", &NOTES, Vec::new());
    let note = |site| Reference::to(notes, site, ReferenceKind::Offset);
    for veneers in segments.into_values() {
        let Some(name) = veneers.keys().next().map(|&first| input.sections[first].kind_and_segment()) else { continue };
        let arrival = input.supply(name, "(arrival)", &ARRIVAL, vec![note(2), note(6), note(12)]);
        let references = vec![note(11), note(15), note(19), Reference::to(arrival, 25, ReferenceKind::Far)];
        let departure = input.supply(".text", "(departure)", &DEPARTURE, references);
        for (section, users) in veneers {
            let references = vec![
                Reference::to(departure, 1, ReferenceKind::Relative),
                Reference::to(Place { section, offset: 0 }, 3, ReferenceKind::Offset),
            ];
            let gate = SymbolRef::Local(Definition::At(input.supply(".text", "(gate)", &GATE, references)));
            users.into_iter().for_each(|(index, number)| input.sections[index].references[number].symbol = gate);
        }
    }
}

/// The section of the veneer that a `reference` of the section `index` is a plain far pointer to.
fn veneer_of(input: &Input, index: usize, reference: &Reference) -> Option<usize> {
    let Place { section, offset: 0 } = input.place_of(reference.symbol)? else { return None };
    let is_plain = reference.kind == ReferenceKind::Far && input.sections[index].bytes[reference.site..][..4] == [0; 4];
    let target = &input.sections[section];
    (is_plain && target.is_library_code() && target.name.ends_with(VENEER)).then_some(section)
}
