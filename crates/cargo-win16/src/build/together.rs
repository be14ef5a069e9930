//! Builds several Windows programs as one, with the code that they share in a library.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use i8086::{Compiler, Pass};
use ne_format::ModuleInfo;
use ne_linker::{Member, Object};
use platform::{MAIN_SEGMENT, System};

use super::{
    BuildOptions, Built, WindowsParts, check_entry, describe, lines_and_listing, read_data, replace_file, warn,
    write_module,
};
use crate::cargo::Cargo;
use crate::program::is_windows_module;
use crate::segments::Placements;
use crate::{Model, Program, Toolchain, report};

/// The files of programs that were built together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuiltTogether {
    /// The library, which each of the programs needs.
    pub library: Built,
    /// The programs, in the order in which they were given.
    pub programs: Vec<Built>,
}

impl Toolchain {
    /// Builds Windows programs of one workspace, and the library `name` for all code that two or more of them use.
    ///
    /// Unless the options name a folder, the files go to `target/win16/NAME`, apart from those of ordinary builds.
    pub fn build_together(&self, programs: &[&Program], name: &str, options: &BuildOptions) -> Result<BuiltTogether> {
        let name = check_name(name)?;
        check_programs(programs, options)?;
        let read = |program: &&Program| WindowsParts::read(program)?.context("a DOS program cannot use a library");
        ensure!(programs.iter().all(|it| it.glyphs.is_none()), "programs that share a library cannot have `glyphs`");
        let mut parts = programs.iter().map(read).collect::<Result<Vec<_>>>()?;
        let library = settle_modules(&name, &mut parts)?;
        let mut first = programs[0].clone();
        first.placements = Placements::merged(programs.iter().map(|program| &program.placements))?;

        let sysroot = self.sysroot_for(&first, options)?;
        let opt_level = options.opt_level.unwrap_or(first.opt_level);
        let mut joined: Vec<PathBuf> = Vec::new();
        for (program, parts) in programs.iter().zip(&parts).skip(1) {
            let emit = |cargo: &Cargo| {
                Cargo { joined: &joined, ..cargo.for_build(options) }.emit_joinable(
                    opt_level,
                    options.debug,
                    options.quiet,
                )
            };
            joined.push(self.with_cargo(program, &sysroot, Some(parts), emit)?);
        }
        let emit = |cargo: &Cargo| {
            Cargo { joined: &joined, ..cargo.for_build(options) }.emit_ir(
                opt_level,
                options.debug,
                options.quiet,
                false,
            )
        };
        let ir = self.with_cargo(&first, &sysroot, Some(&parts[0]), emit).context(UNJOINABLE)?;

        let folder = options.out_dir.clone().unwrap_or_else(|| first.target_dir.join("win16").join(&name));
        let write = |extension: &str, bytes: &[u8]| replace_file(&folder.join(format!("{name}.{extension}")), bytes);
        let module = llvm_text::parse(&ir)?;
        check_entry(&module, System::Windows, &first)?;
        let mut platform = describe(&module, System::Windows, &first, Some(&parts[0]), options);
        let start_of = |program: &&Program| {
            let start = platform
                .other_starts
                .iter()
                .find(|it| it.main.rsplit('.').next() == Some(&program.code().crate_name()));
            start.cloned().with_context(|| format!("`{}` has no `win16::entry!`, or too old a runtime", program.name))
        };
        platform.other_starts = programs[1..].iter().map(start_of).collect::<Result<_>>()?;
        let libraries = sysroot.libraries(self)?;
        let libraries = libraries.each_ref().map(String::as_str);
        let mut compiler = Compiler::new(&platform, &libraries);
        compiler.verify = options.verify;
        match options.dump_after.as_deref().map(str::parse::<Pass>) {
            Some(Ok(pass)) => drop(write(pass.name(), compiler.dump_after(module.clone(), pass)?.as_bytes())?),
            Some(Err(_)) => drop(write("llvm", ir.as_bytes())?),
            None => {}
        }
        let compiled = compiler.compile(module)?;
        let (lines, listing) = lines_and_listing(&compiled.object, (&ir, &compiled.lines), &first, options)?;
        listing.map(|listing| write("LST", listing.as_bytes())).transpose()?;

        let members = platform.starts().zip(&parts).map(|(start, parts)| Member {
            start: &start.entry,
            module: &parts.definition.module,
            resources: parts.resources(),
        });
        let objects = [Object::new(name.clone(), compiled.object)];
        let linked = ne_linker::link_together(&objects, &library, &Vec::from_iter(members))?;
        let stacks = [&compiled.stack].into_iter().chain(&compiled.other_stacks);
        let mut built = Vec::new();
        for (((program, parts), linked), stack) in programs.iter().zip(&parts).zip(&linked.programs).zip(stacks) {
            warn(linked, Some(stack), System::Windows, Some(parts));
            let (path, summary) =
                (folder.join(program.dos_name()? + ".EXE"), report::stack_summary(stack, System::Windows));
            let data = read_data(program)?;
            let data =
                data.iter().map(|(name, bytes)| replace_file(&folder.join(name), bytes)).collect::<Result<_>>()?;
            built.push(Built { data, ..write_module(&path, (linked, &lines), Some(summary), options)? });
        }
        Ok(BuiltTogether {
            library: write_module(&folder.join(name + ".EXE"), (&linked.library, &lines), None, options)?,
            programs: built,
        })
    }
}

