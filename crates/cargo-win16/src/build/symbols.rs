//! Makes the files for debuggers, and the listing's source lines, from the code generator's rows and the IR.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use debug_file::{Address, Place, ReturnAddress, sym};
use i8086::FunctionLines;
use llvm_text::{Position, Positions};
use ne_format::read::NeFile;
use ne_linker::Linked;

/// The functions of one object, by their symbols and sizes. Their addresses are not yet known.
#[derive(Default)]
pub struct Lines(HashMap<(String, usize), debug_file::Function>);

fn demangle(symbol: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(symbol))
}

/// Looks each position up, and demangles each name, only once.
struct Source<'t> {
    positions: Positions<'t>,
    names: HashMap<Rc<str>, Rc<str>>,
    places: HashMap<u32, Rc<[Place]>>,
}

impl Source<'_> {
    fn places(&mut self, position: Position) -> Rc<[Place]> {
        let Position::Node(node) = position else { return Rc::default() };
        let mut convert = |place: &llvm_text::Place| Place {
            function: self.names.entry(place.function.clone()).or_insert_with_key(|it| demangle(it).into()).clone(),
            file: place.file.strip_prefix("./").map_or(place.file.clone(), Rc::from),
            line: place.line,
            column: place.column,
        };
        self.places
            .entry(node)
            .or_insert_with(|| self.positions.places(position).iter().map(&mut convert).collect())
            .clone()
    }

    fn function(&mut self, lines: &FunctionLines) -> debug_file::Function {
        // A copy for another segment has more to its name.
        let declared = self.positions.of_function(lines.symbol.split(".in.").next().unwrap_or_default());
        let declaration =
            self.places(declared).first().cloned().unwrap_or_else(|| Place::within(&demangle(&lines.symbol)));
        let row = |row: &i8086::Row| debug_file::Row {
            offset: row.offset,
            places: self.places(row.position.or(declared)),
            return_address: match row.return_address {
                i8086::ReturnAddress::AboveSp(bytes) => Some(ReturnAddress::AboveSp(bytes)),
                i8086::ReturnAddress::InFrame => Some(ReturnAddress::InFrame),
                i8086::ReturnAddress::Lost => None,
            },
        };
        debug_file::Function {
            declaration,
            address: Address { segment: 0, offset: 0 },
            size: lines.size as u16,
            is_far: lines.is_far,
            rows: lines.rows.iter().map(row).collect(),
            imports: lines.imports.iter().map(|(offset, import)| (*offset, import_name(import))).collect(),
        }
    }
}

/// `TextOut` for `GDI.33`.
fn import_name(import: &str) -> String {
    let export =
        import.split_once('.').and_then(|(module, it)| ne_format::exports::by_ordinal(module, it.parse().ok()?));
    export.map_or(import, |export| export.name).into()
}

impl Lines {
    pub fn new(ir: &str, functions: &[FunctionLines]) -> Lines {
        let mut source = Source { positions: Positions::of(ir), names: HashMap::new(), places: HashMap::new() };
        Lines(functions.iter().map(|it| ((it.symbol.clone(), it.size), source.function(it))).collect())
    }

    /// The listing of `object`. Above each run of instructions it has their line of the program's own source, if they
    /// have one, from below `root`.
    pub fn listing(&self, object: &[u8], root: &Path) -> Result<String> {
        let functions: HashMap<&str, _> = self.0.iter().map(|((symbol, _), it)| (symbol.as_str(), it)).collect();
        let (mut texts, mut last) = (HashMap::<PathBuf, Vec<String>>::new(), None);
        let remark = |symbol: &str, offset: u16| {
            let rows = &functions.get(symbol)?.rows;
            let places = &rows[..rows.partition_point(|row| row.offset <= offset)].last()?.places;
            let Place { file, line, .. } = places.iter().find(|it| it.is_programs_own()).or(places.last())?;
            let is_new = last.replace((file.clone(), *line)) != Some((file.clone(), *line)) || offset == 0;
            let number = line.checked_sub(1).filter(|_| is_new)?;
            let read = |path: &PathBuf| {
                source_text::Source::read(path).map(|it| it.text().lines().map(|it| it.trim().into()).collect())
            };
            let text = texts.entry(root.join(&**file)).or_insert_with_key(|path| read(path).unwrap_or_default());
            Some(format!("{file}:{line}  {}", text.get(number as usize).map_or("", String::as_str)).trim_end().into())
        };
        Ok(i8086::disassemble_with(object, remark)?)
    }

