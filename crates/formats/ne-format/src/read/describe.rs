//! The text form of an [`NeFile`].

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::{NeFile, Relocation, Segment, Target};
use crate::raw::{entry, module_flags, relocation, segment_flags};
use crate::{EntryName, Resource, exports};

/// The names of the flags that are set, each after a space.
fn flag_names(flags: u16, names: &[(u16, &str)]) -> String {
    names.iter().filter(|(mask, _)| flags & mask != 0).flat_map(|(_, name)| [" ", name]).collect()
}

/// Keeps control characters in a file's names away from the terminal.
fn printable(text: &str) -> String {
    text.chars().map(|character| if character.is_control() { '\u{FFFD}' } else { character }).collect()
}

impl Display for NeFile<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.describe_header(f)?;
        for (number, segment) in (1u32..).zip(&self.segments) {
            write!(f, "\nSegment {number}: {segment}")?;
        }
        self.describe_entries(f)?;
        self.describe_resources(f)
    }
}

impl NeFile<'_> {
    fn describe_header(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let header = &self.header;
        let [minor, major] = header.expected_version.to_le_bytes();
        let flags = [
            (module_flags::SINGLE_DATA, "SINGLE"),
            (module_flags::MULTIPLE_DATA, "MULTIPLE"),
            (module_flags::LINK_ERRORS, "ERRORS"),
            (module_flags::LIBRARY, "LIBRARY"),
        ];
        let place = |segment: u16, text: String| if segment == 0 { "none".to_owned() } else { text };
        let rows = [
            (if self.is_library() { "Library" } else { "Program" }, self.name().to_owned()),
            ("Description", self.description().to_owned()),
            ("Linker version", format!("{}.{}", header.linker_version, header.linker_revision)),
            ("Expected Windows", format!("{major}.{minor}")),
            ("Target system", format!("{}, flags {:02X}", header.target_os, header.other_flags)),
            ("Flags", format!("{:04X}{}", header.flags, flag_names(header.flags, &flags))),
            (
                "Entry point",
                place(header.entry_segment, format!("{}:{:04X}", header.entry_segment, header.entry_offset)),
            ),
            ("Data segment", place(header.data_segment, header.data_segment.to_string())),
            ("Stack", format!("{} bytes", header.stack_size)),
            ("Heap", format!("{} bytes", header.heap_size)),
            ("Imports from", if self.modules.is_empty() { "nothing".to_owned() } else { self.modules.join(", ") }),
        ];
        rows.iter().try_for_each(|(label, value)| writeln!(f, "{label:<18}{}", printable(value)))
    }

    fn describe_entries(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rows = self.resident_names.iter().skip(1).chain(self.nonresident_names.iter().skip(1));
        let names: BTreeMap<u16, &str> = rows.map(|name| (name.ordinal, name.text.as_str())).collect();
        if !self.entries.is_empty() {
            writeln!(f, "\nEntries")?;
        }
        for row in &self.entries {
            let memory = if row.moveable { "MOVEABLE" } else { "FIXED" };
            let flags = [(entry::EXPORTED.into(), "EXPORTED"), (entry::SHARED_DATA.into(), "SHARED-DATA")];
            write!(f, "  {:>5}  {}:{:04X}  {memory}", row.ordinal, row.segment, row.offset)?;
            f.write_str(&flag_names(row.flags.into(), &flags))?;
            match names.get(&row.ordinal) {
                Some(name) => writeln!(f, "  {}", printable(name))?,
                None => writeln!(f)?,
            }
        }
        Ok(())
    }

    fn describe_resources(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let flags = [
            (Resource::MOVEABLE, "MOVEABLE"),
            (Resource::PURE, "PURE"),
            (Resource::PRELOAD, "PRELOAD"),
            (segment_flags::DISCARD_PRIORITY, "DISCARDABLE"),
        ];
        if !self.resources.is_empty() {
            writeln!(f, "\nResources")?;
        }
        for resource in &self.resources {
            let (kind, name) = (printable(&resource.kind.type_name()), printable(&resource.name.to_string()));
            write!(f, "  {kind:<12} {name:<12} {:>6} bytes at {:#X}", resource.length, resource.file_offset)?;
            writeln!(f, ", flags {:04X}{}", resource.flags, flag_names(resource.flags, &flags))?;
        }
        Ok(())
    }
}

impl Display for Segment<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let flags = [
            (segment_flags::SHARED, "SHARED"),
            (segment_flags::PRELOAD, "PRELOAD"),
            (segment_flags::READ_ONLY, if self.is_data() { "READONLY" } else { "EXECUTEONLY" }),
            (segment_flags::DISCARD_PRIORITY, "DISCARDABLE"),
        ];
        let kind = if self.is_data() { "data" } else { "code" };
        let memory = if self.is_moveable() { "MOVEABLE" } else { "FIXED" };
        write!(f, "{kind}, {} bytes at {:#X}, {} in memory", self.data.len(), self.file_offset, self.allocation)?;
        writeln!(f, ", flags {:04X} {memory}{}", self.flags, flag_names(self.flags, &flags))?;
        self.relocations.iter().try_for_each(|relocation| writeln!(f, "  {relocation}"))
    }
}

impl Display for Relocation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let site = match self.site_kind {
            relocation::SITE_BYTE => "byte".to_owned(),
            relocation::SITE_SEGMENT => "segment".to_owned(),
            relocation::SITE_FAR_POINTER => "pointer".to_owned(),
            relocation::SITE_OFFSET => "offset".to_owned(),
            other => format!("kind {other}"),
        };
        write!(f, "{:04X}  {site:<7} {} {}", self.offset, if self.additive { "+=" } else { " =" }, self.target)
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed { segment, offset } => write!(f, "{segment}:{offset:04X}"),
            Self::Moveable(ordinal) => write!(f, "entry {ordinal}"),
            Self::System(kind) => write!(f, "floating-point fix-up {kind}"),
            Self::Import { module, entry } => {
                f.write_str(&printable(&format!("{module}.{entry}")))?;
                match (entry, exports::find(module, entry)) {
                    (EntryName::Ordinal(_), Some(export)) => write!(f, " {}", export.name),
                    _ => Ok(()),
                }
            }
        }
    }
}