const UNJOINABLE: &str = "cannot build the programs together. They must use the same features of the crates that they \
                          share, and only one may name an allocator or export any one symbol";

/// Returns it in upper case.
fn check_name(name: &str) -> Result<String> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    ensure!(
        name.len() <= 8 && name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.chars().all(is_allowed),
        "a library cannot be called `{name}`: use at most 8 letters, digits and `_`, with a letter first"
    );
    ensure!(!is_windows_module(name), "Windows would take a library called `{name}` for its own module of that name");
    Ok(disk_image::dos_name(name)?)
}

fn check_programs(programs: &[&Program], options: &BuildOptions) -> Result<()> {
    ensure!(programs.len() > 1, "a library of shared code needs at least two programs");
    for program @ Program { name, .. } in programs {
        program.dos_name()?;
        ensure!(!program.is_dos(), "`{name}` is a DOS program, which cannot use a library");
        let is_small = program.model_for(options.model) == Model::Small;
        ensure!(is_small, "`{name}` is in the large model, whose programs cannot share their code");
        ensure!(
            options.opt_level.is_some() || program.opt_level == programs[0].opt_level,
            "`{}` and `{name}` differ in `opt-level`; choose one with --opt-level",
            programs[0].name
        );
    }
    Ok(())
}

/// Gives all the programs the largest of their stacks, since shared code checks one size. Returns the library's settings.
fn settle_modules(name: &str, parts: &mut [WindowsParts]) -> Result<ModuleInfo> {
    let mut modules = Vec::from_iter(parts.iter_mut().map(|parts| &mut parts.definition.module));
    let stack_size = modules.iter().map(|module| module.effective_stack_size()).max().unwrap_or_default();
    modules.iter_mut().for_each(|module| module.stack_size = stack_size);
    let first = &modules[0];
    for other in &modules {
        let mut named = first.segments.keys().chain(other.segments.keys());
        let agrees = first.code == other.code && named.all(|name| first.code_options(name) == other.code_options(name));
        ensure!(agrees, "the .def files of {} and {} must agree in CODE and SEGMENTS", first.name, other.name);
    }
    ensure!(
        !first.code_options(MAIN_SEGMENT).moveable,
        "programs that share code need a fixed main segment: write `{MAIN_SEGMENT} PRELOAD FIXED` under SEGMENTS"
    );
    let mut library = ModuleInfo::library(name);
    let users = Vec::from_iter(modules.iter().map(|module| module.name.as_str())).join(", ");
    library.description = Some(format!("Code for {users}")).filter(|text| text.len() <= usize::from(u8::MAX));
    (library.code, library.segments) = (first.code, first.segments.clone());
    Ok(library)
}
