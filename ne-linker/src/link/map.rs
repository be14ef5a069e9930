//! Writes the map file.

use std::collections::BTreeMap;

use super::entries::Entry;
use super::input::{Input, demangle};
use super::layout::{Address, Layout, RESERVED_DATA, SegmentId};
use super::relocate::{Fixup, Segments};
use crate::{Resource, exports};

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
        let mut items: Vec<(SegmentId, u16, u32, String)> = Vec::new();
        for (&index, &base) in &layout.offsets {
            let section = &input.sections[index];
            let segment = section.class.into();
            if section.labels.is_empty() {
                items.push((segment, base, section.size, section.name.to_owned()));
            }
            let labels = section.labels.iter();
            items.extend(labels.map(|label| (segment, base + label.offset as u16, label.size, demangle(label.name))));
        }
        if layout.has_data {
            let areas = [
                (0, RESERVED_DATA, "(reserved)"),
                (layout.bss_end, layout.stack_size, "(stack)"),
                (layout.stack_top(), layout.heap_size, "(heap)"),
            ];
            let areas = areas.into_iter().filter(|&(_, size, _)| size > 0);
            items.extend(areas.map(|(offset, size, name)| (SegmentId::Data, offset, size.into(), name.to_owned())));
        }
        items.sort();
        let (initialised, zeroed) = (layout.bss_start, layout.bss_end - layout.bss_start);
        for (id, title) in [
            (SegmentId::Code, format!("Code: {} bytes", layout.code_size)),
            (SegmentId::Data, format!("Data: {initialised} bytes initialised, {zeroed} zeroed")),
        ] {
            let rows = items.iter().filter(|item| item.0 == id).map(|&(segment, offset, size, ref name)| {
                format!("   {} {size:>6}  {name}", Address { segment, offset })
            });
            self.table(&title, "  Address   Size  Name", rows.collect());
        }
    }

    pub fn imports(&mut self, segments: &Segments) {
        let mut uses = BTreeMap::new();
        for (fixup, sites) in segments.code.fixups.iter().chain(&segments.data.fixups) {
            if let Fixup::Import(imported) = fixup {
                *uses.entry(imported).or_insert(0) += sites.len();
            }
        }
        let rows = uses.into_iter().map(|(imported, count)| match exports::find(&imported.module, &imported.entry) {
            Some(export) => format!("  {count:>4}  {imported} {}", export.name),
            None => format!("  {count:>4}  {imported}"),
        });
        self.table("Imports", "  Uses  Name", rows.collect());
    }

    pub fn exports(&mut self, entries: &[(&Entry, Address)]) {
        let rows = entries.iter().map(|(entry, at)| format!("   {at} {:>8}  {}", entry.ordinal, entry.export.name));
        self.table("Exports", "  Address  Ordinal  Name", rows.collect());
    }

    pub fn resources(&mut self, resources: &[Resource]) {
        let rows = resources.iter().map(|it| format!("  {:>6}  {} {}", it.data.len(), it.kind.type_name(), it.name));
        self.table("Resources", "    Size  Type and name", rows.collect());
    }
}
