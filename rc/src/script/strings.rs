//! STRINGTABLE. Each resource is a block of 16 strings, each after its length.

use std::collections::BTreeMap;

use ne_format::{Resource, ResourceId};

use super::Compiler;
use crate::files::Span;
use crate::notes::Note;
use crate::{Result, limits};

const BLOCK: u16 = 16;

/// The strings of all tables.
#[derive(Default)]
pub struct Strings {
    by_id: BTreeMap<u16, (Vec<u8>, Span)>,
    block_flags: BTreeMap<u16, u16>,
}

impl Strings {
    pub fn ids(&self) -> Vec<u16> {
        self.by_id.keys().copied().collect()
    }

    /// Gives the blocks their contents, once every table has had its say.
    pub fn fill(&self, resources: &mut [Resource]) {
        for resource in resources.iter_mut().filter(|resource| resource.data.is_empty()) {
            let (&ResourceId::STRINGS, &ResourceId::Number(block)) = (&resource.kind, &resource.name) else { continue };
            for index in 0..BLOCK {
                let text = self.by_id.get(&((block - 1) * BLOCK + index)).map_or(&[][..], |(text, _)| text);
                resource.data.push(text.len() as u8);
                resource.data.extend(text);
            }
        }
    }
}

impl Compiler<'_, '_> {
    pub(super) fn string_table(&mut self, flags: u16) -> Result<()> {
        if !self.strings.by_id.is_empty() {
            self.files.note(Note::Extension);
        }
        self.block(|this| this.table_string(flags)).map(drop)
    }

    fn table_string(&mut self, flags: u16) -> Result<()> {
        let (id, span) = self.word("a string's id")?;
        let text = self.string("a string")?;
        if text.bytes.len() > limits::COUNTED_TEXT {
            let message = format!("this string has {} characters, and a table holds 255", text.bytes.len());
            return self.fail(text.span, message, "split it, or make it an RCDATA resource");
        }
        if text.bytes.contains(&0) {
            self.files.note(Note::difference(text.span, "ends a string at a zero byte", r"remove the `\0`"));
        }
        if let Some((_, first)) = self.strings.by_id.insert(id, (text.bytes, span)) {
            return Err(self.duplicate(&format!("string id {id}"), span, first).report(self.files));
        }
        let block = id / BLOCK + 1;
        let Some(&block_flags) = self.strings.block_flags.get(&block) else {
            self.strings.block_flags.insert(block, flags);
            return self.add(ResourceId::STRINGS, ResourceId::Number(block), flags, Vec::new(), span);
        };
        if block_flags != flags {
            let message = "this string is stored with an earlier table's, so it takes that table's options";
            self.files.warn(span, message, "give the table ids from the next multiple of 16");
        }
        Ok(())
    }
}
