//! The whole path from a package to an EXE.

mod library;
mod stack;
mod symbols;
mod together;

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use disk_image::Files;
use i8086::{Compiler, Pass, StackUse};
use llvm_text::Module;
use ne_format::{ModuleInfo, ModuleKind, Resource};
use ne_linker::{DosOptions, LinkError, Linked, Object, Warning};
use platform::{Platform, System};

use self::symbols::Lines;
pub use self::together::BuiltTogether;
use crate::cargo::{Cargo, build_dir};
use crate::sysroot::{Sysroot, lock};
use crate::{Model, OptLevel, Program, Toolchain, blame, editor, loads, new, report, std_mark, subset, type_sizes};

/// Frames are larger in the large model, and the stack no longer takes its room from the heap's segment.
const LARGE_DOS_STACK: u16 = 32 * 1024;
/// A test has `std`'s frames below its own, and checks that keep values alive.
const SMALL_TESTS_STACK: u16 = 16 * 1024;

/// How to build a program.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct BuildOptions {
    /// Check for overflow, and show the message, file and line of a panic.
    #[arg(long)]
    pub debug: bool,
    /// The default, for those who type it out of habit.
    #[arg(long, short, conflicts_with = "debug")]
    pub(crate) release: bool,
    /// Where the EXE and its map go [default: target/win16].
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,
    /// Overrides the package's `opt-level`.
    #[arg(long, value_name = "LEVEL")]
    pub opt_level: Option<OptLevel>,
    /// Overrides the package's `model`.
    #[arg(long, value_name = "MODEL")]
    pub model: Option<Model>,
    /// Also write the assembly listing, NAME.LST.
    #[arg(long)]
    pub listing: bool,
    /// Optimise less and compile incrementally, for a quicker build of a larger and slower program.
    #[arg(long)]
    pub quick: bool,
    /// Leave source lines out of NAME.DBG and the listing, which is a little quicker. The program is the same.
    #[arg(long)]
    pub no_line_tables: bool,
    /// Print the functions by size, the largest first.
    #[arg(long)]
    pub sizes: bool,
    /// Also write NAME.PASS, the code as it stands after `llvm` or one of the code generator's passes.
    #[arg(long, value_name = "PASS", value_parser = Vec::from_iter(["llvm"].into_iter().chain(Pass::all().map(Pass::name))))]
    pub dump_after: Option<String>,
    /// Check the code generator's work after each of its passes. The program is the same.
    #[arg(long)]
    pub verify: bool,
    /// Cut the code into segments of at most this size, or of one function each, to test far calls.
    #[arg(long, value_name = "BYTES")]
    pub segment_size: Option<u16>,
    /// Print only warnings and errors.
    #[arg(long, short)]
    pub quiet: bool,
}

/// The files of a finished build.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// The program.
    pub exe: PathBuf,
    /// The linker's map.
    pub map: PathBuf,
    /// Its line tables.
    pub debug_file: PathBuf,
    /// How much of the build was Cargo's and rustc's.
    pub time_in_cargo: Duration,
    /// The copies, beside the program, of the package's `files`.
    pub data: Vec<PathBuf>,
}

/// What a Windows program has besides its code.
struct WindowsParts {
    definition: def::Definition,
    resources: Option<rc::Compiled>,
}

impl Toolchain {
    /// Builds one program. If that fails, the last good EXE stays as it is.
    pub fn build(&self, program: &Program, options: &BuildOptions) -> Result<Built> {
        program.dos_name()?;
        self.build_with(program, WindowsParts::read(program)?, options)
    }

