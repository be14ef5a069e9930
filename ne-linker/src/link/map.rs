//! Writes the map file.

use std::collections::BTreeMap;

use ne_format::{Resource, exports};

use super::Symbol;
use super::entries::EntryTable;
use super::input::{Input, demangle};
use super::layout::{Address, Layout};
use super::relocate::{Contents, Fixup};
use super::statics::RESERVED_DATA;

pub struct Map {
    lines: Vec<String>,
}

impl Map {
    pub fn new(title: &str, image: &[u8], start: Option<Address>) -> Self {
        let mut lines = vec![format!("{title}: {} bytes", image.len())];
        lines.extend(start.map(|start| format!("Entry point: {start}")));
        Self { lines }
    }

    pub fn finish(self) -> String {
        self.lines.join("\n") + "\n"
    }

    fn table(&mut self, title: &str, columns: &str, rows: Vec<String>) {
        if !rows.is_empty() {
            self.lines.extend([String::new(), title.to_owned(), columns.to_owned()]);
            self.lines.extend(rows);
        }
    }

    pub fn segments(&mut self, input: &Input, layout: &Layout) {
        let code = layout.code_segments();
        let code_size: usize = code.iter().map(|segment| usize::from(segment.size)).sum();
        // There is no more to say about one fixed segment than its size.
        let is_plain = code.len() <= 1 && !code.iter().any(|segment| segment.options.moveable);
        if !is_plain {
            let rows = layout
                .segments
                .iter()
                .map(|it| format!("{:>9} {:>6}  {:<31}  {}", it.number, it.size, it.options, it.name));
            self.table("Segments", &format!("   Number   Size  {:<31}  Name", "Attributes"), rows.collect());
            self.lines.extend([String::new(), format!("Code: {code_size} bytes")]);
        }
        for (segment, items) in layout.segments.iter().zip(items(input, layout)) {
            let title = if segment.number == layout.data.0 {
                format!(
                    "Data: {} bytes initialised, {} zeroed",
                    layout.initialised_end,
                    layout.bss_end - layout.initialised_end
                )
            } else if is_plain && !segment.is_data {
                format!("Code: {code_size} bytes")
            } else {
                format!("Segment {}, {}: {} bytes", segment.number, segment.name, segment.size)
            };
            let rows = items.iter().map(|(address, size, name)| format!("{address:>9} {size:>6}  {name}"));
            self.table(&title, "  Address   Size  Name", rows.collect());
        }
    }

    pub fn imports(&mut self, contents: &[Contents]) {
        let mut uses = BTreeMap::new();
        for (fixup, sites) in contents.iter().flat_map(|segment| &segment.fixups) {
            if let Fixup::Import(imported) | Fixup::ImportSegment(imported) = fixup {
                *uses.entry(imported).or_insert(0) += sites.len();
            }
        }
        let rows = uses.into_iter().map(|(imported, count)| match exports::find(&imported.module, &imported.entry) {
            Some(export) => format!("  {count:>4}  {imported} {}", export.name),
            None => format!("  {count:>4}  {imported}"),
        });
        self.table("Imports", "  Uses  Name", rows.collect());
    }

    pub fn exports(&mut self, entries: &EntryTable) {
        let rows = entries
            .exports()
            .map(|(entry, export)| format!("{:>9} {:>8}  {}", entry.address, entry.ordinal, export.name));
        self.table("Exports", "  Address  Ordinal  Name", rows.collect());
    }

    pub fn resources(&mut self, resources: &[Resource]) {
        let rows = resources.iter().map(|it| format!("  {:>6}  {} {}", it.data.len(), it.kind.type_name(), it.name));
        self.table("Resources", "    Size  Type and name", rows.collect());
    }
}

pub fn symbols(input: &Input, layout: &Layout) -> Vec<Symbol> {
    let symbol = |(&index, start): (&usize, &Address)| {
        let section = &input.sections[index];
        let name = section.name.splitn(3, '.').nth(2).map_or_else(|| section.name_at(0), String::from);
        Symbol { name, segment: start.segment.0, offset: start.offset, size: section.size }
    };
    layout.addresses.iter().map(symbol).collect()
}

/// For each segment, the address, size and name of all that it holds, in order.
fn items(input: &Input, layout: &Layout) -> Vec<Vec<(Address, u32, String)>> {
    let mut segments = vec![Vec::new(); layout.segments.len()];
    for (&index, &start) in &layout.addresses {
        let (section, items) = (&input.sections[index], &mut segments[start.segment.index()]);
        if section.labels.is_empty() {
            items.push((start, section.size, section.name.to_owned()));
        }
        for label in &section.labels {
            items.push((
                Address { offset: start.offset + label.offset as u16, ..start },
                label.size,
                demangle(label.name),
            ));
        }
    }
    if let Some(items) = segments.get_mut(layout.data.index()) {
        let areas = [
            (0, RESERVED_DATA, "(reserved)"),
            (layout.bss_end, layout.stack_size, "(stack)"),
            (layout.stack_top(), layout.heap_size, "(heap)"),
        ];
        for (offset, size, name) in areas.into_iter().filter(|&(_, size, _)| size > 0) {
            items.push((Address { segment: layout.data, offset }, size.into(), name.to_owned()));
        }
    }
    segments.iter_mut().for_each(|items| items.sort());
    segments
}
