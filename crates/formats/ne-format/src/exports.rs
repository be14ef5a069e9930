//! What Windows 1.03 exports. Importing anything else hangs its loader without a message.

use std::sync::LazyLock;

/// One function of a Windows 1.03 system module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SystemExport {
    /// `KERNEL`, `USER`, `GDI`, `SOUND` or `KEYBOARD`.
    pub module: &'static str,
    /// The number by which it is imported.
    pub ordinal: u16,
    /// The name, in upper case.
    pub name: &'static str,
}

static EXPORTS: LazyLock<Vec<SystemExport>> = LazyLock::new(|| {
    let parse = |line: &'static str| {
        let mut fields = line.split('\t');
        Some(SystemExport { module: fields.next()?, ordinal: fields.next()?.parse().ok()?, name: fields.next()? })
    };
    let rows = include_str!("../data/exports.tsv").lines().filter(|line| !line.starts_with('#'));
    rows.map(|line| parse(line).expect("a row of exports.tsv is module, ordinal, name")).collect()
});

/// Every export, by module and then by ordinal.
pub fn all() -> &'static [SystemExport] {
    &EXPORTS
}

fn of_module(module: &str) -> impl Iterator<Item = &'static SystemExport> {
    all().iter().filter(move |export| export.module.eq_ignore_ascii_case(module))
}

/// Whether [`all`] covers `module`, in any letter case.
pub fn is_system_module(module: &str) -> bool {
    of_module(module).next().is_some()
}

/// Finds an export by number.
pub fn by_ordinal(module: &str, ordinal: u16) -> Option<&'static SystemExport> {
    of_module(module).find(|export| export.ordinal == ordinal)
}

/// Finds an export by name, in any letter case.
pub fn by_name(module: &str, name: &str) -> Option<&'static SystemExport> {
    of_module(module).find(|export| export.name.eq_ignore_ascii_case(name))
}

/// Finds an export by its name or number.
pub fn find(module: &str, entry: &crate::EntryName) -> Option<&'static SystemExport> {
    match entry {
        crate::EntryName::Ordinal(ordinal) => by_ordinal(module, *ordinal),
        crate::EntryName::Name(name) => by_name(module, name),
    }
}