    /// The `.DBG` file of a module that has some or all of these functions.
    pub fn debug_file(&self, linked: &Linked) -> Result<Vec<u8>> {
        let code = Vec::from_iter(linked.segments.iter().filter(|segment| !segment.is_data));
        let in_code =
            linked.symbols.iter().filter(|symbol| code.iter().any(|segment| segment.number == symbol.segment));
        // What the linker has added, and a library's constants, are left out.
        let functions = in_code.filter_map(|symbol| {
            let address = Address { segment: linked.number_base + symbol.segment, offset: symbol.offset };
            Some(debug_file::Function { address, ..self.0.get(&(symbol.name.clone(), symbol.size as usize))?.clone() })
        });
        let segments = code.iter().zip(file_offsets(linked)).map(|(segment, file_offset)| debug_file::Segment {
            number: linked.number_base + segment.number,
            file_offset,
            size: segment.size,
        });
        Ok(debug_file::write(&linked.image, &Vec::from_iter(segments), &Vec::from_iter(functions))?)
    }
}

const PARAGRAPH: usize = 16;

/// A word of a DOS program's header.
fn header_word(linked: &Linked, offset: usize) -> u16 {
    u16::from_le_bytes([linked.image[offset], linked.image[offset + 1]])
}

/// Where each segment of code starts in the EXE. In a DOS program they come first, each at a paragraph.
fn file_offsets(linked: &Linked) -> Vec<usize> {
    const HEADER_PARAGRAPHS: usize = 8;
    if let Ok(file) = NeFile::parse(&linked.image) {
        return file.segments.iter().map(|segment| segment.file_offset).collect();
    }
    let sizes = linked.segments.iter().map(|segment| usize::from(segment.size).next_multiple_of(PARAGRAPH));
    let start = PARAGRAPH * usize::from(header_word(linked, HEADER_PARAGRAPHS));
    sizes.scan(start, |next, size| Some(std::mem::replace(next, *next + size))).collect()
}

/// The `.SYM` file of the module `name`, with its functions and the named statics of its data segment.
pub fn sym_file(name: &str, linked: &Linked) -> Vec<u8> {
    const STACK_SEGMENT: usize = 14;
    let (windows, offsets) = (NeFile::parse(&linked.image).ok(), file_offsets(linked));
    let segments = linked.segments.iter().zip(&offsets).filter(|(it, _)| !it.is_data || it.name == "DGROUP");
    let segments = Vec::from_iter(segments.map(|(segment, offset)| {
        let own = linked.symbols.iter().filter(|symbol| symbol.segment == segment.number);
        let named = own.filter(|it| {
            !["alloc_", "anon.", "vtable.", "i8086.shared."].iter().any(|start| it.name.starts_with(start))
        });
        let value = match windows {
            Some(_) => segment.number,
            None if segment.is_data => header_word(linked, STACK_SEGMENT),
            None => ((offset - offsets[0]) / PARAGRAPH) as u16,
        };
        let end = named.clone().map(|it| it.offset.saturating_add(it.size as u16)).max();
        // The debugging KERNEL names an address only if another symbol follows it.
        let end = end.map(|end| (end, format!("end_of_{}", segment.name)));
        let symbols = named.map(|it| (it.offset, demangle(&it.name))).chain(end).collect();
        sym::Segment { value, name: segment.name.clone(), symbols }
    }));
    sym::write(windows.as_ref().map_or(name, NeFile::name), segments.first().map_or(0, |first| first.value), &segments)
}
