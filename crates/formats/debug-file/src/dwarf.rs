//! Writes the line table, the tree of inlined calls and the rules for unwinding the stack.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use gimli::write::{
    Address, AttributeValue, CallFrameInstruction, CommonInformationEntry, DwarfUnit, EndianVec, FileId,
    FrameDescriptionEntry, FrameTable, LineProgram, LineString, RangeList, Result, Sections, UnitEntryId,
};
use gimli::{DwAt, DwTag, Encoding, Format, LineEncoding, LittleEndian, Register, X86, constants as dw};

use crate::{Function, Place, ReturnAddress};

const ENCODING: Encoding = Encoding { address_size: 4, format: Format::Dwarf32, version: 4 };
pub const SP: Register = X86::ESP;
pub const BP: Register = X86::EBP;
pub const IP: Register = X86::RA;
pub const CS: Register = X86::CS;

/// The name and the contents of each section, for functions that start at these addresses.
pub fn sections(functions: &[(u64, &Function)]) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let mut writer = Writer { dwarf: DwarfUnit::new(ENCODING), files: HashMap::new() };
    let name = || LineString::String(b".".into());
    writer.dwarf.unit.line_program = LineProgram::new(ENCODING, LineEncoding::default(), name(), None, name(), None);
    let mut frames = FrameTable::default();
    for &(start, function) in functions {
        writer.add(start, function);
        add_frame_rules(&mut frames, start, function);
    }
    let end = functions.iter().map(|(start, function)| start + u64::from(function.size)).max().unwrap_or(0);
    let root = writer.dwarf.unit.root();
    writer.set(root, dw::DW_AT_low_pc, AttributeValue::Address(Address::Constant(0)));
    writer.set(root, dw::DW_AT_high_pc, AttributeValue::Udata(end));

    let (mut sections, mut named) = (Sections::new(EndianVec::new(LittleEndian)), Vec::new());
    writer.dwarf.write(&mut sections)?;
    frames.write_debug_frame(&mut sections.debug_frame)?;
    sections.for_each_mut(|id, section| {
        named.extend(Some((id.name(), section.take())).filter(|(_, bytes)| !bytes.is_empty()));
        Result::Ok(())
    })?;
    Ok(named)
}

struct Writer {
    dwarf: DwarfUnit,
    files: HashMap<Rc<str>, FileId>,
}

impl Writer {
    fn set(&mut self, entry: UnitEntryId, name: DwAt, value: AttributeValue) {
        self.dwarf.unit.get_mut(entry).set(name, value);
    }

    fn add_entry(&mut self, parent: UnitEntryId, tag: DwTag, name: &str) -> UnitEntryId {
        let (entry, name) = (self.dwarf.unit.add(parent, tag), self.dwarf.strings.add(name));
        self.set(entry, dw::DW_AT_name, AttributeValue::StringRef(name));
        entry
    }

    fn file(&mut self, name: &Rc<str>) -> FileId {
        let lines = &mut self.dwarf.unit.line_program;
        let add = || lines.add_file(LineString::String(name.as_bytes().into()), lines.default_directory(), None);
        *self.files.entry(name.clone()).or_insert_with(add)
    }

