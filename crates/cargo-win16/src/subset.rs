//! The glyphs that a program's texts need, as a resource. `docs/glyphs.md` is the guide.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use glyphs::{Font, Subset};
use llvm_text::{Definition, Module, Value, ValueKind};
use ne_format::{Resource, ResourceId};
use serde::Deserialize;

use crate::Program;

/// `[package.metadata.win16.glyphs]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    /// Relative to the package. A glyph comes from the first that has it.
    fonts: Vec<PathBuf>,
    /// Those that no string of the program holds.
    #[serde(default)]
    characters: String,
}

/// The subset for `program`, whose code is `module`, if it asks for one.
pub(crate) fn resource(program: &Program, module: &Module) -> Result<Option<Resource>> {
    let Some(Settings { fonts, characters }) = &program.glyphs else { return Ok(None) };
    let mut font = Font::default();
    for path in fonts {
        font.fall_back_on(Font::read(&program.folder().join(path))?);
    }
    // Not an error, since a table of bytes may happen to be UTF-8 too.
    let (found, missing): (String, String) = in_strings(module).into_iter().partition(|&it| font.glyph(it).is_some());
    if !missing.is_empty() {
        eprintln!("warning: the fonts of `{}` have no glyphs for `{missing}`, so each will show as `?`", program.name);
    }
    let data = Subset::resource(&font, found.chars().chain(characters.chars()))
        .with_context(|| format!("in [package.metadata.win16.glyphs] of {}", program.manifest.display()))?;
    let id = ResourceId::Number(glyphs::RESOURCE);
    Ok(Some(Resource::new(id.clone(), id, data)))
}

/// The characters beyond Latin-1 in the strings that are left after optimisation, those of libraries included.
fn in_strings(module: &Module) -> BTreeSet<char> {
    fn collect(value: &Value, characters: &mut BTreeSet<char>) {
        match &value.kind {
            ValueKind::Bytes(bytes) => characters.extend(str::from_utf8(bytes).unwrap_or_default().chars()),
            ValueKind::Aggregate(parts) => parts.iter().for_each(|part| collect(part, characters)),
            _ => {}
        }
    }
    let mut characters = BTreeSet::new();
    for symbol in &module.symbols {
        if let Definition::Variable(variable) = &symbol.definition {
            collect(&variable.initial, &mut characters);
        }
    }
    characters.retain(|&it| glyphs::needs_glyph(it));
    characters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_strings_count_and_only_beyond_latin_1() {
        let ir = r#"
            @text = constant [8 x i8] c"\E4\BA\8C\C3\A9 a\00"
            @nested = constant <{ [2 x i8], i16 }> <{ [2 x i8] c"\D0\96", i16 20013 }>
            @table = constant [3 x i8] c"\D0\97\FF""#;
        assert_eq!(String::from_iter(in_strings(&llvm_text::parse(ir).unwrap())), "Ж二");
    }
}
