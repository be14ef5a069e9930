//! The kernels compute on the 8086 what they do on the host, and their C is clean.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use cargo_win16::{BuildOptions, Program, Toolchain};
use disk_image::Files;

fn every() -> Program {
    let programs = Program::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml")).unwrap();
    programs.into_iter().find(|program| program.package == "kernels" && program.name == "every").unwrap()
}

#[test]
fn every_kernel_gives_the_host_s_checksum_on_the_8086() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = BuildOptions::default();
    (options.out_dir, options.quiet, options.verify) = (Some(folder.path().into()), true, true);
    let mut files = Files::new();
    files.insert_path(&Toolchain::locate().unwrap().build(&every(), &options).unwrap().exe).unwrap();
    let drive = dosbox::run_batch(&files, "EVERY > OUT", None, Duration::from_secs(120)).unwrap();

    let (printed, _) = drive.get("OUT").unwrap().as_chunks();
    for (index, (name, run)) in kernels::every().enumerate() {
        assert_eq!(printed.get(index), Some(&run(kernels::SEED).to_le_bytes()), "{name}");
    }
}

#[test]
fn every_kernel_has_c_that_compiles_without_a_warning() {
    let sources = |group: &[(&str, kernels::Kernel)], folder| {
        Vec::from_iter(group.iter().map(|(name, _)| format!("{folder}/{name}.c")))
    };
    let mut compiler = Command::new("cc");
    compiler.current_dir(every().folder().join("c"));
    // The files declare the library's functions in the old style, which the host's compiler must not compare with its own.
    compiler.args("-fsyntax-only -std=c89 -pedantic -Wall -Wextra -Werror -fno-builtin -I. main.c empty.c".split(' '));
    compiler.args(
        [sources(&kernels::ALL, "."), sources(&kernels::tuning::ALL, "tuning"), sources(&kernels::aside::ALL, "aside")]
            .concat(),
    );
    host_tools::output_of(&mut compiler).unwrap_or_else(|error| panic!("{error}"));
}
