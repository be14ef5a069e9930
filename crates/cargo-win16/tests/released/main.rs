//! Packages from the first release keep building. The tests are skipped where Git's history lacks that release.

mod packages;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Duration;

use cargo_win16::{BuildOptions, Model, Program, Toolchain};
use libtest_mimic::{Arguments, Trial};
use tempfile::TempDir;

fn main() -> ExitCode {
    macro_rules! named {
        ($($test:ident),* $(,)?) => { [$((stringify!($test), $test as fn())),*] };
    }
    let tests = named![
        a_windows_package_builds_with_its_own_runtime_and_with_the_new_one,
        a_dos_package_runs_with_its_own_runtime_and_with_the_new_one,
        a_package_can_tell_its_target_by_each_of_the_names,
        the_large_model_refuses_the_old_runtime_and_takes_the_new_one,
    ];
    let is_skipped = !packages::are_available();
    let trial = |(name, test): (&str, fn())| {
        let run = move || {
            test();
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(is_skipped)
    };
    libtest_mimic::run(&Arguments::from_args(), tests.map(trial).into()).exit_code()
}

fn released_packages() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    packages::write(folder.path(), "hello", false);
    packages::write(folder.path(), "tool", true);
    folder
}

fn build(package: &Path) -> PathBuf {
    let program = &Program::all(&package.join("Cargo.toml")).unwrap()[0];
    let mut options = BuildOptions::default();
    (options.quiet, options.verify, options.out_dir) = (true, true, Some(package.into()));
    Toolchain::locate().unwrap().build(program, &options).unwrap_or_else(|error| panic!("{error:#}")).exe
}

fn build_and_run(package: &Path) -> String {
    String::from_utf8(machine::run_dos(&build(package), Duration::from_secs(60)).unwrap().output).unwrap()
}

fn renew_runtime(package: &Path) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-win16"));
    let output = command.arg("update").current_dir(package).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn a_windows_package_builds_with_its_own_runtime_and_with_the_new_one() {
    let folder = released_packages();
    let package = &folder.path().join("hello");
    let has_greeting = |exe| String::from_utf8_lossy(&fs::read(exe).unwrap()).contains("Hello from Rust");
    assert!(has_greeting(build(package)));
    renew_runtime(package);
    assert!(has_greeting(build(package)));
}

fn a_dos_package_runs_with_its_own_runtime_and_with_the_new_one() {
    let folder = released_packages();
    let package = &folder.path().join("tool");
    assert_eq!(build_and_run(package), "Hello from Rust on the 8086\r\n");
    renew_runtime(package);
    assert_eq!(build_and_run(package), "Hello from Rust on the 8086\r\n");
}

fn a_package_can_tell_its_target_by_each_of_the_names() {
    const SOURCE: &str = r#"
        #![no_std]
        #![no_main]
        dos::entry!(main);
        fn main() {
            let names = [cfg!(target_arch = "msp430"), cfg!(target_os = "none"), cfg!(target_os = "dos")];
            dos::println!("{names:?} {} {}", core::ffi::c_int::BITS, core::ffi::c_char::MIN);
        }"#;
    let folder = released_packages();
    let package = &folder.path().join("tool");
    fs::write(package.join("src/main.rs"), SOURCE).unwrap();
    let manifest = fs::read_to_string(package.join("Cargo.toml")).unwrap();
    for name in ["msp430-none-elf", r#"'cfg(all(target_arch = "msp430", target_os = "none"))'"#] {
        let dependencies = format!("[target.{name}.dependencies]");
        fs::write(package.join("Cargo.toml"), manifest.replace("[dependencies]", &dependencies)).unwrap();
        assert_eq!(build_and_run(package), "[true, true, true] 16 0\r\n", "{name}");
    }
}

fn the_large_model_refuses_the_old_runtime_and_takes_the_new_one() {
    let folder = released_packages();
    for package in ["tool", "hello"].map(|name| folder.path().join(name)) {
        let build = || {
            let mut options = BuildOptions::default();
            (options.quiet, options.model) = (true, Some(Model::Large));
            Toolchain::locate().unwrap().build(&Program::all(&package.join("Cargo.toml")).unwrap()[0], &options)
        };
        let error = build().unwrap_err().to_string();
        assert!(error.contains("too old for the large model"), "{error}");
        renew_runtime(&package);
        build().unwrap();
    }
}
