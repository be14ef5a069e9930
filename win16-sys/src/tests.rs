extern crate std;

use std::collections::BTreeMap;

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