    fn build_with(&self, program: &Program, mut parts: Option<WindowsParts>, options: &BuildOptions) -> Result<Built> {
        let name = program.dos_name()?;
        let data = read_data(program)?;
        let folder = options.out_dir.clone().unwrap_or_else(|| program.target_dir.join("win16"));
        if let Some(parts) = parts.as_ref().filter(|parts| parts.has_no_code()) {
            return library::write_resources(parts, &folder.join(name), options);
        }
        let sysroot = self.sysroot_for(program, options)?;
        let opt_level = options.opt_level.unwrap_or(program.opt_level);
        let start = Instant::now();
        let ir = self.with_cargo(program, &sysroot, parts.as_ref(), |cargo| {
            cargo.for_build(options).emit_ir(opt_level, options.debug, options.quiet, false)
        })?;
        let time_in_cargo = start.elapsed();

        let write = |extension: &str, bytes: &[u8]| replace_file(&folder.join(format!("{name}.{extension}")), bytes);
        if options.dump_after.as_deref() == Some("llvm") {
            write("llvm", ir.as_bytes())?;
        }

        let module = llvm_text::parse(&ir)?;
        let system = if program.is_dos() { System::Dos } else { System::Windows };
        if program.is_library() {
            library::check_entries(&module, program)
        } else {
            check_entry(&module, system, program)
        }?;
        let mark = if program.is_dos() { std_mark::of(&module, program.has_std) } else { &[] };
        loads::check(&loads::find(&module), parts.as_ref().and_then(|parts| parts.resources.as_ref()), &program.name)?;

        let (mut platform, libraries) =
            (describe(&module, system, program, parts.as_ref(), options), sysroot.libraries(self)?);
        let may_grow = stack::may_grow(&module) && parts.is_some();
        // A quick build checks the stack in a way that suits any larger size too, so that it need not compile again.
        let suits_any_stack = may_grow && options.quick && sysroot.model == Model::Small;
        platform.stack_check.iter_mut().for_each(|check| check.may_grow = suits_any_stack);
        let libraries = libraries.each_ref().map(String::as_str);
        let mut compiler = Compiler::new(&platform, &libraries);
        compiler.verify = options.verify;
        // Full debug information would slow every build, so only one that has failed is repeated with it.
        let ir_with_lines = || {
            let emit = |cargo: &Cargo| cargo.emit_ir(opt_level, options.debug, true, true);
            self.with_cargo(program, &sysroot, parts.as_ref(), emit).unwrap_or_default()
        };
        let with_source = |error: i8086::Error| {
            if let Some(explained) = library::explain(&error, program) {
                return explained;
            }
            let i8086::Error::Unsupported { .. } = error else { return error.into() };
            let ir = ir_with_lines();
            let culprit = type_sizes::find_in(&ir).map(|complaint| format!("\nnote: {complaint}")).unwrap_or_default();
            anyhow!("{error}{}{culprit}", blame::unsupported(&ir, compiler, &program.name))
        };
        let with_user = |error: anyhow::Error| {
            let Some(LinkError::UndefinedSymbols(symbols)) = error.downcast_ref() else { return error };
            let last = symbols.last().map_or("", |undefined| &undefined.symbol);
            anyhow!("{error}{}", blame::undefined(&ir_with_lines(), last, &program.name))
        };
        if let Some(pass) = options.dump_after.as_deref().and_then(|name| name.parse::<Pass>().ok()) {
            write(pass.name(), compiler.dump_after(module.clone(), pass).map_err(with_source)?.as_bytes())?;
        }
        let glyphs = subset::resource(program, &module)?;
        let i8086::Compiled { object, stack, lines, .. } = compiler.compile(module).map_err(with_source)?;
        let definition = parts.as_ref().map(|parts| &parts.definition.module).filter(|_| may_grow);
        let grown = definition.and_then(|definition| stack::grown_size(&stack, definition));
        if let Some((definition, size)) = definition.zip(grown).filter(|_| !suits_any_stack) {
            let old = definition.effective_stack_size();
            eprintln!(
                "note: the stack grows from {old} bytes to {size}. With that as STACKSIZE, the build is quicker."
            );
            // The code depends on the size, which decides where the stack is checked.
            parts.iter_mut().for_each(|parts| parts.definition.module.stack_size = size);
            return self.build_with(program, parts, options);
        }
        let (lines, listing) = lines_and_listing(&object, (&ir, &lines), program, options)?;
        listing.map(|listing| write("LST", listing.as_bytes())).transpose()?;

        let mut linked =
            link(program, parts.as_ref(), (glyphs, grown), options, Object::new(program.name.clone(), object))
                .map_err(with_user)?;
        linked.image.extend(mark);
        warn(&linked, (!program.is_library()).then_some(&stack), system, parts.as_ref());
        let data = data.iter().map(|(name, bytes)| replace_file(&folder.join(name), bytes)).collect::<Result<_>>()?;
        let built = write_module(
            &folder.join(name + ".EXE"),
            (&linked, &lines),
            Some(report::stack_summary(&stack, system)),
            options,
        )?;
        Ok(Built { time_in_cargo, data, ..built })
    }

