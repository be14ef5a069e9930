//! Packages from the first release keep building. `released.zip` holds what its `cargo win16 new hello` and
//! `cargo win16 new tool --dos` wrote.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cargo_win16::{BuildOptions, Model, NewPackage, Program, Toolchain};
use clap::{Args, Command, FromArgMatches};
use tempfile::TempDir;

fn unpack() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    zip::ZipArchive::new(Cursor::new(include_bytes!("released.zip"))).unwrap().extract(&folder).unwrap();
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
    let fresh = package.join("fresh");
    let arguments = NewPackage::augment_args(Command::new("new")).get_matches_from([Path::new("new"), &fresh]);
    NewPackage::from_arg_matches(&arguments).unwrap().create().unwrap();
    fs::remove_dir_all(package.join("runtime")).unwrap();
    fs::rename(fresh.join("runtime"), package.join("runtime")).unwrap();
    fs::remove_dir_all(fresh).unwrap();
}

#[test]
fn a_windows_package_builds_with_its_own_runtime_and_with_the_new_one() {
    let folder = unpack();
    let package = &folder.path().join("hello");
    let has_greeting = |exe| String::from_utf8_lossy(&fs::read(exe).unwrap()).contains("Hello from Rust");
    assert!(has_greeting(build(package)));
    renew_runtime(package);
    assert!(has_greeting(build(package)));
}

#[test]
fn a_dos_package_runs_with_its_own_runtime_and_with_the_new_one() {
    let folder = unpack();
    let package = &folder.path().join("tool");
    assert_eq!(build_and_run(package), "Hello from Rust on the 8086\r\n");
    renew_runtime(package);
    assert_eq!(build_and_run(package), "Hello from Rust on the 8086\r\n");
}

#[test]
fn a_package_can_tell_its_target_by_each_of_the_names() {
    const SOURCE: &str = r#"
        #![no_std]
        #![no_main]
        dos::entry!(main);
        fn main() {
            let names = [cfg!(target_arch = "msp430"), cfg!(target_os = "none"), cfg!(target_os = "dos")];
            dos::println!("{names:?} {} {}", core::ffi::c_int::BITS, core::ffi::c_char::MIN);
        }"#;
    let folder = unpack();
    let package = &folder.path().join("tool");
    fs::write(package.join("src/main.rs"), SOURCE).unwrap();
    let manifest = fs::read_to_string(package.join("Cargo.toml")).unwrap();
    for name in ["msp430-none-elf", r#"'cfg(all(target_arch = "msp430", target_os = "none"))'"#] {
        let dependencies = format!("[target.{name}.dependencies]");
        fs::write(package.join("Cargo.toml"), manifest.replace("[dependencies]", &dependencies)).unwrap();
        assert_eq!(build_and_run(package), "[true, true, true] 16 0\r\n", "{name}");
    }
}

#[test]
fn the_large_model_refuses_the_old_runtime_and_takes_the_new_one() {
    let folder = unpack();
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
