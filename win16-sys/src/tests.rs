extern crate std;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::string::String;
use std::vec::Vec;

use crate::calls::{ALL, Declared};

fn declared() -> impl Iterator<Item = &'static Declared> {
    ALL.iter().copied().flatten()
}

#[test]
fn every_ordinal_is_the_export_of_that_name() {
    for call in declared() {
        let export = ne_format::exports::by_ordinal(call.module, call.ordinal).map(|export| export.name);
        assert_eq!(export, Some(call.name.to_uppercase().as_str()), "{}.{}", call.module, call.ordinal);
    }
}

/// A wrong count would corrupt the stack, because the callee removes the arguments.
#[test]
fn every_call_pushes_what_windows_pops() {
    let rows = include_str!("../data/argument-bytes.tsv").lines().filter(|row| !row.starts_with('#'));
    let mut popped: BTreeMap<_, usize> = rows
        .map(|row| {
            let mut fields = row.split('\t');
            let mut next = || fields.next().unwrap();
            ((next(), next().parse::<u16>().unwrap()), next().parse().unwrap())
        })
        .collect();
    for call in declared() {
        assert_eq!(Some(call.argument_bytes), popped.remove(&(call.module, call.ordinal)), "{}", call.name);
    }
    assert!(popped.is_empty(), "not declared: {popped:?}");
}

/// The rows of `docs/calls.md`: some calls, and what is said of them.
fn documented() -> Vec<(Vec<String>, String)> {
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/calls.md")).unwrap();
    let rows = page.lines().filter_map(|line| line.strip_prefix("| ")?.strip_suffix(" |")?.split_once(" | "));
    let rows = rows.filter(|(calls, _)| *calls != "Call");
    rows.map(|(calls, answer)| (calls.split(", ").map(String::from).collect(), answer.into())).collect()
}

/// Adds the public types and functions in a folder of sources, a method as `Type::name`.
fn gather_items(folder: &Path, items: &mut BTreeSet<String>) {
    let word = |text: &str| String::from(text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap());
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            gather_items(&path, items);
            continue;
        }
        let (mut owner, mut is_trait) = (None, false);
        for line in fs::read_to_string(&path).unwrap().lines() {
            if let Some(rest) = line.strip_prefix("impl").or(line.strip_prefix("pub trait")) {
                let rest = if rest.starts_with('<') { rest.split_once("> ").unwrap().1 } else { rest.trim_start() };
                (owner, is_trait) = (Some(word(rest)), line.starts_with("pub trait"));
            } else if line == "}" {
                (owner, is_trait) = (None, false);
            } else if let Some(name) = line.strip_prefix("pub struct ") {
                items.insert(word(name));
            } else if let Some((before, name)) = line.split_once("fn ")
                && (matches!(before.trim(), "pub" | "pub const") || is_trait && before.trim().is_empty())
            {
                items.insert(owner.iter().cloned().chain([word(name)]).collect::<Vec<_>>().join("::"));
            }
        }
    }
}

#[test]
fn the_docs_list_every_call_once() {
    let mut listed: Vec<_> = documented().into_iter().flat_map(|(calls, _)| calls).collect();
    for call in declared() {
        let place = listed.iter().position(|name| name == call.name);
        listed.remove(place.unwrap_or_else(|| panic!("docs/calls.md lacks {}", call.name)));
    }
    assert!(listed.is_empty(), "listed twice, or not calls: {listed:?}");
    assert_eq!(declared().count(), 407);
}

#[test]
fn every_call_has_a_safe_counterpart_that_exists_or_a_reason() {
    let mut items = BTreeSet::new();
    for source in ["win16/src", "dos/src"] {
        gather_items(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/runtime").join(source), &mut items);
    }
    for (calls, answer) in documented() {
        assert!(answer.starts_with('`') || answer.starts_with("None: "), "{calls:?}");
        for named in answer.split('`').skip(1).step_by(2) {
            // A function may be in any file of its module.
            let item = ["system::", "clipboard::", "file::"].iter().find_map(|module| named.strip_prefix(module));
            assert!(items.contains(item.unwrap_or(named)), "{calls:?}: there is no safe {named}");
        }
    }
}