    /// Compiles LLVM IR from any source to an object, with the helpers that it needs.
    pub fn compile_ir(&self, ir: &str) -> Result<Vec<u8>> {
        self.compile_ir_with(ir, &BuildOptions::default())
    }

    /// The same. Of the options, only `verify` and `segment_size` apply.
    pub fn compile_ir_with(&self, ir: &str, options: &BuildOptions) -> Result<Vec<u8>> {
        self.compile_module(llvm_text::parse(ir)?, options)
    }

    /// The same, for IR that has been parsed.
    pub fn compile_module(&self, module: Module, options: &BuildOptions) -> Result<Vec<u8>> {
        let mut platform = System::of(&module).describe(&module);
        platform.segments.forced_size = options.segment_size;
        platform.data.reserved = LARGE_DOS_STACK.into();
        let libraries = Sysroot::prepare(self, Model::Small, false)?.libraries(self)?;
        let libraries = libraries.each_ref().map(String::as_str);
        let mut compiler = Compiler::new(&platform, &libraries);
        compiler.verify = options.verify;
        Ok(compiler.compile(module)?.object)
    }

    /// Looks for mistakes in a program's Rust and its `.def` and `.rc` files, without generating code.
    pub fn check(&self, program: &Program) -> Result<()> {
        let (parts, sysroot) = (WindowsParts::read(program)?, self.sysroot_for(program, &BuildOptions::default())?);
        if parts.as_ref().is_some_and(WindowsParts::has_no_code) {
            return Ok(());
        }
        self.with_cargo(program, &sysroot, parts.as_ref(), |cargo| cargo.check())
    }

    /// The same, with the findings on standard output as rust-analyzer reads them.
    pub(crate) fn check_for_editor(&self, program: &Program) -> Result<()> {
        let parts = match WindowsParts::read(program) {
            Ok(parts) => parts,
            Err(error) => return Ok(editor::report(program, "error", &error.downcast()?)?),
        };
        parts.iter().flat_map(WindowsParts::warnings).try_for_each(|it| editor::report(program, "warning", it))?;
        if parts.as_ref().is_some_and(WindowsParts::has_no_code) {
            return Ok(());
        }
        let sysroot = self.sysroot_for(program, &BuildOptions::default())?;
        self.with_cargo(program, &sysroot, parts.as_ref(), |cargo| cargo.check_for_editor())
    }

    /// Lints a program and the workspace's crates that it uses, as they are compiled for it. Warnings are errors.
    pub fn clippy(&self, program: &Program) -> Result<()> {
        let (parts, sysroot) = (WindowsParts::read(program)?, self.sysroot_for(program, &BuildOptions::default())?);
        if parts.as_ref().is_some_and(WindowsParts::has_no_code) {
            return Ok(());
        }
        self.with_cargo(program, &sysroot, parts.as_ref(), |cargo| cargo.clippy())
    }

    fn sysroot_for(&self, program: &Program, options: &BuildOptions) -> Result<Sysroot> {
        let model = program.model_for(options.model);
        ensure!(
            !program.has_std || model == Model::Large,
            "`{}` has `std = true`, which needs the large model",
            program.name
        );
        if program.has_std || program.is_tests() {
            Sysroot::prepare_with_std(self, model)
        } else {
            Sysroot::prepare(self, model, options.debug)
        }
    }

    fn with_cargo<T>(
        &self,
        program: &Program,
        sysroot: &Sysroot,
        parts: Option<&WindowsParts>,
        run: impl FnOnce(&Cargo) -> Result<T>,
    ) -> Result<T> {
        let _lock = lock(&build_dir(program))?;
        let resource_ids = &build_dir(program).join("ids").join(&program.package).join(format!("{}.rs", program.name));
        let tested = program.tested.as_deref().map(WindowsParts::read).transpose()?.flatten();
        let ids = parts
            .or(tested.as_ref())
            .and_then(|parts| parts.resources.as_ref())
            .map(rc::Compiled::ids_as_rust)
            .unwrap_or_default();
        let for_editors =
            Some(program.folder().join(new::ids_path(&program.name))).filter(|it| parts.is_some() && it.exists());
        for path in for_editors.iter().chain([resource_ids]) {
            if !fs::read_to_string(path).is_ok_and(|present| present.lines().eq(ids.lines())) {
                replace_file(path, ids.as_bytes())?;
            }
        }
        run(&Cargo {
            toolchain: self,
            sysroot,
            program: program.code(),
            resource_ids,
            joined: &[],
            has_line_tables: false,
            is_quick: false,
        })
    }
}

