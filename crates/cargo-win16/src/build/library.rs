//! What is different when a `.def` file says `LIBRARY`.

use std::path::Path;

use anyhow::{Result, ensure};
use llvm_text::Module;
use ne_format::ResourceId;
use platform::{Library, Platform, System};

use super::{BuildOptions, Built, Lines, WindowsParts, warn, write_module};
use crate::Program;

/// Links a library that has no code. `path` has no extension.
pub(super) fn write_resources(parts: &WindowsParts, path: &Path, options: &BuildOptions) -> Result<Built> {
    let (module, resources) = (&parts.definition.module, parts.resources());
    ensure!(
        !resources.is_empty(),
        "the library {} would be empty: list its functions under EXPORTS in its .def file, or give it a .rc file",
        module.name
    );
    let linked = ne_linker::link_windows(&[], module, resources)?;
    warn(&linked, None, System::Windows, Some(parts));
    let has_fonts = resources.iter().any(|resource| resource.kind == ResourceId::FONT);
    write_module(
        &path.with_extension(if has_fonts { "FON" } else { "EXE" }),
        (&linked, &Lines::default()),
        None,
        options,
    )
}

pub(super) fn check_entries(module: &Module, program: &Program) -> Result<()> {
    ensure!(
        !module.exports(System::Windows.main()) && module.exports("runtime.trap"),
        "`{}` is a library: name its functions in `win16::library!`, in place of `win16::entry!`",
        program.name
    );
    Ok(())
}

pub(super) fn describe(platform: &mut Platform) {
    platform.library = Some(Library::WINDOWS);
    if !platform.data.near_statics.is_empty() {
        eprintln!("warning: a library's literals are not converted from UTF-8: write c\"caf\\xE9\" for c\"café\"");
    }
}
