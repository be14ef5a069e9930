//! Tells the code generator which segments a program asks for.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use llvm_text::{Definition, Module};
use ne_format::ModuleInfo;
use platform::{MAIN_SEGMENT, Segments};

use crate::item_path;

/// `[package.metadata.win16.segments]`: the segment, in upper case, of each Rust path.
#[derive(Clone, Debug, Default)]
pub struct Placements(BTreeMap<String, String>);

impl Placements {
    pub fn new(table: BTreeMap<String, Vec<String>>) -> Result<Placements> {
        let mut segments = BTreeMap::new();
        for (name, paths) in table {
            let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
            let is_name = name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(is_allowed);
            ensure!(is_name, "the segment `{name}` must have a name of letters, digits and `_`, with no digit first");
            let name = name.to_ascii_uppercase();
            ensure!(!["_DATA", "DGROUP"].contains(&&*name), "`{name}` is the data segment, and cannot hold code");
            ensure!(
                !["CODE", "DATA"].contains(&&*name),
                "`{name}` starts a statement in a .def file: use another name"
            );
            for path in paths.iter().map(|path| item_path::as_in_symbols(path)) {
                if let Some(other) = segments.insert(path.clone(), name.clone()) {
                    ensure!(other == name, "`{path}` is listed for two segments, {other} and {name}");
                }
            }
        }
        Ok(Placements(segments))
    }

    /// Those of several programs in one.
    pub fn merged<'a>(all: impl IntoIterator<Item = &'a Placements>) -> Result<Placements> {
        let mut table: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (path, segment) in all.into_iter().flat_map(|placements| &placements.0) {
            table.entry(segment.clone()).or_default().push(path.clone());
        }
        Placements::new(table)
    }

    /// Leaves out the paths into these crates: a package's other binaries.
    pub fn without(&self, crates: &[String]) -> Placements {
        let mut kept = self.0.clone();
        kept.retain(|path, _| !crates.iter().any(|name| item_path::is_within(path, name)));
        Placements(kept)
    }

    /// The segment of each function that a path leads to, and a warning for each path that leads to none.
    fn resolve(&self, module: &Module) -> (BTreeMap<String, String>, Vec<String>) {
        let (mut functions, mut used) = (BTreeMap::new(), BTreeSet::new());
        for symbol in module.symbols.iter().filter(|symbol| matches!(symbol.definition, Definition::Function(_))) {
            let own = item_path::of_function(&symbol.name);
            let leading = own.iter().flat_map(|own| self.0.iter().filter(|(path, _)| item_path::is_within(own, path)));
            let leading = Vec::from_iter(leading);
            used.extend(leading.iter().map(|&(path, _)| path));
            if let Some(&(_, segment)) = leading.iter().max_by_key(|(path, _)| path.matches("::").count()) {
                functions.insert(symbol.name.clone(), segment.clone());
            }
        }
        let warn = |(path, segment)| {
            format!(
                "`{path}` adds nothing to the segment {segment}: the program has no function there\n\
                 A path starts with a crate's name and leads to where an item is defined, not to a re-export of it. \
                 `cargo win16 build --sizes` lists the functions. Mark a function `#[inline(never)]` to keep it \
                 from becoming part of its caller."
            )
        };
        (functions, self.0.iter().filter(|(path, _)| !used.contains(path)).map(warn).collect())
    }

    /// Fills in `segments` from these and from a Windows program's `.def` file. Returns warnings.
    pub fn describe(&self, module: &Module, definition: Option<&ModuleInfo>, segments: &mut Segments) -> Vec<String> {
        let mut warnings;
        (segments.functions, warnings) = self.resolve(module);
        if let Some(definition) = definition {
            // Windows 1.03 discards any code that it may move.
            let moves = |name: &str| definition.code_options(name).moveable;
            segments.moveable = definition.segments.keys().map(|name| (name.clone(), moves(name))).collect();
            segments.others_moveable = definition.code.moveable || definition.code.discardable;
            let is_meant_to_stay = |name: &str| {
                name == MAIN_SEGMENT || definition.segments.contains_key(name) && definition.code_options(name).preload
            };
            let named = BTreeSet::from_iter(segments.functions.values());
            warnings.extend(named.into_iter().filter(|name| !moves(name) && !is_meant_to_stay(name)).map(|name| {
                format!(
                    "the segment {name} is FIXED, so Windows loads it at the start and keeps it\n\
                     To load it when it is needed, write `{name} LOADONCALL MOVEABLE DISCARDABLE` under SEGMENTS in \
                     the .def file. If it is meant to stay, write `{name} PRELOAD FIXED` there."
                )
            }));
        }
        warnings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn placements(table: &[(&str, &[&str])]) -> Result<Placements> {
        let row = |&(name, paths): &(&str, &[&str])| (name.into(), paths.iter().map(|&path| path.into()).collect());
        Placements::new(table.iter().map(row).collect())
    }

    #[test]
    fn the_longest_path_decides_and_one_that_leads_nowhere_is_reported() {
        let names = ["_RNvNtCs1_3app5files4save", "_RNvNtCs1_3app5files4load", "_RNvNtCs1_3app6filesx4load", "plain"];
        let ir: String = names.iter().map(|name| format!("define void @{name}() {{\n  ret void\n}}\n")).collect();
        let table = [("files", &["app::files", "app::fiels"][..]), ("_TEXT", &["app::files::load"]), ("C", &["plain"])];
        let (functions, warnings) = placements(&table).unwrap().resolve(&llvm_text::parse(&ir).unwrap());
        let segments = names.map(|name| functions.get(name).map(String::as_str));
        assert_eq!(segments, [Some("FILES"), Some("_TEXT"), None, Some("C")]);
        assert!(matches!(&warnings[..], [only] if only.starts_with("`app::fiels` adds nothing to the segment FILES")));
    }

    #[test]
    fn a_named_segment_that_stays_in_memory_gets_a_warning_unless_the_def_file_asks_for_that() {
        let module = llvm_text::parse("define void @f() {\n  ret void\n}").unwrap();
        let warnings = |def: &str| {
            let definition = def::parse("app.def".as_ref(), def.as_bytes()).unwrap().module;
            placements(&[("A", &["f"])]).unwrap().describe(&module, Some(&definition), &mut Segments::default())
        };
        for def in ["", "CODE LOADONCALL", "SEGMENTS\nA LOADONCALL", "SEGMENTS\nB MOVEABLE"] {
            assert!(matches!(&warnings(def)[..], [only] if only.starts_with("the segment A is FIXED")), "{def}");
        }
        for def in ["CODE MOVEABLE", "SEGMENTS\nA PRELOAD FIXED", "SEGMENTS\nA LOADONCALL DISCARDABLE"] {
            assert_eq!(warnings(def), [""; 0], "{def}");
        }
    }

    #[test]
    fn names_that_the_linker_cannot_take_and_paths_in_two_segments_are_refused() {
        let error = |table: &[(&str, &[&str])]| placements(table).unwrap_err().to_string();
        for name in ["", "a.b", "A#2", "1st", "größe"] {
            assert!(error(&[(name, &[])]).contains("must have a name of letters"), "{name}");
        }
        assert_eq!(error(&[("dgroup", &[])]), "`DGROUP` is the data segment, and cannot hold code");
        assert_eq!(error(&[("A", &["x"]), ("B", &["x"])]), "`x` is listed for two segments, A and B");
    }
}