impl WindowsParts {
    fn read(program: &Program) -> Result<Option<WindowsParts>> {
        if program.is_dos() {
            return Ok(None);
        }
        let path = program.companion("def").with_context(|| {
            let (name, folder) = (&program.name, program.folder().display());
            format!(
                "there is no {name}.def in {folder}\n\
                 A Windows program needs one, which may be empty. A DOS program has `dos = true` in \
                 [package.metadata.win16]."
            )
        })?;
        let mut definition = def::parse_file(&path)?;
        match definition.name_warning(&program.name) {
            Some(error) if program.is_library() => return Err(error.into()),
            warning => definition.warnings.extend(warning),
        }
        let mut options = rc::Options::default();
        // The controls of a library's dialogs use the heap of the program that shows them.
        options.heap_size = (!program.is_library()).then_some(definition.module.heap_size);
        options.module = Some(match program.is_library() {
            false => rc::Module::Program,
            true if definition.is_for_windows_2 => rc::Module::LibraryForWindows2,
            true => rc::Module::Library,
        });
        let resources = program.companion("rc").map(|path| rc::compile_file(&path, &options)).transpose()?;
        let parts = WindowsParts { definition, resources };
        parts.warnings().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(Some(parts))
    }

    fn warnings(&self) -> impl Iterator<Item = &source_text::Diagnostic> {
        self.definition.warnings.iter().chain(self.resources.iter().flat_map(|compiled| &compiled.warnings))
    }

    fn resources(&self) -> &[Resource] {
        self.resources.as_ref().map_or(&[], |compiled| &compiled.resources)
    }

    /// Whether it is a library that only holds resources.
    fn has_no_code(&self) -> bool {
        self.definition.module.kind == ModuleKind::Library && self.definition.module.exports.is_empty()
    }
}

fn read_data(program: &Program) -> Result<Files> {
    let mut data = Files::new();
    program.data_files.iter().try_for_each(|path| data.insert_path(&program.folder().join(path)).map(drop))?;
    Ok(data)
}

fn warn(linked: &Linked, stack: Option<&StackUse>, system: System, parts: Option<&WindowsParts>) {
    let stack_warning = stack.and_then(|stack| report::stack_warning(stack, linked.stack_size, system));
    // The warning about the stack says more than the linker's.
    let others = linked.warnings.iter().filter(|warning| !matches!(warning, Warning::SmallStack(_)));
    let locate = |warning| parts?.definition.locate(warning);
    let others = others.map(|warning| locate(warning).map_or_else(|| warning.to_string(), |it| it.to_string()));
    others.chain(stack_warning).for_each(|warning| eprintln!("warning: {warning}"));
}

/// There is a listing only if one is wanted. But decoding always proves that every opcode is the 8086's, which no
/// emulator that we test on would notice.
fn lines_and_listing(
    object: &[u8],
    (ir, functions): (&str, &[i8086::FunctionLines]),
    program: &Program,
    options: &BuildOptions,
) -> Result<(Lines, Option<String>)> {
    if options.listing {
        let lines = Lines::new(ir, functions);
        return lines.listing(object, &program.workspace_root).map(|listing| (lines, Some(listing)));
    }
    thread::scope(|scope| {
        let (decoding, lines) = (scope.spawn(|| i8086::disassemble(object)), Lines::new(ir, functions));
        decoding.join().unwrap_or_else(|panic| resume_unwind(panic))?;
        Ok((lines, None))
    })
}

