//! What is different when a `.def` file says `LIBRARY`.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use llvm_text::Module;
use ne_format::ResourceId;
use platform::{Library, Platform, System};

use super::{BuildOptions, Built, Lines, WindowsParts, warn, write_module};
use crate::Program;

/// The function that does not exist, and that `win16` calls in the large model before it makes a window or a dialog.
pub(super) const WINDOW_MARKER: &str = "win16.opens_window";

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
    ensure!(
        module.calls_to(WINDOW_MARKER).next().is_none(),
        "`{}` is a library, so it cannot use `Class`, `Dialog`, `FileDialog` or `Printer::print`\n\
         Their state would be shared by every program that calls it. Open the window in the program instead.",
        program.name
    );
    Ok(())
}

/// Says in the user's terms what the code generator has refused, if that is a limit of libraries.
pub(super) fn explain(error: &i8086::Error, program: &Program) -> Option<anyhow::Error> {
    let i8086::Error::Unsupported { item, construct } = error else { return None };
    (construct == "a second code segment in a library").then(|| {
        anyhow!(
            "`{}` is a library, so its code must fit one segment of 64 KB, but `{item}` would be in a second\n\
             Name no segments for it, in Cargo.toml or with --segment-size. If it is too large, set \
             `opt-level = \"z\"` in [package.metadata.win16], or divide it into two libraries.",
            program.name
        )
    })
}

pub(super) fn describe(platform: &mut Platform) {
    platform.library = Some(Library::WINDOWS);
    if !platform.data.near_statics.is_empty() {
        eprintln!("warning: a library's literals are not converted from UTF-8: write c\"caf\\xE9\" for c\"café\"");
    }
}