    fn add(&mut self, start: u64, function: &Function) {
        let Some(known) = function.rows.iter().find_map(|row| row.places.last()) else { return };
        let own = &function.declaration;
        let nowhere =
            Place { file: if own.file.is_empty() { &known.file } else { &own.file }.clone(), ..Place::within("") };
        let runs = Vec::from_iter(function.rows.chunk_by(|a, b| a.places == b.places).map(|run| &run[0]));
        self.dwarf.unit.line_program.begin_sequence(Some(Address::Constant(start)));
        for row in &runs {
            let place = row.places.first().unwrap_or(&nowhere);
            let file = self.file(&place.file);
            let line = self.dwarf.unit.line_program.row();
            (line.address_offset, line.file) = (row.offset.into(), file);
            (line.line, line.column) = (place.line.into(), place.column.into());
            self.dwarf.unit.line_program.generate_row();
        }
        self.dwarf.unit.line_program.end_sequence(function.size.into());

        let entry = self.add_entry(self.dwarf.unit.root(), dw::DW_TAG_subprogram, &own.function);
        self.set(entry, dw::DW_AT_low_pc, AttributeValue::Address(Address::Constant(start)));
        self.set(entry, dw::DW_AT_high_pc, AttributeValue::Udata(function.size.into()));
        let ends = runs.iter().skip(1).map(|row| row.offset).chain([function.size]);
        let range = |from: u16, to: u16| start + u64::from(from)..start + u64::from(to);
        let spans = Vec::from_iter(runs.iter().zip(ends).map(|(row, end)| (range(row.offset, end), &row.places[..])));
        // Code can have been inlined into a function that has no lines of its own.
        let (inside, foreign): (Vec<Span>, Vec<Span>) =
            spans.into_iter().partition(|(_, places)| places.last().is_none_or(|it| it.function == own.function));
        self.add_inlined(entry, inside);
        let stand_in = [own.clone()];
        let longer = Vec::from_iter(foreign.iter().map(|(_, places)| [places, &stand_in[..]].concat()));
        self.add_inlined(entry, foreign.into_iter().zip(&longer).map(|((range, _), it)| (range, &it[..])).collect());
    }

    /// The last place of each span lies in `parent`.
    fn add_inlined(&mut self, parent: UnitEntryId, spans: Vec<Span>) {
        let (mut calls, mut numbers) = (Vec::<(&Place, &str, Vec<Span>)>::new(), HashMap::new());
        for (range, places) in spans {
            let [.., callee, call] = places else { continue };
            let number = *numbers.entry((call, &callee.function)).or_insert_with(|| {
                calls.push((call, &callee.function, Vec::new()));
                calls.len() - 1
            });
            calls[number].2.push((range, &places[..places.len() - 1]));
        }
        for (call, callee, spans) in calls {
            let entry = self.add_entry(parent, dw::DW_TAG_inlined_subroutine, callee);
            let ranges = spans
                .chunk_by(|a, b| a.0.end == b.0.start)
                .map(|run| gimli::write::Range::OffsetPair { begin: run[0].0.start, end: run[run.len() - 1].0.end });
            let ranges = self.dwarf.unit.ranges.add(RangeList(ranges.collect()));
            self.set(entry, dw::DW_AT_ranges, AttributeValue::RangeListRef(ranges));
            if !call.file.is_empty() {
                let file = self.file(&call.file);
                self.set(entry, dw::DW_AT_call_file, AttributeValue::FileIndex(Some(file)));
                self.set(entry, dw::DW_AT_call_line, AttributeValue::Udata(call.line.into()));
                self.set(entry, dw::DW_AT_call_column, AttributeValue::Udata(call.column.into()));
            }
            self.add_inlined(entry, spans);
        }
    }
}

/// Addresses whose code has these places.
type Span<'a> = (Range<u64>, &'a [Place]);

/// The frame's address, the CFA, is that of the byte after the return address.
fn add_frame_rules(frames: &mut FrameTable, start: u64, function: &Function) {
    use CallFrameInstruction::{Cfa, Offset, SameValue, Undefined};
    let size = if function.is_far { 4 } else { 2 };
    let mut common = CommonInformationEntry::new(Encoding { version: 1, ..ENCODING }, 1, -1, IP);
    common.add_instruction(Cfa(SP, size));
    common.add_instruction(if function.is_far { Offset(CS, -2) } else { SameValue(CS) });
    let mut entry = FrameDescriptionEntry::new(Address::Constant(start), function.size.into());
    for row in function.rows.chunk_by(|a, b| a.return_address == b.return_address).map(|run| &run[0]) {
        let rules = match row.return_address {
            Some(ReturnAddress::AboveSp(bytes)) => {
                vec![Cfa(SP, i32::from(bytes) + size), Offset(IP, -size), SameValue(BP)]
            }
            Some(ReturnAddress::InFrame) => vec![Cfa(BP, 2 + size), Offset(IP, -size), Offset(BP, -2 - size)],
            None => vec![Undefined(IP)],
        };
        rules.into_iter().for_each(|rule| entry.add_instruction(row.offset.into(), rule));
    }
    let common = frames.add_cie(common);
    frames.add_fde(common, entry);
}