/// Writes the module to `path`, and its map and symbols beside it. `remark` follows the size in the report.
fn write_module(
    path: &Path,
    (linked, lines): (&Linked, &Lines),
    remark: Option<String>,
    options: &BuildOptions,
) -> Result<Built> {
    if options.sizes {
        print!("{}", report::function_sizes(&linked.functions));
    }
    let debug_file = replace_file(&path.with_extension("DBG"), &lines.debug_file(linked)?)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    replace_file(&path.with_extension("SYM"), &symbols::sym_file(&name, linked))?;
    let map = replace_file(&path.with_extension("MAP"), linked.map.as_bytes())?;
    let exe = replace_file(path, &linked.image)?;
    if !options.quiet {
        let remark = remark.map(|remark| format!("; {remark}")).unwrap_or_default();
        eprintln!("      Linked {} ({} bytes{remark})", exe.display(), linked.image.len());
    }
    Ok(Built { exe, map, debug_file, time_in_cargo: Duration::ZERO, data: Vec::new() })
}

/// How the program meets its system, with what its package and its `.def` file say.
fn describe(
    module: &Module,
    system: System,
    program: &Program,
    parts: Option<&WindowsParts>,
    options: &BuildOptions,
) -> Platform {
    let mut platform = system.describe(module);
    let definition = parts.map(|parts| &parts.definition.module);
    for warning in program.placements.describe(module, definition, &mut platform.segments) {
        eprintln!("warning: {warning}");
    }
    platform.markers.extend([stack::GROWTH_MARKER, library::WINDOW_MARKER].map(String::from));
    platform.segments.forced_size = options.segment_size;
    let exports = definition.iter().flat_map(|definition| &definition.exports);
    platform.used_exports = Some(exports.map(|export| export.symbol.clone()).collect());
    let stack_size = definition.map_or(dos_options(program, options).stack_size, ModuleInfo::effective_stack_size);
    if program.is_library() {
        library::describe(&mut platform);
    } else {
        platform.stack_check.iter_mut().for_each(|check| check.size = Some(stack_size));
    }
    platform.data.reserved = u32::from(stack_size) + definition.map_or(0, |it| u32::from(it.heap_size));
    platform
}

fn dos_options(program: &Program, build: &BuildOptions) -> DosOptions {
    let mut options = DosOptions::default();
    if build.model.unwrap_or(program.model) == Model::Large {
        (options.stack_size, options.whole_data_segment) = (LARGE_DOS_STACK, false);
    } else if program.is_tests() {
        options.stack_size = SMALL_TESTS_STACK;
    }
    options.stack_size = program.dos_stack_size.unwrap_or(options.stack_size);
    options
}

/// With the other system's start-up code a program would link, and then hang.
fn check_entry(module: &Module, system: System, program: &Program) -> Result<()> {
    let runtime = if system == System::Dos { "dos" } else { "win16" };
    ensure!(
        module.exports(system.main()),
        "`{}` is built for {system}, and has no entry point for it\n\
         Write `{runtime}::entry!(main);` in its main file, or set `dos = {}` in [package.metadata.win16].",
        program.name,
        !program.is_dos()
    );
    // The first release's runtime would compile, and then drop the segment of every pointer that it is given.
    let has_old_runtime = module.exports("runtime.trap") && !module.exports("runtime.default_stack_overflow");
    ensure!(
        !(has_old_runtime && module.has_far_pointers()),
        "the runtime of `{}` is too old for the large model\n\
         Run `cargo win16 update`.",
        program.name
    );
    Ok(())
}

fn link(
    program: &Program,
    parts: Option<&WindowsParts>,
    (glyphs, grown_stack): (Option<Resource>, Option<u16>),
    options: &BuildOptions,
    object: Object,
) -> Result<Linked> {
    let Some(parts @ WindowsParts { definition, .. }) = parts else {
        return ne_linker::link_dos(&[object], &dos_options(program, options)).map_err(|error| match error {
            LinkError::ImportInDosProgram { .. } if program.is_tests() => anyhow!(
                "{error}\nTests run under DOS. Put `#[cfg(not(test))]` on what needs Windows, such as a `win16::Heap`."
            ),
            _ => error.into(),
        });
    };
    let resources = Vec::from_iter(parts.resources().iter().cloned().chain(glyphs));
    let mut module = definition.module.clone();
    module.stack_size = grown_stack.unwrap_or(module.stack_size);
    ne_linker::link_windows(&[object], &module, &resources)
        .map_err(|error| definition.locate(&error).map_or_else(|| error.into(), anyhow::Error::from))
}

fn replace_file(path: &Path, bytes: &[u8]) -> Result<PathBuf> {
    harness_common::replace_file(path, bytes).context("cannot write")?;
    Ok(path.to_owned())
}
